"""Over a large plain table the store does the work, and over any other the answer is still exact."""

from decimal import Decimal

import pytest

from livingkb_answer.execute.operators.in_store import STEPS_IN_A_PAGE
from livingkb_contracts.errors import LimitExceeded
from livingkb_contracts.queries import plan as p
from livingkb_knowledge.inference import replay
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, fact, give
from tests.support.plans import figure, proved, recorded_reads, reply_to, rows, where
from tests.support.tables import give_table

TABLE, SIZE = rows("t"), "population_estimate"
READS = ("cells", "row_cells", "table_cells")


@pytest.fixture
def every_table_is_large(monkeypatch):
    monkeypatch.setattr("livingkb_answer.execute.operators.plain_tables.FEWEST_CELLS", 1)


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
    assert len(read) <= STEPS_IN_A_PAGE + 3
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
async def test_a_dispute_takes_the_work_back_from_the_store(kb, tmp_path, monkeypatch):
    await give_table(kb, tmp_path, "name,population / Avik,100 / Brea,200 / Corvo,300", source_id="t")
    plan, read = figure("sum", TABLE, SIZE), recorded_reads(kb, monkeypatch, "table_cells")
    before = await proved(kb, plan)
    assert (before.values, len(read)) == (["600"], 3)
    await give(kb, "rival", fact("Corvo", SIZE, 150))
    after = await proved(kb, plan)
    assert (after.values, after.complete, len(read)) == (["300"], False, 3)
    assert (await proved(kb, plan, as_of=before.revision)).values == ["600"]


@pytest.mark.usefixtures("every_table_is_large")
async def test_lists_remarks_and_other_units_are_left_to_the_operators(kb, tmp_path, monkeypatch):
    text = "name,load,score,tags / Avik,3 km,c. 5,red; blue / Brea,250 m,6,red / Corvo,1 km,7,green; blue"
    await give_table(kb, tmp_path, text, source_id="t")
    read = recorded_reads(kb, monkeypatch, "table_cells")
    assert (await proved(kb, figure("sum", TABLE, "load"))).values == ["4250 m"]
    assert "qualified" in (await proved(kb, figure("sum", TABLE, "score"))).text
    assert (await proved(kb, p.Group(of=TABLE, by="tags"))).values == ["red: 2", "blue: 2", "green: 1"]
    assert read == []


@pytest.mark.usefixtures("every_table_is_large")
async def test_all_that_tie_are_found_however_many_they_are(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, scores(*[7] * 120, 3, 9), source_id="t")
    assert len((await reply_to(quick_kb, p.Top(of=TABLE, by="score", skip=1))).values) == 120


@pytest.mark.usefixtures("every_table_is_large")
async def test_a_figure_of_too_many_cells_is_refused_before_any_is_read(tmp_path, monkeypatch):
    async with open_sqlite(tmp_path / "kb") as store, agents_on(store, max_plan_cells=10) as kb:
        await give_table(kb, tmp_path, scores(*range(11)), source_id="t")
        read = recorded_reads(kb, monkeypatch, *READS)
        with pytest.raises(LimitExceeded, match="what the plan reads"):
            await reply_to(kb, figure("sum", TABLE, "score"))
        assert read == []
