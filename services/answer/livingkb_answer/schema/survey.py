"""What one source's cells show of its tables. Of a large source, only a sample is read."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from livingkb_contracts.base import batched
from livingkb_contracts.knowledge.claims import ALIAS, LABEL, LIKELY_TYPE, RESERVED, TYPE
from livingkb_knowledge.text.cell_locators import CellPlace, cell_place
from livingkb_store.graph.reader import Cell, CellFilter
from livingkb_store.graph.snapshot import Snapshot

# Claims come in the order of their ids, which are hashes, so the first ones are a fair sample.
_SAMPLE = 25_000
_PARTS = 10


@dataclass
class ColumnSurvey:
    headers: set[str] = field(default_factory=set)
    # By kind of value and unit, how many there are.
    forms: Counter[tuple[str, str | None]] = field(default_factory=Counter)
    values: set[tuple[str, str]] = field(default_factory=set)
    subjects: set[str] = field(default_factory=set)
    # Whether a row has several values, and whether any value has a period.
    has_lists: bool = False
    has_periods: bool = False

    def add(self, other: "ColumnSurvey") -> None:
        self.headers |= other.headers
        self.forms += other.forms
        self.values |= other.values
        self.subjects |= other.subjects
        self.has_lists |= other.has_lists
        self.has_periods |= other.has_periods


@dataclass
class TableSurvey:
    """One sheet."""

    columns: dict[str, ColumnSurvey] = field(default_factory=lambda: defaultdict(ColumnSurvey))
    name_column: str | None = None
    stated_type: str | None = None
    likely_type: str | None = None
    # By entity, the numbers of its rows.
    rows: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))


@dataclass
class SourceSurvey:
    title: str
    is_whole: bool
    tables: dict[str, TableSurvey] = field(default_factory=lambda: defaultdict(TableSurvey))
    # The properties of its claims that are no table's cells.
    loose: dict[str, ColumnSurvey] = field(default_factory=lambda: defaultdict(ColumnSurvey))
    names: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    # By type, the entities that it says or guesses to be of it.
    typed: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


async def surveyed(source_ids: Sequence[str], snapshot: Snapshot) -> dict[str, SourceSurvey]:
    """Of those that have claims besides statements. Small sources are read many at a time."""
    # If several have too many, what was read of them is wasted, so it is kept short.
    limit = _SAMPLE if len(source_ids) == 1 else _SAMPLE // _PARTS
    cells = await snapshot.reader.cells(CellFilter(sources=source_ids), snapshot.revision, limit)
    is_whole = len(cells) < limit
    if not is_whole and len(source_ids) > 1:
        parts = batched(source_ids, max(1, len(source_ids) // _PARTS))
        return {key: each for part in parts for key, each in (await surveyed(part, snapshot)).items()}
    by_source: dict[str, list[Cell]] = defaultdict(list)
    for cell in cells:
        by_source[cell.source_id].append(cell)
    sources = await snapshot.reader.sources(by_source.keys(), snapshot.revision) if cells else []
    titles = {each.id: each.title for each in sources}
    return {key: _survey(own, titles.get(key) or "", is_whole=is_whole) for key, own in by_source.items()}


def _survey(cells: list[Cell], title: str, *, is_whole: bool) -> SourceSurvey:
    survey = SourceSurvey(title, is_whole)
    placed = [(cell, cell_place(cell.source_id, cell.locator)) for cell in cells]
    for cell, place in placed:
        if cell.property in (LABEL, ALIAS):
            survey.names[cell.subject].add(cell.value)
        elif cell.property in (TYPE, LIKELY_TYPE):
            survey.typed[cell.value].add(cell.subject)
        elif cell.property not in RESERVED:
            _add(cell, place, survey)
    _add_names([(cell, place) for cell, place in placed if place and cell.property in RESERVED], survey)
    return survey


def _add(cell: Cell, place: CellPlace | None, survey: SourceSurvey) -> None:
    column = (survey.tables[place.row.sheet].columns if place else survey.loose)[cell.property]
    column.has_lists |= bool(place.item) if place else cell.subject in column.subjects
    column.has_periods |= bool(cell.valid_from or cell.valid_to)
    column.forms[cell.kind, cell.unit] += 1
    column.values.add((cell.kind, cell.value))
    column.subjects.add(cell.subject)
    if place:
        column.headers.add(place.header)
        survey.tables[place.row.sheet].rows[cell.subject].add(place.row.number)


def _add_names(naming: list[tuple[Cell, CellPlace]], survey: SourceSurvey) -> None:
    """The name column is the one that labels entities, and holds no values that are entities."""
    linking = {
        (sheet, header)
        for sheet, table in survey.tables.items()
        for column in table.columns.values()
        if any(kind == "entity" for kind, _ in column.forms)
        for header in column.headers
    }
    for cell, place in naming:
        if not place.is_named or (place.row.sheet, place.header) in linking:
            continue
        table = survey.tables[place.row.sheet]
        if cell.property == LABEL:
            table.name_column = place.header
            table.rows[cell.subject].add(place.row.number)
        elif cell.property == TYPE:
            table.stated_type = cell.value
        elif cell.property == LIKELY_TYPE:
            table.likely_type = cell.value
