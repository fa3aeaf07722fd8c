"""For the proof checker: the shape that a step of each built-in rule must have."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from livingkb_contracts.knowledge.claims import TYPE, Value
from livingkb_contracts.knowledge.proofs import Assertion
from livingkb_contracts.ontology import builtin_rules
from livingkb_contracts.ontology.model import Ontology, Property
from livingkb_knowledge.names.normalize import exact_key


class ProofLine(NamedTuple):
    subject: Value
    property: str
    object: Value
    negated: bool = False


Schema = Callable[[ProofLine, list[ProofLine], Ontology], bool]


def line_of(said: Assertion) -> ProofLine:
    return ProofLine(Value.entity(said.subject), said.property, plain(said.object), said.negated)


def plain(value: Value) -> Value:
    """Without what two spellings of one value may differ in."""
    if value.kind == "quantity":
        try:
            return Value(kind="quantity", value=str(Fraction(value.value)), unit=value.unit)
        except (ValueError, ZeroDivisionError):
            return value
    return Value(value=exact_key(value.value)) if value.kind == "text" else value


def _traits(line: ProofLine, ontology: Ontology) -> Property:
    return ontology.properties.get(line.property, Property())


def _transitive(line: ProofLine, premises: list[ProofLine], ontology: Ontology) -> bool:
    pairs = [{name, entry.inverse_of} for name, entry in ontology.properties.items() if entry.inverse_of]
    family = {line.property}
    for _ in pairs:
        family = family.union(*(pair for pair in pairs if pair & family))
    declared = any(entry.transitive for name, entry in ontology.properties.items() if name in family)
    middle = premises[0].object
    return (
        declared
        and not line.negated
        and premises == [line._replace(object=middle), line._replace(subject=middle)]
    )


def _symmetric(line: ProofLine, premises: list[ProofLine], ontology: Ontology) -> bool:
    turned = line._replace(subject=line.object, object=line.subject)
    return _traits(line, ontology).symmetric and premises == [turned]


def _inverse(line: ProofLine, premises: list[ProofLine], ontology: Ontology) -> bool:
    other = premises[0]
    paired = _traits(line, ontology).inverse_of == other.property
    paired |= _traits(other, ontology).inverse_of == line.property
    return paired and premises == [ProofLine(line.object, other.property, line.subject, line.negated)]


def _opposite(line: ProofLine, premises: list[ProofLine], ontology: Ontology) -> bool:
    other = premises[0]
    paired = _traits(line, ontology).opposite_of == other.property
    paired |= _traits(other, ontology).opposite_of == line.property
    return paired and line.negated and premises == [ProofLine(line.subject, other.property, line.object)]


def _inherited(line: ProofLine, premises: list[ProofLine], ontology: Ontology) -> bool:
    kind = premises[0].object
    expected = [ProofLine(line.subject, "is_a", kind), line._replace(subject=kind)]
    return _traits(line, ontology).inherited and premises == expected


def _disjoint(line: ProofLine, premises: list[ProofLine], _: Ontology) -> bool:
    kind = premises[0].object
    itself = [ProofLine(line.subject, "disjoint_with", line.object)]
    its_kind = [ProofLine(line.subject, "is_a", kind), ProofLine(kind, "disjoint_with", line.object)]
    return (line.property, line.negated) == ("is_a", True) and premises in (itself, its_kind)


def _denied_kind(line: ProofLine, premises: list[ProofLine], ontology: Ontology) -> bool:
    wider = premises[0].object
    is_denial = (line.property, line.negated) == ("is_a", True) and _traits(line, ontology).transitive
    return is_denial and premises == [line._replace(object=wider), ProofLine(line.object, "is_a", wider)]


def _within(line: ProofLine, premises: list[ProofLine], ontology: Ontology) -> bool:
    place = premises[0].object
    said = line._replace(object=place)
    return any(
        premises
        == (
            [ProofLine(line.object, name, place), said]
            if line.negated
            else [said, ProofLine(place, name, line.object)]
        )
        for name in _traits(line, ontology).within
    )


def _date_precision(line: ProofLine, premises: list[ProofLine], _: Ontology) -> bool:
    given = premises[0].object
    narrow, wide = (line.object, given) if line.negated else (given, line.object)
    is_inside = narrow.kind == wide.kind == "date" and narrow.value.startswith(f"{wide.value}-")
    return is_inside and premises == [line._replace(object=given)]


def _one_value(line: ProofLine, premises: list[ProofLine], ontology: Ontology) -> bool:
    given, denied, traits = premises[0].object, line.object, _traits(line, ontology)
    short, long = sorted((given.value, denied.value), key=len)
    differ = short != long and not (given.kind == "date" and long.startswith(short))
    alike = (given.kind, given.unit) == (denied.kind, denied.unit) and given.kind in (
        "text",
        "date",
        "quantity",
    )
    is_fixed = traits.one and not traits.changes_over_time
    return (
        is_fixed
        and alike
        and differ
        and line.negated
        and premises == [ProofLine(line.subject, line.property, given)]
    )


def _conflict(line: ProofLine, premises: list[ProofLine], ontology: Ontology) -> bool:
    rival, said = premises[-1].object, line._replace(negated=False)
    is_rival = _traits(line, ontology).one and line.negated and rival != line.object
    return is_rival and premises == [said, said._replace(object=rival)]


def _subtype(line: ProofLine, premises: list[ProofLine], ontology: Ontology) -> bool:
    given = premises[0].object
    names = [name for name in ontology.types if exact_key(name) == given.value]
    wider = {exact_key(ancestor) for name in names for ancestor in ontology.lineage(name)}
    is_wider = (line.property, line.negated) == (TYPE, False) and line.object.value in wider
    return is_wider and premises == [line._replace(object=given)]


def _argument_type(line: ProofLine, premises: list[ProofLine], ontology: Ontology) -> bool:
    given, traits = premises[0], _traits(premises[0], ontology)
    implied = [ProofLine(given.object, TYPE, plain(Value(value=traits.value)))]
    if len(traits.of) == 1:
        implied.append(ProofLine(given.subject, TYPE, plain(Value(value=traits.of[0]))))
    return len(premises) == 1 and not (given.negated or traits.usual_types) and line in implied


def _more_specific(line: ProofLine, premises: list[ProofLine], ontology: Ontology) -> bool:
    narrow, wide = premises[-1].subject, premises[-1].object
    overruled = line._replace(subject=wide, negated=not line.negated)
    return _traits(line, ontology).inherited and premises == [
        line,
        overruled,
        ProofLine(narrow, "is_a", wide),
    ]


def _closed_world(line: ProofLine, premises: list[ProofLine], _: Ontology) -> bool:
    allowed = {
        ProofLine(line.subject, name, known.object) for known in premises for name in (line.property, "is_a")
    }
    return line.negated and allowed.issuperset(premises) and line._replace(negated=False) not in premises


def _with_premises(schema: Schema) -> Schema:
    return lambda line, premises, ontology: bool(premises) and schema(line, premises, ontology)


SCHEMAS: dict[str, Schema] = {
    name: _with_premises(schema)
    for name, schema in {
        builtin_rules.TRANSITIVE: _transitive,
        builtin_rules.SYMMETRIC: _symmetric,
        builtin_rules.INVERSE: _inverse,
        builtin_rules.OPPOSITE: _opposite,
        builtin_rules.INHERITED: _inherited,
        builtin_rules.DISJOINT: _disjoint,
        builtin_rules.DENIED_KIND: _denied_kind,
        builtin_rules.WITHIN: _within,
        builtin_rules.DATE_PRECISION: _date_precision,
        builtin_rules.ONE_VALUE: _one_value,
        builtin_rules.CONFLICT: _conflict,
        builtin_rules.SUBTYPE: _subtype,
        builtin_rules.ARGUMENT_TYPE: _argument_type,
        builtin_rules.MORE_SPECIFIC: _more_specific,
        builtin_rules.CLOSED_WORLD: _closed_world,
    }.items()
}
