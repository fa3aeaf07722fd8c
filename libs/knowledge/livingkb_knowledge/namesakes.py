"""Deciding which entity a mention means, and keeping namesakes apart."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from livingkb_contracts.base import digest
from livingkb_contracts.claims import DOCUMENT, THING, Claim, Entity, Value
from livingkb_contracts.findings import NEW_ENTITY, Link, LinkQuestion, Mention
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.entities import merged
from livingkb_knowledge.names import exact_key, loose_key, slug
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
    # What the source at hand says of its identifying properties.
    own_marks: Marks = field(default_factory=dict)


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

    def __init__(self, source_id: str, ontology: Ontology, mentions: Collection[Mention]) -> None:
        self._source_id = source_id
        self._ontology = ontology
        self._row_names = {exact_key(mention.label) for mention in mentions if mention.standalone}
        self._card_ids = {mention.wanted_id for mention in mentions}
        self._ids_by_name = Counter(exact_key(mention.label) for mention in mentions if mention.external_ids)
        self._known: dict[str, Candidate] = {}
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._by_external_id: dict[str, set[str]] = defaultdict(set)

    def add(self, candidates: Iterable[Candidate]) -> None:
        for candidate in candidates:
            if candidate.entity.id not in self._known:
                self._index(candidate)

    def place(self, mention: Mention, marks: Marks) -> Link:
        if mention.wanted_id:
            return self._place_card(mention, marks, mention.wanted_id)
        rivals = self._sharing_an_id(mention) or self._namesakes(mention)
        rivals = [known for known in rivals if known.familiar] or rivals
        doubts = [self._doubt(mention, marks, known) for known in rivals]
        possible = [known for known, doubt in zip(rivals, doubts, strict=True) if doubt is None]
        possible = [known for known in possible if not self._difference(marks, known.marks)] or possible
        if len(possible) == 1:
            return self._join(mention, marks, possible[0].entity.id)
        reason = "several entities have this name" if possible else next(iter(doubts), None)
        return self._create(mention, marks, slug(mention.label), rivals, reason)

    def confirm(self, mention: Mention, marks: Marks, link: Link) -> Link:
        """Keep an earlier link if it still holds beside what has been stored and placed since."""
        known = self._known.get(link.id)
        if link.question and known is None:
            self._join(mention, marks, link.id)
            return link
        holds = known and self._could_be(mention, known) and not self._doubt(mention, marks, known)
        if holds and not link.new and not mention.wanted_id:
            return self._join(mention, marks, link.id)
        return self.place(mention, marks)

    def _place_card(self, mention: Mention, marks: Marks, card_id: str) -> Link:
        """A card asks for its own id, which may have gone to something else."""
        ids = (self._suffixed(mention, card_id), card_id)
        holders = [self._known[key] for key in ids if key in self._known]
        holders = [known for known in holders if self._compatible(mention, known)]
        for known in holders:
            if known.familiar or not mention.labels or _share_a_name(mention, known.entity):
                return self._join(mention, marks, known.entity.id)
        if holders:
            return self._create(mention, marks, card_id, holders, "an entity with another name has this id")
        rivals = [
            known
            for known in self._namesakes(mention)
            if known.stored and not known.claimed and known.entity.id not in self._card_ids
        ]
        if len(settled := [known for known in rivals if known.familiar]) == 1:
            return self._join(mention, marks, settled[0].entity.id)
        reason = "an entity with another id has this name" if rivals else None
        return self._create(mention, marks, card_id, rivals, reason)

    def _sharing_an_id(self, mention: Mention) -> list[Candidate]:
        ids = {
            key for external_id in mention.external_ids for key in self._by_external_id.get(external_id, ())
        }
        return [self._known[key] for key in sorted(ids)]

    def _namesakes(self, mention: Mention) -> list[Candidate]:
        if mention.type == DOCUMENT:
            return []
        named = (self._known[key] for key in sorted(self._by_name.get(exact_key(mention.label), ())))
        return [known for known in named if self._could_be(mention, known)]

    def _could_be(self, mention: Mention, known: Candidate) -> bool:
        # One row's alias may be another row's name; that does not make the two rows one.
        own, other = exact_key(mention.label), exact_key(known.entity.label)
        another_row = mention.standalone and own != other and (known.claimed or other in self._row_names)
        return self._compatible(mention, known) and not another_row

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

    def _doubt(self, mention: Mention, marks: Marks, known: Candidate) -> str | None:
        """Why a person should say whether the two are one."""
        other = known.entity
        if not set(mention.external_ids).isdisjoint(other.external_ids):
            # Equal ids are one entity, unless all else suggests two tables that both count from 1.
            unlike = (
                mention.type_stated
                and other.type_stated
                and not self._ontology.related(mention.type, other.type)
            )
            if unlike and not _share_a_name(mention, other):
                return "they have the same external id, but neither a name nor a type in common"
            return None
        if difference := self._difference(marks, known.own_marks):
            return f"{difference} elsewhere in this source"
        if known.familiar:
            return None
        if mention.external_ids and self._ids_by_name[exact_key(mention.label)] > 1:
            return "this source has several entities of this name"
        difference = self._difference(marks, known.marks)
        return f"{difference} stored" if difference else None

    def _difference(self, marks: Marks, others: Marks) -> str | None:
        for name, values in marks.items():
            if name in others and not any(agree(value, other) for value in values for other in others[name]):
                label = self._ontology.label_of(name)
                return f"the {label} differs: {show_value(values[0])} here, {show_value(others[name][0])}"
        return None

    def _suffixed(self, mention: Mention, plain: str) -> str:
        return f"{plain}_{digest(*mention.external_ids[:1] or (self._source_id, mention.id))[:8]}"

    def _create(
        self, mention: Mention, marks: Marks, entity_id: str, rivals: list[Candidate], reason: str | None
    ) -> Link:
        while entity_id in self._known:
            entity_id = self._suffixed(mention, entity_id)
        link = self._join(mention, marks, entity_id)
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

    def _join(self, mention: Mention, marks: Marks, entity_id: str) -> Link:
        known = self._known.get(entity_id) or Candidate(Entity(id=entity_id), stored=False)
        known.entity = merged(known.entity, mention, self._ontology)
        known.own_marks = {**marks, **known.own_marks}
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
            self._by_external_id[external_id].add(entity.id)


def _share_a_name(first: Entity, second: Entity) -> bool:
    return not set(map(loose_key, first.labels)).isdisjoint(map(loose_key, second.labels))
