"""The bus on Kafka, through FastStream, with each of its lossy defaults replaced."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from aiokafka import AIOKafkaConsumer, ConsumerRecord, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.errors import NoError, TopicAlreadyExistsError, TopicAuthorizationFailedError, for_code
from faststream import AckPolicy
from faststream.kafka import KafkaBroker, KafkaMessage, Topic

from livingkb_contracts.errors import InvalidInput, Unavailable
from livingkb_contracts.messages import TOPICS
from livingkb_runtime.bus.kafka_client import client_options, our_faults, security_of
from livingkb_runtime.bus.port import GRACE_SECONDS, REDELIVERY_PAUSE_SECONDS, BusRecord, Handler
from livingkb_runtime.settings.model import Settings

logger = logging.getLogger(__name__)
# FastStream logs each of its tasks at INFO.
logger.setLevel(logging.WARNING)

# Room for a dead letter's reason beside the largest message.
_ENVELOPE_BYTES = 100_000
_LONGEST_HANDLER_MS = 30 * 60 * 1000
_PUBLISH_SECONDS = 45
_CLOSE_SECONDS = 5
_MOST_REPLICAS = 3
# FastStream reads again within 15 s of a fault, so one that lasts is renewed in this time.
_FAULT_SECONDS = 20


class _Consumer(AIOKafkaConsumer):  # type: ignore[misc]
    """Remembers that it could not read, as with a damaged batch. FastStream only logs that, for ever."""

    failing_until = 0.0

    async def getone(self, *partitions: TopicPartition) -> ConsumerRecord:
        try:
            return await super().getone(*partitions)
        except Exception:
            self.failing_until = time.monotonic() + _FAULT_SECONDS
            raise


class KafkaBus:
    shared = True

    def __init__(self, settings: Settings) -> None:
        self._settings, self._prefix = settings, settings.kafka_prefix
        self._subscribers: dict[str, Any] = {}
        self._busy_groups: set[str] = set()
        self._largest = settings.max_message_bytes + _ENVELOPE_BYTES
        self._broker = KafkaBroker(
            settings.kafka_servers,
            security=security_of(settings),
            acks="all",
            enable_idempotence=True,
            max_request_size=2 * self._largest,
            graceful_timeout=GRACE_SECONDS,
            logger=logger,
            log_level=logging.DEBUG,
        )

    def subscribe(self, topic: str, group: str, handler: Handler) -> None:
        subscriber = self._subscribers[group] = self._broker.subscriber(
            Topic(self._prefix + topic, declare=False),
            group_id=f"{self._prefix}livingkb.{group}",
            auto_offset_reset="earliest",
            isolation_level="read_committed",
            ack_policy=AckPolicy.NACK_ON_ERROR,
            max_poll_interval_ms=_LONGEST_HANDLER_MS,
            parser=_parse_any_headers,
            decoder=_leave_undecoded,
            no_reply=True,
        )

        @subscriber
        async def deliver(message: KafkaMessage) -> None:
            raw: Any = message.raw_message
            key = (raw.key or b"").decode(errors="replace")
            self._busy_groups.add(group)
            try:
                await handler(BusRecord(topic, key, raw.value or b"", message.headers))
            except Exception:
                await asyncio.sleep(REDELIVERY_PAUSE_SECONDS)  # FastStream would redeliver in a hot loop.
                raise
            finally:
                self._busy_groups.discard(group)

    async def start(self) -> None:
        with our_faults():
            await self._create_topics()
            await self._broker.connect()  # Which sets how consumers are built.
            config: Any = self._broker.config.broker_config
            config.builder = partial(_Consumer, **config.builder.keywords)
            await self._broker.start()

    async def publish(self, records: Sequence[BusRecord]) -> None:
        with our_faults():
            async with asyncio.timeout(_PUBLISH_SECONDS):
                # Not publish_batch, which ignores keys and drops headers.
                acknowledgements = [
                    await self._broker.publish(
                        record.value,
                        self._prefix + record.topic,
                        key=record.key.encode(),
                        headers=dict(record.headers),
                        no_confirm=True,
                    )
                    for record in records
                ]
                await asyncio.gather(*acknowledgements)

    async def healthy(self) -> bool:
        return all(map(_is_consuming, self._subscribers.values())) and await self._broker.ping(timeout=2)

    async def lag(self) -> dict[str, int]:
        # All at once, since each request for offsets waits up to half a second behind its consumer's fetch.
        with our_faults():
            lags = await asyncio.gather(*(_lag_of(each.consumer) for each in self._subscribers.values()))
        waiting = zip(self._subscribers, lags, strict=True)
        return {group: lag + (group in self._busy_groups) for group, lag in waiting}

    async def stop(self) -> None:
        try:
            await asyncio.wait_for(self._broker.stop(), GRACE_SECONDS + _CLOSE_SECONDS)
        except TimeoutError:
            # The producer would wait for ever. What it holds was never acknowledged, so it is sent again.
            logger.warning("stopping without Kafka's answer")

    async def _create_topics(self) -> None:
        configs = {"max.message.bytes": str(self._largest)}
        topics = {self._prefix + topic for topic in (*TOPICS, *self._settings.intake_topics)}
        admin = AIOKafkaAdminClient(**client_options(self._settings))
        try:
            await admin.start()
            # Kafka asks for the right to create a topic even if it exists.
            if not (missing := sorted(topics.difference(await admin.list_topics()))):
                return
            brokers = len((await admin.describe_cluster())["brokers"])
            replicas = self._settings.kafka_replication or min(_MOST_REPLICAS, brokers)
            if replicas >= _MOST_REPLICAS:
                # Else `acks=all` may mean one broker, and what it had acknowledged would be lost with it.
                configs["min.insync.replicas"] = "2"
            shape = (self._settings.kafka_partitions, replicas)
            reply = await admin.create_topics(
                [NewTopic(topic, *shape, topic_configs=configs) for topic in missing]
            )
        finally:
            await admin.close()
        faults = [(topic, for_code(code), reason) for topic, code, reason in reply.topic_errors]
        if forbidden := sorted(topic for topic, fault, _ in faults if fault is TopicAuthorizationFailedError):
            raise InvalidInput(
                f"this Kafka user cannot see these topics, and may not create them: {', '.join(forbidden)}. "
                f"Have them created with max.message.bytes={self._largest}, and allow it to Read and Write"
            )
        for topic, fault, reason in faults:
            if fault not in (NoError, TopicAlreadyExistsError):
                raise (Unavailable if fault.retriable else InvalidInput)(f"cannot create {topic}: {reason}")


def _is_consuming(subscriber: Any) -> bool:
    """FastStream's ping stays true once a subscriber has stopped, and `running` once its task has."""
    return (
        subscriber.running
        and not all(task.done() for task in subscriber.tasks)
        and subscriber.consumer.failing_until < time.monotonic()
    )


async def _parse_any_headers(
    record: ConsumerRecord, parse: Callable[[ConsumerRecord], Awaitable[Any]]
) -> Any:
    """FastStream skips a record, unseen, if one of its headers is null or not UTF-8."""
    headers = [(name, (value or b"").decode(errors="replace").encode()) for name, value in record.headers]
    return await parse(replace(record, headers=headers))


async def _leave_undecoded(message: Any) -> Any:
    return message.body


async def _lag_of(consumer: AIOKafkaConsumer | None) -> int:
    partitions = list(consumer.assignment()) if consumer else []
    if not (consumer and partitions):
        return 0
    ends = await consumer.end_offsets(partitions)
    # Not from the committed offset, which stays before a transaction's marker and its aborted records.
    return sum([max(0, ends[each] - await consumer.position(each)) for each in partitions])
