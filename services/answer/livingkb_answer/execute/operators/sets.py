"""The plans that start from the KB's entities, rows and properties, and those that join two sets."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace

from livingkb_answer.execute.kinds import surely_of_type
from livingkb_answer.execute.operators.facts import FactReader, fact_of, paired
from livingkb_answer.execute.operators.items import Fact, Item, distinct, lies_in, likeness, note
from livingkb_answer.parse.times import When
from livingkb_contracts.knowledge.claims import LABEL, LIKELY_TYPE, NAMELESS, NAMING, TYPE, Value
from livingkb_contracts.queries.plan import ROW_NAME, Rows
from livingkb_knowledge.values.literals import value_key
from livingkb_store.graph.reader import CellFilter

Among = Collection[str] | None


async def rows(table: Rows, among: Among, reader: FactReader) -> list[Item]:
    """In the table's order. With `among`, only those entities' rows."""
    items = []
    for cell in await reader.cells(CellFilter(LABEL, among, table.sources)):
        fact = fact_of(cell)
        if fact.place and lies_in(fact.place.row, table):
            is_its_name = fact.place.is_named and fact.place.header == table.name_column
            if is_its_name if table.name_column else cell.subject.startswith(NAMELESS):
                items.append(Item(Value.entity(cell.subject), fact, row=fact.place.row, table=table))
    return distinct(sorted(items, key=lambda item: item.row or ()))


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
    return distinct(Item(fact.value, fact, _reasons(item), against=_figures(item)) for item, fact in pairs)


async def everywhere(name: str, when: When, reader: FactReader) -> list[Item]:
    """The entities that have the property."""
    facts = await reader.facts(CellFilter(name), when)
    return distinct(Item(Value.entity(fact.subject), fact) for fact in facts)


async def as_rows(items: Sequence[Item], reader: FactReader) -> list[Item]:
    """Each entity as the rows that are about it."""
    entities = [item for item in items if item.entity and item.row is None]
    cells = await reader.cells(CellFilter(subjects={str(item.entity) for item in entities}))
    facts = [fact_of(cell) for cell in cells if cell.property not in NAMING]
    found = [replace(item, row=fact.place.row) for item, fact in paired(entities, facts) if fact.place]
    return distinct([*(item for item in items if item.row), *found])


def intersection(items: Sequence[Item], others: Sequence[Item]) -> list[Item]:
    index = _Index(others)
    return distinct(_joined(item, other) for item in items for other in index.like(item))


def difference(items: Sequence[Item], others: Sequence[Item]) -> list[Item]:
    index = _Index(others)
    return [item for item in items if not index.like(item)]


class _Index:
    """A row is like itself alone, an entity like each of its rows, and a value like its equals."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._by_value: dict[Hashable, dict[object, Item]] = {}
        for item in items:
            self._by_value.setdefault(likeness(item.value), {}).setdefault(item.row, item)

    def like(self, item: Item) -> list[Item]:
        alike = self._by_value.get(likeness(item.value), {})
        if item.row is None:
            return list(alike.values())
        return [other] if (other := alike.get(item.row) or alike.get(None)) else []


def _joined(item: Item, other: Item) -> Item:
    joined = replace(item, grounds=item.grounds + _reasons(other), against=item.against + other.against)
    joined = replace(joined, figure=item.figure or other.figure, entry=item.entry or other.entry)
    return joined if item.row else replace(joined, row=other.row, table=other.table)


def _reasons(item: Item) -> tuple[Fact, ...]:
    """That it has a name or a type goes without saying, once something else is cited."""
    return (*item.grounds, item.own) if item.own and item.own.property not in NAMING else item.grounds


def _figures(item: Item) -> tuple[Item, ...]:
    return (item,) if item.figure else item.against
