"""A slot is the claims that share a subject and a property."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from livingkb_contracts.knowledge.claims import Claim


def slot_of(claim: Claim) -> tuple[str, str]:
    return claim.subject, claim.property


def by_slot(claims: Iterable[Claim]) -> list[list[Claim]]:
    slots: dict[tuple[str, str], list[Claim]] = defaultdict(list)
    for claim in claims:
        slots[slot_of(claim)].append(claim)
    return list(slots.values())


def in_whole_slots(claims: Iterable[Claim], size: int) -> Iterator[list[Claim]]:
    """Batches of about `size`. A slot is never cut, so that what lies around it is read once."""
    batch: list[Claim] = []
    for slot in by_slot(claims):
        batch += slot
        if len(batch) >= size:
            yield batch
            batch = []
    if batch:
        yield batch
