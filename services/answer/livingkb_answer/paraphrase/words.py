"""A question's words: split, freed of idioms and inflection, and grouped by sense."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache

from livingkb_answer.paraphrase.lexicon import english, synonyms
from livingkb_knowledge.names.normalize import words

NAME = "{name}"
POSSESSIVE = "'s"

Words = tuple[str, ...]

_MARKS = re.compile(r"(\{name\}|['’][sS](?!\w)|(?<=[sS}])['’](?=\s)|(?<=\})[sS](?!\w))")
_QUOTED_NAME = re.compile(r"""(?<!\w)['"‘“]\{name\}['"’”](?!\w)""")
_SUFFIXES = tuple(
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


def split(text: str) -> Words:
    found: list[str] = []
    for index, piece in enumerate(_MARKS.split(_QUOTED_NAME.sub(NAME, text))):
        if index % 2 == 0:
            found += words(piece)
        else:
            found.append(NAME if piece == NAME else POSSESSIVE)
    return tuple(found)


def plain(spoken: Sequence[str]) -> Words:
    """Without courtesies, and with each idiom replaced by its plain form."""
    grammar = english()
    text = grammar.closing.sub("", " ".join(spoken))
    if opening := grammar.opening.match(text):
        text = text[opening.end() :]
        first = next((word for word in text.split() if word not in grammar.prepositions), "")
        if opening["request"] and first not in grammar.asking:
            text = f"what is {text}"
    for pattern, replacement in grammar.rewrites:
        text = pattern.sub(replacement, text)
    return tuple(text.split())


def is_content(word: str) -> bool:
    return word not in (NAME, POSSESSIVE) and word not in english().function_words


def is_participle(word: str) -> bool:
    grammar = english()
    if word in grammar.irregular_participles or word in grammar.passive_participles:
        return True
    return len(word) > 3 and word.endswith("ed") and not word.endswith("eed")


@lru_cache(maxsize=16_384)
def stem(word: str) -> str:
    # Otherwise "not" would be a form of "note", and "evening" of "even".
    if word in english().qualifiers:
        return word.upper()
    word = english().base_forms.get(word, word)
    for pattern, replacement in _SUFFIXES:
        word = pattern.sub(replacement, word)
    return word


def verb_of(noun: str) -> str | None:
    """What an "owner" or a "director" does."""
    agent = _AGENT.fullmatch(noun)
    return f"{agent[1]}ed" if agent else None


def sense(word: str) -> str:
    """The same for a word, its inflections and its listed synonyms."""
    root = stem(word)
    return _senses().get(root, root)


def senses(found: Iterable[str]) -> frozenset[str]:
    return frozenset(map(sense, found))


def is_listed(word: str) -> bool:
    return stem(word) in _senses()


def is_listed_verb(word: str) -> bool:
    return sense(word) in _verbs()


@cache
def _senses() -> Mapping[str, str]:
    lines = [line.split() for line in synonyms().verbs + synonyms().nouns]
    return {stem(word): stem(line[0]) for line in lines for word in line}


@cache
def _verbs() -> frozenset[str]:
    return frozenset(stem(line.split()[0]) for line in synonyms().verbs)
