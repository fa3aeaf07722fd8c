"""Superlatives, ordinals and "top five", and the tallies that things are ranked or chosen by."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from livingkb_answer.compose.conditions import bounds
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.measures import (
    Graded,
    columns_at,
    direction,
    graded,
    is_amount,
    is_figure,
    is_time,
    measured_by,
    time_columns,
)
from livingkb_answer.compose.phrases import Parse, Phrase, Ranking, Tally
from livingkb_answer.compose.terms import KindTerm, NumberTerm
from livingkb_answer.compose.vocabulary import vocabulary
from livingkb_answer.compose.wording import header_words, plays
from livingkb_answer.schema.kinds import Column
from livingkb_answer.schema.survey import ColumnSurvey
from livingkb_contracts.ontology.model import Property
from livingkb_contracts.queries import plan as p

NounPhrases = Callable[[int], list[Parse]]

_IMPLIED, _BY_ROW = 0.5, 0.5
# What a count is compared with is read as a value of this column.
_COUNTS = Column("", Property(value="quantity"), "", ColumnSurvey(forms=Counter({("quantity", None): 1})))


class Rankings:
    def __init__(self, lattice: Lattice, noun_phrases: NounPhrases) -> None:
        self._lattice, self._noun_phrases = lattice, noun_phrases

    def at(self, phrase: Phrase, at: int, *, before_the_head: bool) -> Iterator[Parse]:
        if phrase.ranking:
            yield from self._by_a_named_column(phrase, phrase.ranking, at)
            if phrase.ranking.by is not None:
                return
        verbs = self._lattice.past_inflected(at, vocabulary().getting)
        for start in (Step(at), *(() if before_the_head else verbs)):
            for (take, skip), count in self._counts(start.at):
                for ranking, step, is_open in self._rankings(
                    phrase, count.at, before_the_head=before_the_head
                ):
                    if start.at > at and not _is_by_an_amount(ranking):
                        continue
                    take = max(take, phrase.ranking.take if phrase.ranking else 1)
                    ranking = replace(ranking, take=max(take, ranking.take), skip=skip or ranking.skip)
                    yield Parse(
                        phrase.but(ranking=ranking), step.at, start.cost + count.cost + step.cost, is_open
                    )
        if before_the_head and phrase.plural and not phrase.ranking:
            # "Which three countries are largest?"
            for (take, _), count in self._counts(at):
                yield from [Parse(phrase.but(ranking=Ranking(None, True, take)), count.at, count.cost)] * (
                    take > 1
                )
        elif not (before_the_head or phrase.threshold):
            yield from self._thresholds(phrase, at)

    def _counts(self, at: int) -> Iterator[tuple[tuple[int, int], Step]]:
        """How many to take and to skip: "five", "top five" or "second"."""
        yield (1, 0), Step(at)
        for top in (Step(at), *self._lattice.past(at, ["top"])):
            for number, step in self._lattice.next(top.at, NumberTerm):
                if number.whole and number.whole > 1 and not (number.is_ordinal and top.at > at):
                    yield (1, number.whole - 1) if number.is_ordinal else (number.whole, 0), step

    def _rankings(
        self, phrase: Phrase, at: int, *, before_the_head: bool
    ) -> Iterator[tuple[Ranking, Step, bool]]:
        lattice = self._lattice
        adjectives = list(graded(lattice, at, "superlative"))
        if not before_the_head:
            # "Which is larger, Avik or Brea?"
            is_a_choice = "or" in lattice.tokens.words(0, lattice.size)
            adjectives += graded(lattice, at, "comparative") if is_a_choice else []
        for adjective in adjectives:
            yield from self._by_adjective(phrase, adjective, before_the_head=before_the_head)
        for ranking, step in self._by_position(phrase, at):
            yield ranking, step, False
        if not before_the_head:
            yield from ((ranking, step, False) for ranking, step in self._after_a_column(phrase, at))

    def _by_adjective(
        self, phrase: Phrase, adjective: Graded, *, before_the_head: bool
    ) -> Iterator[tuple[Ranking, Step, bool]]:
        step, head = adjective.step, phrase.head
        if head and is_figure(head) and (before_the_head or phrase.is_whole):
            if (descending := direction(adjective, head)) is not None:
                yield Ranking(head, descending), step, False
        for column, is_more, cost in measured_by(phrase.kind, adjective.measure):
            ranking = Ranking(column, adjective.is_more == is_more, is_implied=True)
            yield ranking, step._replace(cost=step.cost + cost + _IMPLIED), False
        if adjective.measure in ("size", "height"):
            yield (
                Ranking(None, adjective.is_more, is_implied=True),
                step._replace(cost=step.cost + _IMPLIED),
                False,
            )
        for term, named in columns_at(self._lattice, step.at, phrase.kind):
            if (descending := direction(adjective, term.column)) is not None and term.column is not head:
                yield Ranking(term.column, descending), _after(step, named), False
        if adjective.measure in (None, "size", "height"):
            for tally, end, is_open in self._tallies(
                phrase, step.at, adjective, before_the_head=before_the_head
            ):
                yield Ranking(tally, adjective.is_more), _after(step, end), is_open

    def _after_a_column(self, phrase: Phrase, at: int) -> Iterator[tuple[Ranking, Step]]:
        """ "weighs the most", "was founded first", "borders the most states", "has the highest point"."""
        lattice = self._lattice
        for term, named in columns_at(lattice, at, phrase.kind):
            column = term.column
            for adjective in (
                *graded(lattice, named.at, "superlative"),
                *graded(lattice, named.at, "comparative"),
            ):
                if lattice.tokens.word(adjective.step.at) == "than":
                    continue
                if (descending := direction(adjective, column)) is not None:
                    yield Ranking(column, descending), _after(named, adjective.step)
                for end in self._values_of(column, adjective.step.at) if adjective.measure is None else ():
                    yield (
                        Ranking(_count_of(phrase, column), adjective.is_more),
                        _after(_after(named, adjective.step), end),
                    )
            for name in ("first", "last") if is_time(column) else ():
                yield from (
                    (Ranking(column, name == "last"), _after(named, s))
                    for s in lattice.past_operator(named.at, name)
                )
            if not (term.plural or column is phrase.head) and (ranking := superlative_in(column, phrase)):
                yield ranking, named

    def _by_position(self, phrase: Phrase, at: int) -> Iterator[tuple[Ranking, Step]]:
        """ "first" is by the table's order, or by its dates. If those differ, the asker is asked."""
        lattice, kind = self._lattice, phrase.kind
        ranks = [each for each in kind.columns.values() if plays(each, "rank") and each.kind == "quantity"]
        for name in ("first", "last", "top", "bottom"):
            descending = name in ("last", "bottom")
            for opening in lattice.past_operator(at, name):
                numbers = [
                    (n.whole, s)
                    for n, s in lattice.next(opening.at, NumberTerm)
                    if not n.is_ordinal and not s.gap
                ]
                for take, step in ((1, opening), *((n, _after(opening, s)) for n, s in numbers if n)):
                    for by, cost in self._orders(phrase, name, ranks, lattice.tokens.word(opening.at - 1)):
                        is_reversed = by is None or (
                            by is phrase.head and name in ("top", "bottom") and by not in ranks
                        )
                        ranking = Ranking(by, descending != is_reversed, take, is_implied=True)
                        yield ranking, step._replace(cost=step.cost + cost)
                    for term, named in (
                        columns_at(lattice, step.at, kind) if name in ("first", "last") else ()
                    ):
                        if is_time(term.column) and term.is_verb:
                            yield Ranking(term.column, descending, take), _after(step, named)
        for number, step in lattice.next(at, NumberTerm):
            if number.is_ordinal and number.whole and number.whole > 1:
                for by, cost in self._orders(phrase, "first", ranks, ""):
                    yield (
                        Ranking(by, False, 1, number.whole - 1, True),
                        step._replace(cost=step.cost + cost + _BY_ROW),
                    )

    def _orders(
        self, phrase: Phrase, name: str, ranks: list[Column], word: str
    ) -> Iterator[tuple[Column | str | None, float]]:
        kind, words = phrase.kind, self._lattice.tokens.words(0, self._lattice.size)
        is_of_the_table = not {"listed", *vocabulary().table_nouns}.isdisjoint(words)
        if name in ("top", "bottom"):
            yield from ((each, _BY_ROW) for each in ranks)
            yield from [(p.ROW_ORDER, _BY_ROW)] * (is_of_the_table and word == name)
            yield from [(None, _BY_ROW)] * (word == name)
            yield from [(phrase.head, 0)] if phrase.head and is_amount(phrase.head) and word == name else []
            return
        if phrase.head and is_time(phrase.head) and not is_of_the_table:
            yield phrase.head, 0
            return
        is_of_time = word in ("earliest", "latest", "recent", "recently")
        times = [(each, cost) for each, cost in time_columns(kind) if is_figure(each)]
        yield from (
            (each, _BY_ROW + (cost and is_of_the_table)) for each, cost in times if not is_of_the_table
        )
        if not is_of_time and kind.is_table:
            yield p.ROW_ORDER, _BY_ROW

    def _by_a_named_column(self, phrase: Phrase, ranking: Ranking, at: int) -> Iterator[Parse]:
        """ "… by area", or "… added" after "the first company"."""
        if not (ranking.is_implied or ranking.by is None):
            return
        was_time = ranking.by == p.ROW_ORDER or (isinstance(ranking.by, Column) and is_time(ranking.by))
        for term, step in columns_at(self._lattice, at, phrase.kind):
            is_said = {"by", "in", "of", "on"}.intersection(step.gap) or (term.is_verb and was_time)
            if is_said and is_figure(term.column) and is_time(term.column) == was_time:
                was_rank = isinstance(ranking.by, Column) and plays(ranking.by, "rank")
                descending = ranking.descending != (was_rank != plays(term.column, "rank"))
                named = replace(ranking, by=term.column, descending=descending, is_implied=False)
                yield Parse(phrase.but(ranking=named), step.at, step.cost)
        if ranking.by is None:
            for by in self._lattice.past(at, ["by"]):
                for tally, step, is_open in self._tallies(phrase, by.at, None, before_the_head=False):
                    yield Parse(phrase.but(ranking=replace(ranking, by=tally)), step.at, step.cost, is_open)
        elif was_time:
            for verb in self._lattice.past_inflected(at, vocabulary().happening):
                if isinstance(ranking.by, Column) and plays(ranking.by, "time"):
                    yield Parse(phrase, verb.at, verb.cost + _IMPLIED)

    def _thresholds(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """ "with more than five companies", "that border at least two states"."""
        lattice = self._lattice
        for tests, step in bounds(lattice, at, _COUNTS):
            for tally, end, is_open in self._tallies(phrase, step.at, None, before_the_head=False):
                if len(tests) == 1 and tally.function.startswith("count"):
                    yield Parse(
                        phrase.but(threshold=(tally, *tests[0])), end.at, step.cost + end.cost, is_open
                    )
        for term, named in columns_at(lattice, at, phrase.kind):
            for tests, step in bounds(lattice, named.at, _COUNTS):
                for end in self._values_of(term.column, step.at) if len(tests) == 1 else ():
                    threshold = (_count_of(phrase, term.column), *tests[0])
                    yield Parse(phrase.but(threshold=threshold), end.at, named.cost + step.cost + end.cost)

    def _tallies(
        self, phrase: Phrase, at: int, adjective: Graded | None, *, before_the_head: bool
    ) -> Iterator[tuple[Tally, Step, bool]]:
        lattice, kind = self._lattice, phrase.kind
        is_grouped = phrase.head is not None or kind.has_repeats
        if is_grouped and adjective and adjective.measure is None:
            yield from ((Tally(), step, False) for step in lattice.past_operator(at, "often"))
            if not before_the_head and lattice.cost_to(at, lattice.size) is not None:
                yield Tally(), Step(at, _IMPLIED), False
        if before_the_head:
            return
        for function in ("sum", "mean") if is_grouped else ():
            for opening in lattice.maybe_past(at, function):
                for term, step in columns_at(lattice, opening.at, kind):
                    is_said = opening.at > at
                    if is_amount(term.column) and (
                        is_said or (function == "sum" and adjective and not adjective.measure)
                    ):
                        yield Tally(function, term.column), _after(opening, step), False  # type: ignore[arg-type]
        for count in lattice.maybe_past(at, "count"):
            if adjective and adjective.measure and count.at == at:
                continue
            for distinct in lattice.maybe_past(count.at, "distinct"):
                for term, step in columns_at(lattice, distinct.at, kind):
                    if (
                        not is_figure(term.column)
                        and term.column is not phrase.head
                        and (is_grouped or term.column.survey.has_lists)
                    ):
                        yield _count_of(phrase, term.column), step, False
                        for end in self._values_of(term.column, step.at):
                            yield _count_of(phrase, term.column), _after(step, end), False
            yield from self._counts_of_things(phrase, count.at, is_grouped=is_grouped)

    def _counts_of_things(
        self, phrase: Phrase, at: int, *, is_grouped: bool
    ) -> Iterator[tuple[Tally, Step, bool]]:
        for term, step in self._lattice.next(at, KindTerm):
            if term.kind is phrase.kind and is_grouped and (phrase.head or term.means_rows):
                yield Tally(), step, False
        for other in self._noun_phrases(at) if phrase.head is None else ():
            if other.phrase.kind is phrase.kind or other.phrase.head or not other.phrase.plural:
                continue
            links = [each for each in other.phrase.kind.columns.values() if phrase.kind in each.targets]
            for column in links if (plan := other.phrase.plan()) and not other.phrase.ranking else ():
                yield Tally("count", column, plan), Step(other.at, other.cost + _IMPLIED), True
                for term, named in columns_at(self._lattice, other.at, other.phrase.kind):
                    yield from [
                        (Tally("count", column, plan), Step(named.at, other.cost + named.cost), False)
                    ] * (term.column is column)

    def _values_of(self, column: Column, at: int) -> Iterator[Step]:
        """Past a noun for all of the column's values: "states" after "borders"."""
        for count in self._lattice.maybe_past(at, "count"):
            for other in self._lattice.maybe_past(count.at, "other"):
                for term, step in self._lattice.next(other.at, KindTerm):
                    if term.kind in column.targets or (
                        column.survey.has_lists and column.name in term.kind.columns
                    ):
                        yield step


def superlative_in(column: Column, phrase: Phrase) -> Ranking | None:
    """ "Highest point" ranks by "Highest elevation"."""
    words = header_words(column)
    for adjective in vocabulary().adjectives:
        if adjective.superlative in words:
            alike = [
                e
                for e in phrase.kind.columns.values()
                if adjective.superlative in header_words(e) and is_amount(e)
            ]
            if column in alike or len(alike) == 1:
                return Ranking(column if column in alike else alike[0], adjective.is_more)
    return None


def _count_of(phrase: Phrase, column: Column) -> Tally:
    return Tally("count_distinct" if phrase.head or phrase.kind.has_repeats else "count", column)


def _is_by_an_amount(ranking: Ranking) -> bool:
    column = ranking.by.column if isinstance(ranking.by, Tally) else ranking.by
    return isinstance(column, Column) and is_amount(column) and not ranking.is_implied


def _after(first: Step, second: Step) -> Step:
    return Step(second.at, first.cost + second.cost, first.gap)
