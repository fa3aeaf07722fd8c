"""A grid of cells as a table: its header, and the rows that are data."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from livingkb_contracts.diffs.parts import Row
from livingkb_contracts.diffs.sources import FileOptions
from livingkb_contracts.errors import InvalidInput
from livingkb_documents.drafts import listed
from livingkb_documents.tables.column_formats import is_figure
from livingkb_documents.tables.header_roles import is_known, names_rows
from livingkb_documents.tables.headers import Header, find_header, looks_like_data, texts_of
from livingkb_documents.tables.key_columns import columns_called
from livingkb_documents.tables.table import NoTable, Table, without_colours
from livingkb_documents.vocabulary import header_key, is_placeholder, vocabulary

_SAMPLE_ROWS = 60
_LONGEST_TOTAL = 60
# "All companies", but not "All Saints".
_ALL = re.compile(r"All [a-z]+s")


def grid_table(rows: Iterable[Row], options: FileOptions, place: str | None = None) -> Table:
    filled = (row for row in map(_uncoloured, rows) if any(map(row.texts, range(len(row.cells)))))
    sample = list(islice(filled, _SAMPLE_ROWS))
    header = find_header(sample) if sample else None
    if header and not _is_named_in(header.columns, options) and looks_like_data(header, sample):
        header = Header([""] * max(len(row.cells) for row in sample), header.first, header.first)
    if header is None or header.after == len(sample):
        raise NoTable("the table needs a header and at least one row")
    table = Table(header.columns, (), place=place)
    if above := [row.number for row in sample[: header.first]]:
        table.note(f"Left out, as a title above the header: row {listed(above)}.")
    last = sample[header.after - 1]
    if header.after == header.first:
        last = Row(number=sample[header.first].number - 1, cells=[])
        table.note(
            f"The table has no header: row {last.number + 1} looks like data, and is kept. Its columns are "
            'called "column 1" and so on; add a header or use --map to say what they hold.'
        )
    elif not any(map(is_known, header.columns)) and not any(
        is_figure(cell) for row in sample for cell in row.cells
    ):
        table.note(f"Row {last.number} was taken for the header. If it is data, add a header above it.")
    table.rows = _data(chain(sample[header.after :], filled), last, table)
    return table


def _uncoloured(row: Row) -> Row:
    if not any("\x1b" in cell for cell in row.cells):
        return row
    return row.model_copy(update={"cells": list(map(without_colours, row.cells))})


def _is_named_in(columns: list[str], options: FileOptions) -> bool:
    """Whoever names a column by its header has said that there is one."""
    given = [*(options.name_column or "").split("+"), *options.mapping]
    return any(columns_called(header.strip(), columns) for header in given if header)


def _data(rows: Iterable[Row], header: Row, table: Table) -> Iterator[Row]:
    left_out, before = [], header.number
    for row in rows:
        if any(cell.strip() for cell in row.cells[len(table.columns) :]):
            raise InvalidInput(
                f"{table.locator(row)} has {len(row.cells)} cells, but the header has {len(table.columns)}; "
                "a cell that holds the separator needs quotation marks"
            )
        texts = [text for text in texts_of(row) if text and not is_placeholder(text)]
        if row.cells == header.cells or _is_total(texts) or _is_remark(texts, table):
            left_out.append(row.number)
        elif row.number > before + 1 > header.number + 1 and _is_another_header(texts):
            raise InvalidInput(
                f"{table.locator(row)} looks like the header of a second table; "
                "give each table a file or a sheet of its own"
            )
        elif texts:
            yield row
        before = row.number
    if left_out:
        table.note(f"Left out, as a total, a remark or the header again: row {listed(left_out)}.")


def _is_total(texts: list[str]) -> bool:
    """Total is also a firm, so the rest of the row must be figures."""
    words = {text for text in texts if not is_figure(text)} if _mentions_a_total(texts) else set()
    return len(words) == 1 and _mentions_a_total(list(words))


def _mentions_a_total(texts: list[str]) -> bool:
    totals = vocabulary().cells.totals
    texts = [text for text in texts if len(text) < _LONGEST_TOTAL]
    labels = (text.lower().partition("(")[0].strip(": *") for text in texts)
    is_named = any(label in totals or label.endswith((" total", " subtotal")) for label in labels)
    return is_named or any(map(_ALL.fullmatch, texts))


def _is_remark(texts: list[str], table: Table) -> bool:
    alone = len(texts) == 1 and len(table.columns) > 1
    return alone and texts[0].lower().startswith(vocabulary().cells.remarks)


def _is_another_header(texts: list[str]) -> bool:
    if len(texts) < 2 or any(map(is_figure, texts)):
        return False
    return names_rows(texts[0]) or any(header_key(text) in vocabulary().headers.name for text in texts)
