"""Misspelt names. One letter can make another name, so only slips that seldom do are forgiven."""

import asyncio
from collections.abc import Iterator
from string import ascii_lowercase

from livingkb_answer.resolve.resolution import Names, has_a_proper_name
from livingkb_contracts.knowledge.claims import DOCUMENT, Entity
from livingkb_knowledge.names.normalize import words
from livingkb_knowledge.names.words import vocabulary
from livingkb_store.graph.rows import name_key

# One letter turns "mouse" into "moose" and "Mara" into "Mira".
_SHORTEST_ALONE, _SHORTEST_AMONG_OTHERS = 6, 5
_SHORTEST_SWAPPED = 4
# A last one turns "William" into "Williams", "Daniel" into "Daniela" and "Mario" into "Maria".
_TELLING_ENDINGS, _GENDERED_ENDINGS = "s", "ao"


async def respelled(text: str, names: Names) -> list[Entity]:
    own, snapshot = words(text), names.snapshot
    if " ".join(own) in vocabulary().countries:
        return []
    slips = {
        name_key(" ".join([*own[:index], slip, *own[index + 1 :]])): (word, slip)
        for index, word in enumerate(own)
        for slip in _slips(word, alone=len(own) == 1, given=index < len(own) - 1)
    }
    found = await snapshot.reader.names_under(slips, snapshot.revision) if slips else {}
    entities = await snapshot.entities({named.entity_id for each in found.values() for named in each})
    meant = {
        named.entity_id
        for key, each in found.items()
        if not await _is_a_word(slips[key][0], names)
        for named in each
        # Terms are built to differ by a letter: "alkane" and "alkene", "nitrate" and "nitrite".
        if has_a_proper_name(entities[named.entity_id], snapshot.ontology) or not _replaces(*slips[key])
    }
    return [entities[key] for key in sorted(meant) if entities[key].type != DOCUMENT]


async def _is_a_word(word: str, names: Names) -> bool:
    """ "Frances" is no slip for "Francis". Without the word list, nothing is taken for a slip."""
    from livingkb_models.downloads import ModelUnavailable
    from livingkb_models.embedder import common_words

    try:
        known = await asyncio.to_thread(common_words, names.models_dir)
    except ModelUnavailable:
        return True
    # The list has many fragments among its short entries.
    return len(word) >= _SHORTEST_AMONG_OTHERS and word in known


def _replaces(word: str, slip: str) -> bool:
    return len(word) == len(slip) and sorted(word) != sorted(slip)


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
            lengthened = given and word[:-1] == slip  # "Christiane" is not "Christian".
            if slip != word and max(len(slip), len(word)) >= shortest and not (renamed or lengthened):
                yield slip
