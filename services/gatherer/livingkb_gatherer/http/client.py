"""Fetching as a good guest. Every hop of a redirect passes the guard, robots.txt and the rate limit."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from functools import partial
from importlib.metadata import version

import httpx

from livingkb_contracts.errors import FetchFailed
from livingkb_gatherer.http.addresses import Guard, Resolver, site_of, system_resolver, web_address
from livingkb_gatherer.http.exchange import Reply, Wire
from livingkb_gatherer.http.pacing import Pace, retry_after
from livingkb_gatherer.http.proxies import UNPOOLED
from livingkb_gatherer.http.robots import PRODUCT, Robots
from livingkb_gatherer.http.routing import Router
from livingkb_gatherer.http.wikimedia import WikimediaLimit
from livingkb_runtime.settings.model import Settings

NOT_MODIFIED = 304
_REDIRECTS = (301, 302, 303, 307, 308)
_BUSY = (429, 502, 503, 504)
_TRIES = 3


class BadStatus(FetchFailed):
    """The message leaves out the query, which may hold a key."""

    def __init__(self, reply: Reply) -> None:
        phrase = httpx.codes.get_reason_phrase(reply.status)
        super().__init__(f"{reply.url.host} answered {reply.status} {phrase}".strip())
        self.reply = reply


class Web:
    def __init__(
        self,
        settings: Settings,
        resolver: Resolver = system_resolver,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        self._settings = settings
        direct = transport or httpx.AsyncHTTPTransport(limits=UNPOOLED)
        self._router = Router(Guard(settings.fetch_allow_hosts, resolver), direct, settings.fetch_trust_proxy)
        self._wire = Wire(settings)
        self._wikimedia = WikimediaLimit(settings.fetch_contact)
        self._pace = Pace(longest_wait=max(settings.max_fetch_seconds, settings.fetch_delay))
        self._robots = Robots(partial(self._follow, hop=self._get))
        contact = f" ({settings.fetch_contact})" if settings.fetch_contact else ""
        self._identity = {"User-Agent": f"{PRODUCT}/{version('livingkb')}{contact}"}

    async def page(self, address: str, conditions: Mapping[str, Mapping[str, str]] | None = None) -> Reply:
        """Anyone's page. `conditions` are headers by address, with which the reply may be a 304."""

        async def hop(url: httpx.URL) -> Reply:
            return await self._get(
                url, (conditions or {}).get(str(url)), pause=await self._robots.pause_for(url)
            )

        reply = await self._follow(web_address(address), hop)
        is_as_before = reply.status == NOT_MODIFIED and (conditions or {}).get(str(reply.url))
        return reply if is_as_before else _successful(reply)

    async def call(
        self,
        address: str,
        parameters: Mapping[str, str | int] | None = None,
        *,
        configured: str | None = None,
        pause: float = 0,
        busy: Collection[int] = (),
    ) -> Reply:
        """An API, a feed or a sitemap, which robots.txt is not about.

        `configured` is an address that the operator set. Its site need not be public. `busy` are
        statuses with which this site, unlike others, says to try again.
        """
        url = web_address(address)
        trusted = site_of(web_address(configured)) if configured else None
        hop = partial(self._get, pause=pause, trusted=trusted, busy=busy)
        return _successful(await self._follow(url.copy_merge_params(parameters) if parameters else url, hop))

    async def _follow(self, url: httpx.URL, hop: Callable[[httpx.URL], Awaitable[Reply]]) -> Reply:
        redirects = 0
        while (reply := await hop(url)).status in _REDIRECTS and "location" in reply.headers:
            redirects += 1
            self._settings.check("max_redirects", redirects, "the way to the page")
            url = web_address(reply.headers["location"], url)
        return reply

    async def _get(
        self,
        url: httpx.URL,
        headers: Mapping[str, str] | None = None,
        pause: float = 0,
        trusted: str | None = None,
        busy: Collection[int] = (),
    ) -> Reply:
        site, delay = site_of(url), self._settings.fetch_delay
        for attempt in range(1, _TRIES + 1):
            route = await self._router.route(url, trusted)
            async with self._pace.turn(site, max(pause, delay)):
                await self._wikimedia.wait_for(url)
                reply = await self._wire.exchange(url, route, {**(headers or {}), **self._identity})
                if reply.status not in (*_BUSY, *busy):
                    break
                self._pace.hold(site, retry_after(reply.headers.get("retry-after")) or delay * 2**attempt)
        if reply.status in (403, 429) and (advice := self._wikimedia.advice_on(url)):
            raise FetchFailed(f"{BadStatus(reply)}; {advice}")
        return reply


def _successful(reply: Reply) -> Reply:
    # A 202 or a 206 is not the whole page.
    if reply.status not in (200, 203):
        raise BadStatus(reply)
    return reply
