"""What an answer would mislead without: an exception, or another figure for the same thing."""

import re
from collections.abc import Sequence

from livingkb_answer.quote.guards.word_coverage import accounted, is_negation, numbers_in
from livingkb_answer.quote.passages import CandidatePassage
from livingkb_answer.quote.questions import PassageQuery
from livingkb_answer.quote.rerank import PassageVerdict
from livingkb_answer.quote.vocabulary import has_any, vocabulary
from livingkb_knowledge.text.search_terms import plain_words, stem, terms
from livingkb_knowledge.text.statement_units import Line

# In logits: a statement this near the best may as well be the answer.
_CLOSE = 0.5
# The share of the shorter sentence's words that two must have in common to be saying the same kind of thing.
_PARALLEL = 0.4
_FIGURE = re.compile(r"([$€£¥]?)(\w+(?:[.,:]\d+)*)(%?)(?=\W*(\w*))")


def other_figures(
    query: PassageQuery, key: Line, passages: Sequence[CandidatePassage]
) -> list[tuple[CandidatePassage, Line]]:
    """These are found by their words: to a model, the exception may look like the only answer."""
    return [
        (passage, line)
        for passage in passages
        for line in passage.lines
        if gives_another_figure(query, key, line) and _are_parallel(key, line)
    ]


def gives_another_figure(query: PassageQuery, key: Line, other: Line) -> bool:
    """In the same unit, for the same thing: "For part-time staff the budget is $1,200"."""
    if not _speaks_to_the_same(query, key, other):
        return False
    figures = _figures(key)
    return not {unit for _, unit in figures}.isdisjoint(unit for _, unit in _figures(other) - figures)


def is_exception(query: PassageQuery, key: Line, line: Line) -> bool:
    """Of a line that follows the key one."""
    words, listed = plain_words(line.text), vocabulary()
    is_on_topic = _speaks_to_the_same(query, key, line)
    if has_any(listed.exceptions, terms(line.text)):
        return is_on_topic or not (listed.anaphors | listed.contrasts).isdisjoint(words[:1])
    names_a_group = any(has_any(group.accepts, terms(line.text)) for group in listed.groups)
    narrows = is_on_topic or names_a_group or any(map(is_negation, words))
    return narrows and not listed.contrasts.isdisjoint(words[:1])


def says_otherwise(query: PassageQuery, best: PassageVerdict, other: PassageVerdict) -> bool:
    """Whether another statement answers as well, with another answer."""
    answer, rival = (set(terms(each.answer)) for each in (best, other))
    if not other.answers or answer <= rival or rival <= answer:
        return False
    if _speaks_to_the_same(query, best.key, other.key) and _are_parallel(best.key, other.key):
        return True
    is_another_source = best.passage.statement.subject != other.passage.statement.subject
    covered, also = (accounted(query, each.passage.focused_on(each.best)) for each in (best, other))
    return is_another_source and covered <= also and other.score > best.score - _CLOSE


def _speaks_to_the_same(query: PassageQuery, key: Line, other: Line) -> bool:
    shared = accounted(query, key.text)
    return bool(shared) and shared <= accounted(query, other.text)


def _are_parallel(one: Line, other: Line) -> bool:
    first, second = (
        {stem(word) for word in set(plain_words(line.text)) - vocabulary().filler - numbers_in(line.text)}
        for line in (one, other)
    )
    return len(first & second) >= max(2, _PARALLEL * min(len(first), len(second)))


def _figures(line: Line) -> set[tuple[str, str]]:
    """Each number with its sign, or else the word after it. A bare number has no unit."""
    return {
        (number, currency or percent or ("" if after.lower() in vocabulary().filler else stem(after.lower())))
        for currency, number, percent, after in _FIGURE.findall(line.text)
        if numbers_in(number)
    }
