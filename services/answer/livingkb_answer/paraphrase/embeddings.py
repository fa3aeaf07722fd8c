"""What the local model knows about words that are in no list. It is loaded only when one turns up.

It is not asked for synonyms: it puts "tenant" nearer to "landlord" than to "renter".
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from livingkb_answer.paraphrase.lexicon import Extent, paraphrase_words
from livingkb_answer.paraphrase.words import Words, is_listed
from livingkb_knowledge.names.words import vocabulary
from livingkb_runtime.settings.model import Settings

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_CACHED_VECTORS = 4_096
_PLACE_MARGIN = 0.03


class Meanings:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._vector = lru_cache(maxsize=_CACHED_VECTORS)(self._embed)

    def is_word(self, word: str) -> bool:
        """Whether it is common English, and so no typo."""
        from livingkb_models.embedder import common_words

        return word in common_words(self._settings.models_dir)

    def extents(self, words: Words) -> set[Extent]:
        """Empty unless the words name a place, or a choice of places."""
        choices = [choice.split() for choice in " ".join(words).split(" or ")]
        if not all(map(self._is_place, choices)):
            return set()
        several = len(choices) > 1 and any(map(_is_country, choices))
        if several or not paraphrase_words().continents.isdisjoint(words):
            return {"place", "countries"}
        return {"place"}

    def _is_place(self, words: list[str]) -> bool:
        grammar = paraphrase_words()
        rest = [word for word in words if word not in grammar.geography | grammar.continents]
        if not rest or _is_country(words) or _is_country(rest):
            return True
        # "New" is a qualifier, except at the start of a name.
        named = rest[1:] if rest[0] == "new" and len(rest) > 1 else rest
        if any(word in grammar.qualifiers or not word.isalpha() or is_listed(word) for word in named):
            return False
        name = " ".join(rest)
        return self._nearest(name, grammar.places) > self._nearest(name, grammar.not_places) + _PLACE_MARGIN

    def _nearest(self, text: str, others: Iterable[str]) -> float:
        return max(float(self._vector(text) @ self._vector(other)) for other in others)

    def _embed(self, text: str) -> "NDArray[np.float32]":
        from livingkb_models.embedder import load_embedder

        return load_embedder(self._settings.models_dir, self._settings.model_threads).embed(text)


def _is_country(words: list[str]) -> bool:
    return " ".join(words) in vocabulary().countries
