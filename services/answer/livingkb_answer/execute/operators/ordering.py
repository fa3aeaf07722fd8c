"""The first few by a value or by their place in the table, and the rows before and after one."""

from collections import Counter
from collections.abc import Hashable, Sequence

from livingkb_answer.execute.operators.comparisons import Extent, extent_of
from livingkb_answer.execute.operators.facts import FactReader
from livingkb_answer.execute.operators.items import Item, note
from livingkb_answer.execute.operators.sets import as_rows
from livingkb_answer.parse.times import When
from livingkb_contracts.queries.plan import ROW_ORDER, Neighbours, Top

Ranked = list[tuple[Extent, Item]]


async def top(plan: Top, items: Sequence[Item], when: When, reader: FactReader) -> list[Item]:
    if plan.by == ROW_ORDER:
        rows = await _in_one_table(items, reader)
        return (rows[::-1] if plan.descending else rows)[plan.skip : plan.skip + plan.take]
    if plan.by is None:
        return _taken(plan, _comparable([(item, item) for item in items], plan, reader))
    pairs = await reader.of_items(items, plan.by, when)
    having = {item.identity for item, _ in pairs}
    note(reader.shortfalls.missing, plan.by, (each.identity for each in items if each.identity not in having))
    ranked = _comparable(
        [(item.narrowed_to(fact), Item(fact.value, fact)) for item, fact in pairs], plan, reader
    )
    winners = _taken(plan, ranked)
    if disputed := [item.grounds[-1].key for item in winners if item.grounds[-1].is_disputed()]:
        # If those values are the wrong ones, others come first.
        note(reader.shortfalls.disputed, plan.by, disputed)
        others = _taken(plan, [each for each in ranked if not each[1].grounds[-1].is_disputed()])
        winners += [item for item in others if item not in winners]
    return winners


async def neighbours(
    plan: Neighbours, items: Sequence[Item], anchors: Sequence[Item], reader: FactReader
) -> list[Item]:
    """None, unless there is just one row to start from."""
    starts = await _in_one_table(anchors, reader)
    if len(starts) != 1 or (start := starts[0].row) is None:
        reader.lacks_an_operand = True
        return []
    rows = [
        (item.row, item) for item in await as_rows(items, reader) if item.row and item.row[:2] == start[:2]
    ]
    is_after = plan.side == "after"
    beyond = sorted(
        (each for each in rows if each[0] != start and (each[0] > start) == is_after),
        key=lambda each: each[0],
    )
    chosen = beyond if plan.all else beyond[:1] if is_after else beyond[-1:]
    return [item.compared_with(starts[0]) for _, item in chosen]


async def _in_one_table(items: Sequence[Item], reader: FactReader) -> list[Item]:
    """In order. The rows of different tables have none."""
    rows = {item.row: item for item in await as_rows(items, reader) if item.row}
    return [rows[row] for row in sorted(rows)] if len({row[:2] for row in rows}) == 1 else []


def _comparable(pairs: Sequence[tuple[Item, Item]], plan: Top, reader: FactReader) -> Ranked:
    """Of items, each with its value, those on the commonest scale: in order, and each at its best value."""
    extents = [extent_of(value.amount) for _, value in pairs]
    scales = Counter(extent.scale for extent in extents if extent)
    scale = min(scales, key=lambda each: (-scales[each], each), default=None)
    ranked = []
    for extent, (item, value) in zip(extents, pairs, strict=True):
        if extent and extent.scale == scale:
            ranked.append((extent, item))
        elif value.own:
            note(reader.shortfalls.uncompared, value.own.property, [value.own.key])
    sign = -1 if plan.descending else 1
    ranked.sort(key=lambda each: (sign * each[0].low, each[1].row or (), each[1].value.value))
    return ranked


def _taken(plan: Top, ranked: Ranked) -> list[Item]:
    """With all that tie. A year ties with each of its days."""
    best: dict[Hashable, tuple[Extent, Item]] = {}
    for extent, item in ranked:
        best.setdefault(item.identity, (extent, item))
    chosen = [extent for extent, _ in list(best.values())[plan.skip : plan.skip + plan.take]]
    if not chosen:
        return []
    low, high = min(each.low for each in chosen), max(each.high for each in chosen)
    return [item for extent, item in best.values() if extent.low <= high and low <= extent.high]
