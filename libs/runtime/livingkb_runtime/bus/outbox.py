"""Sends the messages that state changes owe, and clears each debt once the bus has taken them."""

import asyncio
import logging
from collections import deque
from collections.abc import Collection
from contextlib import suppress

from livingkb_contracts.diffs.review import IN_PROGRESS
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_contracts.messages import PARTS_IN_FLIGHT, Accepted, Decided, Extracted, Failed, Message
from livingkb_runtime.bus.consumer import encode
from livingkb_runtime.bus.port import Bus
from livingkb_store.backup.restore_guard import HalfRestored
from livingkb_store.records.blobs import BlobList
from livingkb_store.records.diff_record import DiffRecord, Owed
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.leases import Lease
from livingkb_store.records.lifecycle import resent, sent
from livingkb_store.records.workspace import Workspace

logger = logging.getLogger(__name__)

# Small diffs have senders of their own, so that no number of large ones keeps them waiting.
_SMALL_AT_ONCE, _LARGE_AT_ONCE = 8, 4
_DEBTS_READ = 200
_POLL_SECONDS, _SHORTEST_PAUSE_SECONDS = 0.25, 0.02
_PAUSE_AFTER_FAULT_SECONDS = 2


class Outbox:
    def __init__(self, diff_repo: DiffRepository, bus: Bus, limits: Limits, owed: Collection[Owed]) -> None:
        self._diff_repo, self._bus, self._limits, self._owed = diff_repo, bus, limits, owed
        # By id, whether each diff that is being sent is a large one.
        self._sending: dict[str, bool] = {}

    async def run(self) -> None:
        """Until cancelled. Polling finds what other processes stored, and what a crash left behind."""
        async with asyncio.TaskGroup() as senders:
            while True:
                self._diff_repo.indebted.clear()
                for record in await self._due():
                    large = _is_large(record)
                    if list(self._sending.values()).count(large) < (
                        _LARGE_AT_ONCE if large else _SMALL_AT_ONCE
                    ):
                        self._sending[record.diff_id] = large
                        senders.create_task(self._send(record.diff_id))
                with suppress(TimeoutError):
                    async with asyncio.timeout(_POLL_SECONDS):
                        await self._diff_repo.indebted.wait()

    async def _due(self) -> list[DiffRecord]:
        try:
            owing = await self._diff_repo.records.owing(self._owed, _SMALL_AT_ONCE + _LARGE_AT_ONCE)
            if sum(map(_is_large, owing)) > _LARGE_AT_ONCE:
                owing = await self._diff_repo.records.owing(self._owed, _DEBTS_READ)
        except HalfRestored:
            return []
        except Exception as error:
            logger.warning("the outbox is waiting: %s", error)
            await asyncio.sleep(_PAUSE_AFTER_FAULT_SECONDS)
            return []
        return [record for record in owing if record.diff_id not in self._sending]

    async def _send(self, diff_id: str) -> None:
        try:
            # Read again: an earlier sender may have cleared the debt since the poll began.
            record = await self._diff_repo.get(diff_id)
            if record.owed in self._owed and await self._publish(record):
                await self._diff_repo.update(
                    diff_id, lambda now: sent(now) if now.serial == record.serial else None
                )
        except Exception as error:
            logger.warning("the messages of diff %s will be sent again: %s", diff_id, error)
            await asyncio.sleep(_PAUSE_AFTER_FAULT_SECONDS)
        finally:
            del self._sending[diff_id]
            self._diff_repo.indebted.set()

    async def _publish(self, record: DiffRecord) -> bool:
        """False if the diff moved on meanwhile."""
        try:
            if record.owed == "decision":
                await self._emit(Decided(diff_id=record.diff_id, attempt=record.attempt), record)
            elif record.owed == "committed":
                async for announcement in self._diff_repo.announcements(record.diff_id):
                    await self._emit(announcement, record)
            else:
                return await self._publish_parts(record)
        except InvalidInput as error:
            failed = Failed(diff_id=record.diff_id, attempt=record.attempt, stage="intake", reason=str(error))
            await self._emit(failed, record)
        return True

    async def _publish_parts(self, record: DiffRecord) -> bool:
        arrived = self._arrived(record)
        lease = (
            Lease(self._diff_repo.records, record.diff_id) if self._bus.shared and _is_large(record) else None
        )
        in_flight: deque[int] = deque()
        moved_on = False
        for part in range(record.parts):
            awaited = in_flight.popleft() if len(in_flight) == PARTS_IN_FLIGHT else None
            if moved_on := not await self._wait_for_room(record, awaited, lease):
                break
            # The last part goes in any case, because its arrival is what sets the linker to work.
            if part == record.parts - 1 or not await arrived.has(part):
                await self._emit(await self._part(record, part), record)
                in_flight.append(part)
        if lease:
            await lease.end()
        return not moved_on

    async def _wait_for_room(self, record: DiffRecord, awaited: int | None, lease: Lease | None) -> bool:
        """Until that part has reached the linker, and no other replica is sending the diff."""
        arrived, pause = self._arrived(record), _SHORTEST_PAUSE_SECONDS
        while (lease and not await lease.hold()) or (awaited is not None and not await arrived.has(awaited)):
            if (await self._diff_repo.get(record.diff_id)).serial != record.serial:
                return False
            await asyncio.sleep(pause := min(2 * pause, _POLL_SECONDS))
        return True

    def _arrived(self, record: DiffRecord) -> BlobList[Extracted]:
        return Workspace(self._diff_repo.records, record.diff_id, record.attempt).extracted

    async def _emit(self, message: Message, record: DiffRecord) -> None:
        await self._bus.publish([encode(message, self._limits, record.traceparent)])

    async def _part(self, record: DiffRecord, part: int) -> Message:
        address = {
            "diff_id": record.diff_id,
            "attempt": record.attempt,
            "part": part,
            "source": record.source,
        }
        if record.owed == "relink":
            earlier = await self._diff_repo.proposals(record.diff_id, record.attempt - 1).get(part)
            return Extracted.model_validate(address | {"findings": earlier.findings})
        stored = await self._diff_repo.source_parts(record.content_id).get(part)
        return Accepted.model_validate(address | {"content": stored.content})


def _is_large(record: DiffRecord) -> bool:
    return record.owed in ("parts", "relink") and record.is_large


async def resume_unfinished(diff_repo: DiffRepository) -> None:
    """Owe again what a bus that keeps nothing may have lost."""
    async for record in diff_repo.all(IN_PROGRESS):
        await diff_repo.update(record.diff_id, resent)
