"""What outside producers do, on Kafka itself."""

from aiokafka import AIOKafkaProducer, codec

from livingkb_runtime.bus.kafka import KafkaBus
from tests.contract.test_bus import TOPIC, listen, started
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
