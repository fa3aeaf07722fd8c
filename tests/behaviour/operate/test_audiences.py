"""To someone outside an audience, its sources do not exist."""

import json
import random
import re
from contextlib import asynccontextmanager

import pytest
from fastapi.routing import iter_route_contexts

from livingkb_contracts.admin.audiences import holding
from livingkb_contracts.errors import Forbidden
from livingkb_store.records.api_keys import ApiKeys
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, claim_id, clean, fact
from tests.support.web import bearer, http_of

pytestmark = pytest.mark.models

FIRMS = ["Calder Mill", "Tarn Bakery", "Sarn Foundry", "Velmor Works"]
PEOPLE = ["Mara Quist", "Jon Aske", "Ida Voss"]
TOPICS = ["travel", "training", "hardware"]
QUESTIONS = [
    *(f"When was {firm} founded?" for firm in FIRMS),
    *(f"Where does {person} work?" for person in PEOPLE),
    *(f"What is the {topic} budget?" for topic in TOPICS[:2]),
    "Who works for Calder Mill?",
    "Was Tarn Bakery founded in 1900?",
    "What is the total staff?",
    "What is the total payroll?",
    "What is the total rent?",
    "How many companies are there?",
    "When was Sarn Foundy founded?",
    "What is Project Heron?",
]
# What the numbers of revisions and the clock put into a reply.
INCIDENTAL = re.compile(r'"(?:revision|time|created|trace_id|first_asked|last_asked)": ?(?:"[^"]*"|\d+|null)')
# These need every audience, reach outside the KB, or are the same for every KB.
NOT_COMPARED = re.compile(r"/v1/(check|restore|scout|session|sign-in|models)$")


def some_source(chance, folder, number):
    """The arguments of `ingest`. Sources of either audience speak of the same things."""
    firm, person, options = chance.choice(FIRMS), chance.choice(PEOPLE), {"source_id": f"s{number}"}
    if number % 3 == 0:
        facts = [fact(firm, "founded", str(chance.choice([1874, 1900]))), fact(person, "employer", firm)]
        return options | {
            "facts": [*facts, fact(firm, "alias", chance.choice(["Project Heron", "The Works"]))]
        }
    if number % 3 == 1:
        lines = [
            f"The {topic} budget is ${chance.randint(1, 3)},000 a year." for topic in chance.sample(TOPICS, 2)
        ]
        return options | {"text": "\n\n".join(lines), "statements_only": True}
    # One column may be another table's too, and one is this table's alone.
    header = f"Company,{chance.choice(['Staff', 'Payroll'])},{['Rent', 'Fleet', 'Debt'][number // 3]}"
    rows = [f"{name},{chance.randint(5, 9)},{chance.randint(10, 99)}" for name in chance.sample(FIRMS, 2)]
    (path := folder / f"{number}.csv").write_text("\n".join([header, *rows]))
    return options | {"path": path}


@asynccontextmanager
async def client_of(kb, name, *audiences, role="reviewer"):
    _, secret = await ApiKeys(kb.assembly.diff_repo.records).create(name, role, audiences)
    async with http_of(kb) as http:
        http.headers.update(bearer(secret))
        yield http


def check_that_no_route_is_left_out(app, reached):
    served = {
        each.path.replace(":path", "") for each in iter_route_contexts(app.routes) if "GET" in each.methods
    }
    assert {
        path for path in served - reached if path.startswith("/v1/") and not NOT_COMPARED.match(path)
    } == set()


async def everything_read(http, diff_ids, claim_ids):
    """The reply of every route that reads, and of every tool."""
    replies, reached = {}, set()

    async def read(route, body=None, **parameters):
        path = route.format(**{name: parameters.pop(name) for name in re.findall(r"{(\w+)}", route)})
        reply = await http.request("POST" if body else "GET", path, json=body, params=parameters)
        text = INCIDENTAL.sub("", reply.text.replace('\\"', '"'))
        replies[path, json.dumps([body, parameters])] = (
            reply.status_code,
            re.sub(r"chatcmpl-\w+|[Rr]evision \d+", "", text),
        )
        reached.add(route)

    async def call(tool, **arguments):
        await read(
            "/mcp",
            {
                "jsonrpc": "2.0",
                "id": 1,
                "method": "tools/call",
                "params": {"name": tool, "arguments": arguments},
            },
        )

    http.headers["accept"] = "application/json, text/event-stream"
    for question in QUESTIONS:
        await read("/v1/ask", {"question": question})
    text = "Calder Mill was founded in 1874. The travel budget is $2,000 a year."
    plan = {"op": "follow", "property": "founded", "of": {"op": "entity", "id": "sarn_foundry"}}
    await read("/v1/verify", {"text": text})
    await read("/v1/retrieve", {"query": "training budget"})
    await read("/v1/chat/completions", {"messages": [{"role": "user", "content": QUESTIONS[0]}]})
    await read("/v1/query", {"plan": plan})
    await read("/v1/query", property="employer", infer=True)
    for name in (*FIRMS, *PEOPLE, "Project Heron"):
        key = name.lower().replace(" ", "_")
        await read("/v1/cards/{entity_id}", entity_id=key)
        await read("/v1/entities/{entity_id}", entity_id=key)
        await read("/v1/cards", q=name)
        await read("/v1/search", q=name[:6])
        await read("/v1/history", card=name)
    for key in claim_ids:
        await read("/v1/claims/{claim_id}", claim_id=key)
    for number, key in enumerate(diff_ids):
        await read("/v1/contents", source_id=f"s{number}")
        for route in ("", "/source", "/summary", "/changes"):
            await read("/v1/diffs/{diff_id}" + route, diff_id=key)
        await read("/v1/diffs/{diff_id}/pages/{number}", diff_id=key, number=1)
        await read("/v1/diffs/{diff_id}/pages/{number}/image", diff_id=key, number=1)
        await read("/v1/pages/{number}/image", number=1, source_id=f"s{number}")
        await read("/v1/pages", claim_id=claim_ids[number], source_id=f"s{number}")
        await read("/v1/diffs/{diff_id}/{listing}", diff_id=key, listing="claims")
        await read("/v1/diffs/{diff_id}/{listing}", diff_id=key, listing="entities")
    for name in (
        "ontology",
        "entities",
        "sources",
        "history",
        "conflicts",
        "diffs",
        "gaps",
        "reports",
        "watches",
        "syncs",
    ):
        await read(f"/v1/{name}")
    await read("/v1/syncs/{name}", name="hr")
    for form in ("cards", "turtle", "csv"):
        await read("/v1/export", format=form)
    await read("/v1/search", q="budget")
    await call("ask", question=QUESTIONS[1], detail=True)
    await call("execute_plan", plan=plan)
    await call("verify", text=text)
    await call("retrieve", query="hardware budget")
    await call("search", query="Heron")
    await call("get_card", name="Calder Mill")
    await call("query", property="founded")
    await call("get_ontology")
    await call("my_pending_diffs")
    check_that_no_route_is_left_out(http.app, reached)
    return replies


@pytest.mark.parametrize("seed", [1, 2])
async def test_an_outsider_reads_what_a_kb_without_the_restricted_sources_would_say(kb, tmp_path, seed):
    chance = random.Random(seed)
    async with open_sqlite(tmp_path / "twin") as store, agents_on(store) as twin:
        diff_ids, claim_ids = [], []
        # Each kind of source is both restricted and open, and the last two wait for review.
        kinds = [[*chance.sample(["hr", None], 2), chance.choice(["board", None])] for _ in range(3)]
        for number, audience in enumerate(kind[turn] for turn in range(3) for kind in kinds):
            source = some_source(chance, tmp_path, number) | {"approve": number < 7}
            diff_ids.append((await kb.ingest(**source, audience=audience)).diff_id)
            claim_ids += [each.id for each in await kb.claims(diff_ids[-1])][:2]
            if audience is None:
                await twin.ingest(**source)
        await kb.ask("What will Project Heron cost?")
        await kb.report("What is Project Heron?", "It is the sale of the mill.")
        await clean(kb)
        async with client_of(kb, "outsider") as outsider, client_of(twin, "outsider") as ignorant:
            seen, expected = [
                await everything_read(each, diff_ids, claim_ids) for each in (outsider, ignorant)
            ]
    assert {key: reply for key, reply in seen.items() if reply != expected[key]} == {}
    assert sum(status == 200 for status, _ in seen.values()) > len(seen) / 3


async def values(http, question, **options):
    return (await http.post("/v1/ask", json={"question": question, **options})).json()["values"]


async def decided(http, reply):
    assert reply.status_code == 202, reply.text
    diff = (await http.get(f"/v1/diffs/{reply.json()['diff_id']}?wait=100")).json()
    decision = {"decision": "approve", "digest": diff["digest"]}
    return (await http.post(f"/v1/diffs/{diff['diff_id']}/decision?wait=100", json=decision)).json()


async def test_a_version_keeps_its_audience_and_a_change_is_reviewed(kb):
    question, first = "When was Calder Mill founded?", [fact("Calder Mill", "founded", "1874")]
    await kb.ingest(facts=first, source_id="deeds", audience="HR", approve=True)
    second = await kb.ingest(facts=[fact("Calder Mill", "founded", "1875")], source_id="deeds", approve=True)
    async with client_of(kb, "in", "hr") as insider, client_of(kb, "out", "sales") as outsider:
        assert (second.audience, await values(insider, question), await values(outsider, question)) == (
            "hr",
            ["1875"],
            [],
        )
        for body in ({"source_id": "deeds"}, {"audience": "hr"}):
            assert (await outsider.post("/v1/sources", json={"facts": first} | body)).status_code == 403
        assert (await outsider.delete("/v1/sources/deeds")).status_code == 404
        statuses = [
            (await each.get(path)).status_code
            for path in ("/v1/export", "/v1/check")
            for each in (outsider, insider)
        ]
        assert statuses == [403, 200, 403, 200]

        body = {
            "facts": [fact("Calder Mill", "founded", "1875")],
            "source_id": "deeds",
            "audience": "everyone",
        }
        opening = await insider.post("/v1/sources?wait=100", json=body)
        assert (await outsider.get(f"/v1/diffs/{opening.json()['diff_id']}")).status_code == 404
        assert await values(outsider, question) == []
        opened = await decided(insider, opening)
        assert opened["notes"] == ['The source was for the audience "hr", and will be for everyone.']
        assert (await values(outsider, question), await values(outsider, question, as_of=1)) == (["1875"], [])
        assert [each["id"] for each in (await outsider.get("/v1/sources")).json()["items"]] == ["deeds"]

        await kb.undo(opened["diff_id"], approve=True)
        assert [await values(outsider, question, as_of=at) for at in (None, opened["revision"])] == [[], []]
        assert (await kb.ingest(facts=first, source_id="deeds")).audience == "hr"
    await clean(kb)


async def test_an_edit_of_what_only_an_audience_knows_is_for_that_audience(quick_kb):
    kb, both = quick_kb, fact("Calder Mill", "founded", "1874")
    await kb.ingest(
        facts=[both, fact("Heron Works", "founded", "1950")],
        source_id="minutes",
        audience="board",
        approve=True,
    )
    await kb.ingest(facts=[both], source_id="deeds", approve=True)
    assert len((await kb.ask("When was Calder Mill founded?")).citations) == 2
    corrected = await kb.correct(await claim_id(kb, "Heron Works", "founded"), 1951, approve=True)
    added = await kb.add("Heron Works", "headquarters", "Avik", approve=True)
    opened = await kb.add("Calder Mill", "headquarters", "Brea", approve=True)
    assert [each.audience for each in (corrected, added, opened)] == ["board", "board", None]
    async with client_of(kb, "out") as outsider:
        retraction = {"claim_ids": [await claim_id(kb, "Calder Mill", "founded")]}
        assert "minutes" not in json.dumps(
            await decided(outsider, await outsider.post("/v1/edits/retract", json=retraction))
        )
        assert (
            "Heron" not in (await outsider.get("/v1/history")).text + (await outsider.get("/v1/diffs")).text
        )
    assert [each.source_id for each in (await kb.ask("When was Calder Mill founded?")).citations] == [
        "minutes"
    ]
    await clean(kb)


async def test_a_hidden_namesake_is_neither_shown_nor_joined(quick_kb):
    for source_id, audience, born in (("staff", "hr", "1970"), ("history", None, "1840")):
        facts = [fact("Mara Quist", "date_of_birth", born)]
        diff = await quick_kb.ingest(facts=facts, source_id=source_id, audience=audience, approve=True)
    assert (diff.link_questions, diff.conflicts) == ([], [])
    assert len(await quick_kb.cards("Mara Quist")) == 2


async def test_a_folder_gives_its_audience_to_a_source_whose_file_it_cannot_read(quick_kb, tmp_path):
    (folder := tmp_path / "pay").mkdir()
    (folder / "a.csv").write_text("Company,Payroll\nCalder Mill,9\n")
    (folder / "b.csv").write_text("Company,Bonus\nTarn Bakery,7\n")
    await quick_kb.sync(folder, approve=True)
    (folder / "b.csv").write_text("")
    waiting = [await quick_kb.sync(folder, audience="HR") for _ in range(2)]
    assert [each.outcome for each in waiting[0]] == ["proposed", "refused", "proposed"]
    assert waiting[0][-1].diff.diff_id == waiting[1][-1].diff.diff_id
    await quick_kb.sync(folder, audience="HR", approve=True)
    assert [each.audience for each in await quick_kb.sources()] == ["hr", "hr"]
    assert (await quick_kb.ask("What is the bonus of Tarn Bakery?")).values == ["7"]
    with holding([]):
        assert (await quick_kb.ask("What is the bonus of Tarn Bakery?")).values == []


async def test_a_stored_source_is_given_only_an_audience_that_the_sender_holds(quick_kb):
    await quick_kb.ingest(facts=[fact("Calder Mill", "founded", 1874)], source_id="mill", approve=True)
    with holding(["sales"]), pytest.raises(Forbidden):
        await quick_kb.reextract("mill", audience="hr")
    for given, stored in (("hr", "hr"), ("everyone", None)):
        await quick_kb.reextract("mill", audience=given, approve=True)
        assert [each.audience for each in await quick_kb.sources()] == [stored]


async def test_a_folder_passes_its_audience_to_files_that_come_later(quick_kb, tmp_path):
    (folder := tmp_path / "pay").mkdir()
    (folder / "a.csv").write_text("Company,Payroll\nCalder Mill,9\n")
    await quick_kb.sync(folder, audience="hr", approve=True)
    (folder / "b.csv").write_text("Company,Bonus\nTarn Bakery,7\n")
    await quick_kb.sync(folder, approve=True)
    assert [each.audience for each in await quick_kb.sources()] == ["hr", "hr"]
