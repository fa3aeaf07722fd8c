"""A plan that a caller sends: as a model, a dict or JSON, and what is refused."""

import json

import pytest

from livingkb import InvalidInput, LimitExceeded
from tests.support.agents import agents_on
from tests.support.tables import give_table

STAFF = "Employee,Department,Salary / Mara Quist,Sales,61000 / Ida Voss,Sales,54000 / Tomas Holt,Legal,72000"
MARA = {"op": "entity", "id": "Mara Quist"}
SALARIES = {"op": "follow", "property": "salary"}


def nested(levels):
    plan = MARA
    for _ in range(levels):
        plan = {"op": "top", "of": plan}
    return plan


async def test_an_envelopes_plan_gives_its_answer_again_in_any_form(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, STAFF)
    asked = await quick_kb.ask("What is the total salary by department?")
    assert asked.table.rows == [["Sales", "115000"], ["Legal", "72000"]]
    for plan in (asked.plan, asked.plan.model_dump(), asked.plan.model_dump_json()):
        reply = await quick_kb.execute_plan(plan)
        assert (reply.text, reply.table, reply.reading) == (asked.text, asked.table, asked.reading)
    await give_table(quick_kb, tmp_path, STAFF.replace("72000", "75000"))
    assert (await quick_kb.execute_plan(asked.plan)).table.rows[1] == ["Legal", "75000"]
    assert (await quick_kb.execute_plan(asked.plan, as_of=asked.revision)).table == asked.table


async def test_a_bad_plan_is_refused_in_a_line_that_names_the_cause(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, STAFF)
    endless = {"op": "top"}
    endless["of"] = endless
    causes = [
        (None, 'object with an "op"'),
        ("{", "not valid JSON"),
        ("[" * 100_000, "LIVINGKB_MAX_NESTING"),
        (nested(5_000), "LIVINGKB_MAX_PLAN_LEVELS"),
        (json.dumps(nested(24)), "LIVINGKB_MAX_PLAN_LEVELS"),
        (endless, "LIVINGKB_MAX_PLAN_LEVELS"),
        ({"op": "or", "of": [MARA] * 200}, "LIVINGKB_MAX_PLAN_OPERATORS"),
        ({"op": "top", "of": {"op": "join" * 1_000}}, 'unknown op "joinjoin'),
        ({"op": "top", "of": "Mara Quist"}, 'object with an "op"'),
        ({"op": "top"}, "top.of: Field required"),
        ({"op": "top", "of": MARA, "limit": 3}, "top.limit: Extra inputs"),
        ({"op": "value", "value": [1]}, "must be a number, or a text"),
        ({"op": "and", "of": [MARA, {"op": "entity", "id": " "}]}, "and.of.1.entity.id: must not be blank"),
        ({"op": "filter", "of": MARA, "property": "salary", "test": "like", "to": MARA}, "'at_least'"),
        ({"op": "follow", "of": MARA, "property": "bonus"}, '"bonus", which is not declared'),
        ({"op": "value", "value": 5}, "cannot be the answer"),
        ({"op": "or", "of": [MARA, {"op": "value", "value": "Made Up"}]}, "cannot be the answer"),
        (
            {"op": "group", "of": MARA | {"id": "Nobody"}, "keys": {"op": "value", "value": 5}},
            "rest on nothing",
        ),
        ({"op": "members", "type": "Wizard"}, '"Wizard", which is not declared'),
        ({"op": "top", "of": {"op": "holds", "of": MARA}}, "outermost"),
    ]
    for plan, cause in causes:
        with pytest.raises(InvalidInput) as refusal:
            await quick_kb.execute_plan(plan)
        assert cause in str(refusal.value)
        assert len(str(refusal.value)) < 260


async def test_a_plan_that_reads_too_much_is_refused(store, tmp_path):
    async with agents_on(store, max_plan_cells=2) as kb:
        await give_table(kb, tmp_path, STAFF)
        with pytest.raises(LimitExceeded, match="LIVINGKB_MAX_PLAN_CELLS"):
            await kb.execute_plan({"op": "aggregate", "function": "sum", "of": SALARIES})
