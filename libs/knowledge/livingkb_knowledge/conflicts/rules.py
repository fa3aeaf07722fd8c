"""When two claims about one subject and property cannot both be true."""

import re
from collections.abc import Mapping

from livingkb_contracts.knowledge.claims import UNKNOWN_END, Claim, Entity, Value
from livingkb_contracts.ontology.model import Ontology, Property
from livingkb_knowledge.values.literals import agree

_UNDECLARED = Property()
# How a locator ends for one value of a cell, and of a card's slot.
_ITEM = re.compile(r"(?:, item |/)\d+$")


def clash(first: Claim, second: Claim, ontology: Ontology, entities: Mapping[str, Entity]) -> str | None:
    """The reason why the two conflict, if they do.

    `direct.py` chooses the pairs that come here: denials, and the values of a one-valued property.
    """
    declared = ontology.properties.get(first.property, _UNDECLARED)
    if is_hedged(first) or is_hedged(second) or not _simultaneous(first, second, declared):
        return None
    if first.negated != second.negated:
        denied, said = (first, second) if first.negated else (second, first)
        return "one claim denies what the other says" if _covers(denied.object, said.object) else None
    if first.negated or not declared.one or same_value(first, second, entities):
        return None
    if listings(first) & listings(second):
        return None  # Whoever lists two values together means both.
    return f"the {ontology.label_of(first.property)} can have only one value"


def same_value(first: Claim, second: Claim, entities: Mapping[str, Entity]) -> bool:
    one, other = (
        entities.get(value.value, Entity(id=value.value)) if value.kind == "entity" else None
        for value in (first.object, second.object)
    )
    if one and other and one.external_ids and other.external_ids:
        return first.object == second.object
    return agree(first.object, second.object, one.label if one else "", other.label if other else "")


def is_hedged(claim: Claim) -> bool:
    """What holds only "perhaps", "in mice" or for one row contradicts nothing, and proves nothing."""
    return bool(claim.record) or is_qualified(claim)


def is_qualified(claim: Claim) -> bool:
    """A derived claim has no evidence, and so no qualifier."""
    return bool(claim.evidence) and all(evidence.qualifier for evidence in claim.evidence)


def is_firm(claim: Claim) -> bool:
    """Could a deduction rest on it?"""
    return not (is_hedged(claim) or claim.valid_from or claim.valid_to)


def source_ids(claim: Claim) -> set[str]:
    return {evidence.source_id for evidence in claim.evidence}


def listings(claim: Claim) -> set[tuple[object, ...]]:
    """The sentences, cells and slots that give the claim."""
    return {(item.source_id, _ITEM.sub("", item.locator), item.start, item.end) for item in claim.evidence}


def _covers(denied: Value, said: Value) -> bool:
    if denied.kind == said.kind == "date":
        return said.value.startswith(denied.value)  # A denied year denies its days, but not the reverse.
    return denied == said if "entity" in (denied.kind, said.kind) else agree(denied, said)


def _simultaneous(first: Claim, second: Claim, declared: Property) -> bool:
    if declared.changes_over_time and UNKNOWN_END in (first.valid_to, second.valid_to):
        # It may have ended at once, so only its start is known to lie in anything.
        first, second = (_at_its_start(claim) for claim in (first, second))
        if UNKNOWN_END in (first.valid_to, second.valid_to):
            return False
    orders = ((first, second), (second, first))
    if any(_precedes(*order) for order in orders):
        return False
    return not (declared.changes_over_time and any(_gave_way(*order) for order in orders))


def _at_its_start(claim: Claim) -> Claim:
    has_begun_only = claim.valid_to == UNKNOWN_END and claim.valid_from
    return claim.model_copy(update={"valid_to": claim.valid_from}) if has_begun_only else claim


def _precedes(earlier: Claim, later: Claim) -> bool:
    end, start = earlier.valid_to, later.valid_from
    if not end or not start or end == UNKNOWN_END:
        return False
    if end.startswith(start) or start.startswith(end):
        # Ending in the year that the next begins is a succession, unless either lies wholly in that year.
        shared = min(end, start, key=len)
        return not any((bound or "").startswith(shared) for bound in (earlier.valid_from, later.valid_to))
    return end < start


def _gave_way(earlier: Claim, later: Claim) -> bool:
    """Could the one have followed the other, at a time that no source gives?"""
    if not earlier.valid_to:
        return _is_before(earlier.valid_from, later.valid_from)
    # A value without dates is taken for the present one.
    return not later.valid_from and (not later.valid_to or _is_before(earlier.valid_to, later.valid_to))


def _is_before(first: str | None, second: str | None) -> bool:
    return bool(first and second and first < second and not second.startswith(first))
