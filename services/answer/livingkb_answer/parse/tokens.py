"""A question as normalised words that remember where they were written."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from livingkb_english.tokens import POSSESSIVE, token_matches
from livingkb_english.word_lists import word_set
from livingkb_knowledge.names.normalize import words

Words = tuple[str, ...]


@dataclass(slots=True)
class FoldedToken:
    """A stretch of the question between spaces. "co-founder" has two words."""

    words: Words
    start: int
    end: int


class Tokens:
    def __init__(self, text: str) -> None:
        self.text = text
        self.items: list[FoldedToken] = []
        for match in token_matches(text):
            if match.lastgroup:
                contracted = len(self) == 1 and self.word(0) in word_set("$hosts_of_is")
                normalised: Words = ("is",) if contracted else (POSSESSIVE,)
            else:
                normalised = _folded(match[0])
            if normalised:
                self.items.append(FoldedToken(normalised, match.start(), match.end()))
        self.all_words = tuple([word for token in self.items for word in token.words])
        self._is_word_for_word = len(self.all_words) == len(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def word(self, index: int) -> str:
        """Empty past either end."""
        return " ".join(self.items[index].words) if 0 <= index < len(self.items) else ""

    def words(self, first: int, last: int) -> Words:
        if self._is_word_for_word:
            return self.all_words[first:last]
        return tuple(word for token in self.items[first:last] for word in token.words)

    def before_last(self, count: int) -> int | None:
        """The index of the token that the last `count` words begin with. None if they begin inside one."""
        if self._is_word_for_word:
            return len(self.items) - count
        index = len(self.items)
        while count > 0:
            index -= 1
            count -= len(self.items[index].words)
        return None if count else index

    def written(self, first: int, last: int) -> str:
        """With the punctuation on either side, which may be part of a name."""
        start = self.items[first - 1].end if first else 0
        end = self.items[last].start if last < len(self.items) else len(self.text)
        return self.text[start:end].strip()

    def past(self, first: int, openings: Iterable[str]) -> int:
        """The index after the first of `openings` that stands at `first`, if one does."""
        word = self.word(first).partition(" ")[0]
        for opening in openings:
            expected = opening.startswith(word) and tuple(opening.split())
            if expected and self.words(first, first + len(expected)) == expected:
                return first + len(expected)
        return first


@lru_cache(maxsize=1_024)
def _folded(written: str) -> Words:
    return tuple(words(written))


@lru_cache(maxsize=256)
def tokens_of(question: str) -> Tokens:
    return Tokens(question)


@lru_cache(maxsize=8_192)
def words_of(text: str) -> Words:
    tokens = Tokens(text)
    return tokens.words(0, len(tokens))
