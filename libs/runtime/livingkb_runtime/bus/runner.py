"""Running a set of stages, and the outbox that feeds them, on a bus."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any

from livingkb_contracts.limits import Limits
from livingkb_runtime.bus.consumer import Consumer, Stage
from livingkb_runtime.bus.outbox import Outbox
from livingkb_runtime.bus.port import Bus


@asynccontextmanager
async def running(
    bus: Bus, stages: Iterable[Stage[Any]], outbox: Outbox | None, limits: Limits
) -> AsyncIterator[None]:
    stopping = asyncio.Event()
    for stage in stages:
        Consumer(stage, bus, limits, stopping).subscribe()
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
