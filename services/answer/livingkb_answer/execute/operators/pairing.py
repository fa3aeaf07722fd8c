"""Which of an entity's facts hold for it, or for one of its rows."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from livingkb_answer.execute.operators.items import Fact, Item, lies_in
from livingkb_knowledge.text.cell_locators import RowPlace

# A source and one of its sheets.
Sheet = tuple[str, str]


@dataclass
class _InOneSheet:
    """An entity's facts in one sheet, each value once."""

    row: RowPlace
    records: dict[Hashable, Fact] = field(default_factory=dict)
    lasting: dict[Hashable, Fact] = field(default_factory=dict)


class Pairing:
    """Facts of one property, indexed so that an entity with thousands of rows costs no more than they do."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._by_subject: dict[str | None, list[Fact]] = defaultdict(list)
        self._by_row: dict[tuple[str | None, RowPlace], list[Fact]] = defaultdict(list)
        self._by_sheet: dict[str | None, tuple[list[Fact], list[_InOneSheet]]] = {}
        self.sheets: set[Sheet] = set()
        for fact in facts:
            self._by_subject[fact.subject].append(fact)
            if fact.place:
                self._by_row[fact.subject, fact.place.row].append(fact)
                self.sheets.add(fact.place.row[:2])

    def sheets_in_doubt(self, items: Iterable[Item]) -> set[Sheet]:
        """Those of the rows' sheets in which none of the facts lies, though some lie in others."""
        rows = (item.row for item in items if item.row and item.table and item.entity in self._by_subject)
        return {row[:2] for row in rows} - self.sheets if self.sheets else set()

    def pairs(self, items: Sequence[Item], with_the_column: Collection[Sheet]) -> list[tuple[Item, Fact]]:
        """In the items' order. One value is given once for an item, from its own row if it is there."""
        pairs = []
        for item in items:
            first: dict[Hashable, Fact] = {}
            for fact in self._facts_of(item, with_the_column):
                first.setdefault(fact.key, fact)
            pairs += [(item, fact) for fact in first.values()]
        return pairs

    def _facts_of(self, item: Item, with_the_column: Collection[Sheet]) -> Iterator[Fact]:
        facts = self._by_subject.get(item.entity, [])
        if item.row is None:
            yield from facts
            return
        own = self._by_row.get((item.entity, item.row), [])
        yield from (fact for fact in own if not (item.entry and item.entry.excludes(fact.entry())))
        if len(own) < len(facts):
            unplaced, sheets = self._sorted_out(item.entity)
            yield from unplaced
            for sheet in sheets:
                yield from _from_other_rows(item, sheet, item.row[:2] in with_the_column)

    def _sorted_out(self, subject: str | None) -> tuple[list[Fact], list[_InOneSheet]]:
        if subject not in self._by_sheet:
            facts, sheets = self._by_subject[subject], dict[Sheet, _InOneSheet]()
            for fact in facts:
                if fact.place and fact.cell:
                    sheet = sheets.setdefault(fact.place.row[:2], _InOneSheet(fact.place.row))
                    (sheet.records if fact.cell.is_record else sheet.lasting).setdefault(fact.key, fact)
            self._by_sheet[subject] = [fact for fact in facts if not fact.place], list(sheets.values())
        return self._by_sheet[subject]


def _from_other_rows(item: Item, sheet: _InOneSheet, has_the_column: bool) -> Iterable[Fact]:
    """A table that has the column speaks for its own rows. Another table adds only a side of a dispute."""
    if item.table is None:
        return (fact for fact in sheet.lasting.values() if not (fact.place and fact.place.row == item.row))
    if item.row and sheet.row[:2] == item.row[:2]:
        return ()
    if has_the_column:
        return (fact for fact in sheet.lasting.values() if fact.is_disputed())
    return (*sheet.lasting.values(), *(() if lies_in(sheet.row, item.table) else sheet.records.values()))
