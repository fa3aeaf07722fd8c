"""A name taken apart: its words, its numbers, its legal form and its qualifier."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from livingkb_knowledge.names.normalize import words
from livingkb_knowledge.names.words import vocabulary

Words = tuple[str, ...]

# The letters whose accents `names.words` keeps.
_PLAIN_LETTERS = str.maketrans("łøđðħıёάέήίόύώ", "loddhiеαεηιουω") | {ord("æ"): "ae", ord("œ"): "oe"}
_BRACKETED = re.compile(r"(.+?)\s*[(（]([^()（）]+)[)）]\s*")
# A comma that goes on to "and" is in a list, not before a qualifier.
_AFTER_COMMA = re.compile(r"([^,]+),\s+(?!.*(?:\band\b|&))(.+)")
_INITIAL = re.compile(r"\b(\w)\.(?=\w)(?!\d)")
_LETTERS_OR_DIGITS = re.compile(r"\d+(?:st|nd|rd|th)$|\d+|\D+")
_ROMAN = re.compile(r"(?<=\s)[IVX]+(?![\w.])|(?<=\s)[IVX]{2,}(?=\.)")
_CAPITALS = re.compile(r"\b[A-Z]{3,10}\b")
_LONGEST_COUNTRY_WORDS = 3
ACRONYM_LETTERS = range(2, 11)


class ParsedName(Struct, frozen=True, gc=False):
    text: str
    # Every word in its usual spelling, but for a leading "The" and the three parts below.
    written: Words
    legal_form: Words
    generation: str | None
    # "New York" in "Armonk, New York", and "planet" in "Mercury (planet)".
    qualifier: Words
    # Without the joining words.
    words: Words
    # The same words in the singular, with a country for its adjective and digits for a number.
    stems: Words
    numbers: Words
    # The letters of a name that is written like "NASA" or "IoC".
    acronym: str | None
    # The acronyms among the words of a longer name: "nasa" in "NASA Goddard".
    inner_acronyms: Words

    @property
    def common(self) -> bool:
        """A common noun, such as "bird"."""
        return self.text.islower()


@lru_cache(maxsize=16_384)
def parsed(text: str) -> ParsedName:
    main, qualifier = _split(text)
    written, legal_form = _without_legal_form(_spelled(main))
    generation = vocabulary().generations.get(written[-1]) if len(written) > 2 else None
    if generation:
        written = written[:-1]
    if len(written) > 1 and written[0] == "the":
        written = written[1:]
    significant = _significant(written)
    stems = _stems(significant, set(map(str.lower, _ROMAN.findall(main))))
    return ParsedName(
        text=text,
        written=written,
        legal_form=legal_form,
        generation=generation,
        qualifier=_stems(_significant(_spelled(qualifier)), set()) if qualifier else (),
        words=significant,
        stems=stems,
        numbers=tuple(filter(str.isdecimal, stems)),
        acronym=_acronym(main, written),
        inner_acronyms=() if text.isupper() else _inner_acronyms(text),
    )


def is_generic(stem: str) -> bool:
    """Does the word say only what kind of thing is named?"""
    known = vocabulary()
    return stem in known.bodies or stem in known.places


def _split(text: str) -> tuple[str, str]:
    """The name proper, and its qualifier."""
    if text.replace(" ", "").isalnum():
        return text, ""
    main, qualifier = match.groups() if (match := _BRACKETED.fullmatch(text)) else (text, "")
    if qualifier.casefold() == "the":
        qualifier = ""  # Lists that are sorted by name write "Coca-Cola Company (The)".
    if match := _AFTER_COMMA.fullmatch(main):
        known = vocabulary()
        if not all(word in known.legal_forms or word in known.generations for word in words(match[2])):
            return match[1], f"{match[2]} {qualifier}"
    return main, qualifier


def _spelled(text: str) -> Words:
    """`names.words`, with initials, numbers and unspaced endings as words of their own."""
    spaced = _INITIAL.sub(r"\1 ", text) if "." in text else text
    pieces = words(spaced.replace("&", " and ")) or [text.casefold() or " "]
    if not text.isascii():
        pieces = [piece for word in pieces for piece in _unspaced(word.translate(_PLAIN_LETTERS))]
    if not "".join(pieces).isalpha():
        pieces = [piece for word in pieces for piece in _LETTERS_OR_DIGITS.findall(word)]
    spellings = vocabulary().spellings
    return tuple([spellings.get(piece, piece) for piece in _joined_letters(pieces)])


def _joined_letters(pieces: list[str]) -> list[str]:
    """The letters of "U.S." and "S.A." make words of the vocabulary. Other single letters stay initials."""
    if 1 not in map(len, pieces):
        return pieces
    known = vocabulary()
    joined: list[str] = []
    for single, run in groupby(pieces, key=lambda piece: len(piece) == 1):
        letters = list(run)
        word = "".join(letters)
        ends_name = bool(joined) and pieces[-len(letters) :] == letters
        is_word = word in known.countries or (ends_name and word in known.legal_forms)
        joined += [word] if single and is_word else letters
    return joined


def _unspaced(word: str) -> list[str]:
    for affix in vocabulary().unspaced:
        if len(word) > len(affix) + 1 and word.endswith(affix):
            return [*_unspaced(word.removesuffix(affix)), affix]
        if word != affix and word.startswith(affix) and affix in vocabulary().leading_legal_forms:
            return [affix, word.removeprefix(affix)]
    return [word]


def _without_legal_form(written: Words) -> tuple[Words, Words]:
    known = vocabulary()
    form: list[str] = []
    if len(written) > 1 and written[0] in known.leading_legal_forms:
        return written[1:], (known.legal_forms[written[0]],)
    while len(written) > 1 and written[-1] in known.legal_forms and written[:-1] != ("the",):
        form.insert(0, known.legal_forms[written[-1]])
        written = written[: -2 if len(written) > 2 and written[-2] == "and" else -1]
    return written, tuple(form)


def _significant(written: Words) -> Words:
    joining = vocabulary().joining
    return tuple([word for word in written if word not in joining]) or written


def _stems(significant: Words, numerals: set[str]) -> Words:
    stems: list[str] = []
    while significant:
        country, length = _country(significant)
        stems.append(country or _stem(significant[0], numerals))
        significant = significant[length:]
    return tuple(stems)


def _country(rest: Sequence[str]) -> tuple[str | None, int]:
    """The country whose name opens `rest`, and how many words that takes."""
    known = vocabulary()
    if rest[0] in known.country_openings:
        for length in range(min(len(rest), _LONGEST_COUNTRY_WORDS), 0, -1):
            if country := known.countries.get(" ".join(rest[:length])):
                return country, length
    return None, 1


def _stem(word: str, numerals: set[str]) -> str:
    known = vocabulary()
    if word[0].isdecimal():
        return "".join(str(unicodedata.decimal(char)) for char in word if char.isdecimal())
    if word in numerals:
        return known.roman_numerals.get(word, word)
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = f"{word[:-3]}y" if word.endswith("ies") else word[:-1]
    return known.number_words.get(word) or known.countries.get(word, word)


def _inner_acronyms(text: str) -> Words:
    if not (found := list(map(str.lower, _CAPITALS.findall(text)))):
        return ()
    known = vocabulary()
    return tuple(word for word in found if word not in known.countries and word not in known.legal_forms)


def _acronym(main: str, written: Words) -> str | None:
    """Also of "U.N.", and of "US-EPA" and "TF-104" without the country or number."""
    one_word = len(main.split()) == 1 or max(map(len, written)) == 1
    if not one_word:
        return None
    own = [word for word in written if not word.isdecimal() and word not in vocabulary().countries]
    letters = "".join(own if len(written) > 1 else written)
    if not (letters.isalpha() and len(letters) in ACRONYM_LETTERS):
        return None
    return letters if sum(char.isupper() for char in main) > len(letters) / 2 else None
