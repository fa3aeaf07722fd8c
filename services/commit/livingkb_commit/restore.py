"""Applying the dump that the console has staged.

Each revision names the number that it expects to become, and each record is written only once. So a restore
that was interrupted, or that several replicas work on, is simply gone through again.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass

from livingkb_contracts.errors import InvalidInput, Unavailable
from livingkb_contracts.limits import Limits
from livingkb_store.backup.contents import DumpedPage
from livingkb_store.backup.load import DumpReader, Item, Replay
from livingkb_store.backup.staging import Order, Staging
from livingkb_store.graph.reader import GraphReader
from livingkb_store.graph.writer import Amendment, GraphChange, GraphWriter
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.lifecycle import resent
from livingkb_store.records.port import GapRecord, Records

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.2
_PAUSE_AFTER_FAULT_SECONDS = 2


@dataclass(frozen=True)
class Restorer:
    staging: Staging
    reader: GraphReader
    writer: GraphWriter
    records: Records
    limits: Limits

    @asynccontextmanager
    async def beside(self, agents: AbstractAsyncContextManager[None]) -> AsyncIterator[None]:
        async with agents:
            watching = asyncio.create_task(self._watch())
            try:
                yield
            finally:
                watching.cancel()
                with suppress(asyncio.CancelledError):
                    await watching

    async def _watch(self) -> None:
        """Ends once the KB is in use, since no dump can come after that."""
        while True:
            try:
                status = (await self.staging.state()).status
                if status == "in_use":
                    return await self.staging.clear()  # An upload may have been killed halfway.
                order = await self.staging.order() if status == "restoring" else None
                if order and await self.staging.reached("confirmed", order):
                    await self._restore(order)
                await asyncio.sleep(_POLL_SECONDS)
            except Exception as error:
                logger.warning("the watch for a restore is waiting: %s", error)
                await asyncio.sleep(_PAUSE_AFTER_FAULT_SECONDS)

    async def _restore(self, order: Order) -> None:
        try:
            if not await self.staging.reached("applied", order):
                await self._apply(order)
                await self.staging.reach("applied", order)
            await self.staging.clear()
        except Unavailable:
            raise
        except Exception as error:
            # Another replica may have finished, and taken the dump away.
            if await self.staging.order() == order and not await self.staging.reached("applied", order):
                await self.staging.fail(str(error) or type(error).__name__)

    async def _apply(self, order: Order) -> None:
        dump = DumpReader(self.limits)
        async for chunk in self.staging.chunks(order):
            for item in await asyncio.to_thread(dump.feed, chunk):
                await self._store(item)
        for item in dump.finish()[0]:
            await self._store(item)
        # A dump of format 1 may end inside a diff, which commit then starts afresh.
        while (head := await self.reader.head()).written > head.revision:
            if last := await self.reader.revision(head.written):
                await self.writer.take_back(last)

    async def _store(self, item: Item) -> None:
        match item:
            case Replay():
                await self.writer.apply(
                    GraphChange(item.revision, item.opened, item.closed.endings(), item.excerpts)
                )
            case DumpedPage():
                await self.records.put(item.shelf, {item.number: item.packed()})
            case DiffRecord():
                await self._store_diff(item)
            case GapRecord():
                await self.records.put_gap(item)

    async def _store_diff(self, record: DiffRecord) -> None:
        fresh = (resent(record) or record).model_copy(update={"serial": 1})
        if not await self.records.save(fresh) and await self.records.get(record.diff_id) is None:
            raise InvalidInput(f"another diff has the source and version of diff {record.diff_id}")
        if record.kind == "purge" and record.revision:
            # The dump lacks what it erased, so only the head's mark is left to make.
            await self.writer.amend(Amendment(record.revision, (), (), ()))
