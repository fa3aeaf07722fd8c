"""How both adapters give the columns of a table."""

from livingkb_contracts.knowledge.claims import LABEL, Evidence, Record, Source, Value
from livingkb_store.graph.tables import ColumnClaim
from tests.contract.test_cells import cell
from tests.contract.test_graph import change, claim, closing

START, FIVE = ("", ""), Value(kind="quantity", value="5")


def scored(subject, row, number, source_id="a", **more):
    value = Value(kind="quantity", value=number)
    return cell(subject, "score", value, f'row {row} ({subject}), column "score"', source_id, **more)


TEAMS = [
    cell(name, "team", team, f'row {row} ({name}), column "team"')
    for row, name, team in [(2, "ann", "Red"), (9, "bo", "blue"), (10, "cy", "red"), (12, "eli", "red")]
]
SCORES = [scored("ann", 2, "0.1"), scored("bo", 9, "-12.25"), scored("cy", 10, "0.2"), scored("dag", 11, "7")]
TABLE = [*TEAMS, *SCORES, cell("fay", LABEL, "Fay", 'row 13 (Fay), column "name"')]


async def rows_in(store, name, at):
    return sorted(row for each in await store.reader.column("a", name, at, START, 99) for row in each.rows)


async def test_rows_and_evidence_are_counted(store):
    await store.writer.apply(change(1, *TABLE, scored("gus", 2, "99", "b")))
    assert await store.reader.row_count("a", 1) == 6
    assert [await store.reader.evidence_count("a", 1, limit) for limit in (4, 99)] == [4, 9]


async def test_every_field_of_a_claim_comes_back_with_all_of_its_rows(store):
    length, record = Value(kind="quantity", value="4.50", unit="km"), Record(key="k")
    twice = [cell("m", "length", length, f'row {row}, column "length"', record=record) for row in (3, 20)]
    await store.writer.apply(change(1, *twice, TEAMS[0], cell("m", "length", FIVE, "line 1", "b")))
    (found,) = await store.reader.column("a", "length", 1, START, 1)
    expected = ColumnClaim("4.5", twice[0].id, "m", "quantity", "km", "4.50", True, [3, 20])
    assert found._replace(rows=sorted(found.rows)) == expected
    assert await store.reader.column("a", "team", 1, START, 9) == [
        ColumnClaim("red", TEAMS[0].id, "ann", "text", None, None, False, [2])
    ]


async def test_pages_go_on_within_a_key_and_past_it(store):
    last = cell("gus", "team", "white", 'row 14 (gus), column "team"')
    await store.writer.apply(change(1, *TABLE, last, cell("hal", "team", "green", "line 1", "b")))
    expected = sorted((each.object.value.lower(), each.id) for each in (*TEAMS, last))
    for limit in (1, 2, 3):
        found = [START]
        while page := await store.reader.column("a", "team", 1, found[-1], limit):
            assert len(page) == min(limit, len(expected) + 1 - len(found))
            found += [each[:2] for each in page]
        assert found[1:] == expected


async def test_what_is_no_plain_cell_has_no_row(store):
    place = 'row 12 (eli), column "score"'
    hedged = Evidence(source_id="a", version=1, quote="q", locator=place, qualifier="about")
    spoilers = [
        scored("eli", 12, "5", valid_to="1999"),
        scored("eli", 12, "5", negated=True),
        scored("eli", 12, "5", stance="refutes"),
        claim("eli", "score", FIVE, hedged),
        cell("eli", "score", FIVE, "line 1"),
        cell("eli", "score", FIVE, f"{place}, item 1"),
    ]
    await store.writer.apply(change(1, *TABLE))
    for number, spoiler in enumerate(spoilers, start=1):
        await store.writer.apply(change(2 * number, spoiler))
        await store.writer.apply(change(2 * number + 1, closing=closing(spoiler)))
        assert await rows_in(store, "score", 2 * number) == [0, 2, 9, 10, 11], spoiler
        assert await rows_in(store, "score", 2 * number + 1) == [2, 9, 10, 11]


async def test_a_rival_is_another_source_on_an_entity_that_the_table_speaks_of(store):
    has_rivals = store.reader.has_rivals
    await store.writer.apply(
        change(1, *TABLE, scored("gus", 2, "99", "b"), cell("ann", "age", FIVE, "1", "b"))
    )
    rivals = [
        scored("ann", 2, "5", "b"),
        scored("ann", 2, "0.1", "b", stance="refutes"),
        scored("fay", 2, "5", "b", negated=True),
    ]
    for number, rival in enumerate(rivals, start=1):
        at = 2 * number
        await store.writer.apply(change(at, rival))
        await store.writer.apply(change(at + 1, closing=closing(rival)))
        assert [await has_rivals("a", "score", after, at) for after in (0, at - 1, at)] == [True, True, False]
        for other in (at - 1, at + 1):
            assert [await has_rivals("a", "score", after, other) for after in (0, 1)] == [False, False]


async def test_a_column_follows_a_retraction_and_forgets_what_is_erased(store):
    await store.writer.apply(change(1, *TABLE))
    await store.writer.apply(change(2, closing=closing(SCORES[3])))
    await store.writer.apply(change(3, source=Source(id="a", version=2), closing=closing(*TABLE)))

    async def held(at):
        return await rows_in(store, "score", at), await store.reader.row_count("a", at)

    assert [await held(at) for at in (1, 2, 3)] == [([2, 9, 10, 11], 6), ([2, 9, 10], 5), ([], 0)]
    await store.writer.erase(Source(id="a", version=2), 3)
    assert await held(1) == ([], 0)
