"""A diff's links, once all its parts are in: namesakes across the parts, then similar names, then answers."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from livingkb_contracts.base import batched
from livingkb_contracts.claims import DOCUMENT, Value
from livingkb_contracts.findings import NEW_ENTITY, Link, LinkQuestion, Mention
from livingkb_contracts.messages import Proposed
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.candidates import Candidate
from livingkb_knowledge.entities import merged
from livingkb_knowledge.lookalikes import Lookalikes
from livingkb_knowledge.marks import marks_in
from livingkb_knowledge.namesakes import Register, placing_order
from livingkb_knowledge.resemblance import names_to_compare, worth_reading
from livingkb_store import searching
from livingkb_store.snapshot import Snapshot

_MENTIONS_PER_READ = 1_000


@dataclass
class Sighting:
    """One ref, across all the parts in which it appears."""

    mention: Mention
    links: list[Link] = field(default_factory=list)
    marks: dict[str, list[Value]] = field(default_factory=dict)


def sight(part: Proposed, sightings: dict[str, Sighting], ontology: Ontology) -> None:
    marks = marks_in(part.findings, ontology)
    for mention in part.findings.entities:
        sighting = sightings.setdefault(mention.id, Sighting(mention))
        if sighting.mention != mention:
            standalone = sighting.mention.standalone or mention.standalone
            sighting.mention = merged(sighting.mention, mention, ontology).model_copy(
                update={"standalone": standalone}
            )
        if part.links[mention.id] not in sighting.links:
            sighting.links.append(part.links[mention.id])
        for name, values in marks.get(mention.id, {}).items():
            sighting.marks.setdefault(name, []).extend(values)


@dataclass(frozen=True)
class Relinking:
    source_id: str
    snapshot: Snapshot
    # The stored one, with the diff's own declarations.
    ontology: Ontology

    async def links(self, sightings: Mapping[str, Sighting]) -> tuple[dict[str, Link], list[str]]:
        """The link of each ref, and notes for the reviewer."""
        mentions = placing_order(seen.mention for seen in sightings.values())
        register = Register(self.source_id, self.ontology, mentions)
        links: dict[str, Link] = {}
        for batch in batched(mentions, _MENTIONS_PER_READ):
            links |= await self._placed([sightings[mention.id] for mention in batch], register)
        lookalikes = Lookalikes(self.ontology, {link.id: register.holder(link.id) for link in links.values()})
        for batch in batched(_adding(mentions, links), _MENTIONS_PER_READ):
            added = [register.holder(links[mention.id].id) for mention in batch]
            for mention, new, stored in zip(batch, added, await self._similar(added), strict=True):
                if question := lookalikes.question(mention, new, stored):
                    links[mention.id] = links[mention.id].model_copy(update={"question": question})
            # A read from SQLite never gives way, and a long diff would keep questions waiting.
            await asyncio.sleep(0.001)
        return links, lookalikes.notes

    async def _placed(self, batch: Sequence[Sighting], register: Register) -> dict[str, Link]:
        linked_ids = [link.id for seen in batch for link in seen.links]
        mentions = [seen.mention for seen in batch]
        register.add(await searching.namesakes(self.snapshot, mentions, self.source_id, also=linked_ids))
        return {
            seen.mention.id: register.confirm(seen.mention, seen.marks, seen.links[0])
            if len(seen.links) == 1
            else register.place(seen.mention, seen.marks)
            for seen in batch
        }

    async def _similar(self, added: Sequence[Candidate]) -> list[list[Candidate]]:
        """For each new entity, the stored ones with a name like one of its own."""
        if self.snapshot.revision == 0:
            return [[] for _ in added]  # A first import is often the largest, and has nothing to search.
        entities = [new.entity for new in added]
        names = {name for entity in entities for name in names_to_compare(entity)}
        similar = await searching.similar_names(self.snapshot, names)
        ids = [
            {
                found.entity_id
                for name in names_to_compare(entity)
                for found in similar[name]
                if worth_reading(entity, name, found.name, self.ontology)
            }
            for entity in entities
        ]
        stored = await searching.candidates(self.snapshot, set().union(*ids), self.source_id)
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
        if mention.labels and mention.type != DOCUMENT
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
