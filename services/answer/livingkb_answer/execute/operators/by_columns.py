"""Figures and rankings, worked out from a plain table's columns. None leaves them to the operators."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TYPE_CHECKING

from livingkb_answer.execute.operators.facts import FactReader, fact_of
from livingkb_answer.execute.operators.figures import mean_of, quantity
from livingkb_answer.execute.operators.items import Fact, Figure, Item, Stretch, note
from livingkb_answer.execute.operators.plain_tables import Operands, PlainTable, plain_table
from livingkb_answer.execute.outcomes import Shown
from livingkb_contracts.knowledge.claims import Claim, Value
from livingkb_contracts.queries import plan as p
from livingkb_knowledge.text.cell_locators import cell_place
from livingkb_store.graph.reader import Cell

if TYPE_CHECKING:
    from livingkb_answer.execute.columns.column import Numbers
    from livingkb_answer.execute.columns.selection import Selection

# No page of a reply cites more steps of its proof than this.
STEPS_IN_A_PAGE = 2_000
# Citing so many takes ten times as long as working out the figure, and most askers want only the figure. So
# where a table has more rows than a page has steps, the first page is short.
STEPS_IN_A_SHORT_PAGE = 100
_MOST_GROUPS = 1_000
# What a line takes besides its head and figure, and the share of a reply that all the lines surely have.
_LINE_CHARS, _REPLY_SHARE = 10, 2


@dataclass(frozen=True)
class ByColumns:
    reader: FactReader
    operands: Operands

    async def figures(self, plan: p.Aggregate | p.Group, offset: int) -> list[Item] | None:
        """With only those inputs that are cited on the page of the proof that starts at `offset`."""
        table = await self._table_of(plan)
        if table is None or not _can_be_added(table):
            return None
        rows = table.rows.having(table.by) if table.by else table.rows
        groups = (rows.having(table.of) if table.of else rows).groups(table.by, _MOST_GROUPS)
        if not groups:
            return None
        heads = await self._heads(table, groups)
        values = [_figure(plan.function, each, table) for each in groups]
        if not await self._fit_in_one_reply(heads, values):
            return None
        self.reader.count(sum(map(len, groups)) * len(table.rows.columns))
        await self._note_empty_cells(table)
        cited = await self._cited(table, groups, offset)
        figures = [Figure(plan.function, value, *each) for value, each in zip(values, cited, strict=True)]
        if not heads:
            return [Item(figures[0].value, figure=figures[0])]
        items = [replace(head, figure=figure) for head, figure in zip(heads, figures, strict=True)]
        return [items[at] for at in sorted(range(len(items)), key=lambda at: groups[at][0])]

    async def contenders(self, plan: p.Top) -> set[str] | None:
        """The entities whose rows reach the places that are asked for, or tie with those."""
        if plan.by is None or plan.by == p.ROW_ORDER:
            return None
        table = await plain_table(plan.of, None, plan.by, self.operands, self.reader)
        if table is None or (column := table.rows.columns[plan.by]).kind not in ("quantity", "date"):
            return None
        rows = table.rows.having(plan.by).first(plan.skip + plan.take, plan.by, descending=plan.descending)
        self.reader.count(len(rows))
        await self._note_empty_cells(table)
        return {each.subject for each in await self._claims(column.claim_ids(rows))}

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

    async def _note_empty_cells(self, table: PlainTable) -> None:
        """Only the number of such rows is known, so a range stands for them."""
        rows = table.rows
        for name in filter(None, (table.by, table.of)):
            having = rows.having(name)
            lacking = await self._count(table, rows) - await self._count(table, having)
            note(self.reader.shortfalls.missing, name, range(lacking))
            rows = having

    async def _count(self, table: PlainTable, rows: "Selection") -> int:
        if (count := rows.count) is not None:
            return count
        cache, most_bytes = self.reader.values.summaries.columns, self.reader.limits.max_column_bytes
        return await cache.row_count(table.source_id, self.reader.snapshot, most_bytes)

    async def _claims(self, ids: Collection[str]) -> list[Claim]:
        return await self.reader.snapshot.claims_in_order(list(dict.fromkeys(ids)))

    async def _heads(self, table: PlainTable, groups: Sequence["Numbers"]) -> list[Item]:
        """Each group is called what its first row says."""
        column = table.rows.columns[table.by] if table.by else None
        ids = [column.claim_ids(rows[:1])[0] for rows in groups] if column else []
        return [
            Item(
                each.object,
                Fact(each.id, each.subject, each.property, each.object, shown=Shown(each, [each])),
            )
            for each in await self._claims(ids)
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
        self, table: PlainTable, groups: Sequence["Numbers"], offset: int
    ) -> list[tuple[tuple[Item, ...], Stretch]]:
        """In the proof, a group has a step for each cell of its rows, and then one for its figure."""
        columns = table.rows.columns.values()
        is_long = any(len(each.numbers) > STEPS_IN_A_PAGE for each in columns)
        page = STEPS_IN_A_SHORT_PAGE if is_long and not offset else STEPS_IN_A_PAGE
        width, start = len(columns), 0
        stretches, places = [], []
        for rows in groups:
            first = min(max(0, (offset - start) // width), len(rows))
            end = min(max(0, -((start - offset - page) // width)), len(rows))
            stretches.append(Stretch(start, len(rows), width, first, page))
            ids = (each.claim_ids(rows[first:end]) for each in columns)
            places.append(list(zip(rows[first:end].tolist(), zip(*ids, strict=True), strict=True)))
            start += len(rows) * width + 1
        claims = await self._claims([each for group in places for _, own in group for each in own])
        cells = {place: cell for claim in claims for place, cell in _cells_of(claim).items()}
        inputs = [
            tuple(_input([fact_of(cells[each, row]) for each in own]) for row, own in group)
            for group in places
        ]
        return list(zip(inputs, stretches, strict=True))


def _can_be_added(table: PlainTable) -> bool:
    """A claim that several rows share is added once, which a sum over rows would not do."""
    column = table.rows.columns[table.of] if table.of else None
    return column is None or (column.kind == "quantity" and not column.shares_claims)


def _figure(function: str, rows: "Numbers", table: PlainTable) -> Value:
    from livingkb_answer.execute.columns.selection import reduced

    if table.of is None:
        return quantity(Decimal(len(rows)))
    column = table.rows.columns[table.of]
    number = reduced(function, column, rows)
    return quantity(mean_of(number, len(rows)) if function == "mean" else number, column.unit)


def _cells_of(claim: Claim) -> dict[tuple[str, int], Cell]:
    """By the claim's id and the row. A plain column's claim has no evidence but its cells."""
    value, cells = claim.object, {}
    for each in claim.evidence:
        if place := cell_place(each.source_id, each.locator):
            said = (claim.id, claim.subject, claim.property, value.kind, value.value, value.unit)
            cells[claim.id, place.row.number] = Cell(
                *said,
                None,
                None,
                None,
                None,
                claim.record is not None,
                each.source_id,
                each.locator,
                None,
                False,
            )
    return cells


def _input(row: Sequence[Fact]) -> Item:
    *grounds, own = row
    return Item(own.value, own, tuple(grounds))
