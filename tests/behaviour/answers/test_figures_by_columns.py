"""Over a large plain table its columns do the work, and over any other the answer is still exact."""

import asyncio
from decimal import Decimal

import pytest

from livingkb_answer.execute.columns.cache import ColumnCache
from livingkb_answer.execute.operators.by_columns import STEPS_IN_A_PAGE
from livingkb_contracts.admin.audiences import held_audiences
from livingkb_contracts.errors import LimitExceeded
from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.queries import plan as p
from livingkb_knowledge.inference import replay
from livingkb_store.graph.snapshot import Graph
from livingkb_store.sqlite import open_sqlite
from tests.contract.test_cells import cell
from tests.contract.test_graph import change, closing
from tests.support.agents import agents_on, claim_id, fact, give
from tests.support.plans import (
    figure,
    proved,
    recorded_reads,
    recorded_uses_of_columns,
    reply_to,
    rows,
    where,
)
from tests.support.tables import give_table

TABLE, SIZE = rows("t"), "population_estimate"
TOTAL = figure("sum", TABLE, "score")
READS = ("cells", "row_cells", "claims")


@pytest.fixture
def every_table_is_large(monkeypatch):
    monkeypatch.setattr("livingkb_answer.execute.columns.cache.FEWEST_CELLS", 1)


def scores(*numbers):
    return " / ".join(["name,score", *(f"Lot {at},{each}" for at, each in enumerate(numbers))])


async def test_only_the_inputs_that_a_page_cites_are_read(quick_kb, tmp_path, monkeypatch):
    lots = [
        (f"Lot {n}", ("red", "green", "blue")[n % 3], n, Decimal(n * 37 % 1000) / 100) for n in range(750)
    ]
    text = " / ".join(["name,team,batch,score", *(",".join(map(str, lot)) for lot in lots)])
    await give_table(quick_kb, tmp_path, text, source_id="t")
    plan = p.Group(of=where(TABLE, "batch", "more", 9), by="team", function="sum", property="score")
    read = recorded_reads(quick_kb, monkeypatch, *READS)
    pages = [await reply_to(quick_kb, plan)]
    assert len({each.id for each in read}) <= STEPS_IN_A_PAGE + 3
    pages.append(await reply_to(quick_kb, plan, offset=pages[0].next_offset))
    assert pages[1].next_offset is None
    totals = {team: sum(lot[3] for lot in lots[10:] if lot[1] == team) for team in ("green", "blue", "red")}
    for page in pages:
        assert page.values == [f"{team}: {total.normalize():f}" for team, total in totals.items()]
    assert len({each.locator for page in pages for each in page.citations}) == 3 * len(lots[10:])
    await replay([step for page in pages for step in page.proof], await quick_kb.assembly.graph.snapshot())

    read.clear()
    assert (await proved(quick_kb, p.Top(of=TABLE, by="batch", take=2))).values == ["Lot 749", "Lot 748"]
    assert len(read) < len(lots) / 5


@pytest.mark.usefixtures("every_table_is_large")
async def test_numbers_that_floats_would_spoil_stay_exact(quick_kb, tmp_path):
    close = ("9007199254740993", "9007199254740992", "1")
    tables = [(("0.1", "0.2", "0.70"), "1"), (("2.5", "1e-3", "3"), "5.501"), (close, "18014398509481986")]
    for numbers, total in tables:
        await give_table(quick_kb, tmp_path, scores(*numbers), source_id="t")
        assert (await proved(quick_kb, figure("sum", TABLE, "score"))).values == [total]
    assert (await proved(quick_kb, figure("count", where(TABLE, "score", "more", close[1])))).values == ["1"]
    assert (await proved(quick_kb, p.Top(of=TABLE, by="score"))).values == ["Lot 0"]


@pytest.mark.usefixtures("every_table_is_large")
async def test_a_dispute_leaves_the_work_to_the_operators(kb, tmp_path, monkeypatch):
    await give_table(kb, tmp_path, "name,population / Avik,100 / Brea,200 / Corvo,300", source_id="t")
    plan, uses = figure("sum", TABLE, SIZE), recorded_uses_of_columns(monkeypatch)
    before = await proved(kb, plan)
    assert (before.values, len(uses)) == (["600"], 1)
    await give(kb, "rival", fact("Corvo", SIZE, 150))
    after = await proved(kb, plan)
    assert (after.values, after.complete, len(uses)) == (["300"], False, 1)
    assert (await proved(kb, plan, as_of=before.revision)).values == ["600"]
    assert (await proved(kb, plan, sources=["t"])).values == ["600"]
    assert len(uses) == 3


@pytest.mark.usefixtures("every_table_is_large")
async def test_lists_remarks_and_other_units_are_left_to_the_operators(kb, tmp_path, monkeypatch):
    text = "name,load,score,tags / Avik,3 km,c. 5,red; blue / Brea,250 m,6,red / Corvo,1 km,7,green; blue"
    await give_table(kb, tmp_path, text, source_id="t")
    uses = recorded_uses_of_columns(monkeypatch)
    assert (await proved(kb, figure("sum", TABLE, "load"))).values == ["4250 m"]
    assert "qualified" in (await proved(kb, figure("sum", TABLE, "score"))).text
    assert (await proved(kb, p.Group(of=TABLE, by="tags"))).values == ["red: 2", "blue: 2", "green: 1"]
    assert uses == []


@pytest.mark.usefixtures("every_table_is_large")
async def test_all_that_tie_are_found_however_many_they_are(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, scores(*[7] * 120, 3, 9), source_id="t")
    assert len((await reply_to(quick_kb, p.Top(of=TABLE, by="score", skip=1))).values) == 120


@pytest.mark.usefixtures("every_table_is_large")
async def test_a_figure_of_too_many_cells_is_refused_before_any_is_cited(tmp_path, monkeypatch):
    async with open_sqlite(tmp_path / "kb") as store, agents_on(store, max_plan_cells=10) as kb:
        await give_table(kb, tmp_path, scores(*range(11)), source_id="t")
        read = recorded_reads(kb, monkeypatch, *READS)
        with pytest.raises(LimitExceeded, match="what the plan reads"):
            await reply_to(kb, figure("sum", TABLE, "score"))
        assert read == []


async def test_the_first_page_of_a_long_tables_proof_is_short(quick_kb, tmp_path, monkeypatch):
    for name, steps in (("STEPS_IN_A_PAGE", 40), ("STEPS_IN_A_SHORT_PAGE", 5)):
        monkeypatch.setattr(f"livingkb_answer.execute.operators.by_columns.{name}", steps)
    monkeypatch.setattr("livingkb_answer.execute.columns.cache.FEWEST_CELLS", 1)
    monkeypatch.setattr("livingkb_answer.execute.columns.column._PAGE", 10)
    await give_table(quick_kb, tmp_path, scores(*range(50)), source_id="t")
    pages = [await reply_to(quick_kb, TOTAL)]
    while pages[-1].next_offset:
        pages.append(await reply_to(quick_kb, TOTAL, offset=pages[-1].next_offset))
    assert [(page.values, len(page.proof)) for page in pages] == [(["1225"], steps) for steps in (5, 40, 6)]
    assert [each.quote for page in pages for each in page.citations] == list(map(str, range(50)))
    await replay([step for page in pages for step in page.proof], await quick_kb.assembly.graph.snapshot())


@pytest.mark.usefixtures("every_table_is_large")
async def test_a_sum_past_64_bits_and_a_bound_between_two_numbers_are_exact(quick_kb, tmp_path, monkeypatch):
    numbers = [Decimal("8999999999999999.99") - at for at in range(12)] + [Decimal("-0.25"), Decimal("0.3")]
    await give_table(quick_kb, tmp_path, scores(*numbers), source_id="t")
    uses = recorded_uses_of_columns(monkeypatch)
    assert (await proved(quick_kb, TOTAL)).values == [str(sum(numbers))]
    bounds = [
        ("more", "-0.251", 14),
        ("at_least", "-0.249", 13),
        ("less", "0.301", 2),
        ("at_most", "0.299", 1),
    ]
    for test, bound, count in bounds:
        plan = figure("count", where(TABLE, "score", test, bound))
        assert (await proved(quick_kb, plan)).values == [str(count)]
    assert len(uses) == 1 + len(bounds)


@pytest.mark.usefixtures("every_table_is_large")
async def test_a_column_is_read_again_only_when_its_own_source_changes(kb, tmp_path, monkeypatch):
    await give_table(kb, tmp_path, scores(1, 2, 4), source_id="t")
    read = recorded_reads(kb, monkeypatch, "column")
    together = await asyncio.gather(*(reply_to(kb, TOTAL) for _ in range(4)))
    assert ([each.values for each in together], len(read)) == ([["7"]] * 4, 3)
    await give(kb, "other", fact("Calder Mill", "score", 50))
    assert ((await proved(kb, TOTAL)).values, len(read)) == (["7"], 3)
    await kb.retract_claims([await claim_id(kb, "Lot 0", "score")], approve=True)
    for _ in range(2):
        assert (await proved(kb, TOTAL)).values == ["6"]
        assert (await proved(kb, TOTAL, as_of=together[0].revision)).values == ["7"]
    assert len(read) == 3 + 2 + 3


@pytest.mark.usefixtures("every_table_is_large")
async def test_a_kept_column_is_not_shown_outside_its_audience_or_after_a_purge(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, scores(1, 2, 4), source_id="t", audience="board")
    await give(quick_kb, "other", fact("Calder Mill", "score", 50))
    before = await proved(quick_kb, TOTAL)
    assert before.values == ["7"]
    assert (await reply_to(quick_kb, TOTAL, sources=["other"])).values == []
    token = held_audiences.set(frozenset())
    try:
        assert (await reply_to(quick_kb, TOTAL)).values == []
    finally:
        held_audiences.reset(token)
    await quick_kb.purge("t", approve=True)
    assert (await reply_to(quick_kb, TOTAL, as_of=before.revision)).values == []


@pytest.mark.usefixtures("every_table_is_large")
@pytest.mark.parametrize(("most_bytes", "reads", "uses"), [(100_000, 6, 4), (6_000, 12, 4), (50, 12, 0)])
async def test_columns_are_kept_within_their_memory(tmp_path, monkeypatch, most_bytes, reads, uses):
    async with open_sqlite(tmp_path / "kb") as store, agents_on(store, max_column_bytes=most_bytes) as kb:
        await give_table(kb, tmp_path, "name,score,load / Avik,1,10 / Brea,2,20 / Corvo,4,40", source_id="t")
        read, used = recorded_reads(kb, monkeypatch, "column"), recorded_uses_of_columns(monkeypatch)
        for name, total in [("score", "7"), ("load", "70")] * 2:
            assert (await proved(kb, figure("sum", TABLE, name))).values == [total]
        assert (len(read), len(used)) == (reads, uses)


@pytest.mark.usefixtures("every_table_is_large")
async def test_two_values_of_a_one_valued_property_are_left_to_the_operators(store):
    sizes = [("avik", "100"), ("avik", "150"), ("brea", "200")]
    cells = (
        cell(name, SIZE, Value(kind="quantity", value=size), f'row {row} ({name}), column "population"')
        for row, (name, size) in enumerate(sizes, start=2)
    )
    await store.writer.apply(change(1, *cells))
    snapshot, cache = await Graph(store.reader).snapshot(), ColumnCache()
    assert snapshot.ontology.properties[SIZE].one
    assert await cache.columns("a", [SIZE], snapshot, 100_000) is None
    await store.writer.apply(change(2, closing=closing(*await snapshot.claims_about(["avik"]))))
    assert await cache.columns("a", [SIZE], await Graph(store.reader).snapshot(), 100_000)


async def test_years_and_places_come_to_what_the_operators_give(quick_kb, tmp_path, monkeypatch):
    text = """name,founded,headquarters,motto / Avik Mill,1874,"Austin, Texas",Fair
        / Brea Mill,1901,Texas,Fair (True) / Corvo Mill,1874,Leeds,True
        / Dunlin Mill,1950,Bergen,Bold / Eider Mill,,Leeds,"""
    await give_table(quick_kb, tmp_path, " ".join(text.split()), source_id="t")
    await give(quick_kb, "atlas", fact("Bergen", "country", "Norway"))
    # For each filter: the count, and whether the columns can give it.
    filters = {
        ("founded", "equals", "1874"): (2, True),
        ("founded", "more", "1874"): (2, True),
        ("founded", "at_most", "1901"): (3, True),
        ("founded", "more", "1874-05-04"): (2, False),
        ("headquarters", "in", "Leeds"): (2, True),
        ("headquarters", "in", "Texas"): (2, True),
        ("headquarters", "in", "Norway"): (1, False),
        ("motto", "in", "Bold"): (1, True),
        ("motto", "in", "True"): (2, False),
    }
    plans = {figure("count", where(TABLE, *given)): expected for given, expected in filters.items()}
    plans[p.Top(of=TABLE, by="founded", descending=False)] = ("Avik Mill", True)
    plans[p.Group(of=TABLE, by="founded")] = ("1874: 2", True)
    slowly = {plan: await proved(quick_kb, plan) for plan in plans}
    monkeypatch.setattr("livingkb_answer.execute.columns.cache.FEWEST_CELLS", 1)
    uses = recorded_uses_of_columns(monkeypatch)
    for plan, (first, by_columns) in plans.items():
        reply = await proved(quick_kb, plan)
        assert (reply.text, reply.values[0], plan in uses) == (slowly[plan].text, str(first), by_columns), (
            plan
        )
