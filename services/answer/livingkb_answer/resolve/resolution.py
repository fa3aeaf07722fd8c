"""The stored entities that a name means, and which of several is meant."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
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
_NAMED_TYPES = ("Person", "Place", "Organization", "Work")


@dataclass(frozen=True)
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
        forms = {name: spellings(name) for name in set(names) - self._sought}
        numbers = {name: _other_numbers(own[1]) for name, own in forms.items() if own}
        wanted = {form for own in (*forms.values(), *numbers.values()) for form in own}
        named = await self.snapshot.named(wanted) if wanted else {}
        self._sought.update(forms)
        self._take(forms, named, of_a_kind=False)
        unknown = {name: own for name, own in numbers.items() if name not in self.meanings}
        self._take(unknown, named, of_a_kind=True)

    def _take(self, forms: dict[str, list[str]], named: dict[str, list[Entity]], *, of_a_kind: bool) -> None:
        for name, own in forms.items():
            entities = next((named[form] for form in own if form in named), [])
            if of_a_kind:
                entities = [entity for entity in entities if self._is_a_kind(entity, name)]
            elif own and own[0].lower() in grammar_words().pronouns:
                # "it" is not Italy, whose alias is "IT".
                entities = [entity for entity in entities if own[0] in entity.labels]
            if entities:
                self.meanings[name] = Meaning(entities)

    def _is_a_kind(self, entity: Entity, asked: str) -> bool:
        """ "Birds" are the kind "bird", but "Williams" is not "William"."""
        is_named = has_a_proper_name(entity, self.snapshot.ontology)
        return entity.label[:1].islower() or (asked.islower() and not is_named)


def has_a_proper_name(entity: Entity, ontology: Ontology) -> bool:
    return not set(_NAMED_TYPES).isdisjoint(ontology.lineage(entity.type))


async def preferred(meaning: Meaning, types: Collection[str], snapshot: Snapshot) -> Meaning:
    """Narrow namesakes by the types that the question suits, and then by consensus. A near name must fit."""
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
    return any(ontology.related(owner, entity.type) for owner in types)


def spellings(name: str) -> list[str]:
    """As written, bare, and with "the". Only one closing mark goes, because "Yahoo!" has its own."""
    name = re.sub(r"\s*[?.!]$", "", name).strip()
    name = name[1:-1] if len(name) > 2 and name[0] in "\"'“‘" and name[-1] in "\"'”’" else name
    article = _ARTICLE.match(name)
    return [name, name[article.end() :] if article else name, f"the {name}"] if name else []


def all_forms(name: str) -> list[str]:
    """Each that `Names.look_up` may seek."""
    own = spellings(name)
    return own + _other_numbers(own[1]) if own else []


def bare(name: str) -> str:
    return (spellings(name) or ["", ""])[1]


def _other_numbers(name: str) -> list[str]:
    return [*possible_singulars(name), f"{name}s"]
