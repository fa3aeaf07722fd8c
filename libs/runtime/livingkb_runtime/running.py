"""Running a set of stages, and the outbox that feeds them, on a bus."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any

from livingkb_contracts.limits import Limits
from livingkb_runtime.bus import Bus
from livingkb_runtime.delivery import Delivery, Stage
from livingkb_runtime.outbox import Outbox


@asynccontextmanager
async def running(
    bus: Bus, stages: Iterable[Stage[Any]], outbox: Outbox | None, limits: Limits
) -> AsyncIterator[None]:
    stopping = asyncio.Event()
    for stage in stages:
        Delivery(stage, bus, limits, stopping).subscribe()
    sender = None
    try:
        await bus.start()
        sender = asyncio.create_task(outbox.run()) if outbox else None
        yield
    finally:
        stopping.set()
        if sender:
            sender.cancel()
            with suppress(asyncio.CancelledError):
                await sender
        await bus.stop()
