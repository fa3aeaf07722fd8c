"""The domain scout. `kb_signals` and `news` give leads, and this ranks the topics that they point to."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from livingkb_contracts.gather.scout import TOPICS_SHOWN, ScoutedDomain, Scouting
from livingkb_contracts.guardrails import validate_domain_scout_output
from livingkb_gatherer import providers
from livingkb_gatherer.http.client import Web
from livingkb_gatherer.scout.kb_signals import ListGaps, from_gaps, from_mentions
from livingkb_gatherer.scout.leads import Lead
from livingkb_gatherer.scout.news import from_news
from livingkb_knowledge.names.normalize import loose_key
from livingkb_runtime.settings.model import Settings
from livingkb_runtime.telemetry.tracing import span
from livingkb_store.graph.snapshot import Graph

_REASONS_SHOWN = 5


@dataclass(frozen=True)
class Scout:
    web: Web
    graph: Graph
    gaps: ListGaps
    settings: Settings

    async def scout(self, limit: int = TOPICS_SHOWN, *, offline: bool = False) -> Scouting:
        """`offline` leaves out the feeds and Hacker News."""
        self.settings.check("max_sources", limit, "the number of topics")
        with span("scout"):
            snapshot = await self.graph.snapshot()
            mentioned, unread = await from_mentions(snapshot, limit)
            stands = {} if offline else providers.newsstands(self.web, self.settings)
            news, failures = await from_news(stands, snapshot, self.settings)
            topics = _ranked([*await from_gaps(self.gaps, snapshot), *mentioned, *news])[:limit]
        shortfalls = [*unread, *failures]
        text = f"Found {len(topics)} topic{'s' * (len(topics) != 1)} that the KB lacks."
        scouting = Scouting(
            scouting_results=topics,
            partial=bool(shortfalls),
            shortfalls=shortfalls,
            final_response=f"{text} The result is partial." if shortfalls else text,
        )
        return validate_domain_scout_output(scouting, self.settings)


def _ranked(leads: Iterable[Lead]) -> list[ScoutedDomain]:
    by_topic: dict[str, list[Lead]] = {}
    for lead in sorted(leads, key=lambda lead: -lead.weight):
        by_topic.setdefault(loose_key(lead.topic), []).append(lead)
    topics = (
        ScoutedDomain(
            domain=same[0].topic,
            # Each lead closes its share of what is left to 1.
            score=round(1 - math.prod(1 - lead.weight for lead in same), 3),
            entity_id=next((lead.entity_id for lead in same if lead.entity_id), None),
            reasons=[lead.reason for lead in same[:_REASONS_SHOWN]],
        )
        for same in by_topic.values()
    )
    return sorted(topics, key=lambda topic: (-topic.score, topic.domain))
