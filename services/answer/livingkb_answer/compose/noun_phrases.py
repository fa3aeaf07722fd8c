"""Noun phrases: a head, with what stands before and after it, found by a best-first search."""

import heapq
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count
from typing import Any

from livingkb_answer.compose.columns import (
    holds_places,
    is_amount,
    is_figure,
    is_time,
    numbered_nouns,
    plays,
)
from livingkb_answer.compose.conditions import attributes, conditions, is_self_relation, tested
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.measures import columns_at, direction, graded, time_columns
from livingkb_answer.compose.memo import listed
from livingkb_answer.compose.phrases import Parse, Phrase, Ranking, Tally
from livingkb_answer.compose.ranges import bounds
from livingkb_answer.compose.rankings import Rankings, superlative_in
from livingkb_answer.compose.relations import Relations
from livingkb_answer.compose.terms import ColumnTerm, KindTerm, NameTerm, ValueTerm
from livingkb_answer.compose.values import any_of
from livingkb_answer.compose.vocabulary import vocabulary
from livingkb_answer.schema.kinds import Column, Kind
from livingkb_contracts.queries import plan as p
from livingkb_english.morphology import is_plural
from livingkb_english.word_lists import word_list, word_set

# At each position, the search keeps this many phrases for a head, and none this much dearer than the best.
_BEAM, _WIDTH = 6, 1.75
_MOST_STEPS = 6_000
_LONGEST_OPENING = 9
_MOST_NAMES = 5
_PAST_A_NOUN, _INTO_A_CLAUSE, _APPOSITION, _IDLE, _NAMESAKES = 1.0, 2.0, 1.5, 0.5, 0.5
_FINITE = word_set("$finite_be $forms_of_have $forms_of_do")
_FORMS_OF_DO = word_list("$forms_of_do")
_TOTALS: tuple[p.Function, ...] = ("sum", "mean")
_SPANS: tuple[p.Span, ...] = ("year", "month")
_MOST_SORTED = 1_000
_VALUE_AS_NOUN = 1.5
_INSIDE_A_PHRASE = frozenset({"'s", "of", "the", "all", "listed"})
_OPPOSITES = {"more": "at_most", "less": "at_least", "at_least": "less", "at_most": "more"}


class TooManyReadings(Exception):
    """The question has more ways to be read than the search may try."""


class NounPhrases:
    def __init__(self, lattice: Lattice, kinds: list[Kind]) -> None:
        self._lattice, self.kinds = lattice, kinds
        self.rankings = Rankings(lattice, self.inner)
        self.relations = Relations(lattice, self.inner, self.described)
        self._inner: dict[int, list[Parse]] = {}
        self._described: dict[tuple[Kind, int], list[Parse]] = {}
        self._steps = count()
        self.memo: dict[Hashable, Any] = {}

    def inner(self, at: int) -> list[Parse]:
        """Those that start here, inside another phrase."""
        if at not in self._inner:
            self._inner[at] = []  # A phrase cannot begin with itself.
            self._inner[at] = [
                each._replace(is_open=each.phrase.has_noun) for each in self.starting(at, is_inner=True)
            ]
        return self._inner[at]

    def described(self, kind: Kind, at: int) -> list[Parse]:
        """The kind's phrases that start here, and those with only conditions for words."""
        if (kind, at) not in self._described:
            self._described[kind, at] = []
            headless = Parse(Phrase(kind, kind.plan, has_noun=False), at, _IDLE)
            found = _best_first([headless], lambda each: self._conditions(each.phrase, each.at), self._steps)
            self._described[kind, at] = [
                each for each in (*self.inner(at), *found) if each.phrase.kind is kind and each.at > at
            ]
        return self._described[kind, at]

    def starting(self, at: int, *, is_inner: bool = False, is_counted: bool = False) -> list[Parse]:
        found = list(self._names(at))
        for start in range(at, min(at + _LONGEST_OPENING, self._lattice.size)):
            for head in self._heads(start):
                head = head._replace(phrase=head.phrase.but(is_counted=is_counted))
                found += self.extended(self._opened(head, at, start), is_inner=is_inner)
                for lifted in self._lifted(head):
                    found += self.extended(self._opened(lifted, at, start), is_inner=is_inner)
        return _cheapest(found)

    def extended(self, parses: Iterable[Parse], *, is_inner: bool = False) -> list[Parse]:
        """Each as it is, and with every run of modifiers that follows it."""
        found = _best_first(parses, lambda each: self._after(each, is_inner=is_inner), self._steps)
        return [_with_its_superlative(each) for each in found]

    def about_a_column(self, parse: Parse, column: Column) -> list[Parse]:
        """What is said of a column that was named earlier: "… over 5", "… larger than X's"."""
        phrase, lattice = parse.phrase, self._lattice
        found = [
            Parse(tested(phrase, column, tests), step.at, step.cost)
            for tests, step in bounds(lattice, parse.at, column)
        ]
        for adjective in graded(lattice, parse.at, "comparative"):
            for than in lattice.past(adjective.step.at, ["than"]):
                if (is_greater := direction(adjective, column)) is not None:
                    found += self.relations.against(phrase, column, than, is_greater=is_greater)
        return [each.plus(parse.cost) for each in found]

    @listed
    def _heads(self, start: int) -> Iterator[Parse]:
        lattice = self._lattice
        nouns = [term for term in lattice.terms.get(start, ()) if isinstance(term, KindTerm)]
        for noun in nouns:
            phrase = Phrase(noun.kind, noun.kind.plan, None, noun.plural, noun.means_rows, guess=noun.guess)
            yield Parse(phrase.but(names_its_kind=True), noun.end, noun.cost)
        for kind in self.kinds:
            for term, step in columns_at(lattice, start, kind):
                # Where there is a table of states, "state" is one of those, and not a city's cell.
                tables = [n.kind for n in nouns if n.end == term.end and n.kind in term.column.targets]
                is_a_table = any(term.column.entities <= each.entities for each in tables)
                is_a_verb = term.is_only_a_verb and not self._asks_by_a_verb(term)
                is_its_rows = term.column in numbered_nouns(kind).values() and any(
                    n.end == term.end for n in nouns
                )
                if not (step.gap or term.subject_first is not None or is_a_table or is_a_verb or is_its_rows):
                    phrase = Phrase(
                        kind, kind.plan, term.column, term.plural, means_entries=term.means_entries
                    )
                    yield Parse(phrase, step.at, step.cost + _IDLE * bool(tables))
            for column, span, step in self._spans(kind, start):
                yield from [Parse(Phrase(kind, kind.plan, column, per=span), step.at, step.cost)] * (
                    not step.gap
                )
        yield from self._values_as_nouns(start)

    def _spans(self, kind: Kind, at: int) -> Iterator[tuple[Column, p.Span, Step]]:
        """ "Year" or "month", of a column of days."""
        for span in _SPANS:
            for step in self._lattice.past_inflected(at, (span,)):
                for column, cost in time_columns(kind):
                    if column.kind == "date" and (not cost or len(time_columns(kind)) == 1):
                        yield column, span, step.plus(cost + _IDLE)

    def _asks_by_a_verb(self, term: ColumnTerm) -> bool:
        """ "Who directed it?" and "What did it weigh?" ask for the column. "Who was born first?" does not."""
        if term.is_of_an_agent:
            return self._lattice.tokens.word(term.start - 1) == "who"
        return self._lattice.has(_FORMS_OF_DO)

    def _values_as_nouns(self, start: int) -> Iterator[Parse]:
        """As in "utilities founded before 1900" and "the first president"."""
        tokens = self._lattice.tokens
        for term in self._lattice.terms.get(start, ()):
            if isinstance(term, ValueTerm) and term.test == "equals" and not holds_places(term.column):
                plural = is_plural(tokens.word(term.end - 1))
                if term.column.kind == "text" and not term.needs_its_column:
                    phrase = Phrase(term.kind, term.kind.plan, plural=plural, is_a_value=True)
                    yield Parse(
                        phrase.where(term.column, "equals", term.operand),
                        term.end,
                        term.cost + _VALUE_AS_NOUN,
                    )

    @listed
    def _lifted(self, head: Parse) -> Iterator[Parse]:
        """The "capitals" are also cities, and can be asked about as those."""
        own = head.phrase
        if own.head is None or not own.head.targets:
            return
        for inner in self.extended([head], is_inner=True):
            if (plan := inner.phrase.plan()) is None:
                continue
            for kind in own.head.targets:
                phrase = Phrase(kind, plan, plural=own.plural, is_counted=own.is_counted)
                yield Parse(phrase, inner.at, inner.cost + _IDLE, inner.is_open)
                for noun, step in self._lattice.next(inner.at, KindTerm) if inner.at == head.at else ():
                    if noun.kind is kind and kind is not own.kind and not step.gap:
                        yield Parse(phrase._replace(plural=noun.plural), step.at, inner.cost + step.cost)

    def _opened(self, head: Parse, at: int, start: int) -> Iterator[Parse]:
        """With what stands between `at` and the head, which is at `start`."""

        def before(each: Parse) -> Iterator[Parse]:
            if each.at == at or set(self._lattice.gap(each.at)) <= _INSIDE_A_PHRASE:
                yield from (found for found in self._before(each.phrase, each.at) if found.at <= start)

        for each in _best_first([Parse(head.phrase, at)], before, self._steps):
            if (cost := self._lattice.cost_to(each.at, start)) is not None and self._may_join(
                each, at, start
            ):
                yield Parse(each.phrase, head.at, head.cost + each.cost + cost, head.is_open)

    def _may_join(self, opening: Parse, at: int, start: int) -> bool:
        """A modifier stands right before its noun, or is a possessive or a ranking: "the largest of…"."""
        between = set(self._lattice.tokens.words(opening.at, start))
        is_a_part = opening.phrase.ranking or opening.phrase.function
        return opening.at == at or between <= (_INSIDE_A_PHRASE if is_a_part else {"'s", "listed"})

    @listed
    def _before(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        lattice, head = self._lattice, phrase.head
        yield from attributes(lattice, phrase, at)
        yield from self.rankings.at(phrase, at, before_the_head=True)
        for name, step in self._named(phrase.kind, at):
            yield Parse(
                _restricted(phrase, name), step.at, step.cost + _APPOSITION * (phrase.plural and not head)
            )
        for term, step in lattice.next(at, KindTerm):
            # "State capitals", or "the states' capitals".
            if term.kind is phrase.kind and (not term.plural or "'s" in lattice.gap(step.at)):
                yield Parse(phrase.but(names_its_kind=True), step.at, step.cost + _IDLE)
        yield from self._functions(phrase, at)
        for word, cues in (("other", ("except", "same")), ("adjacent", ("before", "after"))):
            if any(lattice.has(vocabulary().operators[cue]) for cue in cues):
                yield from (Parse(phrase, step.at, step.cost) for step in lattice.past_operator(at, word))
        yield from self._negated(phrase, at)

    def _functions(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """As in "total", "average" and "different"."""
        lattice, head = self._lattice, phrase.head
        for function in (each for each in _TOTALS if phrase.function in (None, each)):
            for step in lattice.past_operator(at, function):
                if head and (is_amount(head) or (function == "mean" and is_time(head))):
                    yield Parse(phrase.but(function=function), step.at, step.cost + _IDLE)
                elif phrase.is_counted and function == "sum":
                    yield Parse(phrase, step.at, step.cost + _IDLE)
        for step in lattice.past_operator(at, "distinct"):
            yield Parse(phrase.but(means_rows=False, is_distinct=True), step.at, step.cost)

    def _after(self, parse: Parse, *, is_inner: bool) -> Iterator[Parse]:
        """A modifier belongs to the nearest noun, unless it opens with the question's own verb."""
        phrase, lattice = parse.phrase, self._lattice
        gap = lattice.gap(parse.at)
        is_main_verb = bool(gap) and gap[0] in _FINITE
        cost = _INTO_A_CLAUSE * (is_inner and is_main_verb)
        cost += _PAST_A_NOUN * (parse.is_open and not is_main_verb)
        for start in (
            Step(parse.at),
            *(lattice.past(parse.at, ("and", "but")) if not phrase.is_bare else ()),
        ):
            for found in self._modifiers(phrase, start.at):
                yield found.plus(start.cost + (cost if start.at == parse.at else 0))
        yield from self._alternatives(phrase, parse.at)

    @listed
    def _modifiers(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        yield from self._conditions(phrase, at)
        yield from self.relations.at(phrase, at)
        yield from self.rankings.at(phrase, at, before_the_head=False)
        yield from self._of_its_own_kind(phrase, at)
        yield from self._negated(phrase, at)
        yield from self._totals(phrase, at)
        yield from self._groups(phrase, at)
        yield from self._sorted(phrase, at)
        yield from self._about_the_head(phrase, at)

    def _conditions(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        yield from conditions(self._lattice, phrase, at)
        for naming in self._lattice.past(at, vocabulary().naming):
            for term, step in self._lattice.next(naming.at, NameTerm):
                if term.kind is phrase.kind:
                    yield Parse(phrase.among(_all_of(term)), step.at, naming.cost + step.cost)

    def _alternatives(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """ "… or founded before 1900", after another condition."""
        rows = phrase.rows
        if not isinstance(rows, p.Filter) or isinstance(rows.to, p.Members | p.Rows):
            return
        for joint in self._lattice.past(at, ["or"]):
            for found in conditions(self._lattice, phrase.but(rows=rows.of, pinned=frozenset()), joint.at):
                yield found._replace(phrase=phrase.but(rows=p.Or(of=(rows, found.phrase.rows)))).plus(_IDLE)

    def _of_its_own_kind(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """ "… of Texas" after "the capital", and "… the oldest company" after "which sector has"."""
        head, gap = phrase.head, self._lattice.gap(at)
        is_loop = head is not None and is_self_relation(phrase, head) and not head.declared.symmetric
        if is_loop and {"of", "for", *word_set("$forms_of_do")}.isdisjoint(gap):
            return
        for other in self.inner(at):
            inner = other.phrase
            if (
                inner.kind is not phrase.kind
                or inner.function
                or inner.group
                or (phrase.is_named and inner.is_named)
            ):
                continue
            if phrase.has_noun and not (gap or inner.is_named):
                continue
            cost = other.cost
            if head is None and phrase.has_noun and inner.is_named and not inner.choice:
                # "The state of Texas" is Texas, but "the rivers in Colorado" are not the Colorado.
                if set(gap) - {"of", "the", *_FINITE}:
                    continue
                cost += _APPOSITION * phrase.plural
            cost += _IDLE * inner.is_bare
            if merged := _merged(phrase, inner):
                yield Parse(merged, other.at, cost, other.is_open)

    def _negated(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        kind = phrase.kind
        for step in self._lattice.past_operator(at, "negation"):
            blank = phrase.but(rows=kind.plan, pinned=frozenset())
            for found in (*self._conditions(blank, step.at), *self.relations.at(blank, step.at)):
                denied = found.phrase.rows
                if isinstance(denied, p.Filter) and denied.of == kind.plan and denied.test in _OPPOSITES:
                    # What has no value, or one that cannot be compared, is neither over nor not over.
                    rows: p.Plan = denied.model_copy(
                        update={"of": phrase.rows, "test": _OPPOSITES[denied.test]}
                    )
                elif kind.has_repeats and not (phrase.head or phrase.means_rows):
                    rows = p.Except(of=p.Follow(of=phrase.rows, property=p.ROW_NAME), without=denied)
                else:
                    rows = p.Except(of=phrase.rows, without=denied)
                yield found._replace(phrase=phrase.but(rows=rows)).plus(step.cost)

    def _totals(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """As in "in total" and "on average"."""
        lattice, head = self._lattice, phrase.head
        for function in _TOTALS:
            for step in lattice.past_operator(at, f"{function}_after"):
                if head and is_amount(head) and phrase.function in (None, function):
                    yield Parse(phrase.but(function=function), step.at, step.cost + _IDLE)
                elif phrase.is_counted and function == "sum":
                    yield Parse(phrase, step.at, step.cost + _IDLE)

    def _groups(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """As in "by region" and "of each state"."""
        lattice, head = self._lattice, phrase.head
        ids = numbered_nouns(phrase.kind).values()
        is_a_figure = phrase.is_counted or phrase.function or (head is not None and is_amount(head))
        for each in lattice.past_operator(at, "each") if phrase.group is None else ():
            for term, step in columns_at(lattice, each.at, phrase.kind) if is_a_figure else ():
                if term.column is not head and not (
                    step.gap or term.is_verb or is_amount(term.column) or term.column in ids
                ):
                    yield Parse(phrase.but(group=term.column), step.at, each.cost + step.cost)
            for column, span, step in self._spans(phrase.kind, each.at) if is_a_figure else ():
                yield Parse(phrase.but(group=column, per=span), step.at, each.cost + step.cost)
            for noun, step in lattice.next(each.at, KindTerm):
                if noun.kind is phrase.kind and not step.gap and (head or phrase.kind.has_repeats):
                    is_computed = phrase.is_counted or phrase.function or phrase.kind.has_repeats
                    group = phrase.kind if is_a_figure and is_computed and not noun.means_rows else None
                    if group or not phrase.is_counted:
                        every = phrase.but(group=group, plural=True, names_its_kind=True)
                        yield Parse(every, step.at, each.cost + step.cost)

    def _sorted(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """As in "list the lakes by area": the greatest first, or the earliest."""
        lattice = self._lattice
        if phrase.head or phrase.ranking or phrase.is_counted or not phrase.plural:
            return
        for by in lattice.past_operator(at, "sorted_by"):
            for term, step in columns_at(lattice, by.at, phrase.kind):
                if is_figure(term.column) and not (step.gap or phrase.kind.has_repeats):
                    take = min(len(phrase.kind.entities), _MOST_SORTED)
                    ranking = Ranking(term.column, is_amount(term.column), take)
                    yield Parse(phrase.but(ranking=ranking), step.at, by.cost + step.cost + _PAST_A_NOUN)

    def _about_the_head(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """Words that say again what is asked for: "added" after "when", "win" after "how many medals"."""
        lattice, head = self._lattice, phrase.head
        if head is None:
            return
        for term, step in columns_at(lattice, at, phrase.kind):
            if term.column is head and (phrase.head_is_assumed or term.is_verb) and not term.means_entries:
                yield Parse(phrase.but(head_is_assumed=False), step.at, step.cost)
        verbs = (
            vocabulary().getting if is_amount(head) else vocabulary().happening if plays(head, "time") else ()
        )
        for step in lattice.past_inflected(at, vocabulary().placing if plays(head, "rank") else verbs):
            yield Parse(phrase, step.at, step.cost + _IDLE)

    def _names(self, at: int) -> Iterator[Parse]:
        for kind in self.kinds:
            # "Order 1005".
            row = Phrase(kind, kind.plan, means_rows=True, has_noun=False, is_named=True)
            for each in conditions(self._lattice, row, at) if numbered_nouns(kind) else ():
                if any(column.name in each.phrase.pinned for column in numbered_nouns(kind).values()):
                    yield each.plus(_IDLE)
            for name, step in self._named(kind, at):
                yield Parse(name, step.at, step.cost)
                if not name.choice:
                    # "Springfield, Missouri".
                    yield from (
                        e.plus(step.cost)
                        for e in conditions(self._lattice, name, step.at)
                        if self._is_joined(step.at)
                    )

    def _is_joined(self, at: int) -> bool:
        return self._lattice.gap(at) in ((), ("in",))

    def _named(self, kind: Kind, at: int, names: int = 1) -> Iterator[tuple[Phrase, Step]]:
        """One name, or a list of them. Each of several namesakes is a reading of its own."""
        lattice = self._lattice
        for term, step in lattice.next(at, NameTerm):
            # "A Time" is not "Time".
            if term.kind is not kind or step.gap[-1:] in (("a",), ("an",)):
                continue
            plans: list[tuple[p.Plan, float]] = [(p.Named(id=each), 0) for each in term.ids]
            together = 0 if lattice.has(("how many", *vocabulary().operators["count"])) else _NAMESAKES
            for plan, cost in plans + [(_all_of(term), together)] * (len(plans) > 1):
                own = Step(step.at, step.cost + cost, step.gap)
                yield _of_names(kind, plan), own
                joints = [
                    (lattice.tokens.word(e.at - 1), e.at)
                    for e in lattice.past_operator(step.at, "alternatives")
                ]
                joints += [("", step.at)] * lattice.has_comma_before(step.at)
                for word, joint in joints if names < _MOST_NAMES else ():
                    for rest, end in self._named(kind, joint, names + 1):
                        if word or isinstance(_names_in(rest), p.Or):
                            listed = _of_names(kind, any_of([plan, _names_in(rest)]))
                            choice = kind if word == "or" else rest.choice
                            yield (
                                listed.but(choice=choice, plural=True),
                                Step(end.at, own.cost + end.cost, own.gap),
                            )


def _of_names(kind: Kind, names: p.Plan) -> Phrase:
    """Where a name has several rows, it stands for them all."""
    return Phrase(
        kind, p.And(of=(kind.plan, names)) if kind.has_repeats else names, is_named=True, has_noun=False
    )


def _names_in(phrase: Phrase) -> p.Plan:
    return phrase.rows.of[1] if isinstance(phrase.rows, p.And) else phrase.rows


def _all_of(term: NameTerm) -> p.Plan:
    return any_of([p.Named(id=each) for each in term.ids])


def _restricted(phrase: Phrase, name: Phrase) -> Phrase:
    return phrase.among(name.rows).but(is_named=True, choice=name.choice or phrase.choice)


def _merged(outer: Phrase, inner: Phrase) -> Phrase | None:
    """The inner phrase's ranking comes after the outer one's conditions too."""
    # "The title of the last album" is that of the last row.
    by = inner.ranking and inner.ranking.by
    is_by_order = by == p.ROW_ORDER or (isinstance(by, Column) and is_time(by))
    if inner.head is not None and (inner.head is outer.head or not is_by_order):
        return None
    inner = inner.but(head=None)
    if outer.head and inner.is_bare and inner.plural and not superlative_in(outer.head, outer):
        outer = outer.but(plural=True)
    merged = outer.but(
        is_named=outer.is_named or inner.is_named,
        choice=outer.choice or inner.choice,
        pinned=outer.pinned | inner.pinned,
        guess=outer.guess or inner.guess,
        names_its_kind=outer.names_its_kind or inner.names_its_kind,
    )
    ranking = inner.ranking
    if inner.threshold or (ranking and (outer.ranking or isinstance(ranking.by, Tally))):
        plan = inner.plan()
        return merged.among(plan) if plan else None
    return merged.among(inner.rows).but(ranking=outer.ranking or ranking)


def _with_its_superlative(parse: Parse) -> Parse:
    """ "The highest point" of many rows is the highest of their highest points."""
    phrase = parse.phrase
    if (
        phrase.head is None
        or phrase.plural
        or phrase.ranking
        or phrase.is_named
        or phrase.function
        or phrase.group
    ):
        return parse
    return parse._replace(phrase=phrase.but(ranking=superlative_in(phrase.head, phrase)))


def _best_first(
    starts: Iterable[Parse], following: Callable[[Parse], Iterable[Parse]], steps: Iterator[int]
) -> list[Parse]:
    """Every phrase that can be reached, but at each position only the cheapest few."""
    order = count()
    waiting = [(each.at, each.cost, next(order), each) for each in starts]
    heapq.heapify(waiting)
    kept: dict[int, dict[Phrase, Parse]] = {}
    while waiting:
        parse = heapq.heappop(waiting)[-1]
        here = kept.setdefault(parse.at, {})
        is_dear = here and parse.cost > next(iter(here.values())).cost + _WIDTH
        if parse.phrase in here or len(here) >= _BEAM or is_dear:
            continue
        if next(steps) > _MOST_STEPS:
            raise TooManyReadings
        here[parse.phrase] = parse
        for each in following(parse):
            if each.at > parse.at:
                heapq.heappush(waiting, (each.at, parse.cost + each.cost, next(order), each.plus(parse.cost)))
    return [parse for here in kept.values() for parse in here.values()]


def _cheapest(parses: Iterable[Parse]) -> list[Parse]:
    kept: dict[int, dict[Phrase, Parse]] = {}
    for parse in sorted(parses, key=lambda each: each.cost):
        here = kept.setdefault(parse.at, {})
        if len(here) < 2 * _BEAM and (not here or parse.cost <= next(iter(here.values())).cost + _WIDTH):
            here.setdefault(parse.phrase, parse)
    return [parse for here in kept.values() for parse in here.values()]
