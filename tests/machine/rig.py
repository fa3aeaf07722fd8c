"""A KB that blocking code can drive, restart, and send old messages to."""

import asyncio
from contextlib import AsyncExitStack

from livingkb_contracts.knowledge.claims import LABEL, RESERVED
from livingkb_runtime.bus.memory import InProcessBus
from livingkb_runtime.bus.outbox import resume_unfinished
from livingkb_store.records.diffs import DiffRepository
from tests.machine.model import Names, Says
from tests.support.agents import GIVE_UP_SECONDS, agents_on


class RecordingBus(InProcessBus):
    def __init__(self, log):
        super().__init__()
        self._log = log

    async def publish(self, records):
        self._log += records
        await super().publish(records)


class Rig:
    def __init__(self, open_store):
        self._open_store, self._runner = open_store, asyncio.Runner()
        self.sent = []
        self.run(self._start())

    def run(self, work):
        return self._runner.run(asyncio.wait_for(work, GIVE_UP_SECONDS))

    def restart(self):
        self.run(self._stop())
        self.run(self._start())

    def close(self):
        self.run(self._stop())
        self._runner.close()

    def deliver_again(self, record):
        self.run(self._bus.publish([record]))

    def claims(self, source_ids, as_of=None):
        async def read():
            snapshot = await self.kb.assembly.graph.snapshot(as_of)
            return [claim for key in source_ids async for page in snapshot.claims_from(key) for claim in page]

        return self.run(read())

    def rows(self, source_ids, as_of=None):
        """What the graph holds, in the model's terms."""
        rows = set()
        for claim in self.claims(source_ids, as_of):
            if claim.property == LABEL:
                rows.add(Names(claim.sources[0], claim.subject, claim.object.value))
            elif claim.property not in RESERVED:
                rows.add(Says(claim.sources[0], claim.subject, claim.property, claim.object.value))
        return rows

    async def _start(self):
        # The agents' task group must end in the task that began it.
        started, self._stopping = asyncio.Event(), asyncio.Event()
        self._serving = asyncio.create_task(self._serve(started))
        await started.wait()

    async def _stop(self):
        self._stopping.set()
        await self._serving

    async def _serve(self, started):
        async with AsyncExitStack() as stack:
            store = await stack.enter_async_context(self._open_store())
            await resume_unfinished(DiffRepository(store.records))
            self._bus = RecordingBus(self.sent)
            self.kb = await stack.enter_async_context(agents_on(store, self._bus))
            started.set()
            await self._stopping.wait()
