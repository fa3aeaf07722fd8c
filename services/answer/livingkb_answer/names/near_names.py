"""Names that are stored only nearly: with one slip, or in a fuller form.

A near name may be someone else's, so only slips that seldom make another name are forgiven.
"""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from livingkb_answer.names.resolution import Meaning, Names, bare, spellings
from livingkb_answer.understanding.english import english
from livingkb_contracts.claims import DOCUMENT, Entity
from livingkb_knowledge.name_parts import Name, parsed
from livingkb_knowledge.names import loose_key, words
from livingkb_knowledge.vocabulary import vocabulary
from livingkb_store.rows import name_key
from livingkb_store.searching import similar_names
from livingkb_store.snapshot import Snapshot

_MAX_NAMES = 4
_MAX_WORDS = 5
_MAX_LETTERS = 40
_BORROWING_TITLES = ("mrs", "lady", "madame", "mme")
_INSIDE_NAMES = ("of", "the", "and")
# One letter turns "mouse" into "moose" and "Mara" into "Mira".
_SHORTEST_ALONE, _SHORTEST_AMONG_OTHERS = 6, 5
_SHORTEST_SWAPPED = 4
# And a last one turns "William" into "Williams", "Daniel" into "Daniela" and "Mario" into "Maria".
_TELLING_ENDINGS, _GENDERED_ENDINGS = "s", "ao"


async def forgive(names: Names, unknown: Iterable[str]) -> None:
    """Add what the likeliest of the unknown names nearly are."""
    plausible = [
        name for name in dict.fromkeys(unknown) if name not in names.meanings and _is_name(bare(name))
    ]
    for name in sorted(plausible, key=lambda name: (not bare(name).istitle(), -len(name)))[:_MAX_NAMES]:
        snapshot = names.snapshot
        entities = await _untitled(name, snapshot) or await _fuller(name, snapshot)
        entities = entities or await _respelled(bare(name), snapshot)
        if entities:
            names.meanings[name] = Meaning(entities, inexact=True)


def _is_name(text: str) -> bool:
    own = words(text)
    joining = (english().function_words | english().pronouns).difference(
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
    written, text, _ = spellings(name)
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


def _shortens(asked: Name, stored: Name, lineage: list[str]) -> bool:
    if DOCUMENT in lineage or asked.qualifier or asked.generation != stored.generation:
        return False
    if asked.written == stored.written:
        return asked.legal_form in ((), stored.legal_form)
    if "Person" not in lineage or asked.numbers != stored.numbers:
        return False
    return asked.written in (stored.written[-1:], (stored.written[0], stored.written[-1]))


async def _respelled(text: str, snapshot: Snapshot) -> list[Entity]:
    own = words(text)
    if " ".join(own) in vocabulary().countries:
        return []  # Ireland is no misspelling of Iceland.
    keys = {
        name_key(" ".join([*own[:index], slip, *own[index + 1 :]]))
        for index, word in enumerate(own)
        for slip in _slips(word, alone=len(own) == 1, given=index < len(own) - 1)
    }
    found = await snapshot.reader.names_under(keys, snapshot.revision) if keys else {}
    entities = await snapshot.entities({named.entity_id for each in found.values() for named in each})
    return [entity for _, entity in sorted(entities.items()) if entity.type != DOCUMENT]


def _slips(word: str, *, alone: bool, given: bool) -> Iterator[str]:
    """The words that `word` could be a slip for. The first letter is taken to be right."""
    if not word.isalpha() or (given and word in vocabulary().given_names):
        return
    shortest = _SHORTEST_ALONE if alone else _SHORTEST_AMONG_OTHERS
    telling = _TELLING_ENDINGS + (_GENDERED_ENDINGS if given or alone else "")
    letters = ["", *dict.fromkeys(ascii_lowercase + word)]
    for head, tail in ((word[:cut], word[cut:]) for cut in range(1, len(word) + 1)):
        if len(tail) > 1 and len(word) >= _SHORTEST_SWAPPED + alone:
            yield head + tail[1] + tail[0] + tail[2:]
        for slip in (head + letter + rest for letter in letters for rest in (tail, tail[1:])):
            renamed = slip[-1] != word[-1] and (slip[-1] in telling or word[-1] in telling)
            if slip != word and max(len(slip), len(word)) >= shortest and not renamed:
                yield slip
