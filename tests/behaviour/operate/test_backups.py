"""A dump holds the whole KB, and a restore gives it back or changes nothing."""

import asyncio
import gzip
import io
import json
import zlib
from dataclasses import replace

import pytest

from livingkb import InvalidInput, LivingKBError, NotFound, Unavailable, WrongState
from livingkb_contracts.messages import Committed
from livingkb_runtime.bus.memory import InProcessBus
from livingkb_store.backup.staging import SHELVES
from livingkb_store.records.api_keys import ApiKeys, hashed
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.sqlite import open_sqlite
from tests.fixtures.make import live_a_little
from tests.support.agents import agents_on, eventually, fact, give, values
from tests.support.dumps import exported, kb_in, lines_of, sealed

pytestmark = pytest.mark.models

ODD = 'Ölmühle "№ 5"\u2028\x85\\ 𠮷'


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    async def make():
        async with kb_in(tmp_path_factory.mktemp("dumped")) as kb:
            await live_a_little(kb)
            await give(kb, ODD, fact(ODD, "industry", ODD))
            await kb.gaps()
            return await exported(kb)

    return asyncio.run(make())


async def is_empty(store):
    return not (
        (await store.reader.head()).revision
        or await store.records.pages("", limit=1)
        or await store.records.find(["committed", "pending", "rejected"], limit=1)
        or await store.records.gaps(0, 1)
    )


async def test_a_dump_moves_to_either_store_and_back_unchanged(dump, kb, store, tmp_path):
    restored = await kb.restore(io.BytesIO(dump))
    assert (restored.revisions, restored.gaps) == ((await store.reader.head()).revision, 1)
    assert await store.records.pages(SHELVES, limit=1) == []
    assert await exported(kb) == dump
    await kb.export(tmp_path / "moved.jsonl.gz")
    async with kb_in(tmp_path / "back") as back:
        await back.restore(tmp_path / "moved.jsonl.gz")
        assert await exported(back) == dump
        for format in ("cards", "turtle", "csv"):
            assert await exported(back, format) == await exported(kb, format)
    assert all(json.loads(line) for line in dump.decode().splitlines())


async def test_a_restored_kb_is_the_one_that_was_dumped(tmp_path):
    async with kb_in(tmp_path / "first") as first, kb_in(tmp_path / "second") as second:
        await live_a_little(first)
        gaps = await first.gaps()
        restored = await second.restore(io.BytesIO(await exported(first)))
        assert (await second.diffs(), await second.gaps()) == (await first.diffs(), gaps)
        assert await second.sources() == await first.sources()
        assert await second.history("Lorne Ferry") == await first.history("Lorne Ferry")
        for revision in range(restored.revisions + 1):
            for question in ("Who founded Calder Mill?", "Why is wet cloth pounded for hours?"):
                assert await second.ask(question, as_of=revision) == await first.ask(question, as_of=revision)


async def test_any_shelf_is_carried_and_no_line_is_long(quick_kb, tmp_path):
    large = json.dumps({"text": '𠮷"\n' * 400_000}, ensure_ascii=False, separators=(",", ":")).encode()
    pages = {0: zlib.compress(large, 1), 1: b"", 2: bytes(range(256)), 7: zlib.compress(b"null", 1)}
    await quick_kb.assembly.diff_repo.records.put("of/a later release", pages)
    dump = await exported(quick_kb)
    assert max(map(len, dump.splitlines())) <= 1_000_000 < len(large)
    async with kb_in(tmp_path / "other") as other:
        await other.restore(io.BytesIO(dump))
        carried = await other.assembly.diff_repo.records.pages("", limit=9)
        assert {page.number: page.body for page in carried} == pages


def without_line(number):
    return lambda dump: b"".join(line for n, line in enumerate(dump.splitlines(True), 1) if n != number)


SPOILED = {
    "line 1: this is not a dump": lambda dump: b'{"subject": "a", "property": "b", "object": "c"}\n',
    "this is not a dump": lambda dump: b"",
    "not a dump": lambda dump: b"\xff" * 3_000_000,
    "line 1: the dump is in format 99.*upgrade": lambda dump: dump.replace(
        b'"format":', b'"format":99,"x":', 1
    ),
    r"line \d+: the dump is cut short: it stops in the middle": lambda dump: dump[:-20],
    "cut short: its last line is missing": lambda dump: b"".join(dump.splitlines(True)[:-1]),
    "cut short: its gzip data": lambda dump: gzip.compress(dump)[:-20],
    "gzip data is damaged": lambda dump: gzip.compress(dump)[:-8] + bytes(8),
    "do not match its checksum": lambda dump: dump.replace(b"1874", b"1875", 1),
    r'it had \d+ "opened" lines': without_line(3),
    "line 2: it belongs to no revision": without_line(2),
    "line 2: it is not valid JSON": lambda dump: dump.replace(b'{"revision"', b"{revision", 1),
    "line 2: revision 5 stands where 1 belongs": lambda dump: dump.replace(b'"number":1', b'"number":5', 1),
    r"line \d+: the diff is not valid: status": lambda dump: dump.replace(b'"rejected"', b'"lost"'),
    'has no "spell" lines': lambda dump: sealed([*lines_of(dump), ("spell", 1)]),
    "more after the dump's end": lambda dump: dump + dump,
    "longer than any": lambda dump: dump.splitlines(True)[0] + b"x" * 3_000_000,
}


@pytest.mark.parametrize("cause", SPOILED)
async def test_a_bad_dump_is_refused_and_leaves_the_kb_empty(dump, tmp_path, cause):
    async with open_sqlite(tmp_path) as store, agents_on(store) as kb:
        with pytest.raises(InvalidInput, match=cause):
            await kb.restore(io.BytesIO(SPOILED[cause](dump)))
        assert await is_empty(store)


async def test_only_an_empty_kb_takes_a_dump(dump, quick_kb):
    await quick_kb.ingest(facts=[fact("Mill", "industry", "flax")])
    before = await exported(quick_kb)
    with pytest.raises(WrongState, match="not empty"):
        await quick_kb.restore(io.BytesIO(dump))
    assert await exported(quick_kb) == before


async def test_a_key_goes_with_the_dump_and_never_meets_another_there(quick_kb, tmp_path):
    key, secret = await ApiKeys(quick_kb.assembly.diff_repo.records).create("crm")
    dump = await exported(quick_kb)
    assert secret.encode() not in dump
    async with kb_in(tmp_path / "empty") as empty, kb_in(tmp_path / "keyed") as keyed:
        await empty.restore(io.BytesIO(dump))
        assert await ApiKeys(empty.assembly.diff_repo.records).by_hash() == {hashed(secret): key}
        await ApiKeys(keyed.assembly.diff_repo.records).create("wiki")
        with pytest.raises(WrongState, match="no API key"):
            await keyed.restore(io.BytesIO(dump))


async def test_a_submission_that_comes_during_the_upload_wins(dump, quick_kb, monkeypatch):
    staging = quick_kb.assembly.staging
    place = staging.place

    async def after_a_submission(order):
        await quick_kb.assembly.diff_repo.save(DiffRecord(diff_id="first", status="failed"))
        await place(order)

    monkeypatch.setattr(staging, "place", after_a_submission)
    with pytest.raises(WrongState, match="not empty"):
        await quick_kb.restore(io.BytesIO(dump))
    assert [kind for kind, _ in lines_of(await exported(quick_kb))] == ["livingkb_dump", "diff", "end"]
    assert await quick_kb.assembly.diff_repo.records.pages(SHELVES, limit=1) == []


class Breaking:
    """A port, one of whose methods fails from its third call on."""

    def __init__(self, port, method):
        self.port, self.method, self.calls = port, method, 0

    def __getattr__(self, name):
        self.calls += name == self.method
        if name == self.method and self.calls > 2:
            raise RuntimeError("the disk is on fire")
        return getattr(self.port, name)


@pytest.mark.parametrize(("port", "method"), [("writer", "apply"), ("records", "save")])
async def test_a_half_restored_kb_is_closed_until_the_restore_is_run_again(dump, store, port, method):
    async with agents_on(replace(store, **{port: Breaking(getattr(store, port), method)})) as kb:
        with pytest.raises(LivingKBError, match=r"stopped halfway.*on fire"):
            await kb.restore(io.BytesIO(dump))
    assert (await store.reader.head()).revision >= 2
    async with agents_on(store) as kb:
        submission = give(kb, "new", fact("Mill", "industry", "flax"))
        for call in (kb.ask("Who founded Calder Mill?"), submission, kb.diffs(), kb.sources(), exported(kb)):
            with pytest.raises(Unavailable, match="being restored"):
                await call
        with pytest.raises(WrongState, match="half-restored from another dump"):
            await kb.restore(io.BytesIO(sealed(lines_of(dump)[:1])))
        await kb.restore(io.BytesIO(dump))
        assert await exported(kb) == dump


async def test_replicas_of_commit_restore_together(dump, store):
    async with agents_on(store) as kb, agents_on(store, services=["commit"]):
        await kb.restore(io.BytesIO(dump))
        assert await exported(kb) == dump


async def test_diffs_in_progress_resume_and_old_commits_are_not_announced(tmp_path):
    async with open_sqlite(tmp_path / "old") as store:
        async with agents_on(store) as kb:
            old = await give(kb, "old", fact("Mill", "industry", "flax"))
            approved = await kb.ingest(facts=[fact("Mill", "founded", "1874")])
        await kb.assembly.diff_repo.update(
            old.diff_id, lambda now: now.model_copy(update={"owed": "committed"})
        )
        async with agents_on(store, services=["console"]) as kb:
            received = await kb.ingest(facts=[fact("Mill", "products", "linen")], wait=False)
            deciding = asyncio.create_task(kb.approve(approved.diff_id))
            await eventually(lambda: kb.diffs(["approved"]))

            async def all_sent():
                return not await store.records.owing(["parts", "decision"], 1)

            await eventually(all_sent)
            deciding.cancel()
            dump = await exported(kb)
    bus, announced = InProcessBus(), []

    async def listen(record):
        announced.append(record.key)

    bus.subscribe(Committed.topic, "outsider", listen)
    async with open_sqlite(tmp_path / "new") as store, agents_on(store, bus) as kb:
        await kb.restore(io.BytesIO(dump))
        assert (await kb.wait(received.diff_id)).status == "pending"
        assert (await kb.wait(approved.diff_id)).status == "committed"
        await eventually(lambda: announced)
    assert announced == [approved.diff_id]


async def test_a_dump_is_consistent_whatever_is_committed_meanwhile(quick_kb, tmp_path, monkeypatch):
    during = await quick_kb.ingest(facts=[fact("Mill", "industry", "flax")])
    after = await quick_kb.ingest(facts=[fact("Mill", "founded", "1874")])
    diff_repo = quick_kb.assembly.diff_repo
    read_all = diff_repo.all

    async def overtaken(*arguments):
        monkeypatch.undo()
        async for record in read_all(*arguments):
            yield record
        await quick_kb.approve(during.diff_id)

    monkeypatch.setattr(diff_repo, "all", overtaken)
    export = await quick_kb.assembly.console.exporter.export("dump")
    await quick_kb.approve(after.diff_id)
    unseen = await give(quick_kb, "unseen", fact("Mill", "products", "linen"))
    async with kb_in(tmp_path / "other") as other:
        await other.restore(io.BytesIO(b"".join([chunk async for chunk in export.chunks])))
        assert (await other.wait(during.diff_id)).revision == export.revision == 1
        assert await values(other, "When was Mill founded?") == []
        assert (await other.approve(after.diff_id)).revision == 2
        with pytest.raises(NotFound):
            await other.diff(unseen.diff_id)


async def test_an_export_that_a_purge_overtakes_fails_and_spares_the_last_backup(
    quick_kb, tmp_path, monkeypatch
):
    backup, exporter = tmp_path / "backups" / "kb.jsonl", quick_kb.assembly.console.exporter
    backup.parent.mkdir()
    backup.write_text("the last backup")
    export = await exporter.export("dump")
    late = await give(quick_kb, "late", fact("Mill", "industry", "flax"))
    await quick_kb.assembly.diff_repo.update(
        late.diff_id, lambda now: now.model_copy(update={"kind": "purge"})
    )
    monkeypatch.setattr(type(exporter), "export", lambda *_: asyncio.sleep(0, export))
    with pytest.raises(Unavailable, match="purged during the export"):
        await quick_kb.export(backup)
    assert [path.read_text() for path in backup.parent.iterdir()] == ["the last backup"]
