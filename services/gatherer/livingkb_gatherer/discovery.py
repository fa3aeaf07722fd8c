"""The gatherer's part in ontology discovery: diffs for a concept, and what they would add."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from livingkb_contracts.base import digest
from livingkb_contracts.diffs.parts import Facts
from livingkb_contracts.diffs.sources import Fact, Origin
from livingkb_contracts.errors import LivingKBError
from livingkb_contracts.gather.search import DiscoveredSource, GatherRequest, ProviderName
from livingkb_contracts.knowledge.claims import Claim, Source
from livingkb_documents.drafts import Draft
from livingkb_gatherer import providers
from livingkb_gatherer.handler import Gatherer
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.resolution.apply_links import by_id, corrected, resolved
from livingkb_knowledge.text.elision import Cutter

# The quickest to read first. Papers say what is new, and seldom what a thing is.
_PROVIDERS: tuple[ProviderName, ...] = ("wikidata", "feeds", "sitemaps", "wikipedia")
_SECONDS_BETWEEN_LOOKS = 0.05


@dataclass(frozen=True)
class ConceptFinder:
    gatherer: Gatherer
    # Starts the agents, where nothing else does.
    tend: Callable[[], Awaitable[None]]

    async def propose(self, concept: str) -> tuple[list[str], list[str]]:
        """From each provider, the best source that is named after the concept."""
        fetcher = self.gatherer.fetcher
        enabled = [name for name in _PROVIDERS if name in providers.searchers(fetcher.web, fetcher.settings)]
        if not enabled:
            return [], []
        request = GatherRequest(domains=[concept], providers=enabled, fetch=False)
        try:
            found = await self.gatherer.gather(request)
        except LivingKBError as error:
            return [], [str(error)]
        best: dict[ProviderName, DiscoveredSource] = {}
        for source in found.discovered_sources.all_sources:
            if loose_key(concept) in map(loose_key, (source.properties.title, *source.properties.aliases)):
                best.setdefault(source.providers[0], source)
        diff_ids, problems = [], [f"{each.provider}: {each.reason}" for each in found.shortfalls]
        for source in (best[name] for name in _PROVIDERS if name in best):
            try:
                diff_ids.append((await self.gatherer.fetch(source, request)).receipt.diff_id)
            except LivingKBError as error:
                problems.append(f"{source.properties.url}: {error}")
        return diff_ids, problems

    async def findings(self, diff_id: str) -> tuple[Source, list[Claim]]:
        diff_repo = self.gatherer.fetcher.diff_repo
        while (record := await diff_repo.get(diff_id)).status == "received":
            await self.tend()
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        if record.status != "pending":
            return record.known_source, []
        adjustments, claims = await diff_repo.adjustments(diff_id, record.digest).get(0), list[Claim]()
        async for part in diff_repo.proposals(diff_id, record.attempt):
            links = corrected(part.links, adjustments.links)
            claims += (resolved(claim, links) for claim in part.findings.claims)
        hidden = set(adjustments.hidden)
        shown = (claim for key, claim in by_id(claims).items() if key not in hidden)
        return record.known_source, Cutter(adjustments.withdrawn_quotes).remainders(shown)

    async def quarantine(self, facts: list[Fact], model: str) -> Source:
        """So that a curator sees them, and can look for a source."""
        numbered = {f"fact {number}": fact for number, fact in enumerate(facts, start=1)}
        content = Facts(facts=numbered, unsourced=True)
        source_id = f"llm:{digest(model, content.model_dump(mode='json'))[:16]}"
        origin = Origin(source_id=source_id, title=f"An LLM's own knowledge ({model[:200]})")
        fetched = await self.gatherer.fetcher.propose(Draft(origin, [content]), "Suggested for a question")
        await self.tend()
        return (await self.gatherer.fetcher.diff_repo.get(fetched.receipt.diff_id)).known_source
