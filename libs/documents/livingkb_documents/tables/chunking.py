"""Tables as parts. Each is read to settle how its columns are written and its rows repeat, and then cut."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import IO

from livingkb_contracts.base import batched
from livingkb_contracts.diffs.parts import EXTERNAL_ID, IGNORE, ColumnForm, Repetition, Row, Rows
from livingkb_contracts.diffs.sources import FileOptions
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_documents.drafts import in_parts, listed
from livingkb_documents.tables.column_formats import BETWEEN_ITEMS, ColumnSurvey
from livingkb_documents.tables.column_units import with_units
from livingkb_documents.tables.header_roles import names_rows
from livingkb_documents.tables.key_columns import KeyColumns, chosen_naming, columns_called, likely_naming
from livingkb_documents.tables.repetitions import NamedTable, Repetitions
from livingkb_documents.tables.table import LONGEST_TELLING, NoTable, Table, is_withdrawn
from livingkb_documents.tables.totals import summing_rows
from livingkb_documents.vocabulary import header_key

_SAMPLE_ROWS, _SURVEYED_ROWS = 200, 1_000
_SPOOL_BYTES = 1_000_000
_COLUMNS_SHOWN = 40


class Surveyed:
    """A table that has been read through once, and checked."""

    def __init__(self, table: Table, spool: IO[bytes], options: FileOptions, limits: Limits) -> None:
        self.table, self._spool, self._limits = table, spool, limits
        self._survey = ColumnSurvey(table, options)
        self._left_out: set[int] = set()
        # By row, the columns in which it is struck out.
        self._struck: dict[int, list[int]] = {}
        for rows in batched(self._spooled(table.rows), _SURVEYED_ROWS):
            self._survey.see(rows)
        self.sample = list(islice(self._rows(), _SAMPLE_ROWS))
        limits.check("max_label_chars", max(map(len, table.columns), default=0), "a column's header")

    def _spooled(self, rows: Iterable[Row]) -> Iterator[Row]:
        table, limits = self.table, self._limits
        for row in rows:
            limits.check("max_table_columns", len(table.columns), "the table")
            longest = max(map(len, [*row.cells, *_entry_texts(row)] if row.entries else row.cells), default=0)
            if longest > limits.max_value_chars:
                limits.check("max_value_chars", longest, f"a cell in {table.locator(row)}")
            if struck := [index for index in row.entries if is_withdrawn(row, index)]:
                self._struck[row.number] = struck
            self._spool.write(row.to_json() + b"\n")
            yield row

    def chosen_naming(self, options: FileOptions) -> KeyColumns | None:
        return chosen_naming(options.name_column, self.headers()) if options.name_column else None

    def likely_naming(self) -> KeyColumns:
        return likely_naming(
            self.headers(), self.sample, self._survey.longer_than(self._limits.max_label_chars)
        )

    def headers(self) -> list[str]:
        return [column or f"column {number}" for number, column in enumerate(self.table.columns, start=1)]

    def is_a_list_of_remarks(self) -> bool:
        used = [column for index, column in enumerate(self.table.columns) if not self._survey.is_empty(index)]
        return len(used) < 2 and not any(map(names_rows, used))

    def named(self, naming: KeyColumns, options: FileOptions) -> NamedTable:
        self.table.columns = self.headers()
        mapping, forms = self._mapping(options), self._survey.forms()
        self._leave_out_struck(naming)
        self._leave_out_totals(naming, forms)
        return NamedTable(
            headers=self.table.columns,
            naming=naming,
            forms=with_units(self.table, forms, naming),
            ignored=frozenset(index for index, target in mapping.items() if target == IGNORE),
            external_id=next((index for index, target in mapping.items() if target == EXTERNAL_ID), None),
            wordy=self._survey.longer_than(LONGEST_TELLING),
            sheet=self.table.sheet,
            rows=self._rows,
        )

    def parts(self, named: NamedTable, repetitions: Repetitions, options: FileOptions) -> Iterator[Rows]:
        table, naming = self.table, named.naming
        chosen = self.chosen_naming(options) is not None
        shared = Rows(
            columns=table.columns,
            name_column=next(iter(naming.columns), None),
            name_column_guessed=not chosen and table.layout != "infobox",
            name_rest=naming.columns[1:],
            other_names=naming.other_names,
            # Among several tables, a type goes with the name column that it was given with.
            type=options.type if chosen or not options.name_column else None,
            likely_type=naming.likely_type,
            keys=repetitions.keys(named),
            key_column=table.key_column,
            linked=naming.linked,
            mapping=self._mapping(options),
            forms=named.forms,
            layout=table.layout,
            place=table.place,
            rows=[],
        )
        notes = table.notes
        compared = zip(self._rows(), repetitions.of_rows(named), strict=True)
        for rows in in_parts((self._fitted(row, naming, each) for row, each in compared), _size):
            yield shared.model_copy(update={"rows": rows, "notes": notes})
            notes = []

    def _leave_out_struck(self, naming: KeyColumns) -> None:
        """Whoever strikes out a name has withdrawn what stands beside it."""
        names = set(naming.columns)
        if rows := [number for number, struck in self._struck.items() if names and names <= set(struck)]:
            self._left_out.update(rows)
            self.table.note(f"Left out, as its name is struck out or hidden: row {listed(rows)}.")

    def _leave_out_totals(self, naming: KeyColumns, forms: dict[int, ColumnForm]) -> None:
        may_sum = self.table.layout == "grid" and self.table.key_column is None
        if may_sum and (totals := summing_rows(self._rows, naming.columns, forms)):
            self._left_out.update(totals)
            self.table.note(f"Left out, as the sum of the rows above: row {listed(totals)}.")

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
        return (row for row in map(Row.model_validate_json, self._spool) if row.number not in self._left_out)

    def _fitted(self, row: Row, naming: KeyColumns, repetition: Repetition | None) -> Row:
        name = " ".join(map(row.text, naming.columns))
        self._limits.check("max_label_chars", len(name), f"the name in {self.table.locator(row)}")
        width = len(self.table.columns)
        if len(row.cells) == width and not (row.entries or repetition):
            return row
        cells = (row.cells + [""] * width)[:width]
        # A sheet's only entries are bare figures, which have served to tell their column's kind.
        entries = {} if self.table.typed and self.table.layout == "grid" else row.entries
        return row.model_copy(update={"cells": cells, "entries": entries, "repetition": repetition})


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
        if len(named) > 1 and named[0][0].table.place is None:
            named[0][0].table.place = "table 1"  # A bare "row 2" says that its file is one table.
        named[0][0].table.notes += [f"Left out: {fault}." for fault in faults]
        yield from named_parts([(each, each.named(naming, options)) for each, naming in named], options)


def named_parts(tables: Sequence[tuple[Surveyed, NamedTable]], options: FileOptions) -> Iterator[Rows]:
    """A name may repeat from sheet to sheet, where both are headed alike."""

    def heading(place: int, named: NamedTable) -> object:
        return tuple(header_key(named.headers[index]) for index in named.naming.columns) or place

    alike: dict[object, list[int]] = {}
    for place, (_, named) in enumerate(tables):
        alike.setdefault(heading(place, named), []).append(place)
    compared: dict[int, tuple[NamedTable, Repetitions]] = {}
    for places in alike.values():
        same = _told_apart([tables[place] for place in places])
        repetitions = Repetitions(same)
        compared |= {place: (named, repetitions) for place, named in zip(places, same, strict=True)}
    for place, (surveyed, _) in enumerate(tables):
        yield from surveyed.parts(*compared[place], options)


def _told_apart(tables: Sequence[tuple[Surveyed, NamedTable]]) -> list[NamedTable]:
    """By their sheets; or, where two share one, by their titles or else their order."""
    sheets = {named.sheet for _, named in tables}
    if len(sheets) == len(tables):
        return [named for _, named in tables]
    titles = [(each.table.title or "")[:LONGEST_TELLING] for each, _ in tables]
    if len(sheets) > 1:
        titles = [
            title and f"{named.sheet}, {title}" for title, (_, named) in zip(titles, tables, strict=True)
        ]
    if len(set(titles) - {""}) < len(tables):
        titles = [str(number) for number in range(1, len(tables) + 1)]
    return [
        replace(named, sheet=title, is_title=True) for title, (_, named) in zip(titles, tables, strict=True)
    ]


def _naming(surveyed: Surveyed, options: FileOptions, *, alone: bool) -> KeyColumns:
    if not surveyed.sample:
        raise NoTable("the table needs a header and at least one row")
    if chosen := surveyed.chosen_naming(options):
        return chosen
    if not alone and surveyed.is_a_list_of_remarks():
        raise NoTable("it has only one column, and that is not headed as names")
    return surveyed.likely_naming()


def _check_options(tables: Sequence[Surveyed], options: FileOptions) -> None:
    """Each column that an option names must be in some table."""
    headers = [header for each in tables for header in each.headers()]
    missing = [
        ("--map", header) for header in options.required_columns if not columns_called(header, headers)
    ]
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
