"""The way to a site: straight there, or through the proxy that the environment names."""

from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from ipaddress import ip_address
from typing import Any
from urllib import request as urllib_request

import httpcore
import httpx

from livingkb_contracts.errors import FetchFailed

# No connection is kept: they are made by address, and two names may share one.
UNPOOLED = httpx.Limits(max_keepalive_connections=0)


@dataclass(frozen=True)
class Proxy:
    # Asks for a tunnel to the request's host, which is an address that was checked.
    to_address: httpx.AsyncBaseTransport
    # Leaves it to the proxy to find the host.
    to_name: httpx.AsyncBaseTransport


def proxy_for(url: httpx.URL) -> Proxy | None:
    """By HTTPS_PROXY, HTTP_PROXY and NO_PROXY. A proxy's loopback is not ours."""
    proxies = urllib_request.getproxies_environment()
    if url.scheme not in proxies or _is_loopback(url.host):
        return None
    # With a proxy in the environment, this too reads only the environment.
    if urllib_request.proxy_bypass(url.netloc.decode("ascii")):
        return None
    with suppress(httpx.InvalidURL, ValueError):
        return _proxy_at(proxies[url.scheme])
    # Without the value, which may hold a password.
    raise FetchFailed(f"{url.scheme.upper()}_PROXY is not of the form http://[USER:PASSWORD@]HOST:PORT")


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


@cache
def _proxy_at(address: str) -> Proxy:
    proxy = httpx.Proxy(address if "://" in address else f"http://{address}")
    if proxy.url.scheme not in ("http", "https") or not proxy.url.host:
        raise ValueError("not an HTTP proxy")
    return Proxy(_Tunnelled(proxy), httpx.AsyncHTTPTransport(proxy=proxy, limits=UNPOOLED))


class _Tunnelled(httpx.AsyncHTTPTransport):
    """httpx's own support for proxies cannot keep a site's name apart from its address.

    It would check the certificate against the address, and send plain HTTP to the proxy to forward, which
    replaces the Host header.
    """

    def __init__(self, proxy: httpx.Proxy) -> None:
        self._pool = httpcore.AsyncConnectionPool(
            httpx.create_ssl_context(), max_keepalive_connections=0, network_backend=_Tunnels(proxy)
        )


class _Tunnels(httpcore.AsyncNetworkBackend):
    def __init__(self, proxy: httpx.Proxy) -> None:
        self._url = httpcore.URL(str(proxy.url))
        self._trust = httpx.create_ssl_context()
        self._login = {"Proxy-Authorization": _basic(*proxy.auth)} if proxy.auth else {}

    async def connect_tcp(
        self, host: str, port: int, timeout: float | None = None, *_: Any, **__: Any
    ) -> httpcore.AsyncNetworkStream:
        target = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        extensions = {"target": target.encode(), "timeout": {"connect": timeout, "read": timeout}}
        headers = [("Host", target), *self._login.items()]
        connection = httpcore.AsyncHTTPConnection(self._url.origin, self._trust)
        try:
            reply = await connection.handle_async_request(
                httpcore.Request("CONNECT", self._url, headers=headers, extensions=extensions)
            )
        except httpcore.ReadTimeout as error:
            raise httpcore.ConnectTimeout("the proxy opened no tunnel in time") from error
        if not 200 <= reply.status < 300:
            await connection.aclose()
            raise httpcore.ProxyError(f"{reply.status} {httpx.codes.get_reason_phrase(reply.status)}".strip())
        stream: httpcore.AsyncNetworkStream = reply.extensions["network_stream"]
        return stream


def _basic(user: str, password: str) -> str:
    return f"Basic {b64encode(f'{user}:{password}'.encode()).decode()}"
