"""The first download of a model, from a stand-in for the Hub that the test holds, breaks and mends.

Only the sentence encoder is kept as it was published, so only its real files can be served. An approval
needs it. For the name finder, which reading needs, there is filler of the wrong checksum.
"""

import re

import pytest
from playwright.async_api import expect

import livingkb
from livingkb_models import embedder, ner, nli, spacy_pipeline
from livingkb_runtime.settings.model import Settings
from tests.browser.steps import ask, click, follow, reviewing
from tests.support import sites
from tests.support.commands import served
from tests.support.hub import Hold, file_reply, path_in

TEXT = "Calder Mill was founded in 1874."
ENCODER, NAME_FINDER = embedder.RELEASE, ner.RELEASE
ENCODER_WEIGHTS = "onnx/model_quantized.onnx"


@pytest.fixture
def cached():
    return Settings.from_environment().models_dir


@pytest.fixture
def models(tmp_path):
    (folder := tmp_path / "models").mkdir()
    return folder


@pytest.fixture
def url(tmp_path, site, models, cached):
    # The parser has no mirror to be pointed at, so it is always there.
    put_in(models, spacy_pipeline.fetch_english(cached), nli.RELEASE.fetch(cached))
    environment = {
        "LIVINGKB_MODELS_DIR": str(models),
        "HF_ENDPOINT": site.url,
        "HF_HOME": str(tmp_path / "hub"),
        "HF_HUB_OFFLINE": "0",
        "HF_HUB_DOWNLOAD_TIMEOUT": "600",
    }
    with served(tmp_path / "kb", **environment) as (_, address):
        yield address


@pytest.fixture
def encoder_files(models, cached):
    """The files of the sentence encoder, which is then the one model that an approved text lacks."""
    put_in(models, NAME_FINDER.fetch(cached))
    folder = ENCODER.fetch(cached)
    kept_as = {name: "model.onnx" if name == ENCODER_WEIGHTS else name for name, _ in ENCODER.checksums}
    return {name: (folder / kept).read_bytes() for name, kept in kept_as.items()}


def put_in(models, *folders):
    for folder in folders:
        (models / folder.name).symlink_to(folder.absolute())


def publish(site, files):
    site.pages |= {path_in(ENCODER, name): file_reply(body) for name, body in files.items()}


async def add_text(page):
    await page.goto("/add?from=text")
    await page.get_by_role("textbox", name="Text").fill(TEXT)
    await click(page, "Add text")
    return page.get_by_role("region", name="Added").get_by_role("listitem")


async def add_and_approve(page):
    await follow(await add_text(page), "Pasted text")
    await reviewing(page)
    diff_page = page.url
    async with page.expect_response("**/decision*"):
        await click(page, "Approve")
    await page.goto(diff_page)


async def only_diff(url):
    async with livingkb.open_async(url) as kb:
        (diff,) = await kb.diffs()
        return await kb.diff(diff.diff_id)


async def test_reading_shows_a_download_then_its_failure_and_a_retry_takes_a_copied_model(
    page, url, site, models, cached
):
    progress = "Downloading the name finder: 21 of 42 MB"
    with Hold() as hold:
        site.pages[path_in(NAME_FINDER, "config.json")] = hold.reply(bytes(40 * 2**20))
        row = await add_text(page)
        await expect(row).to_contain_text(progress)
        diff = await only_diff(url)
        assert (diff.status, diff.progress.detail) == ("received", progress)
        await follow(row, "Pasted text")
        await expect(page.locator("main")).to_contain_text(progress)
        await follow(page, "Add")

    folder = NAME_FINDER.fetch(cached)
    await expect(row).to_contain_text(
        "Cannot download the name finder: config.json does not have the expected"
    )
    await expect(row).to_contain_text(f"put the folder {folder.name} in {models} (LIVINGKB_MODELS_DIR)")
    assert (await only_diff(url)).status == "failed"

    put_in(models, folder)
    await click(row, "Retry")
    await expect(row).to_contain_text("To review")
    await expect(row).not_to_contain_text("ownload")


async def test_an_approval_shows_a_download_and_ends_when_that_does(page, url, site, encoder_files):
    publish(site, encoder_files)
    with Hold() as hold:
        site.pages[path_in(ENCODER, ENCODER_WEIGHTS)] = hold.reply(encoder_files[ENCODER_WEIGHTS])
        await add_and_approve(page)
        half_way = re.compile(r"Downloading the sentence encoder: 1[01] of 23 MB")
        await expect(page.locator("main")).to_contain_text(half_way)
        assert (await only_diff(url)).status == "approved"
    await expect(page.get_by_role("button", name="Undo")).to_be_visible()
    await expect(page.locator("main")).not_to_contain_text("Downloading")
    await expect(await ask(page, "When was Calder Mill founded?")).to_contain_text("founded in 1874")


async def test_a_refused_download_fails_the_diff_and_a_retry_fetches_it(
    page, url, site, models, encoder_files
):
    publish(site, encoder_files)
    site.pages[path_in(ENCODER, ENCODER_WEIGHTS)] = sites.served("No", status=403)
    await add_and_approve(page)
    alert = page.get_by_role("alert")
    await expect(alert).to_contain_text(f"download the sentence encoder: {site.host} answered 403 Forbidden")
    await expect(alert).to_contain_text(re.compile("Try again.*HF_ENDPOINT.*LIVINGKB_MODELS_DIR"))
    assert (await only_diff(url)).status == "failed"
    assert [path for path in models.iterdir() if path.is_dir() and not path.is_symlink()] == []

    publish(site, encoder_files)
    await click(alert, "Retry")
    await expect(page.get_by_role("button", name="Undo")).to_be_visible()
    await expect(await ask(page, "When was Calder Mill founded?")).to_contain_text("founded in 1874")
