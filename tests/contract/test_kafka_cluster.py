"""On three brokers that enforce ACLs. The last test leaves two."""

from contextlib import suppress
from dataclasses import replace

import pytest
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from livingkb_contracts.errors import InvalidInput, Unavailable
from livingkb_contracts.messages import TOPICS, Submitted
from livingkb_runtime.bus.dead_letters import DeadLetters
from livingkb_runtime.bus.kafka import KafkaBus
from livingkb_runtime.bus.port import BusRecord
from livingkb_store.sqlite import open_sqlite
from tests.contract.test_bus import TOPIC, listen, started
from tests.support.agents import agents_on, eventually, fact, give, values
from tests.support.brokers import running_brokers

READ, WRITE, JOIN = ("Read", "topic", "kb."), ("Write", "topic", "kb."), ("Read", "group", "livingkb.")
LEAST_RIGHTS = [READ, WRITE, JOIN]


@pytest.fixture(scope="module")
def three_brokers(tmp_path_factory):
    with running_brokers(tmp_path_factory.mktemp("brokers")) as brokers:
        yield brokers


async def make_topics(brokers, prefix, **settings):
    """As an administrator. Returns each topic's partitions."""
    async with brokers.admin() as admin:

        async def all_joined():
            return len((await admin.describe_cluster())["brokers"]) == 3

        async def made():
            topics = [each for each in await admin.describe_topics() if each["topic"].startswith(prefix)]
            return len(topics) == len(TOPICS) and {each["topic"]: each["partitions"] for each in topics}

        await eventually(all_joined)
        settings = {"kafka_prefix": prefix, "kafka_partitions": 1} | settings
        async with started(KafkaBus(brokers.as_admin(**settings))):
            return await eventually(made)


async def grant(brokers, prefix, rights):
    for operation, resource, start in rights:
        await brokers.allow(operation, resource, prefix + start)


@pytest.mark.parametrize(("told", "replicas", "in_sync"), [(None, 3, "2"), (2, 2, "1")])
async def test_topics_get_three_replicas_unless_told_otherwise(three_brokers, told, replicas, in_sync):
    topics = await make_topics(three_brokers, f"{told}.", kafka_replication=told)
    assert {len(each["replicas"]) for partitions in topics.values() for each in partitions} == {replicas}
    asked = ConfigResource(ConfigResourceType.TOPIC, f"{told}.{TOPIC}", {"min.insync.replicas": None})
    async with three_brokers.admin() as admin:
        (reply,) = await admin.describe_configs([asked])
    assert reply.resources[0][-1][0][:2] == ("min.insync.replicas", in_sync)


async def test_without_the_right_to_create_them_the_missing_topics_are_named(three_brokers):
    await grant(three_brokers, "none.", LEAST_RIGHTS)
    with pytest.raises(InvalidInput, match=r"may not create.*max\.message\.bytes=16100000") as caught:
        async with started(KafkaBus(three_brokers.as_user(kafka_prefix="none."))):
            pass
    assert all(f"none.{topic}" in str(caught.value) for topic in TOPICS)


async def test_the_least_rights_do_for_a_whole_kb_and_its_dead_letters(three_brokers, tmp_path, caplog):
    await grant(three_brokers, "least.", LEAST_RIGHTS)
    await make_topics(three_brokers, "least.")
    settings = three_brokers.as_user(kafka_prefix="least.")
    async with open_sqlite(tmp_path) as store, agents_on(store, bus := KafkaBus(settings)) as kb:
        await give(kb, "a", fact("Calder Mill", "founded", "1874"))
        assert await values(kb, "When was Calder Mill founded?") == ["1874"]
        await bus.publish([BusRecord(Submitted.topic, "bad", b"not JSON")])
        letters = DeadLetters(settings, store.records, kb.retry)

        async def dead():
            return [each async for each in letters]

        (first,) = await eventually(dead)
        await letters.replay(*first)
        assert await bus.healthy()
        assert set(await bus.lag()) >= {"intake", "commit"}
    assert "Authoriz" not in caplog.text


async def bus_that_lacks(right, brokers):
    prefix = f"no{right[0]}{right[1]}."
    await grant(brokers, prefix, [each for each in LEAST_RIGHTS if each != right])
    await make_topics(brokers, prefix)
    return KafkaBus(brokers.as_user(kafka_prefix=prefix)), prefix


async def test_a_service_that_may_not_read_its_topic_is_not_ready(three_brokers):
    bus, _ = await bus_that_lacks(READ, three_brokers)
    listen(bus)

    async def unhealthy():
        return not await bus.healthy()

    async with started(bus):
        await eventually(unhealthy)


async def test_a_service_that_may_not_join_its_group_says_so(three_brokers):
    bus, _ = await bus_that_lacks(JOIN, three_brokers)
    listen(bus)
    with pytest.raises(Unavailable, match=r"Read its groups.*livingkb\.listener"):
        async with started(bus):
            pass


async def test_a_service_that_may_not_write_says_so_and_goes_on_once_it_may(three_brokers):
    await grant(three_brokers, "other.", [WRITE])  # Which is all that an idempotent producer needs to start.
    bus, prefix = await bus_that_lacks(WRITE, three_brokers)
    heard, records = listen(bus), [BusRecord(TOPIC, "key", b"wool")]

    async def published():
        with suppress(Unavailable):
            await bus.publish(records)
            return True

    async with started(bus):
        with pytest.raises(Unavailable, match="Write its topics"):
            await bus.publish(records)
        await grant(three_brokers, prefix, [WRITE])
        await eventually(published)
        await eventually(lambda: heard)


async def test_nothing_is_lost_when_a_broker_is_killed_and_a_service_starts_without_it(three_brokers):
    await grant(three_brokers, "down.", LEAST_RIGHTS)
    topics = await make_topics(three_brokers, "down.", kafka_partitions=3)
    assert 3 in {each["leader"] for each in topics[f"down.{TOPIC}"]}
    dead_first = replace(three_brokers, user_ports=three_brokers.user_ports[::-1])
    bus, late = (KafkaBus(dead_first.as_user(kafka_prefix="down.")) for _ in range(2))
    groups = [listen(bus), listen(late, group="late")]
    records = [BusRecord(TOPIC, f"key{number}", str(number).encode()) for number in range(60)]

    def has_all(heard):
        return {each.value for each in heard} == {each.value for each in records}

    async with started(bus):
        await bus.publish(records[:30])
        await eventually(lambda: groups[0])
        three_brokers.processes[2].kill()
        await bus.publish(records[30:])
        async with started(late):
            await eventually(lambda: all(map(has_all, groups)))
            assert await late.healthy()
        await eventually(bus.healthy)
