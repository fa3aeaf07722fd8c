"""Tables as parts. Each is read twice: to settle how its columns are written, and then to be cut."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import IO

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_contracts.parts import Row, Rows
from livingkb_contracts.sources import FileOptions
from livingkb_documents.drafts import in_parts, listed
from livingkb_documents.tables.naming import Naming, chosen_naming, columns_called, likely_naming, names_rows
from livingkb_documents.tables.spellings import BETWEEN_ITEMS, Survey
from livingkb_documents.tables.table import NoTable, Table

_SAMPLE_ROWS = 200
_SPOOL_BYTES = 1_000_000
_COLUMNS_SHOWN = 40


class Surveyed:
    """A table that has been read through once, and checked."""

    def __init__(self, table: Table, spool: IO[bytes], options: FileOptions, limits: Limits) -> None:
        self.table, self._spool, self._limits = table, spool, limits
        self._survey = Survey(table, options)
        for row in table.rows:
            limits.check("max_table_columns", len(table.columns), "the table")
            longest = max(map(len, [*row.cells, *_entry_texts(row)]), default=0)
            limits.check("max_value_chars", longest, f"a cell in {table.locator(row)}")
            self._survey.see(row)
            spool.write(row.model_dump_json(exclude_defaults=True).encode() + b"\n")
        self.sample = list(islice(self._rows(), _SAMPLE_ROWS))
        limits.check("max_label_chars", max(map(len, table.columns), default=0), "a column's header")

    def chosen_naming(self, options: FileOptions) -> Naming | None:
        return chosen_naming(options.name_column, self.headers()) if options.name_column else None

    def headers(self) -> list[str]:
        return [column or f"column {number}" for number, column in enumerate(self.table.columns, start=1)]

    def is_a_list_of_remarks(self) -> bool:
        used = [column for index, column in enumerate(self.table.columns) if not self._survey.is_empty(index)]
        return len(used) < 2 and not any(map(names_rows, used))

    def parts(self, naming: Naming, options: FileOptions, *, in_document: bool = False) -> Iterator[Rows]:
        table = self.table
        table.columns = self.headers()
        chosen = self.chosen_naming(options) is not None
        shared = Rows(
            columns=table.columns,
            name_column=naming.columns[0],
            name_column_guessed=not chosen and table.layout != "infobox",
            name_rest=naming.columns[1:],
            other_names=naming.other_names,
            # Among several tables, a type goes with the name column that it was given with.
            type=options.type if chosen or not options.name_column else None,
            likely_type=naming.likely_type,
            mapping=self._mapping(options),
            forms=self._survey.forms(),
            layout=table.layout,
            place=table.place,
            in_document=in_document,
            rows=[],
        )
        notes = table.notes
        for rows in in_parts((self._fitted(row, naming) for row in self._rows()), _size):
            yield shared.model_copy(update={"rows": rows, "notes": notes})
            notes = []

    def _mapping(self, options: FileOptions) -> dict[int, str]:
        mapping: dict[int, str] = {}
        for header, target in options.mapping.items():
            found = columns_called(header, self.table.columns)
            if len(found) > 1:
                raise InvalidInput(f'--map: several columns are called "{header}"')
            mapping |= dict.fromkeys(found, target)
        return mapping

    def _rows(self) -> Iterator[Row]:
        self._spool.seek(0)
        return (Row.model_validate_json(line) for line in self._spool)

    def _fitted(self, row: Row, naming: Naming) -> Row:
        name = " ".join(map(row.text, naming.columns))
        self._limits.check("max_label_chars", len(name), f"the name in {self.table.locator(row)}")
        width = len(self.table.columns)
        return row.model_copy(update={"cells": (row.cells + [""] * width)[:width]})


def table_parts(tables: Iterable[Table | NoTable], options: FileOptions, limits: Limits) -> Iterator[Rows]:
    """The tables of one file. One that is not usable is left out with a note, unless none is."""
    with ExitStack() as spools:
        found: list[Surveyed] = []
        faults: list[NoTable] = []
        for table in tables:
            if isinstance(table, NoTable):
                faults.append(table)
            else:
                spool = spools.enter_context(SpooledTemporaryFile(_SPOOL_BYTES))
                found.append(Surveyed(table, spool, options, limits))
        _check_options(found, options)
        named = []
        for each in found:
            try:
                named.append((each, _naming(each, options, alone=len(found) == 1)))
            except NoTable as fault:
                faults.append(NoTable(f"{each.table.place}: {fault}") if each.table.place else fault)
        if not named:
            raise InvalidInput("; ".join(map(str, faults[:5])) or "the file holds no table")
        named[0][0].table.notes += [f"Left out: {fault}." for fault in faults]
        for each, naming in named:
            yield from each.parts(naming, options)


def _naming(surveyed: Surveyed, options: FileOptions, *, alone: bool) -> Naming:
    if not surveyed.sample:
        raise NoTable("the table needs a header and at least one row")
    if chosen := surveyed.chosen_naming(options):
        return chosen
    if not alone and surveyed.is_a_list_of_remarks():
        raise NoTable("it has only one column, and that is not headed as names")
    if likely := likely_naming(surveyed.table.columns, surveyed.sample):
        return likely
    raise NoTable(f"say which column names the entities with --name-column: {_columns_of([surveyed])}")


def _check_options(tables: Sequence[Surveyed], options: FileOptions) -> None:
    """Each column that an option names must be in some table."""
    headers = [header for each in tables for header in each.headers()]
    missing = [("--map", header) for header in options.mapping if not columns_called(header, headers)]
    if options.name_column and not any(each.chosen_naming(options) for each in tables):
        missing.insert(0, ("--name-column", options.name_column))
    if tables and missing:
        flag, header = missing[0]
        problem = "several columns are" if columns_called(header, headers) else "no column is"
        raise InvalidInput(f'{flag}: {problem} called "{header}". The columns are: {_columns_of(tables)}')


def _columns_of(tables: Sequence[Surveyed]) -> str:
    return listed([header for each in tables for header in each.headers()], _COLUMNS_SHOWN)


def _entry_texts(row: Row) -> list[str]:
    return [entry.text for entries in row.entries.values() for entry in entries]


def _size(row: Row) -> tuple[int, int]:
    texts = [text for text in (*row.cells, *_entry_texts(row)) if text]
    joined = " ".join(texts)
    return len(texts) + len(BETWEEN_ITEMS.findall(joined)), len(joined) + len(row.cells)
