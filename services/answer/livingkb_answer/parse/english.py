"""The words in `english.yaml`, and the forms that a word takes."""

import re
from functools import cache

from livingkb_answer.parse.readings import Topic
from livingkb_contracts.base import Model
from livingkb_contracts.package_data import bundled_yaml
from livingkb_knowledge.names.normalize import words

ARTICLES = ("a", "an", "the")
BE = ("is", "are", "was", "were")
DO = ("do", "does", "did")
PAST = ("was", "were", "did")

_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("es", "is"))
_INFLECTION = re.compile(r"(?<=..)(?:i?e[sd]|(?<!s)s|y|e)$")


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
    approximations: frozenset[str]
    courtesies: list[str]
    challenges: list[str]
    commands: list[str]
    prepositions: frozenset[str]
    function_words: frozenset[str]
    pronouns: frozenset[str]
    past_verbs: dict[str, str]
    irregular_plurals: dict[str, str]


@cache
def english() -> GrammarWords:
    return GrammarWords.model_validate(bundled_yaml(__package__, "english.yaml"))


def verb_stem(word: str) -> str:
    """The same for "marry", "marries" and "married". It is a key, and need not be a word."""
    word = "have" if word == "has" else english().past_verbs.get(word, word)
    stem = "di" if word in ("die", "dies", "died") else _INFLECTION.sub("", word)
    return re.sub(r"(.)\1$", r"\1", stem)


def tenseless(word: str) -> str:
    return BE[0] if word in BE else DO[0] if word in DO else verb_stem(word)


def is_past(verb: str) -> bool:
    return verb in PAST or verb in english().past_verbs or (verb.endswith("ed") and not verb.endswith("eed"))


def asks_about_the_past(question: str) -> bool:
    """Its first auxiliary decides, and without one, any verb in the past."""
    own = words(question)
    verb = next((word for word in own if word in BE + DO), None)
    return verb in PAST if verb else any(map(is_past, own[:3]))


def names_the_subject(noun: str, property_name: str) -> bool:
    """The causes of X are not what X `causes`."""
    return not set(english().inverse_nouns.get(property_name, ())).isdisjoint((noun, *singulars(noun)))


def singulars(noun: str) -> list[str]:
    """What the noun could be the plural of. Only a stored name can tell "horses" from "wumpuses"."""
    rest, space, last = noun.rpartition(" ")
    if irregular := english().irregular_plurals.get(last.lower()):
        return [rest + space + irregular]
    if last.lower().endswith("ss") or len(last) <= 3:
        return []
    return [noun[: -len(old)] + new for old, new in _PLURAL_ENDINGS if noun.lower().endswith(old)]
