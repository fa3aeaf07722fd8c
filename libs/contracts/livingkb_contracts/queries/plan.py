"""A plan: what a question asks, as a small typed tree that the answer service executes."""

import builtins
from collections.abc import Iterator
from typing import Annotated, Literal, Self, cast

from pydantic import Field, StrictFloat, StrictInt, model_validator

from livingkb_contracts.base import Model
from livingkb_contracts.knowledge.cards import Name

# In the place of a property: the order of the rows in their table, and the entity that a row is about.
ROW_ORDER = "@row"
ROW_NAME = "@name"

RangeTest = Literal["more", "less", "at_least", "at_most"]
Test = Literal["equals", "in", "contains", "in_month", "any"] | RangeTest
Span = Literal["year", "month"]
Function = Literal["count", "count_distinct", "sum", "mean", "min", "max"]


class Node(Model):
    """One operator of a plan."""

    @builtins.property
    def children(self) -> list["Plan"]:
        """The plans that it works on."""
        fields = (each for _, value in self for each in (value if isinstance(value, tuple) else (value,)))
        return [cast("Plan", each) for each in fields if isinstance(each, Node)]

    def walk(self) -> Iterator["Node"]:
        """Itself, and then everything below it."""
        yield self
        for child in self.children:
            yield from child.walk()


class Named(Node):
    """One entity, by its id or by a name that only it has."""

    op: Literal["entity"] = "entity"
    id: Name


class Constant(Node):
    """A text, a number or a date. Without `kind`, it is read as the values that it is compared with are."""

    op: Literal["value"] = "value"
    value: Name | StrictInt | StrictFloat
    kind: Literal["text", "date", "quantity"] | None = None
    unit: Name | None = None


class Members(Node):
    """The entities that a source puts under a type."""

    op: Literal["members"] = "members"
    type: Name


class Rows(Node):
    """The rows of one table, or of several alike. `name_column` is the header over their names, if any."""

    op: Literal["rows"] = "rows"
    sources: tuple[Name, ...] = Field(min_length=1)
    name_column: Name | None = None
    # As citations give them. Without any, all of the sources' sheets.
    sheets: tuple[str, ...] = ()


class Follow(Node):
    """The values of a property. With `inverse`, the entities that have one of `of` as their value.

    Without `of`, it starts from every entity. `kind` is a noun that the other end must be.
    """

    op: Literal["follow"] = "follow"
    of: "Plan | None" = None
    property: Name
    inverse: bool = False
    kind: Name | None = None


class Filter(Node):
    """Those of `of` whose `property` passes the test. Without a property, their own value or figure must."""

    op: Literal["filter"] = "filter"
    of: "Plan"
    property: Name | None = None
    test: Test = "equals"
    to: "Plan | None" = None

    @model_validator(mode="after")
    def _has_its_operand(self) -> Self:
        if (self.to is None) != (self.test == "any"):
            raise ValueError('every test but "any" needs "to", and "any" takes none')
        return self


class And(Node):
    """Those of the first plan that are in all the others."""

    op: Literal["and"] = "and"
    of: tuple["Plan", ...] = Field(min_length=2)


class Or(Node):
    """Those that are in any of the plans."""

    op: Literal["or"] = "or"
    of: tuple["Plan", ...] = Field(min_length=2)


class Except(Node):
    """Those of `of` that the KB does not put in `without`."""

    op: Literal["except"] = "except"
    of: "Plan"
    without: "Plan"


class Top(Node):
    """`take` of them after the first `skip`, and any that tie with those. `by` may be "@row".

    Without `by`, they are ordered by their own value or figure.
    """

    op: Literal["top"] = "top"
    of: "Plan"
    by: Name | None = None
    descending: bool = True
    take: int = Field(default=1, ge=1)
    skip: int = Field(default=0, ge=0)


class Neighbours(Node):
    """The row of `of` that comes next after the one row of `to`, or before it. With `all`, every such row."""

    op: Literal["neighbours"] = "neighbours"
    of: "Plan"
    to: "Plan"
    side: Literal["before", "after"]
    all: bool = False


class Aggregate(Node):
    """One figure from all of `of`."""

    op: Literal["aggregate"] = "aggregate"
    function: Function
    of: "Plan"


class Group(Node):
    """A figure for each value of `by` among the rows `of`; without `by`, for each entity among them.

    The figure is of the rows' `property`, or else of the rows. With `keys`, those are the groups. With `per`,
    the dates under `by` are grouped by their year or month.
    """

    op: Literal["group"] = "group"
    of: "Plan"
    by: Name | None = None
    function: Function = "count"
    property: Name | None = None
    keys: "Plan | None" = None
    per: Span | None = None

    @model_validator(mode="after")
    def _has_its_dates(self) -> Self:
        if self.per and self.by is None:
            raise ValueError('"per" needs "by"')
        return self


class Difference(Node):
    """The first figure less the second; or, if `absolute`, the greater less the smaller."""

    op: Literal["difference"] = "difference"
    of: tuple["Plan", "Plan"]
    absolute: bool = False


class Compare(Node):
    """Yes or no: whether one figure or date passes the test against another."""

    op: Literal["compare"] = "compare"
    of: "Plan"
    test: Literal["equals"] | RangeTest
    to: "Plan"


class Holds(Node):
    """Yes or no: whether `of` has the `property` `to`; without a property, whether it is among `to`.

    With neither, whether there is any `of`.
    """

    op: Literal["holds"] = "holds"
    of: "Plan"
    property: Name | None = None
    to: "Plan | None" = None
    negated: bool = False

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.property and self.to is None:
            raise ValueError('"property" needs "to"')
        return self


class Period(Model):
    """Days from `first` to `last`, as ISO dates. With an `edge`, a claim must start or end in them."""

    first: str | None = None
    last: str | None = None
    edge: Literal["start", "end"] | None = None


class At(Node):
    """`of` at a time in the world. `dated` needs `periods`, and `asked` wants the time itself."""

    op: Literal["at"] = "at"
    of: "Plan"
    time: Literal["present", "ever", "now", "earlier", "dated", "asked"] = "dated"
    periods: tuple[Period, ...] = ()

    @model_validator(mode="after")
    def _has_its_periods(self) -> Self:
        if bool(self.periods) != (self.time == "dated"):
            raise ValueError('"periods" goes with the time "dated", and with no other')
        return self


class Card(Node):
    """What a question template or a topic such as `overview` reads of an entity."""

    op: Literal["card"] = "card"
    of: "Plan"
    intent: Name
    # The id of the template, where several have that intent.
    template: Name | None = None


Plan = Annotated[
    Named
    | Constant
    | Members
    | Rows
    | Follow
    | Filter
    | And
    | Or
    | Except
    | Top
    | Neighbours
    | Aggregate
    | Group
    | Difference
    | Compare
    | Holds
    | At
    | Card,
    Field(discriminator="op"),
]
