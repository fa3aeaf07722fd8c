"""XLSX workbooks: a table for each sheet."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime, time
from decimal import Decimal
from typing import Any, BinaryIO

from openpyxl import load_workbook
from openpyxl.worksheet.cell_range import CellRange

from livingkb_contracts.diffs.parts import Row, Rows
from livingkb_contracts.diffs.sources import FileOptions
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_contracts.validation import clean
from livingkb_documents.drafts import listed
from livingkb_documents.readers.zip_limits import office_file
from livingkb_documents.tables.chunking import table_parts
from livingkb_documents.tables.grids import grid_table
from livingkb_documents.tables.table import NoTable, Table

_CHUNK = 1_000_000
_OVERLAP = 10_000
_LAST_ROW = 1_048_576
_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s[^>]*?ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_UNCOMPUTED = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')

# It warns of each feature that it would lose in saving, and nothing is saved here.
warnings.filterwarnings("ignore", module="openpyxl")


@dataclass
class _Extras:
    """What openpyxl does not tell of a sheet that it streams."""

    merges: dict[int, list[CellRange]] = field(default_factory=dict)
    uncomputed: dict[str, None] = field(default_factory=dict)


def workbook_parts(file: BinaryIO, options: FileOptions, limits: Limits) -> Iterator[Rows]:
    with (
        office_file(file, "XLSX", limits),
        closing(load_workbook(file, read_only=True, data_only=True, keep_links=False)) as workbook,
    ):
        yield from table_parts(
            (_table(sheet, options, limits) for sheet in workbook.worksheets), options, limits
        )


def _table(sheet: Any, options: FileOptions, limits: Limits) -> Table | NoTable:
    place = f'sheet "{clean(sheet.title)}"'
    if sheet.sheet_state != "visible":
        return NoTable(f"{place} is hidden")
    extras = _extras(sheet)
    try:
        table = grid_table(_rows(sheet, extras, place, limits), options, place)
    except NoTable as fault:
        return NoTable(f"{place}: {fault}")
    table.typed, table.sheet = True, clean(sheet.title)
    if extras.uncomputed:
        table.note(
            f"These formulas have no saved result, and so give no claim: {listed(list(extras.uncomputed))}. "
            "Saving the file in a spreadsheet program computes them."
        )
    return table


def _extras(sheet: Any) -> _Extras:
    extras, tail = _Extras(), b""
    merges: dict[bytes, None] = {}
    with sheet._get_source() as source:
        while chunk := source.read(_CHUNK):
            xml, tail = tail + chunk, chunk[-_OVERLAP:]
            merges |= dict.fromkeys(_MERGE.findall(xml))
            extras.uncomputed |= dict.fromkeys(cell.decode() for cell in _UNCOMPUTED.findall(xml))
    for merge in (CellRange(cells.decode()) for cells in merges):
        extras.merges.setdefault(merge.min_row, []).append(merge)
    return extras


def _rows(sheet: Any, extras: _Extras, place: str, limits: Limits) -> Iterator[Row]:
    sheet.reset_dimensions()  # Programs other than Excel often declare them wrongly.
    spreading: list[tuple[CellRange, str]] = []
    width = 0
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        if number > _LAST_ROW:
            raise InvalidInput(f"{place} has more rows than a spreadsheet can, so the file is damaged")
        texts = {index: text for index, cell in enumerate(cells) if (text := _shown(cell))}
        spreading = [(merge, text) for merge, text in spreading if merge.max_row >= number]
        spreading += [(merge, texts.get(merge.min_col - 1, "")) for merge in extras.merges.get(number, ())]
        if not texts:
            continue
        # A merged cell that is alone in its row is a title, not a value of each column.
        alone = len(texts) == len(spreading) == 1 and spreading[0][0].min_row == number
        for merge, text in [] if alone else spreading:
            texts |= dict.fromkeys(range(merge.min_col - 1, merge.max_col), text)
        width = max(width, max(texts) + 1)
        limits.check("max_table_columns", width, f"{place}, row {number}")
        yield Row(number=number, cells=[texts.get(index, "") for index in range(width)])


def _shown(cell: Any) -> str:
    """The value in full, with as much of its format as changes its meaning."""
    value = cell.value
    if value is None or isinstance(value, str):
        return clean(value or "")
    if isinstance(value, bool):
        return str(value).upper()
    form = _LITERALS.sub("", cell.number_format or "").lower()
    if isinstance(value, datetime):
        if value.time() != time():
            return value.isoformat(" ", "seconds")
        return value.date().isoformat()[: 10 if "d" in form or "y" not in form else 7 if "m" in form else 4]
    if not isinstance(value, int | float):
        return str(value)
    # A spreadsheet keeps 15 digits; those beyond are the noise of binary fractions.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    if "%" in form:
        return f"{number.scaleb(2):f}%"
    return f"{number:f}".zfill(len(form) if set(form) == {"0"} else 0)
