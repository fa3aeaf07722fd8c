"""A diff's links, once all its parts are in: namesakes across the parts, then similar names, then answers."""

import asyncio
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field

from livingkb_contracts.base import batched, digest
from livingkb_contracts.diffs.findings import NEW_ENTITY, Link, LinkQuestion, Mention
from livingkb_contracts.knowledge.claims import DOCUMENT, Source, Value
from livingkb_contracts.messages import Proposed
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.entities import merged
from livingkb_knowledge.names.normalize import slug
from livingkb_knowledge.resolution.candidates import EntityCandidate
from livingkb_knowledge.resolution.entity_match import names_to_compare, worth_reading
from livingkb_knowledge.resolution.exact import ExactResolver, placing_order
from livingkb_knowledge.resolution.fuzzy import FuzzyResolver
from livingkb_knowledge.resolution.identifiers import Marks, marks_in
from livingkb_planning.linking.cross_part_mentions import CrossPartMentions
from livingkb_store.graph import candidate_search
from livingkb_store.graph.snapshot import Snapshot

_MENTIONS_PER_READ = 1_000


@dataclass
class Sighting:
    """One ref, across all the parts in which it appears."""

    mention: Mention
    links: list[Link] = field(default_factory=list)
    marks: dict[str, list[Value]] = field(default_factory=dict)

    def add(self, mention: Mention, link: Link, marks: Marks, ontology: Ontology) -> None:
        if self.mention is not mention and self.mention != mention:
            standalone = self.mention.standalone or mention.standalone
            self.mention = merged(self.mention, mention, ontology).model_copy(
                update={"standalone": standalone}
            )
        if link not in self.links:
            self.links.append(link)
        for name, values in marks.items():
            self.marks[name] = list(dict.fromkeys((*self.marks.get(name, ()), *values)))


class DiffResolver:
    """Is shown the parts in turn. It keeps no link that is lone, unquestioned and as the linker gave it."""

    def __init__(
        self,
        source: Source,
        snapshot: Snapshot,
        cross_part: CrossPartMentions,
        kept_refs: Container[str],
        answers: Container[str],
    ) -> None:
        """A stored entity's id is among the `answers` if a reviewer has doubted that it is the one meant."""
        self._source, self.source_id, self.snapshot = source, source.id, snapshot
        self._cross_part, self._kept_refs, self._answers = cross_part, kept_refs, answers
        # The stored one, with the diff's own declarations so far.
        self.ontology = snapshot.ontology
        self._lookalikes = FuzzyResolver(self.ontology, cross_part.linked)
        self._tangled: dict[str, Sighting] = {}
        self._links: dict[str, Link] = {}
        # By ref, what the linker gave the parts.
        self.given: dict[str, list[Link]] = {}

    @property
    def notes(self) -> list[str]:
        return self._lookalikes.notes

    async def add(self, part: Proposed) -> None:
        self.ontology = self._lookalikes.ontology = self.ontology.with_declarations(
            part.findings.declarations
        )
        lone_refs, marks = await self._cross_part.lone_refs(part), marks_in(part.findings, self.ontology)
        lone: dict[str, Sighting] = {}
        for mention in part.findings.entities:
            sighting = (lone if mention.id in lone_refs else self._tangled).setdefault(
                mention.id, Sighting(mention)
            )
            sighting.add(mention, part.links[mention.id], marks.get(mention.id, {}), self.ontology)
        for ref, link in (await self._linked(lone, together=False)).items():
            if link.question or link != part.links[ref] or ref in self._kept_refs:
                self._links[ref], self.given[ref] = link, lone[ref].links

    async def finish(self) -> dict[str, Link]:
        self.given |= {ref: seen.links for ref, seen in self._tangled.items()}
        return await self._linked(self._tangled, together=True) | self._links

    async def _linked(self, sightings: Mapping[str, Sighting], *, together: bool) -> dict[str, Link]:
        mentions = placing_order(seen.mention for seen in sightings.values())
        register = ExactResolver(self.source_id, self.ontology, mentions)
        links: dict[str, Link] = {}
        for batch in batched(mentions, _MENTIONS_PER_READ):
            links |= await self._placed([sightings[mention.id] for mention in batch], register)
        if together:
            self._lookalikes.meet({link.id: register.holder(link.id) for link in links.values()})
        for batch in batched(_adding(mentions, links), _MENTIONS_PER_READ):
            added = [register.holder(links[mention.id].id) for mention in batch]
            for mention, new, stored in zip(batch, added, await self._similar(added), strict=True):
                if question := self._lookalikes.question(mention, new, stored):
                    links[mention.id] = links[mention.id].model_copy(update={"question": question})
            # A read from SQLite never gives way, and a long diff would keep questions waiting.
            await asyncio.sleep(0.001)
        return links | self._doubted(mentions, links, register)

    def _doubted(
        self, mentions: Sequence[Mention], links: Mapping[str, Link], register: ExactResolver
    ) -> dict[str, Link]:
        """A name that a reviewer says is someone else gets a link question, with the stored entity's id."""
        apart: dict[str, Link] = {}
        doubted = {}
        for mention in mentions:
            link = links[mention.id]
            if link.new or link.id not in self._answers:
                continue
            if link.id in apart:
                doubted[mention.id] = apart[link.id]
                continue
            entity_id = f"{slug(mention.label)}_{digest(self.source_id, self._source.version, link.id)[:8]}"
            apart[link.id] = Link(id=entity_id, label=mention.label, new=True)
            question = LinkQuestion(
                id=link.id,
                mention=mention.label,
                entity_id=entity_id,
                candidates=[register.holder(link.id).entity],
                suggested=NEW_ENTITY,
                reason="a reviewer said that this is someone else",
            )
            doubted[mention.id] = apart[link.id].model_copy(update={"question": question})
        return doubted

    async def _placed(self, batch: Sequence[Sighting], register: ExactResolver) -> dict[str, Link]:
        linked_ids = [link.id for seen in batch for link in seen.links]
        mentions = [seen.mention for seen in batch]
        register.add(
            await candidate_search.namesakes(self.snapshot, mentions, self.source_id, also=linked_ids)
        )
        marks = await candidate_search.surrounded(
            self.snapshot, {seen.mention.id: seen.marks for seen in batch}
        )
        return {
            seen.mention.id: register.confirm(seen.mention, marks[seen.mention.id], seen.links[0])
            if len(seen.links) == 1
            else register.place(seen.mention, marks[seen.mention.id])
            for seen in batch
        }

    async def _similar(self, added: Sequence[EntityCandidate]) -> list[list[EntityCandidate]]:
        """For each new entity, the stored ones with a name like one of its own."""
        if self.snapshot.revision == 0:
            return [[] for _ in added]
        entities = [new.entity for new in added]
        names = {name for entity in entities for name in names_to_compare(entity)}
        similar = await candidate_search.similar_names(self.snapshot, names)
        ids = [
            {
                found.entity_id
                for name in names_to_compare(entity)
                for found in similar[name]
                if worth_reading(entity, name, found.name, self.ontology)
            }
            for entity in entities
        ]
        stored = await candidate_search.candidates(self.snapshot, set().union(*ids), self.source_id)
        by_id = {candidate.entity.id: candidate for candidate in stored}
        return [[by_id[entity_id] for entity_id in own if entity_id in by_id] for own in ids]


def _adding(mentions: Sequence[Mention], links: Mapping[str, Link]) -> list[Mention]:
    """The first mention of each new entity that has a name and no link question yet."""
    first: dict[str, Mention] = {}
    for mention in mentions:
        first.setdefault(links[mention.id].id, mention)
    return [
        mention
        for mention in first.values()
        if links[mention.id].new and not links[mention.id].question
        if mention.labels and mention.type != DOCUMENT and not mention.nameless
    ]


def answered(links: Mapping[str, Link], answers: Mapping[str, str]) -> dict[str, Link]:
    """Move each questioned entity onto the candidate chosen for it. Candidates were placed before it."""
    new_ids = {link.id for link in links.values() if link.new}
    moves: dict[str, dict[str, object]] = {}
    result = {}
    for ref, link in links.items():
        if link.question:
            question = _with_answer(link.question, answers)
            link = link.model_copy(update={"question": question})
            for candidate in question.candidates:
                if candidate.id == question.suggested:
                    own = {"id": candidate.id, "label": candidate.label, "new": candidate.id in new_ids}
                    moves[link.id] = moves.get(candidate.id, own)
        result[ref] = link.model_copy(update=moves[link.id]) if link.id in moves else link
    return result


def overrules(
    reviewed: Mapping[str, Link], current: Mapping[str, Link], resolutions: Mapping[str, str]
) -> bool:
    """Has a question that the reviewer answered gone away, leaving its name to mean something else?"""
    for ref, link in reviewed.items():
        if link.question and link.question.id in resolutions and not current[ref].question:
            choice = resolutions[link.question.id]
            if current[ref].id != (link.question.entity_id if choice == NEW_ENTITY else choice):
                return True
    return False


def _with_answer(question: LinkQuestion, answers: Mapping[str, str]) -> LinkQuestion:
    choice = answers.get(question.id)
    if choice == question.suggested or choice not in question.choices:
        return question
    return question.model_copy(
        update={"suggested": choice, "reason": f"a reviewer chose it, although {question.reason}"}
    )
