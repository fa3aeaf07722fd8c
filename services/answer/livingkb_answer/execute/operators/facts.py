"""Reading facts in batches. The store filters them; what is dated, contested or derived is weighed here."""

from collections.abc import Collection, Sequence
from typing import cast

from livingkb_answer.execute.operators.items import Fact, Item, Shortfalls, note
from livingkb_answer.execute.operators.pairing import Pairing, Sheet
from livingkb_answer.execute.outcomes import Shown
from livingkb_answer.execute.periods import sifted, varies
from livingkb_answer.execute.values import Values, stands_apart
from livingkb_answer.parse.times import When
from livingkb_contracts.knowledge.claims import LABEL, NAMELESS, Value, ValueKind
from livingkb_contracts.limits import Limits
from livingkb_knowledge.inference import can_be_derived
from livingkb_knowledge.text.cell_locators import CellPlace, RowPlace, cell_place, is_in_row_named
from livingkb_knowledge.values.literals import value_key
from livingkb_store.graph.reader import Cell, CellFilter

# Up to this many subjects or values are reasoned about one by one.
_FEW = 8


class FactReader:
    """Serves one plan, so that the limit on cells is the plan's."""

    def __init__(self, values: Values, limits: Limits) -> None:
        self.values, self.snapshot, self.limits = values, values.snapshot, limits
        self.shortfalls = Shortfalls()
        # Whether some operator found nothing to compare with, or no one row to start from.
        self.lacks_an_operand = False
        self._read = 0
        # By source and property, the sheets that have it.
        self._columns: dict[tuple[str, str], set[str]] = {}

    async def cells(self, wanted: CellFilter, *, most: int | None = None) -> list[Cell]:
        if wanted.subjects is not None and not wanted.subjects:
            return []
        limit = min(most or self._room, self._room)
        return self._counted(await self.snapshot.reader.cells(wanted, self.snapshot.revision, limit))

    async def row_marks(
        self,
        sources: Collection[str] | None,
        subjects: Collection[str] | None,
        name_column: str | None = None,
    ) -> dict[RowPlace, Fact]:
        """For each row, in order, a fact that shows it. A name is stored only with its first row."""
        if subjects is not None and not subjects:
            return {}
        cells = await self.snapshot.reader.row_cells(sources, subjects, self.snapshot.revision, self._room)
        marks: dict[RowPlace, Fact] = {}
        # A row's name is put last, so that it replaces any other cell.
        for cell in sorted(self._counted(cells), key=lambda each: (each.property == LABEL, each.claim_id)):
            place = cell_place(cell.source_id, cell.locator)
            if place and (cell.property != LABEL or _names_its_row(cell, place, name_column)):
                has_remarks = cell.qualifier or cell.valid_from or cell.valid_to
                bare = cell._replace(qualifier=None, valid_from=None, valid_to=None) if has_remarks else cell
                marks[place.row] = Fact(
                    cell.claim_id, cell.subject, cell.property, _value_of(cell), bare, place, marks_a_row=True
                )
        return {row: marks[row] for row in sorted(marks)}

    @property
    def _room(self) -> int:
        """One more than may still be read, so that a plan which needs more is refused."""
        return self.limits.max_plan_cells - self._read + 1

    def _counted(self, cells: list[Cell]) -> list[Cell]:
        self.count(len(cells))
        return cells

    def count(self, cells: int) -> None:
        self._read += cells
        self.limits.check("max_plan_cells", self._read, "what the plan reads")

    async def facts(
        self,
        wanted: CellFilter,
        when: When,
        *,
        objects: Sequence[Value] | None = None,
    ) -> list[Fact]:
        """Those that hold at the time. The caller tests the derived ones, which `objects` narrows."""
        name, facts = str(wanted.property), await self._stored(wanted, when)
        if can_be_derived(name, self.snapshot.ontology):
            facts += await self._derived(name, wanted.subjects, objects, when)
        for mirror in self.snapshot.ontology.mirrors(name):
            known = {(fact.subject, fact.value) for fact in facts}
            mirrored = await self._mirrored(name, mirror, wanted.subjects, objects, when)
            facts += [fact for fact in mirrored if (fact.subject, fact.value) not in known]
        return facts

    async def _mirrored(
        self,
        name: str,
        mirror: str,
        subjects: Collection[str] | None,
        objects: Sequence[Value] | None,
        when: When,
    ) -> list[Fact]:
        """No rule builds on a dated claim, but B's spouse is A while A is married to B."""
        others = None if objects is None else {each.value for each in objects if each.kind == "entity"}
        keys = None if subjects is None else {value_key(Value.entity(each)) for each in subjects}
        return [
            Fact(
                (fact.key, name),
                fact.value.value,
                name,
                Value.entity(fact.subject),
                fact.cell,
                shown=fact.shown,
            )
            for fact in await self._stored(CellFilter(mirror, others, targets=keys), when)
            if fact.value.kind == "entity"
        ]

    async def _stored(self, wanted: CellFilter, when: When) -> list[Fact]:
        name, ontology = str(wanted.property), self.snapshot.ontology
        cells = await self.cells(wanted._replace(one=ontology.properties[name].one))
        weigh_all = not (when.is_tense and stands_apart(name, ontology))
        unsettled = {
            cell.subject
            for cell in cells
            if weigh_all or cell.is_contested or cell.valid_from or cell.valid_to
        }
        weighed = await self._weighed(unsettled, name, when, {cell.claim_id for cell in cells})
        return [
            fact_of(cell, weighed.get(cell.claim_id))
            for cell in cells
            if cell.subject not in unsettled or cell.claim_id in weighed
        ]

    async def of_items(self, items: Sequence[Item], name: str, when: When) -> list[tuple[Item, Fact]]:
        """Each item with each of its values."""
        subjects = {item.entity for item in items if item.entity}
        return await self.paired(items, await self.facts(CellFilter(name, subjects), when))

    async def needed_of(self, items: Sequence[Item], name: str, when: When) -> list[tuple[Item, Fact]]:
        """As `of_items`, where an item without a value is a shortfall."""
        pairs = await self.of_items(items, name, when)
        having = {id(item) for item, _ in pairs}
        lacking = {item.identity for item in items if id(item) not in having}
        note(self.shortfalls.missing, name, lacking and lacking - {item.identity for item, _ in pairs})
        return pairs

    async def paired(self, items: Sequence[Item], facts: Collection[Fact]) -> list[tuple[Item, Fact]]:
        """Each item, in order, with each of the facts that holds for it. They have one property."""
        pairing = Pairing(sorted(facts, key=_in_its_source))
        with_the_column = set(pairing.sheets)
        for sheet in sorted(pairing.sheets_in_doubt(items)):
            if await self._has_column(sheet, next(iter(facts)).property):
                with_the_column.add(sheet)
        return pairing.pairs(items, with_the_column)

    async def _has_column(self, sheet: Sheet, name: str) -> bool:
        source_id, place = sheet
        if (source_id, name) not in self._columns:
            # A file that is one table has no other sheet for the first cell to be in.
            cells = await self.cells(CellFilter(name, sources=[source_id]), most=None if place else 1)
            places = (cell_place(source_id, cell.locator) for cell in cells)
            self._columns[source_id, name] = {each.row.sheet for each in places if each}
        return place in self._columns[source_id, name]

    async def _weighed(
        self, subjects: Collection[str], name: str, when: When, read: Collection[str]
    ) -> dict[str, Shown]:
        """By claim id, the subjects' values that hold."""
        if not subjects:
            return {}
        shown = await self.values.stored(await self.snapshot.claims_about(subjects, [name]), alone=True)
        if varies(name, shown, self.snapshot.ontology):
            timely = sifted(shown, when, self.snapshot.ontology)
            unsure = (
                item.claim.id
                for item in timely.untimely
                if item.claim.id in read and sifted([item], when, self.snapshot.ontology).undecided
            )
            note(self.shortfalls.undecided, name, unsure)
            shown = timely.holding
        return {claim.id: item for item in shown if item.is_value for claim in item.backing if claim.asserted}

    async def _derived(
        self, name: str, subjects: Collection[str] | None, objects: Sequence[Value] | None, when: When
    ) -> list[Fact]:
        goals: list[tuple[str | None, Value | None]] = [(None, None)]
        if objects is not None and len(objects) <= _FEW:
            goals = [(None, each) for each in objects]
        elif subjects is not None and len(subjects) <= _FEW:
            goals = [(each, None) for each in sorted(subjects)]
        shown = [
            item
            for subject, value in goals
            for item in await self.values.inferred(name, subject, value, far=objects is not None)
        ]
        if varies(name, shown, self.snapshot.ontology):
            shown = sifted(shown, when, self.snapshot.ontology).holding
        return [
            Fact(
                (each.claim.subject, name, each.claim.object),
                each.claim.subject,
                name,
                each.claim.object,
                shown=each,
            )
            for each in shown
            if subjects is None or each.claim.subject in subjects
        ]


def fact_of(cell: Cell, shown: Shown | None = None) -> Fact:
    key = shown.claim.id if shown else cell.claim_id
    return Fact(
        key,
        cell.subject,
        cell.property,
        _value_of(cell),
        cell,
        cell_place(cell.source_id, cell.locator),
        shown,
    )


def _value_of(cell: Cell) -> Value:
    return Value(kind=cast("ValueKind", cell.kind), value=cell.value, unit=cell.unit)


def _names_its_row(label: Cell, place: CellPlace, name_column: str | None) -> bool:
    """Other cells of a row may name entities too."""
    if label.subject.startswith(NAMELESS):
        return True
    if name_column:
        return place.is_named and place.header == name_column
    return is_in_row_named(label.value, label.locator)


def _in_its_source(fact: Fact) -> tuple[object, ...]:
    return (0, fact.place.row, fact.place.item) if fact.place else (1, fact.value.value, str(fact.key))
