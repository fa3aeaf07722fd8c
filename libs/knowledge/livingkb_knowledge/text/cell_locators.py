"""Where in its table a piece of evidence lies. Locators are all that is stored of a table's shape."""

import re
from typing import NamedTuple

from livingkb_contracts.knowledge.deep_links import KEY_IN_LOCATOR

_LOCATOR = re.compile(
    rf"(?:(?P<sheet>.*?), )??(?:row|record|line) (?P<number>\d+)(?:{KEY_IN_LOCATOR})?(?P<name> \(.*\))?"
    r', (?:column|field) "(?P<header>.*)"(?:, item (?P<item>\d+))?(?:, corrected in review)?',
    re.DOTALL,
)


class RowPlace(NamedTuple):
    """A row. Rows sort in the order of their table."""

    source_id: str
    # The sheet, or the table's place in its document. It is empty for a file that is one table.
    sheet: str
    number: int


class CellPlace(NamedTuple):
    """A cell, or one item in a cell that holds a list."""

    row: RowPlace
    # Several headers that make a name together are joined by " + ".
    header: str
    # Its place in the list, from 1. A cell with one value has 0.
    item: int
    # Whether a column names the row.
    is_named: bool


def cell_place(source_id: str, locator: str) -> CellPlace | None:
    """None for evidence that is no table's cell."""
    match = _LOCATOR.fullmatch(locator)
    if match is None:
        return None
    row = RowPlace(source_id, match["sheet"] or "", int(match["number"]))
    return CellPlace(
        row, match["header"].replace('" + "', " + "), int(match["item"] or 0), bool(match["name"])
    )


def is_in_row_named(name: str, locator: str) -> bool:
    return f" ({name}), " in locator
