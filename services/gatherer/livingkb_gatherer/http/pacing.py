"""One request at a time to each site, with a pause between them."""

from asyncio import Lock, sleep
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from time import monotonic

from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from livingkb_contracts.errors import FetchFailed

_SITES_REMEMBERED = 10_000
_LONGEST_HOLD_SECONDS = 86_400


class Rationed(FetchFailed):
    """A site has asked for a longer wait than a fetch may take."""


@dataclass
class _Site:
    turn: Lock = field(default_factory=Lock)
    free_at: float = 0


class Pace:
    def __init__(self, longest_wait: float) -> None:
        self._longest_wait = longest_wait
        self._sites: dict[str, _Site] = {}

    @asynccontextmanager
    async def turn(self, site: str, pause: float) -> AsyncIterator[None]:
        state = self._state(site)
        async with state.turn:
            wait = state.free_at - monotonic()
            if wait > self._longest_wait:
                how_long = f"{wait / 3_600:.0f} hours" if wait >= 7_200 else f"{wait:,.0f} s"
                raise Rationed(f"{site} asks not to be called for another {how_long}")
            await sleep(wait)
            try:
                yield
            finally:
                self.hold(site, pause)

    def hold(self, site: str, seconds: float) -> None:
        state = self._state(site)
        state.free_at = max(state.free_at, monotonic() + min(seconds, _LONGEST_HOLD_SECONDS))

    def _state(self, site: str) -> _Site:
        if len(self._sites) > _SITES_REMEMBERED:
            now, sites = monotonic(), self._sites.items()
            self._sites = {name: each for name, each in sites if each.turn.locked() or each.free_at > now}
        return self._sites.setdefault(site, _Site())


class Allowance:
    """At most so many requests in any minute, which may come one right after the other."""

    def __init__(self, per_minute: int) -> None:
        self._turn = Lock()
        self._sent: deque[float] = deque(maxlen=per_minute)

    @property
    def wait(self) -> float:
        return max(0, self._sent[0] + 60 - monotonic()) if len(self._sent) == self._sent.maxlen else 0

    async def take(self) -> None:
        async with self._turn:
            await sleep(self.wait)
            self._sent.append(monotonic())


def retry_after(header: str | None) -> float | None:
    """The header gives seconds or a date."""
    try:
        return Retry(retry_after_max=_LONGEST_HOLD_SECONDS).parse_retry_after(header or "")
    except (InvalidHeader, ValueError):
        return None
