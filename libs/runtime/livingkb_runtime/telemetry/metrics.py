"""The metrics that are read off the bus and the records each time Prometheus asks."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from prometheus_client import Gauge

from livingkb_contracts.diffs.review import OPEN
from livingkb_contracts.errors import Unavailable
from livingkb_runtime.bus.port import Bus
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.port import Records

_PATIENCE_SECONDS = 3
_APPROVED_READ = 200

_READY = Gauge("livingkb_ready", "1 while /readyz is 200")
_LAG = Gauge("livingkb_consumer_lag", "Messages not yet handled, in this replica's partitions", ["stage"])
_DIFFS = Gauge("livingkb_diffs", "Diffs that are not settled", ["status"])
_AGE = Gauge("livingkb_queue_age_seconds", "The age of the oldest diff with that status", ["status"])


@dataclass(frozen=True)
class Gauges:
    ready: Callable[[], Awaitable[bool]]
    bus: Callable[[], Bus | None]
    # Only the console is given them, so that the queue is counted once.
    records: Records | None = None

    async def read(self) -> None:
        """What cannot be read now is left out, and never shown as it last was."""
        _READY.set(0)
        for gauge in (_LAG, _DIFFS, _AGE):
            gauge.clear()
        await asyncio.gather(*map(_if_possible, (self._readiness, self._lag, self._queue)))

    async def _readiness(self) -> None:
        _READY.set(await self.ready())

    async def _lag(self) -> None:
        bus = self.bus()
        for stage, lag in (await bus.lag() if bus else {}).items():
            _LAG.labels(stage).set(lag)

    async def _queue(self) -> None:
        if self.records is None:
            return
        counts, now = await self.records.tally(OPEN), datetime.now(UTC)
        for status in OPEN:
            first = await self.records.find([status], limit=_APPROVED_READ if status == "approved" else 1)
            _DIFFS.labels(status).set(counts.get(status, 0))
            _AGE.labels(status).set((now - min(map(_waiting_since, first), default=now)).total_seconds())


def _waiting_since(record: DiffRecord) -> datetime:
    """The time that it waited for a person is not held against the agents."""
    return max([record.created, *(signature.time for signature in record.signatures.values())])


async def _if_possible(read: Callable[[], Awaitable[None]]) -> None:
    with suppress(Unavailable, TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await read()
