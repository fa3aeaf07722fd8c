"""Questions for the difference between two figures: of two things, two columns or two counts."""

from collections.abc import Iterator

from livingkb_answer.compose.columns import is_amount, is_figure
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.measures import accumulates, columns_at, comparatives, graded
from livingkb_answer.compose.noun_phrases import NounPhrases
from livingkb_answer.compose.phrases import Parse, Phrase
from livingkb_answer.compose.vocabulary import vocabulary
from livingkb_answer.schema.kinds import Column, Kind
from livingkb_contracts.queries import plan as p

Costed = tuple[p.Plan, float]
_Pair = tuple[p.Plan, p.Plan, float]


def differences(lattice: Lattice, phrases: NounPhrases, at: int) -> Iterator[Costed]:
    for kind in phrases.kinds:
        for first, second, cost in _after_the_noun(lattice, phrases, kind, at):
            yield p.Difference(of=(first, second), absolute=True), cost
        for how in lattice.past(at, ("how many", "how much")):
            for column, is_greater, step in comparatives(lattice, how.at, kind):
                pairs = (
                    *_of_two_things(lattice, phrases, kind, step.at, "than", column),
                    *_of_two_columns(lattice, phrases, kind, step.at, "than", column),
                )
                for first, second, cost in pairs:
                    yield (
                        p.Difference(of=(first, second) if is_greater else (second, first)),
                        step.cost + cost,
                    )
        yield from _by_a_verb(lattice, phrases, kind, at)
    for how in lattice.past(at, ["how many"]):
        for is_more, some, others, cost in counted_pairs(lattice, phrases, how.at):
            if (one := count_of_rows(some)) and (other := count_of_rows(others)):
                yield p.Difference(of=(one, other) if is_more else (other, one)), cost


def _by_a_verb(lattice: Lattice, phrases: NounPhrases, kind: Kind, at: int) -> Iterator[Costed]:
    """As in "How much more does Ida earn than Jon?"."""
    for adjective in (
        e for how in lattice.past(at, ["how much"]) for e in graded(lattice, how.at, "comparative")
    ):
        for column in filter(is_amount, kind.columns.values()) if adjective.measure is None else ():
            pairs = _of_two_things(lattice, phrases, kind, adjective.step.at, "than", column, is_named=False)
            for first, second, cost in pairs:
                yield p.Difference(of=(first, second) if adjective.is_more else (second, first)), cost


def counted_pairs(
    lattice: Lattice, phrases: NounPhrases, at: int
) -> Iterator[tuple[bool, Phrase, Phrase, float]]:
    """As in "more lakes in Avik than in Brea", to the end of the question. The flag is false for "fewer"."""
    for adjective in (each for each in graded(lattice, at, "comparative") if each.measure is None):
        for first in phrases.starting(adjective.step.at):
            for than in lattice.past_operator(first.at, "than"):
                for second in phrases.described(first.phrase.kind, than.at):
                    rest = lattice.cost_to(second.at, lattice.size)
                    # "Than in Brea" must stand for all that was said of the first.
                    is_alike = second.phrase.has_noun or second.phrase.filtered == first.phrase.filtered
                    if rest is not None and is_alike and not second.phrase.is_named:
                        other = second.phrase.but(means_rows=first.phrase.means_rows)
                        yield adjective.is_more, first.phrase, other, first.cost + second.cost + rest


def count_of_rows(phrase: Phrase) -> p.Plan | None:
    is_plain = not (phrase.head or phrase.ranking or phrase.function or phrase.group)
    return phrase.but(function="count").plan() if is_plain else None


def _after_the_noun(lattice: Lattice, phrases: NounPhrases, kind: Kind, at: int) -> Iterator[_Pair]:
    """As in "the difference in area between A and B" and "the area difference between A and B"."""
    openings: list[tuple[Column | None, Step]] = []
    for noun in lattice.past_operator(at, "difference"):
        openings += [(None, noun), *((t.column, noun.then(s)) for t, s in columns_at(lattice, noun.at, kind))]
    for term, named in columns_at(lattice, at, kind):
        openings += [(term.column, named.then(s)) for s in lattice.past_operator(named.at, "difference")]
    for said, opening in openings:
        for start in (opening.at, *(step.at for step in lattice.past(opening.at, ["between"]))):
            found = [
                pair
                for column in kind.columns.values()
                if is_figure(column) and said in (None, column)
                for pair in _of_two_things(lattice, phrases, kind, start, "and", column, is_named=bool(said))
            ]
            for term, named in () if said else columns_at(lattice, start, kind):
                pairs = _of_two_columns(lattice, phrases, kind, named.at, "and", term.column)
                found += [(first, second, named.cost + cost) for first, second, cost in pairs]
            yield from ((first, second, opening.cost + cost) for first, second, cost in found)


def _of_two_things(
    lattice: Lattice,
    phrases: NounPhrases,
    kind: Kind,
    at: int,
    joint: str,
    column: Column,
    *,
    is_named: bool = True,
) -> Iterator[_Pair]:
    """The column's values for two things. Unless it `is_named` already, one of the two must name it."""
    for first in phrases.described(kind, at):
        starts = (Step(first.at), *lattice.past_inflected(first.at, vocabulary().getting))
        for step in (step for start in starts for step in _past_joint(lattice, start.at, joint)):
            for second in phrases.described(kind, step.at):
                both, rest = (first.phrase, second.phrase), lattice.cost_to(second.at, lattice.size)
                if rest is None or any(e.head not in (None, column) or e.is_bare or e.choice for e in both):
                    continue
                one, other = (_figure_of(_with_shared(each, both), column, both) for each in both)
                if one and other and (is_named or any(each.head for each in both)):
                    yield one, other, first.cost + step.cost + second.cost + rest


def _of_two_columns(
    lattice: Lattice, phrases: NounPhrases, kind: Kind, at: int, joint: str, column: Column
) -> Iterator[_Pair]:
    """As in "more gold than silver did Avik win"."""
    for step in _past_joint(lattice, at, joint) if is_amount(column) else ():
        for term, named in columns_at(lattice, step.at, kind):
            start = Parse(Phrase(kind, kind.plan, term.column), named.at, step.cost + named.cost)
            for each in (
                phrases.extended([start]) if is_amount(term.column) and term.column is not column else ()
            ):
                phrase, rest = each.phrase, lattice.cost_to(each.at, lattice.size)
                one, other = (_figure_of(phrase, own, (phrase,)) for own in (column, term.column))
                if rest is not None and one and other and not phrase.is_bare:
                    yield one, other, each.cost + rest


def _with_shared(phrase: Phrase, both: tuple[Phrase, Phrase]) -> Phrase:
    """In "between A and B in 2021" the year is of both, and in "A in 2020 and in 2021" the name is."""
    other = both[1] if phrase is both[0] else both[0]
    is_parallel = (phrase.is_named and other.is_named) or set(phrase.filtered) & set(other.filtered)
    rows, own = other.rows, {column.name for column in phrase.filtered}
    while is_parallel and isinstance(rows, p.Filter):
        if rows.property not in own:
            phrase = phrase.but(rows=rows.model_copy(update={"of": phrase.rows}))
        rows = rows.of
    return phrase.among(rows) if is_parallel and other.is_named and not phrase.is_named else phrase


def _figure_of(phrase: Phrase, column: Column, both: tuple[Phrase, ...]) -> p.Plan | None:
    """In "the total of A and B" the word holds for both, and sales of several rows are their total."""
    function = next((each.function for each in both if each.function), None)
    has_many = not (phrase.ranking or (phrase.is_named and not phrase.kind.has_repeats))
    if function is None and has_many and accumulates(phrase.kind, column) and not phrase.kind.is_a_place:
        function = "sum"
    return phrase.but(head=column, function=function).plan()


def _past_joint(lattice: Lattice, at: int, joint: str) -> list[Step]:
    return list(lattice.past_operator(at, joint) if joint == "than" else lattice.past(at, [joint]))
