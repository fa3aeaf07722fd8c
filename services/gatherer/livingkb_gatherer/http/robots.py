"""What a site's robots.txt allows, by RFC 9309."""

from collections.abc import Awaitable, Callable
from time import monotonic

import httpx
from protego import Protego

from livingkb_contracts.errors import FetchFailed
from livingkb_gatherer.http.addresses import Refused
from livingkb_gatherer.http.exchange import Reply

PRODUCT = "LivingKB"
_KEPT_SECONDS = 3_600
_SITES_REMEMBERED = 1_000
_BYTES_READ = 512_000


class Robots:
    def __init__(self, get: Callable[[httpx.URL], Awaitable[Reply]]) -> None:
        self._get = get
        self._known: dict[httpx.URL, tuple[float, Protego]] = {}

    async def pause_for(self, url: httpx.URL) -> float:
        """The site's Crawl-delay, or 0. Raises if the page is not to be fetched."""
        rules = await self._rules(url.copy_with(raw_path=b"/robots.txt"))
        if not rules.can_fetch(str(url), PRODUCT):
            raise Refused(f"the robots.txt of {url.host} forbids fetching {url.path[:200]}")
        return rules.crawl_delay(PRODUCT) or 0

    async def _rules(self, url: httpx.URL) -> Protego:
        until, rules = self._known.get(url, (0, None))
        if rules is None or until < monotonic():
            reply = await self._get(url)
            if reply.status >= 500 or reply.status == 429:
                raise FetchFailed(
                    f"the robots.txt of {url.host} gives HTTP {reply.status}, so no page is fetched"
                )
            text = reply.body[:_BYTES_READ].decode("utf-8-sig", "replace") if reply.status < 300 else ""
            rules = Protego.parse(text)
            if len(self._known) >= _SITES_REMEMBERED:
                del self._known[next(iter(self._known))]
            self._known[url] = monotonic() + _KEPT_SECONDS, rules
        return rules
