"""A KB in a folder. Any number of processes may open it; the one that holds its lock runs the agents."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from pathlib import Path

from livingkb.bootstrap import Assembly
from livingkb.stages import SERVICES
from livingkb_runtime.bus.memory import InProcessBus
from livingkb_runtime.settings.model import Settings
from livingkb_store.backup.restore_guard import HalfRestored
from livingkb_store.permissions import PRIVATE_FILE
from livingkb_store.sqlite import open_sqlite
from livingkb_store.stores import Store


class Embedded(Assembly):
    def __init__(self, folder: Path, store: Store, settings: Settings, cleanup: AsyncExitStack) -> None:
        super().__init__(store, settings)
        self._folder, self._cleanup = folder, cleanup
        self._starting = asyncio.Lock()

    async def ensure_agents(self) -> None:
        """Start the agents here, unless they already run here or in another process."""
        from filelock import FileLock, Timeout

        from livingkb_runtime.bus.outbox import resume_unfinished

        async with self._starting:
            if self.bus:
                return
            lock = FileLock(
                self._folder / "agents.lock", mode=PRIVATE_FILE, blocking=False, thread_local=False
            )
            try:
                lock.acquire()
            except Timeout:
                return
            async with AsyncExitStack() as started:
                started.callback(lock.release)
                with suppress(HalfRestored):  # The restore resumes its diffs itself.
                    await resume_unfinished(self.diff_repo)
                await started.enter_async_context(self.agents(SERVICES, InProcessBus()))
                self._cleanup.push_async_exit(started.pop_all())

    async def healthy(self) -> bool:
        return self.bus is None or await self.bus.healthy()


@asynccontextmanager
async def open_embedded(folder: Path, settings: Settings) -> AsyncIterator[Embedded]:
    async with open_sqlite(folder) as store, AsyncExitStack() as cleanup:
        yield await cleanup.enter_async_context(aclosing(Embedded(folder, store, settings, cleanup)))
