"""CSV and TSV, as rows."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_contracts.sources import Row, Rows, TableOptions
from livingkb_documents.drafts import in_parts
from livingkb_knowledge.names import exact_key, loose_key

_SAMPLE_ROWS = 200
_NAME_HEADERS = ("name", "full name", "name common", "title", "label")


def table_parts(
    lines: Iterable[str], separators: str, options: TableOptions, limits: Limits
) -> Iterator[Rows]:
    """Of `separators`, the one that the header has most of is used; the first, if it is a tie."""
    rows = _rows(iter(lines), separators, limits)
    header, sample = next(rows, None), list(islice(rows, _SAMPLE_ROWS))
    if header is None or not sample:
        raise InvalidInput("the table needs a header and at least one row")
    filled = [sum(bool(cell.strip()) for cell in row.cells) for row in (header, sample[0])]
    if filled[0] * 2 < filled[1]:
        raise InvalidInput(
            f"row {header.number} looks like a title; remove it, so that the header comes first"
        )
    columns = [cell.strip() or f"column {number}" for number, cell in enumerate(header.cells, start=1)]
    for column in columns:
        limits.check("max_label_chars", len(column), "a column's header")
    if options.name_column is None:
        name_column = _likely_name_column(columns, sample)
    else:
        name_column = _column(options.name_column, columns, "--name-column")
    mapping = {_column(column, columns, "--map"): target for column, target in options.mapping.items()}
    fitted = (_fitted(row, columns, name_column, limits) for row in chain(sample, rows))
    for part in in_parts(fitted, lambda row: (sum(map(bool, row.cells)), sum(map(len, row.cells)))):
        yield Rows(
            columns=columns,
            name_column=name_column,
            name_column_guessed=options.name_column is None,
            type=options.type,
            mapping=mapping,
            rows=part,
        )


def _rows(lines: Iterator[str], separators: str, limits: Limits) -> Iterator[Row]:
    """Numbered as a spreadsheet would number them."""
    opening = list(islice(lines, 20))
    unquoted = re.sub(r'"[^"]*"', "", next((line for line in opening if line.strip()), ""))
    csv.field_size_limit(max(csv.field_size_limit(), limits.max_value_chars + 1))
    reader = csv.reader(chain(opening, lines), delimiter=max(separators, key=unquoted.count), strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if any(cell.strip() for cell in cells):
                yield Row(number=number, cells=cells)
    except csv.Error as error:
        if "field limit" in str(error):
            limits.check("max_value_chars", csv.field_size_limit(), f"a cell in row {number + 1}")
        raise InvalidInput(
            f"row {number + 1} is not valid CSV ({error}); check its quotation marks"
        ) from error


def _fitted(row: Row, columns: list[str], name_column: int, limits: Limits) -> Row:
    if any(cell.strip() for cell in row.cells[len(columns) :]):
        raise InvalidInput(
            f"row {row.number} has {len(row.cells)} cells, but the header has {len(columns)}; "
            "the header must come first, and a cell that holds the separator needs quotation marks"
        )
    cells = (row.cells + [""] * len(columns))[: len(columns)]
    limits.check("max_label_chars", len(cells[name_column]), f"the name in row {row.number}")
    limits.check("max_value_chars", max(map(len, cells)), f"a cell in row {row.number}")
    return Row(number=row.number, cells=cells)


def _column(name: str, columns: list[str], flag: str) -> int:
    found = [index for index, column in enumerate(columns) if column == name] or [
        index for index, column in enumerate(columns) if exact_key(column) == exact_key(name)
    ]
    if len(found) != 1:
        problem = "several columns are" if found else "no column is"
        raise InvalidInput(f'{flag}: {problem} called "{name}". The columns are: {", ".join(columns)}')
    return found[0]


def _likely_name_column(columns: list[str], sample: list[Row]) -> int:
    """The column headed as one, else the first that holds mostly distinct words rather than codes."""
    keys = [loose_key(column.replace(".", " ")) for column in columns]
    for header in _NAME_HEADERS:
        if header in keys:
            return keys.index(header)
    for index in range(len(columns)):
        cells = [row.cells[index] for row in sample if index < len(row.cells)]
        if len({cell for cell in cells if not cell.isupper() and re.search(r"[^\W\d]", cell)}) > 0.8 * len(
            sample
        ):
            return index
    raise InvalidInput(f"say which column names the entities with --name-column: {', '.join(columns)}")
