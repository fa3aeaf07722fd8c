"""Names that are stored only nearly: with a slip, or in a fuller or a barer form."""

import re
from collections.abc import Iterable

from livingkb_answer.parse.vocabulary import grammar_words
from livingkb_answer.resolve.resolution import Meaning, Names, bare, forms_of
from livingkb_answer.resolve.typos import respelled
from livingkb_contracts.knowledge.claims import DOCUMENT, Entity
from livingkb_knowledge.names.normalize import loose_key, words
from livingkb_knowledge.names.parse import ParsedName, parsed
from livingkb_knowledge.names.words import vocabulary
from livingkb_knowledge.render.claims import object_label
from livingkb_store.graph.candidate_search import similar_names
from livingkb_store.graph.snapshot import Snapshot

_MAX_NAMES = 4
_MAX_WORDS = 5
_MAX_LETTERS = 40
_BORROWING_TITLES = ("mrs", "lady")
_INSIDE_NAMES = ("of", "the", "and")
_QUALIFIED = re.compile(r"([^,(]+?)(?:, | \()([^,()]+)\)?")


async def forgive(names: Names, unknown: Iterable[str]) -> None:
    """Add what the likeliest of the unknown names nearly are."""
    plausible = [
        name for name in dict.fromkeys(unknown) if name not in names.meanings and _is_name(bare(name))
    ]
    for name in sorted(plausible, key=lambda name: (not bare(name).istitle(), -len(name)))[:_MAX_NAMES]:
        entities: list[Entity] = []
        for way in (_qualified, _untitled, _fuller):
            entities = entities or await way(name, names.snapshot)
        entities = entities or await respelled(bare(name), names)
        if entities:
            names.meanings[name] = Meaning(entities, inexact=True)


def _is_name(text: str) -> bool:
    own = words(text)
    joining = (grammar_words().function_words | grammar_words().pronouns).difference(
        _INSIDE_NAMES if len(own) > 2 else ()
    )
    return 0 < len(own) <= _MAX_WORDS and len(text) <= _MAX_LETTERS and joining.isdisjoint(own)


async def _untitled(name: str, snapshot: Snapshot) -> list[Entity]:
    """The people whom "Dr Mara Quist" could mean. "Mrs Tomas Quist" is not Tomas."""
    title, _, rest = bare(name).partition(" ")
    if not rest or loose_key(title) not in vocabulary().titles.difference(_BORROWING_TITLES):
        return []
    named = (await snapshot.named([rest])).get(rest, ())
    return [entity for entity in named if "Person" in snapshot.ontology.lineage(entity.type)]


async def _fuller(name: str, snapshot: Snapshot) -> list[Entity]:
    """The entities whose name has more to it: a given name, a legal form or a qualifier."""
    written, text, _ = forms_of(name).spellings
    if written != text and text.islower():
        return []  # "a potter" is not Harry Potter.
    text = text.title() if text.islower() else text
    similar = (await similar_names(snapshot, [text]))[text]
    entities = await snapshot.entities({named.entity_id for named in similar})
    fuller = {
        named.entity_id
        for named in similar
        if _shortens(
            parsed(text), parsed(named.name), snapshot.ontology.lineage(entities[named.entity_id].type)
        )
    }
    return [entities[entity_id] for entity_id in sorted(fuller)]


def _shortens(asked: ParsedName, stored: ParsedName, lineage: list[str]) -> bool:
    if DOCUMENT in lineage or asked.qualifier or asked.generation != stored.generation:
        return False
    if asked.written == stored.written:
        return asked.legal_form in ((), stored.legal_form)
    if "Person" not in lineage or asked.numbers != stored.numbers:
        return False
    # Only initials may go from the middle: John Adams is not John Quincy Adams.
    return asked.written in (stored.written[-1:], tuple(word for word in stored.written if len(word) > 1))


async def _qualified(name: str, snapshot: Snapshot) -> list[Entity]:
    """ "Paris, Texas" and "Mercury (planet)": those of that name whose own card bears out the rest."""
    match = _QUALIFIED.fullmatch(bare(name))
    entities = (await snapshot.named([match[1]])).get(match[1], []) if match else []
    if not (match and entities):
        return []
    wanted = loose_key(match[2])
    claims = await snapshot.claims_about([entity.id for entity in entities], snapshot.ontology.properties)
    labels = await snapshot.labels(claims)
    borne_out = {
        each.subject for each in claims if each.asserted and loose_key(object_label(each, labels)) == wanted
    }
    return [entity for entity in entities if entity.id in borne_out or loose_key(entity.type) == wanted]
