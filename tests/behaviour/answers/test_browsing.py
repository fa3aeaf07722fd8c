"""Search, profiles, summaries, previews and reports."""

import pytest

from livingkb_contracts.errors import InvalidInput, LimitExceeded, NotFound
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, clean, fact, give, values
from tests.support.web import http_of

SYNTAX = ['" OR 1=1 --', "'}) DETACH DELETE n //", "mill*", "NEAR(a b)", "%", "_", "\\", "(?", "AND", "\x00"]


@pytest.mark.models
async def test_search_finds_names_and_passages_and_knows_no_syntax(kb):
    await give(
        kb,
        "firms",
        *(fact(name, "industry", "wool") for name in ("Calder Mill", "Calderwood", "Lorne Ferry", "AND")),
    )
    await kb.ingest(
        text="Parking is free.\n\nBicycles are parked in the yard.", statements_only=True, approve=True
    )

    async def names(words):
        return [entity.label for entity in (await kb.search(words)).entities]

    assert set(await names("cald")) == {"Calder Mill", "Calderwood"}
    assert [(await names(words))[0] for words in ("calder mill", "ferry", "Lorne Fery")] == [
        "Calder Mill",
        *["Lorne Ferry"] * 2,
    ]
    assert [each.text for each in (await kb.search("bicycle parking")).statements] == [
        "Bicycles are parked in the yard."
    ]
    assert [await names(words) for words in SYNTAX] == [[], [], ["Calder Mill"], *[[]] * 5, ["AND"], []]
    await kb.retract("firms", approve=True)
    assert await names("cald") == []


async def test_a_profile_has_evidence_neighbours_and_disputes(kb):
    await give(
        kb,
        "a",
        fact("Mill", "founded", "1874"),
        fact("Mill", "headquarters", "Avik"),
        fact("Isa", "employer", "Mill"),
    )
    await give(kb, "b", fact("Mill", "founded", "1875"))
    async with http_of(kb) as http:
        profile = (await http.get("/v1/entities/mill")).json()
        listed = (await http.get("/v1/entities")).json()["items"]
        contents = (await http.get("/v1/contents?source_id=b")).json()
    disputed = {claim["object"]["label"] for claim in profile["claims"] if claim["id"] in profile["disputed"]}
    assert (disputed, [claim["subject"]["id"] for claim in profile["incoming"]]) == (
        {"1874", "1875"},
        ["isa"],
    )
    assert [entity["id"] for entity in listed] == ["avik", "isa", "mill"]
    assert [claim["sentence"] for claim in contents["claims"]] == ["Mill was founded in 1875."]


@pytest.mark.models
async def test_long_texts_and_histories_are_paged_without_loss(quick_kb):
    paragraphs = [f"Rule {number}." for number in range(130)]
    text = "\n\n".join(paragraphs)
    await quick_kb.ingest(text=text, source_id="rules", statements_only=True, approve=True)
    for number in range(101):
        await give(quick_kb, f"s{number}", fact("Mill", "products", f"ware {number}"))

    async def whole(path, key):
        page = (await http.get(path)).json()
        return page[key] + (await whole(page["next"], key) if page["next"] else [])

    async with http_of(quick_kb) as http:
        assert [
            each["text"] for each in await whole("/v1/contents?source_id=rules", "statements")
        ] == paragraphs
        near = (await http.get(f"/v1/contents?source_id=rules&around={text.index('Rule 125')}")).json()
        assert ("Rule 125." in [each["text"] for each in near["statements"]], bool(near["previous"])) == (
            True,
            True,
        )
        for card, oldest in (("", 1), ("mill", 2)):
            events = await whole(f"/v1/history?newest_first=true&card={card}", "items")
            assert [event["revision"] for event in events] == list(range(102, oldest - 1, -1))


@pytest.mark.slow
async def test_an_import_is_summed_up_and_a_column_of_it_left_out(quick_kb, tmp_path):
    rows = [f"Firm {n},{'soon' if n == 700 else 1000 + n},{'wool' if n % 3 else ''}" for n in range(1_000)]
    (tmp_path / "t.csv").write_text("\n".join(["name,founded,industry", *rows]))
    diff = await quick_kb.ingest(tmp_path / "t.csv", type="Organization")
    async with http_of(quick_kb) as http:
        summary, again = [(await http.get(f"/v1/diffs/{diff.diff_id}/summary")).json() for _ in range(2)]
    founded, industry = summary["properties"]
    assert (summary, summary["subjects"], industry["subjects"], industry["distinct"]) == (
        again,
        1_000,
        666,
        1,
    )
    assert (founded["highest"], founded["misfit_examples"][0]["object"]["label"]) == ("1999", "soon")
    sampled = {int(claim["subject"]["label"].split()[1]) for claim in summary["sample"]}
    assert (len(sampled), max(sampled) - min(sampled) > 500) == (20, True)

    with pytest.raises(InvalidInput, match="properties:mission"):
        await quick_kb.approve(diff.diff_id, exclude=["properties:mission"])
    for _ in range(2):
        assert (await quick_kb.approve(diff.diff_id, exclude=["properties:founded"])).status == "committed"
    assert list((await quick_kb.card("Firm 1")).slots) == ["industry"]
    await clean(quick_kb)


async def test_a_preview_follows_the_options_and_stores_nothing(quick_kb):
    file = {"file": ("t.csv", "Firm,Since,Boss\nLorne Ferry,1902,Avi Strand")}
    async with http_of(quick_kb) as http:
        options = {"type": "Organization", "name_column": "Firm", "map": ["Since=founded"]}
        preview = (await http.post("/v1/previews", files=file, data=options)).json()
        refused = await http.post("/v1/previews", files={"file": ("t.md", "Some text.")})
    assert [(each["property"], each["new"]) for each in preview["columns"]] == [
        (None, False),
        ("founded", False),
        ("boss", True),
    ]
    assert preview["sentences"][0] == "Lorne Ferry was founded in 1902."
    assert (refused.status_code, await quick_kb.diffs()) == (422, [])


async def test_a_report_keeps_the_revision_that_its_reader_saw_until_it_is_closed_or_purged(kb):
    question = "When was Velmor Foundry founded?"
    await give(kb, "a", fact("Velmor Foundry", "founded", "1874"))
    report = await kb.report(question, "Too early.")
    assert (await kb.report(question, "Too early.")).id == report.id
    await give(kb, "a", fact("Velmor Foundry", "founded", "1875"))
    other = await kb.report("Who is Isa?")
    assert await kb.reports() == [report, other]
    assert await values(kb, question, as_of=report.revision) == ["1874"]
    await kb.purge("a", approve=True)
    assert await kb.reports() == [other]
    assert (await kb.close_report(other.id), await kb.reports()) == (other, [])
    with pytest.raises(NotFound):
        await kb.close_report(report.id)


async def test_open_reports_are_limited(tmp_path):
    async with open_sqlite(tmp_path) as store, agents_on(store, max_reports=1) as kb:
        await kb.report("One?")
        with pytest.raises(LimitExceeded, match="LIVINGKB_MAX_REPORTS"):
            await kb.report("Two?")
