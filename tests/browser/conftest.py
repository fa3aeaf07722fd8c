import os
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.agents import GIVE_UP_SECONDS
from tests.support.commands import served

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
NAMES = ("chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=GIVE_UP_SECONDS * 1_000)


@pytest.fixture
def url(tmp_path):
    with served(tmp_path / "kb") as (_, address):
        yield address


@pytest.fixture
async def page(url):
    """A tab on a new KB. A script error, a breach of the CSP or a request to another host fails the test."""
    program = os.getenv("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if program is None:
        pytest.skip("the pages are tested in Chromium: put it on PATH, or name it in CHROMIUM")
    faults = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=QUIET)
        tab = await browser.new_page(base_url=url, reduced_motion="reduce")
        tab.set_default_timeout(GIVE_UP_SECONDS * 1_000)
        tab.on("pageerror", lambda error: faults.append(error.stack))
        tab.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
        tab.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        yield tab
        await browser.close()
    assert faults == []
