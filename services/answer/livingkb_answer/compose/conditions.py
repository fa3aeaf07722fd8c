"""The conditions that give a column a value or a range: "in Texas", "founded before 1900", "over 5 km"."""

from collections.abc import Iterator, Mapping

from livingkb_answer.compose.memo import listed, remembered
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.measures import (
    amount_for,
    columns_at,
    direction,
    graded,
    holds_years,
    is_amount,
    is_figure,
    is_time,
    measured_by,
    time_columns,
)
from livingkb_answer.compose.phrases import Parse, Phrase
from livingkb_answer.compose.terms import NumberTerm, TimeTerm, ValueTerm
from livingkb_answer.compose.values import any_of
from livingkb_answer.compose.vocabulary import vocabulary
from livingkb_answer.compose.wording import locates, plays
from livingkb_answer.schema.kinds import Column
from livingkb_contracts.queries import plan as p
from livingkb_knowledge.names.normalize import loose_key

# A test and its operand, or two for a range with both ends.
Tests = tuple[tuple[p.Test, p.Plan], ...]

_UNNAMED_COLUMN, _UNNAMED_PLACE, _ANY_VALUE = 1.0, 0.5, 2.0
_MOST_ALTERNATIVES = 6


def conditions(lattice: Lattice, phrase: Phrase, at: int) -> Iterator[Parse]:
    yield from _by_values(lattice, phrase, at)
    yield from _by_figures(lattice, phrase, at)
    yield from _by_presence(lattice, phrase, at)


def is_self_relation(phrase: Phrase, column: Column) -> bool:
    return phrase.kind in column.targets


@listed
def bounds(lattice: Lattice, at: int, column: Column) -> Iterator[tuple[Tests, Step]]:
    """ "5", "over 5", "5 or more", "between 5 and 9", "in the 1990s", as tests of the column."""
    words = vocabulary()
    for first, last, step in _figures(lattice, at, column):
        yield _equal(first, last), step
        for test, closing in _tests(lattice, step.at, words.closing_tests):
            yield ((test, first if test == "at_least" else last),), _both(step, closing)
        for joint in lattice.past(step.at, ("or", "and")) if first == last else ():
            for other, other_last, second in _figures(lattice, joint.at, column):
                if other == other_last and not (joint.gap or "between" in step.gap):
                    yield (("equals", any_of([first, other])),), _both(step, second)
        if "from" in step.gap:
            yield from _until(lattice, first, step, ("to", "through", "until"), column)
    for test, opening in _tests(lattice, at, words.time_tests if is_time(column) else words.tests):
        for first, last, step in _figures(lattice, opening.at, column):
            yield ((test, last if test in ("more", "at_most") else first),), _both(opening, step)
    for opening in lattice.past(at, ["between"]):
        for first, _, step in _figures(lattice, opening.at, column):
            yield from _until(lattice, first, _both(opening, step), ("and", "to"), column)


def tested(phrase: Phrase, column: Column, tests: Tests) -> Phrase:
    for test, operand in tests:
        phrase = phrase.where(column, test, operand)
    return phrase


def _by_values(lattice: Lattice, phrase: Phrase, at: int) -> Iterator[Parse]:
    for term, named in columns_at(lattice, at, phrase.kind):
        if is_self_relation(phrase, term.column):
            continue
        for value, parse, gap in _values(lattice, phrase, named.at, term.column):
            # "The capital of Avik" is not a capital that is Avik.
            if not (
                "of" in gap and value.column.kind == "entity" and phrase.head is None and not phrase.has_noun
            ):
                yield parse.plus(named.cost)
    for value, parse, gap in _values(lattice, phrase, at, None):
        column = value.column
        if is_self_relation(phrase, column) and not column.declared.within:
            continue
        for term, named in columns_at(lattice, parse.at, phrase.kind):
            if term.column is column:
                yield Parse(parse.phrase, named.at, parse.cost + named.cost)
        is_backwards = ("to" in gap and plays(column, "origin")) or (
            "from" in gap and plays(column, "destination")
        )
        if not is_backwards:
            yield parse.plus(_UNNAMED_PLACE if locates(column) else _UNNAMED_COLUMN)


def _values(
    lattice: Lattice, phrase: Phrase, at: int, column: Column | None
) -> Iterator[tuple[ValueTerm, Parse, tuple[str, ...]]]:
    """One value, or several of one column: "Texas or Ohio"."""
    for first, step in lattice.next(at, ValueTerm):
        if (
            first.kind is phrase.kind
            and column in (None, first.column)
            and first.column.name not in phrase.pinned
        ):
            yield (
                first,
                Parse(phrase.where(first.column, first.test, first.operand), step.at, step.cost),
                step.gap,
            )
            for terms, joint, end in _listed(lattice, [first], step):
                for each, cost in _joined(phrase, terms, joint):
                    yield first, Parse(each, end.at, end.cost + cost), step.gap


def _listed(
    lattice: Lattice, terms: list[ValueTerm], step: Step
) -> Iterator[tuple[list[ValueTerm], str, Step]]:
    joints = [
        (lattice.tokens.word(each.at - 1), each) for each in lattice.past_operator(step.at, "alternatives")
    ]
    joints += [("", Step(step.at))] if lattice.has_comma_before(step.at) else []
    for word, joint in joints if len(terms) < _MOST_ALTERNATIVES else ():
        for term, after in lattice.next(joint.at, ValueTerm):
            if term.column is terms[0].column and term.kind is terms[0].kind:
                longer, end = [*terms, term], _both(step, _both(joint, after))
                yield from [(longer, word, end)] if word else _listed(lattice, longer, end)


def _joined(phrase: Phrase, terms: list[ValueTerm], joint: str) -> Iterator[tuple[Phrase, float]]:
    """With "and", a list must hold them all, where a cell with one value can only be any of them."""
    column = terms[0].column
    if joint == "and" and column.survey.has_lists:
        yield tested(phrase, column, tuple((each.test, each.operand) for each in terms)), 0
        return
    if len({each.test for each in terms}) == 1:
        either = phrase.where(column, terms[0].test, any_of([each.operand for each in terms]))
    else:
        either = phrase.but(rows=p.Or(of=tuple(phrase.where(column, e.test, e.operand).rows for e in terms)))
    yield either.but(choice=column if joint == "or" else phrase.choice), 0
    if joint == "and" and phrase.kind.has_repeats and not (phrase.head or phrase.means_rows):
        each_rows = (phrase.where(column, each.test, each.operand).rows for each in terms)
        yield (
            phrase.but(rows=p.And(of=tuple(p.Follow(of=rows, property=p.ROW_NAME) for rows in each_rows))),
            0,
        )


def _by_figures(lattice: Lattice, phrase: Phrase, at: int) -> Iterator[Parse]:
    kind = phrase.kind
    for term, named in columns_at(lattice, at, kind):
        for tests, step in bounds(lattice, named.at, term.column):
            yield Parse(tested(phrase, term.column, tests), step.at, named.cost + step.cost)
    for column in kind.columns.values():
        starts = [Step(at), *(lattice.past_inflected(at, vocabulary().getting) if is_amount(column) else ())]
        for start in starts if is_figure(column) else ():
            for tests, step in bounds(lattice, start.at, column):
                for term, named in columns_at(lattice, step.at, kind):
                    if term.column is column:
                        yield Parse(
                            tested(phrase, column, tests), named.at, start.cost + step.cost + named.cost
                        )
                if _is_in_its_unit(lattice, column, step):
                    yield Parse(
                        tested(phrase, column, tests), step.at, start.cost + step.cost + _UNNAMED_COLUMN
                    )
    for column, cost in time_columns(kind):
        verbs = lattice.past_inflected(at, vocabulary().happening) if plays(column, "time") else ()
        for start in (Step(at), *verbs):
            for tests, step in bounds(lattice, start.at, column):
                yield Parse(
                    tested(phrase, column, tests), step.at, start.cost + step.cost + cost + _UNNAMED_PLACE
                )
    yield from _by_place_in_a_ranking(lattice, phrase, at)
    for adjective in graded(lattice, at, "comparative"):
        for column, is_more, cost in measured_by(kind, adjective.measure):
            for than in lattice.past(adjective.step.at, ["than"]):
                for first, last, step in _figures(lattice, than.at, column):
                    is_greater = adjective.is_more == is_more
                    if not is_time(column) or direction(adjective, column) is not None:
                        compared = phrase.where(
                            column, "more" if is_greater else "less", last if is_greater else first
                        )
                        yield Parse(
                            compared, step.at, adjective.step.cost + step.cost + cost + _UNNAMED_PLACE
                        )


def _by_place_in_a_ranking(lattice: Lattice, phrase: Phrase, at: int) -> Iterator[Parse]:
    """ "finished third"."""
    for column in (each for each in phrase.kind.columns.values() if plays(each, "rank")):
        for verb in lattice.past_inflected(at, vocabulary().placing):
            for number, step in lattice.next(verb.at, NumberTerm):
                if number.is_ordinal and (operand := amount_for(number, column)):
                    yield Parse(
                        phrase.where(column, "equals", operand),
                        step.at,
                        verb.cost + step.cost + _UNNAMED_PLACE,
                    )


def _by_presence(lattice: Lattice, phrase: Phrase, at: int) -> Iterator[Parse]:
    """ "landlocked", "with a nickname", "without goals"."""
    for term, step in columns_at(lattice, at, phrase.kind):
        if _truth_values(term.column):
            yield Parse(_having(phrase, term.column), step.at, step.cost)
        elif term.column is not phrase.head and {"have", "has", "had", "with"}.intersection(step.gap):
            yield Parse(_having(phrase, term.column), step.at, step.cost + _ANY_VALUE)
    for start in (Step(at), *lattice.past_inflected(at, vocabulary().getting)):
        for name in ("some", "none"):
            for opening in lattice.past_operator(start.at, name):
                for term, step in columns_at(lattice, opening.at, phrase.kind):
                    having = _having(phrase, term.column)
                    if name == "none":
                        having = phrase.but(rows=p.Except(of=phrase.rows, without=having.rows))
                    if start.at == at or is_amount(term.column):
                        yield Parse(having, step.at, start.cost + opening.cost + step.cost)


def _having(phrase: Phrase, column: Column) -> Phrase:
    if yes := _truth_values(column):
        return phrase.where(column, "equals", any_of([p.Constant(value=each) for each in yes]))
    if is_amount(column):
        return phrase.where(column, "more", p.Constant(value="0", kind="quantity", unit=column.form[1]))
    return phrase.where(column, "any", None)


@remembered
def _truth_values(column: Column) -> list[str]:
    """How it writes "yes", if it holds only yes and no."""
    words, values = vocabulary(), column.survey.values
    if len(values) > len(words.yes_values) or column.kind == "entity":
        return []
    keys = {value: loose_key(value) for _, value in values}
    is_truth = set(keys.values()) <= words.yes_values | words.no_values
    return sorted(value for value, key in keys.items() if key in words.yes_values) if is_truth else []


@listed
def _figures(lattice: Lattice, at: int, column: Column) -> Iterator[tuple[p.Constant, p.Constant, Step]]:
    """The next number or time as values of the column: the first and the last that it covers."""
    for time, step in lattice.next(at, TimeTerm) if is_time(column) or plays(column, "time") else ():
        if time.form == "month":
            yield from [(time.first, time.last, step)] * (column.kind != "quantity")
        elif column.kind == "date":
            yield time.first, time.last, step
        elif holds_years(column) and len(str(time.first.value)) == len("1874"):
            yield *(p.Constant(value=each.value, kind="quantity") for each in (time.first, time.last)), step  # type: ignore[misc]
    for number, step in lattice.next(at, NumberTerm) if not is_time(column) else ():
        if (not number.is_ordinal or plays(column, "rank")) and (amount := amount_for(number, column)):
            yield amount, amount, step


def _equal(first: p.Constant, last: p.Constant) -> Tests:
    if first.kind is None:
        return (("in_month", first),)
    return (("equals", first),) if first == last else (("at_least", first), ("at_most", last))


def _until(
    lattice: Lattice, first: p.Constant, step: Step, joints: tuple[str, ...], column: Column
) -> Iterator[tuple[Tests, Step]]:
    for joint in lattice.past(step.at, joints):
        for _, last, second in _figures(lattice, joint.at, column):
            yield (("at_least", first), ("at_most", last)), _both(step, second)


def _tests(
    lattice: Lattice, at: int, phrases: Mapping[p.Test, tuple[str, ...]]
) -> Iterator[tuple[p.Test, Step]]:
    return ((test, step) for test, own in phrases.items() for step in lattice.past(at, own))


def _is_in_its_unit(lattice: Lattice, column: Column, step: Step) -> bool:
    """ "Over 5 km" needs no column's name."""
    numbers = (term for terms in lattice.terms.values() for term in terms if isinstance(term, NumberTerm))
    return any(term.end == step.at and term.unit for term in numbers)


def _both(first: Step, second: Step) -> Step:
    return Step(second.at, first.cost + second.cost, first.gap)
