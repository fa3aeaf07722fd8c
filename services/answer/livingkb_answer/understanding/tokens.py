"""A question as normalised words that remember where they were written."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from livingkb_knowledge.names import words

POSSESSIVE = "'s"

_APOSTROPHE = r"['’][sS](?!\w)|(?<=[sS])['’](?=\s)"
_CHUNK = re.compile(rf"(?P<possessive>{_APOSTROPHE})|(?:(?!{_APOSTROPHE})\S)+")
_CONTRACTS_IS = ("what", "who", "where", "when")

Words = tuple[str, ...]


@dataclass(frozen=True)
class Token:
    """A stretch of the question between spaces. "co-founder" has two words."""

    words: Words
    start: int
    end: int


class Tokens:
    def __init__(self, text: str) -> None:
        self.text = text
        self.items: list[Token] = []
        for match in _CHUNK.finditer(text):
            normalised = tuple(words(match[0]))
            if match["possessive"]:
                contracted = len(self) == 1 and self.word(0) in _CONTRACTS_IS
                normalised = ("is",) if contracted else (POSSESSIVE,)
            if normalised:
                self.items.append(Token(normalised, *match.span()))

    def __len__(self) -> int:
        return len(self.items)

    def word(self, index: int) -> str:
        """Empty past either end."""
        return " ".join(self.items[index].words) if 0 <= index < len(self.items) else ""

    def words(self, first: int, last: int) -> Words:
        return tuple(word for token in self.items[first:last] for word in token.words)

    def written(self, first: int, last: int) -> str:
        """With the punctuation on either side, which may be part of a name."""
        start = self.items[first - 1].end if first else 0
        end = self.items[last].start if last < len(self.items) else len(self.text)
        return self.text[start:end].strip()

    def past(self, first: int, openings: Iterable[str]) -> int:
        """The index after the first of `openings` that stands at `first`, if one does."""
        for opening in openings:
            expected = tuple(opening.split())
            if self.words(first, first + len(expected)) == expected:
                return first + len(expected)
        return first


@lru_cache(maxsize=8_192)
def words_of(text: str) -> Words:
    tokens = Tokens(text)
    return tokens.words(0, len(tokens))
