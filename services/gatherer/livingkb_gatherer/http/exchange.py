"""One request and its reply, within the caps on size and time."""

import asyncio
import zlib
from collections.abc import Callable, Mapping
from contextlib import aclosing
from dataclasses import dataclass

import httpx

from livingkb_contracts.errors import FetchFailed
from livingkb_contracts.limits import Limits
from livingkb_gatherer.http.routing import IF_THE_PROXY_GUARDS, Route

_CONNECT_SECONDS = 10
_GZIP = 16 + zlib.MAX_WBITS
_ERROR_BYTES = 10_000


@dataclass(frozen=True)
class Reply:
    url: httpx.URL
    status: int
    headers: httpx.Headers
    body: bytes


@dataclass(frozen=True)
class Wire:
    """On a bare transport, which keeps no cookies and follows no redirects."""

    limits: Limits

    async def exchange(self, url: httpx.URL, route: Route, headers: Mapping[str, str]) -> Reply:
        try:
            async with (
                asyncio.timeout(self.limits.max_fetch_seconds),
                aclosing(await self._connect(url, route, headers)) as response,
            ):
                return Reply(url, response.status_code, response.headers, await self._body(response))
        except TimeoutError as error:
            seconds = self.limits.max_fetch_seconds
            raise FetchFailed(f"{url.host} took over {seconds} s (LIVINGKB_MAX_FETCH_SECONDS)") from error
        except (httpx.HTTPError, OSError) as error:
            raise FetchFailed(_unreachable(url, route, error)) from error
        except zlib.error as error:
            raise FetchFailed(f"the reply of {url.host} is damaged: {error}") from error

    async def _connect(self, url: httpx.URL, route: Route, headers: Mapping[str, str]) -> httpx.Response:
        # arXiv answers 406 to a request without Accept.
        headers = {**headers, "Host": url.netloc.decode("ascii"), "Accept": "*/*", "Accept-Encoding": "gzip"}
        extensions: dict[str, object] = {"timeout": {"connect": _CONNECT_SECONDS}}
        targets = [url]
        if route.addresses is not None:
            targets = [url.copy_with(host=address) for address in route.addresses]
            # The certificate is still checked against the name.
            extensions["sni_hostname"] = url.raw_host.decode("ascii")
        failure: httpx.HTTPError = httpx.ConnectError("the host has no address")
        for target in targets:
            request = httpx.Request("GET", target, headers=headers, extensions=extensions)
            try:
                return await route.transport.handle_async_request(request)
            except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
                failure = error
        raise failure

    async def _body(self, response: httpx.Response) -> bytes:
        declared, body, received = response.headers.get("content-length", ""), bytearray(), 0
        if response.is_success and declared.isdecimal():
            self.limits.check("max_fetch_bytes", int(declared), "the reply")
        unpack, is_whole = _unpacker(response.headers.get("content-encoding", ""))
        async for chunk in response.aiter_raw():
            received += len(chunk)
            # httpx would unpack a chunk whole, however much that came to.
            body += unpack(chunk, self.limits.max_fetch_bytes + 1 - len(body))
            if not response.is_success and len(body) > _ERROR_BYTES:
                break
            self.limits.check("max_fetch_bytes", max(received, len(body)), "the reply")
        if response.is_success and received and not is_whole():
            raise zlib.error("it ends early, or goes on after its end")
        return bytes(body)


def _unreachable(url: httpx.URL, route: Route, error: Exception) -> str:
    through = f" through {url.scheme.upper()}_PROXY" if route.is_proxied else ""
    said = f"cannot reach {url.host}{through}: {str(error) or type(error).__name__}"
    if route.addresses and isinstance(error, httpx.ProxyError) and str(error).startswith("403"):
        return f"{said}. It was asked for a tunnel to the checked address; {IF_THE_PROXY_GUARDS}"
    return said


def _unpacker(encoding: str) -> tuple[Callable[[bytes, int], bytes], Callable[[], bool]]:
    if encoding.lower() in ("gzip", "x-gzip"):
        stream = zlib.decompressobj(_GZIP)
        return stream.decompress, lambda: stream.eof and not stream.unused_data.strip(b"\0")
    if encoding.lower() in ("", "identity"):
        return lambda chunk, _: chunk, lambda: True
    raise zlib.error(f'it has the encoding "{encoding[:40]}", which was not asked for')
