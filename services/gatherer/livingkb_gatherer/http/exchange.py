"""One request and its reply, within the caps on size and time."""

import asyncio
import zlib
from collections.abc import Callable, Mapping
from contextlib import aclosing
from dataclasses import dataclass

import httpx

from livingkb_contracts.errors import FetchFailed
from livingkb_contracts.limits import Limits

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
    """On a bare transport, which keeps no cookies, follows no redirects and uses no proxy."""

    transport: httpx.AsyncBaseTransport
    limits: Limits

    async def exchange(self, url: httpx.URL, addresses: list[str], headers: Mapping[str, str]) -> Reply:
        try:
            async with (
                asyncio.timeout(self.limits.max_fetch_seconds),
                aclosing(await self._connect(url, addresses, headers)) as response,
            ):
                return Reply(url, response.status_code, response.headers, await self._body(response))
        except TimeoutError as error:
            seconds = self.limits.max_fetch_seconds
            raise FetchFailed(f"{url.host} took over {seconds} s (LIVINGKB_MAX_FETCH_SECONDS)") from error
        except (httpx.HTTPError, OSError) as error:
            raise FetchFailed(f"cannot reach {url.host}: {str(error) or type(error).__name__}") from error
        except zlib.error as error:
            raise FetchFailed(f"the reply of {url.host} is damaged: {error}") from error

    async def _connect(
        self, url: httpx.URL, addresses: list[str], headers: Mapping[str, str]
    ) -> httpx.Response:
        headers = {**headers, "Host": url.netloc.decode("ascii"), "Accept-Encoding": "gzip"}
        # The certificate is still checked against the name.
        extensions = {"sni_hostname": url.raw_host.decode("ascii"), "timeout": {"connect": _CONNECT_SECONDS}}
        failure: httpx.HTTPError = httpx.ConnectError("the host has no address")
        for address in addresses:
            request = httpx.Request(
                "GET", url.copy_with(host=address), headers=headers, extensions=extensions
            )
            try:
                return await self.transport.handle_async_request(request)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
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


def _unpacker(encoding: str) -> tuple[Callable[[bytes, int], bytes], Callable[[], bool]]:
    if encoding.lower() in ("gzip", "x-gzip"):
        stream = zlib.decompressobj(_GZIP)
        return stream.decompress, lambda: stream.eof and not stream.unused_data.strip(b"\0")
    if encoding.lower() in ("", "identity"):
        return lambda chunk, _: chunk, lambda: True
    raise zlib.error(f'it has the encoding "{encoding[:40]}", which was not asked for')
