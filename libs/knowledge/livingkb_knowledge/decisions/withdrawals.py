"""What goes with a claim that is turned down: its sentence, or its row, and the summaries that repeat it."""

from collections.abc import AsyncIterable, Iterable, Mapping, Set
from dataclasses import dataclass, field

from livingkb_contracts.diffs.findings import Link
from livingkb_contracts.diffs.proposals import ProposedPart
from livingkb_contracts.diffs.review import Conflict
from livingkb_contracts.knowledge.claims import IDENTITY, STATEMENT, Claim, Evidence
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.names.normalize import words
from livingkb_knowledge.resolution.apply_links import corrected, is_excluded, resolved
from livingkb_knowledge.text.elision import Cutter


@dataclass
class Withdrawals:
    """Among the items of one diff."""

    # The claims that were turned down, and their quotes.
    losers: set[str] = field(default_factory=set)
    quotes: list[Evidence] = field(default_factory=list)
    # The statements of which nothing is left, and the summaries.
    gone: set[str] = field(default_factory=set)


async def withdrawals_among(
    parts: AsyncIterable[ProposedPart],
    links: Mapping[str, Link],
    ontology: Ontology,
    losers: Set[str],
    excluded: Set[str] = frozenset(),
) -> Withdrawals:
    """`parts` is read twice. `excluded` takes entities and properties too, and spares what is not news."""
    found, summaries, has_text = Withdrawals(), summary_properties(ontology), False
    if not losers and not excluded:
        return found
    async for part in parts:
        claims, repeated = _resolved(part, links), set(part.repeated)
        has_text |= any(claim.property == STATEMENT for claim in claims)
        lost = [
            claim
            for position, claim in enumerate(claims)
            if claim.property != STATEMENT and claim.property not in IDENTITY
            if is_excluded(claim, losers) or (position not in repeated and is_excluded(claim, excluded))
        ]
        found.losers.update(claim.id for claim in lost)
        found.quotes += [item for claim in lost for item in claim.evidence]
        found.gone.update(each.id for each in repeating(lost, claims, summaries, {}))
    if not has_text:
        return Withdrawals(found.losers if found.gone else set(), [], found.gone)
    cutter = Cutter(found.quotes)
    async for part in parts:
        found.gone.update(claim.id for claim in _resolved(part, links) if not cutter.remainder(claim))
    return found


def losers_of(conflicts: Iterable[Conflict], answers: Mapping[str, str]) -> set[str]:
    """The ids of a diff's own claims that lost. Of two values from one source, either may."""
    losers = set()
    for conflict in conflicts:
        proposed, stored, answer = conflict.proposed, conflict.stored, answers.get(conflict.id)
        sources = {quote.source_id for side in (proposed, stored) for quote in side.evidence}
        are_values = proposed.property == stored.property and not (proposed.negated or stored.negated)
        if answer == "keep_old":
            losers.add(proposed.id)
        elif answer == "replace" and len(sources) == 1 and are_values and not conflict.premises:
            losers.add(stored.id)
    return losers


def summary_properties(ontology: Ontology) -> set[str]:
    return {
        name for name, declared in ontology.properties.items() if (declared.field or "").startswith("summary")
    }


def repeating(
    losers: Iterable[Claim], claims: Iterable[Claim], summaries: Set[str], labels: Mapping[str, str]
) -> list[Claim]:
    """The summaries among `claims` that are a loser's sentence, or hold its value and are of its entity.

    Each has only the evidence of the sources that make that loser. `labels` names the losers' objects.
    """
    candidates = [claim for claim in claims if claim.property in summaries]
    return [
        cited
        for loser in (losers if candidates else ())
        for summary in candidates
        if loser.property not in summaries and (_sums_up(summary, loser, labels) or _overlap(summary, loser))
        if (cited := summary.citing(loser.sources))
    ]


def _sums_up(summary: Claim, claim: Claim, labels: Mapping[str, str]) -> bool:
    if summary.subject != claim.subject:
        return False
    text = f" {' '.join(words(summary.object.value))} "
    label = labels.get(claim.object.value, claim.object.value)
    spellings = filter(None, [label, *(item.object_mention for item in claim.evidence)])
    return any(f" {' '.join(words(each))} " in text for each in spellings)


def _overlap(summary: Claim, claim: Claim) -> bool:
    places = {(item.source_id, item.start) for item in claim.evidence if item.start is not None}
    return any((item.source_id, item.start) in places for item in summary.evidence)


def _resolved(part: ProposedPart, links: Mapping[str, Link]) -> list[Claim]:
    own = corrected(part.links, links)
    return [resolved(claim, own) for claim in part.findings.claims]
