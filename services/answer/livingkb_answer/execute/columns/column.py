"""One column of a table as arrays of whole numbers, in which every value is exact."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray

from livingkb_knowledge.values.literals import MAX_KEY_CHARS
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.graph.tables import ColumnClaim

Numbers = NDArray[np.int64]

_PAGE = 2_500
_DAY_LENGTH = len("1874-05-04")
_ID_BYTES = 12
_ID = np.dtype((np.void, _ID_BYTES))
_BYTES_A_ROW = 1 + 8 + _ID_BYTES
# What a text and its entry in a dict take, besides its characters.
_BYTES_A_KEY = 130
# A number of so many digits fits in 64 bits.
MOST_DIGITS = 18


@dataclass(frozen=True, eq=False)
class Column:
    """It has one kind of value and one unit, one cell in a row at most, and no denial, period or qualifier.

    The arrays are indexed by the number of the row.
    """

    kind: str
    unit: str | None
    is_filled: NDArray[np.bool_]
    # A quantity times 10 ** `places`, the ordinal of a date's first day, or the code of a text or an entity.
    numbers: Numbers
    # Of dates, their length: all are years, all are months, or all are days.
    places: int
    # By `value_key`. They rise with their keys.
    codes: dict[str, int]
    claims: NDArray[np.void]
    # Whether one claim is the cell of several rows, and whether an entity has two that are no row's alone.
    shares_claims: bool
    has_second_values: bool
    size: int

    def claim_ids(self, rows: Numbers) -> list[str]:
        return [each.hex() for each in self.claims[rows].tolist()]


async def read_column(source_id: str, name: str, snapshot: Snapshot, most_bytes: int) -> Column | None:
    """None if it is empty, or not as a `Column` must be, or larger than that."""
    pages, after = _Pages(), ("", "")
    while page := await snapshot.reader.column(source_id, name, snapshot.revision, after, _PAGE):
        if not pages.add(page) or pages.size > most_bytes:
            return None
        if len(page) < _PAGE:
            break
        after = page[-1].key, page[-1].id
    return pages.column()


class _Pages:
    """What has been read of a column, in the store's order."""

    def __init__(self) -> None:
        self._forms: set[tuple[str, str | None]] = set()
        self._codes: dict[str, int] = {}
        # For each page: its claims' ids, numbers, decimal places and counts of rows; those rows; and the
        # hashes of the subjects of those that are no records.
        self._parts: list[tuple[NDArray[Any], ...]] = []
        self._cells = self._last_row = self._key_bytes = 0

    @property
    def size(self) -> int:
        return max(self._cells, self._last_row) * _BYTES_A_ROW + self._key_bytes

    def add(self, page: Sequence[ColumnClaim]) -> bool:
        """False if it shows that this is no `Column`."""
        self._forms.update((each.kind, each.unit) for each in page)
        rows = np.array([row for each in page for row in each.rows], np.int64)
        if len(self._forms) > 1 or not rows.all():
            return False
        try:
            numbers, places = self._numbers(page)
        except (ValueError, OverflowError):
            return False
        ids = np.frombuffer(bytes.fromhex("".join([each.id for each in page])), _ID)
        counts = np.array([len(each.rows) for each in page], np.int32)
        subjects = np.array([hash(each.subject) for each in page if not each.is_record], np.int64)
        self._parts.append((ids, numbers, places, counts, rows, subjects))
        self._cells, self._last_row = self._cells + len(rows), max(self._last_row, int(rows.max()))
        return True

    def _numbers(self, page: Sequence[ColumnClaim]) -> tuple[Numbers, NDArray[np.int8]]:
        """Raises for a value that no whole number stands for exactly, such as 1e400."""
        kind, places = page[0].kind, [0] * len(page)
        if kind == "quantity":
            parts = [str(each.value).partition(".") for each in page]
            numbers = [int(whole + fraction) for whole, _, fraction in parts]
            places = [len(fraction) for _, _, fraction in parts]
        elif kind == "date":
            numbers = [date.fromisoformat(f"{each.value}-01-01"[:_DAY_LENGTH]).toordinal() for each in page]
            places = [len(str(each.value)) for each in page]
        elif kind in ("text", "entity"):
            numbers = [self._code(each.key) for each in page]
        else:
            raise ValueError(kind)
        return np.array(numbers, np.int64), np.array(places, np.int8)

    def _code(self, key: str) -> int:
        if key not in self._codes:
            if len(key) >= MAX_KEY_CHARS:
                raise ValueError("a key holds only the start of a long text")
            self._codes[key] = len(self._codes)
            self._key_bytes += _BYTES_A_KEY + len(key.encode())
        return self._codes[key]

    def column(self) -> Column | None:
        if not self._parts:
            return None
        ids, numbers, places, counts, rows, subjects = map(np.concatenate, zip(*self._parts, strict=True))
        self._parts.clear()
        ((kind, unit),), most = self._forms, int(places.max())
        shifts = most - places.astype(np.int64)
        if kind == "date" and shifts.any():
            return None
        if most > MOST_DIGITS or (np.abs(numbers * 10.0**shifts) >= 10.0**MOST_DIGITS).any():
            return None
        length = self._last_row + 1
        is_filled, by_row, claims = np.zeros(length, bool), np.zeros(length, np.int64), np.zeros(length, _ID)
        is_filled[rows] = True
        if np.count_nonzero(is_filled) < len(rows):
            return None
        by_row[rows], claims[rows] = np.repeat(numbers * 10**shifts, counts), np.repeat(ids, counts)
        subjects.sort()
        return Column(
            kind,
            unit,
            is_filled,
            by_row,
            most,
            self._codes,
            claims,
            shares_claims=len(ids) < len(rows),
            # Two subjects with one hash would only send the plan the slower way.
            has_second_values=bool((subjects[1:] == subjects[:-1]).any()),
            size=self.size,
        )
