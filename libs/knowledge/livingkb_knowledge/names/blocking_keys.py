"""The keys by which similar names find each other: a name is stored under a few, and looks under a few.

Sharing a key only makes two names worth comparing. `compare` decides.
"""

from itertools import filterfalse

from livingkb_knowledge.names.acronyms import initials, openings, readings
from livingkb_knowledge.names.parse import ParsedName, Words, is_generic, parsed

# A key that more names than this share says little about any of them, and is passed over.
# That is what keeps the cost of a mention from growing with the KB.
CROWD = 8

_MAX_WORD_KEYS = 6
_MAX_KEY_CHARS = 100
_SHORTEST_HALF = 3
_WORDS_IN_A_CODE = 2


def stored_keys(text: str) -> set[str]:
    name = parsed(text)
    keys = _shared_keys(name) | _acronym_keys(name, "initials", "acronym")
    if word := _only_word(name):
        keys |= _halves(word, len(word) // 2)
    return _numbered(keys, name)


def sought_keys(text: str) -> set[str]:
    name = parsed(text)
    keys = _shared_keys(name) | _acronym_keys(name, "acronym", "initials")
    if word := _only_word(name):
        # One slip leaves a half of the word whole, but may change its length.
        keys |= _halves(word, (len(word) - 1) // 2) | _halves(word, (len(word) + 1) // 2)
    return _numbered(keys, name)


def word_keys(text: str) -> set[str]:
    """Those of the names without a number that share a word with the text."""
    return {f"word:{stem}"[:_MAX_KEY_CHARS] for stem in parsed(text).stems[:_MAX_WORD_KEYS]}


def _numbered(keys: set[str], name: ParsedName) -> set[str]:
    """Names with different numbers never match, so they share no key."""
    numbers = " ".join((*name.numbers, ""))
    return {f"{numbers}{key}"[:_MAX_KEY_CHARS] for key in keys}


def _shared_keys(name: ParsedName) -> set[str]:
    stems = tuple(filterfalse(str.isdecimal, name.stems))
    if name.numbers and len(stems) <= _WORDS_IN_A_CODE:
        return {_code(stems)}
    keys = {_letters(stems + name.qualifier)}
    if name.numbers or name.qualifier:
        keys.add(_code(stems) if name.numbers else _letters(stems))
    if name.common:
        return keys
    telling = [stem for stem in stems if len(stem) > 1 and (len(stems) <= 2 or not is_generic(stem))]
    keys |= {f"word:{stem}" for stem in telling[:_MAX_WORD_KEYS]}
    if len(stems) > 1:
        # These stay rare where each word alone is common, and outlast initials, middle names and most slips.
        first, last = stems[0], stems[-1]
        keys |= {f"ends:{first} {last[:3]}", f"ends:{first[0]} {last}"}
    return keys


def _acronym_keys(name: ParsedName, of_a_name: str, of_an_acronym: str) -> set[str]:
    """A name seeks what an acronym stores, and the reverse: two names with the same initials never meet."""
    if name.acronym:
        return {f"{of_an_acronym}:{letters}" for letters in readings(name.acronym)}
    if name.numbers and len(name.stems) <= _WORDS_IN_A_CODE:
        return set()
    keys = {f"{of_a_name}:{letters}" for letters in initials(name) | openings(name)}
    return keys | {f"{of_an_acronym}:{letters}" for letters in name.inner_acronyms[:2]}


def _code(stems: Words) -> str:
    """With its number, a few letters single out a name such as "Velmor K410"."""
    return "code:" + "".join(stems)[:3]


def _letters(stems: Words) -> str:
    """The same whatever the order of the words and the spaces between them."""
    return "letters:" + "".join(sorted("".join(stems)))


def _only_word(name: ParsedName) -> str | None:
    """The word that tells a name from others, if a slip in it would leave no other to find the name by."""
    telling = [stem for stem in name.stems if not is_generic(stem)]
    return telling[0] if len(telling) == 1 and not (name.common or name.numbers) else None


def _halves(word: str, length: int) -> set[str]:
    return {f"start:{word[:length]}", f"end:{word[-length:]}"} if length >= _SHORTEST_HALF else set()
