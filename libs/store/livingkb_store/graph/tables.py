"""The reads by which a store filters, groups, adds up and orders the rows of a file that is one table.

A row is the cells of one source whose locators begin `row N` with the same N.
"""

from typing import NamedTuple


class ColumnShape(NamedTuple):
    """Of the cells of one kind and unit that bear on a table's column."""

    kind: str
    unit: str | None
    cells: int
    rows: int
    claims: int
    # Whether all are this table's own cells, uncontested, and with no period, qualifier or exponent.
    is_plain: bool
    # The lengths of the shortest value and of the longest `value_key`.
    shortest: int
    longest_key: int
    # Of quantities as written: the most decimal places, and the greatest magnitude.
    places: int
    largest: float


class RowTest(NamedTuple):
    """The row has a cell of the property, with its `value_key` among `targets` and its number in `span`."""

    property: str
    targets: tuple[str, ...] | None = None
    span: tuple[float, float] | None = None


class TableRead(NamedTuple):
    """The rows that pass the tests. It is meant for columns that have at most one cell in a row."""

    source_id: str
    tests: tuple[RowTest, ...] = ()
    # The property whose values make groups, and the one that is added up or ordered by.
    by: str | None = None
    of: str | None = None

    @property
    def properties(self) -> list[str]:
        """Each once, with `of` last."""
        names = dict.fromkeys(filter(None, (*(each.property for each in self.tests), self.by)))
        return [name for name in names if name != self.of] + ([self.of] if self.of else [])


class Tally(NamedTuple):
    """One group. Without `by`, and for the rows that lack it, `key` is None."""

    key: str | None
    rows: int
    # How many of them have `of`. All that follows is of those, or without `of`, of all.
    having: int
    first_row: int | None
    # The first row's claim of `by`.
    key_claim: str | None
    # As whole numbers, after multiplying by the `factor` that was given.
    total: int | None
    least: int | None
    greatest: int | None
