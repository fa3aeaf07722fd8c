"""What the local model knows about words that are in no list. It is loaded only when one turns up."""

import json
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from livingkb_answer.paraphrases.lexicon import english
from livingkb_answer.paraphrases.words import Words, is_listed
from livingkb_knowledge.vocabulary import vocabulary
from livingkb_runtime.settings import Settings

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
        return word in self._dictionary

    def similarity(self, first: str, second: str) -> float:
        return float(self._vector(first) @ self._vector(second))

    def is_place(self, words: Words) -> bool:
        grammar = english()
        countries = vocabulary().countries
        rest = [word for word in words if word not in grammar.geography]
        if not rest or " ".join(words) in countries or " ".join(rest) in countries:
            return True
        # "New" is a qualifier, except at the start of a name.
        named = rest[1:] if rest[0] == "new" and len(rest) > 1 else rest
        if any(word in grammar.qualifiers or not word.isalpha() or is_listed(word) for word in named):
            return False
        name = " ".join(rest)
        return self._nearest(name, grammar.places) > self._nearest(name, grammar.not_places) + _PLACE_MARGIN

    def _nearest(self, text: str, others: Iterable[str]) -> float:
        return max(self.similarity(text, other) for other in others)

    def _embed(self, text: str) -> "NDArray[np.float32]":
        from livingkb_models.embeddings import load_embedder

        return load_embedder(self._settings.models_dir, self._settings.model_threads).embed(text)

    @cached_property
    def _dictionary(self) -> frozenset[str]:
        from livingkb_models.embeddings import RELEASE

        tokenizer = RELEASE.fetch(self._settings.models_dir) / "tokenizer.json"
        return frozenset(json.loads(tokenizer.read_bytes())["model"]["vocab"])
