"""Marks: the values of identifying properties, such as a date of birth, which tell namesakes apart."""

from collections.abc import Iterable, Mapping

from livingkb_contracts.claims import Claim, Value
from livingkb_contracts.findings import Findings
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.values import agree, show_value

# By property. A value that is an entity holds its label, since a mention has no id yet.
Marks = Mapping[str, list[Value]]

_WHOLE_DATE_CHARS = len("1867-11-07")


def identifying_marks(
    claims: Iterable[Claim], ontology: Ontology, labels: Mapping[str, str]
) -> dict[str, dict[str, list[Value]]]:
    marks: dict[str, dict[str, list[Value]]] = {}
    for claim in claims:
        declared = ontology.properties.get(claim.property)
        if declared and declared.identifies and claim.asserted:
            value = claim.object
            if value.kind == "entity":
                value = Value.entity(labels.get(value.value, value.value))
            marks.setdefault(claim.subject, {}).setdefault(claim.property, []).append(value)
    return marks


def marks_in(findings: Findings, ontology: Ontology) -> dict[str, dict[str, list[Value]]]:
    """By ref."""
    labels = {mention.id: mention.label for mention in findings.entities}
    return identifying_marks(findings.claims, ontology, labels)


def difference(marks: Marks, others: Marks, ontology: Ontology) -> str | None:
    """The first property on which the two cannot both be right, in words."""
    for name, values in marks.items():
        if name in others and not any(_agree(value, other) for value in values for other in others[name]):
            label = ontology.label_of(name)
            return f"the {label} differs: {show_value(values[0])} here, {show_value(others[name][0])}"
    return None


def coincidence(marks: Marks, others: Marks, ontology: Ontology) -> str | None:
    """A value that the two share, in words. Too many share a year or a town for those to count."""
    for name, values in marks.items():
        for value in values:
            vague = value.kind == "entity" or (value.kind == "date" and len(value.value) < _WHOLE_DATE_CHARS)
            if not vague and value in others.get(name, ()):
                return f"the {ontology.label_of(name)} is {show_value(value)} for both"
    return None


def _agree(first: Value, second: Value) -> bool:
    if "entity" not in (first.kind, second.kind):
        return agree(first, second)
    labels = (first.value, second.value)
    return agree(Value(value=first.value), Value(value=second.value)) or agree(first, second, *labels)
