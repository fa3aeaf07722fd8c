"""What both adapters of the records must do."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from deploy.processes import free_ports
from livingkb import InvalidInput, Unavailable
from livingkb_contracts.diffs.review import Decision
from livingkb_contracts.knowledge.claims import Source
from livingkb_store.format_version import CURRENT
from livingkb_store.neo4j import open_neo4j
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.sqlite import open_sqlite


def record(diff_id, version=1, source_id="a", status="received", **more):
    return DiffRecord(diff_id=diff_id, status=status, source=Source(id=source_id, version=version), **more)


async def test_a_record_comes_back_whole(store):
    saved = record(
        "d", decisions={1: Decision(decision="approve", digest="x", exclude=["c"])}, owed="decision"
    )
    assert await store.records.save(saved)
    assert await store.records.get("d") == saved
    assert await store.records.get("other") is None


async def test_an_id_or_a_sources_version_is_taken_only_once(store):
    assert await store.records.save(record("d"))
    assert not await store.records.save(record("d", version=2))
    assert not await store.records.save(record("e"))
    assert await store.records.save(record("e", source_id="b"))


async def test_records_that_intake_set_aside_take_no_version(store):
    for saved in (record("d"), record("e", version=2), record("f", version=0), record("g", version=0)):
        assert await store.records.save(saved)
    assert (await store.records.latest("a")).diff_id == "e"
    assert await store.records.latest("b") is None


async def test_a_save_needs_the_serial_before_it(store):
    await store.records.save(record("d"))
    assert not await store.records.save(record("d", serial=3))
    assert await store.records.save(record("d", serial=2, status="pending"))
    assert not await store.records.save(record("d", serial=2, status="failed"))
    assert (await store.records.get("d")).status == "pending"


async def test_concurrent_updates_all_count(store, open_store):
    await store.records.save(record("d"))
    async with open_store() as other:
        ledgers = [DiffRepository(store.records), DiffRepository(other.records)] * 5
        await asyncio.gather(
            *(
                diff_repo.update("d", lambda now: now.model_copy(update={"parts": now.parts + 1}))
                for diff_repo in ledgers
            )
        )
    assert (await store.records.get("d")).parts == 10


async def test_records_are_found_by_status_and_source_oldest_first(store):
    saved = [record("z", 1), record("y", 2, status="pending"), record("x", 1, "b"), record("w", 3)]
    for each in reversed(saved):
        await store.records.save(each)
    saved.sort(key=lambda each: each.order)
    received = [each for each in saved if each.status == "received"]
    assert await store.records.find(["received"], limit=2) == received[:2]
    assert await store.records.find(["received"], after=received[1].order, limit=2) == received[2:]
    assert {
        each.diff_id for each in await store.records.find(["received", "pending"], source_id="a", limit=9)
    } == set("zyw")


async def test_a_debt_is_listed_until_it_is_cleared(store):
    await store.records.save(record("d", owed="parts"))
    assert [each.diff_id for each in await store.records.owing(["parts", "decision"], 9)] == ["d"]
    assert await store.records.owing(["committed"], 9) == []
    await store.records.save(record("d", serial=2))
    assert await store.records.owing(["parts"], 9) == []


async def test_the_first_page_written_stands(store):
    large = bytes(range(256)) * 8_000
    await store.records.put("shelf", {0: b"first", 2: large})
    await store.records.put("shelf", {0: b"second", 1: b""})
    assert [await store.records.page("shelf", number) for number in range(4)] == [b"first", b"", large, None]
    assert (await store.records.count("shelf"), await store.records.count("other")) == (3, 0)


async def test_sqlite_refuses_a_newer_format(tmp_path):
    with closing(sqlite3.connect(tmp_path / "graph.sqlite")) as connection:
        connection.execute(f"PRAGMA user_version = {CURRENT + 1}")
    with pytest.raises(InvalidInput, match=f"is in format {CURRENT + 1}"):
        async with open_sqlite(tmp_path):
            pass


async def test_neo4j_refuses_a_newer_format(empty_neo4j):
    empty_neo4j.query("CREATE (:Head {id: 'head', format: $format})", format=CURRENT + 1)
    with pytest.raises(InvalidInput, match=f"is in format {CURRENT + 1}"):
        async with open_neo4j(empty_neo4j.uri, empty_neo4j.auth):
            pass


async def test_a_neo4j_that_is_down_is_a_passing_fault():
    with pytest.raises(Unavailable):
        async with open_neo4j(f"bolt://127.0.0.1:{free_ports(1)[0]}"):
            pass


async def test_pages_are_listed_by_shelf_and_number_under_a_prefix(store):
    for shelf in ("a", "b/1", "b/2", "c"):
        await store.records.put(shelf, {10: b"y", 2: b"x"})
    first = await store.records.pages("b/", limit=3)
    assert first == [("b/1", 2, b"x"), ("b/1", 10, b"y"), ("b/2", 2, b"x")]
    assert await store.records.pages("b/", ("b/2", 2), limit=3) == [("b/2", 10, b"y")]
    assert len(await store.records.pages("", limit=99)) == 8
