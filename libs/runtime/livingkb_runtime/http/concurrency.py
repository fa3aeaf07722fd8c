"""Back-pressure on HTTP callers, so that a crowd of them waits or is refused and does not fill the memory."""

import asyncio

from starlette.types import ASGIApp, Receive, Scope, Send

from livingkb_contracts.errors import Unavailable
from livingkb_runtime.http.problems import problem_of
from livingkb_runtime.http.same_origin import PROBES


class ConcurrencyLimit:
    """ASGI middleware."""

    def __init__(self, app: ASGIApp, most: int) -> None:
        self._app, self._most, self._inside = app, most, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._inside >= self._most and scope.get("path") not in PROBES:
            busy = Unavailable(
                f"the server is busy with {self._most:,} requests (LIVINGKB_MAX_CONCURRENT_REQUESTS)"
            )
            return await problem_of(busy)(scope, receive, send)
        self._inside += 1
        try:
            return await self._app(scope, receive, send)
        finally:
            self._inside -= 1


class Turns:
    """A large body is not even read until it has its turn, so its sender waits on the socket."""

    _SMALL_BYTES = 250_000

    def __init__(self, at_once: int) -> None:
        self._large, self._small = asyncio.Semaphore(at_once), asyncio.Semaphore(8 * at_once)

    def for_body(self, content_length: str) -> asyncio.Semaphore:
        is_small = content_length.isdecimal() and int(content_length) <= self._SMALL_BYTES
        return self._small if is_small else self._large
