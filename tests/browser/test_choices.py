"""A reviewer's choices reach the KB as they were made, and nothing is approved by a slip of the hand."""

from playwright.async_api import expect

import livingkb
from tests.browser.steps import approve, click, correct, press, reviewing
from tests.support.agents import fact, give
from tests.support.tables import saved


async def test_choices_outlast_a_diff_being_linked_again_and_a_bulk_approval(page, url):
    async with livingkb.open_async(url) as kb:
        await give(kb, "old", fact("Orland Wool Board", "founded", "1900"))
        new = [fact("OWB", *each) for each in (("founded", "1905"), ("mission", "spam"), ("products", "wol"))]
        diff = await kb.ingest(facts=[*new, fact("Ghost Works", "founded", "1874")])
        await page.goto(f"/review/{diff.diff_id}")
        await page.get_by_label("The same as Orland Wool Board").check()
        await page.locator(".item", has_text="spam").get_by_role("checkbox").uncheck()
        await correct(page, "wol.", "wool")
        await correct(page, "1874", "1875")
        await page.get_by_label("Include: Ghost Works, with all").uncheck()

        await page.goto("/review")
        await page.get_by_label("Select all").check()
        await click(page, "Approve 1")
        await click(page.get_by_role("dialog"), "Approve")
        await page.get_by_role("listitem").filter(has_text="with your choices").get_by_role("link").click()
        await reviewing(page)
        await press(page, "a")
        await page.get_by_label("Keep the stored one").check()
        await approve(page)
        assert (await kb.card("Orland Wool Board")).slots == {"founded": "1900", "products": "wool"}
        assert (await kb.cards("Ghost Works"), await kb.diffs(["pending"])) == ([], [])


async def test_a_corrected_value_is_not_quoted_from_its_passage(page, url):
    async with livingkb.open_async(url) as kb:
        diff = await kb.ingest(text="Wexford Foundry was founded in 1847.\n\nVisitors must wear boots.")
        await page.goto(f"/review/{diff.diff_id}")
        await correct(page, "founded in 1847", "1874")
        await expect(page.get_by_text("Its sentence is withdrawn too")).to_be_visible()
        await approve(page)
        assert [len((await kb.search(word)).statements) for word in ("1847", "boots")] == [0, 1]
        assert (await kb.card("Wexford Foundry")).slots == {"founded": "1874"}


async def test_a_key_that_was_meant_for_one_diff_does_not_approve_another(page, url):
    async with livingkb.open_async(url) as kb:
        first, _, third = [await kb.ingest(facts=[fact("Kiln", "products", n)], source_id=n) for n in "abc"]
        await page.clock.install(time=0)
        await page.goto(f"/review/{first.diff_id}")
        await reviewing(page)
        await page.clock.pause_at(3_600)
        await press(page, "na")
        await expect(page.get_by_role("button", name="Approve")).to_be_disabled()
        await press(page, "a")
        await page.clock.run_for(1_000)
        await approve(page)
        await page.wait_for_url(f"**/{third.diff_id}")
        await reviewing(page)
        await press(page, "a")
        await click(page, "Skip")
        await page.wait_for_url(f"**/{first.diff_id}")
        assert [diff.status for diff in await kb.diffs()] == ["pending", "committed", "pending"]


async def test_a_value_is_shown_and_corrected_with_its_row(page, url, tmp_path):
    async with livingkb.open_async(url) as kb:
        diff = await kb.ingest(
            saved(tmp_path, "Company,Year,CEO / Globex,1990,Mara Quist / Globex,2020,Ida Voss")
        )
        await page.goto(f"/review/{diff.diff_id}")
        await expect(page.get_by_text("The CEO of Globex is Ida Voss. (Year: 2020)")).to_be_visible()
        await correct(page, "is Ida Voss", "Ida Foss")
        await approve(page)
        await page.goto("/browse/card?id=globex")
        row = page.locator(".facts > li", has_text="Mara Quist")
        await expect(row.get_by_text("Year: 1990")).to_be_visible()
        await click(row, "Correct")
        await page.get_by_label("Correct value").fill("Jon Aske")
        await click(page, "Propose correction")
        await approve(page)
        assert (await kb.ask("Who was the CEO of Globex in 1990?")).values == ["Jon Aske"]
        assert (await kb.ask("Who was the CEO of Globex in 2020?")).values == ["Ida Foss"]
