"""Small typos in a question's own words."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import islice, product

from livingkb_answer.paraphrase.lexicon import paraphrase_words, synonyms
from livingkb_answer.paraphrase.words import Words, is_content, stem
from livingkb_english.morphology import base_forms

_SHORTEST = 3
_SHORT = 5
_MAX_TYPOS = 2
_MAX_RESPELLINGS = 16


def respellings(words: Words, declared: Collection[str], is_word: Callable[[str], bool]) -> Iterator[Words]:
    """The question with its unknown words replaced by known ones that are one keystroke away."""
    known = _listed().union(declared)
    options = [_corrections(word, known, is_word) or [word] for word in words]
    typos = sum(choices != [word] for word, choices in zip(words, options, strict=True))
    if 0 < typos <= _MAX_TYPOS:
        yield from islice(product(*options), _MAX_RESPELLINGS)


def _corrections(word: str, known: frozenset[str], is_word: Callable[[str], bool]) -> list[str]:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if word in paraphrase_words().slips:
        return [word, paraphrase_words().slips[word]]
    if word in known or not is_content(word) or len(word) < _SHORTEST or not word.isalpha() or is_word(word):
        return []
    found = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=1, limit=None)
    near = sorted(other for other, _, _ in found if _could_be_slip(word, other))
    # "Nto" could be "to", but to guess so would drop a "not".
    if qualifiers := [other for other in near if other in paraphrase_words().qualifiers]:
        return qualifiers
    # A missing, extra or swapped letter is likelier than a wrong one: "wher" is "where", not "when".
    return [other for other in near if len(other) != len(word) or sorted(other) == sorted(word)] or near


def _could_be_slip(word: str, other: str) -> bool:
    """A prefix or an "-ee" makes another word ("asexual", "payee"), as does a far key in a short one."""
    if stem(word) == stem(other):
        return True
    if word.endswith(("ee", "ees")) or (word[0] != other[0] and sorted(word[:2]) != sorted(other[:2])):
        return False
    changed = [first + second for first, second in zip(word, other, strict=False) if first != second]
    if len(word) == len(other) <= _SHORT and len(changed) == 1:
        return any(changed[0] in row or changed[0] in row[::-1] for row in paraphrase_words().keyboard)
    return True


@cache
def _listed() -> frozenset[str]:
    grammar = paraphrase_words()
    idioms = " ".join(pattern.pattern.replace(r"\b", " ") for pattern, _ in grammar.rewrites)
    lines = " ".join((*synonyms().verbs, *synonyms().nouns, idioms))
    sorts = (sort.any | sort.some for sort in grammar.sorts.values())
    return grammar.function_words.union(
        grammar.qualifiers, grammar.spelled, base_forms(), re.findall("[a-z]{3,}", lines), *sorts
    )
