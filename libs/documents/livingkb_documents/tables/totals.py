"""Rows that only add up the others, and so would be counted twice."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import takewhile
from math import isclose

from livingkb_contracts.diffs.parts import ColumnForm, Row
from livingkb_documents.tables.column_formats import is_figure, plain_figure, with_minus
from livingkb_documents.tables.headers import filled_texts
from livingkb_documents.tables.key_columns import lacks_name
from livingkb_documents.vocabulary import is_non_value, vocabulary
from livingkb_english.numbers import quantity_readings

_LONGEST_TOTAL = 60
_FEWEST_ADDED = 2
# One row seldom comes near the sum of so many others.
_MANY_ADDED = 10
# How many digits must match to rule out chance: if most of a row's amounts are sums, and if only some are.
_DIGITS_IF_MOST = 3
_DIGITS_IF_SOME = 5
# The share of a sum that a total still reaches if it was rounded or miscounted.
_NEARLY = 0.9
# "All companies", but not "All Saints".
_ALL = re.compile(r"All [a-z]+s")
_TOTAL = re.compile(r"(?:sub)?totals?\b")
_BEFORE_A_REMARK = re.compile(r" [-–—] |: ")
# "8 seasons" and "46-82", but not "2 Mill Lane".
_TALLY = re.compile(r"\d[\d.,:/–\-]*(?: [a-z]+)?")
_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]+)?")

_Amounts = dict[int, float]


def is_labelled_total(texts: Sequence[str]) -> bool:
    """Total is also a firm, so the rest must be figures. After a leading "Total", they may be tallies."""
    if not _may_say_total(" ".join(texts)):
        return False
    labels = {text for text in texts if _says_total(text)}
    if len(labels) != 1:
        return False
    leads = texts[0] in labels and "total" in texts[0].lower()
    rest = (plain_figure(with_minus(text)) for text in texts if text not in labels)
    return all(is_figure(text) or (leads and _TALLY.fullmatch(text)) for text in rest)


def row_named_total(rows: Sequence[Row]) -> int | None:
    """The one row, amid others, that says "Total" but whose figures are all too small to be sums."""
    section, found = _Sums(), []
    labelled = [is_labelled_total(filled_texts(row)) for row in rows]
    for place, row in enumerate(rows if any(labelled) else ()):
        amounts = _amounts(row, dict.fromkeys(range(len(row.cells)), ColumnForm()))
        if not labelled[place]:
            section.add(amounts)
            continue
        if section.exceed(amounts):
            found.append(place)
        section = _Sums()
    if len(found) != 1 or "Total" not in filled_texts(row := rows[found[0]]):
        return None
    below = [each for each, is_total in zip(rows, labelled, strict=True) if not is_total]
    goes_on = any(each.number > row.number and any(map(is_figure, each.cells)) for each in below)
    return row.number if goes_on else None


def summing_rows(
    rows: Callable[[], Iterable[Row]], name_columns: Sequence[int], forms: Mapping[int, ColumnForm]
) -> list[int]:
    """The rows, by number, that are about nothing and add up all the rows above, or those since a total."""
    quantities = {index: form for index, form in forms.items() if form.kind == "quantity"}
    suspects = _suspects(rows(), name_columns, forms) if quantities else set()
    whole, section, found = _Sums(), _Sums(), []
    last = max(suspects, default=0)
    for row in takewhile(lambda row: row.number <= last, rows()):
        amounts = _amounts(row, quantities)
        if row.number in suspects and any(_adds_up(row, amounts, sums) for sums in (whole, section)):
            section = _Sums()
            found.append(row.number)
        else:
            whole.add(amounts)
            section.add(amounts)
    return found


def _suspects(rows: Iterable[Row], name_columns: Sequence[int], forms: Mapping[int, ColumnForm]) -> set[int]:
    """Where nothing names the rows, the last is one if it has a gap, or a word where figures belong."""
    found, last = set(), None
    for row in rows:
        if _mentions_a_total(row) or (name_columns and lacks_name(row, name_columns, forms)):
            found.add(row.number)
        last = row
    if last and not name_columns:
        figures = (last.text(index) for index, form in forms.items() if form.kind in ("date", "quantity"))
        if not all(map(str.strip, last.cells)) or not all(any(map(str.isdigit, text)) for text in figures):
            found.add(last.number)
    return found


class _Sums:
    def __init__(self) -> None:
        self._sums: _Amounts = {}
        self._added: Counter[int] = Counter()

    def add(self, amounts: _Amounts) -> None:
        self._added.update(amounts.keys())
        for index, amount in amounts.items():
            self._sums[index] = self._sums.get(index, 0) + amount

    def among(self, amounts: _Amounts) -> list[float]:
        """Those that are the sums of their columns."""
        return [
            amount
            for index, amount in amounts.items()
            if self._added[index] >= _FEWEST_ADDED
            and isclose(amount, self._sums[index])
            and not self._numbers_the_row(index, amount)
        ]

    def are_nearly(self, amounts: _Amounts) -> bool:
        near = sum(
            self._added[index] >= _MANY_ADDED and isclose(amount, self._sums[index], rel_tol=1 - _NEARLY)
            for index, amount in amounts.items()
        )
        return near * 2 > len(amounts)

    def exceed(self, amounts: _Amounts) -> bool:
        compared = [
            amount < _NEARLY * self._sums[index]
            for index, amount in amounts.items()
            if index in self._sums and not self._numbers_the_row(index, amount)
        ]
        return bool(compared) and all(compared)

    def _numbers_the_row(self, index: int, amount: float) -> bool:
        """After 1 and 2, 3 is no sum."""
        added = self._added[index]
        return amount == added + 1 and self._sums[index] == added * amount / 2


def _adds_up(row: Row, amounts: _Amounts, sums: _Sums) -> bool:
    """Not all the amounts need be sums, as a row of totals may also hold averages and highest values."""
    if _mentions_a_total(row) and sums.are_nearly(amounts):
        return True
    equal = sums.among(amounts)
    digits = sum(len(f"{abs(amount):.12g}".replace(".", "").strip("0")) for amount in equal)
    if len(equal) * 2 <= len(amounts):
        return len(equal) > 1 and digits >= _DIGITS_IF_SOME
    others = (row.text(index) for index in range(len(row.cells)) if index not in amounts)
    is_bare = all(text in ("", "0") or is_non_value(text) for text in others)
    return is_bare or digits >= _DIGITS_IF_MOST or _mentions_a_total(row)


def _amounts(row: Row, forms: Mapping[int, ColumnForm]) -> _Amounts:
    """But for zeros, which show nothing."""
    return {index: amount for index, form in forms.items() if (amount := _amount(row.text(index), form))}


def _amount(text: str, form: ColumnForm) -> float | None:
    mark = form.decimal or "point"
    if mark == "point" and _PLAIN_NUMBER.fullmatch(text):
        return float(text)
    reading = quantity_readings(plain_figure(with_minus(text) if form.accounting else text)).get(mark)
    return float(reading.value) if reading else None


def _mentions_a_total(row: Row) -> bool:
    return "total" in "".join(row.cells).lower() and any(
        len(cell) < _LONGEST_TOTAL and _TOTAL.match(cell.strip().lower()) for cell in row.cells
    )


def _may_say_total(cells: str) -> bool:
    """A quick test of a whole row, which few pass."""
    return "All " in cells or bool(_total_words().search(cells.lower()))


@cache
def _total_words() -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted({"total", *vocabulary().cells.totals}))))


def _says_total(text: str) -> bool:
    if len(text) >= _LONGEST_TOTAL or text.isdigit():
        return False
    label = text.lower().partition("(")[0].strip(": *")
    opening = _BEFORE_A_REMARK.split(label)[0]
    if opening in vocabulary().cells.totals and (opening == label or "total" in opening):
        return True
    return label.endswith((" total", " totals", " subtotal")) or bool(_ALL.fullmatch(text))
