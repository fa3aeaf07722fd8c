"""Marks: what tells namesakes apart, such as an id, a date of birth, a place or a kind of place."""

from collections.abc import Collection, Iterable, Mapping

from livingkb_contracts.diffs.findings import Findings
from livingkb_contracts.knowledge.claims import PLACE_HINT, PLACE_KIND, Claim, Entity, Value
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.resolution.places import (
    AROUND,
    CAPITAL,
    LOCATED_IN,
    PLACE,
    are_together,
    elsewhere,
    is_a_city_beside_a_region,
    place_kind,
    place_words,
    places_in,
)
from livingkb_knowledge.values.literals import agree, show_value

# By property. A value that is an entity holds its label, since a mention has no id yet.
Marks = Mapping[str, list[Value]]
_PLACING = (PLACE_KIND, PLACE_HINT)
_WHOLE_DATE_CHARS = len("1867-11-07")


def marking_properties(ontology: Ontology, keys: Iterable[str] = ()) -> set[str]:
    """Those whose claims about an entity can give it marks."""
    identifying = (name for name, declared in ontology.properties.items() if declared.identifies)
    words = place_words()
    return {*identifying, *keys, *words.all_locating, *words.containing, *words.classifying, *_PLACING}


def marks_from(
    claims: Iterable[Claim], ontology: Ontology, entities: Mapping[str, Entity], keys: Collection[str] = ()
) -> dict[str, dict[str, list[Value]]]:
    """By entity. `entities` has those that the claims name, and `keys` is as in `Mention`."""
    marks: dict[str, dict[str, list[Value]]] = {}
    words = place_words()
    read = marking_properties(ontology, keys)

    def note(entity_id: str, name: str, value: Value) -> None:
        if value not in (values := marks.setdefault(entity_id, {}).setdefault(name, [])):
            values.append(value)

    def labelled(entity_id: str) -> Value:
        return Value.entity(entities[entity_id].label if entity_id in entities else entity_id)

    for claim in claims:
        name = claim.property
        # Naming claims are read without their evidence.
        if name not in read or claim.record or not (claim.asserted or name in _PLACING):
            continue
        value = labelled(claim.object.value) if claim.object.kind == "entity" else claim.object
        if name in words.containing and claim.object.kind == "entity":
            note(claim.object.value, LOCATED_IN, labelled(claim.subject))
            note(claim.subject, CAPITAL, value)
        if name == PLACE_HINT:
            note(claim.subject, LOCATED_IN, value)
        if name in words.classifying and (kind := place_kind(value.value)):
            note(claim.subject, PLACE_KIND, Value(value=kind))
        if name in keys or _is_a_mark(claim, ontology, entities.get(claim.subject)):
            note(claim.subject, name, value)
    return marks


def _is_a_mark(claim: Claim, ontology: Ontology, subject: Entity | None) -> bool:
    name, words = claim.property, place_words()
    if name == PLACE_KIND or (name in ontology.properties and ontology.properties[name].identifies):
        return True
    if claim.valid_from or claim.valid_to:
        return False  # Borders and firms move.
    is_place = subject is not None and PLACE in ontology.lineage(subject.type)
    return name in words.locating or (is_place and name in words.locating_places)


def marks_in(findings: Findings, ontology: Ontology) -> dict[str, dict[str, list[Value]]]:
    """By ref."""
    mentions = {mention.id: mention for mention in findings.entities}
    keys = {key for mention in findings.entities for key in mention.keys}
    marks = marks_from(findings.claims, ontology, mentions, keys)
    outer = {mentions[ref].label: places_in(own) for ref, own in marks.items() if places_in(own)}
    for own in marks.values() if outer else ():
        if around := [place for inner in places_in(own) for place in outer.get(inner.value, ())]:
            own[AROUND] = around
    return marks


def difference(marks: Marks, others: Marks, ontology: Ontology, ignoring: Collection[str] = ()) -> str | None:
    """The first thing on which the two cannot both be right, in words. `LOCATED_IN` stands for any place."""
    for name in _compared(marks, others, ontology):
        if name not in ignoring and not _share(marks[name], others[name]):
            label = "kind of place" if name == PLACE_KIND else ontology.label_of(name)
            return f"the {label} differs: {show_value(marks[name][0])} here, {show_value(others[name][0])}"
    if is_a_city_beside_a_region(marks, others):
        return "the kind of place differs: a city here, one with a capital"
    if is_a_city_beside_a_region(others, marks):
        return "the kind of place differs: one with a capital here, a city"
    places = elsewhere(marks, others) if marks and others and LOCATED_IN not in ignoring else None
    return places and "the place differs: {} here, {}".format(*places)


def agreement(marks: Marks, others: Marks, ontology: Ontology) -> int:
    """How much speaks for their being one. A kind of place counts for less than anything else."""
    shared = (name for name in _compared(marks, others, ontology) if _share(marks[name], others[name]))
    return sum(1 if name == PLACE_KIND else 2 for name in shared) + 2 * are_together(marks, others)


def _compared(marks: Marks, others: Marks, ontology: Ontology) -> list[str]:
    """The marks that are compared value by value. Places may lie within each other, unless they identify."""
    places = {
        name
        for name in (*place_words().all_locating, AROUND, CAPITAL)
        if name in marks and not (name in ontology.properties and ontology.properties[name].identifies)
    }
    return [name for name in marks if name in others and name not in places]


def _share(values: list[Value], others: list[Value]) -> bool:
    return any(_agree(value, other) for value in values for other in others)


def coincidence(marks: Marks, others: Marks, ontology: Ontology) -> str | None:
    """A value that the two share, in words. Too many share a year or a town for those to count."""
    for name, values in marks.items():
        for value in values if name in ontology.properties and ontology.properties[name].identifies else ():
            vague = value.kind == "entity" or (value.kind == "date" and len(value.value) < _WHOLE_DATE_CHARS)
            if not vague and value in others.get(name, ()):
                return f"the {ontology.label_of(name)} is {show_value(value)} for both"
    return None


def _agree(first: Value, second: Value) -> bool:
    if "entity" not in (first.kind, second.kind):
        return agree(first, second)
    labels = (first.value, second.value)
    return agree(Value(value=first.value), Value(value=second.value)) or agree(first, second, *labels)
