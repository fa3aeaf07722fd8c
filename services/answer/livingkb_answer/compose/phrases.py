"""A noun phrase while it is being read, and the plan that it comes to."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from livingkb_answer.compose.columns import has_repeats, is_figure
from livingkb_answer.schema.kinds import Column, Kind
from livingkb_contracts.queries import plan as p


@dataclass(frozen=True)
class Tally:
    """A figure for each thing asked about: of its rows, of a column, or of others that name it."""

    function: p.Function = "count"
    column: Column | None = None
    others: p.Plan | None = None


@dataclass(frozen=True)
class Ranking:
    """`by` is None while the question has yet to say by what."""

    by: Column | Tally | str | None
    descending: bool
    take: int = 1
    skip: int = 0
    # Only an adjective gave the column, so a column that is named later takes its place.
    is_implied: bool = False


class Phrase(NamedTuple):
    """Some things of a kind or, with a `head`, their values in that column.

    Conditions go into `rows` as they are read. A ranking waits, since it comes after every condition.
    """

    kind: Kind
    rows: p.Plan
    head: Column | None = None
    plural: bool = False
    # Its noun stands for rows, and not for the entities that they name.
    means_rows: bool = False
    ranking: Ranking | None = None
    threshold: tuple[Tally, p.Test, p.Plan] | None = None
    function: p.Function | None = None
    # The column to group by. The kind itself groups by entity.
    group: Column | Kind | None = None
    # Its dates, as the head or the group, are taken by the year or the month.
    per: p.Span | None = None
    # The columns that a condition has given a value.
    pinned: frozenset[str] = frozenset()
    is_named: bool = False
    # It offers alternatives, as "Avik or Brea" does, in this column or as names.
    choice: Column | Kind | None = None
    # The head is only what "when" or "who" may mean, until the question names it.
    head_is_assumed: bool = False
    has_noun: bool = True
    # The noun that only a guess makes the kind's.
    guess: str | None = None
    is_counted: bool = False
    is_distinct: bool = False
    # The head only stands in for a list of entries.
    means_entries: bool = False
    # Whether the kind's own noun was said, as it is in "the area of the lakes" and not in "the area of Avik".
    names_its_kind: bool = False
    head_is_a_verb: bool = False
    # Values that were joined by "and", and whether each must hold of a thing in some row or other.
    conjoined: p.Or | None = None
    needs_each: bool = False
    # Its rows just after a denial about whole things. A later condition would have been within that.
    denied: p.Plan | None = None
    # Its noun is a value, as "utilities" is.
    is_a_value: bool = False

    def but(self, **changes: Any) -> "Phrase":
        return self._replace(**changes)

    @property
    def is_whole(self) -> bool:
        return self.rows is self.kind.plan

    @property
    def is_bare(self) -> bool:
        return self.is_whole and not (self.ranking or self.threshold or self.function or self.group)

    @property
    def filtered(self) -> list[Column]:
        """The columns that its own conditions test."""
        rows, names = self.rows, []
        while isinstance(rows, p.Filter):
            names.append(rows.property)
            rows = rows.of
        return [column for name, column in self.kind.columns.items() if name in names]

    def where(self, column: Column, test: p.Test, operand: p.Plan | None) -> "Phrase":
        pinned = (
            self.pinned | {column.name} if test == "equals" and not isinstance(operand, p.Or) else self.pinned
        )
        return self.but(
            rows=p.Filter(of=self.rows, property=column.name, test=test, to=operand), pinned=pinned
        )

    @property
    def spans_rows(self) -> bool:
        """Whether each thing that it stands for may have several rows, as a customer and a department do."""
        if self.head is None:
            return self.kind.has_repeats and not (self.means_rows or (self.is_a_value and self.is_counted))
        is_a_class = not is_figure(self.head) and has_repeats(self.head) and not self.head.survey.has_lists
        return is_a_class and not (self.names_its_kind or self.is_named or self.means_entries)

    def without(self, denied: p.Plan) -> "Phrase":
        """A department is not in Avik only if none of its rows is."""
        if not self.spans_rows:
            return self.but(rows=p.Except(of=self.rows, without=denied))
        theirs: p.Plan = p.Follow(of=denied, property=self.head.name if self.head else p.ROW_NAME)
        if self.head:
            theirs = p.Filter(of=self.kind.plan, property=self.head.name, to=theirs)
        rows = p.Except(of=self.rows, without=theirs)
        return self.but(rows=rows, denied=rows)

    def among(self, others: p.Plan) -> "Phrase":
        """`others` are of its kind."""
        if others == self.kind.plan:
            return self
        return self.but(rows=others if self.is_whole else p.And(of=(self.rows, others)))

    def plan(self) -> p.Plan | None:
        """None if its parts do not make sense together."""
        if self.denied not in (None, self.rows):
            return None
        if self.needs_each and self.conjoined:
            return self._with_each(self.conjoined)
        return self._plan()

    def _with_each(self, values: p.Or) -> p.Plan | None:
        if self.ranking or self.threshold or self.group:
            return None
        name = self.head.name if self.head else p.ROW_NAME
        both = p.And(
            of=tuple(p.Follow(of=_with(self.rows, values, each), property=name) for each in values.of)
        )
        return p.Aggregate(function="count_distinct", of=both) if self.function else both

    def _plan(self) -> p.Plan | None:
        ranking, rows = self.ranking, self.rows
        tally = self.threshold[0] if self.threshold else ranking and ranking.by
        if isinstance(tally, Tally):
            return self._by_tally(tally)
        if self.per and self.group is None:
            return None
        if ranking:
            if ranking.by is None or isinstance(ranking.by, Tally):
                return None
            by = ranking.by.name if isinstance(ranking.by, Column) else ranking.by
            if self.group is not None:
                return self._extreme_by_group(ranking)
            rows = _top(rows, by, ranking)
        if self.group is not None:
            function = self.function or ("sum" if self.head and self.head.kind == "quantity" else None)
            by_name = self.group.name if isinstance(self.group, Column) else None
            return function and p.Group(
                of=rows, by=by_name, function=function, property=self.head and self.head.name, per=self.per
            )
        if self.head:
            rows = p.Follow(of=rows, property=self.head.name)
        elif self.kind.has_repeats and not self.means_rows and self.function:
            rows = p.Follow(of=rows, property=p.ROW_NAME)
        return p.Aggregate(function=self.function, of=rows) if self.function else rows

    def _extreme_by_group(self, ranking: Ranking) -> p.Plan | None:
        if (
            not self.head
            or ranking.by is not self.head
            or (ranking.take, ranking.skip) != (1, 0)
            or self.function
        ):
            return None
        return self.but(ranking=None, function="max" if ranking.descending else "min").plan()

    def _by_tally(self, tally: Tally) -> p.Plan | None:
        name, by = tally.column and tally.column.name, self.head and self.head.name
        plan: p.Plan
        if self.group is not None or self.function not in (None, "count", "count_distinct"):
            return None
        if tally == Tally() and not (self.head or self.kind.has_repeats):
            return None
        if tally.others:
            plan = p.Group(of=tally.others, by=name, keys=self.rows)
        else:
            plan = p.Group(of=self.rows, by=by, function=tally.function, property=name, per=self.per)
        if self.threshold:
            plan = p.Filter(of=plan, test=self.threshold[1], to=self.threshold[2])
        if self.ranking:
            if self.ranking.by != tally:
                return None
            plan = _top(plan, None, self.ranking)
        if tally.others and self.head:
            return None
        return p.Aggregate(function="count", of=plan) if self.function else plan


class Parse(NamedTuple):
    """A phrase, where it ends, and what it cost. If it `is_open`, it ends in a noun that could take more."""

    phrase: Phrase
    at: int
    cost: float = 0
    is_open: bool = False

    def plus(self, cost: float) -> "Parse":
        return self._replace(cost=self.cost + cost)


def _top(rows: p.Plan, by: str | None, ranking: Ranking) -> p.Top:
    return p.Top(of=rows, by=by, descending=ranking.descending, take=ranking.take, skip=ranking.skip)


def _with(plan: p.Plan, values: p.Or, one: p.Plan) -> p.Plan:
    """With that one value in the place of them all."""
    if isinstance(plan, p.Filter):
        return plan.model_copy(
            update={"of": _with(plan.of, values, one), "to": one if plan.to == values else plan.to}
        )
    return p.And(of=tuple(_with(each, values, one) for each in plan.of)) if isinstance(plan, p.And) else plan
