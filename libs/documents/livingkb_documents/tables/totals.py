"""Rows that only add up the others, and so would be counted twice."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import isclose

from livingkb_contracts.diffs.parts import ColumnForm, Row
from livingkb_documents.tables.column_formats import is_figure, plain_figure
from livingkb_documents.tables.key_columns import lacks_name
from livingkb_documents.vocabulary import vocabulary
from livingkb_english.numbers import quantity_readings

_LONGEST_TOTAL = 60
_FEWEST_ADDED = 2
_BEYOND_CHANCE = 3
# How many rows, and their sum, before the one place where a numbering adds up: 1, 2, 3.
_COUNTING = (2, 3)
# "All companies", but not "All Saints".
_ALL = re.compile(r"All [a-z]+s")


def is_labelled_total(texts: Sequence[str]) -> bool:
    """Total is also a firm, so the rest must be figures. After a leading "Total", so may "8 seasons" be."""
    labels = {text for text in texts if _says_total(text)}
    if len(labels) != 1:
        return False
    leads = texts[0] in labels and "total" in texts[0].lower()
    rest = (text for text in texts if text not in labels)
    return all(is_figure(plain_figure(text)) or (leads and text[0].isdigit()) for text in rest)


def unnamed_totals(
    rows: Iterable[Row], name_columns: Sequence[int], forms: dict[int, ColumnForm]
) -> Iterator[int]:
    """Each row, by number, that has no name and adds up all the rows above or those since a total."""
    whole, section = _Sums(), _Sums()
    for row in rows:
        amounts = dict(_amounts(row, forms))
        if lacks_name(row, name_columns, forms) and (whole.give(amounts) or section.give(amounts)):
            section = _Sums()
            yield row.number
        else:
            whole.add(amounts)
            section.add(amounts)


class _Sums:
    def __init__(self) -> None:
        self._sums: dict[int, float] = {}
        self._added: Counter[int] = Counter()

    def add(self, amounts: dict[int, float]) -> None:
        self._added.update(amounts.keys())
        for index, amount in amounts.items():
            self._sums[index] = self._sums.get(index, 0) + amount

    def give(self, amounts: dict[int, float]) -> bool:
        """Not all the amounts need be sums, as a row of totals may also hold averages and highest values."""
        equal = sum(self._is_sum(index, amount) for index, amount in amounts.items())
        return equal * 2 > len(amounts) or (equal >= _BEYOND_CHANCE and equal * 2 == len(amounts))

    def _is_sum(self, index: int, amount: float) -> bool:
        added = self._added[index]
        return added >= _FEWEST_ADDED and (added, amount) != _COUNTING and isclose(amount, self._sums[index])


def _amounts(row: Row, forms: dict[int, ColumnForm]) -> Iterator[tuple[int, float]]:
    """Those of the columns of quantities, but for zeros, which show nothing."""
    for index, form in forms.items():
        if form.kind == "quantity":
            reading = quantity_readings(plain_figure(row.text(index))).get(form.decimal or "point")
            if reading and (amount := float(reading.value)):
                yield index, amount


def _says_total(text: str) -> bool:
    if len(text) >= _LONGEST_TOTAL:
        return False
    label = text.lower().partition("(")[0].strip(": *")
    is_named = label in vocabulary().cells.totals or label.endswith((" total", " totals", " subtotal"))
    return is_named or bool(_ALL.fullmatch(text))
