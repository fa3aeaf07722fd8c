import asyncio
import gzip
import threading
from itertools import repeat

import httpx
import pytest

from livingkb_contracts.errors import FetchFailed, LimitExceeded
from livingkb_gatherer.http import pacing
from livingkb_gatherer.http.addresses import Refused
from livingkb_gatherer.http.client import Web
from livingkb_runtime.settings.model import Settings
from tests.support.sites import served, settings_for
from tests.unit.gatherer.test_address_guard import PUBLIC


def web(site, **settings):
    return Web(Settings(**settings_for(site, **settings)))


@pytest.fixture
def pauses(monkeypatch):
    """The pacer's clock moves only by its own waits, which take no time."""
    waited = []

    async def sleep(seconds):
        waited.append(max(0, seconds))

    monkeypatch.setattr(pacing, "monotonic", lambda: sum(waited))
    monkeypatch.setattr(pacing, "sleep", sleep)
    return waited


async def test_it_says_who_it_is_and_obeys_the_rules_for_its_own_name(site):
    site.pages["/robots.txt"] = served(
        "User-agent: *\nDisallow: /\n\nUser-agent: LivingKB\nDisallow: /private"
    )
    site.pages |= {"/open": served("Hello"), "/moved": served("", status=301, Location="/private/a")}
    client = web(site, fetch_contact="kb@example.org")
    assert (await client.page(f"{site.url}/open")).body == b"Hello"
    for path in ("/private/a", "/moved"):
        with pytest.raises(Refused, match=r"robots\.txt"):
            await client.page(site.url + path)
    assert site.paths() == ["/robots.txt", "/open", "/moved"]
    (agent,) = {visit.headers["User-Agent"] for visit in site.visits}
    assert agent.startswith("LivingKB/") and agent.endswith("(kb@example.org)")


async def test_nothing_is_fetched_while_robots_txt_fails(site):
    site.pages |= {"/robots.txt": served("", status=500), "/a": served("Hello")}
    with pytest.raises(FetchFailed, match=r"robots\.txt"):
        await web(site).page(f"{site.url}/a")
    assert "/a" not in site.paths()


async def test_one_site_is_asked_at_the_set_pace_or_its_own_slower_one(site, pauses):
    site.pages["/a"] = served("Hello")
    client = web(site, fetch_delay=2)
    await asyncio.gather(*(client.call(f"{site.url}/a") for _ in range(3)))
    assert pauses == [0, 2, 2]
    site.pages["/robots.txt"] = served("User-agent: *\nCrawl-delay: 7")
    for _ in range(2):
        await client.page(f"{site.url}/a")
    assert pauses[-1] == 7


def wikimedia(status=200, **settings):
    """Its requests go nowhere. Returns the client, and the time of each request."""
    times = []

    async def resolve(*_):
        return [PUBLIC]

    def reply(_):
        times.append(pacing.monotonic())
        return httpx.Response(status, stream=httpx.ByteStream(b"{}"))

    return Web(Settings(**settings), resolve, httpx.MockTransport(reply)), times


@pytest.mark.parametrize(
    ("hosts", "contact", "in_a_minute"),
    [
        (["en.wikipedia.org", "www.wikidata.org"], None, 10),
        (["en.wikipedia.org", "www.wikidata.org"], "kb@example.org", 30),
        (["notwikipedia.org", "wikipedia.org.example"], None, 30),
    ],
)
async def test_wikimedias_sites_share_ten_requests_a_minute_without_a_contact(
    pauses, caplog, hosts, contact, in_a_minute
):
    client, times = wikimedia(fetch_contact=contact)
    for host in hosts * 15:
        await client.call(f"https://{host}/w/api.php")
    assert max(sum(start <= each < start + 60 for each in times) for start in times) == in_a_minute
    assert ("LIVINGKB_FETCH_CONTACT" in caplog.text) == (in_a_minute == 10)


async def test_a_refusal_by_wikimedia_says_to_give_a_contact(pauses):
    with pytest.raises(FetchFailed, match=r"429.*LIVINGKB_FETCH_CONTACT"):
        await wikimedia(429)[0].call("https://en.wikipedia.org/w/api.php")


async def test_retry_after_is_waited_for_or_if_too_long_remembered(site, pauses):
    replies = [
        served("", status=429, Retry_After="30"),
        served("Hello"),
        served("", status=503, Retry_After="900"),
    ]
    site.pages["/a"] = lambda _: replies.pop(0)
    client = web(site)
    assert (await client.call(f"{site.url}/a")).body == b"Hello"
    assert pauses == [0, 30]
    for _ in range(2):
        with pytest.raises(FetchFailed, match="not to be called for another 900 s"):
            await client.call(f"{site.url}/a")
    assert len(site.visits) == 3


@pytest.mark.parametrize(
    "reply",
    [
        served(repeat(b"x" * 1_000)),
        served(b"x", Content_Length="999999999"),
        served(gzip.compress(b"x" * 10_000_000), Content_Encoding="gzip"),
    ],
    ids=["endless", "declared", "packed"],
)
async def test_a_reply_over_the_size_limit_is_refused(site, reply):
    site.pages["/a"] = reply
    with pytest.raises(LimitExceeded, match="LIVINGKB_MAX_FETCH_BYTES"):
        await web(site, max_fetch_bytes=50_000).page(f"{site.url}/a")


async def test_a_reply_that_never_ends_or_ends_early_is_not_used(site):
    over = threading.Event()
    site.pages["/slow"] = served(iter(lambda: None if over.wait(0.05) else b"x", None))
    site.pages["/cut"] = served("Half", Content_Length="100")
    with pytest.raises(FetchFailed, match="LIVINGKB_MAX_FETCH_SECONDS"):
        await web(site, max_fetch_seconds=1).call(f"{site.url}/slow")
    over.set()
    with pytest.raises(FetchFailed, match="cannot reach"):
        await web(site).call(f"{site.url}/cut")


async def test_redirects_are_capped(site):
    site.pages["/a"] = served("", status=302, Location="/a")
    with pytest.raises(LimitExceeded, match="LIVINGKB_MAX_REDIRECTS"):
        await web(site, max_redirects=2).page(f"{site.url}/a")
    assert site.paths().count("/a") == 3
