"""What flows between the operators of a plan."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from livingkb_answer.execute.outcomes import Shown
from livingkb_contracts.knowledge.claims import NAMING, Value
from livingkb_contracts.queries.plan import Rows
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.text.cell_locators import CellPlace, RowPlace
from livingkb_knowledge.values.measures import in_base_unit
from livingkb_store.graph.reader import Cell


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    """A value that an entity has: one cell, or one derivation."""

    # The same for facts that are one value, such as a claim that two sources make.
    key: Hashable
    subject: str
    property: str
    value: Value
    cell: Cell | None = None
    place: CellPlace | None = None
    # If it is derived, or had to be weighed against other claims.
    shown: Shown | None = None
    # It is cited only to show that its row is there.
    marks_a_row: bool = False

    def is_disputed(self) -> bool:
        return bool(self.shown and self.shown.disputed)

    def is_qualified(self) -> bool:
        return bool(self.cell and self.cell.qualifier)

    def entry(self) -> "Entry | None":
        """Which of its row's nested entries it is from, if the row has several."""
        if not (self.place and self.cell and self.place.item and "." in self.place.header):
            return None
        period = (self.cell.valid_from, self.cell.valid_to)
        return Entry(self.place.header.partition(".")[0], self.place.item, period if any(period) else None)


@dataclass(frozen=True, slots=True)
class Entry:
    """One of a list of objects inside a row, such as one of a person's terms of office."""

    field: str
    number: int
    period: tuple[str | None, str | None] | None

    def excludes(self, other: "Entry | None") -> bool:
        if other is None or other.field != self.field:
            return False
        return self.period != other.period if self.period and other.period else self.number != other.number


class Stretch(NamedTuple):
    """Where a figure's `rows` inputs lie in the proof. Each takes `width` steps, ending in its value."""

    start: int
    rows: int
    width: int
    # How many of them come before those that were read.
    skipped: int
    # The steps on the page that they were read for.
    page: int


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    """A computed value, and all that went into it."""

    function: str
    value: Value
    inputs: tuple["Item", ...]
    # If it was worked out from columns. `inputs` are then only those that one page of the reply cites.
    stretch: Stretch | None = None


@dataclass(frozen=True, slots=True)
class Item:
    """An entity, one of its rows, a value or a figure."""

    value: Value
    # The fact that names or gives it, and those that it was chosen by.
    own: Fact | None = None
    grounds: tuple[Fact, ...] = ()
    row: RowPlace | None = None
    # The table that it was taken from as a row. A row without one was reached through a record's cell.
    table: Rows | None = None
    entry: Entry | None = None
    figure: Figure | None = None
    # The figures that it was compared with, and what those rest on.
    against: tuple["Item", ...] = ()
    # Of a value: the row that it was read from, if it was asked of that row. Rows may share a claim.
    cell_row: RowPlace | None = None

    @property
    def entity(self) -> str | None:
        return self.value.value if self.value.kind == "entity" else None

    @property
    def identity(self) -> Hashable:
        """Equal values in different cells are different items. An entity is one, but for its rows."""
        if self.entity:
            return self.entity, self.row
        return (
            (self.own.key, self.cell_row)
            if self.own and not self.figure
            else (likeness(self.value), self.figure)
        )

    @property
    def amount(self) -> Value:
        """What it is ordered and compared by: a group's figure, or else its value."""
        return self.figure.value if self.figure else self.value

    def facts(self) -> Iterator[Fact]:
        """All that it rests on, some of it more than once."""
        yield from (self.own,) if self.own else ()
        yield from self.grounds
        for other in (*self.against, *(self.figure.inputs if self.figure else ())):
            yield from other.facts()

    def compared_with(self, other: "Item") -> "Item":
        return replace(self, against=(*self.against, other))

    def value_from(self, fact: Fact) -> "Item":
        """The fact's value, resting on whatever chose this item."""
        row = self.row if fact.place and fact.place.row == self.row else None
        against = (self,) if self.figure else self.against
        return Item(fact.value, fact, self.reasons(), against=against, cell_row=row)

    def reasons(self) -> tuple[Fact, ...]:
        """That it has a name, a type or a row goes without saying, once something else is cited."""
        own = self.own
        return (
            (*self.grounds, own) if own and not (own.marks_a_row or own.property in NAMING) else self.grounds
        )

    def narrowed_to(self, fact: Fact) -> "Item":
        """Chosen by that fact. If it holds for one row or entry, what is asked next is asked of that."""
        item = replace(self, grounds=(*self.grounds, fact), entry=fact.entry() or self.entry)
        is_of_one_row = fact.cell and (fact.cell.is_record or item.entry)
        if fact.place and is_of_one_row and fact.place.row != self.row:
            return replace(item, row=fact.place.row, table=None)
        return item


def lies_in(row: RowPlace, table: Rows) -> bool:
    return row.source_id in table.sources and (not table.sheets or row.sheet in table.sheets)


def likeness(value: Value) -> Hashable:
    """The same for two spellings of one value."""
    if value.kind == "quantity":
        return in_base_unit(value)
    return value.kind, loose_key(value.value) if value.kind == "text" else value.value


def distinct(items: Iterable[Item]) -> list[Item]:
    """The first of each, where the entries of one row count as several."""
    first: dict[Hashable, Item] = {}
    for item in items:
        first.setdefault((item.identity, item.entry), item)
    return list(first.values())


@dataclass
class Shortfalls:
    """What executing a plan passed over. Each is kept by property, as a set, so that it is counted once."""

    uncompared: dict[str, set[Hashable]] = field(default_factory=dict)
    # The items that have no value to be ordered, grouped or added up by.
    missing: dict[str, set[Hashable]] = field(default_factory=dict)
    # The values that were left out of a figure, or that an order turns on, because sources disagree.
    disputed: dict[str, set[Hashable]] = field(default_factory=dict)
    # Those that may or may not hold at the time asked about, or that are one entity's at several times.
    undecided: dict[str, set[Hashable]] = field(default_factory=dict)
    # By type, the entities that are only guessed to be of it.
    guessed: dict[str, set[Hashable]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return any(vars(self).values())


def note(kept: dict[str, set[Hashable]], name: str, keys: Iterable[Hashable]) -> None:
    if found := set(keys):
        kept.setdefault(name, set()).update(found)
