"""Keeping a request that reads many claims off the event loop.

Nearly every request reads a few rows, and handing it to a thread would cost more than answering it. So work
starts on the loop, and starts again in a thread once it has read more than a little.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sized
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

from livingkb_contracts.base import batched
from livingkb_store.graph.reader import GraphReader
from livingkb_store.graph.snapshot import LongRead, ReadPace, Snapshot, read_pace

T = TypeVar("T")
Work = Callable[[], Coroutine[Any, Any, T]]

# Working through this many rows takes some tens of milliseconds. A read counts as a row too.
_ROWS_ON_THE_LOOP = 300
# The reads whose first argument is a list of ids, and whose rows for one id do not depend on the others.
_BY_IDS, _IDS_AT_ONCE = frozenset({"claims", "claims_about", "naming_claims"}), 500
# Not the default pool, which the embedded store's writes and the models need.
_THREADS = ThreadPoolExecutor(8, thread_name_prefix="heavy-request")


class _Read(NamedTuple):
    method: str
    arguments: tuple[Any, ...]
    options: dict[str, Any]


class Workload:
    """Of one request, which must read the store's `reader` through `self.reader`."""

    def __init__(self, reader: GraphReader) -> None:
        self._reader, self._loop = reader, asyncio.get_running_loop()
        self._rows_left = _ROWS_ON_THE_LOOP
        self._is_trying = self._is_in_thread = self._is_cancelled = False
        # The read that ended the attempt on the loop, and its rows.
        self._last: tuple[_Read, Any] | None = None

    @property
    def reader(self) -> GraphReader:
        return cast("GraphReader", _Reader(self._read))

    async def run(
        self, work: Work[T], before_restart: Callable[[], None] = lambda: None, *, is_heavy: bool = False
    ) -> T:
        """`work` may be broken off at any read and run again, and must use nothing that belongs to a loop."""
        if self._rows_left >= 0 and not is_heavy:
            self._is_trying = True
            try:
                return await work()
            except LongRead:
                self._rows_left = -1
                before_restart()
            finally:
                self._is_trying = False
        return await self._in_thread(work)

    async def _in_thread(self, work: Work[T]) -> T:
        self._is_in_thread = True
        running = self._loop.run_in_executor(_THREADS, copy_context().run, lambda: asyncio.run(work()))
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            # The thread stops at its next read. Until then it needs this loop, and the store open.
            self._is_cancelled = True
            await asyncio.gather(running, return_exceptions=True)
            raise
        finally:
            self._is_in_thread = False

    async def _read(self, method: str, *arguments: Any, **options: Any) -> Any:
        read = _Read(method, arguments, options)
        if self._is_in_thread:
            return await self._from_thread(read)
        if not self._is_trying:
            return await self._at(None, read)
        if method in _BY_IDS and len(arguments[0]) > self._rows_left:
            raise LongRead
        rows = await self._at("brief", read)
        self._rows_left -= 1 + (len(rows) if isinstance(rows, Sized) else 0)
        if self._rows_left < 0:
            self._last = read, rows
            raise LongRead
        return rows

    async def _from_thread(self, read: _Read) -> Any:
        if self._is_cancelled:
            raise asyncio.CancelledError
        if self._last and self._last[0] == read:
            rows, self._last = self._last[1], None
            return rows
        if read.method in _BY_IDS and len(read.arguments[0]) > _IDS_AT_ONCE:
            ids, *rest = read.arguments
            parts = (read._replace(arguments=(some, *rest)) for some in batched(set(ids), _IDS_AT_ONCE))
            return [row for part in parts for row in await self._from_thread(part)]
        try:
            # A store's connections belong to the loop that opened them.
            return await asyncio.wrap_future(
                asyncio.run_coroutine_threadsafe(self._at("brief", read), self._loop)
            )
        except LongRead:
            return await self._at("apart", read)

    async def _at(self, pace: ReadPace, read: _Read) -> Any:
        token = read_pace.set(pace)
        try:
            return await getattr(self._reader, read.method)(*read.arguments, **read.options)
        finally:
            read_pace.reset(token)


class _Reader:
    def __init__(self, read: Callable[..., Awaitable[Any]]) -> None:
        self._read = read

    def __getattr__(self, method: str) -> Callable[..., Awaitable[Any]]:
        return partial(self._read, method)


async def without_blocking(work: Callable[[Snapshot], Coroutine[Any, Any, T]], snapshot: Snapshot) -> T:
    """For a request that is one piece of work, and keeps nothing between attempts."""
    workload = Workload(snapshot.reader)
    return await workload.run(partial(work, snapshot.through(workload.reader)))
