"""Plans and tables as the command prints them, over HTTP and over MCP."""

import json

import httpx
import pytest

from livingkb import InvalidInput
from livingkb import open as open_kb
from tests.support.agents import fact
from tests.support.commands import as_json, livingkb, served
from tests.support.tables import saved
from tests.system.test_mcp import called, over_stdio, refused

LAKES = (
    "Lake,Region,Area,Volume,Depth / Tarn Water,North,12,300,40 / Holt Mere,North,30,90,5"
    " / Voss Pool,[red]湖,7,20,9"
)
GROUPED = "What is the total depth by region?"
SCORES = "Team,Home score,Away score / Rovers,3,1 / United,1,4"
EITHER = "Which team has the highest score?"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("plans")
    with open_kb(made) as kb:
        for name, text in (("lakes.csv", LAKES), ("scores.csv", SCORES)):
            kb.ingest(saved(made, text, name), approve=True)
    return made


def test_rows_are_printed_once_as_a_table(folder):
    printed = livingkb("ask", GROUPED, "--kb", folder).stdout
    assert printed.splitlines()[1:5] == [
        "region   total depth",
        "-------  -----------",
        "North             45",
        "[red]湖            9",
    ]
    assert printed.splitlines()[5].startswith("Read as: The total of the depth")
    assert "- North" not in printed


def test_a_table_loses_no_remark_and_its_cells_stay_text(tmp_path):
    jobs = [
        fact("Mara Quist", "employer", "Calder Mill"),
        fact("Ida Voss", "employer", "Tarn\x1b[2J Bakery"),
        fact("Tomas Holt", "employer", "Holt Works", valid_from="2019"),
    ]
    with open_kb(tmp_path) as kb:
        kb.ingest(facts=jobs, approve=True)
    people = {"op": "or", "of": [{"op": "entity", "id": job["subject"]} for job in jobs]}
    plan = json.dumps({"op": "filter", "of": people, "property": "employer", "test": "any"})
    printed = livingkb("query", "--plan", plan, "--kb", tmp_path).stdout
    assert "Ida Voss    Tarn\\u001b[2J Bakery" in printed.splitlines()
    assert "\x1b" not in printed
    (kept,) = [line for line in printed.splitlines() if line.startswith("- ")]
    assert "Holt Works (from 2019)" in kept


def test_readings_are_numbered_and_one_can_be_chosen(folder):
    asked = livingkb("ask", EITHER, "--kb", folder)
    (away,) = [line for line in asked.stdout.splitlines() if "away score" in line]
    assert "--choice" in asked.stderr
    assert as_json("ask", EITHER, "--choice", away.strip()[0], "--kb", folder)["values"] == ["United"]
    assert "2 readings" in livingkb("ask", EITHER, "--choice", 3, "--kb", folder, expect=2).stderr


def test_a_miss_names_the_unknown_words_and_suggests_questions(folder):
    question = "Which lake has the highest salinity?"
    printed, reply = (
        livingkb("ask", question, "--kb", folder).stdout,
        as_json("ask", question, "--kb", folder),
    )
    assert printed.count("“salinity”") == 1
    assert f"  - {reply['suggestions'][0]}" in printed.splitlines()


def test_the_command_takes_a_plan_as_text_as_a_file_or_on_stdin(folder, tmp_path):
    asked = as_json("ask", GROUPED, "--kb", folder)
    text = json.dumps(asked["plan"])
    (tmp_path / "plan.json").write_text(text)
    for given in (text, tmp_path / "plan.json", "-"):
        assert as_json("query", "--plan", given, "--kb", folder, stdin=text)["table"] == asked["table"]
    assert "cannot read" in livingkb("query", "--plan", tmp_path / "none", "--kb", folder, expect=1).stderr
    assert "unknown op" in livingkb("query", "--plan", '{"op": "x"}', "--kb", folder, expect=1).stderr
    livingkb("query", "Holt Mere", "--plan", text, "--kb", folder, expect=2)


def test_a_server_executes_plans_and_refuses_bad_ones_briefly(folder):
    with served(folder) as (_, url), open_kb(url) as kb, httpx.Client(base_url=url, timeout=120) as http:
        choices = kb.ask(EITHER).choices
        assert sorted(kb.execute_plan(each.plan).values for each in choices) == [["Rovers"], ["United"]]
        with pytest.raises(InvalidInput, match="not declared"):
            kb.execute_plan({"op": "follow", "property": "salinity"})
        for levels, cause in ((30, "MAX_PLAN_LEVELS"), (20_000, "MAX_NESTING")):
            body = '{"plan": ' + '{"op": "top", "of": ' * levels + "{}" + "}" * (levels + 1)
            reply = http.post("/v1/query", content=body, headers={"Content-Type": "application/json"})
            assert (reply.status_code, cause in reply.json()["detail"]) == (422, True)
        mixed = http.post("/v1/query", json={"plan": choices[0].plan.model_dump(), "subject": "Rovers"})
        assert (mixed.status_code, "subject" in mixed.json()["detail"]) == (422, True)


async def test_an_agent_chooses_a_reading_by_its_plan(folder):
    async with over_stdio("--kb", folder) as client:
        choices = (await called(client, "ask", question=EITHER))["choices"]
        away = next(each for each in choices if "away score" in each["reading"])
        reply = await called(client, "execute_plan", plan=away["plan"])
        assert (reply["values"], reply["reading"]) == (["United"], away["reading"])
        missed = await called(client, "ask", question="Which lake has the highest salinity?")
        assert (missed["unknown_words"], bool(missed["suggestions"])) == (["salinity"], True)
        assert 'unknown op "join"' in await refused(client, "execute_plan", plan={"op": "join"})
