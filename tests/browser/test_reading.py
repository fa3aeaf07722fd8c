"""Sources are shown formatted and safely, and people see words rather than ids."""

import re
from urllib.parse import urlencode

from playwright.async_api import expect

import livingkb
from tests.browser.steps import ask, follow, loaded
from tests.support.agents import claim_id, fact, give

GUIDE = """# Travel

To book a trip:

1. Ask your **lead** for approval.
2. Use [the booking tool](https://example.org/book) or [this](javascript:alert(1)).

| City | Daily limit |
|---|---|
| Bristol | $90 |

<div onclick="alert(1)">Keep <em>all</em> receipts.<img src="https://example.org/x.png" alt="A receipt">
<script>alert(1)</script><iframe src="https://example.org"></iframe></div>
"""
IDS = re.compile(r"\b[0-9a-f]{16,}\b|\b[a-z]+(?:_[a-z0-9]+)+\b|sha256:|/tmp/|\btransitive\b")


async def test_markup_is_formatted_and_never_runs_or_loads(page, url):
    async with livingkb.open_async(url) as kb:
        diff = await kb.ingest(text=GUIDE, source_id="guide", statements_only=True, approve=True)
    for place in (f"/review/{diff.diff_id}", "/browse/source?id=guide"):
        await page.goto(place)
        main = page.get_by_role("main")
        await expect(main.locator("ol > li strong")).to_have_text("lead")
        await expect(main.get_by_role("cell")).to_have_text(["Bristol", "$90"])
        await expect(main.locator(".markup a")).to_have_attribute("href", "https://example.org/book")
        await expect(main).to_contain_text("Keep all receipts.[image: A receipt]")
        await expect(main.locator("img, script, iframe, [onclick]")).to_have_count(0)
    answer = await ask(page, "Who do I ask for approval to book a trip?")
    await expect(answer.locator("ol > li")).to_have_count(2)
    await follow(answer, "Ask your")
    await expect(page.locator("li mark.current").first).to_have_text("Ask your")


async def test_no_page_shows_ids_hashes_or_paths(page, url, tmp_path):
    (path := tmp_path / "people.csv").write_text(
        "Name,Date of birth,Shoe size\nIlka Morrow,soon,39\nI. Morrow,1950,40\n"
    )
    async with livingkb.open_async(url) as kb:
        await kb.ingest(path, approve=True)
        await kb.ingest(text="Calder Mill was founded in 1874. Staff must wear hairnets.", approve=True)
        await give(kb, "places", fact("Avik", "located_in", "Orland"), fact("Orland", "located_in", "Norway"))
        edit = await kb.correct(await claim_id(kb, "Calder Mill", "founded"), "1875", approve=True)
        await kb.merge("I. Morrow", "Ilka Morrow")
        await kb.undo(edit.diff_id)
        await kb.undo((await kb.diffs())[1].diff_id)
        await kb.retract(str(path))
        await kb.ingest(
            facts=[fact("Calder Mill", "founded", "1880"), fact("Calder Mill Ltd", "mission", "wool")]
        )
        await kb.ask("What is the mission of Ilka Morrow?")
        await kb.pin("Do I cover my hair?", (await kb.search("hairnets")).statements[0].id)
        places = [f"/review/{diff.diff_id}" for diff in await kb.diffs()]
        places += ["/browse/source?" + urlencode({"id": source.id}) for source in await kb.sources()]
    questions = ("Is Avik in Norway?", "What must staff wear?", "What is the shoe size of Ilka Morrow?")
    places += ["/?" + urlencode({"q": question}) for question in questions]
    places += ["/review", "/browse", "/browse/card?id=ilka_morrow", "/browse/card?id=calder_mill"]
    places += [f"/browse/{name}" for name in ("sources", "conflicts", "gaps", "history", "ontology")]
    shown = {}
    for place in places:
        await page.goto(place)
        await loaded(page)
        await expect(page.locator(".spinner")).to_have_count(0)
        shown[place] = [line for line in (await page.inner_text("main")).splitlines() if IDS.search(line)]
    assert {place: lines for place, lines in shown.items() if lines} == {}


async def test_an_unknown_address_leads_back(page):
    assert (await page.goto("/no/such/thing")).status == 404
    await follow(page, "Back to the start")
    await expect(page.get_by_label("Question")).to_be_visible()
    assert (
        (await page.request.get("/v1/nothing", headers={"accept": "text/html"}))
        .headers["content-type"]
        .endswith("json")
    )
