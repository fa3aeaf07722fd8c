"""When two claims about one subject and property cannot both be true."""

from collections.abc import Mapping

from livingkb_contracts.claims import Claim
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.values import agree


def clash(first: Claim, second: Claim, ontology: Ontology, labels: Mapping[str, str]) -> str | None:
    """The reason why the two conflict, if they do."""
    if not _overlap_in_time(first, second):
        return None
    if first.negated != second.negated:
        return "one source denies what the other says" if first.object == second.object else None
    declared = ontology.properties.get(first.property)
    if first.negated or not (declared and declared.one) or same_value(first, second, labels):
        return None
    if _sources(first) & _sources(second):
        return None  # A source that gives two values means both.
    return f"the {ontology.label_of(first.property)} can have only one value"


def same_value(first: Claim, second: Claim, labels: Mapping[str, str]) -> bool:
    first_label, second_label = (
        labels.get(value.value, value.value) if value.kind == "entity" else ""
        for value in (first.object, second.object)
    )
    return agree(first.object, second.object, first_label, second_label)


def opposite(claim: Claim) -> Claim:
    return claim.model_copy(update={"negated": not claim.negated})


def _sources(claim: Claim) -> set[str]:
    return {evidence.source_id for evidence in claim.evidence}


def _overlap_in_time(first: Claim, second: Claim) -> bool:
    """A period that ends in the year that the next begins is a succession, not an overlap."""
    return not any(
        earlier.valid_to and later.valid_from and earlier.valid_to <= later.valid_from
        for earlier, later in ((first, second), (second, first))
    )
