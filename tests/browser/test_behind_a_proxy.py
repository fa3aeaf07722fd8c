"""Signing in through a reverse proxy that ends TLS."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.async_api import expect

import livingkb
from tests.browser.steps import approve, ask, click, follow
from tests.support.agents import fact
from tests.support.commands import livingkb as command
from tests.support.commands import served
from tests.support.proxy import NAME, tls_proxy


@pytest.fixture
async def proxy():
    async with tls_proxy() as running:
        yield running


@pytest.fixture
def url(proxy):
    return proxy.url


@pytest.fixture
async def page(page):
    """Told to take the proxy's certificate, whose issuer exists only in this test."""
    session = await page.context.new_cdp_session(page)
    await session.send("Security.setIgnoreCertificateErrors", {"ignore": True})
    return page


@pytest.fixture
def key(tmp_path):
    return command("keys", "create", "ana", "--role", "reviewer", "--kb", tmp_path / "kb").stdout.strip()


@pytest.fixture
def serve(proxy, tmp_path):
    """Starts one more server on the KB, turns the proxy to it, and gives the server's own URL."""
    with ExitStack() as servers:

        def start(allowed_hosts=""):
            _, direct = servers.enter_context(served(tmp_path / "kb", LIVINGKB_ALLOWED_HOSTS=allowed_hosts))
            proxy.upstream = urlsplit(direct).port
            return direct

        yield start


async def sign_in(page, key):
    await page.goto("/")
    await page.get_by_label("API key").fill(key)
    await click(page, "Sign in")


async def signed_out(page):
    await expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


@pytest.mark.parametrize("keeps_host", [True, False], ids=["keeps Host", "rewrites Host"])
async def test_sign_in_approve_ask_and_sign_out(page, proxy, serve, key, monkeypatch, keeps_host):
    proxy.keeps_host = keeps_host
    direct = serve(NAME if keeps_host else proxy.host)
    monkeypatch.setenv("LIVINGKB_API_KEY", key)
    async with livingkb.open_async(direct) as kb:
        diff = await kb.ingest(facts=[fact("Mill", "founded", "1874")], source_id="ledger")

        await sign_in(page, key)
        await expect(page.get_by_text("ana · reviewer")).to_be_visible()
        (cookie,) = await page.context.cookies()
        assert (cookie["secure"], cookie["httpOnly"], cookie["sameSite"]) == (True, True, "Strict")
        assert (cookie["domain"], key in cookie["value"]) == (NAME, False)
        assert await page.evaluate("document.cookie") == ""

        await follow(page, "Review")
        await follow(page, "ledger")
        await approve(page)
        assert (await kb.wait(diff.diff_id)).decided.by == "key:ana"
    await expect(await ask(page, "When was Mill founded?")).to_contain_text("founded in 1874")

    copy = {"Cookie": f"{cookie['name']}={cookie['value']}"}
    assert httpx.get(f"{direct}/v1/session", headers=copy).status_code == 200
    await click(page, "Sign out")
    await signed_out(page)
    assert await page.context.cookies() == []
    assert httpx.get(f"{direct}/v1/session", headers=copy).status_code == 401


async def test_a_kept_host_that_is_not_allowed_is_refused_with_the_remedy(page, proxy, serve, key):
    serve()
    assert (await page.goto("/")).status == 403
    await expect(page.locator("body")).to_contain_text(proxy.host)
    await expect(page.locator("body")).to_contain_text("add it to LIVINGKB_ALLOWED_HOSTS")


@pytest.mark.parametrize("allowed_hosts", ["", NAME], ids=["not allowed", "allowed without its port"])
async def test_behind_a_rewritten_host_the_refusal_names_what_to_allow(
    page, proxy, serve, key, allowed_hosts
):
    proxy.keeps_host = False
    serve(allowed_hosts)
    await sign_in(page, key)
    await expect(page.get_by_role("alert")).to_contain_text("add it to LIVINGKB_ALLOWED_HOSTS")
    assert f'"{proxy.host}"' in await page.get_by_role("alert").inner_text()
    assert await page.context.cookies() == []


async def test_a_session_holds_and_ends_when_a_rewriting_proxy_turns_to_another_server(
    page, proxy, serve, key
):
    proxy.keeps_host = False
    first = serve(proxy.host)
    await sign_in(page, key)
    await expect(page.get_by_text("ana · reviewer")).to_be_visible()

    serve(proxy.host)
    async with page.expect_response("**/v1/session") as asked:
        await page.reload()
    assert (await asked.value).status == 200
    await click(page, "Sign out")
    await signed_out(page)

    proxy.upstream = urlsplit(first).port
    await page.reload()
    await signed_out(page)
