"""A diff's links, once all its parts are in: namesakes across the parts, then similar names, then answers."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field

from livingkb_contracts.base import batched, digest
from livingkb_contracts.diffs.findings import NEW_ENTITY, Findings, Link, LinkQuestion, Mention
from livingkb_contracts.knowledge.claims import DOCUMENT, Source, Value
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
from livingkb_store.records.workspace import Resolution
from livingkb_store.turns import Turns

_MENTIONS_PER_READ = 1_000


@dataclass
class Sighting:
    """One ref, across all the parts in which it appears."""

    mention: Mention
    links: list[Link] = field(default_factory=list)
    marks: dict[str, list[Value]] = field(default_factory=dict)

    def add(self, mention: Mention, link: Link | None, marks: Marks, ontology: Ontology) -> None:
        if self.mention is not mention and self.mention != mention:
            standalone = self.mention.standalone or mention.standalone
            self.mention = merged(self.mention, mention, ontology).model_copy(
                update={"standalone": standalone}
            )
        if link and link not in self.links:
            self.links.append(link)
        for name, values in marks.items():
            self.marks[name] = list(dict.fromkeys((*self.marks.get(name, ()), *values)))


class DiffResolver:
    """Is shown the parts in turn. Links that they have already are kept if they still hold."""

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
        self._fuzzy = FuzzyResolver(self.ontology, cross_part.linked)
        self._shared: dict[str, Sighting] = {}
        # Of the names that no other part shares, only those that need more than their part's own link.
        self._given: dict[str, list[Link]] = {}
        self._changed: dict[str, Link] = {}

    async def add(self, findings: Findings, links: Mapping[str, Link]) -> dict[str, Link]:
        """Returns the links of the names that no other part shares. The rest wait for `finish`."""
        self.ontology = self._fuzzy.ontology = self.ontology.with_declarations(findings.declarations)
        lone_refs = await self._cross_part.lone_refs(findings.entities, links)
        marks = marks_in(findings, self.ontology)
        lone: dict[str, Sighting] = {}
        for mention in findings.entities:
            sighting = (lone if mention.id in lone_refs else self._shared).setdefault(
                mention.id, Sighting(mention)
            )
            sighting.add(mention, links.get(mention.id), marks.get(mention.id, {}), self.ontology)
        return await self._link(lone, together=False)

    async def finish(self) -> Resolution:
        await self._link(self._shared, together=True)
        notes = self._fuzzy.notes
        return Resolution(
            revision=self.snapshot.revision, given=self._given, changed=self._changed, notes=notes
        )

    async def _link(self, sightings: Mapping[str, Sighting], *, together: bool) -> dict[str, Link]:
        """Returns the links by exact names and ids."""
        mentions = placing_order(seen.mention for seen in sightings.values())
        exact_resolver = ExactResolver(self.source_id, self.ontology, mentions)
        exact: dict[str, Link] = {}
        for batch in batched(mentions, _MENTIONS_PER_READ):
            exact |= await self._placed([sightings[mention.id] for mention in batch], exact_resolver)
        if together:
            self._fuzzy.meet({link.id: exact_resolver.holder(link.id) for link in exact.values()})
        links = (
            exact
            | await self._questioned(mentions, exact, exact_resolver)
            | self._doubted(mentions, exact, exact_resolver)
        )
        for ref, link in links.items():
            given = sightings[ref].links or [exact[ref]]
            if given != [link]:
                self._changed[ref] = link
            if together or link.question or given != [link] or ref in self._kept_refs:
                self._given[ref] = given
        return exact

    async def _questioned(
        self, mentions: Sequence[Mention], links: Mapping[str, Link], exact_resolver: ExactResolver
    ) -> dict[str, Link]:
        """The links of the new entities whose names are like others."""
        questioned, turns = {}, Turns()
        for batch in batched(_adding(mentions, links), _MENTIONS_PER_READ):
            added = [exact_resolver.holder(links[mention.id].id) for mention in batch]
            for mention, new, stored in zip(batch, added, await self._similar(added), strict=True):
                if question := self._fuzzy.question(mention, new, stored):
                    questioned[mention.id] = links[mention.id].model_copy(update={"question": question})
            await turns.give_way()
        return questioned

    def _doubted(
        self, mentions: Sequence[Mention], links: Mapping[str, Link], exact_resolver: ExactResolver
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
                candidates=[exact_resolver.holder(link.id).entity],
                suggested=NEW_ENTITY,
                reason="a reviewer said that this is someone else",
            )
            doubted[mention.id] = apart[link.id].model_copy(update={"question": question})
        return doubted

    async def _placed(self, batch: Sequence[Sighting], exact_resolver: ExactResolver) -> dict[str, Link]:
        linked_ids = [link.id for seen in batch for link in seen.links]
        mentions = [seen.mention for seen in batch]
        exact_resolver.add(
            await candidate_search.namesakes(self.snapshot, mentions, self.source_id, also=linked_ids)
        )
        marks = await candidate_search.surrounded(
            self.snapshot, {seen.mention.id: seen.marks for seen in batch}
        )
        return {
            seen.mention.id: exact_resolver.confirm(seen.mention, marks[seen.mention.id], seen.links[0])
            if len(seen.links) == 1
            else exact_resolver.place(seen.mention, marks[seen.mention.id])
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
