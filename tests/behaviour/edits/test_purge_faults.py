"""A purge among crashes, late messages and work that is under way."""

import asyncio
import json
from dataclasses import replace

import pytest

from livingkb import InvalidInput, Unavailable
from livingkb_contracts.messages import Submitted
from livingkb_runtime.bus.memory import InProcessBus
from livingkb_runtime.bus.outbox import resume_unfinished
from livingkb_runtime.bus.port import BusRecord
from livingkb_store.backup.dump import Dumper
from livingkb_store.sqlite import open_sqlite
from tests.behaviour.edits.test_purging import BIRTHPLACE, BORN, LEAK, WORDS
from tests.support.agents import agents_on, eventually, fact, give, values
from tests.support.dumps import exported
from tests.support.traces import files_in, found_in

RIVAL = fact("Mara Quist", "place_of_birth", "Avik")


class Stopping:
    """A port that does `instead` once, before the first call of a method that `when` accepts."""

    def __init__(self, port, method, instead, when=lambda *_: True):
        self.port, self.method, self.instead, self.when, self.reached = port, method, instead, when, False

    def __getattr__(self, name):
        async def call(*arguments):
            if not self.reached and self.when(*arguments):
                self.reached = True
                await self.instead()
            return await getattr(self.port, name)(*arguments)

        return call if name == self.method else getattr(self.port, name)


class RecordingBus(InProcessBus):
    def __init__(self):
        super().__init__()
        self.sent, self.handled = [], 0

    def subscribe(self, topic, group, handler):
        async def counting(record):
            await handler(record)
            self.handled += 1

        super().subscribe(topic, group, counting)

    async def publish(self, records):
        self.sent += records
        await super().publish(records)

    def is_idle(self):
        return self.handled == sum(len(self._queues.get(record.topic, ())) for record in self.sent)


async def crash():
    raise asyncio.CancelledError


def submitted(diff_id, **fields):
    message = {"diff_id": diff_id, "source_id": "leak", "facts": LEAK, **fields}
    return BusRecord(Submitted.topic, diff_id, json.dumps(message).encode(), {})


@pytest.mark.parametrize(
    ("port", "method"),
    [("writer", "amend"), ("records", "overwrite"), ("records", "discard_shelf"), ("writer", "compact")],
)
async def test_an_interrupted_purge_is_finished_before_the_next_commit(store, stored, port, method):
    stopping = Stopping(getattr(store, port), method, crash)
    async with agents_on(replace(store, **{port: stopping})) as kb:
        await give(kb, "leak", *LEAK)
        await give(kb, "rival", RIVAL)
        waiting = await kb.ingest(facts=[RIVAL | {"object": "Brea"}], source_id="waiting")
        other = await kb.ingest(facts=[fact("Pellam", "industry", "flax")], source_id="other")
        purge = await kb.purge("leak")
        approving = asyncio.create_task(kb.approve(purge.diff_id))
        await eventually(lambda: stopping.reached)
        approving.cancel()
    async with agents_on(store) as kb:
        assert (await kb.approve(other.diff_id)).status == "committed"
        assert (await kb.diff(purge.diff_id)).status == "committed"
        assert len((await kb.wait(waiting.diff_id)).conflicts) == 1
        assert found_in(stored(), WORDS) == {}


async def test_a_purge_that_failed_while_erasing_outlasts_later_versions_and_is_retried(tmp_path):
    async def fail():
        raise InvalidInput("the disk is on fire")

    async with open_sqlite(tmp_path) as store:
        failing = Stopping(store.writer, "erase", fail)
        async with agents_on(replace(store, writer=failing)) as kb:
            await give(kb, "leak", *LEAK)
            purge = await kb.purge("leak", approve=True)
            await give(kb, "leak", RIVAL)
            assert (await kb.diff(purge.diff_id)).status == "failed"
            assert (await kb.retry(purge.diff_id)).status == "committed"
            assert await values(kb, BIRTHPLACE) == ["Avik"]
            assert found_in(files_in(tmp_path), WORDS) == {}


async def test_every_stage_drops_a_late_message_and_writes_nothing(store, stored):
    bus = RecordingBus()
    async with agents_on(store, bus) as kb:
        await bus.publish([submitted("first", version=5)])
        await eventually(lambda: store.records.get("first"))
        await kb.approve("first")
        failure = {"diff_id": "first", "attempt": 1, "stage": "linker", "reason": "Zorvax"}
        late = [*bus.sent, BusRecord("kb.failed", "first", json.dumps(failure).encode(), {})]
        assert len({record.topic for record in late}) >= 7
        await kb.purge("leak", approve=True)
        await eventually(lambda: _owes_nothing(store))
        await eventually(bus.is_idle)
        before, sent = await exported(kb), len(bus.sent)

        await bus.publish(late)
        await eventually(bus.is_idle)
        assert (bus.sent[sent:], await exported(kb)) == (late, before)

        await bus.publish([submitted("outdated", version=4)])
        await eventually(bus.is_idle)
        assert (await kb.diff("outdated")).purged
        assert found_in(stored(), WORDS) == {}
        await bus.publish([submitted("newer", version=6)])
        await eventually(lambda: store.records.get("newer"))
        assert (await kb.approve("newer")).status == "committed"


async def _owes_nothing(store):
    return not await store.records.owing(["committed", "decision", "parts"], 1)


@pytest.mark.parametrize(("source_id", "claim"), [("leak", BORN), ("rival", RIVAL)])
async def test_what_an_agent_shelves_after_the_purge_has_gone_by_is_deleted(tmp_path, source_id, claim):
    """A second process is about to shelve a review: of the source itself, or one that quotes it."""
    going_on, bus = asyncio.Event(), RecordingBus()
    async with open_sqlite(tmp_path) as store:
        async with agents_on(store) as kb:
            await give(kb, "leak", *LEAK)
        held = Stopping(store.records, "put", going_on.wait, lambda shelf, _: shelf.startswith("review/"))
        async with agents_on(replace(store, records=held), bus) as slow:
            diff = await slow.ingest(facts=[claim], source_id=source_id, wait=False)
            await eventually(lambda: held.reached)
            async with agents_on(store) as kb:
                purging = asyncio.create_task(kb.purge("leak", approve=True))
                while not purging.done():
                    # Either outbox may take a debt, and the slow process would sit on it.
                    await resume_unfinished(kb.assembly.diff_repo)
                    await asyncio.wait([purging], timeout=0.3)
                assert purging.result().status == "committed"
                going_on.set()
                diff = await kb.wait(diff.diff_id)
                await eventually(bus.is_idle)
        assert (diff.status, diff.conflicts) == ("superseded" if source_id == "leak" else "pending", [])
        assert found_in(files_in(tmp_path), WORDS) == {}


async def test_parts_that_intake_stored_but_never_recorded_go_too(tmp_path):
    bus = RecordingBus()
    async with open_sqlite(tmp_path) as store, agents_on(store, bus) as kb:
        await bus.publish([submitted("taken", facts=[RIVAL]), submitted("taken")])
        await eventually(bus.is_idle)
        assert found_in(files_in(tmp_path), WORDS)
        await kb.purge("leak", approve=True)
        assert found_in(files_in(tmp_path), WORDS) == {}


async def test_an_export_fails_if_a_purge_that_was_under_way_erases_meanwhile(tmp_path):
    going_on = asyncio.Event()
    async with open_sqlite(tmp_path) as store:
        held = Stopping(store.writer, "erase", going_on.wait)
        async with agents_on(replace(store, writer=held)) as kb:
            await give(kb, "leak", *LEAK)
            purging = asyncio.create_task(kb.purge("leak", approve=True))
            await eventually(lambda: held.reached)
            export = await Dumper(store.reader, kb.assembly.diff_repo).dump()
            going_on.set()
            await purging
            with pytest.raises(Unavailable, match="purged during the export"):
                [chunk async for chunk in export.chunks]
