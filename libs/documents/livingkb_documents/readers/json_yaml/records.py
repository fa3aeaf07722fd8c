"""JSON and YAML as tables. A nested field is a column with a dotted name, and a list is a cell's entries."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from livingkb_contracts.base import digest
from livingkb_contracts.diffs.parts import Entry, Layout, Row
from livingkb_contracts.diffs.sources import FileOptions
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import Record
from livingkb_contracts.limits import Limits
from livingkb_documents.drafts import listed
from livingkb_documents.tables.column_formats import is_figure
from livingkb_documents.tables.grids import grid_table
from livingkb_documents.tables.header_roles import is_numbering, is_time, names_rows
from livingkb_documents.tables.table import LONGEST_TELLING, NoTable, Table, without_colours
from livingkb_documents.vocabulary import header_key, vocabulary
from livingkb_english.dates import read_date, without_time

_KEY_COLUMN = "key"
_FIELDS_OF_A_WRAPPER = 2
_MOST_TABLES = 30
_MOST_TELLING = 3

Period = tuple[str | None, str | None]


def record_tables(data: Any, options: FileOptions, limits: Limits) -> list[Table]:
    """The lists of records in a file, wherever they are."""
    found = dict(_collections(data, ""))
    if not found:
        raise NoTable("the file holds no table: that is a list of objects, or objects keyed by their names")
    if len(found) > _MOST_TABLES:
        raise NoTable(f"the file is not a table, but {len(found)} separate lists; save the one that you want")
    tables = []
    for path, records in found.items():
        place = f'"{path}"' if len(found) > 1 else None
        if all(isinstance(record, list) for record in records):
            rows = (Row(number=n, cells=list(map(_text, cells))) for n, cells in enumerate(records, start=1))
            tables.append(grid_table(rows, options, place))
        else:
            tables.append(record_table(enumerate(records, start=1), "records", limits, place))
        tables[-1].sheet = path if place else None
    if outside := list(_outside(data, "", set(found))):
        tables[0].notes.append(f"Left out, as outside the records: {listed(outside)}.")
    return tables


def _outside(data: Any, path: str, taken: set[str]) -> Iterator[str]:
    if path in taken:
        return
    if path and not any(other.startswith(f"{path}.") for other in taken):
        yield path
        return
    for key, item in data.items() if isinstance(data, dict) else ():
        yield from _outside(item, f"{path}.{key}".lstrip("."), taken)


def record_table(
    records: Iterable[tuple[int, Any]], layout: Layout, limits: Limits, place: str | None = None
) -> Table:
    table = Table([], (), layout, place, typed=True)
    table.rows = _rows(records, table, limits)
    return table


def _collections(data: Any, path: str) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(data, list):
        if any(isinstance(item, dict) for item in data) or (not path and data and isinstance(data[0], list)):
            yield path, data
    elif isinstance(data, dict) and data:
        inner = [
            found for key, item in data.items() for found in _collections(item, f"{path}.{key}".lstrip("."))
        ]
        if _is_keyed(data):
            named = any(
                header_key(key) in vocabulary().headers.name for item in data.values() for key in item
            )
            yield path, [{_KEY_COLUMN if named else "name": key} | item for key, item in data.items()]
        elif (inner or not path) and _is_one_record(data, holds_tables=bool(inner)):
            yield path, [data]
        else:
            yield from inner


def _is_keyed(data: dict[str, Any]) -> bool:
    """Objects of one shape, each under its own name or id."""
    if len(data) < 2 or not all(isinstance(item, dict) for item in data.values()):
        return False
    first, *others = data.values()
    return sum(not first.keys().isdisjoint(other) for other in others) * 2 >= len(others)


def _is_one_record(data: dict[str, Any], *, holds_tables: bool) -> bool:
    plain_fields = sum(not isinstance(item, dict | list) for item in data.values())
    if not holds_tables:
        return True
    return any(map(names_rows, data)) and plain_fields > _FIELDS_OF_A_WRAPPER and not _has_list_of_names(data)


def _has_list_of_names(data: dict[str, Any]) -> bool:
    lists = (item for item in data.values() if isinstance(item, list) and len(item) > len(data))
    return any(isinstance(item[0], dict) and any(map(names_rows, item[0])) for item in lists)


def _rows(records: Iterable[tuple[int, Any]], table: Table, limits: Limits) -> Iterator[Row]:
    indexes: dict[str, int] = {}
    for number, record in records:
        if not isinstance(record, dict):
            raise InvalidInput(f"{table.locator(Row(number=number, cells=[]))} is not an object with fields")
        cells: dict[int, str] = {}
        entries: dict[int, list[Entry]] = {}
        for path, text, listed_as in _fields(record, "", None):
            if path not in indexes:
                indexes[path] = len(table.columns)
                table.columns.append(path)
                limits.check("max_table_columns", len(indexes), "the table, with its nested fields,")
            if listed_as is None:
                cells[indexes[path]] = text
            elif text.strip():
                entry = listed_as.model_copy(update={"text": text.strip()})
                entries.setdefault(indexes[path], []).append(entry)
        yield Row(
            number=number, cells=[cells.get(index, "") for index in range(len(indexes))], entries=entries
        )


def _fields(value: Any, path: str, listed_as: Entry | None) -> Iterator[tuple[str, str, Entry | None]]:
    """Each plain value with its path. One inside a list comes with an entry that has all but its text."""
    if isinstance(value, list):
        outer, copies = listed_as or Entry(text=""), Counter[str]()
        for item in value:
            is_a_row = isinstance(item, dict) and len(item) > 1 and len(value) > 1 and not _period(item)[1]
            record = _record(item, path, outer.record, copies) if is_a_row else None
            yield from _fields(item, path, outer.model_copy(update={"record": record}) if record else outer)
    elif isinstance(value, dict):
        bounds, period = _period(value) if listed_as else ((), None)
        dated = listed_as
        if listed_as and period:
            dated = listed_as.model_copy(update={"valid_from": period[0], "valid_to": period[1]})
        for key, item in value.items():
            inner, own = (
                f"{path}.{key.strip()}" if path else key.strip(),
                listed_as if key in bounds else dated,
            )
            # A list of authors says who they are, whatever else it says of each.
            if own and own.record and header_key(key) in vocabulary().headers.name:
                own = own.model_copy(update={"record": None})
            yield from _fields(item, inner, own)
    else:
        yield path, _text(value), listed_as


def _record(item: dict[str, Any], path: str, outer: Record | None, copies: Counter[str]) -> Record:
    """One of several objects in a list, told from the others by its name, number or date, else its words."""
    plain = {key: _text(field) for key, field in sorted(item.items()) if not isinstance(field, dict | list)}
    plain = {key: text for key, text in plain.items() if 0 < len(text.strip()) <= LONGEST_TELLING}
    telling = [key for key in plain if names_rows(key) or is_numbering(key) or is_time(key)]
    telling = (telling or [key for key, text in plain.items() if not is_figure(text)])[:_MOST_TELLING]
    content = digest(path, outer and outer.key, json.dumps(item, sort_keys=True))
    copies[content] += 1
    days = (read_date(without_time(plain[key])) for key in telling if is_time(key))
    return Record(
        key=digest(content, copies[content]),
        cells=(*(outer.cells if outer else ()), *((key, plain[key]) for key in telling)),
        time=next(filter(None, days), outer.time if outer else None),
    )


def _period(item: dict[str, Any]) -> tuple[tuple[str | None, ...], Period | None]:
    """The fields of a listed object that bound it in time, and the period that they give."""
    headers = vocabulary().headers
    keys = [
        next((key for key in item if header_key(key) in names), None)
        for names in (headers.start, headers.end)
    ]
    texts = [_text(item[key]) if key else "" for key in keys]
    start, end = (read_date(without_time(text)) for text in texts)
    unread = any(
        char.isdigit() for text, day in zip(texts, (start, end), strict=True) if not day for char in text
    )
    if unread or not (start or end) or (start and end and end < start[: len(end)]):
        return (), None
    return tuple(keys), (start, end)


def _text(value: Any) -> str:
    if value is None:
        return ""
    return without_colours(value) if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
