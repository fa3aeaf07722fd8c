"""Every service as its own process, on real Kafka and real Neo4j."""

import asyncio
import json
import os
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import httpx
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer

import livingkb
from livingkb_contracts.messages import DEAD_LETTERS
from livingkb_store.neo4j import open_neo4j
from tests.support import growing, workload
from tests.support.agents import GIVE_UP_SECONDS, eventually, fact, knowledge

CONSUMED = [
    f"kb.{name}"
    for name in (
        "submitted",
        "accepted",
        "extracted",
        "linked",
        "proposed",
        "collected",
        "decisions",
        "failed",
    )
]


@asynccontextmanager
async def tapping(cluster, topics, *, repeat=False):
    """A producer, and the records of `topics`. With `repeat`, each is also produced a second time."""
    heard = []
    consumer = AIOKafkaConsumer(
        *(cluster.prefix + topic for topic in topics),
        bootstrap_servers=cluster.kafka,
        auto_offset_reset="earliest",
    )

    async def tap():
        async for record in consumer:
            if repeat and "repeated" not in dict(record.headers):
                headers = [*record.headers, ("repeated", b"yes")]
                await producer.send_and_wait(record.topic, record.value, record.key, headers=headers)
            heard.append(record)

    async with (
        consumer,
        AIOKafkaProducer(bootstrap_servers=cluster.kafka, max_request_size=2**24) as producer,
    ):
        task = asyncio.create_task(tap())
        try:
            yield producer, heard
            assert not task.done(), task.exception()
        finally:
            task.cancel()


async def handled(cluster, service):
    """How many messages the service's present process has finished."""
    async with httpx.AsyncClient(timeout=60) as http:
        metrics = (await http.get(f"{cluster.urls[service]}/metrics")).text
    return sum(
        map(float, re.findall(r'^livingkb_messages_total{outcome="done".* (\S+)$', metrics, re.MULTILINE))
    )


async def kill_and_restart(process):
    process.kill()
    process.start()
    await asyncio.to_thread(process.wait_until_ready)


async def kill_when_busy(cluster, service, before):
    async def busy():
        return await handled(cluster, service) >= before + 2

    await eventually(busy)
    await kill_and_restart(cluster.processes[service])


async def test_duplicates_and_kills_leave_what_a_clean_embedded_run_leaves(cluster, tmp_path):
    *small, table = workload.sources(tmp_path)
    async with (
        tapping(cluster, CONSUMED, repeat=True) as (_, heard),
        livingkb.open_async(cluster.urls["console"]) as kb,
        open_neo4j(cluster.neo4j.uri, cluster.neo4j.auth) as store,
    ):
        for source in small:
            await kb.ingest(**source, approve=True)
        workers = {name: await handled(cluster, name) for name in ("extractor", "linker", "writer", "commit")}
        diff = await kb.ingest(**table, wait=False)
        await asyncio.gather(
            kill_and_restart(cluster.processes["console"]),
            *(kill_when_busy(cluster, name, before) for name, before in workers.items()),
        )
        assert (await kb.wait(diff.diff_id)).status == "pending"

        approving = asyncio.create_task(kb.approve(diff.diff_id))
        await eventually(lambda: store.reader.revisions_of(diff.diff_id, 1))
        cluster.processes["commit"].kill()
        assert not (await store.reader.revisions_of(diff.diff_id, 1))[-1].last, (
            "the commit ended before the kill"
        )
        await asyncio.gather(*(kill_and_restart(cluster.processes[name]) for name in ("commit", "answer")))
        assert (await approving).status == "committed"

        async with livingkb.open_async(cluster.urls["answer"]) as gateway:
            assert (await knowledge(store), await workload.answers(gateway)) == await workload.clean_run(
                tmp_path
            )
    repeated = {
        record.topic.removeprefix(cluster.prefix) for record in heard if "repeated" in dict(record.headers)
    }
    assert repeated == set(CONSUMED) - {"kb.submitted", "kb.failed"}
    assert (
        cluster.neo4j.query("MATCH (e:Evidence) WITH e.id AS id, count(*) AS n WHERE n > 1 RETURN id") == []
    )


async def test_an_outside_producer_gets_past_poison_on_every_partition_in_one_trace(cluster):
    trace_id = "4bf92f3577b34da6a3ce929d0e0e4736"
    body = {"diff_id": "order-1", "source_id": "crm", "facts": [fact("Mill", "headquarters", "Avik")]}
    async with (
        tapping(cluster, ["kb.committed", DEAD_LETTERS]) as (producer, heard),
        livingkb.open_async(cluster.urls["console"]) as kb,
    ):
        for topic in CONSUMED:
            for partition in range(3):
                headers = [("traceparent", b"\xff")]
                await producer.send_and_wait(
                    cluster.prefix + topic, b"\xff{", b"poison", partition, headers=headers
                )
        headers = [("traceparent", f"00-{trace_id}-00f067aa0ba902b7-01".encode())]
        await producer.send_and_wait(
            f"{cluster.prefix}kb.submitted", json.dumps(body).encode(), b"order-1", headers=headers
        )
        await eventually(lambda: kb.diffs(["pending"]))
        assert (await kb.approve("order-1")).trace_id == trace_id

        def on(topic):
            return [record.value for record in heard if record.topic == cluster.prefix + topic]

        await eventually(lambda: on("kb.committed") and len(on(DEAD_LETTERS)) >= 3 * len(CONSUMED))
        (failed,) = await eventually(lambda: kb.diffs(["failed"]))
    assert (failed.diff_id, "is not valid" in failed.error.reason) == ("poison", True)
    assert set(on(DEAD_LETTERS)) == {b"\xff{"}
    committed = json.loads(on("kb.committed")[0])
    assert (committed["diff_id"], committed["entity_ids"]) == ("order-1", ["avik", "mill"])
    assert cluster.neo4j.query(
        """MATCH (s:Entity)<-[:SUBJECT]-(c:Claim {property: 'headquarters'})-[:OBJECT]->(o:Entity),
        (c)<-[:SUPPORTS]-(:Evidence)-[:FROM]->(source:Source) RETURN s.id, o.id, source.id"""
    ) == [{"s.id": "mill", "o.id": "avik", "source.id": "crm"}]

    def trace():
        return {
            span.span_id: (service, span)
            for service, span in cluster.spans
            if span.trace_id.hex() == trace_id
        }

    expected = {("console", "intake"), ("console", "submit"), ("console", "decide"), ("commit", "collector")}
    expected |= {(name, name) for name in ("extractor", "linker", "writer", "commit")}
    expected |= {("commit", "store writer.apply"), ("linker", "store reader.head")}
    await eventually(
        lambda: (
            {(service.removeprefix("livingkb-"), span.name) for service, span in trace().values()} >= expected
        )
    )
    assert [span.name for _, span in trace().values() if span.parent_span_id not in trace()] == ["intake"]
    (decision,) = await eventually(lambda: [span for _, span in cluster.spans if "/decision" in span.name])
    assert [link.trace_id.hex() for link in decision.links] == [trace_id]


async def test_a_gap_is_gathered_for_and_kafka_takes_requests_too(cluster, site, providers):
    await asyncio.to_thread(growing.grow, site, providers, "--url", cluster.urls["console"])
    providers.articles["Lorne Ferry"] = "Lorne Ferry crosses the firth."
    requests = [
        {"diff_id": "too-many", "request": "999 sources on wool"},
        {"diff_id": "ferry", "request": "Lorne Ferry"},
    ]
    async with (
        tapping(cluster, ["kb.gathered", "kb.failed"]) as (producer, heard),
        livingkb.open_async(cluster.urls["console"]) as kb,
    ):
        for request in requests:
            await producer.send_and_wait(f"{cluster.prefix}kb.gather", json.dumps(request).encode(), b"one")
        await eventually(lambda: len(heard) >= 2)
        replies = {record.key: json.loads(record.value) for record in heard}
        assert "LIVINGKB_MAX_SOURCES" in replies[b"too-many"]["reason"]
        diff = await kb.wait(replies[b"ferry"]["fetched_content"][0]["diff_id"])
        assert (diff.status, diff.title, diff.requested_by) == ("pending", "Lorne Ferry", "topic:kb.gather")
        await run_the_example_producer(cluster, kb)


async def run_the_example_producer(cluster, kb):
    settings = {"LIVINGKB_KAFKA": cluster.kafka, "LIVINGKB_KAFKA_PREFIX": cluster.prefix}
    example = Path(__file__).parents[2] / "examples" / "kafka_producer.py"
    producer = await asyncio.create_subprocess_exec(
        sys.executable, example, env=os.environ | settings, stdout=asyncio.subprocess.PIPE
    )

    async def its_diff():
        return [diff for diff in await kb.diffs(["pending"]) if diff.diff_id.startswith("example-")]

    await kb.approve((await eventually(its_diff))[0].diff_id)
    printed, _ = await asyncio.wait_for(producer.communicate(), GIVE_UP_SECONDS)
    assert (producer.returncode, b"kb.committed" in printed, b"pellam_works" in printed) == (0, True, True)
