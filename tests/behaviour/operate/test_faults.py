"""Duplicates, reordering and interruptions at chosen points leave what a clean run leaves."""

import asyncio
import json
import random
from dataclasses import replace

import pytest

from livingkb import WrongState
from livingkb_contracts.messages import Committed, Failed, Proposed, Submitted
from livingkb_runtime.bus.memory import InProcessBus
from livingkb_runtime.bus.outbox import resume_unfinished
from livingkb_runtime.bus.port import BusRecord
from tests.contract.test_bus import listen
from tests.support import workload
from tests.support.agents import agents_on, eventually, fact, give, knowledge, values

FIRMS = [fact(f"Firm {n}", "industry", "wool") for n in range(1_200)]


class StutteringBus(InProcessBus):
    """Delivers every record at once, and again at some later moment."""

    def __init__(self):
        super().__init__()
        self.chance, self.echoes = random.Random(7), []

    async def publish(self, records):
        await super().publish(records)
        self.echoes += [asyncio.create_task(self.echo(record)) for record in records]

    async def echo(self, record):
        await asyncio.sleep(self.chance.random())
        await super().publish([record])


class BreakingWriter:
    """Stops for good, or raises, at one step of a commit."""

    def __init__(self, writer, step, error=None):
        self.writer, self.step, self.error, self.reached = writer, step, error, False

    async def take_back(self, last):
        await self.writer.take_back(last)

    async def apply(self, change):
        if change.revision.step == self.step:
            self.reached = True
            if self.error:
                raise self.error
            await self.writer.apply(change)
            raise asyncio.CancelledError
        return await self.writer.apply(change)


@pytest.mark.models
async def test_every_message_twice_and_out_of_order_changes_nothing(store, tmp_path):
    bus = StutteringBus()
    async with agents_on(store, bus) as kb:
        for source in workload.sources(tmp_path):
            await kb.ingest(**source, approve=True)
        while not all(echo.done() for echo in bus.echoes):
            await asyncio.gather(*bus.echoes)
        assert [diff.status for diff in await kb.diffs()] == ["committed"] * 3
        replies = await workload.answers(kb)
    assert (await knowledge(store), replies) == await workload.clean_run(tmp_path)


@pytest.mark.parametrize("step", [0, 2], ids=["first step", "last step"])
async def test_an_interrupted_commit_is_finished_before_the_next_begins(store, step):
    writer = BreakingWriter(store.writer, step)
    async with agents_on(replace(store, writer=writer)) as kb:
        large = await kb.ingest(facts=FIRMS, source_id="large")
        small = await kb.ingest(facts=[fact("Mill", "industry", "flax")], source_id="small")
        approving = asyncio.create_task(kb.approve(large.diff_id))
        await eventually(lambda: writer.reached and kb.assembly.graph.reader.revision(step + 1))
        approving.cancel()
    async with agents_on(store) as kb:
        assert (await kb.approve(small.diff_id)).revision == 4
        await resume_unfinished(kb.assembly.diff_repo)
        assert (await kb.wait(large.diff_id)).revision == 3
        assert len((await kb.ask("What is the industry of Firm 1199?")).citations) == 1


@pytest.mark.slow
async def test_a_commit_that_fails_midway_blocks_nothing_and_resumes_on_retry(store):
    writer = BreakingWriter(store.writer, 1, RuntimeError("the disk is on fire"))
    async with agents_on(replace(store, writer=writer)) as kb:
        failed = await kb.ingest(facts=FIRMS, approve=True)
        assert (failed.status, failed.error.stage) == ("failed", "commit")
        await give(kb, "small", fact("Mill", "industry", "flax"))
        writer.step = None
        assert (await kb.retry(failed.diff_id)).revision == 4
        assert await values(kb, "What is the industry of Firm 1199?") == ["wool"]


@pytest.mark.parametrize("by_hand", [False, True], ids=["at the start", "on retry"])
async def test_parts_lost_with_the_bus_are_sent_again(store, by_hand):
    async with agents_on(store, services=["console", "extractor"]) as kb:
        diff = await kb.ingest(facts=FIRMS, wait=False)

        async def sent():
            return not (await store.records.get(diff.diff_id)).owed

        await eventually(sent)
    async with agents_on(store) as kb:
        await (kb.retry(diff.diff_id) if by_hand else resume_unfinished(kb.assembly.diff_repo))
        assert (await kb.wait(diff.diff_id)).counts.claims == len(FIRMS)


class Producer:
    def __init__(self, kb, bus):
        self.kb, self.bus = kb, bus

    async def send(self, diff_id, **body):
        await self.bus.publish(
            [BusRecord(Submitted.topic, diff_id, json.dumps({"diff_id": diff_id, **body}).encode())]
        )

    async def settle(self, diff_id, **body):
        await self.send(diff_id, **body)
        await eventually(lambda: self.kb.assembly.diff_repo.records.get(diff_id))
        return await self.kb.wait(diff_id)


@pytest.fixture
async def producer(store):
    bus = InProcessBus()
    committed, failed = listen(bus, Committed.topic), listen(bus, Failed.topic)
    async with agents_on(store, bus) as kb:
        outside = Producer(kb, bus)
        outside.committed, outside.failed = committed, failed
        yield outside


async def test_a_producer_hears_of_its_commit_and_can_retract(producer):
    await producer.settle("one", facts=FIRMS[:1], source_id="s", an_unknown_field=1)
    await producer.kb.approve("one")
    (record,) = await eventually(lambda: producer.committed)
    announced = json.loads(record.value)
    assert [announced[key] for key in ("diff_id", "source_id", "revision", "entity_ids")] == [
        "one",
        "s",
        1,
        ["firm_0"],
    ]
    assert (await producer.settle("two", source_id="s", retract=True)).counts.withdrawn == 1


async def test_a_lower_version_is_superseded_and_the_same_content_is_no_new_work(producer):
    assert (await producer.settle("v5", facts=FIRMS[:1], source_id="s", version=5)).status == "pending"
    assert (await producer.settle("v9", facts=FIRMS[:1], source_id="s", version=9)).status == "unchanged"
    assert (await producer.settle("v7", facts=FIRMS[:2], source_id="s", version=7)).status == "superseded"


async def test_a_reused_diff_id_fails_visibly_and_spares_the_first(producer):
    first = await producer.settle("one", facts=FIRMS[:1])
    await producer.send("one", facts=FIRMS[:2])
    (record,) = await eventually(lambda: producer.failed)
    assert "already used for other content" in json.loads(record.value)["reason"]
    await producer.settle("marks-the-end", text=7)
    assert await producer.kb.diff("one") == first


async def test_an_unreadable_submission_has_a_status_and_can_be_sent_again(producer):
    failed = await producer.settle("one", text="a", facts=[])
    assert (failed.status, failed.error.stage, "exactly one" in failed.error.reason) == (
        "failed",
        "intake",
        True,
    )
    with pytest.raises(WrongState, match="send it again"):
        await producer.kb.retry("one")
    await producer.send("one", facts=FIRMS[:1])
    await eventually(lambda: producer.kb.diffs(["pending"]))


async def test_garbage_under_a_sound_diffs_key_does_not_fail_it(store):
    bus = InProcessBus()
    async with agents_on(store, bus, services=["console", "commit"]) as kb:
        diff = await kb.ingest(facts=FIRMS[:1], wait=False)
        await bus.publish(
            [BusRecord(Proposed.topic, key, b"garbage") for key in (diff.diff_id, "marks-the-end")]
        )
        await eventually(lambda: store.records.get("marks-the-end"))
        assert (await kb.diff(diff.diff_id)).status == "received"
