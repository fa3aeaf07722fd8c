"""Which addresses may be fetched: public ones, and the hosts that the operator allows."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

import httpx

from livingkb_contracts.errors import FetchFailed, InvalidInput

Resolver = Callable[[str, int], Awaitable[list[str]]]

_PORTS = {"http": 80, "https": 443}
_LONGEST_URL = 8_000
_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# Azure serves its machines' configuration from an address that is otherwise public.
_PLATFORM = IPv4Address("168.63.129.16")


class Refused(InvalidInput):
    """An address that is not to be fetched, however often it is tried."""


class UnknownHost(FetchFailed):
    pass


def web_address(text: str, base: httpx.URL | None = None) -> httpx.URL:
    """Without its fragment. `base` is what a relative address starts from."""
    try:
        url = (base.join(text) if base else httpx.URL(text.strip())).copy_with(fragment=None)
        has_host = bool(url.host)
    except (httpx.InvalidURL, ValueError) as error:
        raise Refused(f"the address is not valid: {error}") from error
    if url.scheme not in _PORTS:
        raise Refused(f'only http and https addresses are fetched, and "{text[:80]}" is neither')
    if not has_host or len(text) > _LONGEST_URL or not 0 < port_of(url) < 2**16:
        raise Refused(f'"{text[:80]}" is not a valid address')
    if url.userinfo:
        raise Refused("an address with a user or a password is not fetched, because answers would cite it")
    return url


def without_query(address: str) -> str:
    """For a message: the query of a private feed holds its key."""
    return address.partition("?")[0][:200]


def port_of(url: httpx.URL) -> int:
    return _PORTS[url.scheme] if url.port is None else url.port


def site_of(url: httpx.URL) -> str:
    """HOST:PORT, as the operator writes it."""
    return f"{_host_of(url)}:{port_of(url)}"


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        # Older Pythons take most of 192.0.0.0/24 for public.
        is_special = address == _PLATFORM or address.packed[:3] == bytes([192, 0, 0])
        return address.is_global and not (address.is_multicast or is_special)
    if address in _NAT64:
        return is_public(IPv4Address(address.packed[-4:]))
    if inner := address.ipv4_mapped or address.sixtofour:
        return is_public(inner)
    return address in _GLOBAL_UNICAST and address.is_global and not address.teredo


async def system_resolver(host: str, port: int) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


@dataclass(frozen=True)
class Guard:
    # Each is HOST or HOST:PORT.
    allowed: Collection[str]
    resolver: Resolver = system_resolver

    def allows(self, url: httpx.URL, trusted: str | None = None) -> bool:
        """Whether the site may be at any address."""
        return site_of(url) == trusted or site_of(url) in self.allowed or _host_of(url) in self.allowed

    async def addresses(self, url: httpx.URL, trusted: str | None = None) -> list[str]:
        """The caller connects to these very addresses, so a name cannot be moved after it was checked."""
        try:
            found = await self.resolver(url.raw_host.decode("ascii"), port_of(url))
        except (OSError, UnicodeError) as error:
            raise UnknownHost(f"cannot find the host {url.host}: {error}") from error
        if not self.allows(url, trusted) and not all(is_public(ip_address(address)) for address in found):
            raise Refused(
                f"{url.host} is not a public address; to fetch it, add {site_of(url)} to "
                "LIVINGKB_FETCH_ALLOW_HOSTS"
            )
        return found


def _host_of(url: httpx.URL) -> str:
    return f"[{url.host}]" if ":" in url.host else url.host
