"""How a card orders and spells its claims."""

import re
from collections.abc import Iterable, Mapping

from livingkb_contracts.knowledge.claims import Claim, Evidence
from livingkb_knowledge.conflicts.rules import is_hedged
from livingkb_knowledge.render.claims import object_label
from livingkb_knowledge.values.periods import has_period


def in_source_order(claims: Iterable[Claim]) -> list[Claim]:
    """Source by source, as each wrote them: the same order on every store."""
    ordered = list(claims)
    if len(ordered) > 1:
        ordered.sort(key=lambda claim: (min(map(position, claim.evidence)), claim.id))
    return ordered


def position(evidence: Evidence) -> tuple[str, int, str]:
    padded = re.sub(r"\d+", lambda number: number[0].zfill(9), evidence.locator)
    within_quote = max(evidence.quote.find(evidence.object_mention or ""), 0)
    return (evidence.source_id, 0 if evidence.start is None else evidence.start + within_quote, padded)


def field_text(claim: Claim, labels: Mapping[str, str]) -> str:
    """A claim's value as its card holds it. A value from a card file keeps the file's spelling."""
    for item in claim.evidence:
        if item.pointer and item.object_mention:
            return item.object_mention
    return object_label(claim, labels)


def needs_caveat(claim: Claim) -> bool:
    """A slot has no room for a denial, a hedge or a period, and would mislead without it."""
    return not claim.asserted or is_hedged(claim) or has_period(claim)
