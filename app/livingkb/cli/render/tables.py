"""An answer's rows as a table, in the place of the list in its text."""

import re
from collections.abc import Sequence
from unicodedata import combining, east_asian_width

from livingkb.cli.render.output import inert
from livingkb_contracts.queries.answers import Envelope, Table

# A longer cell is printed whole, and pushes the rest of its own row along.
_WIDEST = 48
_NUMBER = re.compile(r"-?[\d,.]+(?: ?\S{1,8})?")
_WORD = re.compile(r"\w+")


def with_its_table(envelope: Envelope) -> str:
    """A row's line is kept under the table if it says more than its cells do, such as a qualifier."""
    table, body = envelope.table, envelope.rendered_answer
    if not table or not body or len(table.rows) * len(table.columns) <= 1:
        return envelope.text
    opening, found, closing = envelope.text.partition(f"\n{body}")
    listed = f"\n{body}".split("\n- ")[1:] if len(table.rows) > 1 else [body]
    if not found or len(listed) != len(table.rows):
        return envelope.text
    fuller = [
        f"- {line}"
        for line, row in zip(listed, table.rows, strict=True)
        if not _words(line) <= _words(*row, *table.columns)
    ]
    if len(fuller) == len(listed):
        return envelope.text
    return "\n".join([opening, *_lines(table), *fuller]) + closing


def _lines(table: Table) -> list[str]:
    header, *rows = [[inert(" ".join(cell.split())) for cell in row] for row in (table.columns, *table.rows)]
    columns = [_padded(heading, [row[at] for row in rows]) for at, heading in enumerate(header)]
    return ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]


def _padded(heading: str, cells: Sequence[str]) -> list[str]:
    width = min(max(map(_width, (heading, *cells))), _WIDEST)
    are_numbers = all(_NUMBER.fullmatch(cell) for cell in cells if cell)
    gaps = ((cell, " " * (width - _width(cell))) for cell in (heading, "-" * width, *cells))
    return [gap + cell if are_numbers else cell + gap for cell, gap in gaps]


def _width(text: str) -> int:
    return sum(2 if east_asian_width(each) in "WF" else 1 for each in text if not combining(each))


def _words(*texts: str) -> set[str]:
    return {word for text in texts for word in _WORD.findall(text.lower())}
