"""Cutting a paragraph into sentences, and finding a sentence's brackets."""

import re
from collections.abc import Iterator

from livingkb_english.word_lists import word_set

Range = tuple[int, int]

# The last alternative finds "race.His brakes", where a space was lost.
_ENDING = re.compile(r"""[.!?]+["”’')\]]*(?:\s+|$)|[。！？]\s*|(?<=[a-z]{2})\.(?=[A-Z][a-z]+\s)""")
_WORD_BEFORE = re.compile(r"[\w.]*$")
_WORD_AFTER = re.compile(r"""["“‘'(]*([\w-]*)""")
_BRACKET = re.compile(r"[()\[\]]")


def sentences(text: str) -> Iterator[Range]:
    """Where each sentence starts and ends. None ends inside brackets."""
    inside = {index for start, end in brackets(text) for index in range(start, end - 2)}
    start = 0
    for ending in _ENDING.finditer(text):
        if ending.start() not in inside and _ends_a_sentence(text, ending):
            yield from _trimmed(text, start, ending.end())
            start = ending.end()
    yield from _trimmed(text, start, len(text))


def brackets(text: str) -> list[Range]:
    """The outermost pairs, with the marks themselves."""
    opened: list[int] = []
    pairs: list[Range] = []
    for mark in _BRACKET.finditer(text):
        if mark[0] in "([":
            opened.append(mark.start())
        elif opened:
            start = opened.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, mark.end()))
    return pairs


def is_abbreviation(word: str) -> bool:
    """The word is given without its full stop."""
    return word.lower() in word_set("$abbreviations")


def _ends_a_sentence(text: str, ending: re.Match[str]) -> bool:
    before = _WORD_BEFORE.search(text[max(0, ending.start() - 12) : ending.start()])
    after = _WORD_AFTER.match(text, ending.end())
    last, following = before[0] if before else "", after[1] if after else ""
    if ending[0].strip() != ".":
        # '"Is it so?" she asked' and "Yahoo! was founded" go on.
        return not following.islower() and not text.startswith("(", ending.end())
    initials = re.fullmatch(r"[^\W\d]|(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}", last)
    if initials or is_abbreviation(last):
        return following in word_set("$sentence_openers")
    return True


def _trimmed(text: str, start: int, end: int) -> Iterator[Range]:
    if sentence := text[start:end].strip():
        first = text.index(sentence, start)
        yield first, first + len(sentence)
