"""The conditions that hold another noun phrase: "bordering Texas", "larger than Avik", "after the final"."""

from collections.abc import Callable, Iterator

from livingkb_answer.compose.conditions import is_self_relation
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.measures import columns_at, direction, graded, is_time, measured_by, time_columns
from livingkb_answer.compose.phrases import Parse, Phrase
from livingkb_answer.compose.terms import ColumnTerm, KindTerm
from livingkb_answer.compose.vocabulary import vocabulary
from livingkb_answer.compose.wording import locates, plays
from livingkb_answer.schema.kinds import Column, Kind
from livingkb_contracts.queries import plan as p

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
                yield Parse(
                    phrase.but(rows=p.Except(of=phrase.rows, without=plan)),
                    other.at,
                    opening.cost + other.cost,
                )

    def compared(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """ "taller than X", "with more points than X", "whose area is larger than X's", "founded before X"."""
        for column, is_greater, step in self._comparisons(phrase.kind, at):
            yield from self.against(phrase, column, step, is_greater=is_greater)

    def against(self, phrase: Phrase, column: Column, step: Step, *, is_greater: bool) -> Iterator[Parse]:
        for other in self._described(phrase.kind, step.at):
            inner = other.phrase
            if inner.head in (None, column) and not inner.is_bare and (plan := inner.but(head=column).plan()):
                compared = phrase.where(column, "more" if is_greater else "less", plan)
                yield Parse(compared, other.at, step.cost + other.cost, other.is_open)

    def _comparisons(self, kind: Kind, at: int) -> Iterator[tuple[Column, bool, Step]]:
        lattice = self._lattice
        for start in (Step(at), *lattice.past_inflected(at, vocabulary().getting)):
            for adjective in graded(lattice, start.at, "comparative"):
                step = adjective.step
                for column, is_more, cost in measured_by(kind, adjective.measure) if start.at == at else ():
                    for than in lattice.past(step.at, ["than"]):
                        yield column, adjective.is_more == is_more, Step(than.at, step.cost + cost + _IMPLIED)
                for term, named in columns_at(lattice, step.at, kind):
                    for than in lattice.past(named.at, ["than"]):
                        if (is_greater := direction(adjective, term.column)) is not None:
                            yield term.column, is_greater, Step(than.at, start.cost + step.cost + named.cost)
        for term, named in columns_at(lattice, at, kind):
            for adjective in graded(lattice, named.at, "comparative"):
                for than in lattice.past(adjective.step.at, ["than"]):
                    if (is_greater := direction(adjective, term.column)) is not None:
                        yield term.column, is_greater, Step(than.at, named.cost + adjective.step.cost)
            for word in ("before", "after") if is_time(term.column) else ():
                for step in lattice.past(named.at, [word]):
                    yield term.column, word == "after", Step(step.at, named.cost + step.cost)

    def _by_a_named_link(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """ "that border X", and "that X flows through"."""
        lattice = self._lattice
        for term, named in lattice.next(at, ColumnTerm):
            for start in lattice.maybe_past(named.at, "other") if term.column.targets else ():
                for other in self._noun_phrases(start.at):
                    gap = lattice.gap(named.at)
                    forward = self._is_forward(phrase, term, gap)
                    for linked, cost in _linked(phrase, term, other.phrase, forward):
                        yield Parse(linked, other.at, named.cost + other.cost + cost, other.is_open)
        for other in self._noun_phrases(at):
            for term, named in lattice.next(other.at, ColumnTerm):
                if term.is_verb or lattice.tokens.word(named.at) == "of":
                    forward = self._is_forward(phrase, term, ()) if term.is_verb else False
                    turned = None if forward is None else forward != term.is_verb
                    for linked, cost in _linked(phrase, term, other.phrase, turned):
                        yield Parse(linked, named.at, named.cost + other.cost + cost)

    def _is_forward(self, phrase: Phrase, term: ColumnTerm, gap: tuple[str, ...]) -> bool | None:
        """Whether what stands before the word is the property's subject. None if the wording does not tell."""
        if term.subject_first is not None:
            return term.subject_first if "by" not in gap else None
        if term.is_verb:
            return None
        # "the manager of Bo", against "whose manager is Bo".
        return "of" not in gap

    def _by_an_unnamed_link(self, phrase: Phrase, at: int) -> Iterator[Parse]:
        """ "in the largest state", "with the longest river"."""
        gap = self._lattice.gap(at)
        for other in self._noun_phrases(at):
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
                            rows = p.Neighbours(of=phrase.rows, to=plan, side=side, all=is_all)  # type: ignore[arg-type]
                            yield Parse(phrase.but(rows=rows), other.at, cost)
                            if lattice.tokens.word(opening.at - 1) == side and "listed" not in opening.gap:
                                yield from (
                                    Parse(each, other.at, cost)
                                    for each in _by_date(phrase, plan, side, is_all=is_all)
                                )

    def _things(self, kind: Kind, at: int) -> Iterator[tuple[Parse, p.Plan]]:
        for other in self._described(kind, at):
            inner = other.phrase
            if inner.head is None and not inner.is_bare and (plan := inner.plan()):
                yield other, plan


def _by_date(phrase: Phrase, anchor: p.Plan, side: str, *, is_all: bool) -> Iterator[Phrase]:
    """Only where each row has a day of its own can the dates say which is next."""
    for column, _ in time_columns(phrase.kind):
        if column.kind == "date" and plays(column, "time") and not _is_in_years(column):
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
    is_loop = (
        term.kind is phrase.kind and is_self_relation(phrase, column) and phrase.kind in _kinds_of(other)
    )
    if is_loop and column.declared.symmetric:
        forward = True
    if term.kind is phrase.kind and not set(column.targets).isdisjoint(_kinds_of(other)):
        if forward or (not is_loop and (term.is_verb or forward is None)):
            yield (
                phrase.where(column, "in" if column.declared.within else "equals", plan),
                _TURNED_ROUND * (forward is False),
            )
    if phrase.kind in column.targets and term.kind in _kinds_of(other):
        if forward is False or (not is_loop and term.is_verb):
            yield _among(phrase, p.Follow(of=plan, property=column.name)), _TURNED_ROUND * (forward is True)


def _links(
    phrase: Phrase, other: Phrase, plan: p.Plan, gap: tuple[str, ...]
) -> Iterator[tuple[Phrase, float]]:
    """By each column that joins the two kinds. One that says where a thing is, is the likeliest."""
    for kind in (each for each in _kinds_of(other) if each is not phrase.kind):
        for column in phrase.kind.columns.values():
            if (
                kind in column.targets
                and (locates(column) or _HAVING.intersection(gap))
                and column is not phrase.head
            ):
                cost = _UNNAMED_LINK if locates(column) else _LOOSE_LINK
                yield phrase.where(column, "in" if column.declared.within else "equals", plan), cost
        for column in kind.columns.values():
            if phrase.kind in column.targets and (locates(column) or _HAVING.intersection(gap)):
                cost = _UNNAMED_LINK + _TURNED_ROUND if locates(column) else _LOOSE_LINK + _TURNED_ROUND
                yield _among(phrase, p.Follow(of=plan, property=column.name)), cost


def _among(phrase: Phrase, values: p.Plan) -> Phrase:
    """A column may also hold things of other kinds."""
    return phrase.but(rows=p.And(of=(phrase.rows, values)))
