"""The plans that start from the KB's entities, rows and properties, and those that join two sets."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace

from livingkb_answer.execute.kinds import surely_of_type
from livingkb_answer.execute.operators.facts import FactReader, fact_of
from livingkb_answer.execute.operators.items import Item, distinct, lies_in, likeness, note
from livingkb_answer.parse.times import When
from livingkb_contracts.knowledge.claims import LIKELY_TYPE, TYPE, Value
from livingkb_contracts.queries.plan import ROW_NAME, Rows
from livingkb_knowledge.text.cell_locators import RowPlace
from livingkb_knowledge.values.literals import value_key
from livingkb_store.graph.reader import CellFilter

Among = Collection[str] | None


async def rows(table: Rows, among: Among, reader: FactReader) -> list[Item]:
    """In the table's order. With `among`, only those entities' rows."""
    marks = await reader.row_marks(table.sources, among, table.name_column)
    return [
        Item(Value.entity(fact.subject), fact, row=row, table=table)
        for row, fact in marks.items()
        if lies_in(row, table)
    ]


async def members(type_name: str, among: Among, reader: FactReader) -> list[Item]:
    """A guess at an entity's type counts only where a header or a declared property bears it out."""
    ontology = reader.snapshot.ontology
    keys = [value_key(Value(value=name)) for name in ontology.types if type_name in ontology.lineage(name)]
    stated, likely = [
        [fact_of(cell) for cell in await reader.cells(CellFilter(name, among, targets=keys))]
        for name in (TYPE, LIKELY_TYPE)
    ]
    guessed = {fact.subject for fact in likely} - {fact.subject for fact in stated}
    # Where a source states some other type, the guess is void.
    guessed -= {cell.subject for cell in await reader.cells(CellFilter(TYPE, guessed))}
    sure = await surely_of_type(guessed, type_name, reader.snapshot)
    note(reader.shortfalls.guessed, type_name, guessed - sure)
    facts = sorted(
        [*stated, *(fact for fact in likely if fact.subject in sure)],
        key=lambda fact: (fact.place is None, fact.place or (), fact.subject),
    )
    return distinct(Item(Value.entity(fact.subject), fact) for fact in facts)


async def followed(items: Sequence[Item], name: str, when: When, reader: FactReader) -> list[Item]:
    if name == ROW_NAME:
        return distinct(Item(item.value, item.own, item.grounds, against=item.against) for item in items)
    pairs = await reader.of_items(items, name, when)
    return distinct(item.value_from(fact) for item, fact in pairs)


async def everywhere(name: str, when: When, reader: FactReader) -> list[Item]:
    """The entities that have the property."""
    facts = await reader.facts(CellFilter(name), when)
    return distinct(Item(Value.entity(fact.subject), fact) for fact in facts)


async def as_rows(items: Sequence[Item], reader: FactReader) -> list[Item]:
    """Each entity as the rows that are about it."""
    entities = {item.entity: item for item in reversed(items) if item.entity and item.row is None}
    marks = await reader.row_marks(None, entities.keys())
    found = [
        replace(entities[fact.subject], row=row, own=fact, grounds=entities[fact.subject].reasons())
        for row, fact in marks.items()
    ]
    return distinct([*(item for item in items if item.row), *found])


def intersection(items: Sequence[Item], others: Sequence[Item]) -> list[Item]:
    index = _Index(others)
    return distinct(_joined(item, other) for item in items for other in index.like(item))


def difference(items: Sequence[Item], others: Sequence[Item]) -> list[Item]:
    index = _Index(others)
    return [item for item in items if not index.like(item)]


class _Index:
    """An entity is like each of its rows, and a value like its equals.

    A row is like itself, and like its entity's rows in a table that it is not in.
    """

    def __init__(self, items: Sequence[Item]) -> None:
        self._by_row: dict[Hashable, dict[RowPlace | None, Item]] = {}
        self._by_table: dict[Hashable, dict[Rows, Item]] = {}
        for item in items:
            key = likeness(item.value)
            self._by_row.setdefault(key, {}).setdefault(item.row, item)
            if item.table:
                self._by_table.setdefault(key, {}).setdefault(item.table, item)

    def like(self, item: Item) -> list[Item]:
        key = likeness(item.value)
        alike = self._by_row.get(key, {})
        if item.row is None:
            return list(alike.values())
        if other := alike.get(item.row) or alike.get(None):
            return [other]
        return [each for table, each in self._by_table.get(key, {}).items() if not lies_in(item.row, table)][
            :1
        ]


def _joined(item: Item, other: Item) -> Item:
    joined = replace(item, grounds=item.grounds + other.reasons(), against=item.against + other.against)
    joined = replace(joined, figure=item.figure or other.figure, entry=item.entry or other.entry)
    return joined if item.row else replace(joined, row=other.row, table=other.table)
