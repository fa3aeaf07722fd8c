"""The wordings and word lists in `vocabulary.yaml`, and the tense of a question."""

from functools import cache

from livingkb_answer.parse.readings import Topic
from livingkb_contracts.base import Model
from livingkb_contracts.package_data import bundled_yaml
from livingkb_english.morphology import is_past, possible_singulars, verb_stem
from livingkb_english.word_lists import WordList, WordSet, word_list
from livingkb_knowledge.names.normalize import words

BE = word_list("$finite_be")
DO = word_list("$forms_of_do")
PAST = word_list("$past_auxiliaries -had")
_AUXILIARIES = frozenset(BE + DO)


class GrammarWords(Model):
    plain_asks: list[str]
    plain_asks_in_the_past: list[str]
    topics: dict[Topic, list[str]]
    fills: dict[str, list[str]]
    clauses: dict[str, list[str]]
    nouns: dict[str, list[str]]
    inverse_nouns: dict[str, list[str]]
    kind_properties: list[str]
    quality_properties: list[str]
    type_nouns: dict[str, str]
    narrower_nouns: dict[str, str]
    value_nouns: dict[str, str]
    times: dict[str, list[str]]
    events: list[str]
    states: list[str]
    nameless_asks: list[str]
    approximations: WordSet
    courtesies: WordList
    challenges: list[str]
    commands: list[str]
    prepositions: WordSet
    function_words: WordSet
    pronouns: WordSet


@cache
def grammar_words() -> GrammarWords:
    return GrammarWords.model_validate(bundled_yaml(__package__, "vocabulary.yaml"))


def tenseless(word: str) -> str:
    return BE[0] if word in BE else DO[0] if word in DO else verb_stem(word)


def asks_about_the_past(question: str) -> bool:
    """Its first auxiliary decides, and without one, any verb in the past."""
    own = words(question)
    for word in own:
        if word in _AUXILIARIES:
            return word in PAST
    return any(map(is_past, own[:3]))


def asks_about_the_present(question: str) -> bool:
    """Whether it has a verb that says so. "How many are there?" does not."""
    own = words(question)
    verbs = (at for at, word in enumerate(own) if word in _AUXILIARIES and word not in PAST)
    return any(own[at + 1 : at + 2] not in (["there"], ["the"], ["listed"]) for at in verbs)


def names_the_subject(noun: str, property_name: str) -> bool:
    """The causes of X are not what X `causes`."""
    return not set(grammar_words().inverse_nouns.get(property_name, ())).isdisjoint(
        (noun, *possible_singulars(noun))
    )
