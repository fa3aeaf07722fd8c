"""The values in one cell."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from livingkb_contracts.diffs.parts import ColumnForm, Row
from livingkb_contracts.knowledge.claims import ALIAS, THING, Record, Value
from livingkb_contracts.ontology.model import LITERAL_KINDS
from livingkb_documents.tables.column_formats import items_of, plain_figure, with_minus, without_footnotes
from livingkb_documents.vocabulary import is_non_value, is_placeholder, is_status, is_unknown
from livingkb_english.dates import date_in, read_date, without_time
from livingkb_english.numbers import quantity_readings
from livingkb_extractor.tables.columns import Column
from livingkb_knowledge.values.literals import read_value, with_remark
from livingkb_knowledge.values.periods import marks_the_past

_REMEMBERED = 1_024
_FIGURES = ("date", "quantity")
# A title may end in a question mark or a year, and these names do not.
_NAMED = ("Person", "Organization", "Place")
_YEAR = re.compile(r"\b\d{4}\b")
_REMARK = re.compile(r"(.+?) \(([^()]+)\)")
_BETWEEN_PEOPLE = re.compile(r",? (?:and|&) |, ")
_AGE = re.compile(r"aged? [\d–-]+|\d+ years? ago")
# From 2200, since a smaller number may be a year. A fraction is the time of day.
_DAY_COUNT = re.compile(r"(2[2-9]\d\d|[3-9]\d{3}|[1-7]\d{4})(?:[.,]\d+)?")
_FORMATTED_YEAR = re.compile(r"([12])[\s,.'’]?(\d{3})(?:[.,]0+)?")
_NO_BREAK_SPACES = str.maketrans("\u00a0\u202f", "  ")


class CellValue(Struct, frozen=True, gc=False):
    property: str
    text: str
    quote: str
    qualifier: str | None = None
    valid_from: str | None = None
    valid_to: str | None = None
    record: Record | None = None


def tidy(text: str) -> str:
    """The same text, however its accents and spaces were typed."""
    text = text if text.isascii() else unicodedata.normalize("NFC", text).translate(_NO_BREAK_SPACES)
    return text.replace("\r\n", "\n").strip()


class CellReader:
    """Of one column. A column repeats its texts, so it remembers what the last ones gave."""

    def __init__(self, column: Column, kind: str, in_document: bool) -> None:
        self._column, self._kind, self._in_document = column, kind, in_document
        is_blank = is_non_value if kind != "text" else is_unknown
        self._is_blank = is_placeholder if column.form.codes and kind not in _FIGURES else is_blank
        self._plain = lru_cache(_REMEMBERED)(
            lambda cell: self._refined(self._values(cell, cell, whole=False))
        )
        self.literal = lru_cache(_REMEMBERED)(lambda text, kind: literal(text, kind, column.form))

    def values_in(self, row: Row) -> Sequence[CellValue]:
        cell, entries = row.cells[self._column.index], row.entries.get(self._column.index)
        if entries is None:
            return self._plain(cell)
        return self._refined(
            [
                replace(value, valid_from=entry.valid_from, valid_to=entry.valid_to, record=entry.record)
                for entry in entries
                for value in self._values(entry.text, cell or entry.text, whole=not cell)
            ]
        )

    def _values(self, written: str, quote: str, *, whole: bool) -> list[CellValue]:
        texts = _items(tidy(written), self._column, self._kind, whole=whole)
        return [
            CellValue(self._column.property, text, quote)
            for text in texts
            if text and not self._is_blank(text)
        ]

    def _refined(self, values: list[CellValue]) -> Sequence[CellValue]:
        kind = self._kind
        if kind in _NAMED or kind in _FIGURES:
            values = [replace(value, text=without_footnotes(value.text)) for value in values]
        if self._in_document and kind != "text":
            values = [_with_remark_apart(value) for value in values]
        if kind in _NAMED:
            values = [_with_doubt_apart(value) for value in values]
        if kind in _FIGURES:
            values = [_as_a_figure(value, kind, self._column.form) for value in values]
        return tuple(
            _date_and_place(values, self._column) if self._in_document and kind == "date" else values
        )


# The parts of a table share their readers.
cell_reader = lru_cache(maxsize=64)(CellReader)


def literal(text: str, kind: str, form: ColumnForm) -> Value:
    """As `read_value`, but in the column's own spelling."""
    if kind == "date":
        day = _day(text, form)
        return Value(kind="date", value=day) if day else Value(value=text)
    if kind == "quantity":
        readings = quantity_readings(text)
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        return readings[form.decimal] if readings and form.decimal else Value(value=text)
    return read_value(text, kind)


def _day(text: str, form: ColumnForm) -> str | None:
    if form.day_zero and (count := _DAY_COUNT.fullmatch(text)):
        return (date.fromisoformat(form.day_zero) + timedelta(int(count[1]))).isoformat()
    if year := _FORMATTED_YEAR.fullmatch(text):  # A spreadsheet formats a year as it does any number.
        text = year[1] + year[2]
    return None if form.day_counts and text.isdigit() else date_in(text, form.date_order)


def _items(text: str, column: Column, kind: str, *, whole: bool) -> list[str]:
    holds_names = column.property == ALIAS or kind not in LITERAL_KINDS
    if whole or not (holds_names or (kind == "text" and column.form.kind == "list")):
        return [text]
    items = [item.strip() for item in items_of(text)]
    if kind in ("Person", THING):
        items = [name for item in items for name in _people(item)]
    # The mark may be inside brackets: "Ann Lee (m. 1895; died 1906)".
    return items if all(item.count("(") == item.count(")") for item in items) else [text]


def _people(text: str) -> list[str]:
    """Only whole names are told apart at a comma, since "Lee, Ann" and "Joss Emberly, Jr." are one each."""
    names = _BETWEEN_PEOPLE.split(text)
    whole = all(
        len(words) > 1 and words[0][0].isupper() and words[-1][0].isupper() for words in map(str.split, names)
    )
    return names if whole else [text]


def _with_remark_apart(value: CellValue) -> CellValue:
    """In "Armonk (until 1990)" the brackets are no part of the name, but they do limit the claim."""
    match = _REMARK.fullmatch(value.text)
    if match is None:
        return value
    return replace(value, text=match[1], qualifier=None if _AGE.fullmatch(match[2]) else match[2])


def _with_doubt_apart(value: CellValue) -> CellValue:
    """ "Bo Ek (until 2019)" and "Bo Ek?" name Bo Ek, and limit the claim. "Paris (Texas)" is all a name."""
    if value.text.endswith("?") and (name := value.text.rstrip("? ")):
        return replace(value, text=name, qualifier="?")
    match = _REMARK.fullmatch(value.text)
    limits = match and (
        match[2][0].islower() or _YEAR.search(match[2]) or is_status(match[2]) or marks_the_past(match[2])
    )
    return _with_remark_apart(value) if limits else value


def _as_a_figure(value: CellValue, kind: str, form: ColumnForm) -> CellValue:
    # A date has no sign, so "+2000" and "#1999" are not years.
    is_signed_date = kind == "date" and not value.text[:1].isalnum()
    plain = with_minus(value.text) if form.accounting and kind == "quantity" else value.text
    plain = plain if is_signed_date or plain.isdigit() else plain_figure(plain)
    figure, remark = with_remark(plain)
    if figure == value.text or literal(figure, kind, form).kind != kind:
        return value
    remarks = (each for each in (remark, value.qualifier) if each and not _AGE.fullmatch(each))
    return replace(value, text=figure, qualifier="; ".join(remarks) or None)


def _date_and_place(values: list[CellValue], column: Column) -> Iterator[CellValue]:
    dated = False
    for value in values:
        if read_date(without_time(value.text), column.form.date_order):
            dated = True
            yield value
        elif dated and column.place_property:
            yield replace(value, property=column.place_property)
            return
