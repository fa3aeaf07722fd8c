"""No reader sees part of a diff: while it is applied, after it has failed, or as of then."""

import asyncio
import csv
import io
import random
from collections import Counter
from dataclasses import replace

import pytest

from livingkb import InvalidInput
from livingkb_documents import drafts
from tests.support.agents import agents_on, clean, eventually, fact, give, values
from tests.support.dumps import exported, kb_in

BORN_IN_AVIK = "How many people were born in Avik?"


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    """So that a few facts take several transactions."""
    monkeypatch.setattr(drafts, "FACTS_PER_PART", 3)


class WatchedWriter:
    """Calls `between` after each step that is not a diff's last."""

    def __init__(self, writer, between):
        self.writer, self.between = writer, between

    def __getattr__(self, name):
        return getattr(self.writer, name)

    async def apply(self, *changes):
        return all([await self.step(change) for change in changes])

    async def step(self, change):
        applied = await self.writer.apply(change)
        if applied and not change.revision.last:
            await self.between(change.revision)
        return applied


def people(count):
    return [fact(f"Person {n}", "place_of_birth", "Avik") for n in range(count)]


def firms(year, numbers=range(10)):
    return [fact(f"Firm {n}", "founded", year) for n in numbers]


async def years(kb, **options):
    return Counter(each.object.value for each in (await kb.query(property="founded", **options)).items)


async def all_that_readers_see(kb):
    rows = csv.DictReader(io.StringIO((await exported(kb, "csv")).decode("utf-8-sig")))
    dump = await exported(kb)
    return {
        "count": await values(kb, BORN_IN_AVIK),
        "firm": await values(kb, "When was Firm 0 founded?"),
        "years": await years(kb),
        "export": sorted(row["claim_id"] for row in rows),
        "dump": dump.count(b'{"opened":'),
        "history": [event.diff_id for event in await kb.history()],
        "card's history": [event.diff_id for event in await kb.history("Firm 0")],
        "sources": [(source.id, source.version) for source in await kb.sources()],
        "ontology": await kb.ontology(),
        "check": (await clean(kb)).revision,
    }


async def test_nothing_changes_for_readers_until_the_last_step(store):
    seen = []

    async def look(_):
        seen.append(await all_that_readers_see(kb))

    async with agents_on(store) as kb:
        await give(kb, "a", *firms("1900"))
    async with agents_on(replace(store, writer=WatchedWriter(store.writer, look))) as kb:
        before = await all_that_readers_see(kb)
        diff = await give(kb, "a", *firms("1950"), fact("Firm 0", "motto", "Onward"), *people(4))
        assert seen == [before] * 4
        assert (await years(kb), await values(kb, BORN_IN_AVIK)) == ({"1950": 10}, ["4"])
        for revision in range(before["check"], diff.revision):
            reply = await kb.ask("When was Firm 0 founded?", as_of=revision)
            assert (reply.values, reply.revision) == (["1900"], before["check"])
            assert await values(kb, BORN_IN_AVIK, as_of=revision) == []
        assert await years(kb, as_of=(await store.reader.revision(diff.revision - 1)).time) == {"1900": 10}


async def test_a_commit_that_is_cut_off_shows_nothing_and_then_all(store):
    async def die(revision):
        if revision.step == 1:
            raise asyncio.CancelledError

    async with agents_on(replace(store, writer=WatchedWriter(store.writer, die))) as kb:
        diff = await kb.ingest(facts=people(12))
        approving = asyncio.create_task(kb.approve(diff.diff_id))
        await eventually(lambda: store.reader.revision(2))
        approving.cancel()
    async with agents_on(store) as kb:
        assert (await kb.ask(BORN_IN_AVIK)).status == "card_missing"
        with pytest.raises(InvalidInput, match="there is no revision 2"):
            await kb.ask(BORN_IN_AVIK, as_of=2)
        await give(kb, "next", *firms("1900", [0]))
        assert await values(kb, BORN_IN_AVIK) == ["12"]


class FailingWriter(WatchedWriter):
    """Raises before each step for which `fails` is true."""

    def __init__(self, writer, fails):
        self.writer, self.fails = writer, fails

    async def step(self, change):
        if self.fails(change.revision):
            raise RuntimeError("the disk is on fire")
        await asyncio.sleep(0.002)
        return await self.writer.apply(change)


async def test_a_diff_that_fails_midway_is_taken_back_before_the_next(store, tmp_path):
    writer = FailingWriter(store.writer, lambda revision: False)
    async with agents_on(replace(store, writer=writer)) as kb:
        await give(kb, "a", *firms("1900"))
        before, writer.fails = await all_that_readers_see(kb), lambda revision: revision.step == 4
        revised = [fact("Firm 0", "motto", "Onward"), *firms("1950"), *people(4)]
        failed = await kb.ingest(facts=revised, source_id="a", approve=True)
        assert (failed.status, await all_that_readers_see(kb)) == ("failed", before)
        await give(kb, "b", fact("Person 0", "place_of_birth", "Avik"))
        assert (await years(kb), await values(kb, BORN_IN_AVIK)) == ({"1900": 10}, ["1"])
        assert "motto" not in (await kb.ontology()).properties
        async with kb_in(tmp_path / "copy") as copy:
            await copy.restore(io.BytesIO(await exported(kb)))
            assert await all_that_readers_see(copy) == await all_that_readers_see(kb)
        writer.fails = lambda revision: False
        assert (await kb.retry(failed.diff_id)).status == "committed"
        assert (await years(kb), await values(kb, BORN_IN_AVIK)) == ({"1950": 10}, ["4"])
        await clean(kb)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
async def test_concurrent_readers_only_ever_see_whole_diffs(store, seed):
    """Each version of a source gives its firms a year of its own, so a part of it shows in the count."""
    chance, sizes, doomed, seen = random.Random(seed), {}, {}, []
    writer = FailingWriter(store.writer, lambda revision: doomed.get(revision.diff_id) == revision.step)

    async def write(source):
        for version in range(4):
            year = str(1000 + 100 * source + version)
            sizes[year] = chance.randint(4, 14)
            numbers = chance.sample(range(100 * source, 100 * source + 16), sizes[year])
            diff = await kb.ingest(facts=firms(year, numbers), source_id=f"source {source}")
            if chance.random() < 0.3:
                doomed[diff.diff_id] = chance.randrange(1, diff.progress.total)
            diff = await kb.approve(diff.diff_id)
            if diff.status == "failed" and chance.random() < 0.5:
                del doomed[diff.diff_id]
                diff = await kb.retry(diff.diff_id)
            if diff.status == "committed" and chance.random() < 0.3:
                await (
                    kb.undo(diff.diff_id, approve=True)
                    if version % 2
                    else kb.retract(diff.source_id, approve=True)
                )

    async def read(past):
        while True:
            head = await store.reader.head()
            found = await years(kb, as_of=past and past.randint(0, head.revision))
            seen.append((head.written > head.revision, found))
            await asyncio.sleep(0)

    async with agents_on(replace(store, writer=writer)) as kb:
        readers = [asyncio.create_task(read(past)) for past in (None, random.Random(seed))]
        await asyncio.gather(write(1), write(2))
        assert not any(reader.done() for reader in readers)
        for reader in readers:
            reader.cancel()
        head = await store.reader.head()
        seen += [(False, await years(kb, as_of=revision)) for revision in range(head.revision + 1)]
        await clean(kb)
    assert any(is_midway for is_midway, _ in seen)
    for _, found in seen:
        assert found == {year: sizes[year] for year in found}
        assert len({year[:2] for year in found}) == len(found)
