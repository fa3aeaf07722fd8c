"""The conditions that give a column a value, or ask whether it has one: "in Texas", "with a nickname"."""

from collections.abc import Iterator

from livingkb_answer.compose.columns import (
    is_amount,
    is_time,
    locates,
    names_of,
    plays,
    truth_values,
)
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.measures import columns_at
from livingkb_answer.compose.phrases import Parse, Phrase
from livingkb_answer.compose.ranges import Tests, figure_tests
from livingkb_answer.compose.terms import TimeTerm, ValueTerm
from livingkb_answer.compose.values import any_of
from livingkb_answer.compose.vocabulary import vocabulary
from livingkb_answer.schema.kinds import Column
from livingkb_contracts.queries import plan as p

_UNNAMED_COLUMN, _UNNAMED_PLACE, _ANY_VALUE = 1.0, 0.5, 2.0
_PERIOD, _ROLE, _NO_RESTRICTION = 0.25, 0.25, 1.0
_HAVING = frozenset({"have", "has", "had", "with"})
_MOST_ALTERNATIVES, _LONGEST_ATTRIBUTE = 6, 2


def conditions(lattice: Lattice, phrase: Phrase, at: int) -> Iterator[Parse]:
    yield from _by_values(lattice, phrase, at)
    for column, tests, step in figure_tests(lattice, phrase.kind, at):
        found, operand = tested(phrase, column, tests), tests[0][1]
        if isinstance(operand, p.Or) and "and" in lattice.tokens.words(at, step.at):
            found = found.but(conjoined=operand, choice=phrase.choice)
        yield Parse(found, step.at, step.cost)
    yield from _by_presence(lattice, phrase, at)
    yield from _by_period(lattice, phrase, at)


def attributes(lattice: Lattice, phrase: Phrase, at: int) -> Iterator[Parse]:
    """Those that can stand before a noun: "Energy", "landlocked", "2005"."""
    yield from _by_values(lattice, phrase, at, is_attribute=True)
    for column, tests, step in figure_tests(lattice, phrase.kind, at):
        is_short = step.at - (at + len(lattice.gap(at))) <= _LONGEST_ATTRIBUTE
        if is_short and (is_time(column) or plays(column, "rank")):
            yield Parse(tested(phrase, column, tests), step.at, step.cost)
    for term, step in columns_at(lattice, at, phrase.kind):
        if truth_values(term.column):
            yield Parse(_having(phrase, term.column), step.at, step.cost)


def is_self_relation(phrase: Phrase, column: Column) -> bool:
    return phrase.kind in column.targets


def is_a_role(phrase: Phrase, column: Column) -> bool:
    """Whether it is between two things of one kind, so that only the wording tells which is which."""
    return column.names_its_rows or (is_self_relation(phrase, column) and not column.declared.symmetric)


def tested(phrase: Phrase, column: Column, tests: Tests) -> Phrase:
    for test, operand in tests:
        phrase = phrase.where(column, test, operand)
        phrase = (
            phrase.but(choice=column) if isinstance(operand, p.Or) and _is_exact(operand, column) else phrase
        )
    return phrase


def _by_values(lattice: Lattice, phrase: Phrase, at: int, *, is_attribute: bool = False) -> Iterator[Parse]:
    for term, named in () if is_attribute else columns_at(lattice, at, phrase.kind):
        column = term.column
        for _, parse, gap in (
            () if is_self_relation(phrase, column) else _values(lattice, phrase, named.at, column)
        ):
            # "The capital of Avik" is not a capital that is Avik.
            is_a_name = column.kind == "entity" and not (phrase.head or phrase.has_noun)
            is_owned = "of" in gap and (is_a_name or column.names_its_rows)
            # Nor are those who manage Bo managed by Bo, nor is what Bo assigned assigned to Bo.
            is_its_object = term.is_of_an_agent and "by" not in (*gap, lattice.tokens.word(named.at - 1))
            is_its_object |= (
                "by" in gap and term.is_verb and any(name.endswith("ee") for name in names_of(column))
            )
            if not (is_owned or is_its_object):
                yield parse.plus(named.cost)
    for value, parse, gap in _values(lattice, phrase, at, None):
        column = value.column
        if truth_values(column) or (is_self_relation(phrase, column) and not column.declared.within):
            continue
        for term, named in columns_at(lattice, parse.at, phrase.kind):
            is_owner = column.names_its_rows and not (term.is_of_an_agent or "as" in named.gap)
            if term.column is column and not (is_owner or (is_attribute and named.gap)):
                yield Parse(parse.phrase, named.at, parse.cost + named.cost)
        if _speaks_for_itself(lattice, value, at, gap):
            is_linked = column.kind == "entity" and not phrase.kind.type_is_guessed
            yield parse.plus(_UNNAMED_PLACE if locates(column) else _UNNAMED_COLUMN + _ROLE * is_linked)


def _speaks_for_itself(lattice: Lattice, value: ValueTerm, at: int, gap: tuple[str, ...]) -> bool:
    """Whether it can do without its column's name. In "closed by Bo", Bo is not just anyone in the row."""
    column = value.column
    is_backwards = plays(column, "origin" if "to" in gap else "destination") and {"to", "from"} & {*gap}
    is_an_agent = gap == ("by",) and lattice.follows_an_event(at) and lattice.is_capitalised(value)
    return not (is_backwards or is_an_agent or value.needs_its_column or column.names_its_rows)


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
                longer, end = [*terms, term], step.then(joint).then(after)
                yield from [(longer, word, end)] if word else _listed(lattice, longer, end)


def _joined(phrase: Phrase, terms: list[ValueTerm], joint: str) -> Iterator[tuple[Phrase, float]]:
    """With "and", a list must hold them all, where a cell with one value can only be any of them."""
    column, values = terms[0].column, any_of([each.operand for each in terms])
    each_rows = tuple(phrase.where(column, each.test, each.operand).rows for each in terms)
    if joint == "and" and column.survey.has_lists:
        yield phrase.but(rows=p.And(of=each_rows)), 0
    elif len({each.test for each in terms}) == 1:
        either = phrase.where(column, terms[0].test, values)
        is_conjoined = joint == "and" and isinstance(values, p.Or) and len(values.of) == len(terms)
        if is_conjoined or joint != "and" or not phrase.spans_rows:
            choice = column if joint == "or" else phrase.choice
            yield either.but(conjoined=values if is_conjoined else phrase.conjoined, choice=choice), 0
    elif joint != "and" or not phrase.spans_rows:
        yield phrase.but(rows=p.Or(of=each_rows), choice=column if joint == "or" else phrase.choice), 0


def _by_presence(lattice: Lattice, phrase: Phrase, at: int) -> Iterator[Parse]:
    """As in "landlocked", "with a nickname" and "without goals"."""
    for term, step in columns_at(lattice, at, phrase.kind):
        column = term.column
        if truth_values(column):
            yield Parse(_having(phrase, column), step.at, step.cost)
        elif column is not phrase.head and not term.is_verb and _HAVING.intersection(step.gap):
            yield Parse(_having(phrase, column), step.at, step.cost + _ANY_VALUE)
        elif term.is_verb and _is_always_dated(phrase, column) and "by" in lattice.gap(step.at):
            # In "began by succession", the verb is true of every row.
            yield Parse(phrase, step.at, step.cost + _NO_RESTRICTION)
    for start in (Step(at), *lattice.past_inflected(at, vocabulary().getting)):
        for name in ("some", "none"):
            for opening in lattice.past_operator(start.at, name):
                for term, step in columns_at(lattice, opening.at, phrase.kind):
                    having = _having(phrase, term.column)
                    lacking = phrase.without(_having(phrase.but(rows=phrase.kind.plan), term.column).rows)
                    if start.at == at or is_amount(term.column):
                        cost = start.cost + opening.cost + step.cost
                        yield Parse(lacking if name == "none" else having, step.at, cost)


def _by_period(lattice: Lattice, phrase: Phrase, at: int) -> Iterator[Parse]:
    """As in "president in 1930", after a value that has a start and an end."""
    if not any(column.survey.has_periods for column in phrase.filtered):
        return
    for time, step in lattice.next(at, TimeTerm):
        if time.form != "month" and {"in", "on", "during"}.intersection(step.gap):
            period = p.Period(first=str(time.first.value), last=str(time.last.value))
            yield Parse(
                phrase.but(rows=p.At(of=phrase.rows, periods=(period,))), step.at, step.cost + _PERIOD
            )


def _is_always_dated(phrase: Phrase, column: Column) -> bool:
    return is_time(column) and column.survey.subjects >= phrase.kind.entities


def _having(phrase: Phrase, column: Column) -> Phrase:
    if yes := truth_values(column):
        return phrase.where(column, "equals", any_of([p.Constant(value=each) for each in yes]))
    if is_amount(column):
        return phrase.where(column, "more", p.Constant(value="0", kind="quantity", unit=column.form[1]))
    return phrase.where(column, "any", None)


def _is_exact(figures: p.Or, column: Column) -> bool:
    """Whether the column's values can say which of the figures it is. A day is not "2007"."""
    lengths = {len(value) for kind, value in column.survey.values if kind == "date"}
    return all(lengths <= {len(str(each.value))} for each in figures.of if isinstance(each, p.Constant))
