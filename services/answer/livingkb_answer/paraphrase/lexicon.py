"""The word lists and wordings of this package's data files."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator

from livingkb_contracts.base import Model
from livingkb_contracts.package_data import bundled_yaml
from livingkb_english.word_lists import WordSet

# As a gist has them, where "to_do" is one word.
GistWords = Annotated[frozenset[str], BeforeValidator(str.split)]
# Any place, or one that spans several countries.
Extent = Literal["place", "countries"]


class Sorts(Model):
    any: WordSet
    some: WordSet = frozenset()


class ParaphraseWords(Model):
    asking: Mapping[str, str]
    forms_of_be: WordSet
    forms_of_do: WordSet
    forms_of_have: WordSet
    past_auxiliaries: WordSet
    articles: WordSet
    relatives: WordSet
    fillers: WordSet
    prepositions: WordSet
    weak_prepositions: WordSet
    qualifiers: WordSet
    near_misses: WordSet
    opening: re.Pattern[str]
    closing: re.Pattern[str]
    rewrites: tuple[tuple[re.Pattern[str], str], ...]
    template_rewrites: tuple[tuple[re.Pattern[str], str], ...]
    descriptions: tuple[tuple[re.Pattern[str], str], ...]
    keyboard: tuple[str, ...]
    spelled: WordSet
    slips: Mapping[str, str]
    sorts: Mapping[str, Sorts]
    appositions: tuple[str, ...]
    territories: WordSet
    idioms: WordSet
    continents: WordSet
    geography: WordSet
    places: WordSet
    not_places: WordSet

    @cached_property
    def auxiliaries(self) -> frozenset[str]:
        return self.forms_of_be | self.forms_of_do | self.forms_of_have

    @cached_property
    def function_words(self) -> frozenset[str]:
        return self.auxiliaries.union(self.asking, self.articles, self.fillers, self.prepositions)


class Synonyms(Model):
    verbs: tuple[str, ...]
    nouns: tuple[str, ...]


class Extras(Model):
    asks: tuple[str, ...] = ()
    asks_inverse: tuple[str, ...] = ()
    # These mean the property only when a place narrows them: "Where in Ohio is X from?"
    narrowed_asks: tuple[str, ...] = ()
    narrowed_by: Extent | None = None
    sorts: GistWords = frozenset()
    telling_words: GistWords = frozenset()
    idle_words: GistWords = frozenset()
    loose_asks: GistWords = frozenset()


class Bank(Model):
    frames: Mapping[str, tuple[str, ...]]
    by_label: Mapping[str, tuple[str, ...]]
    properties: Mapping[str, Extras]
    llm_instructions: str


@cache
def paraphrase_words() -> ParaphraseWords:
    return ParaphraseWords.model_validate(bundled_yaml(__package__, "vocabulary.yaml"))


@cache
def synonyms() -> Synonyms:
    return Synonyms.model_validate(bundled_yaml(__package__, "synonyms.yaml"))


@cache
def bank() -> Bank:
    return Bank.model_validate(bundled_yaml(__package__, "wordings.yaml"))
