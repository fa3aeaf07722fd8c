"""Filtering, grouping, adding up and ranking a table's rows by its columns. The arithmetic is exact."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from livingkb_answer.execute.columns.column import MOST_DIGITS, Column, Numbers
from livingkb_answer.execute.operators.comparisons import extent_of
from livingkb_contracts.knowledge.claims import Value
from livingkb_knowledge.values.literals import value_key

_HALF = 32


class RowTest(NamedTuple):
    """A plan's filter, with the values that it gives."""

    property: str
    test: str
    values: Sequence[Value] = ()


@dataclass(frozen=True)
class Selection:
    """Some of a table's rows."""

    columns: Mapping[str, Column]
    # By the number of the row. None is all of them.
    is_chosen: NDArray[np.bool_] | None = None

    def passing(self, test: RowTest) -> "Selection | None":
        """None if the test cannot be made on the column's numbers."""
        column = self.columns[test.property]
        passes = column.is_filled if test.test == "any" else _passes(column, test.test, test.values)
        return None if passes is None else self._and(passes & column.is_filled)

    def having(self, name: str) -> "Selection":
        return self._and(self.columns[name].is_filled)

    @property
    def count(self) -> int | None:
        return None if self.is_chosen is None else int(np.count_nonzero(self.is_chosen))

    def groups(self, by: str | None, most: int) -> list[Numbers] | None:
        """The rows of each, in the order of their values. None if there are more than `most`."""
        rows = self._rows()
        if by is None or not len(rows):
            return [rows] if len(rows) else []
        numbers = self.columns[by].numbers[rows]
        numbers -= numbers.min()
        # numpy sorts numbers of up to 16 bits by radix, which is several times quicker.
        order = np.argsort(numbers.astype(np.min_scalar_type(numbers.max())), kind="stable")
        starts = np.flatnonzero(np.diff(numbers[order])) + 1
        return np.split(rows[order], starts) if len(starts) < most else None

    def first(self, places: int, by: str, *, descending: bool) -> Numbers:
        """The rows that reach those places, or tie with the last of them."""
        rows = self._rows()
        ranks = self.columns[by].numbers[rows] * (-1 if descending else 1)
        return rows if places >= len(rows) else rows[ranks <= np.partition(ranks, places - 1)[places - 1]]

    def _rows(self) -> Numbers:
        assert self.is_chosen is not None
        return np.flatnonzero(self.is_chosen)

    def _and(self, others: NDArray[np.bool_]) -> "Selection":
        """A column ends with its last cell, so the shorter of the two decides."""
        own = others if self.is_chosen is None else self.is_chosen
        return Selection(self.columns, own[: len(others)] & others[: len(own)])


def reduced(function: str, column: Column, rows: Numbers) -> Decimal:
    """Of quantities: their "min", their "max", or else their sum."""
    numbers = column.numbers[rows]
    if function in ("min", "max"):
        whole = int(numbers.min() if function == "min" else numbers.max())
    else:
        # In halves, whose sums cannot overflow.
        whole = (int((numbers >> _HALF).sum()) << _HALF) + int((numbers & (2**_HALF - 1)).sum())
    return Decimal(f"{whole}e-{column.places}")


def _passes(column: Column, test: str, values: Sequence[Value]) -> NDArray[np.bool_] | None:
    if not values or any((each.kind, each.unit) != (column.kind, column.unit) for each in values):
        return None
    numbers = column.numbers
    if column.kind not in ("quantity", "date"):
        codes = [column.codes.get(value_key(each), -1) for each in values]
        return np.isin(numbers, codes, kind="sort") if test == "equals" else None
    if len(values) > 1 or (ends := _ends(values[0], column.places)) is None:
        return None
    low, high = ends
    bounds = {
        "equals": (low, high),
        "more": (high + 1, None),
        "less": (None, low - 1),
        "at_least": (low, None),
        "at_most": (None, high),
    }
    if test not in bounds:
        return None
    least, greatest = bounds[test]
    return np.logical_and(least is None or numbers >= least, greatest is None or numbers <= greatest)


def _ends(value: Value, places: int) -> tuple[int, int] | None:
    """The first of the column's numbers that is not below the value, and the last that is not above it."""
    if value.kind == "date":
        # A year may or may not be after one of its own days, and the operators say so.
        extent = extent_of(value) if len(value.value) <= places else None
        return (int(extent.low), int(extent.high)) if extent else None
    amount = Decimal(value.value)
    if max(len(amount.as_tuple().digits), abs(amount.adjusted())) > MOST_DIGITS:
        return None
    scaled = Fraction(amount) * 10**places
    return ceil(scaled), floor(scaled)
