"""What a row's start, end and status say of its values that change over time."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from livingkb_contracts.diffs.parts import Row, Rows
from livingkb_contracts.knowledge.claims import UNKNOWN_END
from livingkb_contracts.ontology.model import Ontology
from livingkb_documents.vocabulary import header_key, is_placeholder, vocabulary
from livingkb_extractor.tables.cells import CellValue, literal, tidy
from livingkb_extractor.tables.columns import Column
from livingkb_knowledge.values.periods import marks_the_past


class Dating:
    def __init__(self, table: Rows, columns: Sequence[Column], ontology: Ontology) -> None:
        def headed(names: Collection[str]) -> Column | None:
            found = [column for column in columns if header_key(table.columns[column.index]) in names]
            return found[0] if len(found) == 1 else None

        headers, self._headers = vocabulary().headers, table.columns
        self._start, self._end, self._status = map(headed, (headers.start, headers.end, headers.status))
        changing = (each.index for each in columns if ontology.properties[each.property].changes_over_time)
        self._changing = set(changing) if self._end or self._status else set()

    def applied(self, row: Row, column: Column, values: Sequence[CellValue]) -> Sequence[CellValue]:
        if column.index not in self._changing:
            return values
        start, end = _day(row, self._start), _day(row, self._end)
        ending = self._ending(row)
        if len(self._changing) > 1 or (start and end and end < start[: len(end)]):
            # It is not plain what has ended, or when. So no value may pass for the present one.
            remark = f"{self._headers[ending.index]}: {tidy(row.text(ending.index))}" if ending else None
            return [replace(value, qualifier=value.qualifier or remark) for value in values]
        if not (self._end or ending):
            return values
        end = end or (UNKNOWN_END if ending else None)
        return [
            value if value.valid_from or value.valid_to else replace(value, valid_from=start, valid_to=end)
            for value in values
        ]

    def _ending(self, row: Row) -> Column | None:
        """The column which says that something is over. An end such as "unknown" does, and "present" not."""
        cells = vocabulary().cells
        end, status = (tidy(row.text(each.index)) if each else "" for each in (self._end, self._status))
        if not (end.lower() in cells.open_ends or end.upper() == "NA" or is_placeholder(end)):
            return self._end
        return self._status if status.lower() in cells.ended or marks_the_past(status) else None


def _day(row: Row, column: Column | None) -> str | None:
    value = column and literal(tidy(row.text(column.index)), "date", column.form)
    return value.value if value and value.kind == "date" else None
