"""Reading the dead letters on Kafka, and giving their work another try."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, ConsumerRecord, TopicPartition

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import Status
from livingkb_contracts.errors import Unavailable, WrongState
from livingkb_contracts.messages import DEAD_LETTERS, Gather
from livingkb_runtime.bus.kafka_client import client_options, our_faults
from livingkb_runtime.settings.model import Settings
from livingkb_store.records.port import Records

_PATIENCE_MS = 30_000


class DeadLetter(Model):
    """`id` is its partition and offset. `status` is its diff's now, and tells whether it still matters."""

    id: str
    time: datetime
    diff_id: str
    topic: str
    stage: str
    reason: str
    status: Status | None


@dataclass(frozen=True)
class DeadLetters:
    settings: Settings
    records: Records
    retry: Callable[[str], Awaitable[object]]

    async def __aiter__(self) -> AsyncIterator[tuple[DeadLetter, bytes]]:
        """Those that are there now, each with the record's own bytes."""
        async for record in self._records():
            headers = {name: (value or b"").decode(errors="replace") for name, value in record.headers}
            diff_id = (record.key or b"").decode(errors="replace")
            diff = await self.records.get(diff_id)
            letter = DeadLetter(
                id=f"{record.partition}-{record.offset}",
                time=datetime.fromtimestamp(record.timestamp / 1_000, UTC),
                diff_id=diff_id,
                status=diff.status if diff else None,
                **{name: headers.get(name, "") for name in ("topic", "stage", "reason")},
            )
            yield letter, record.value or b""

    async def replay(self, letter: DeadLetter, value: bytes) -> None:
        """An outside program's record goes back to its topic. For one of our own, the diff is retried."""
        if letter.status not in (None, "failed"):
            raise WrongState(f"diff {letter.diff_id} is {letter.status} by now")
        if letter.topic not in (*self.settings.intake_topics, Gather.topic):
            await self.retry(letter.diff_id)
            return
        if not value:
            raise WrongState("the record was empty, or too large to keep; its producer has to send it again")
        options = client_options(self.settings) | {"max_request_size": 2 * self.settings.max_message_bytes}
        with our_faults():
            async with AIOKafkaProducer(**options, acks="all") as producer:
                await producer.send_and_wait(
                    self.settings.kafka_prefix + letter.topic, value, letter.diff_id.encode()
                )

    async def _records(self) -> AsyncIterator[ConsumerRecord]:
        topic = self.settings.kafka_prefix + DEAD_LETTERS
        consumer = AIOKafkaConsumer(topic, **client_options(self.settings), auto_offset_reset="earliest")
        try:
            with our_faults():
                await consumer.start()
                ends: dict[TopicPartition, int] = await consumer.end_offsets(list(consumer.assignment()))
                for partition, end in sorted(ends.items()):
                    while await consumer.position(partition) < end:
                        some = await consumer.getmany(partition, timeout_ms=_PATIENCE_MS, max_records=20)
                        if not some:
                            raise Unavailable("Kafka stopped sending the dead letters")
                        for record in some[partition]:
                            if record.offset < end:
                                yield record
        finally:
            await consumer.stop()
