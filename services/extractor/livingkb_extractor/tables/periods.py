"""A row's start and end columns as the period of its one value that changes over time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from livingkb_contracts.ontology import Ontology
from livingkb_contracts.parts import Row, Rows
from livingkb_documents.vocabulary import header_key, vocabulary
from livingkb_extractor.tables.cells import CellValue, literal, tidy
from livingkb_extractor.tables.columns import Column


@dataclass(frozen=True)
class Dating:
    dated: Column
    start: Column
    end: Column

    def applied(self, row: Row, column: Column, values: list[CellValue]) -> list[CellValue]:
        if column != self.dated:
            return values
        start, end = (_day(row, bound) for bound in (self.start, self.end))
        # An end such as "unknown" is no open period, which would pass for the present one.
        is_open = tidy(row.text(self.end.index)).lower() in vocabulary().cells.open_ends
        if not (end or is_open) or (start and end and end < start[: len(end)]):
            return values
        return [
            value if value.valid_from or value.valid_to else replace(value, valid_from=start, valid_to=end)
            for value in values
        ]


def dating_of(table: Rows, columns: Sequence[Column], ontology: Ontology) -> Dating | None:
    """None unless it is plain which column the dates belong to."""
    headers = vocabulary().headers
    starts, ends = (
        [column for column in columns if header_key(table.columns[column.index]) in names]
        for names in (headers.start, headers.end)
    )
    changing = [column for column in columns if ontology.properties[column.property].changes_over_time]
    return Dating(changing[0], starts[0], ends[0]) if len(changing) == len(starts) == len(ends) == 1 else None


def _day(row: Row, column: Column) -> str | None:
    value = literal(tidy(row.text(column.index)), "date", column.form)
    return value.value if value.kind == "date" else None
