"""Reading facts in batches. The store filters them; what is dated, contested or derived is weighed here."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import cast

from livingkb_answer.execute.operators.items import Fact, Item, Shortfalls, note
from livingkb_answer.execute.outcomes import Shown
from livingkb_answer.execute.periods import sifted, varies
from livingkb_answer.execute.values import Values, stands_apart
from livingkb_answer.parse.times import When
from livingkb_contracts.knowledge.claims import Value, ValueKind
from livingkb_contracts.limits import Limits
from livingkb_knowledge.inference import can_be_derived
from livingkb_knowledge.text.cell_locators import cell_place
from livingkb_store.graph.reader import Cell, CellFilter

# Up to this many subjects or values are reasoned about one by one.
_FEW = 8


class FactReader:
    """Serves one plan, so that the limit on cells is the plan's."""

    def __init__(self, values: Values, limits: Limits) -> None:
        self.values, self.snapshot, self._limits = values, values.snapshot, limits
        self.shortfalls = Shortfalls()
        self._read = 0

    async def cells(self, wanted: CellFilter, *, descending: bool | None = None) -> list[Cell]:
        if wanted.subjects is not None and not wanted.subjects:
            return []
        room = self._limits.max_plan_cells - self._read + 1
        cells = await self.snapshot.reader.cells(wanted, self.snapshot.revision, room, descending=descending)
        self._read += len(cells)
        self._limits.check("max_plan_cells", self._read, "what the plan reads")
        return cells

    async def facts(
        self,
        wanted: CellFilter,
        when: When,
        *,
        objects: Sequence[Value] | None = None,
        descending: bool | None = None,
    ) -> list[Fact]:
        """Those that hold at the time. The caller tests the derived ones, which `objects` narrows."""
        name, ontology = str(wanted.property), self.snapshot.ontology
        cells = await self.cells(wanted._replace(one=ontology.properties[name].one), descending=descending)
        weigh_all = not (when.is_tense and stands_apart(name, ontology))
        unsettled = {
            cell.subject
            for cell in cells
            if weigh_all or cell.is_contested or cell.valid_from or cell.valid_to
        }
        weighed = await self._weighed(unsettled, name, when, {cell.claim_id for cell in cells})
        facts = [
            fact_of(cell, weighed.get(cell.claim_id))
            for cell in cells
            if cell.subject not in unsettled or cell.claim_id in weighed
        ]
        if when.is_tense and can_be_derived(name, ontology):
            facts += await self._derived(name, wanted.subjects, objects)
        return facts

    async def of_items(
        self, items: Sequence[Item], name: str, when: When, *, descending: bool | None = None
    ) -> list[tuple[Item, Fact]]:
        """Each item with each of its values: in the items' order, or with `descending`, in the values'."""
        subjects = {item.entity for item in items if item.entity}
        facts = await self.facts(CellFilter(name, subjects), when, descending=descending)
        pairs = paired(items, facts)
        if descending is None:
            positions = {id(item): position for position, item in enumerate(items)}
            pairs.sort(key=lambda pair: (positions[id(pair[0])], _in_its_source(pair[1])))
        return pairs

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
        self, name: str, subjects: Collection[str] | None, objects: Sequence[Value] | None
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
    value = Value(kind=cast("ValueKind", cell.kind), value=cell.value, unit=cell.unit)
    key = shown.claim.id if shown else cell.claim_id
    return Fact(
        key, cell.subject, cell.property, value, cell, cell_place(cell.source_id, cell.locator), shown
    )


def paired(items: Iterable[Item], facts: Iterable[Fact]) -> list[tuple[Item, Fact]]:
    """In the facts' order, each with the items that it holds for. One value is given once for an item."""
    by_entity: dict[str | None, list[Item]] = defaultdict(list)
    by_row: dict[object, list[Item]] = defaultdict(list)
    # Those that can have a fact from another row of a table that they are a row of.
    loose: dict[str | None, list[Item]] = defaultdict(list)
    tables = set()
    for item in items:
        by_entity[item.entity].append(item)
        if item.row and item.table:
            by_row[item.entity, item.row].append(item)
            tables.add(item.row[:2])
        else:
            loose[item.entity].append(item)
    pairs: dict[tuple[int, object], tuple[Item, Fact]] = {}
    for fact in facts:
        near = by_entity.get(fact.subject, [])
        # An entity may have thousands of rows, and a record's cell need not be tried on each.
        if (
            fact.place
            and fact.cell
            and fact.place.row[:2] in tables
            and (fact.cell.is_record or len(tables) == 1)
        ):
            near = by_row.get((fact.subject, fact.place.row), []) + loose.get(fact.subject, [])
        for item in near:
            is_own = fact.place and fact.place.row == item.row
            if item.has(fact) and (is_own or (id(item), fact.key) not in pairs):
                pairs[id(item), fact.key] = item, fact
    return list(pairs.values())


def _in_its_source(fact: Fact) -> tuple[object, ...]:
    return (0, fact.place.row, fact.place.item) if fact.place else (1, fact.value.value)
