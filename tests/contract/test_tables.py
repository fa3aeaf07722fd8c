"""How both adapters filter, group, add up and order the rows of a table."""

import math

from livingkb_contracts.knowledge.claims import LABEL, Source, Value
from livingkb_store.graph.tables import ColumnShape, RowTest, TableRead, Tally
from tests.contract.test_cells import cell
from tests.contract.test_graph import change, closing


def scored(subject, row, number, source_id="a", **more):
    value = Value(kind="quantity", value=number)
    return cell(subject, "score", value, f'row {row} ({subject}), column "score"', source_id, **more)


TEAMS = {
    row: cell(name, "team", team, f'row {row} ({name}), column "team"')
    for row, name, team in [(2, "ann", "Red"), (9, "bo", "blue"), (10, "cy", "red"), (12, "eli", "red")]
}
SCORES = [scored("ann", 2, "0.1"), scored("bo", 9, "-12.25"), scored("cy", 10, "0.2"), scored("dag", 11, "7")]
TABLE = [*TEAMS.values(), *SCORES, cell("fay", LABEL, "Fay", 'row 13 (Fay), column "name"')]
BY_TEAM = TableRead("a", by="team", of="score")


async def test_rows_are_counted_and_added_up_by_group(store):
    await store.writer.apply(change(1, *TABLE, scored("gus", 2, "99", "b")))
    reader = store.reader
    assert await reader.row_count("a", 1) == 6
    assert [await reader.evidence_count("a", 1, limit) for limit in (4, 99)] == [4, 9]
    assert await reader.tallies(BY_TEAM, 100, 1, 9) == [
        Tally("blue", 1, 1, 9, TEAMS[9].id, -1225, -1225, -1225),
        Tally("red", 3, 2, 2, TEAMS[2].id, 30, 10, 20),
        Tally(None, 1, 1, 11, None, 700, 700, 700),
    ]
    assert [each.key for each in await reader.tallies(BY_TEAM, 100, 1, 1)] == ["blue"]
    tests = (RowTest("team", targets=("red", "green")), RowTest("score", span=(0.2, math.inf)))
    assert await reader.tallies(TableRead("a", tests), 0, 1, 9) == [Tally(None, 1, 1, 10, *[None] * 4)]


async def test_a_page_of_rows_comes_by_group_or_by_number(store):
    await store.writer.apply(change(1, *TABLE))

    async def page(wanted, *bounds, **order):
        return [each.value for each in await store.reader.table_cells(wanted, 1, *bounds, **order)]

    assert await page(BY_TEAM, 0, 9) == ["-12.25", "blue", "0.1", "Red", "0.2", "red"]
    assert await page(BY_TEAM, 1, 1) == ["0.1", "Red"]
    assert await page(TableRead("a", of="score"), 0, 3, descending=True) == ["7", "0.2", "0.1"]
    assert await page(TableRead("a", of="score"), 0, 2, descending=False) == ["-12.25", "0.1"]


async def test_a_column_is_plain_only_while_nothing_else_bears_on_it(store):
    await store.writer.apply(change(1, *TABLE, scored("gus", 2, "99", "b")))
    plain = [ColumnShape("quantity", None, 4, 4, 4, True, 1, 6, 2, 12.25)]
    assert await store.reader.column_shapes("a", "score", 1, one=False) == plain
    spoilers = [
        scored("ann", 2, "5", "b"),
        scored("fay", 2, "5", "b"),
        scored("eli", 12, "1e5"),
        scored("eli", 12, "5", valid_to="1999"),
        cell("eli", "score", Value(kind="quantity", value="5"), "line 1"),
        cell("eli", "score", Value(kind="quantity", value="5"), 'row 12 (eli), column "score", item 1'),
        scored("hal", 14, "5", negated=True),
    ]
    for number, spoiler in enumerate(spoilers, start=1):
        await store.writer.apply(change(2 * number, spoiler))
        await store.writer.apply(change(2 * number + 1, closing=closing(spoiler)))
        (shape,) = await store.reader.column_shapes("a", "score", 2 * number, one=False)
        assert not shape.is_plain, spoiler
        assert await store.reader.column_shapes("a", "score", 2 * number + 1, one=False) == plain


async def test_tallies_follow_a_retraction_and_forget_what_is_erased(store):
    await store.writer.apply(change(1, *TABLE))
    await store.writer.apply(change(2, closing=closing(SCORES[3])))
    await store.writer.apply(change(3, source=Source(id="a", version=2), closing=closing(*TABLE)))

    async def held(at):
        wanted = TableRead("a", of="score")
        totals = [each.total for each in await store.reader.tallies(wanted, 100, at, 9)]
        return (
            totals,
            len(await store.reader.table_cells(wanted, at, 0, 9)),
            await store.reader.row_count("a", at),
        )

    assert [await held(at) for at in (1, 2, 3)] == [([-495], 4, 6), ([-1195], 3, 5), ([], 0, 0)]
    await store.writer.erase(Source(id="a", version=2), 3)
    assert await held(1) == ([], 0, 0)
