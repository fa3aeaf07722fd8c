"""What outside producers and real clusters do, on Kafka itself."""

import os
import subprocess
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

import pytest
from aiokafka import AIOKafkaProducer, codec
from aiokafka.admin import AIOKafkaAdminClient

from deploy import servers
from deploy.processes import LOOPBACK, accepts, free_ports
from livingkb_contracts.messages import TOPICS
from livingkb_runtime.bus.kafka import KafkaBus
from livingkb_runtime.settings.model import Settings
from tests.contract.test_bus import TOPIC, listen, started
from tests.support import servers as test_servers
from tests.support.agents import eventually

# A producer leaves a batch as it is unless compression shrinks it.
VALUE = b"wool " * 1_000


async def send(settings, value, **options):
    async with AIOKafkaProducer(bootstrap_servers=settings.kafka, **options) as producer:
        await producer.send_and_wait(settings.kafka_prefix + TOPIC, value, b"key")


async def test_a_batch_in_any_of_kafkas_codecs_is_read(kafka_settings):
    bus, codecs = KafkaBus(kafka_settings), ["gzip", "lz4", "snappy", "zstd"]
    heard = listen(bus)
    async with started(bus):
        for name in codecs:
            await send(kafka_settings, VALUE + name.encode(), compression_type=name)
        await eventually(lambda: len(heard) == len(codecs))
        assert await bus.healthy()
    assert [record.value for record in heard] == [VALUE + name.encode() for name in codecs]


async def test_an_aborted_transaction_is_neither_delivered_nor_counted_as_lag(kafka_settings):
    bus, topic = KafkaBus(kafka_settings), kafka_settings.kafka_prefix + TOPIC
    heard = listen(bus)

    async def caught_up():
        return await bus.lag() == {"listener": 0}

    async with (
        started(bus),
        AIOKafkaProducer(bootstrap_servers=kafka_settings.kafka, transactional_id=topic) as producer,
    ):
        for value in (b"aborted", b"committed", b"aborted"):
            await producer.begin_transaction()
            await producer.send_and_wait(topic, value, b"key")
            await (producer.abort_transaction() if value == b"aborted" else producer.commit_transaction())
        await eventually(lambda: heard)
        await eventually(caught_up)
    assert [record.value for record in heard] == [b"committed"]


async def test_a_consumer_that_cannot_read_a_batch_makes_the_bus_unhealthy(kafka_settings, monkeypatch):
    creator, bus = KafkaBus(kafka_settings), KafkaBus(kafka_settings)
    heard = listen(bus)

    async def unhealthy():
        return not await bus.healthy()

    async with started(creator):
        await send(kafka_settings, VALUE, compression_type="lz4")
    monkeypatch.setattr(codec, "has_lz4", lambda: False)
    monkeypatch.setattr("livingkb_runtime.bus.kafka.GRACE_SECONDS", 0)
    async with started(bus):
        await eventually(unhealthy)
        monkeypatch.setattr(bus._subscribers["listener"].consumer, "failing_until", 0)
        assert await bus.healthy()
    assert heard == []


async def test_topics_that_exist_are_not_created_again(kafka_settings, monkeypatch):
    async with started(KafkaBus(kafka_settings)):
        await send(kafka_settings, VALUE)  # The broker has learnt of the topics by then.
    monkeypatch.delattr(AIOKafkaAdminClient, "create_topics")
    async with started(bus := KafkaBus(kafka_settings)):
        assert await bus.healthy()


def another_broker(first, number, port):
    """It joins the cluster of the process `first`."""
    home, data = first.folder / f"broker{number}", first.folder / "kafka" / "data"
    *java, main, properties = first.command
    home.mkdir()
    listener = f"CLIENTS://{LOOPBACK}:{port}"
    (home / "server.properties").write_text(
        f"{Path(properties).read_text()}process.roles=broker\nnode.id={number}\nlog.dirs={home / 'data'}\n"
        f"listeners={listener}\nadvertised.listeners={listener}\n"
    )
    cluster = next(line for line in (data / "meta.properties").read_text().split() if "cluster.id" in line)
    formatting = ["kafka.tools.StorageTool", "format", f"--cluster-id={cluster.partition('=')[2]}"]
    subprocess.run(
        [*java, *formatting, "-c", home / "server.properties"], check=True, stdout=subprocess.DEVNULL
    )
    command = [*java, main, os.fspath(home / "server.properties")]
    return replace(first, name=home.name, command=command, ready=lambda: accepts(port))


@pytest.fixture
def three_brokers(tmp_path):
    controller, *ports = free_ports(4)
    first = servers.kafka(tmp_path, ports[0], controller)
    others = [another_broker(first, number, port) for number, port in enumerate(ports[1:], start=2)]
    with test_servers.started(first, *others):
        yield f"{LOOPBACK}:{ports[0]}"
        for broker in (*others, first):
            broker.kill()  # An orderly stop would wait to hand its partitions over.


async def test_topics_get_three_replicas_on_three_brokers_unless_told_otherwise(three_brokers):
    admin = AIOKafkaAdminClient(bootstrap_servers=three_brokers)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(admin.close)
        await admin.start()

        async def all_joined():
            return len((await admin.describe_cluster())["brokers"]) == 3

        async def replicas():
            topics = await admin.describe_topics()
            found = {
                (each["topic"][:4], len(part["replicas"])) for each in topics for part in each["partitions"]
            }
            return len(topics) == 2 * len(TOPICS) and found

        await eventually(all_joined)
        for told in ({"kafka_prefix": "auto"}, {"kafka_prefix": "told", "kafka_replication": 2}):
            async with started(KafkaBus(Settings(kafka=three_brokers, kafka_partitions=1, **told))):
                pass
        assert await eventually(replicas) == {("auto", 3), ("told", 2)}
