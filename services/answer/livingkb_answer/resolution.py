"""Finding the entity that a question is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from livingkb_answer.intents import Intent, Reading, chunks
from livingkb_answer.wording import wording
from livingkb_contracts.claims import DOCUMENT, Entity
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.cards import UNASSESSED, consensus_claim, consensus_rank
from livingkb_store.snapshot import Snapshot

_LONGEST_NAME_WORDS = 8
# A capital "A" in the middle of a question belongs to a title.
_ARTICLE = re.compile(r"(?:(?i:the)|an?)\s+")


@dataclass(frozen=True)
class Match:
    entities: list[Entity]
    intents: list[Intent]


async def matches(readings: Sequence[Reading], snapshot: Snapshot, entity_id: str | None) -> list[Match]:
    """The readings whose name is stored, the longest name first."""
    spellings = {reading.name: _spellings(reading.name) for reading in readings}
    named = await snapshot.named({spelling for forms in spellings.values() for spelling in forms})
    found: dict[str, list[Entity]] = {}
    for name, forms in spellings.items():
        entities = next((named[form] for form in forms if form in named), [])
        if forms and forms[0].lower() in wording().pronouns:
            # "it" is not Italy, whose alias is "IT".
            entities = [entity for entity in entities if forms[0] in entity.labels]
        if entities := [entity for entity in entities if entity_id in (None, entity.id)]:
            found[name] = entities
    ranked = sorted(found, key=lambda name: (found[name][0].type == DOCUMENT, -len(name)))
    return [Match(found[name], [each.intent for each in readings if each.name == name]) for name in ranked]


async def preferred(found: Match, snapshot: Snapshot) -> tuple[list[Entity], bool]:
    """Narrow namesakes by type and then by consensus, and say whether it was consensus that decided."""
    if len(found.entities) == 1:
        return found.entities, False
    fitting = [
        e for e in found.entities if any(fits(intent, e, snapshot.ontology) for intent in found.intents)
    ]
    entities = fitting or found.entities
    if len(entities) == 1:
        return entities, False
    claims = await snapshot.claims_about([entity.id for entity in entities], ["consensus_level"])

    def rank(entity: Entity) -> int:
        assessed = consensus_claim(claim for claim in claims if claim.subject == entity.id)
        return consensus_rank(assessed.object.value if assessed else UNASSESSED)

    highest = min(map(rank, entities))
    best = [entity for entity in entities if rank(entity) == highest]
    return (best, True) if len(best) == 1 else (entities, False)


def fits(intent: Intent, entity: Entity, ontology: Ontology) -> bool:
    return any(ontology.related(owner, entity.type) for owner in intent.types)


async def spot(question: str, readings: Sequence[Reading], snapshot: Snapshot) -> Entity | None:
    """The stored entity that a question names, when no pattern explains the rest of the question."""
    common = wording().function_words
    if any(_is_bare_name(reading.name) for reading in readings):
        return None  # The question is understood, and "Tomas Quist" is not the stored "Quist".
    parts = chunks(question)
    spans = [
        question[first.start : last.end]
        for index, first in enumerate(parts)
        for count, last in enumerate(parts[index : index + _LONGEST_NAME_WORDS], start=1)
        if not all(common.issuperset(part.words) for part in parts[index : index + count])
    ]
    named = await snapshot.named(spans)
    best = max(
        (span for span in spans if span in named),
        key=lambda span: (span != span.lower(), len(span)),
        default=None,
    )
    return named[best][0] if best else None


def _is_bare_name(name: str) -> bool:
    """Capitalised words, or only one word: nothing that could be a further part of the question."""
    bare = _without_article(name)
    parts = chunks(bare)
    if len(parts) > 1 and any(wording().function_words.intersection(part.words) for part in parts):
        return False
    return len({bare[part.start].islower() for part in parts}) <= 1


def _spellings(name: str) -> list[str]:
    """The likeliest first. Only one closing mark goes, because "Yahoo!" has its own."""
    name = re.sub(r"\s*[?.!]$", "", name).strip()
    name = name[1:-1] if len(name) > 2 and name[0] in "\"'“‘" and name[-1] in "\"'”’" else name
    return [spelling for spelling in (name, _without_article(name), f"the {name}") if name and spelling]


def _without_article(name: str) -> str:
    article = _ARTICLE.match(name)
    return name[article.end() :] if article else name
