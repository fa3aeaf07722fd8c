"""An LLM may propose how to read a question. The KB checks the plan, and gives the answer."""

import json

import pytest
from jsonschema import Draft202012Validator

from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on
from tests.support.llm import SILENCE, completion, llm_endpoint
from tests.support.tables import give_table

STAFF = (
    "Employee,Department,Salary,Hired / Mara Quist,Sales,61000,2019-03-04 / Ida Voss,Sales,54000,2021-09-13"
    " / Tomas Holt,Legal,72000,2018-05-21 / Rune Berg,Design,48000,2022-05-02"
)


def op(name, words="", **fields):
    return {"op": name, "words": [words], **fields}


def staff(words=""):
    return op("kind", words, kind=0)


def where(name, test, value, words="", value_words=None, of=None):
    to = op("value", str(value) if value_words is None else value_words, value=value)
    return op("filter", words, of=of or staff(), property=name, test=test, to=to)


def paid(words="remuneration", of=None):
    return op("follow", words, property="salary", of=of or staff())


def best_paid(words="highest remuneration", of=None, **fields):
    return op("top", words, by="salary", of=of or staff(), **fields)


SALES = where("department", "equals", "Sales")
HIGHEST = "Who has the highest remuneration?"
ACCEPTED = [
    (HIGHEST, best_paid(), ["Tomas Holt"]),
    (
        "Who has the second highest remuneration?",
        best_paid("second highest remuneration", skip=1),
        ["Mara Quist"],
    ),
    (
        "Who has a remuneration over 70,000?",
        where("salary", "more", 70000, "remuneration over", "70,000"),
        ["Tomas Holt"],
    ),
    (
        "Who has a remuneration of no more than 50000?",
        where("salary", "at_most", 50000, "remuneration no more than"),
        ["Rune Berg"],
    ),
    (
        "What is the average remuneration in Sales?",
        op("aggregate", "average", function="mean", of=paid(of=SALES)),
        ["57500"],
    ),
    (
        "How many lawyers are there?",
        op(
            "aggregate",
            "How many",
            function="count",
            of=where("department", "equals", "Legal", "", "lawyers"),
        ),
        ["1"],
    ),
    (
        "Which colleagues are not in Sales?",
        op("except", "not", of=staff("colleagues"), without=SALES),
        ["Tomas Holt", "Rune Berg"],
    ),
    ("Who was onboarded after 2021?", where("hired", "more", "2021", "onboarded after"), ["Rune Berg"]),
]
REFUSED = [
    ("Who has the highest remuneration in Sales?", best_paid(), 'account for "Sales"'),
    ("who in sales has the highest remuneration?", best_paid(of=staff("sales")), 'account for "sales"'),
    ("Who has the highest remuneration in Oslo?", best_paid(of=staff("Oslo")), 'account for "Oslo"'),
    ("Who has the highest remuneration in 2020?", best_paid(of=staff("2020")), 'account for "2020"'),
    (
        "Which colleagues are not in Sales?",
        where("department", "equals", "Sales", "not", of=staff("colleagues")),
        'account for "not"',
    ),
    (
        "Which colleagues aren't in Sales?",
        where("department", "equals", "Sales", "aren't", of=staff("colleagues")),
        'account for "aren\'t"',
    ),
    (
        "Which colleagues are in Sales?",
        op("except", of=staff("colleagues"), without=SALES),
        'asks for the plan\'s "except"',
    ),
    (
        "Which female employee has the highest salary?",
        best_paid("highest salary", staff("female employee")),
        'account for "female"',
    ),
    (
        "What is the median remuneration?",
        op("aggregate", "median", function="mean", of=paid()),
        'account for "median"',
    ),
    (
        "What is the average remuneration?",
        op("aggregate", "average", function="sum", of=paid()),
        'account for "average"',
    ),
    (
        "Who has a remuneration over 70000?",
        where("salary", "more", 7000, "remuneration over", "70000"),
        'account for "70000"',
    ),
    (
        "Who has a remuneration over 70 thousand?",
        where("salary", "more", 70, "remuneration over", of=staff("thousand")),
        'account for "thousand"',
    ),
    (
        "Who has a remuneration over 70000?",
        where("salary", "less", 70000, "remuneration over"),
        'account for "over"',
    ),
    (
        "How many colleagues are in Oslo?",
        op(
            "aggregate",
            "How many",
            function="count",
            of=where("department", "equals", "Oslo", of=staff("colleagues")),
        ),
        "no value of",
    ),
    ("Which colleagues won?", staff("colleagues won"), 'account for "won"'),
    ("Which new colleagues are there?", staff("new colleagues"), 'account for "colleagues"'),
    (HIGHEST, best_paid(descending=False), 'account for "highest"'),
    (HIGHEST, best_paid(take=3), "number of rows"),
    (HIGHEST, best_paid(of=where("department", "equals", "Sales", "", "")), 'stands for "Sales"'),
    (HIGHEST, best_paid(of=SALES), "not in the question"),
    (HIGHEST, op("value", "highest remuneration", value="Rune Berg"), "cannot be the answer"),
    (HIGHEST, best_paid() | {"by": "bonus"}, "not declared"),
    (HIGHEST, best_paid() | {"by": "founded"}, "no column"),
    (HIGHEST, best_paid(of=op("kind", kind=99)), "kind that was not offered"),
    (HIGHEST, best_paid(of=op("entity", id="Nobody")), "exactly one entity"),
    (HIGHEST, op("answer", text="Rune Berg"), "operator that was not offered"),
]


@pytest.fixture
def endpoint():
    with llm_endpoint() as serving:
        yield serving


@pytest.fixture
async def helped(tmp_path, endpoint):
    async with open_sqlite(tmp_path / "kb") as store:
        async with agents_on(store) as kb:
            await give_table(kb, tmp_path, STAFF, "staff.csv")
        async with agents_on(store, **endpoint.settings, llm_retries=0) as kb:
            yield kb


def failure_in(reply):
    return next((each.detail for each in reply.actions if each.action == "propose_plan_failed"), "")


async def test_a_plan_that_accounts_for_the_question_is_executed_and_labelled(helped, endpoint):
    for question, plan, values in ACCEPTED:
        endpoint.replies = [completion({"plan": plan})]
        reply = await helped.ask(question)
        assert (failure_in(reply), reply.values) == ("", values), question
        assert "An LLM proposed" in reply.text
        again = await helped.execute_plan(reply.plan)
        assert reply.reading == f"{again.reading} (an LLM proposed this reading)"
        assert (again.values, again.citations) == (values, reply.citations)


async def test_a_plan_that_drops_adds_or_changes_something_is_refused(helped, endpoint):
    for question, plan, cause in REFUSED:
        endpoint.replies = [completion({"plan": plan})]
        reply = await helped.ask(question)
        assert cause in failure_in(reply), (question, plan)
        assert (reply.values, reply.plan) == ([], None)


async def test_without_a_usable_reply_the_miss_is_the_usual_one(helped, endpoint):
    deep = '{"plan": ' + '{"op": "top", "of": ' * 200 + "null" + "}" * 201
    replies = [completion(each) for each in ({"plan": None}, "Tomas Holt", [], {"plan": [1]}, deep)]
    for number, given in enumerate([*replies, (500, "down", {})]):
        endpoint.replies = [given]
        reply = await helped.ask(HIGHEST)
        assert (reply.values, reply.unknown_words) == ([], ["remuneration"])
        assert bool(failure_in(reply)) == (number > 0)


@pytest.mark.models
async def test_an_llm_that_hangs_is_waited_for_once_in_a_question(tmp_path, endpoint):
    endpoint.replies = [SILENCE]
    settings = endpoint.settings | {"llm_question_seconds": 3}
    async with open_sqlite(tmp_path / "kb") as store, agents_on(store, **settings) as kb:
        await give_table(kb, tmp_path, STAFF, "staff.csv")
        reply = await kb.ask("Who did Mara Quist tie the knot with?")
    failures = {each.action for each in reply.actions if "LIVINGKB_LLM_QUESTION_SECONDS" in each.detail}
    assert (failures, reply.values) == ({"guess_intent_failed", "propose_plan_failed"}, [])
    assert len(endpoint.requests) <= 1


async def test_the_llm_is_asked_last_and_sees_columns_but_no_figures_or_paths(helped, endpoint, tmp_path):
    assert (await helped.ask("Which employee has the highest salary?")).values == ["Tomas Holt"]
    assert endpoint.requests == []
    await helped.ask(HIGHEST)
    request = endpoint.requests[-1]
    sent = request["messages"][1]["content"]
    columns = {each["property"]: each.get("values") for each in json.loads(sent)["kinds"][0]["columns"]}
    assert columns == {"department": ["Design", "Legal", "Sales"], "hired": None, "salary": None}
    assert str(tmp_path) not in sent
    form = Draft202012Validator(request["response_format"]["json_schema"]["schema"])
    assert form.is_valid({"plan": best_paid(descending=True, take=1, skip=0)})
    assert not form.is_valid({"plan": op("card", of=staff(), intent="overview", template=None)})
