"""Adding a web address on the Add page, from a site on loopback."""

import pytest
from playwright.async_api import expect

import livingkb
from tests.browser.steps import approve, ask, click, follow, reviewing
from tests.support import sites
from tests.support.commands import served

HISTORY = sites.page("Our history", "Calder Mill was founded in 1874.", "Visitors must wear boots.")


@pytest.fixture
def allowed(site):
    return {"LIVINGKB_FETCH_ALLOW_HOSTS": site.host, "LIVINGKB_FETCH_DELAY": "0"}


@pytest.fixture
def url(tmp_path, allowed):
    with served(tmp_path / "kb", **allowed) as (_, address):
        yield address


async def fetch(page, address):
    await page.get_by_role("textbox", name="Web address").fill(address)
    await click(page, "Fetch")


async def nothing_came_of(address, page, url):
    await expect(page.get_by_role("textbox", name="Web address")).to_have_value(address)
    await expect(page.get_by_text("Fetching…")).to_have_count(0)
    await expect(page.get_by_role("region", name="Added")).to_be_hidden()
    async with livingkb.open_async(url) as kb:
        assert await kb.diffs() == []


async def test_a_page_is_fetched_approved_and_cited_by_its_address(page, site):
    site.pages["/history"], address = HISTORY, f"{site.url}/history?lang=en"
    await page.goto("/add?from=url")
    await fetch(page, address)
    added = page.get_by_role("region", name="Added")
    await expect(added.get_by_role("listitem")).to_contain_text("To review")
    await expect(page.get_by_role("textbox", name="Web address")).to_have_value("")
    assert site.paths() == ["/robots.txt", "/history"]

    await follow(added, address)
    await reviewing(page)
    await expect(page.get_by_role("heading", name="Our history", level=1)).to_be_visible()
    await expect(page.locator("mark", has_text="Calder Mill was founded in 1874.")).to_be_visible()
    await approve(page)

    await expect(await ask(page, "When was Calder Mill founded?")).to_contain_text("founded in 1874")
    citation = page.get_by_role("listitem").filter(has_text="Our history")
    await expect(citation.get_by_role("link", name="original")).to_have_attribute("href", address)
    async with page.expect_popup() as opened:
        await citation.get_by_role("link", name="original").click()
    original = await opened.value
    await expect(original).to_have_title("Our history")
    assert original.url == address
    # The site is not told what the reader asked.
    assert [visit.headers["Referer"] for visit in site.visits if visit.path == "/history"] == [None, None]


@pytest.mark.parametrize("allowed", [{}], ids=["default settings"])
async def test_a_loopback_address_is_refused_with_the_cause_and_stays_in_the_field(page, url, site):
    site.pages["/history"], address = HISTORY, f"{site.url}/history"
    await page.goto("/add?from=url")
    await fetch(page, address)
    await expect(page.get_by_role("alert")).to_contain_text("127.0.0.1 is not a public address")
    await expect(page.get_by_role("alert")).to_contain_text(f"add {site.host} to LIVINGKB_FETCH_ALLOW_HOSTS")
    await nothing_came_of(address, page, url)
    assert site.visits == []


async def test_a_missing_page_is_shown_plainly_and_the_address_can_be_mended(page, url, site):
    site.pages["/history"] = HISTORY
    await page.goto("/add?from=url")
    await fetch(page, f"{site.url}/histroy")
    await expect(page.get_by_role("alert")).to_contain_text("127.0.0.1 answered 404 Not Found")
    await nothing_came_of(f"{site.url}/histroy", page, url)

    await fetch(page, f"{site.url}/history")
    await expect(page.get_by_role("region", name="Added").get_by_role("listitem")).to_contain_text(
        "To review"
    )
    await expect(page.get_by_role("alert")).to_have_count(0)
