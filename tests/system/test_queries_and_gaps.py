"""`query` and `gaps` as commands, on a folder and over HTTP."""

import httpx

from livingkb import open as open_kb
from tests.support.agents import fact
from tests.support.commands import as_json, livingkb, served


def test_queries_are_posted_and_their_next_pages_fetched_or_posted(tmp_path):
    facts = [fact("dog", "is_a", "animal"), *(fact(f"Dog {number}", "is_a", "dog") for number in range(2))]
    with served(tmp_path) as (_, url), httpx.Client(base_url=url, timeout=120) as http, open_kb(url) as kb:
        kb.ingest(facts=facts, approve=True)
        body = {"property": "is_a", "object": "animal", "infer": True, "limit": 2}
        first = http.post("/v1/query", json=body).json()
        kb.ingest(facts=[fact("cat", "is_a", "animal")], approve=True)
        second = http.get(first["next"]).json()
        assert http.post(first["next"], json=body).json() == second
        labels = [item["subject"]["label"] for item in first["items"] + second["items"]]
        assert (labels, second["next"]) == (["dog", "Dog 0", "Dog 1"], None)
        assert [http.post("/v1/query", json={}).status_code, http.get("/v1/query").status_code] == [422, 422]
        assert "/v1/query" in http.get("/openapi.json").json()["paths"]
        shown = livingkb("query", "Dog 1", "is_a", "animal", "--url", url).stdout.splitlines()
        assert (shown[0], shown[-1]) == ("true", "  3. Dog 1 is an animal. [transitive: 1, 2]")
        kb.ask("Who is Tomas Holt?")
        assert [gap.question for gap in kb.gaps()] == ["Who is Tomas Holt?"]


def test_a_gap_outlives_the_command_that_met_it_and_curation_is_a_diff(tmp_path):
    livingkb("ask", "Who is Tomas Holt?", "--kb", tmp_path)
    (gap,) = as_json("gaps", "--kb", tmp_path)["items"]
    assert (gap["question"], gap["count"]) == ("Who is Tomas Holt?", 1)
    assert "Who is Tomas Holt?" in livingkb("gaps", "--kb", tmp_path).stdout
    assert (
        as_json("gaps", "synonym", "PTO", "vacation", "--approve", "--kb", tmp_path)["status"] == "committed"
    )
    assert "approved statement" in livingkb("gaps", "pin", "Why?", "x", "--kb", tmp_path, expect=1).stderr
    livingkb("gaps", "pin", "Why?", "--kb", tmp_path, expect=2)


def test_the_plan_of_an_answer_is_posted_and_gets_the_same_answer(tmp_path):
    with served(tmp_path) as (_, url), httpx.Client(base_url=url, timeout=120) as http, open_kb(url) as kb:
        kb.ingest(facts=[fact("Calder Mill", "founded", "1874")], approve=True)
        asked = http.post("/v1/ask", json={"question": "When was Calder Mill founded?"}).json()
        posted = http.post("/v1/query", json={"plan": asked["plan"]}).json()
        assert (posted["values"], posted["reading"]) == (["1874"], asked["reading"])
        earlier = http.post("/v1/query", json={"plan": asked["plan"], "as_of": 0}).json()
        assert (earlier["revision"], earlier["values"]) == (0, [])
        refused = http.post("/v1/query", json={"plan": {"op": "join"}})
        assert (refused.status_code, 'unknown op "join"' in refused.json()["detail"]) == (422, True)
