"""Figures and rankings that the store works out over a plain table. None leaves them to the operators."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from livingkb_answer.execute.operators.facts import FactReader, fact_of
from livingkb_answer.execute.operators.figures import mean_of, quantity
from livingkb_answer.execute.operators.items import Fact, Figure, Item, Stretch, note
from livingkb_answer.execute.operators.plain_tables import Operands, PlainTable, plain_table
from livingkb_answer.execute.outcomes import Shown
from livingkb_contracts.base import batched
from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.queries import plan as p
from livingkb_store.graph.tables import ColumnShape, Tally

# No page of a reply cites more steps of its proof than this.
STEPS_IN_A_PAGE = 2_000
_MOST_GROUPS = 100
# The rows beyond a ranking's last that are read, to find those that tie with it.
_TIES = 100
# A float is rounded to the right whole number below the first, and both stores add exactly below the second.
_LARGEST_WHOLE, _LARGEST_TOTAL = 10**14, 2**62
_LINE_CHARS, _REPLY_SHARE = 40, 3


@dataclass(frozen=True)
class InStore:
    reader: FactReader
    operands: Operands

    async def figures(self, plan: p.Aggregate | p.Group, offset: int) -> list[Item] | None:
        """With only those inputs that are cited on the page of the proof that starts at `offset`."""
        table = await self._table_of(plan)
        if table is None or (
            plan.function != "count" and not _adds_exactly(table.shapes[str(table.read.of)])
        ):
            return None
        read, snapshot = table.read, self.reader.snapshot
        factor = 10 ** table.shapes[read.of].places if read.of else 0
        tallies = await snapshot.reader.tallies(read, factor, snapshot.revision, _MOST_GROUPS + 1)
        groups = [each for each in tallies if each.having and (each.key is not None or not read.by)]
        if not groups or len(tallies) > _MOST_GROUPS:
            return None
        heads = await self._heads(groups)
        values = [_figure(plan.function, each, table) for each in groups]
        if not await self._fit_in_one_reply(heads, values):
            return None
        self.reader.count(sum(each.having for each in groups) * len(read.properties))
        await self._note_empty_cells(table, tallies)
        cited = await self._cited(table, groups, offset)
        figures = [Figure(plan.function, value, *each) for value, each in zip(values, cited, strict=True)]
        if not heads:
            return [Item(figures[0].value, figure=figures[0])]
        items = [replace(head, figure=figure) for head, figure in zip(heads, figures, strict=True)]
        return [items[at] for at in sorted(range(len(items)), key=lambda at: groups[at].first_row or 0)]

    async def contenders(self, plan: p.Top) -> set[str] | None:
        """The entities whose rows reach the places that are asked for, or tie with those."""
        if plan.by in (None, p.ROW_ORDER):
            return None
        table = await plain_table(plan.of, None, plan.by, self.operands, self.reader)
        if table is None or table.shapes[str(plan.by)].kind not in ("quantity", "date"):
            return None
        read, snapshot, places = table.read, self.reader.snapshot, plan.skip + plan.take
        if places > min(table.shapes[str(plan.by)].cells, self.reader.limits.max_plan_cells):
            return None
        cells = await snapshot.reader.table_cells(
            read, snapshot.revision, 0, places + _TIES, descending=plan.descending
        )
        ranked = [cell for cell in cells if cell.property == plan.by]
        last = ranked[places - 1].number if len(ranked) >= places else None
        if len(ranked) == places + _TIES and ranked[-1].number == last:
            return None
        if read.tests:
            tallies = await snapshot.reader.tallies(read, 0, snapshot.revision, 1)
        else:
            rows = table.shapes[str(plan.by)].rows
            tallies = [Tally(None, rows, rows, None, None, None, None, None)]
        self.reader.count(len(cells))
        await self._note_empty_cells(table, tallies)
        return {cell.subject for at, cell in enumerate(ranked) if at < places or cell.number == last}

    async def _table_of(self, plan: p.Aggregate | p.Group) -> PlainTable | None:
        rows, by, of = plan.of, None, None
        if isinstance(plan, p.Group):
            if plan.keys or plan.per or plan.by is None:
                return None
            by, of = plan.by, plan.property
        elif isinstance(values := plan.of, p.Follow) and values.of and not values.inverse:
            rows, of = values.of, values.property
        if (
            of == p.ROW_NAME
            or plan.function == "count_distinct"
            or (plan.function == "count") != (of is None)
        ):
            return None
        return await plain_table(rows, by, of, self.operands, self.reader)

    async def _note_empty_cells(self, table: PlainTable, tallies: Sequence[Tally]) -> None:
        """Only the number of such rows is known, so a range stands for them."""
        read, snapshot, missing = table.read, self.reader.snapshot, self.reader.shortfalls.missing
        # No tally has a row in which all of the columns are empty. Such a row passes no test.
        rows = sum(each.rows for each in tallies)
        blank = 0 if read.tests else await snapshot.reader.row_count(read.source_id, snapshot.revision) - rows
        if read.by:
            note(missing, read.by, range(blank + sum(each.rows for each in tallies if each.key is None)))
            blank, tallies = 0, [each for each in tallies if each.key is not None]
        if read.of:
            note(missing, read.of, range(blank + sum(each.rows - each.having for each in tallies)))

    async def _heads(self, groups: Sequence[Tally]) -> list[Item]:
        claims = await self.reader.snapshot.claims_in_order(
            [each.key_claim for each in groups if each.key_claim]
        )
        return [
            Item(
                each.object,
                Fact(each.id, each.subject, each.property, each.object, shown=Shown(each, [each])),
            )
            for each in claims
        ]

    async def _fit_in_one_reply(self, heads: Sequence[Item], values: Sequence[Value]) -> bool:
        """A reply that must page its rows cites all that each rests on."""
        named = await self.reader.snapshot.entities({each.entity for each in heads if each.entity})
        texts = [named[each.entity].label if each.entity in named else each.value.value for each in heads]
        texts += [f"{each.value} {each.unit or ''}" for each in values]
        texts += [each.value.unit or "" for each in heads]
        length = sum(map(len, texts)) + _LINE_CHARS * len(heads)
        return len(heads) <= 1 or length <= self.reader.limits.max_reply_chars // _REPLY_SHARE

    async def _cited(
        self, table: PlainTable, groups: Sequence[Tally], offset: int
    ) -> list[tuple[tuple[Item, ...], Stretch]]:
        """In the proof, a group has a step for each cell of its rows, and then one for its figure."""
        names, snapshot = table.read.properties, self.reader.snapshot
        width, start, earlier, skip = len(names), 0, 0, 0
        stretches, lengths = [], []
        for group in groups:
            first = min(max(0, (offset - start) // width), group.having)
            end = min(max(0, -((start - offset - STEPS_IN_A_PAGE) // width)), group.having)
            stretches.append(Stretch(start, group.having, width, first))
            lengths.append(end - first)
            start, skip = start + group.having * width + 1, skip + first
        cells = await snapshot.reader.table_cells(table.read, snapshot.revision, skip, sum(lengths))
        inputs = []
        for row in batched(cells, width):
            *grounds, own = sorted(map(fact_of, row), key=lambda fact: names.index(fact.property))
            inputs.append(Item(own.value, own, tuple(grounds)))
        cited = []
        for stretch, length in zip(stretches, lengths, strict=True):
            cited.append((tuple(inputs[earlier : earlier + length]), stretch))
            earlier += length
        return cited


def _adds_exactly(shape: ColumnShape) -> bool:
    """A claim that several rows share is added once, which a tally of rows would not do."""
    if shape.kind != "quantity" or shape.claims < shape.cells:
        return False
    largest = shape.largest * 10.0**shape.places
    return largest < _LARGEST_WHOLE and largest * shape.cells < _LARGEST_TOTAL


def _figure(function: str, group: Tally, table: PlainTable) -> Value:
    if table.read.of is None:
        return quantity(Decimal(group.having))
    shape = table.shapes[table.read.of]
    whole = {"min": group.least, "max": group.greatest}.get(function, group.total)
    number = Decimal(whole or 0).scaleb(-shape.places)
    return quantity(mean_of(number, group.having) if function == "mean" else number, shape.unit)
