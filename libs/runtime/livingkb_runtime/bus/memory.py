"""The bus inside one process. It keeps nothing: unfinished diffs resume from the records."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from livingkb_runtime.bus.port import GRACE_SECONDS, REDELIVERY_PAUSE_SECONDS, BusRecord, Handler

logger = logging.getLogger(__name__)

# A full queue holds its publisher back, so a large import never sits in memory whole.
_QUEUE_LENGTH = 4


class InProcessBus:
    shared = False

    def __init__(self) -> None:
        self._queues: dict[str, list[tuple[asyncio.Queue[BusRecord], Handler]]] = defaultdict(list)
        self._groups: dict[str, asyncio.Queue[BusRecord]] = {}
        self._consumers: list[asyncio.Task[None]] = []
        self._stopping = False

    def subscribe(self, topic: str, group: str, handler: Handler) -> None:
        queue = self._groups[group] = asyncio.Queue(_QUEUE_LENGTH)
        self._queues[topic].append((queue, handler))

    async def start(self) -> None:
        subscriptions = (subscription for topic in self._queues.values() for subscription in topic)
        self._consumers = [
            asyncio.create_task(self._consume(*subscription)) for subscription in subscriptions
        ]

    async def publish(self, records: Sequence[BusRecord]) -> None:
        for record in records:
            for queue, _ in self._queues.get(record.topic, ()):
                await queue.put(record)

    async def healthy(self) -> bool:
        return not self._stopping and not any(consumer.done() for consumer in self._consumers)

    async def lag(self) -> dict[str, int]:
        return {group: queue.qsize() for group, queue in self._groups.items()}

    async def stop(self) -> None:
        self._stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(GRACE_SECONDS):
                await asyncio.gather(*(queue.join() for topic in self._queues.values() for queue, _ in topic))
        for consumer in self._consumers:
            consumer.cancel()
        await asyncio.gather(*self._consumers, return_exceptions=True)

    async def _consume(self, queue: asyncio.Queue[BusRecord], handler: Handler) -> None:
        # Once stopping, this only empties the queue, which frees any handler that is publishing to it.
        while True:
            record = await queue.get()
            try:
                await self._deliver(record, handler)
            finally:
                queue.task_done()

    async def _deliver(self, record: BusRecord, handler: Handler) -> None:
        while not self._stopping:
            try:
                return await handler(record)
            except Exception as error:
                logger.warning("%s will be delivered again: %s", record.topic, error)
                await asyncio.sleep(REDELIVERY_PAUSE_SECONDS)
        return None
