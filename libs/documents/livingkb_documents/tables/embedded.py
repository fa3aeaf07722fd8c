"""The rows of a document's tables and infoboxes. Each is a statement too, so in doubt it gives none."""

from collections import Counter
from io import BytesIO

from livingkb_contracts.diffs.parts import Rows
from livingkb_contracts.diffs.sources import FileOptions
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_documents.blocks import Grid, row_of
from livingkb_documents.tables.chunking import Surveyed
from livingkb_documents.tables.grids import grid_table
from livingkb_documents.tables.headers import texts_of
from livingkb_documents.tables.key_columns import KeyColumns, plain_naming
from livingkb_documents.tables.table import Table

_SUBJECT = "subject"
_LONGEST_HEADER_WORDS = 8


def embedded_parts(grid: Grid, place: str, options: FileOptions, limits: Limits) -> list[Rows]:
    spelling = FileOptions(date_order=options.date_order, decimal=options.decimal)
    try:
        if grid.subject is not None:
            infobox = Surveyed(_infobox(grid, grid.subject, place), BytesIO(), spelling, limits)
            return infobox.parts_in_document(KeyColumns([0]), spelling)
        # A row of one cell heads a section of the table.
        rows = [row for row in grid.rows if len(set(texts_of(row)) - {""}) > 1 or row is grid.rows[0]]
        table = Surveyed(grid_table(rows, options, place), BytesIO(), spelling, limits)
        if chosen := table.chosen_naming(options):
            return table.parts_in_document(chosen, options)
        columns = table.table.columns
        if len(columns) < 2 or any(len(column.split()) > _LONGEST_HEADER_WORDS for column in columns):
            return []
        naming = plain_naming(columns, table.sample, header_marked=grid.header_marked)
        return table.parts_in_document(naming, spelling) if naming else []
    except InvalidInput:
        return []


def _infobox(grid: Grid, subject: str, place: str) -> Table:
    """One row, with a column for each label. A label that recurs means something else each time."""
    fields = [row for row in grid.rows if row.texts(0) and row.texts(1)]
    counts = Counter(row.text(0) for row in fields)
    fields = [row for row in fields if counts[row.text(0)] == 1]
    row = row_of(1, [[subject], *(field.texts(1) for field in fields)])
    columns = [_SUBJECT, *(field.text(0) for field in fields)]
    return Table(columns, [row] if fields and subject else [], "infobox", place)
