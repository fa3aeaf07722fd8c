"""Cutting a text into words as they are written.

Folding a word's case and accents is part of the stored format: see `livingkb_knowledge.names.normalize`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from livingkb_english.word_lists import ARTICLES

POSSESSIVE = "'s"

_APOSTROPHE = r"['’][sS](?!\w)|(?<=[sS])['’](?=\s)"
_POSSESSIVE = re.compile(_APOSTROPHE)
_TOKEN = re.compile(rf"(?P<possessive>{_APOSTROPHE})|(?:[^\s'’]+|(?!{_APOSTROPHE})['’])+")
_BARE_TOKEN = re.compile(r"""[^\s"“”()?!,;]+(?:,\d+)*(?<!\.)""")
_WORD_OR_MARK = re.compile(r"(?:[A-Z]\.)+(?= [A-Z])|(?:St|Mt|Ft|Dr)\.|\w+(?:[-.&'’]\w+)*[+#]*|[^\w\s]")
_WORD = re.compile(r"(?:[^\W\d_]\.){2,}|[A-Z]\.(?= )|(?<!\w['’])\w+(?:[-'’.&](?!s\b)\w+)*[+#]*|&")
_APOSTROPHE_S = re.compile(r"['’]s\b")


class Token(NamedTuple):
    """A stretch of a text, and where it stands."""

    text: str
    start: int
    end: int
    is_possessive: bool = False


def token_matches(text: str) -> Iterator[re.Match[str]]:
    """As `tokenize`, for a caller with tokens of its own. Only a possessive ending has a `lastgroup`."""
    return _TOKEN.finditer(text)


def tokenize(text: str) -> Iterator[Token]:
    """What stands between spaces, with its punctuation. A possessive ending is a token of its own."""
    return (Token(match[0], *match.span(), bool(match.lastgroup)) for match in token_matches(text))


def bare_tokens(text: str) -> list[Token]:
    """What stands between spaces, without the sentence's punctuation. "Avik's" and "1,200" stay whole."""
    return [Token(match[0], *match.span()) for match in _BARE_TOKEN.finditer(text)]


def word_tokens(text: str) -> list[Token]:
    """The words alone, without a possessive ending. "U.S.", "J." and "&" are words."""
    return [Token(match[0], *match.span()) for match in _WORD.finditer(text)]


def words_and_marks(text: str) -> list[str]:
    """Each word and each mark between words. "C++", "AT&T" and "St." are words."""
    return _WORD_OR_MARK.findall(text)


def split_at_possessives(text: str) -> list[str]:
    """The text on either side of each possessive ending: "Avik's mayor", "the rivers' mouths"."""
    return _POSSESSIVE.split(text)


def without_possessives(text: str, instead: str = "") -> str:
    """With `instead` in the place of each "'s"."""
    return _APOSTROPHE_S.sub(instead, text)


def without_article(phrase: str, *, any_case: bool = False) -> str:
    """Without its opening article. One with a capital may belong to a name, and stays unless `any_case`."""
    first, space, rest = phrase.partition(" ")
    return rest if space and (first.lower() if any_case else first) in ARTICLES else phrase
