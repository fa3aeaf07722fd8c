"""How a request reaches its site without getting round the guard."""

from dataclasses import dataclass

import httpx

from livingkb_contracts.errors import FetchFailed
from livingkb_gatherer.http.addresses import Guard, UnknownHost
from livingkb_gatherer.http.proxies import proxy_for

IF_THE_PROXY_GUARDS = "if the proxy itself refuses private addresses, set LIVINGKB_FETCH_TRUST_PROXY=true"


@dataclass(frozen=True)
class Route:
    transport: httpx.AsyncBaseTransport
    # Those that were checked. None if a proxy is given the name.
    addresses: list[str] | None
    is_proxied: bool = False


@dataclass(frozen=True)
class Router:
    guard: Guard
    direct: httpx.AsyncBaseTransport
    trusts_proxy: bool

    async def route(self, url: httpx.URL, trusted: str | None) -> Route:
        """A proxy that is given a name may find another address for it than the one that was checked."""
        proxy = proxy_for(url)
        if proxy is None:
            return Route(self.direct, await self.guard.addresses(url, trusted))
        by_name = Route(proxy.to_name, None, is_proxied=True)
        if self.guard.allows(url, trusted):
            return by_name
        try:
            addresses = await self.guard.addresses(url)
        except UnknownHost as error:
            if self.trusts_proxy:
                return by_name
            raise FetchFailed(f"{error}, so it cannot be checked; {IF_THE_PROXY_GUARDS}") from error
        return by_name if self.trusts_proxy else Route(proxy.to_address, addresses, is_proxied=True)
