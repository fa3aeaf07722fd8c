"""The lists in `vocabulary.yaml`, and the keys by which a question's words meet a table's."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from livingkb_answer.paraphrase.words import sense
from livingkb_answer.parse.tokens import words_of
from livingkb_answer.parse.vocabulary import grammar_words
from livingkb_contracts.base import Model
from livingkb_contracts.package_data import bundled_yaml
from livingkb_contracts.queries.plan import Test
from livingkb_english.morphology import stem, verb_of_agent
from livingkb_english.word_lists import WordList, WordSet, word_list


class Adjective(NamedTuple):
    plain: str
    comparative: str | None
    superlative: str | None
    is_more: bool
    measure: str | None


class Vocabulary(Model):
    fillers: WordSet
    light_words: WordList
    table_nouns: WordList
    commands: WordList
    getting: WordList
    happening: WordList
    placing: WordList
    naming: WordList
    operators: dict[str, WordList]
    tests: dict[Test, WordList]
    time_tests: dict[Test, WordList]
    closing_tests: dict[Test, WordList]
    adjectives: list[Adjective]
    measures: dict[str, list[str]]
    idle_header_words: WordSet
    binding_header_words: WordSet
    roles: dict[str, WordList]
    synonyms: list[WordList]
    header_words: dict[str, WordList]
    header_verbs: dict[str, WordList]
    abbreviations: WordSet
    clippings: dict[str, WordList]
    spans_of_time: WordSet
    completions: WordList
    row_nouns: list[tuple[WordList, WordList]]
    idle_beside: list[tuple[WordList, WordList]]
    yes_values: WordSet
    no_values: WordSet
    ordinals: WordList


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary.model_validate(bundled_yaml(__package__, "vocabulary.yaml"))


@lru_cache(maxsize=16_384)
def key_of(word: str) -> str:
    """The same for a word's inflections. "Founded" is no form of "find"."""
    return "founded" if word in ("founded", "founding") else stem(word)


@cache
def keys_of(words: tuple[str, ...]) -> frozenset[str]:
    """Of one of the vocabulary's lists."""
    return frozenset(map(key_of, words))


@lru_cache(maxsize=16_384)
def kindred(word: str) -> frozenset[str]:
    """Two words may stand for each other if these overlap, as for "director" and "directed"."""
    keys = {key_of(each) for each in (word, verb_of_agent(word) or word)}
    return frozenset({*keys, sense(word), *(group for key in keys for group in _groups().get(key, ()))})


@lru_cache(maxsize=16_384)
def said_for(header_word: str) -> frozenset[str]:
    """As `kindred`, with the words that only a question would use for it."""
    return kindred(header_word) | keys_of(vocabulary().header_words.get(header_word, ()))


def content_words(words: Iterable[str]) -> list[str]:
    return [word for word in words if word not in vocabulary().fillers]


def is_an_operator(word: str) -> bool:
    """Whether the grammar has a use for it, whatever the KB holds."""
    return key_of(word) in _operator_keys()


@cache
def _operator_keys() -> frozenset[str]:
    own = vocabulary()
    lists = [
        own.fillers,
        own.light_words,
        own.table_nouns,
        own.commands,
        own.getting,
        own.happening,
        own.placing,
    ]
    lists += [
        own.naming,
        own.completions,
        grammar_words().courtesies,
        word_list("$question_words than between many but whats"),
    ]
    lists += [
        each
        for table in (own.operators, own.tests, own.time_tests, own.closing_tests)
        for each in table.values()
    ]
    lists += [tuple(filter(None, each[:3])) for each in own.adjectives]
    return frozenset(key_of(word) for phrases in lists for phrase in phrases for word in words_of(phrase))


@cache
def _groups() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for words in vocabulary().synonyms:
        for key in keys_of(words):
            groups.setdefault(key, []).append(f"={words[0]}")
    return groups
