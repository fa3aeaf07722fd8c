"""A figure cites all that went into it, and the independent checker can work it out again."""

import pytest

from livingkb_contracts.errors import GuardrailViolation, InvalidInput, LimitExceeded
from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.queries import plan as p
from livingkb_knowledge.inference import replay
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, claim_id
from tests.support.plans import figure, proved, recorded_reads, reply_to, rows, where
from tests.support.tables import give_table

SCORES = "name,team,score / Avik,red,0.1 / Brea,red,0.2 / Corvo,blue,-4 / Dunlin,blue,7 / Esker,blue,"
TABLE = rows("t")
TOTAL = figure("sum", TABLE, "score")
FIGURES = [
    (TOTAL, "3.3"),
    (figure("sum", where(TABLE, "team", "equals", "red"), "score"), "0.3"),
    (figure("mean", TABLE, "score"), "0.825"),
    (figure("min", TABLE, "score"), "-4"),
    (figure("max", TABLE, "score"), "7"),
    (figure("count", TABLE), "5"),
    (figure("count", where(TABLE, "score", "more", 7)), "0"),
    (figure("count_distinct", TABLE), "5"),
    (figure("count_distinct", TABLE, "team"), "2"),
    (p.Difference(of=(figure("max", TABLE, "score"), TOTAL)), "3.7"),
    (p.Difference(of=(TOTAL, p.Constant(value=3))), "0.3"),
]


def with_step(proof, number, **changes):
    return [*proof[:number], proof[number].model_copy(update=changes), *proof[number + 1 :]]


def concluding(proof, number, **changes):
    return with_step(proof, number, conclusion=proof[number].conclusion.model_copy(update=changes))


async def assert_rejected(kb, proof):
    with pytest.raises(GuardrailViolation):
        await replay(proof, await kb.assembly.graph.snapshot())


async def test_each_figure_is_proved_and_no_other_passes(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, SCORES, source_id="t")
    for plan, expected in FIGURES:
        reply = await proved(quick_kb, plan)
        assert reply.values == [expected]
        last = len(reply.proof) - 1
        await assert_rejected(
            quick_kb, concluding(reply.proof, last, object=Value(kind="quantity", value="6"))
        )
        await assert_rejected(quick_kb, concluding(reply.proof, last, subject="avik", property="score"))
        await assert_rejected(quick_kb, concluding(reply.proof, last, negated=True))


async def test_a_proof_whose_inputs_are_changed_is_rejected(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, SCORES, source_id="t")
    proof = (await proved(quick_kb, TOTAL)).proof
    assert [step.conclusion.object.value for step in proof] == ["0.1", "0.2", "-4", "7", "3.3"]
    more, total = Value(kind="quantity", value="8"), Value(kind="quantity", value="4.3")
    raised = concluding(concluding(proof, 3, object=more), 4, object=total)
    await assert_rejected(quick_kb, raised)
    own = proof[4].conclusion.model_copy(update={"property": "plan_value", "object": more})
    await assert_rejected(
        quick_kb, with_step(raised, 3, rule="plan_value", conclusion=own, claim_id=None, evidence=())
    )
    await assert_rejected(quick_kb, with_step(proof, 4, premises=(0, 1, 2)))
    twice = concluding(proof, 4, object=Value(kind="quantity", value="10.3"))
    await assert_rejected(quick_kb, with_step(twice, 4, premises=(0, 1, 2, 3, 3)))
    await assert_rejected(quick_kb, with_step(proof, 0, evidence=proof[1].evidence))
    await quick_kb.retract_claims([await claim_id(quick_kb, "Dunlin", "score")], approve=True)
    await assert_rejected(quick_kb, proof)


async def test_the_citations_of_a_large_figure_come_in_pages(quick_kb, tmp_path, monkeypatch):
    monkeypatch.setattr("livingkb_answer.render.results.STEPS_IN_A_PAGE", 10)
    lines = (f"Lot {number},{number}.25" for number in range(34))
    await give_table(quick_kb, tmp_path, " / ".join(["name,score", *lines]), source_id="t")
    pages = [await reply_to(quick_kb, TOTAL)]
    while pages[-1].next_offset:
        pages.append(await reply_to(quick_kb, TOTAL, offset=pages[-1].next_offset))
    assert [(page.values, page.complete) for page in pages] == [(["569.5"], True)] * 4
    quotes = [each.quote for page in pages for each in page.citations]
    assert quotes == [f"{number}.25" for number in range(34)]
    await replay([step for page in pages for step in page.proof], await quick_kb.assembly.graph.snapshot())
    with pytest.raises(InvalidInput, match="past the end"):
        await reply_to(quick_kb, TOTAL, offset=35)


async def test_a_figure_says_what_it_left_out(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, SCORES, source_id="t")
    reply = await proved(quick_kb, TOTAL)
    assert not reply.complete
    assert "Left out: 1 with no stored value of score" in reply.text


async def test_an_empty_cell_is_left_out_though_another_row_of_its_name_has_one(quick_kb, tmp_path):
    text = "name,round,score / Avik,1,5 / Avik,2, / Avik,3,6 / Brea,1,5"
    await give_table(quick_kb, tmp_path, text, source_id="t")
    reply = await proved(quick_kb, TOTAL)
    assert reply.values == ["16"]
    assert "Left out: 1 with no stored value of score" in reply.text


async def test_none_is_not_counted_where_there_is_nothing_to_compare_with(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, SCORES, source_id="t")
    unknown = p.Follow(of=p.Named(id="Esker"), property="score")
    above = p.Filter(of=TABLE, property="score", test="more", to=unknown)
    after = p.Neighbours(of=TABLE, to=where(TABLE, "team", "equals", "red"), side="after", all=True)
    for plan in (above, after):
        assert (await reply_to(quick_kb, figure("count", plan))).status == "field_missing"


async def test_units_are_converted_and_other_scales_are_kept_apart(quick_kb, tmp_path):
    text = "name,load / Avik,3 km / Brea,250 m / Corvo,1 mile / Dunlin,5 kg / Esker,500 g"
    await give_table(quick_kb, tmp_path, text, source_id="t")
    assert (await proved(quick_kb, figure("sum", TABLE, "load"))).values == ["5.5 kg", "4859.344 m"]
    assert (await proved(quick_kb, figure("max", TABLE, "load"))).values == ["5 kg", "3 km"]
    longer = await proved(quick_kb, where(TABLE, "load", "more", "1 km"))
    longest = await proved(quick_kb, p.Top(of=TABLE, by="load", take=2))
    for reply in (longer, longest):
        assert (reply.values, reply.complete) == (["Avik", "Corvo"], False)
        assert "Could not be compared: 2" in reply.text
    avik, brea, dunlin = (
        p.Follow(of=p.Named(id=each), property="load") for each in ("Avik", "Brea", "Dunlin")
    )
    assert (await proved(quick_kb, p.Difference(of=(avik, brea)))).values == ["2750 m"]
    assert (await reply_to(quick_kb, p.Difference(of=(avik, dunlin)))).status == "field_missing"
    assert (await proved(quick_kb, p.Compare(of=avik, test="more", to=brea))).truth == "true"
    assert (await reply_to(quick_kb, p.Compare(of=avik, test="more", to=dunlin))).truth == "unknown"


async def test_a_plan_past_the_limit_on_cells_is_refused_without_reading_on(tmp_path, monkeypatch):
    lines = (f"Lot {number},{number}" for number in range(40))
    async with open_sqlite(tmp_path / "kb") as store, agents_on(store, max_plan_cells=10) as kb:
        await give_table(kb, tmp_path, " / ".join(["name,score", *lines]), source_id="t")
        read = recorded_reads(kb, monkeypatch, "cells", "row_cells")
        with pytest.raises(LimitExceeded, match="what the plan reads"):
            await reply_to(kb, TOTAL)
        assert len(read) == 11
        assert (await proved(kb, figure("count", where(TABLE, "score", "more", 36)))).values == ["3"]
