"""Adjectives, and the columns that they measure: "oldest" is by a date of birth, "tallest" by a height."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Literal, NamedTuple

from livingkb_answer.compose.columns import (
    YEARS,
    adds_up,
    header_words,
    hints_at,
    is_amount,
    is_an_id,
    is_by_the_day,
    is_figure,
    is_time,
    numbered_nouns,
    plays,
    scale_of,
    split_name,
    truth_values,
)
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.memo import listed, remembered
from livingkb_answer.compose.terms import ColumnTerm, NumberTerm
from livingkb_answer.compose.vocabulary import key_of, keys_of, vocabulary
from livingkb_answer.schema.kinds import Column, Kind
from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.queries.plan import Constant
from livingkb_knowledge.values.measures import in_base_unit

Degree = Literal["plain", "comparative", "superlative"]

_LEAST_IN_FULL = 100_000
_SAID_OF_ANY_FIGURE = (None, "size", "height", "length")
_UNNAMED_TIME, _COMPLETION, _IMPLIED = 1.0, 0.5, 0.5


class Graded(NamedTuple):
    """An adjective as it was used: whether it asks for more, and of which measure, if it has one."""

    is_more: bool
    measure: str | None
    step: Step


@listed
def graded(lattice: Lattice, at: int, degree: Degree) -> Iterator[Graded]:
    """ "larger", or "more populous"."""
    adjectives = vocabulary().adjectives
    for adjective in adjectives:
        word = getattr(adjective, degree)
        for step in lattice.past(at, [word]) if word else ():
            if word in ("least", "most") and lattice.tokens.word(step.at - 2) == "at":
                continue
            yield Graded(adjective.is_more, adjective.measure, step)
            for other in adjectives if adjective.measure is None and degree != "plain" else ():
                for end in lattice.ends(step.at, [other.plain]) if other.measure else ():
                    yield Graded(adjective.is_more == other.is_more, other.measure, step._replace(at=end))


@listed
def measured_by(kind: Kind, measure: str | None) -> Iterator[tuple[Column, bool, float]]:
    """The columns that give the measure, whether a greater value is more of it, and each one's cost."""
    figures = [column for column in kind.columns.values() if is_figure(column)]
    if measure == "time":
        yield from ((column, True, cost) for column, cost in time_columns(kind) if is_figure(column))
        return
    for word in vocabulary().measures[measure] if measure else ():
        key = key_of(word.lstrip("-"))
        if found := [
            each
            for each in figures
            if key in header_words(each) and _is_of(each, kind, measure, word.lstrip("-"))
        ]:
            closest = min(len(header_words(each)) for each in found)
            yield from ((each, word[0] != "-", 0.5 * (len(header_words(each)) > closest)) for each in found)
            return
    if measure == "size":
        yield from measured_by(kind, "height")


@listed
def comparatives(lattice: Lattice, at: int, kind: Kind) -> Iterator[tuple[Column, bool, Step]]:
    """For "taller" or "more points": the column, and whether its greater values are meant."""
    for adjective in graded(lattice, at, "comparative"):
        for column, is_more, cost in measured_by(kind, adjective.measure):
            yield column, adjective.is_more == is_more, adjective.step.plus(cost + _IMPLIED)
        for term, named in columns_at(lattice, adjective.step.at, kind):
            if (is_greater := direction(adjective, term.column)) is not None:
                yield term.column, is_greater, adjective.step.then(named)


def direction(adjective: Graded, column: Column) -> bool | None:
    """Whether it asks for the column's greater values. None if it cannot be said of the column."""
    if is_time(column):
        return (
            adjective.is_more != (adjective.measure != "time")
            if adjective.measure in ("age", "seniority", "time")
            else None
        )
    if (
        column.kind != "quantity"
        or adjective.measure == "time"
        or (adjective.measure and truth_values(column))
    ):
        return None
    # "The least rank" could be either end.
    if (is_an_id(column) or plays(column, "rank")) and adjective.measure is None:
        return None
    if adjective.measure not in _SAID_OF_ANY_FIGURE and not _may_give(column, str(adjective.measure)):
        return None
    if plays(column, "rank") and adjective.measure == "height":
        return not adjective.is_more
    return adjective.is_more != (adjective.measure == "speed" and key_of("time") in header_words(column))


@remembered
def time_columns(kind: Kind) -> list[tuple[Column, float]]:
    """Each with the cost of taking it for the rows' own date, as "Order date" is and "Hire date" is not."""
    columns = [each for each in kind.columns.values() if is_time(each) or plays(each, "time")]
    own = {key_of(word) for name in (*kind.nouns, *kind.titles) for word in split_name(name)[0]}
    own.update(key_of(word) for noun in numbered_nouns(kind) for word in noun)
    own |= keys_of(vocabulary().roles["time"]) | keys_of(vocabulary().roles["own_time"])
    return [
        (each, 0 if plays(each, "time") or header_words(each) <= own else _UNNAMED_TIME) for each in columns
    ]


def accumulates(kind: Kind, column: Column) -> bool:
    """Whether its rows can be added up unasked. A customer's orders can, and a firm's years cannot."""
    times = [each for each, _ in time_columns(kind)] if kind.has_repeats else []
    are_days = all(is_by_the_day(each) for each in times)
    return adds_up(column) and (not times or (are_days and hints_at(column, "trade")))


@listed
def columns_at(lattice: Lattice, at: int, kind: Kind) -> Iterator[tuple[ColumnTerm, Step]]:
    """The kind's columns that are named next, each also with a noun after it that adds nothing."""
    for before in lattice.maybe_past(at, "count"):
        for term, step in lattice.next(before.at, ColumnTerm):
            if term.kind is kind and (before.at == at or is_amount(term.column)):
                step = Step(step.at, step.cost + before.cost, before.gap if before.at > at else step.gap)
                yield term, step
                nouns = vocabulary().roles["time"] if is_time(term.column) else vocabulary().completions
                for completion in lattice.past_inflected(step.at, nouns):
                    if not completion.gap and (term.cost < _COMPLETION or is_figure(term.column)):
                        yield term, step._replace(at=completion.at, cost=step.cost + _COMPLETION)


def amount_for(number: NumberTerm, column: Column) -> Constant | None:
    """A bare number is in the column's own unit. A unit that the column lacks may be in its header."""
    if column.kind == "date":
        return Constant(value=number.number, kind="date") if number.whole in YEARS else None
    if column.kind != "quantity" or (
        number.unit and column.form[1] is None and not _has_unit(column, number.unit)
    ):
        return None
    if (scale := scale_of(column)) > 1:
        # Under "Revenue ($m)", both "100" and "100 million" are 100.
        amount = Decimal(number.number)
        is_in_full = number.is_scaled or amount >= _LEAST_IN_FULL
        number = replace(number, number=f"{(amount / scale if is_in_full else amount).normalize():f}")
        if is_in_full and not number.is_scaled and scale < _LEAST_IN_FULL:
            return None
    if number.unit and column.form[1] and _scale_of(number.unit) != _scale_of(column.form[1]):
        return None
    return Constant(
        value=number.number, kind="quantity", unit=column.form[1] and (number.unit or column.form[1])
    )


def _has_unit(column: Column, unit: str) -> bool:
    return any(
        unit.lower() in re.findall(r"[$€£¥]|[^\s()$€£¥]+", each.lower()) for each in column.survey.headers
    )


def _is_of(column: Column, kind: Kind, measure: str | None, word: str) -> bool:
    """ "Population density" is no population, and neither "Hire date" nor a player's "Year" gives an age."""
    if measure in ("age", "seniority") and word in vocabulary().roles["time"]:
        return plays(column, "time") and kind.type != "Person"
    return key_of("density") not in header_words(column) or measure == "density"


def _may_give(column: Column, measure: str) -> bool:
    return any(key_of(word.lstrip("-")) in header_words(column) for word in vocabulary().measures[measure])


def _scale_of(unit: str) -> str:
    return in_base_unit(Value(kind="quantity", value="1", unit=unit))[0]
