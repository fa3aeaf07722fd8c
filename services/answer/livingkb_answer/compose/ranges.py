"""The tests of a number or a time: "founded before 1900", "over 5 km", "finished third"."""

from collections.abc import Iterator, Mapping

from livingkb_answer.compose.columns import header_words, holds_years, is_amount, is_figure, is_time, plays
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.measures import amount_for, columns_at, graded, measured_by, time_columns
from livingkb_answer.compose.memo import listed
from livingkb_answer.compose.terms import NumberTerm, TimeTerm
from livingkb_answer.compose.values import any_of
from livingkb_answer.compose.vocabulary import key_of, vocabulary
from livingkb_answer.schema.kinds import Column, Kind
from livingkb_contracts.queries import plan as p

# A test and its operand, or two for a range with both ends.
Tests = tuple[tuple[p.Test, p.Plan], ...]
Found = Iterator[tuple[Column, Tests, Step]]

_OF_NUMBERS = ("more than", "greater than", "less than")
_NOT_A_POINT = frozenset({"by", "to", "through", "within"})
_NOT_AN_AMOUNT = frozenset({"in", "during", "on", "for"})
_UNNAMED_COLUMN, _IMPLIED_COLUMN = 1.0, 0.5


@listed
def figure_tests(lattice: Lattice, kind: Kind, at: int) -> Found:
    if not _figure_ends(lattice):
        return
    for term, named in columns_at(lattice, at, kind):
        for tests, step in bounds(lattice, named.at, term.column):
            # "The year before 2022" is one year.
            is_next = named.gap[-1:] == ("the",) and plays(term.column, "time") and not term.plural
            # "A profit in 2022" is no profit of 2022.
            is_a_time = is_amount(term.column) and not _NOT_AN_AMOUNT.isdisjoint(step.gap)
            if not (is_a_time or (is_next and tests[0][0] in ("more", "less"))):
                yield term.column, tests, named.then(step)
    for column in filter(is_figure, kind.columns.values()):
        yield from _before_its_column(lattice, kind, column, at)
    yield from _of_its_own_date(lattice, kind, at)
    yield from _places_in_a_ranking(lattice, kind, at)
    yield from _comparatives(lattice, kind, at)


@listed
def bounds(lattice: Lattice, at: int, column: Column) -> Iterator[tuple[Tests, Step]]:
    """As tests of the column: "5", "over 5", "5 or more", "between 5 and 9", "in the 1990s"."""
    for first, last, step in _figures(lattice, at, column):
        # "By May" is not in May.
        if _NOT_A_POINT.isdisjoint(step.gap):
            yield from _after_a_figure(lattice, column, first, last, step)
    for tests, step in _one_sided(lattice, at, column):
        yield tests, step
        # "Over 5 but under 9".
        for joint in lattice.past(step.at, ("and", "but")):
            yield from ((tests + more, step.then(end)) for more, end in _one_sided(lattice, joint.at, column))
    for opening in lattice.past(at, ["between"]):
        for first, _, step in _figures(lattice, opening.at, column):
            yield from _until(lattice, first, opening.then(step), ("and", "to"), column)


def _one_sided(lattice: Lattice, at: int, column: Column) -> Iterator[tuple[Tests, Step]]:
    for test, opening in _tests(
        lattice, at, vocabulary().time_tests if is_time(column) else vocabulary().tests
    ):
        for first, last, step in _figures(lattice, opening.at, column):
            # A month of any year has nothing before or after it.
            # "Above 10th" is a smaller number, and "a rank above 10" may be either.
            is_unclear = plays(column, "rank") and not lattice.has(_OF_NUMBERS)
            if first.kind and not is_unclear:
                yield ((test, last if test in ("more", "at_most") else first),), opening.then(step)


def _after_a_figure(
    lattice: Lattice, column: Column, first: p.Constant, last: p.Constant, step: Step
) -> Iterator[tuple[Tests, Step]]:
    yield _equal(first, last), step
    for test, closing in _tests(lattice, step.at, vocabulary().closing_tests) if first.kind else ():
        yield ((test, first if test == "at_least" else last),), step.then(closing)
    for joint in lattice.past(step.at, ("or", "and")) if first == last else ():
        for other, other_last, second in _figures(lattice, joint.at, column):
            if other == other_last and not joint.gap and first.kind:
                yield (("equals", any_of([first, other])),), step.then(second)
    if "from" in step.gap:
        yield from _until(lattice, first, step, ("to", "through", "until"), column)


def _before_its_column(lattice: Lattice, kind: Kind, column: Column, at: int) -> Found:
    """As in "over 5 goals". "Over 5 km" needs no column's name."""
    verbs = lattice.past_inflected(at, vocabulary().getting) if is_amount(column) else ()
    for start in (Step(at), *verbs):
        for tests, step in bounds(lattice, start.at, column):
            for term, named in columns_at(lattice, step.at, kind):
                if term.column is column:
                    yield column, tests, start.then(step).then(named)
            is_an_age = header_words(column) == {key_of("age")} and tests[0][0] != "equals" and start.at == at
            if (step.at, True) in _figure_ends(lattice) or (is_an_age and not lattice.starts_a_noun(step.at)):
                yield column, tests, start.then(step).plus(_UNNAMED_COLUMN)


def _of_its_own_date(lattice: Lattice, kind: Kind, at: int) -> Found:
    """Those who were there in 2020 were not all hired then, nor was an order cancelled on its date."""
    for column, cost in () if lattice.follows_an_event(at) else time_columns(kind):
        for start in () if cost else (Step(at), *lattice.past_inflected(at, vocabulary().happening)):
            for tests, step in bounds(lattice, start.at, column):
                yield column, tests, start.then(step).plus(_IMPLIED_COLUMN)


def _places_in_a_ranking(lattice: Lattice, kind: Kind, at: int) -> Found:
    for column in (each for each in kind.columns.values() if plays(each, "rank")):
        for verb in lattice.past_inflected(at, vocabulary().placing):
            for number, step in lattice.next(verb.at, NumberTerm):
                if number.is_ordinal and (operand := amount_for(number, column)):
                    yield column, (("equals", operand),), verb.then(step).plus(_IMPLIED_COLUMN)


def _comparatives(lattice: Lattice, kind: Kind, at: int) -> Found:
    """As in "taller than 2 m". "Older than 50" is no test of a date."""
    for adjective in graded(lattice, at, "comparative"):
        for column, is_more, cost in measured_by(kind, adjective.measure):
            for than in lattice.past(adjective.step.at, ["than"]):
                for first, last, step in _figures(lattice, than.at, column):
                    tests: Tests = (("more", last),) if adjective.is_more == is_more else (("less", first),)
                    yield column, tests, adjective.step.then(step).plus(cost + _IMPLIED_COLUMN)


@listed
def _figures(lattice: Lattice, at: int, column: Column) -> Iterator[tuple[p.Constant, p.Constant, Step]]:
    """The next number or time as values of the column: the first and the last that it covers."""
    for time, step in lattice.next(at, TimeTerm) if is_time(column) or plays(column, "time") else ():
        if column.kind == "date" or (time.form == "month" and column.kind != "quantity"):
            yield time.first, time.last, step
        elif holds_years(column) and time.form != "month" and str(time.first.value).isdecimal():
            first, last = (p.Constant(value=each.value, kind="quantity") for each in (time.first, time.last))
            yield first, last, step
    for number, step in lattice.next(at, NumberTerm) if not is_time(column) else ():
        if (not number.is_ordinal or plays(column, "rank")) and (amount := amount_for(number, column)):
            yield amount, amount, step


@listed
def _figure_ends(lattice: Lattice) -> Iterator[tuple[int, bool]]:
    """Where each number or time ends, and whether it has a unit."""
    for term in (each for terms in lattice.terms.values() for each in terms):
        if isinstance(term, NumberTerm | TimeTerm):
            yield term.end, isinstance(term, NumberTerm) and bool(term.unit)


def _equal(first: p.Constant, last: p.Constant) -> Tests:
    if first.kind is None:
        return (("in_month", first),)
    return (("equals", first),) if first == last else (("at_least", first), ("at_most", last))


def _until(
    lattice: Lattice, first: p.Constant, step: Step, joints: tuple[str, ...], column: Column
) -> Iterator[tuple[Tests, Step]]:
    for joint in lattice.past(step.at, joints) if first.kind else ():
        for _, last, second in _figures(lattice, joint.at, column):
            yield (("at_least", first), ("at_most", last)), step.then(second)


def _tests(
    lattice: Lattice, at: int, phrases: Mapping[p.Test, tuple[str, ...]]
) -> Iterator[tuple[p.Test, Step]]:
    return ((test, step) for test, own in phrases.items() for step in lattice.past(at, own))
