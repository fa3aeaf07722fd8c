"""The words that ask for a figure of many rows, or for their order: "total", "by region", "per month"."""

from collections.abc import Iterator

from livingkb_answer.compose.columns import (
    is_amount,
    is_figure,
    is_time,
    numbered_nouns,
)
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.measures import columns_at, time_columns
from livingkb_answer.compose.phrases import Parse, Phrase, Ranking
from livingkb_answer.compose.terms import KindTerm
from livingkb_answer.schema.kinds import Column, Kind
from livingkb_contracts.queries import plan as p

_IDLE, _SORTING = 0.5, 1.0
_TOTALS: tuple[p.Function, ...] = ("sum", "mean")
_SPANS: tuple[p.Span, ...] = ("year", "month")
_MOST_SORTED = 1_000


def totals_before(lattice: Lattice, phrase: Phrase, at: int) -> Iterator[Parse]:
    """As in "total", "average" and "different"."""
    head = phrase.head
    for function in (each for each in _TOTALS if phrase.function in (None, each)):
        for step in lattice.past_operator(at, function):
            if head and (is_amount(head) or (function == "mean" and is_time(head))):
                yield Parse(phrase.but(function=function), step.at, step.cost + _IDLE)
            elif phrase.is_counted and function == "sum":
                yield Parse(phrase, step.at, step.cost + _IDLE)
    for step in lattice.past_operator(at, "distinct"):
        yield Parse(phrase.but(means_rows=False, is_distinct=True), step.at, step.cost)


def totals_after(lattice: Lattice, phrase: Phrase, at: int) -> Iterator[Parse]:
    """As in "in total" and "on average"."""
    head = phrase.head
    for function in _TOTALS:
        for step in lattice.past_operator(at, f"{function}_after"):
            if head and is_amount(head) and phrase.function in (None, function):
                yield Parse(phrase.but(function=function), step.at, step.cost + _IDLE)
            elif phrase.is_counted and function == "sum":
                yield Parse(phrase, step.at, step.cost + _IDLE)


def groups(lattice: Lattice, phrase: Phrase, at: int) -> Iterator[Parse]:
    """As in "by region" and "of each state"."""
    head = phrase.head
    ids = numbered_nouns(phrase.kind).values()
    is_a_figure = phrase.is_counted or phrase.function or (head is not None and is_amount(head))
    for each in lattice.past_operator(at, "each") if phrase.group is None else ():
        for term, step in columns_at(lattice, each.at, phrase.kind) if is_a_figure else ():
            if term.column is not head and not (
                step.gap or term.is_verb or is_amount(term.column) or term.column in ids
            ):
                yield Parse(phrase.but(group=term.column), step.at, each.cost + step.cost)
        for column, span, step in spans(lattice, phrase.kind, each.at) if is_a_figure else ():
            yield Parse(phrase.but(group=column, per=span), step.at, each.cost + step.cost)
        for noun, step in lattice.next(each.at, KindTerm):
            if noun.kind is phrase.kind and not step.gap and (head or phrase.kind.has_repeats):
                is_computed = phrase.is_counted or phrase.function or phrase.kind.has_repeats
                group = phrase.kind if is_a_figure and is_computed and not noun.means_rows else None
                if group or not phrase.is_counted:
                    every = phrase.but(group=group, plural=True, names_its_kind=True)
                    yield Parse(every, step.at, each.cost + step.cost)


def sortings(lattice: Lattice, phrase: Phrase, at: int) -> Iterator[Parse]:
    """As in "list the lakes by area": the greatest first, or the earliest."""
    if phrase.head or phrase.ranking or phrase.is_counted or not phrase.plural:
        return
    for by in lattice.past_operator(at, "sorted_by"):
        for term, step in columns_at(lattice, by.at, phrase.kind):
            if is_figure(term.column) and not (step.gap or phrase.kind.has_repeats):
                take = min(len(phrase.kind.entities), _MOST_SORTED)
                ranking = Ranking(term.column, is_amount(term.column), take)
                yield Parse(phrase.but(ranking=ranking), step.at, by.cost + step.cost + _SORTING)


def spans(lattice: Lattice, kind: Kind, at: int) -> Iterator[tuple[Column, p.Span, Step]]:
    """ "Year" or "month", of a column of days."""
    for span in _SPANS:
        for step in lattice.past_inflected(at, (span,)):
            for column, cost in time_columns(kind):
                if column.kind == "date" and (not cost or len(time_columns(kind)) == 1):
                    yield column, span, step.plus(cost + _IDLE)
