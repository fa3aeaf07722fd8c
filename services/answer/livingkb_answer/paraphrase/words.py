"""A question's words: split, freed of idioms and inflection, and grouped by sense."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache

from livingkb_answer.paraphrase.lexicon import paraphrase_words, synonyms
from livingkb_english import morphology
from livingkb_english.tokens import POSSESSIVE, split_at_possessives
from livingkb_knowledge.names.normalize import words

NAME = "{name}"
# No longer question is taken for a paraphrase.
MAX_WORDS = 30

Words = tuple[str, ...]

# What is left of a possessive once the name is masked: "Jones' wife", "Annas age".
_NAME_ENDING = re.compile(r"(?<=\})(?:['’](?=\s)|[sS](?!\w))")
_QUOTED_NAME = re.compile(r"""(?<!\w)['"‘“]\{name\}['"’”](?!\w)""")


def split(text: str) -> Words:
    text = _NAME_ENDING.sub(POSSESSIVE, _QUOTED_NAME.sub(NAME, text))
    found: list[str] = []
    for stretch in split_at_possessives(text):
        first, *others = map(words, stretch.split(NAME))
        found += [*first, *(word for other in others for word in (NAME, *other)), POSSESSIVE]
    return tuple(found[:-1])


def plain(spoken: Sequence[str]) -> Words:
    """Without courtesies, and with each idiom replaced by its plain form."""
    grammar = paraphrase_words()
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
    return word not in (NAME, POSSESSIVE) and word not in paraphrase_words().function_words


@lru_cache(maxsize=16_384)
def stem(word: str) -> str:
    # Otherwise "not" would be a form of "note", and "evening" of "even".
    if word in paraphrase_words().qualifiers:
        return word.upper()
    return morphology.stem(word)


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
