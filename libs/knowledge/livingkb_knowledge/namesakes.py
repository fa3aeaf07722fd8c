"""Deciding which entity a mention means, and keeping namesakes apart."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from livingkb_contracts.base import digest
from livingkb_contracts.claims import DOCUMENT, THING, Claim, Entity, Value
from livingkb_contracts.findings import NEW_ENTITY, Link, LinkQuestion, Mention
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.entities import merged
from livingkb_knowledge.names import exact_key, slug
from livingkb_knowledge.values import agree, show_value

# The values of an entity's identifying properties.
Marks = Mapping[str, list[Value]]


@dataclass
class Candidate:
    entity: Entity
    stored: bool = True
    marks: Marks = field(default_factory=dict)
    # The source at hand already names it, so whether they are the same was settled before.
    familiar: bool = False
    # A row or a card of the source at hand is about it.
    claimed: bool = False


def identifying_marks(claims: Iterable[Claim], ontology: Ontology) -> dict[str, dict[str, list[Value]]]:
    marks: dict[str, dict[str, list[Value]]] = {}
    for claim in claims:
        declared = ontology.properties.get(claim.property)
        if declared and declared.identifies and claim.asserted and claim.object.kind != "entity":
            marks.setdefault(claim.subject, {}).setdefault(claim.property, []).append(claim.object)
    return marks


def placing_order(mentions: Iterable[Mention]) -> list[Mention]:
    """The best described go first, so that a bare name meets all the entities that it could mean."""
    return sorted(
        mentions, key=lambda m: (not m.wanted_id, not m.external_ids, not m.type_stated, m.type == THING)
    )


class Register:
    """The entities that one source's mentions could mean: stored ones, and those placed so far."""

    def __init__(self, source_id: str, ontology: Ontology) -> None:
        self._source_id = source_id
        self._ontology = ontology
        self._known: dict[str, Candidate] = {}
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._by_external_id: dict[str, str] = {}

    def add(self, candidates: Iterable[Candidate]) -> None:
        for candidate in candidates:
            if candidate.entity.id not in self._known:
                self._index(candidate)

    def place(self, mention: Mention, marks: Marks) -> Link:
        for external_id in mention.external_ids:
            if entity_id := self._by_external_id.get(external_id):
                return self._join(mention, entity_id)
        if mention.wanted_id:
            return self._place_card(mention, mention.wanted_id)
        namesakes = self._namesakes(mention)
        namesakes = [known for known in namesakes if known.familiar] or namesakes
        doubts = [self._doubt(known, marks) for known in namesakes]
        possible = [known for known, doubt in zip(namesakes, doubts, strict=True) if doubt is None]
        if len(possible) == 1:
            return self._join(mention, possible[0].entity.id)
        reason = "several entities have this name" if possible else next(iter(doubts), None)
        return self._create(mention, self._free_id(mention, slug(mention.label)), namesakes, reason)

    def confirm(self, mention: Mention, marks: Marks, link: Link) -> Link:
        """Keep an earlier link if it still holds beside what has been stored and placed since."""
        known = self._known.get(link.id)
        if link.question and known is None:
            self._join(mention, link.id)
            return link
        if not link.new and known and self._compatible(mention, known) and not self._doubt(known, marks):
            return self._join(mention, link.id)
        return self.place(mention, marks)

    def _place_card(self, mention: Mention, card_id: str) -> Link:
        for entity_id in (card_id, self._suffixed(mention, card_id)):
            holder = self._known.get(entity_id)
            if holder and self._compatible(mention, holder):
                return self._join(mention, entity_id)
        rivals = [known for known in self._namesakes(mention) if known.stored and not known.claimed]
        reason = "an entity with another id has this name" if rivals else None
        return self._create(mention, self._free_id(mention, card_id), rivals, reason)

    def _namesakes(self, mention: Mention) -> list[Candidate]:
        if mention.type == DOCUMENT:
            return []
        key = exact_key(mention.label)
        named = (self._known[entity_id] for entity_id in sorted(self._by_name.get(key, ())))
        return [
            known
            for known in named
            if self._compatible(mention, known)
            # One row's alias may be another row's name; that does not make the two rows one.
            and not (mention.standalone and known.claimed and exact_key(known.entity.label) != key)
        ]

    def _compatible(self, mention: Mention, known: Candidate) -> bool:
        other = known.entity
        if DOCUMENT in (mention.type, other.type):
            return mention.type == other.type  # A text about IBM is not IBM.
        if mention.external_ids and other.external_ids:
            return not set(mention.external_ids).isdisjoint(other.external_ids)
        if self._ontology.related(mention.type, other.type):
            return True
        if mention.type_stated and other.type_stated:
            return False
        # A guess is too weak to part a Place from an Organization, but not a Person from either.
        lineages = self._ontology.lineage(mention.type) + self._ontology.lineage(other.type)
        return not any(self._ontology.types[name].distinct for name in lineages)

    def _doubt(self, known: Candidate, marks: Marks) -> str | None:
        if known.familiar:
            return None
        for name, values in marks.items():
            stored = known.marks.get(name)
            if stored and not any(agree(value, other) for value in values for other in stored):
                label = self._ontology.label_of(name)
                return f"the {label} differs: {show_value(values[0])} here, {show_value(stored[0])} stored"
        return None

    def _free_id(self, mention: Mention, plain: str) -> str:
        entity_id = plain
        while entity_id in self._known:
            entity_id = self._suffixed(mention, entity_id)
        return entity_id

    def _suffixed(self, mention: Mention, plain: str) -> str:
        return f"{plain}_{digest(*mention.external_ids[:1] or (self._source_id, mention.id))[:8]}"

    def _create(self, mention: Mention, entity_id: str, rivals: list[Candidate], reason: str | None) -> Link:
        link = self._join(mention, entity_id)
        if reason is None:
            return link
        question = LinkQuestion(
            id=digest(mention.id, [known.entity.id for known in rivals]),
            mention=mention.label,
            entity_id=entity_id,
            candidates=[known.entity for known in rivals],
            suggested=NEW_ENTITY,
            reason=reason,
        )
        return link.model_copy(update={"question": question})

    def _join(self, mention: Mention, entity_id: str) -> Link:
        known = self._known.get(entity_id) or Candidate(Entity(id=entity_id), stored=False)
        known.entity = merged(known.entity, mention, self._ontology)
        known.familiar = True
        known.claimed |= mention.standalone
        self._index(known)
        return Link(id=entity_id, label=known.entity.label, new=not known.stored)

    def _index(self, candidate: Candidate) -> None:
        entity = candidate.entity
        self._known[entity.id] = candidate
        for label in entity.labels:
            self._by_name[exact_key(label)].add(entity.id)
        for external_id in entity.external_ids:
            self._by_external_id.setdefault(external_id, entity.id)
