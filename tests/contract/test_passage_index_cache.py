"""Whichever process is asked, and whatever it finds in the store's cache, it searches the same excerpts."""

import asyncio
import random
import shutil
import stat

import pytest

from livingkb_contracts.knowledge.claims import STATEMENT, Claim, Evidence, Source, Value
from livingkb_passages.index import follower, search, segments
from livingkb_passages.index.follower import Follower
from livingkb_runtime.excerpt_encoding import packed_words
from livingkb_store.graph.changes import Entries
from livingkb_store.graph.reader import Excerpt, Revision
from livingkb_store.graph.snapshot import Graph
from livingkb_store.graph.writer import GraphChange
from livingkb_store.sqlite import open_sqlite

WORDS = ["wool", "mill", "dye", "loom", "weir", "kiln"]
QUESTION = [random.Random(0).randbytes(16)], [{("wool",): 1}], 0.1


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    for module, limits in (
        (follower, {"PAGE": 4, "STEP": 12, "SAVE_AFTER": 8}),
        (segments, {"MOST_ROWS": 24}),
        (search, {"EXACT_UP_TO": 10, "CANDIDATES": 4}),
    ):
        for name, value in limits.items():
            monkeypatch.setattr(module, name, value)


def statement(source_id, place):
    chance = random.Random(f"{source_id} {place}")
    text = " ".join([*chance.choices(WORDS, k=3), str(place)])
    said = Evidence(source_id=source_id, version=1, quote=text, start=place, locator="line 1")
    claim = Claim(subject=source_id, property=STATEMENT, object=Value(value=text), evidence=(said,))
    key = said.id_for(claim.id)
    return claim, Excerpt(
        key, key, claim.id, source_id, place, 0, 9, packed_words(text), chance.randbytes(16)
    )


class History:
    """Commits statements, each known by its source and its place, and remembers which were live when."""

    def __init__(self, store):
        self.store, self.live = store, [set()]

    async def commit(self, opening=(), closing=()):
        number, made = len(self.live), [statement(*each) for each in opening]
        name = repr((number, opening))
        await self.store.writer.apply(
            GraphChange(
                Revision(number=number, diff_id=name, attempt=1, step=0, steps=1, time="t"),
                Entries(
                    claims=[claim for claim, _ in made],
                    sources=[Source(id=key, version=1) for key in {key for key, _ in opening}],
                ),
                Entries(claims=[statement(*each)[0] for each in closing]).endings(),
                [excerpt for _, excerpt in made],
            )
        )
        self.live.append(self.live[-1] - set(closing) | set(opening))

    async def add(self, *source_ids, size=6):
        for key in source_ids:
            await self.commit([(key, place) for place in range(size)])
        return self

    async def check(self, process, as_of=None, sources=None):
        """It gives what a fresh index of those excerpts does."""
        snapshot = await Graph(self.store.reader).snapshot(as_of, sources)
        seen = [each for each in self.live[snapshot.revision] if not sources or each[0] in sources]
        opened = [follower.Opened(1, statement(*each)[1]) for each in seen]
        fresh = search.Index(segments.changed([], [], opened))
        assert results(await process.index_at(snapshot)) == results(fresh)

    async def excerpts_read_by_a_new_process(self):
        reader, read = self.store.reader, []
        real = reader.excerpts_opened

        async def counted(*arguments):
            read.extend(page := await real(*arguments))
            return page

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(reader, "excerpts_opened", counted)
            await self.check(Follower())
        return len(read)


def results(index):
    return [list(index.nearest(*QUESTION, count).items()) for count in (3, len(index))] if index else None


async def test_processes_that_share_a_cache_agree_at_every_revision_and_in_every_scope(store):
    chance, history, processes = random.Random(1), History(store), [Follower(), Follower()]
    every = {(key, place) for key in "abc" for place in range(40)}
    for number in range(1, 25):
        live = sorted(history.live[-1])
        closing = chance.sample(live, int(len(live) * chance.choice([0, 0, 0, 0.1, 0.1, 0.6])))
        await history.commit(chance.sample(sorted(every - {*live}), chance.choice([0, 1, 5, 14])), closing)
        asked = chance.sample([*processes, Follower()], chance.randrange(4))
        await asyncio.gather(*(history.check(each, chance.randint(0, number), ["a", "c"]) for each in asked))
        await asyncio.gather(*map(history.check, asked))
    await history.check(processes[0])
    assert await history.excerpts_read_by_a_new_process() < follower.SAVE_AFTER
    assert len(await (await store.reader.index_cache()).names()) < 12


async def test_a_new_process_reads_only_what_has_come_since_the_last_checkpoint(store):
    history = await History(store).add(*"abcdef")
    assert await history.excerpts_read_by_a_new_process() == 36
    assert await history.excerpts_read_by_a_new_process() == 0
    await history.commit([("g", 0)], [("a", 0)])
    assert await history.excerpts_read_by_a_new_process() == 1


async def test_a_checkpoint_may_hold_nothing(store):
    history, process = await History(store).add("a", "b"), Follower()
    await history.check(process)
    await history.commit(closing=sorted(history.live[-1]))
    await history.check(process)
    assert len(await (await store.reader.index_cache()).names()) == 1
    await history.check(Follower())
    await history.check(Follower(), as_of=2)


async def test_a_purge_empties_the_cache_and_what_was_read_before_it_is_not_stored_after(store, stored):
    history, process = await History(store).add("secret", "b", "c"), Follower()
    await history.check(process)
    await history.add("d", "e")
    before, cache = await Graph(store.reader).snapshot(), await store.reader.index_cache()
    assert any(b'"secret"]' in content for content in stored().values())
    await store.writer.erase(Source(id="secret", version=2), before.revision)
    await store.writer.compact()
    await process.index_at(before)
    assert await cache.names() == []
    history.live = [{each for each in live if each[0] != "secret"} for live in history.live]
    await history.check(process)
    await history.check(process, as_of=2)
    assert await cache.names()
    assert not any(b'"secret"]' in content for content in stored().values())


async def test_the_cache_of_an_interrupted_purge_is_not_used(store):
    history = await History(store).add("secret", "b", "c")
    await history.check(Follower())
    await store.writer.erase(Source(id="secret", version=2), 3)
    history.live[-1] -= history.live[1]
    assert await history.excerpts_read_by_a_new_process() == 12


async def test_a_file_of_several_megabytes_comes_back_whole(store):
    cache, content = await store.reader.index_cache(), random.Random(0).randbytes(5_000_000)
    assert (await cache.write("large", content, 0))[:] == (await cache.read("large"))[:] == content
    await cache.delete(["large", "unknown"])
    assert (await cache.names(), await cache.read("large")) == ([], b"")


class Killed(BaseException):
    pass


@pytest.mark.parametrize("whole_files", range(5))
async def test_a_process_may_be_killed_while_it_writes_any_file(store, whole_files, monkeypatch):
    history, kind = await History(store).add(*"abcdef"), type(await store.reader.index_cache())
    write, turns = kind.write, iter(range(whole_files, -1, -1))

    async def dying(cache, name, content, erasures):
        if next(turns):
            return await write(cache, name, content, erasures)
        await write(cache, name, content[: len(content) - 9], erasures)
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(kind, "write", dying)
        await history.check(Follower())
    assert await history.excerpts_read_by_a_new_process() == 36 - 12 * (whole_files // 2)
    assert await history.excerpts_read_by_a_new_process() == 0


@pytest.mark.parametrize("damage", [lambda whole: b"", lambda whole: whole[:-1], lambda whole: whole[::-1]])
async def test_any_file_that_is_damaged_is_made_again(tmp_path, damage):
    async with open_sqlite(tmp_path) as store:
        history = await History(store).add(*"abcdefghij")
        await history.check(Follower())
        for number in range(3):
            file = sorted((tmp_path / "passage-index").iterdir())[number]
            file.write_bytes(damage(file.read_bytes()))
            assert await history.excerpts_read_by_a_new_process() > 0
            await history.add(f"k{number}", size=12)
            await history.check(Follower())
            assert await history.excerpts_read_by_a_new_process() == 0


async def test_the_cache_of_another_history_is_replaced(tmp_path):
    async with open_sqlite(tmp_path / "one") as one, open_sqlite(tmp_path / "other") as other:
        await (await History(one).add(*"abcdef")).check(Follower())
        shutil.copytree(tmp_path / "one" / "passage-index", tmp_path / "other" / "passage-index")
        history = await History(other).add(*"uvwx")
        assert [await history.excerpts_read_by_a_new_process() for _ in range(2)] == [24, 0]


async def test_the_cache_is_its_owners_alone(tmp_path):
    async with open_sqlite(tmp_path) as store:
        await (await History(store).add(*"abc")).check(Follower())
    folder = tmp_path / "passage-index"
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert {stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()} == {0o600}


async def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, caplog):
    (tmp_path / "passage-index").touch()
    async with open_sqlite(tmp_path) as store:
        await (await History(store).add(*"abcdef")).check(Follower())
    assert caplog.text.count("The passage index cannot be cached") == 1
