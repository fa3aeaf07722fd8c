"""A grid of cells as a table: its header, and the rows that are data."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from livingkb_contracts.diffs.parts import Row
from livingkb_contracts.diffs.sources import FileOptions
from livingkb_contracts.errors import InvalidInput
from livingkb_documents.drafts import listed
from livingkb_documents.tables.column_formats import is_figure
from livingkb_documents.tables.header_roles import is_known, names_rows
from livingkb_documents.tables.headers import Header, filled_texts, find_header, looks_like_data
from livingkb_documents.tables.key_columns import columns_called
from livingkb_documents.tables.table import NoTable, Table, without_colours
from livingkb_documents.tables.totals import is_labelled_total, row_named_total
from livingkb_documents.vocabulary import header_key, vocabulary

_SAMPLE_ROWS = 60
_FEWEST_SPANNED = 3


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
    table.rows = _data(sample[header.after :], filled, last, table)
    return table


def _uncoloured(row: Row) -> Row:
    if not any("\x1b" in cell for cell in row.cells):
        return row
    return row.model_copy(update={"cells": list(map(without_colours, row.cells))})


def _is_named_in(columns: list[str], options: FileOptions) -> bool:
    """Whoever names a column by its header has said that there is one."""
    given = [*(options.name_column or "").split("+"), *options.mapping]
    return any(columns_called(header.strip(), columns) for header in given if header)


def _data(opening: list[Row], rest: Iterable[Row], header: Row, table: Table) -> Iterator[Row]:
    has_figures = any(is_figure(cell) for row in opening for cell in row.cells)
    namesake = row_named_total(opening)
    left_out, headings, before = [], [], header.number
    if namesake:
        table.note(f'Row {namesake} says "Total" but adds up nothing, and is kept as data.')
    for row in chain(opening, rest):
        if any(cell.strip() for cell in row.cells[len(table.columns) :]):
            raise InvalidInput(
                f"{table.locator(row)} has {len(row.cells)} cells, but the header has {len(table.columns)}; "
                "a cell that holds the separator needs quotation marks"
            )
        texts = filled_texts(row)
        is_total = is_labelled_total(texts) and row.number != namesake
        if row.cells == header.cells or is_total or _is_remark(texts, table):
            left_out.append(row.number)
        elif has_figures and _is_a_heading(texts, table):
            headings.append(row.number)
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
    if headings:
        table.note(f"Left out, as a heading across all the columns: row {listed(headings)}.")


def _is_a_heading(texts: list[str], table: Table) -> bool:
    """A merged cell is in each place that it covers. Only beside figures can such words be no data."""
    spans_all = len(texts) == len(table.columns) >= _FEWEST_SPANNED and len(set(texts)) == 1
    return spans_all and any(map(str.isalpha, texts[0])) and not is_figure(texts[0])


def _is_remark(texts: list[str], table: Table) -> bool:
    alone = len(texts) == 1 and len(table.columns) > 1
    return alone and texts[0].lower().startswith(vocabulary().cells.remarks)


def _is_another_header(texts: list[str]) -> bool:
    if len(texts) < 2 or any(map(is_figure, texts)):
        return False
    return names_rows(texts[0]) or any(header_key(text) in vocabulary().headers.name for text in texts)
