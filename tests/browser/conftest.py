import pytest
from playwright.async_api import async_playwright, expect

from deploy.programs import program
from tests.support.agents import GIVE_UP_SECONDS
from tests.support.commands import served

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

expect.set_options(timeout=GIVE_UP_SECONDS * 1_000)


@pytest.fixture(scope="session")
def chromium():
    return program("chromium")


@pytest.fixture
def url(tmp_path):
    with served(tmp_path / "kb") as (_, address):
        yield address


@pytest.fixture
async def page(url, chromium):
    """A tab on a new KB. A script error, a breach of the CSP or a request to another host fails the test."""
    faults = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        tab = await browser.new_page(base_url=url, reduced_motion="reduce")
        tab.set_default_timeout(GIVE_UP_SECONDS * 1_000)
        tab.on("pageerror", lambda error: faults.append(error.stack))
        tab.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
        tab.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        yield tab
        await browser.close()
    assert faults == []
