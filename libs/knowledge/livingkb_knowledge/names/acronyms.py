"""The acronyms that a name could have."""

from livingkb_knowledge.names.parse import ACRONYM_LETTERS, ParsedName, Words
from livingkb_knowledge.names.words import vocabulary

_SHORTEST_LOOSE_ACRONYM = 3
_SHORTEST_COMPOUND = 8


def initials(name: ParsedName) -> set[str]:
    """With and without its joining words, its country, its qualifier and its legal form."""
    if len(name.words) < 2 or name.acronym:
        return set()
    readings = {name.words, name.written, name.words + name.qualifier, name.words + name.legal_form}
    if len(name.stems) > 3:
        readings.add(tuple(stem for stem in name.stems if stem not in vocabulary().countries))
    found = {"".join([word[0] for word in reading if not word.isdecimal()]) for reading in readings}
    return {letters for letters in found if len(letters) in ACRONYM_LETTERS}


def openings(name: ParsedName) -> set[str]:
    """The initials of a long name's first words, which is all that many an acronym has."""
    if len(name.words) <= _SHORTEST_LOOSE_ACRONYM:
        return set()
    return {"".join(word[0] for word in name.words[:_SHORTEST_LOOSE_ACRONYM])}


def readings(acronym: str) -> set[str]:
    """What initials an acronym could stand for: one of its letters may be from within a word."""
    if len(acronym) < _SHORTEST_LOOSE_ACRONYM:
        return {acronym}
    shorter = {acronym[:place] + acronym[place + 1 :] for place in range(len(acronym))}
    return {acronym, acronym[:_SHORTEST_LOOSE_ACRONYM], *shorter}


def loosely_spells(acronym: str, name: ParsedName) -> bool:
    """As "ASEAN" does "Association of Southeast Asian Nations"."""
    exact = initials(name)
    if len(acronym) < _SHORTEST_LOOSE_ACRONYM or readings(acronym).isdisjoint(exact | openings(name)):
        return False
    # An acronym may keep a letter from a former name, or from a word that this name leaves out.
    if len(acronym) > _SHORTEST_LOOSE_ACRONYM and exact & {acronym[1:], acronym[:-1]}:
        return True
    if len(name.words) == 2 and len(name.words[-1]) < _SHORTEST_COMPOUND:
        return False  # Two initials and any third letter fit too many names. "Railroad" may give two.
    return _spells(acronym, name.written + name.qualifier + name.legal_form)


def _spells(letters: str, words: Words) -> bool:
    remaining = iter("".join(words))
    return letters[0] == words[0][0] and all(letter in remaining for letter in letters)
