"""The stored entities that a name means, and which of several is meant."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from livingkb_answer.parse.vocabulary import grammar_words
from livingkb_contracts.knowledge.claims import RESERVED, Entity
from livingkb_contracts.ontology.model import Ontology
from livingkb_english.morphology import possible_singulars
from livingkb_knowledge.cards.card import UNASSESSED, consensus_claim, consensus_rank
from livingkb_knowledge.conflicts.slots import by_slot
from livingkb_knowledge.resolution.places import place_words
from livingkb_store.graph.snapshot import Snapshot

# A capital "A" before another capital belongs to a title.
_ARTICLE = re.compile(r"(?:(?i:the)|an?)\s+|An?\s+(?=[a-z])")
_CLOSING_MARK = re.compile(r"[?.!]$")
_NAMED_TYPES = ("Person", "Place", "Organization", "Work")


@dataclass(slots=True)
class Meaning:
    entities: list[Entity]
    # The name was misspelt or incomplete, so the reply says how it was taken.
    inexact: bool = False
    by_consensus: bool = False
    # Of a word's several senses, it is one of which the question is true.
    by_sense: bool = False
    # The places that only their names put in it: "Austin, Texas" in Texas.
    inside: tuple[Entity, ...] = ()
    # What was named is no entity, and the entity is one of those inside it.
    is_stand_in: bool = False
    # A plan gave the entity's id, so no namesake is in question.
    is_given: bool = False


class Names:
    """The names of one question. Each is looked up once."""

    def __init__(self, snapshot: Snapshot, models_dir: Path | None) -> None:
        self.snapshot, self.models_dir = snapshot, models_dir
        self.meanings: dict[str, Meaning] = {}
        self._sought: set[str] = set()

    async def look_up(self, names: Iterable[str]) -> None:
        forms = {name: forms_of(name) for name in names if name not in self._sought}
        wanted = [form for own in forms.values() for form in own.spellings + own.numbers]
        named = await self.snapshot.named(wanted) if wanted else {}
        self._sought.update(forms)
        for name, own in forms.items():
            entities = _first(own.spellings, named)
            if entities and own.spellings[0].lower() in grammar_words().pronouns:
                # "it" is not Italy, whose alias is "IT".
                entities = [entity for entity in entities if own.spellings[0] in entity.labels]
            if not entities and name not in self.meanings and (others := _first(own.numbers, named)):
                entities = [entity for entity in others if self._is_a_kind(entity, name)]
            if entities:
                self.meanings[name] = Meaning(entities)

    def _is_a_kind(self, entity: Entity, asked: str) -> bool:
        """ "Birds" are the kind "bird", but "Williams" is not "William"."""
        is_named = has_a_proper_name(entity, self.snapshot.ontology)
        return entity.label[:1].islower() or (asked.islower() and not is_named)


def _first(forms: Iterable[str], named: dict[str, list[Entity]]) -> list[Entity]:
    for form in forms:
        if form in named:
            return named[form]
    return []


def has_a_proper_name(entity: Entity, ontology: Ontology) -> bool:
    return not set(_NAMED_TYPES).isdisjoint(ontology.lineage(entity.type))


async def preferred(meaning: Meaning, types: Collection[str], snapshot: Snapshot) -> Meaning:
    """Narrow namesakes by the types that the question suits, and then by consensus. A near name must fit."""
    if len(meaning.entities) == 1 and not meaning.inexact:
        return Meaning(meaning.entities)
    fitting = [entity for entity in meaning.entities if fits(types, entity, snapshot.ontology)]
    if meaning.inexact:
        # Two people who share only a surname are not namesakes, so consensus cannot choose between them.
        return Meaning(fitting, inexact=True)
    entities = fitting or meaning.entities
    if len(entities) == 1:
        return Meaning(entities)
    claims = await snapshot.claims_about([entity.id for entity in entities], ["consensus_level"])
    by_entity = {slot[0].subject: slot for slot in by_slot(claims)}

    def rank(entity: Entity) -> int:
        assessed = consensus_claim(by_entity.get(entity.id, ()))
        return consensus_rank(assessed.object.value if assessed else UNASSESSED)

    highest = min(map(rank, entities))
    best = [entity for entity in entities if rank(entity) == highest]
    return Meaning(best, by_consensus=True) if len(best) == 1 else Meaning(entities)


async def without_bare_capitals(namesakes: list[Entity], snapshot: Snapshot) -> list[Entity]:
    """ "Luxembourg" is the country, if all that is known of the city is that it is the country's capital."""
    ids, bare = {entity.id for entity in namesakes}, set()
    for claim in await snapshot.claims_about(ids, place_words().containing) if len(ids) > 1 else ():
        if (city := claim.object.value) in ids - {claim.subject}:
            known = [*await snapshot.claims_about([city]), *await snapshot.claims_pointing_at(city)]
            if all(each.id == claim.id or each.property in RESERVED for each in known):
                bare.add(city)
    return [entity for entity in namesakes if entity.id not in bare]


def fits(types: Collection[str], entity: Entity, ontology: Ontology) -> bool:
    return suits(types, entity.type, ontology)


def suits(types: Collection[str], type_name: str, ontology: Ontology) -> bool:
    return any(ontology.related(owner, type_name) for owner in types)


@dataclass(slots=True)
class Forms:
    """Those under which a name is sought."""

    # As written, bare, and with "the".
    spellings: tuple[str, ...] = ()
    # In the singular and in the plural.
    numbers: tuple[str, ...] = ()


@lru_cache(maxsize=256)
def forms_of(name: str) -> Forms:
    """Only one closing mark goes, because "Yahoo!" has its own."""
    name = _CLOSING_MARK.sub("", name).strip()
    name = name[1:-1] if len(name) > 2 and name[0] in "\"'“‘" and name[-1] in "\"'”’" else name
    if not name:
        return Forms()
    article = _ARTICLE.match(name)
    rest = name[article.end() :] if article else name
    return Forms((name, rest, f"the {name}"), (*possible_singulars(rest), f"{rest}s"))


def bare(name: str) -> str:
    spellings = forms_of(name).spellings
    return spellings[1] if spellings else ""
