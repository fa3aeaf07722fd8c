"""Leads from the KB itself: unanswered questions, and entities that it names and knows nothing of."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable

from livingkb_contracts.base import batched
from livingkb_contracts.diffs.review import Page
from livingkb_contracts.gather.scout import Reason
from livingkb_contracts.gather.search import Shortfall
from livingkb_contracts.knowledge.claims import DOCUMENT, STATEMENT, Claim
from livingkb_contracts.queries.gaps import Gap
from livingkb_english.keyphrases import topics_of_question
from livingkb_gatherer.scout.leads import Lead, growing, with_facts
from livingkb_store.graph.snapshot import Snapshot

ListGaps = Callable[[int], Awaitable[Page[Gap]]]

_GAPS_READ = 200
_ENTITIES_READ, _BATCH = 20_000, 250


async def from_gaps(list_gaps: ListGaps, snapshot: Snapshot) -> list[Lead]:
    page = await list_gaps(0)
    gaps = list(page.items)
    while page.next and len(gaps) < _GAPS_READ:
        page = await list_gaps(len(gaps))
        gaps += page.items
    entities = await snapshot.entities({gap.entity_id for gap in gaps if gap.entity_id})
    leads = []
    for gap in gaps:
        times = "once" if gap.count == 1 else f"{gap.count:,} times"
        reason = Reason(signal="gaps", text=f"Asked {times}, and not answered: “{gap.question}”")
        weight, entity = growing(max(gap.count, 1), 0.5, 0.95, 4), entities.get(gap.entity_id or "")
        topics = topics_of_question(gap.question, snapshot.ontology)
        known = await snapshot.named(topics)
        # What the KB has no card for comes first: in "Did Ada visit Zorland?" it may know all about Ada.
        if unknown := [topic for topic in topics if topic not in known]:
            leads += [Lead(topic, weight, reason) for topic in unknown]
        elif about := entity or next((each[0] for each in known.values()), None):
            leads.append(Lead(about.label, weight, reason, about.id))
    return leads


async def from_mentions(snapshot: Snapshot, limit: int) -> tuple[list[Lead], list[Shortfall]]:
    mentions, shortfalls = await _mentions(snapshot)
    leads: list[Lead] = []
    for some in batched(sorted(mentions, key=lambda key: (-mentions[key], key)), _BATCH):
        bare = await snapshot.entities(set(some) - await with_facts(some, snapshot))
        for entity in (bare[key] for key in some if key in bare and bare[key].type != DOCUMENT):
            count = mentions[entity.id]
            times = "once" if count == 1 else f"{count:,} times"
            reason = Reason(
                signal="mentions", text=f"Mentioned {times} in the KB, and has no facts of its own"
            )
            leads.append(Lead(entity.label, growing(count, 0.2, 0.7, 5), reason, entity.id))
        if len(leads) >= limit:
            break
        await asyncio.sleep(0)
    return leads, shortfalls


async def _mentions(snapshot: Snapshot) -> tuple[Counter[str], list[Shortfall]]:
    mentions, after, read = Counter[str](), "", 0
    while subjects := await snapshot.reader.subjects(after, _BATCH):
        if read >= _ENTITIES_READ:
            reason = f"mentions were counted on the first {read:,} cards only"
            return mentions, [Shortfall(provider="mentions", reason=reason)]
        for claim in await snapshot.claims_about(subjects):
            mentions.update(_mentioned(claim))
        after, read = subjects[-1], read + len(subjects)
        await asyncio.sleep(0)  # SQLite reads on the event loop, and questions are waiting.
    return mentions, []


def _mentioned(claim: Claim) -> set[str]:
    if claim.property == STATEMENT:
        return {key for item in claim.evidence for key in item.mentions}
    return set(claim.entities[1:])
