"""Superlatives, ordinals and "top five"."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from livingkb_answer.compose.columns import (
    YEARS,
    has_repeats,
    header_words,
    hints_at,
    holds_clock_times,
    holds_places,
    is_amount,
    is_figure,
    is_time,
    plays,
)
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.measures import (
    Degree,
    Graded,
    accumulates,
    columns_at,
    direction,
    graded,
    measured_by,
    time_columns,
)
from livingkb_answer.compose.phrases import Parse, Phrase, Ranking, Tally
from livingkb_answer.compose.tallies import Tallies, count_of
from livingkb_answer.compose.terms import NumberTerm
from livingkb_answer.compose.vocabulary import vocabulary
from livingkb_answer.schema.kinds import Column
from livingkb_contracts.queries import plan as p

_IMPLIED, _BY_ROW = 0.5, 0.5


class Rankings:
    def __init__(self, lattice: Lattice, noun_phrases: Callable[[int], list[Parse]]) -> None:
        self._lattice, self._tallies = lattice, Tallies(lattice, noun_phrases)

    def at(self, phrase: Phrase, at: int, *, before_the_head: bool) -> Iterator[Parse]:
        if phrase.ranking:
            yield from self._by_a_named_column(phrase, phrase.ranking, at)
            if phrase.ranking.by is not None:
                return
        verbs = () if before_the_head else self._lattice.past_inflected(at, vocabulary().getting)
        for start in (Step(at), *verbs):
            for parse in self._counted_rankings(phrase, start.at, before_the_head=before_the_head):
                if start.at == at or _is_by_an_amount(parse.phrase.ranking):
                    yield parse.plus(start.cost)
        if before_the_head and phrase.plural and not phrase.ranking:
            # "Which three countries are largest?"
            for (take, _), count in self._counts(at):
                if take > 1:
                    yield Parse(phrase.but(ranking=Ranking(None, True, take)), count.at, count.cost)
        elif not (before_the_head or phrase.threshold):
            yield from self._tallies.thresholds(phrase, at)

    def _counted_rankings(self, phrase: Phrase, at: int, *, before_the_head: bool) -> Iterator[Parse]:
        for (take, skip), count in self._counts(at):
            for ranking, step, is_open in self._rankings(phrase, count.at, before_the_head=before_the_head):
                # In "the states on the largest river", it is the river that is largest.
                is_alone = ranking.is_implied or ranking.by is phrase.head
                if before_the_head or not (is_alone and self._lattice.starts_a_noun(step.at)):
                    most = max(take, ranking.take, phrase.ranking.take if phrase.ranking else 1)
                    ranked = phrase.but(ranking=replace(ranking, take=most, skip=skip or ranking.skip))
                    yield Parse(ranked, step.at, count.cost + step.cost, is_open)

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
            adjectives += graded(lattice, at, "comparative") if lattice.has(["or"]) else []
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
        is_of_the_head = head and (before_the_head or phrase.is_whole)
        if head and is_of_the_head and (descending := direction(adjective, head)) is not None:
            yield Ranking(head, descending), step, False
        # "The largest capital" is not the capital of the largest country.
        if not (head and (head.targets or holds_places(head)) and (is_of_the_head or not phrase.is_named)):
            yield from ((each, at, False) for each, at in _implied(phrase, adjective))
        for term, named in columns_at(self._lattice, step.at, phrase.kind):
            column = term.column
            if before_the_head and (head is not None and is_figure(head)):
                continue
            if (descending := direction(adjective, column)) is not None and column is not head:
                # "The region with the most sales" goes by their total.
                has_many = has_repeats(head) if head else phrase.kind.has_repeats and not phrase.means_rows
                is_a_total = (
                    has_many
                    and accumulates(phrase.kind, column)
                    and (not adjective.measure or hints_at(column, "trade"))
                )
                yield Ranking(column, descending), step.then(named).plus(_BY_ROW * bool(is_a_total)), False
        if adjective.measure in (None, "size", "height"):
            for tally, end, is_open in self._tallies.at(
                phrase, step.at, adjective, before_the_head=before_the_head
            ):
                yield Ranking(tally, adjective.is_more), step.then(end), is_open

    def _after_a_column(self, phrase: Phrase, at: int) -> Iterator[tuple[Ranking, Step]]:
        """As in "weighs the most", "was founded first" and "borders the most states"."""
        lattice = self._lattice
        degrees: tuple[Degree, ...] = (
            ("superlative", "comparative") if lattice.has(["or"]) else ("superlative",)
        )
        for term, named in columns_at(lattice, at, phrase.kind):
            column = term.column
            for adjective in (each for degree in degrees for each in graded(lattice, named.at, degree)):
                step = named.then(adjective.step)
                if (descending := direction(adjective, column)) is not None:
                    is_a_total = (
                        accumulates(phrase.kind, column) and phrase.kind.has_repeats and not phrase.means_rows
                    )
                    yield Ranking(Tally("sum", column) if is_a_total else column, descending), step
                for end in self._tallies.past_values(column, step.at) if adjective.measure is None else ():
                    yield Ranking(count_of(phrase, term), adjective.is_more), step.then(end)
            for name in ("first", "last") if is_time(column) else ():
                for step in lattice.past_operator(named.at, name):
                    yield Ranking(column, name == "last"), named.then(step)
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
                for take, step in [(n, opening.then(s)) for n, s in numbers if n and n not in YEARS] or [
                    (1, opening)
                ]:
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
                            yield Ranking(term.column, descending, take), step.then(named)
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
        kind, is_of_the_table = phrase.kind, self._lattice.has(("listed", "table", "chart", "list", "sheet"))
        if name in ("top", "bottom"):
            yield from ((each, _BY_ROW) for each in ranks)
            is_a_place = is_of_the_table or self._lattice.has([f"at the {name}"])
            yield from [(p.ROW_ORDER, _BY_ROW)] * (is_a_place and word == name)
            yield from [(None, _BY_ROW)] * (word == name)
            yield from [(phrase.head, 0)] if phrase.head and is_amount(phrase.head) and word == name else []
            return
        if phrase.head and is_time(phrase.head) and not is_of_the_table:
            yield phrase.head, 0
            return
        is_of_time = word in ("earliest", "latest", "recent", "recently")
        times = [(each, cost) for each, cost in time_columns(kind) if is_figure(each)]
        if any(each.survey.has_periods for each in phrase.filtered):
            # "The first president" goes by the terms' own dates.
            yield from ((each, _BY_ROW) for each, _ in times if each.survey.has_lists)
            return
        yield from (
            (each, _BY_ROW + (cost and is_of_the_table)) for each, cost in times if not is_of_the_table
        )
        # "The last flight" goes by a clock, whose times cannot be put in order.
        has_a_clock = any(map(holds_clock_times, kind.columns.values())) and not times
        if not is_of_time and kind.is_table and (is_of_the_table or not has_a_clock):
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
                for tally, step, is_open in self._tallies.at(phrase, by.at, None, before_the_head=False):
                    yield Parse(phrase.but(ranking=replace(ranking, by=tally)), step.at, step.cost, is_open)
        elif was_time:
            for verb in self._lattice.past_inflected(at, vocabulary().happening):
                if isinstance(ranking.by, Column) and plays(ranking.by, "time"):
                    yield Parse(phrase, verb.at, verb.cost + _IMPLIED)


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


def _implied(phrase: Phrase, adjective: Graded) -> Iterator[tuple[Ranking, Step]]:
    """By the adjective's own measure, or by a column that is yet to be named."""
    step = adjective.step.plus(_IMPLIED)
    for column, is_more, cost in measured_by(phrase.kind, adjective.measure):
        yield Ranking(column, adjective.is_more == is_more, is_implied=True), step.plus(cost)
    if adjective.measure in ("size", "height"):
        yield Ranking(None, adjective.is_more, is_implied=True), step


def _is_by_an_amount(ranking: Ranking | None) -> bool:
    if ranking is None or ranking.is_implied:
        return False
    column = ranking.by.column if isinstance(ranking.by, Tally) else ranking.by
    return isinstance(column, Column) and is_amount(column)
