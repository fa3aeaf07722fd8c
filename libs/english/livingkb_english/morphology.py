"""The forms of nouns, verbs and pronouns. Words are in small letters, unless a function says otherwise."""

import re
from collections.abc import Mapping
from functools import cache

from livingkb_english.word_lists import word_set, word_table

_SINGULAR_ENDINGS = (
    (r"(?<=...os)es$", "is"),
    (r"(?<=..[^aeiou])ies$", "y"),
    (r"(?<=[^aeo]us|.ss|.sh|.ch|.zz)es$|(?<=x)es$", ""),
    (r"(?<![sui])s$", ""),
)
_POSSIBLE_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("es", "is"))
_TENSE_ENDING = re.compile(r"(?<=..)(?:i?e[sd]|(?<!s)s|y|e)$")
_INFLECTIONS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=..)ie[sd]$", "y"),
        (r"(?<=..[^su])s$", ""),
        (r"(?<=[aeiouy])(.*[^e])ed$|(?<=[aeiouy])(.+)ing$", r"\1\2"),
        (r"(?<=..)([^eslz])\1$|(?<=....)(l)l$", r"\1\2"),
        (r"(?<=...)e$", ""),
    )
)
_AGENT = re.compile(r"(.{3,})[eo]rs?")


def singular(noun: str, lemma: str | None = None) -> str:
    """The likeliest singular of a noun or noun phrase. `lemma` is a parser's, trusted where it differs."""
    rest, space, last = noun.rpartition(" ")
    if last in word_set("$invariant_nouns") or last.endswith("ics"):
        return noun
    listed = _forms("irregular_plurals", "plurals_in_ves").get(last)
    if known := listed or (lemma if lemma != last else None):
        return rest + space + known
    for ending, replacement in _SINGULAR_ENDINGS:
        if re.search(ending, last):
            return re.sub(ending, replacement, noun)
    return noun


def plural(noun: str) -> str:
    """The likeliest plural of a noun or noun phrase."""
    rest, space, last = noun.rpartition(" ")
    if last in word_set("$invariant_nouns"):
        return noun
    listed = (form for form, base in _forms("irregular_plurals", "plurals_in_ves").items() if base == last)
    regular = re.sub(r"(?<=[^aeiou])ys$", "ies", re.sub(r"([sxz]|[cs]h)s$", r"\1es", f"{last}s"))
    return rest + space + next(listed, regular)


def possible_singulars(noun: str) -> list[str]:
    """All that a noun, in any case, could be the plural of, for a caller that can look each up.

    No rule can tell "horses" from "wumpuses".
    """
    rest, space, last = noun.rpartition(" ")
    word = last.lower()
    if irregular := _forms("irregular_plurals").get(word):
        return [rest + space + irregular]
    if not word.endswith("s") or word.endswith("ss") or len(last) <= 3:
        return []
    return [noun[: -len(old)] + new for old, new in _POSSIBLE_ENDINGS if word.endswith(old)]


def is_plural(noun: str) -> bool:
    """Whether its form shows it. That of "sheep" does not."""
    return singular(noun) != noun


def stem(word: str) -> str:
    """The same for every inflection of a noun or verb. It is a key, and need not be a word."""
    word = base_forms().get(word, word)
    for pattern, replacement in _INFLECTIONS:
        word = pattern.sub(replacement, word)
    return word


def verb_stem(verb: str) -> str:
    """The same for "marry", "marries" and "married".

    It is stricter than `stem`: "marrying" has another, and "found" is no form of "find".
    """
    verb = "have" if verb == "has" else _past_forms().get(verb, verb)
    key = "di" if verb in ("die", "dies", "died") else _TENSE_ENDING.sub("", verb)
    return re.sub(r"(.)\1$", r"\1", key)


def is_past(verb: str) -> bool:
    """Whether it is a past tense or a past participle, and no base form."""
    return verb in word_set("$past_auxiliaries") or verb in _past_forms() or _has_past_ending(verb)


def is_participle(word: str) -> bool:
    """Whether it can be a past participle."""
    listed = _forms("past_tenses_and_participles", "ambiguous_participles")
    return word in listed or is_only_a_participle(word) or (len(word) > 3 and _has_past_ending(word))


def is_only_a_participle(word: str) -> bool:
    """As "written" is, while "made" may be a past tense."""
    return word in _forms("past_participles", "nominal_participles")


def verb_of_agent(noun: str) -> str | None:
    """What an "owner" or a "director" has done: "owned", "directed"."""
    agent = _AGENT.fullmatch(noun)
    return f"{agent[1]}ed" if agent else None


def nominative(word: str) -> str:
    """A pronoun, in any case, as a subject: "he" for "His". Any other word stays as it is."""
    return _forms("nominatives").get(word.lower(), word)


@cache
def base_forms() -> Mapping[str, str]:
    """Each irregular form that `stem` knows, with its base form."""
    others = _forms("ambiguous_participles", "nominal_participles", "short_forms", "irregular_plurals")
    return {**_past_forms(), **others}


def _past_forms() -> Mapping[str, str]:
    return _forms("past_tenses", "past_participles", "past_tenses_and_participles")


def _has_past_ending(word: str) -> bool:
    return word.endswith("ed") and not word.endswith("eed")


@cache
def _forms(*tables: str) -> Mapping[str, str]:
    return {form: base for name in tables for form, base in word_table(name).items()}
