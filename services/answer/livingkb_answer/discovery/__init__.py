"""Ontology discovery: look for what a question lacks, and try it again with what was found.

What is found lies in an `overlay` on the graph that only this question sees. It comes from the diffs that
the gatherer proposes, and then from an LLM's `suggestions`.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field, replace
from typing import Protocol

from livingkb_answer.context import QuestionContext
from livingkb_answer.discovery.overlay import Overlay
from livingkb_answer.discovery.suggestions import as_claims, suggested
from livingkb_contracts.diffs.sources import Fact
from livingkb_contracts.errors import LivingKBError
from livingkb_contracts.knowledge.claims import DOCUMENT, NAMING, Claim, Source
from livingkb_contracts.queries.answers import DiscoveryAction, Envelope
from livingkb_english.keyphrases import topics_of_question
from livingkb_knowledge.names.normalize import loose_key
from livingkb_models.llm import LLM
from livingkb_store.graph.snapshot import Snapshot

_CONCEPTS_PER_ITERATION = 4


class Finder(Protocol):
    async def propose(self, concept: str) -> tuple[list[str], list[str]]:
        """The ids of diffs from sources on it, and the reasons why there may be too few."""

    async def findings(self, diff_id: str) -> tuple[Source, list[Claim]]:
        """Waits for the agents. A diff that is not pending has none."""

    async def quarantine(self, facts: list[Fact], model: str) -> Source: ...


@dataclass
class Discovery:
    context: QuestionContext
    finder: Finder
    llm: LLM | None
    # The question's reply at a snapshot, if that settles it.
    settle: Callable[[Snapshot], Awaitable[Envelope | None]]
    answer: Envelope | None = None
    _sought: set[str] = field(default_factory=set)
    _fruitful: dict[str, None] = field(default_factory=dict)
    _diff_ids: list[str] = field(default_factory=list)
    _iterations: int = 0

    def __post_init__(self) -> None:
        self._overlay = Overlay(self.context.snapshot.reader)
        self._snapshot = replace(self.context.snapshot, reader=self._overlay.as_reader())
        self._facts: dict[str, Claim] = {}

    async def run(self, entity_id: str | None) -> Envelope | None:
        """`entity_id` is what the question was taken to be about."""
        context, seconds = self.context, self.context.limits.max_discovery_seconds
        try:
            async with asyncio.timeout(seconds):
                await self._iterate(await self._missing(entity_id))
        except TimeoutError:
            context.did("discovery_failed", f"it took over {seconds} s (LIVINGKB_MAX_DISCOVERY_SECONDS)")
        if self._facts:
            context.actions.append(
                DiscoveryAction(
                    action="ontology_discovery",
                    detail=f"facts_added={len(self._facts)}, iterations={self._iterations}, "
                    f"concepts_discovered={', '.join(self._fruitful)}",
                    facts_added=len(self._facts),
                    iterations=self._iterations,
                    concepts_discovered=list(self._fruitful),
                    diff_ids=self._diff_ids,
                )
            )
        return self.answer

    async def _iterate(self, concepts: list[str]) -> None:
        while concepts and self._iterations < self.context.limits.discovery_max_iterations:
            self._iterations += 1
            self._sought |= set(map(loose_key, concepts))
            before = set(self._facts)
            for concept in concepts:
                await self._from_sources(concept)
                if self.answer:
                    return
            if self.llm:
                await self._from_llm(self.llm, concepts)
            if self.answer:
                return
            concepts = await self._next([claim for key, claim in self._facts.items() if key not in before])

    async def _missing(self, entity_id: str | None) -> list[str]:
        """What the question names, and what the KB leads on to from there and knows nothing of."""
        snapshot = self._snapshot
        topics = topics_of_question(self.context.question.question, snapshot.ontology)
        entity = await snapshot.entity(entity_id) if entity_id else None
        named = await snapshot.named(topics)
        subjects = {each.id for entities in named.values() for each in entities} | (
            {entity.id} if entity else set()
        )
        names = [topic for topic in topics if topic not in named]
        names += await self._next(await snapshot.claims_about(subjects))
        names += [entity.label] if entity else named
        return list({loose_key(name): name for name in names}.values())[:_CONCEPTS_PER_ITERATION]

    async def _next(self, claims: Collection[Claim]) -> list[str]:
        """Only a property that inference follows can lead to the answer."""
        properties = self._snapshot.ontology.properties
        followed = {name for name, declared in properties.items() if declared.transitive}
        ends = list(
            dict.fromkeys(key for each in claims if each.property in followed for key in each.entities[1:])
        )
        described = {claim.subject for claim in await self._snapshot.claims_about(ends, followed)}
        entities = await self._snapshot.entities(set(ends) - described)
        labels = (entities[key].label for key in ends if key in entities and entities[key].type != DOCUMENT)
        return [label for label in labels if loose_key(label) not in self._sought][:_CONCEPTS_PER_ITERATION]

    async def _from_sources(self, concept: str) -> None:
        diff_ids, problems = await self.finder.propose(concept)
        for problem in problems:
            self.context.did("discovery_failed", problem)
        for diff_id in diff_ids:
            source, claims = await self.finder.findings(diff_id)
            if not self.answer and await self._add(source, claims, [concept]):
                self._diff_ids.append(diff_id)
            if self.answer:
                return

    async def _from_llm(self, llm: LLM, concepts: list[str]) -> None:
        try:
            facts = await suggested(llm, concepts, self.context, self._snapshot)
            if facts:
                source = await self.finder.quarantine(facts, llm.model)
                about = {loose_key(fact.subject) for fact in facts}
                claims = await as_claims(facts, source, self._snapshot)
                await self._add(source, claims, [each for each in concepts if loose_key(each) in about])
        except LivingKBError as error:
            self.context.did("discovery_failed", str(error))

    async def _add(self, source: Source, claims: list[Claim], concepts: list[str]) -> bool:
        declared = self._snapshot.ontology.properties
        known = {claim.id for claim in await self._snapshot.claims([claim.id for claim in claims])}
        fresh = [claim for claim in claims if claim.id not in known]
        facts = {claim.id: claim for claim in fresh if claim.property in declared.keys() - NAMING}
        if not facts:
            return False
        self._overlay.add(source, [*facts.values(), *(claim for claim in fresh if claim.property in NAMING)])
        self._facts |= facts
        self._fruitful |= dict.fromkeys(concepts)
        self.answer = await self.settle(self._snapshot)
        return True
