"""The conditions that hold another noun phrase: "bordering Texas", "larger than Avik", "after the final"."""

from collections.abc import Callable, Iterator

from livingkb_answer.compose.columns import has_repeats, hints_at, is_time, key_for, locates, plays
from livingkb_answer.compose.conditions import is_self_relation
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.measures import (
    columns_at,
    comparatives,
    direction,
    graded,
    time_columns,
)
from livingkb_answer.compose.phrases import Parse, Phrase
from livingkb_answer.compose.terms import ColumnTerm, KindTerm
from livingkb_answer.compose.vocabulary import vocabulary
from livingkb_answer.schema.kinds import Column, Kind
from livingkb_contracts.queries import plan as p
from livingkb_english.word_lists import word_set

_UNNAMED_LINK, _LOOSE_LINK, _IMPLIED, _TURNED_ROUND = 0.75, 2.0, 0.5, 0.5
_HAVING = frozenset({"have", "has", "had", "with", "of", "contain", "contains", "in"})


class Relations:
    def __init__(
        self,
        lattice: Lattice,
        noun_phrases: Callable[[int], list[Parse]],
        described: Callable[[Kind, int], list[Parse]],
    ) -> None:
        """`described` also gives things that only their values describe: "the 2005 one", or just "2005"."""
        self._lattice, self._noun_phrases, self._described = lattice, noun_phrases, described

    def at(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        yield from self._by_a_named_link(phrase, at)
        yield from self._by_an_unnamed_link(phrase, at)
        yield from self._without_any(phrase, at)
        yield from self.compared(phrase, at)
        yield from self._alike(phrase, at)
        yield from self._in_order(phrase, at)
        for opening in self._lattice.past_operator(at, "except"):
            for other, plan in self._things(phrase.kind, opening.at):
                is_a_value = phrase.head in other.phrase.filtered or other.phrase.is_named
                rest = (
                    phrase.but(rows=p.Except(of=phrase.rows, without=plan))
                    if is_a_value
                    else phrase.without(plan)
                )
                yield Parse(rest, other.at, opening.cost + other.cost)

    def compared(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """As in "taller than X", "with more points than X" and "founded before X"."""
        for column, is_greater, step in self._comparisons(phrase.kind, at):
            yield from self.against(phrase, column, step, is_greater=is_greater)

    def against(self, phrase: Phrase, column: Column, step: Step, *, is_greater: bool) -> Iterator[Parse]:
        for other in self._described(phrase.kind, step.at):
            inner, plan = other.phrase, other.phrase.but(head=column).plan()
            # In "more than Avik in 2020" the year may be meant of both, and "the year before 2020" is one.
            is_a_series = phrase.kind.has_repeats and inner.is_named and time_columns(phrase.kind)
            is_a_figure = inner.filtered == [column] and not (inner.is_named or inner.ranking)
            if plan and inner.head in (None, column) and not (inner.is_bare or is_a_series or is_a_figure):
                compared = phrase.where(column, "more" if is_greater else "less", plan)
                yield Parse(compared, other.at, step.cost + other.cost, other.is_open)

    def _comparisons(self, kind: Kind, at: int) -> Iterator[tuple[Column, bool, Step]]:
        lattice = self._lattice
        for start in (Step(at), *lattice.past_inflected(at, vocabulary().getting)):
            for column, is_greater, step in comparatives(lattice, start.at, kind):
                for than in lattice.past_operator(step.at, "than"):
                    yield column, is_greater, start.then(step).then(than)
        for term, named in columns_at(lattice, at, kind):
            for adjective in graded(lattice, named.at, "comparative"):
                for than in lattice.past(adjective.step.at, ["than"]):
                    if (is_more := direction(adjective, term.column)) is not None:
                        yield term.column, is_more, named.then(adjective.step).then(than)
            for word in ("before", "after") if is_time(term.column) else ():
                yield from (
                    (term.column, word == "after", named.then(s)) for s in lattice.past(named.at, [word])
                )

    def _by_a_named_link(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """As in "that border X" and "that X flows through"."""
        lattice = self._lattice
        for term, named in lattice.next(at, ColumnTerm):
            may_link = term.column.targets or (term.kind is phrase.kind and term.column.kind == "text")
            for start in lattice.maybe_past(named.at, "other") if may_link else ():
                forward = _is_forward(term, lattice.gap(named.at))
                for other in self._noun_phrases(start.at):
                    for linked, cost in _linked(phrase, term, other.phrase, forward):
                        yield Parse(linked, other.at, named.cost + other.cost + cost, other.is_open)
        for other in self._noun_phrases(at):
            yield from self._with_the_link_last(phrase, at, other)

    def _with_the_link_last(self, phrase: Phrase, at: int, other: Parse) -> Iterator[Parse]:
        lattice = self._lattice
        for term, named in lattice.next(other.at, ColumnTerm):
            forward: bool | None = False
            if term.is_verb:
                forward = None if term.subject_first is None else not term.subject_first
            elif lattice.tokens.word(named.at) == "of":
                # "… that X is the manager of".
                forward = True
            elif word_set("$forms_of_do").isdisjoint(lattice.gap(at)):
                continue
            for linked, cost in _linked(phrase, term, other.phrase, forward):
                yield Parse(linked, named.at, named.cost + other.cost + cost)

    def _by_an_unnamed_link(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """ "in the largest state", "with the longest river"."""
        gap = self._lattice.gap(at)
        is_joined = gap or self._lattice.tokens.word(at - 1) in vocabulary().operators["none"] + (
            "any",
            "some",
        )
        for other in self._noun_phrases(at) if is_joined else ():
            inner = other.phrase
            if (inner.is_bare and inner.head) or (plan := inner.plan()) is None or inner.function:
                continue
            for linked, cost in _links(phrase, inner, plan, gap):
                yield Parse(linked, other.at, other.cost + cost, other.is_open)

    def _without_any(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """ "with no rivers", "that border no other states", "with no bordering state"."""
        lattice = self._lattice
        found = []
        for name in ("none", "some"):
            for opening in lattice.past_operator(at, name):
                found += [
                    (name, each.plus(opening.cost)) for each in self._by_an_unnamed_link(phrase, opening.at)
                ]
                found += [
                    (name, each.plus(opening.cost)) for each in self._by_a_named_link(phrase, opening.at)
                ]
            for term, named in columns_at(lattice, at, phrase.kind):
                for opening in lattice.past_operator(named.at, name):
                    for other in lattice.maybe_past(opening.at, "other"):
                        for noun, step in lattice.next(other.at, KindTerm):
                            if noun.kind in term.column.targets or (
                                noun.kind is phrase.kind and term.column.survey.has_lists
                            ):
                                having = phrase.where(term.column, "any", None)
                                found.append((name, Parse(having, step.at, named.cost + step.cost)))
        for name, parse in found:
            rows = (
                p.Except(of=phrase.rows, without=parse.phrase.rows) if name == "none" else parse.phrase.rows
            )
            yield parse._replace(phrase=phrase.but(rows=rows))

    def _alike(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """ "in the same sector as X"."""
        lattice, kind = self._lattice, phrase.kind
        starts = [(Step(at), None), *((step, term.column) for term, step in columns_at(lattice, at, kind))]
        starts += [(step, None) for step in lattice.past_inflected(at, vocabulary().getting)]
        for start, said in starts:
            for same in lattice.past_operator(start.at, "same"):
                columns = [
                    (term.column, step)
                    for term, step in columns_at(lattice, same.at, kind)
                    if said in (None, term.column)
                ]
                if said and is_time(said):
                    columns += [
                        (said, step) for step in lattice.past(same.at, ["year"]) if _is_in_years(said)
                    ]
                for column, named in columns:
                    for other, plan in self._things(kind, named.at):
                        alike = phrase.where(column, "equals", p.Follow(of=plan, property=column.name))
                        rows = p.Except(of=alike.rows, without=plan)
                        yield Parse(
                            phrase.but(rows=rows), other.at, start.cost + same.cost + named.cost + other.cost
                        )

    def _in_order(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """ "after X" is by the table's order, and by its dates or ranks if it has them."""
        lattice, kind = self._lattice, phrase.kind
        verbs = (
            *lattice.past_inflected(at, vocabulary().placing),
            *lattice.past_inflected(at, vocabulary().happening),
        )
        for start in (Step(at), *verbs) if kind.is_table and not phrase.ranking else ():
            for adjacent in lattice.maybe_past(start.at, "adjacent"):
                is_all = (phrase.plural or phrase.is_counted) and adjacent.at == start.at
                for side in ("before", "after"):
                    for opening in lattice.past_operator(adjacent.at, side):
                        for other, plan in self._things(kind, opening.at):
                            cost = start.cost + adjacent.cost + opening.cost + other.cost + _LOOSE_LINK
                            rows = p.Neighbours(of=phrase.rows, to=plan, side=side, all=is_all)
                            if any(plays(each, "rank") for each in other.phrase.filtered):
                                continue
                            yield Parse(_like(phrase.but(rows=rows), other.phrase), other.at, cost)
                            is_of_time = lattice.tokens.word(opening.at - 1) not in (
                                "above",
                                "below",
                                "under",
                            )
                            if is_of_time and not lattice.has(("listed", "table", "chart", "list")):
                                yield from (
                                    Parse(_like(each, other.phrase), other.at, cost)
                                    for each in _by_date(phrase, plan, side, is_all=is_all)
                                )

    def _things(self, kind: Kind, at: int) -> Iterator[tuple[Parse, p.Plan]]:
        for other in self._described(kind, at):
            inner = other.phrase
            if inner.head is None and not inner.is_bare and (plan := inner.plan()):
                yield other, plan


def _like(phrase: Phrase, anchor: Phrase) -> Phrase:
    """ "Who came after Bo?" is answered from the column that Bo is in."""
    columns = [] if phrase.has_noun or phrase.head or anchor.is_named else anchor.filtered
    return phrase.but(choice=columns[0]) if len(columns) == 1 and not is_time(columns[0]) else phrase


def _by_date(phrase: Phrase, anchor: p.Plan, side: str, *, is_all: bool) -> Iterator[Phrase]:
    """Only where each row has a day or a year of its own can the dates say which is next."""
    for column, _ in time_columns(phrase.kind):
        is_telling = not has_repeats(column) or (plays(column, "time") and not _is_in_years(column))
        if is_time(column) and is_telling and hints_at(column, "time"):
            beyond = phrase.where(
                column, "more" if side == "after" else "less", p.Follow(of=anchor, property=column.name)
            )
            nearest = p.Top(of=beyond.rows, by=column.name, descending=side == "before")
            yield beyond if is_all else phrase.but(rows=nearest)


def _is_in_years(column: Column) -> bool:
    return all(value.isdecimal() for kind, value in column.survey.values if kind != "text")


def _kinds_of(phrase: Phrase) -> list[Kind]:
    return phrase.head.targets if phrase.head else [phrase.kind]


def _linked(
    phrase: Phrase, term: ColumnTerm, other: Phrase, forward: bool | None
) -> Iterator[tuple[Phrase, float]]:
    """Between things of one kind the wording must tell the ends apart. Otherwise their kinds do."""
    column, plan = term.column, other.plan()
    if plan is None or other.function or other.group:
        return
    is_own = term.kind is phrase.kind
    if is_own and forward and other.head is None and (key := key_for(column, other.kind)):
        code = key.name
        yield _with_each(phrase, column, other, lambda each: p.Follow(of=each, property=code)), _IMPLIED
    if (
        term.kind is other.kind
        and forward is False
        and not other.head
        and (key := key_for(column, phrase.kind))
    ):
        yield phrase.where(key, "equals", p.Follow(of=plan, property=column.name)), _IMPLIED
    is_loop = is_own and is_self_relation(phrase, column) and phrase.kind in _kinds_of(other)
    forward = True if is_loop and column.declared.symmetric else forward
    is_free = not is_loop and term.is_verb
    leads_there = is_own and not set(column.targets).isdisjoint(_kinds_of(other))
    if leads_there and (forward or is_free or (forward is None and not is_loop)):
        yield _with_each(phrase, column, other, lambda each: each), _TURNED_ROUND * (forward is False)
    if phrase.kind in column.targets and term.kind in _kinds_of(other) and (forward is False or is_free):
        yield _among(phrase, p.Follow(of=plan, property=column.name)), _TURNED_ROUND * (forward is True)


def _with_each(phrase: Phrase, column: Column, other: Phrase, operand: Callable[[p.Plan], p.Plan]) -> Phrase:
    """A list that has "Avik and Brea" has both."""
    plan = other.plan()
    assert plan is not None
    is_both = isinstance(plan, p.Or) and other.is_named and other.plural and not other.choice
    for each in plan.of if isinstance(plan, p.Or) and is_both and column.survey.has_lists else (plan,):
        phrase = phrase.where(column, "in" if column.declared.within else "equals", operand(each))
    return phrase


def _links(
    phrase: Phrase, other: Phrase, plan: p.Plan, gap: tuple[str, ...]
) -> Iterator[tuple[Phrase, float]]:
    """By each column that joins the two kinds. One that says where a thing is, is the likeliest."""
    for kind in (each for each in _kinds_of(other) if each is not phrase.kind):
        # "The population of the states" is their own, and not that of their towns.
        if phrase.head and phrase.head.name in kind.columns and not phrase.names_its_kind:
            continue
        for column in phrase.kind.columns.values():
            if (
                kind in column.targets
                and (locates(column) or _HAVING.intersection(gap))
                and column is not phrase.head
            ):
                cost = _UNNAMED_LINK if locates(column) else _LOOSE_LINK
                yield phrase.where(column, "in" if column.declared.within else "equals", plan), cost
        # "The size of the capital" is not that of the state which it lies in.
        for column in () if phrase.head and not phrase.names_its_kind else kind.columns.values():
            if phrase.kind in column.targets and (locates(column) or _HAVING.intersection(gap)):
                cost = _UNNAMED_LINK + _TURNED_ROUND if locates(column) else _LOOSE_LINK + _TURNED_ROUND
                yield _among(phrase, p.Follow(of=plan, property=column.name)), cost


def _among(phrase: Phrase, values: p.Plan) -> Phrase:
    """A column may also hold things of other kinds."""
    return phrase.but(rows=p.And(of=(phrase.rows, values)))


def _is_forward(term: ColumnTerm, gap: tuple[str, ...]) -> bool | None:
    """Whether what stands before the word is the property's subject, if the wording tells."""
    if term.subject_first is not None:
        return term.subject_first if "by" not in gap else None
    if term.is_verb:
        return None
    # "the manager of Bo", against "whose manager is Bo".
    return "of" not in gap
