"""Whether two different names could be names of one thing, how surely, and why."""

import unicodedata

from rapidfuzz.distance import OSA

from livingkb_knowledge.names.acronyms import initials, loosely_spells
from livingkb_knowledge.names.likeness import Kind, Likeness, Strength
from livingkb_knowledge.names.normalize import words
from livingkb_knowledge.names.parse import ParsedName, Words
from livingkb_knowledge.names.short_forms import shortened
from livingkb_knowledge.names.words import vocabulary

_SHORTEST_MISSPELT_WORD = 5
_SHORTEST_MISSPELT_NAME = 6


_SPELLING = "differs only in accents, punctuation, an abbreviation or “the”"
MISSPELT = Likeness(Strength.FAINT, "is spelled almost the same", False)
OTHER_LEGAL_FORM = Likeness(Strength.POSSIBLE, "has the same name with another legal form", False)


def compare(first: ParsedName, second: ParsedName, kind: Kind) -> Likeness | None:
    """The reason completes a sentence that starts with the second name."""
    if first.generation and second.generation and first.generation != second.generation:
        return None
    if kind is Kind.PERSON and (_inverts(first, second) or _inverts(second, first)):
        return Likeness(Strength.CERTAIN, "is the same name, with the surname at the other end")
    if first.numbers != second.numbers or not _qualifiers_fit(first.qualifier, second.qualifier):
        return None
    if "".join(first.written) == "".join(second.written):
        return _variant(first, second, kind)
    if sorted(first.stems + first.qualifier) == sorted(second.stems + second.qualifier):
        if first.qualifier != second.qualifier and words(first.text) == words(second.text):
            return Likeness(Strength.CERTAIN, _SPELLING)  # "Washington, D.C." and "Washington DC".
        return Likeness(Strength.POSSIBLE, "has the same words in another form or order")
    if abbreviated := _acronym(first, second, kind):
        return abbreviated
    if first.common or second.common or _contrasts(first) != _contrasts(second):
        return None
    if kind is Kind.OTHER and (_names_a_body(first) or _names_a_body(second)):
        kind = Kind.ORGANIZATION
    return shortened(first, second, kind) or _misspelt(first.written, second.written)


def _variant(first: ParsedName, second: ParsedName, kind: Kind) -> Likeness | None:
    """The two have the same letters."""
    one_word = len(first.words) == 1
    if first.common != second.common and one_word and (first.legal_form or second.legal_form):
        return None  # An apple is not Apple Inc.
    if first.qualifier != second.qualifier or first.generation != second.generation:
        return Likeness(Strength.POSSIBLE, "differs only by a qualifier")
    if first.legal_form and second.legal_form and first.legal_form != second.legal_form:
        return OTHER_LEGAL_FORM
    if _long_words(first) != _long_words(second):
        return Likeness(Strength.POSSIBLE, "has the same letters, divided into other words")
    if _accents(first) and _accents(second) and _accents(first) != _accents(second):
        return Likeness(Strength.POSSIBLE, "has the same letters with other accents", False)
    sure = bool(first.acronym) == bool(second.acronym) or not one_word  # "The Who" is not the WHO.
    if first.legal_form != second.legal_form:
        sure &= kind in (Kind.ORGANIZATION, Kind.OTHER)
        # A source that writes both "Mozilla" and "Mozilla Corporation" may well mean two things.
        strength = Strength.CERTAIN if sure else Strength.POSSIBLE
        return Likeness(strength, "differs only by a legal form", within_a_source=not one_word)
    strength = Strength.POSSIBLE if not sure else Strength.LIKELY if one_word else Strength.CERTAIN
    return Likeness(strength, _SPELLING)


def _names_a_body(name: ParsedName) -> bool:
    return bool(name.legal_form or vocabulary().bodies.intersection(name.stems))


def _long_words(name: ParsedName) -> list[str]:
    """Initials are written with and without spaces."""
    return [word for word in name.written if len(word) > 3]


def _accents(name: ParsedName) -> list[str]:
    return [char for char in unicodedata.normalize("NFD", name.text) if unicodedata.combining(char)]


def _inverts(first: ParsedName, second: ParsedName) -> bool:
    return "," in first.text and not second.qualifier and first.qualifier + first.stems == second.stems


def _qualifiers_fit(first: Words, second: Words) -> bool:
    """The qualifier "New York" fits "NY" and "New York, US", but not "Ohio"."""
    short, long = sorted((first, second), key=len)
    return set(short) <= set(long) or "".join(short) == "".join(word[0] for word in long)


def _contrasts(name: ParsedName) -> frozenset[str]:
    """What no other name of the same thing would add, drop or change."""
    contrasts = vocabulary().contrasts
    letters = "".join(name.stems)
    if letters.isascii() and letters.isalnum():
        return contrasts.intersection(name.stems)
    # Signs, as in "C++", and the characters that are whole words in a script without spaces.
    chars = (
        char
        for char in letters
        if char in contrasts or unicodedata.category(char)[0] in "SP" or char.isnumeric()
    )
    return contrasts.intersection(name.stems).union(chars)


def _acronym(first: ParsedName, second: ParsedName, kind: Kind) -> Likeness | None:
    letters, name = (first.acronym, second) if first.acronym else (second.acronym, first)
    if letters is None:
        return None
    reason = "could be its acronym" if second.acronym else "could be what it stands for"
    if letters in initials(name):
        telling = len(letters) > 2 and kind is not Kind.PERSON
        return Likeness(Strength.POSSIBLE if telling else Strength.FAINT, reason)
    return (
        Likeness(Strength.FAINT, reason)
        if kind is not Kind.PERSON and loosely_spells(letters, name)
        else None
    )


def _misspelt(first: Words, second: Words) -> Likeness | None:
    if len(first) != len(second) or len("".join(first)) < _SHORTEST_MISSPELT_NAME:
        return None
    differing = [pair for pair in zip(first, second, strict=True) if pair[0] != pair[1]]
    if len(differing) != 1 or max(map(len, differing[0])) < _SHORTEST_MISSPELT_WORD:
        return None
    if OSA.distance(*differing[0], score_cutoff=1) > 1:
        return None
    return MISSPELT
