"""How each column writes its dates, numbers and lists. One cell such as 21/03/1874 settles all the others."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from livingkb_contracts.parts import ColumnForm, Row
from livingkb_contracts.sources import DateOrder, DecimalMark, FileOptions
from livingkb_documents.tables.table import Table
from livingkb_documents.vocabulary import is_non_value
from livingkb_knowledge.dates import date_readings, read_date, without_time
from livingkb_knowledge.quantities import quantity_readings

# "Pretoria,Cape Town" is a list of names; "Saint Paul, Minnesota" is one.
BETWEEN_ITEMS = re.compile(r";|\||,(?=[^\s\d])")

_MOST = 0.6
_LONGEST_FIGURE = 60
_LONGEST_ITEM_WORDS = 4
_DIGIT = re.compile(r"\d")
_WHOLE_NUMBER = re.compile(r"[1-9][0-9]*")
_BARE_NUMBER = re.compile(r"[-−]?[\d.,'’\s．，]+(?:[eE][+-]\d+)?")
_NOT_A_LIST = re.compile(r"://|&#?\w+;|[(<{\x1b]")


def is_figure(text: str) -> bool:
    """A date or a number, with at most a sign such as "$" or "%"."""
    if len(text) > _LONGEST_FIGURE or not _DIGIT.search(text):
        return False
    if _BARE_NUMBER.fullmatch(text.strip("$€£¥% ")):
        return True
    return bool(read_date(without_time(text), "dmy"))


@dataclass
class _Column:
    seen: Counter[str] = field(default_factory=Counter)
    orders: set[DateOrder] = field(default_factory=set)
    marks: set[DecimalMark] = field(default_factory=set)
    # The first date, and the first number, that reads in two ways: its row and its text.
    doubts: dict[str, tuple[Row, str]] = field(default_factory=dict)

    def see(self, text: str, row: Row, typed: bool) -> None:
        self.seen["cells"] += 1
        if _WHOLE_NUMBER.fullmatch(text):
            self.seen["numbers"] += 1
            self.seen[f"{len(text)} digits"] += 1
        elif len(text) <= _LONGEST_FIGURE and _DIGIT.search(text) and not self._see_date(text, row):
            self._see_number(text, row, typed)
        if len(items := BETWEEN_ITEMS.split(text)) > 1:
            short = all(len(item.split()) <= _LONGEST_ITEM_WORDS for item in items)
            self.seen["lists" if short and not _NOT_A_LIST.search(text) else "sentences"] += 1

    def _see_date(self, text: str, row: Row) -> bool:
        day = without_time(text)
        readings = date_readings(day)
        if len(readings) == 1:
            self.orders.update(readings)
        elif len(set(readings.values())) > 1:
            self.doubts.setdefault("date", (row, text))
            self.seen["with dots" if "." in day else "with slashes"] += 1
        if not readings and not read_date(day):
            return False
        # A new date property would lose the time of day.
        self.seen["dates"] += not re.search("[1-9]", text[len(day) :]) and not text.isdigit()
        return True

    def _see_number(self, text: str, row: Row, typed: bool) -> None:
        readings = quantity_readings(text)
        if len(readings) == 1:
            self.marks.update(readings)
        elif len(set(readings.values())) > 1:
            self.doubts.setdefault("number", (row, text))
            if typed and "." in text:
                self.marks.add("point")
        if _BARE_NUMBER.fullmatch(text):
            self.seen["numbers" if readings else "codes"] += 1
        else:
            self.seen["with units"] += bool(readings)

    def holds_quantities(self) -> bool:
        return (
            self.seen["numbers"] + self.seen["with units"] > _MOST * self.seen["cells"]
            and not self.seen["codes"]
        )

    def kind(self) -> Literal["text", "date", "quantity", "list"]:
        seen = self.seen
        if seen["dates"] and seen["dates"] + seen["4 digits"] > _MOST * seen["cells"]:
            return "date"
        # Beside "007" or "1,2,3", the others are codes and lists too, however much they look like numbers.
        if seen["numbers"] > _MOST * seen["cells"] and not seen["codes"]:
            return "quantity"
        return "list" if seen["lists"] and not seen["sentences"] else "text"


class Survey:
    """Is shown every row of a table, and then gives each column's form."""

    def __init__(self, table: Table, options: FileOptions) -> None:
        self._table, self._options = table, options
        self._columns: dict[int, _Column] = {}

    def see(self, row: Row) -> None:
        for index in range(len(row.cells)):
            for text in row.texts(index):
                if index not in self._columns:
                    self._columns[index] = _Column()
                if not is_non_value(text):
                    self._columns[index].see(text, row, self._table.typed)

    def is_empty(self, index: int) -> bool:
        return index not in self._columns

    def forms(self) -> dict[int, ColumnForm]:
        forms = {}
        numeric = [column for column in self._columns.values() if column.kind() == "quantity"]
        table_marks = {mark for column in numeric for mark in column.marks}
        for index, column in sorted(self._columns.items()):
            form = ColumnForm(
                kind=column.kind(),
                date_order=self._date_order(column),
                decimal=self._decimal(column, table_marks),
                day_counts=column.seen["5 digits"] >= max(1, column.seen["4 digits"]),
            )
            for note in self._remarks(column, form):
                self._table.note(f'The column "{self._table.columns[index]}" {note}')
            if form != ColumnForm():
                forms[index] = form
        return forms

    def _date_order(self, column: _Column) -> DateOrder | None:
        if "date" not in column.doubts:
            return None
        if len(column.orders) == 1:
            return next(iter(column.orders))
        # No country writes the month first with dots.
        dotted = not column.orders and not column.seen["with slashes"]
        return self._options.date_order or ("dmy" if dotted else None)

    def _decimal(self, column: _Column, table_marks: set[DecimalMark]) -> DecimalMark | None:
        if len(column.marks) == 1:
            return next(iter(column.marks))
        if "number" not in column.doubts:
            return "point"
        if self._options.decimal or column.marks:
            return self._options.decimal
        if table_marks:
            return next(iter(table_marks)) if len(table_marks) == 1 else None
        return self._table.usual_decimal

    def _remarks(self, column: _Column, form: ColumnForm) -> Iterator[str]:
        if "date" in column.doubts and form.date_order is None:
            yield (
                f"has dates that read day first or month first, such as {self._example(column, 'date')}. "
                "Those are kept as written; --date-order dmy or mdy settles it."
            )
        if form.decimal is None and column.holds_quantities():
            yield (
                f"has numbers that read in two ways, such as {self._example(column, 'number')}. "
                "Those are kept as written; --decimal point or comma settles it."
            )
        elif form.decimal == "comma" and form.kind == "quantity":
            yield "was read with a decimal comma."

    def _example(self, column: _Column, doubt: str) -> str:
        row, text = column.doubts[doubt]
        return f'"{text}" in {self._table.locator(row)}'
