"""When two claims about one subject and property cannot both be true."""

from collections.abc import Mapping

from livingkb_contracts.claims import Claim, Entity
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.values import agree


def clash(first: Claim, second: Claim, ontology: Ontology, entities: Mapping[str, Entity]) -> str | None:
    """The reason why the two conflict, if they do."""
    if not _overlap_in_time(first, second):
        return None
    if first.negated != second.negated:
        return "one source denies what the other says" if first.object == second.object else None
    declared = ontology.properties.get(first.property)
    if first.negated or not (declared and declared.one) or same_value(first, second, entities):
        return None
    if _sources(first) & _sources(second):
        return None  # A source that gives two values means both.
    return f"the {ontology.label_of(first.property)} can have only one value"


def same_value(first: Claim, second: Claim, entities: Mapping[str, Entity]) -> bool:
    one, other = (
        entities.get(value.value, Entity(id=value.value)) if value.kind == "entity" else None
        for value in (first.object, second.object)
    )
    if one and other and one.external_ids and other.external_ids:
        return first.object == second.object
    return agree(first.object, second.object, one.label if one else "", other.label if other else "")


def _sources(claim: Claim) -> set[str]:
    return {evidence.source_id for evidence in claim.evidence}


def _overlap_in_time(first: Claim, second: Claim) -> bool:
    return not (_precedes(first, second) or _precedes(second, first))


def _precedes(earlier: Claim, later: Claim) -> bool:
    end, start = earlier.valid_to, later.valid_from
    if not end or not start:
        return False
    if end.startswith(start) or start.startswith(end):
        # Ending in the year that the next begins is a succession, unless either lies wholly in that year.
        shared = min(end, start, key=len)
        return not any((bound or "").startswith(shared) for bound in (earlier.valid_from, later.valid_to))
    return end < start
