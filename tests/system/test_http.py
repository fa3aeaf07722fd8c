"""The routes of a real `livingkb serve`."""

import httpx
import pytest

import livingkb
from tests.support.agents import fact
from tests.support.commands import served


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    limits = {"LIVINGKB_MAX_BODY_BYTES": "200000", "LIVINGKB_MAX_FILE_BYTES": "1000"}
    with (
        served(tmp_path_factory.mktemp("kb"), **limits) as (_, url),
        httpx.Client(base_url=url, timeout=120) as client,
    ):
        yield client


def settled(http, reply):
    assert reply.status_code == 202, reply.text
    return http.get(f"/v1/diffs/{reply.json()['diff_id']}?wait=100").json()


def decide(http, diff, decision="approve", **more):
    body = {"decision": decision, "digest": diff["digest"], **more}
    return http.post(f"/v1/diffs/{diff['diff_id']}/decision?wait=100", json=body)


def ask(http, question):
    return http.post("/v1/ask", json={"question": question}).json()


def test_submit_review_ask_and_retract(http):
    text = "It rained. Calder Mill was founded in 1874."
    diff = settled(http, http.post("/v1/sources", json={"text": text, "source_id": "a/../b c?"}))
    assert [diff[key] for key in ("status", "conflicts", "link_questions", "error")] == [
        "pending",
        [],
        [],
        None,
    ]
    page = http.get(f"/v1/diffs/{diff['diff_id']}/claims").json()
    (claim,) = page["items"]
    assert (page["next"], claim["property"], claim["negated"]) == (None, "founded", False)
    assert claim["subject"] == {"id": "calder_mill", "label": "Calder Mill", "mention": "Calder Mill"}
    assert [claim["object"][key] for key in ("id", "value", "mention")] == [None, "1874", "1874"]
    assert [claim["evidence"][0][key] for key in ("source_id", "start", "end")] == [
        "a/../b c?",
        11,
        len(text),
    ]
    assert decide(http, diff, digest="old").status_code == 409
    assert decide(http, diff).json()["status"] == "committed"
    assert (decide(http, diff).status_code, decide(http, diff, "reject").status_code) == (200, 409)
    assert ask(http, "When was Calder Mill founded?")["values"] == ["1874"]
    card = http.get("/v1/cards/calder_mill").json()
    assert (card["slots"], http.get("/v1/cards?q=calder mill").json()["items"]) == (
        {"founded": "1874"},
        [card],
    )
    decide(http, settled(http, http.delete("/v1/sources/a%2F..%2Fb%20c%3F")))
    assert ask(http, "When was Calder Mill founded?")["status"] == "card_missing"


def test_a_file_is_uploaded_with_its_table_options(http):
    form = {"type": "Place", "name_column": "b", "map": ["a=capital"]}
    diff = settled(http, http.post("/v1/sources", data=form, files={"file": ("t.csv", "a,b\nBrea,Orland")}))
    assert decide(http, diff).json()["source_id"] == "t.csv"
    assert ask(http, "What is the capital of Orland?")["values"] == ["Brea"]


def test_a_list_is_followed_through_next(http):
    facts = [fact(f"Firm {n}", "industry", "wool") for n in range(1_100)]
    diff = settled(http, http.post("/v1/sources", json={"facts": facts}))
    path, labels = f"/v1/diffs/{diff['diff_id']}/claims", []
    while path:
        page = http.get(path).json()
        path, labels = page["next"], labels + [claim["subject"]["label"] for claim in page["items"]]
    assert labels == [each["subject"] for each in facts]


def test_the_python_api_works_the_same_over_http(http):
    with livingkb.open(str(http.base_url)) as kb:
        assert kb.apply_ontology(
            {"properties": {"founded": {"asks": ["How old is {name}?"]}}}, approve=True
        ).revision
        assert kb.ontology().properties["founded"].value == "date"
        ids = [
            kb.ingest(facts=[fact("../Kiln", "founded", 1800 + n)], wait=False).diff_id for n in range(105)
        ]
        assert set(ids) <= {diff.diff_id for diff in kb.diffs()}
        assert kb.claims(kb.approve(ids[0]).diff_id)[0].object.value == "1800"
        assert kb.card("../Kiln").slots == {"founded": "1800"}
        with pytest.raises(livingkb.WrongState, match="decided already"):
            kb.reject(ids[0])


JSON = {"content-type": "application/json"}


@pytest.mark.parametrize(
    ("request_", "status", "detail"),
    [
        (("POST", "/v1/sources", {"json": {}}), 422, "exactly one of"),
        (("POST", "/v1/sources", {"json": {"text": " \n"}}), 422, "no text"),
        (("POST", "/v1/sources", {"json": {"facts": []}}), 422, "empty"),
        (("POST", "/v1/sources", {"json": {"text": "a", "approve": True}}), 422, "approve: Extra inputs"),
        (("POST", "/v1/sources", {"content": "{", "headers": JSON}), 422, "not valid JSON"),
        (("POST", "/v1/sources", {"content": "[" * 99_999, "headers": JSON}), 422, "LIVINGKB_MAX_NESTING"),
        (("POST", "/v1/sources", {"content": "{}"}), 422, "Content-Type"),
        (("POST", "/v1/sources", {"json": {"text": "a" * 200_001}}), 413, "LIVINGKB_MAX_BODY_BYTES"),
        (
            ("POST", "/v1/sources", {"content": iter([b"a" * 200_001]), "headers": JSON}),
            413,
            "LIVINGKB_MAX_BODY_BYTES",
        ),
        (
            ("POST", "/v1/sources", {"files": {"file": ("a.txt", "a" * 1_001)}}),
            413,
            "LIVINGKB_MAX_FILE_BYTES",
        ),
        (("POST", "/v1/sources", {"files": {"file": ("a.exe", "a")}}), 422, ".exe files cannot be read"),
        (("POST", "/v1/sources", {"files": {"other": ("a.txt", "a")}}), 422, '"file" field'),
        (("POST", "/v1/ask", {"json": {"question": "a" * 1_001}}), 422, "LIVINGKB_MAX_QUESTION_CHARS"),
        (("POST", "/v1/ask", {"json": {"question": "a", "as_of": 10**30}}), 422, "no revision"),
        (("GET", "/v1/diffs/none?wait=-1", {}), 422, "wait"),
        (("GET", "/v1/diffs/none", {}), 404, "no diff"),
        (("GET", "/v1/cards/none", {}), 404, "no card"),
        (("DELETE", "/v1/sources/none", {}), 404, "no source"),
        (("GET", "/nowhere", {}), 404, "LivingKB console has nothing at /nowhere"),
    ],
)
def test_an_error_is_a_problem_document_that_names_the_cause(http, request_, status, detail):
    method, path, options = request_
    reply = http.request(method, path, **options)
    assert (reply.status_code, reply.headers["content-type"]) == (status, "application/problem+json")
    assert (reply.json()["status"], detail in reply.json()["detail"]) == (status, True), reply.text


def test_probes_metrics_and_the_api_description(http):
    assert ask(http, "Who is nobody?")["status"] == "card_missing"
    assert [http.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 200]
    assert 'livingkb_answers_total{status="card_missing"}' in http.get("/metrics").text
    body = http.get("/openapi.json").json()["paths"]["/v1/ask"]["post"]["requestBody"]
    assert body["content"]["application/json"]["example"]["question"]
    assert "kb.submitted" in http.get("/asyncapi.json").json()["channels"]
