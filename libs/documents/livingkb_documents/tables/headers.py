"""Finding the header of a grid of cells: under any title, and over one row or two."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from livingkb_contracts.diffs.parts import Row
from livingkb_documents.tables.column_formats import is_figure
from livingkb_documents.tables.header_roles import is_known, names_rows
from livingkb_documents.vocabulary import header_key, is_placeholder, vocabulary

_TITLE_ROWS = 30
_LONGEST_UNIT = 12
_YEAR = re.compile(r"(?:1[5-9]|2[01])\d\d")


@dataclass(frozen=True)
class Header:
    columns: list[str]
    # How many rows are above it, and how many come before the data.
    first: int
    after: int


def find_header(rows: Sequence[Row]) -> Header:
    """`rows` are the first of the grid that are not blank."""
    first = 0
    while first < min(_TITLE_ROWS, len(rows) - 1) and _is_title(rows[first], rows[first + 1 :]):
        first += 1
    last = first
    if first + 1 < len(rows) and _continues(rows[first], rows[first + 1]):
        last += 1
    elif first and _groups(rows[first - 1], rows[first]):
        first -= 1
    columns = texts_of(rows[last]) if first == last else _joined(rows[first], rows[last])
    if last + 2 < len(rows) and _gives_units(rows[last + 1], rows[last + 2 :]):
        last += 1
        units = [rows[last].text(index).strip("()[]") for index in range(len(columns))]
        columns = [
            f"{column} ({unit})" if unit and not is_placeholder(unit) else column
            for column, unit in zip(columns, units, strict=True)
        ]
    return Header(columns, first, last + 1)


def looks_like_data(header: Header, rows: Sequence[Row]) -> bool:
    """Whether what was taken for the header is only the first of the rows."""
    if any(map(is_known, header.columns)):
        return False
    columns = [
        (text, [cell for row in rows[header.after :] if (cell := row.text(index))])
        for index, text in enumerate(header.columns)
        if text
    ]
    # "2023" heads a column of figures, but not one of other years. And no header is among its own cells.
    years = any(
        _YEAR.fullmatch(text) and below and all(map(_YEAR.fullmatch, below)) for text, below in columns
    )
    recurring = [text in below for text, below in columns]
    figures = [text for text in header.columns if is_figure(text)]
    has_values = sum(not _YEAR.fullmatch(text) for text in figures) * 2 >= max(len(figures), 1)
    return has_values or years or (any(recurring) and not all(recurring))


def texts_of(row: Row) -> list[str]:
    return [" ".join(" ".join(row.texts(index)).split()) for index in range(len(row.cells))]


def filled_texts(row: Row) -> list[str]:
    return [text for text in texts_of(row) if text and not is_placeholder(text)]


def _has_values(texts: Sequence[str]) -> bool:
    """A year is the one figure that often heads a column."""
    return any(is_figure(text) and not _YEAR.fullmatch(text) for text in texts)


def _width(row: Row) -> int:
    """A merged cell counts once."""
    return len(set(texts_of(row)) - {""})


def _is_title(row: Row, below: Sequence[Row]) -> bool:
    wider = [index for index, other in enumerate(below[:_TITLE_ROWS]) if _width(other) > _width(row)]
    if not wider:
        return False
    texts = texts_of(row)
    if _width(row) == 1 and texts[0]:
        return header_key(texts[0]) not in vocabulary().headers.name
    if texts[0].endswith(":") or texts[0].startswith("# "):
        return True
    header, body = below[wider[0]], below[wider[0] + 1 :]
    if _has_values(texts_of(header)):
        return False
    if any(header_key(text) in vocabulary().headers.name for text in texts_of(header)):
        return True
    set_apart = header.number - row.number > wider[0] + 1
    if any(map(names_rows, texts)) and not set_apart and header.text(0):
        return False
    return set_apart or any(map(names_rows, texts_of(header))) or bool(_over_figures(header, body))


def _over_figures(row: Row, body: Sequence[Row]) -> set[int]:
    """The columns in which `row` has words, and the rows below have numbers or dates."""
    found = set()
    for index, text in enumerate(texts_of(row)):
        below = [cell for other in body if (cell := other.text(index)) and not is_placeholder(cell)]
        if text and not is_figure(text) and below and sum(map(is_figure, below)) > 0.6 * len(below):
            found.add(index)
    return found


def _continues(header: Row, row: Row) -> bool:
    """Whether `row` divides the header's groups into columns."""
    upper = texts_of(header)
    start = next(index for index, text in enumerate(upper) if text)
    if row.number != header.number + 1 or row.text(start) not in ("", upper[start]):
        return False
    if _has_values([text for index, text in enumerate(texts_of(row)) if _heads_one_column(header, index)]):
        return False
    return any(
        text and index > start and header.text(index) in ("", header.text(index - 1))
        for index, text in enumerate(texts_of(row))
    )


def _heads_one_column(header: Row, index: int) -> bool:
    """A group's name is repeated over its columns, or else followed by empty cells."""
    text, is_last = header.text(index), index + 1 == len(header.cells)
    starts = index == 0 or header.text(index - 1) != text
    return bool(text) and starts and (is_last or header.text(index + 1) not in ("", text))


def _groups(row: Row, header: Row) -> bool:
    """Whether `row`, which could pass for a title, groups the columns of `header`."""
    if row.number != header.number - 1 or row.text(0).endswith(":") or _has_values(texts_of(row)):
        return False
    return _width(row) > 1 or not row.text(0)


def _joined(upper: Row, lower: Row) -> list[str]:
    """A group's name is added only where its columns need it: "Birth date" beside "Death date"."""
    width = max(len(upper.cells), len(lower.cells))
    own = (texts_of(lower) + [""] * width)[:width]
    groups: list[str] = []
    for index in range(width):
        groups.append(" ".join(upper.text(index).split()) or (groups[-1] if groups and own[index] else ""))
    counts = Counter(own)
    headed = not own[0] or own[0] == groups[0]
    needed = {
        group
        for group, text in zip(groups, own, strict=True)
        if headed or counts[text] > 1 or is_figure(text)
    }
    return [
        f"{group} {text}".strip() if group != text and (group in needed or not text) else text
        for group, text in zip(groups, own, strict=True)
    ]


def _gives_units(row: Row, body: Sequence[Row]) -> bool:
    texts = texts_of(row)
    filled = {index for index, text in enumerate(texts) if text}
    short = all(len(text) <= _LONGEST_UNIT for text in texts)
    return short and filled <= _over_figures(row, body)
