"""What both adapters of the bus must do, alone and under the delivery wrapper."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from aiokafka import AIOKafkaProducer

from livingkb_contracts.errors import InvalidInput, Unavailable
from livingkb_contracts.limits import Limits
from livingkb_contracts.messages import DEAD_LETTERS, TOPICS, Decided, Failed
from livingkb_runtime.bus.consumer import Stage, encode
from livingkb_runtime.bus.kafka import KafkaBus
from livingkb_runtime.bus.memory import InProcessBus
from livingkb_runtime.bus.port import BusRecord
from livingkb_runtime.bus.runner import running
from tests.support.agents import eventually

TOPIC = Decided.topic


@pytest.fixture(params=["in-process", "kafka"])
def bus(request):
    return (
        InProcessBus()
        if request.param == "in-process"
        else KafkaBus(request.getfixturevalue("kafka_settings"))
    )


@asynccontextmanager
async def started(bus):
    try:
        await bus.start()
        yield
    finally:
        await bus.stop()


def listen(bus, topic=TOPIC, group="listener"):
    heard = []

    async def handler(record):
        heard.append(record)

    bus.subscribe(topic, group, handler)
    return heard


def decided(diff_id):
    return encode(Decided(diff_id=diff_id, attempt=1), Limits(), None)


async def test_each_group_gets_every_record_in_order_for_each_key(bus):
    groups = [listen(bus, group="one"), listen(bus, group="two")]
    async with started(bus):
        await bus.publish([BusRecord(TOPIC, f"key{n % 5}", str(n).encode()) for n in range(40)])
        await eventually(lambda: all(len(heard) == 40 for heard in groups))
        assert await bus.healthy()
    for heard in groups:
        assert [int(record.value) for record in heard if record.key == "key3"] == list(range(3, 40, 5))


async def test_a_large_binary_value_arrives_with_its_key_and_headers(bus):
    heard, value = listen(bus), bytes(range(256)) * 12_000
    async with started(bus):
        await bus.publish([BusRecord(TOPIC, "ключ", value, {"traceparent": "é"})])
        (record,) = await eventually(lambda: heard)
    assert (record.topic, record.key, record.value, record.headers["traceparent"]) == (
        TOPIC,
        "ключ",
        value,
        "é",
    )


async def test_a_record_comes_again_until_its_handler_succeeds(bus):
    seen = []

    async def handler(record):
        seen.append(record.value)
        if len(seen) < 3:
            raise RuntimeError("not yet")

    bus.subscribe(TOPIC, "group", handler)
    async with started(bus):
        await bus.publish([BusRecord(TOPIC, "key", b"first"), BusRecord(TOPIC, "key", b"second")])
        await eventually(lambda: b"second" in seen)
    assert seen == [b"first", b"first", b"first", b"second"]


async def test_stopping_lets_a_running_handler_finish_and_publish(bus):
    events = []

    async def handler(record):
        events.append("began")
        await asyncio.sleep(0.5)
        await bus.publish([BusRecord(Failed.topic, "key", b"reply")])
        events.append("ended")

    bus.subscribe(TOPIC, "group", handler)
    async with started(bus):
        await bus.publish([BusRecord(TOPIC, "key", b"work")])
        await eventually(lambda: events)
    assert events == ["began", "ended"]
    assert not await bus.healthy()


async def test_a_passing_fault_is_waited_out_and_never_dead_lettered(bus):
    dead, tries = listen(bus, DEAD_LETTERS), []

    async def agent(message):
        tries.append(message.diff_id)
        if len(tries) < 5:
            raise Unavailable("the store is down")
        return []

    async with running(bus, [Stage("stage", Decided, agent)], None, Limits()):
        await bus.publish([decided("d"), BusRecord(TOPIC, "d", b"marks the end")])
        await eventually(lambda: dead)
    assert (tries, [record.value for record in dead]) == (["d"] * 5, [b"marks the end"])


@pytest.mark.parametrize(
    ("error", "tries", "reason"),
    [(InvalidInput("bad row"), 1, "bad row"), (KeyError("bug"), 3, "KeyError: 'bug'")],
)
async def test_a_lasting_fault_is_reported_and_dead_lettered(bus, error, tries, reason):
    dead, failed, seen = listen(bus, DEAD_LETTERS), listen(bus, Failed.topic, "failures"), []

    async def agent(message):
        seen.append(message)
        raise error

    async with running(bus, [Stage("stage", Decided, agent)], None, Limits()):
        await bus.publish([decided("d")])
        await eventually(lambda: dead and failed)
    assert len(seen) == tries
    assert Failed.model_validate_json(failed[0].value) == Failed(
        diff_id="d", attempt=1, stage="stage", reason=reason
    )
    assert (dead[0].value, dead[0].headers["topic"], dead[0].headers["reason"]) == (
        decided("d").value,
        TOPIC,
        reason,
    )


async def test_poison_does_not_hold_up_the_records_behind_it(bus):
    dead, seen = listen(bus, DEAD_LETTERS), []
    poison = [
        b"\xff\xfe{",
        b"",
        b"[" * 100_000,
        b"[]",
        b'{"diff_id": 7}',
        b'{"diff_id": "d", "schema_version": 2}',
    ]

    async def agent(message):
        seen.append(message.diff_id)
        return []

    async with running(bus, [Stage("stage", Decided, agent)], None, Limits()):
        newer = json.dumps({"diff_id": "d", "a_field_from_a_later_release": 1}).encode()
        await bus.publish([BusRecord(TOPIC, "d", value) for value in (*poison, newer)])
        await eventually(lambda: seen and len(dead) == len(poison))
    assert (seen, [record.value for record in dead]) == (["d"], poison)


async def test_kafka_topics_have_several_partitions_and_take_any_record(kafka_settings):
    bus = KafkaBus(kafka_settings)
    heard = listen(bus)
    async with started(bus), AIOKafkaProducer(bootstrap_servers=kafka_settings.kafka) as producer:
        for topic in TOPICS:
            assert await producer.partitions_for(kafka_settings.kafka_prefix + topic) == {0, 1, 2}
        headers = [("binary", b"\xff\xfe"), ("null", None), ("reply_to", b"nowhere")]
        await producer.send_and_wait(kafka_settings.kafka_prefix + TOPIC, None, key=b"\xff", headers=headers)
        (record,) = await eventually(lambda: heard)
    assert (record.key, record.value) == ("\ufffd", b"")


async def test_a_kafka_group_resumes_after_its_last_handled_record(kafka_settings):
    first, second = KafkaBus(kafka_settings), KafkaBus(kafka_settings)
    heard_first, heard_second = [], listen(second)

    async def handler(record):
        heard_first.append(record.value)
        if record.value == b"unfinished":
            raise RuntimeError("interrupted")

    first.subscribe(TOPIC, "listener", handler)
    async with started(first):
        await first.publish(
            [BusRecord(TOPIC, "key", value) for value in (b"handled", b"unfinished", b"unseen")]
        )
        await eventually(lambda: b"unfinished" in heard_first)
    async with started(second):
        await eventually(lambda: len(heard_second) >= 2)
    assert [record.value for record in heard_second] == [b"unfinished", b"unseen"]


async def test_lag_counts_the_records_that_wait_behind_a_slow_handler(bus):
    began, may_end = asyncio.Event(), asyncio.Event()

    async def handler(record):
        began.set()
        await may_end.wait()

    async def caught_up():
        return await bus.lag() == {"slow": 0}

    bus.subscribe(TOPIC, "slow", handler)
    async with started(bus):
        await bus.publish([BusRecord(TOPIC, "key", b"work")] * 4)
        await began.wait()
        assert (await bus.lag())["slow"] in (3, 4)  # Kafka counts the one in hand.
        may_end.set()
        await eventually(caught_up)


async def test_a_consumer_that_has_stopped_makes_the_bus_unhealthy(bus):
    async def handler(record):
        raise asyncio.CancelledError

    async def unhealthy():
        return not await bus.healthy()

    listen(bus, group="sound")
    bus.subscribe(TOPIC, "doomed", handler)
    async with started(bus):
        assert await bus.healthy()
        await bus.publish([BusRecord(TOPIC, "key", b"work")])
        await eventually(unhealthy)
