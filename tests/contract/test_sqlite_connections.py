"""No commit overlaps another connection's checkpoint, which SQLite before 3.51.3 can be corrupted by."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from livingkb import Unavailable
from livingkb_store.sqlite import database, open_sqlite
from livingkb_store.sqlite.database import SqliteDatabase

WRITE_FROM_ANOTHER_PROCESS = """
import asyncio, pathlib, sys
from livingkb_store.sqlite import database
database._LOCK_WAIT_SECONDS = 0
records = database.SqliteDatabase(pathlib.Path(sys.argv[1]), "records")
asyncio.run(records.write(lambda db: db.execute("DELETE FROM pages").rowcount))
"""


@pytest.fixture
async def records(tmp_path):
    async with open_sqlite(tmp_path) as store:
        await store.records.put("shelf", {0: b"kept"})
    with closing(SqliteDatabase(tmp_path, "records")) as opened:
        yield opened


def write_from_another_process(folder):
    command = [sys.executable, "-c", WRITE_FROM_ANOTHER_PROCESS, folder]
    return subprocess.run(command, capture_output=True, text=True)


async def test_no_process_writes_between_a_commit_and_its_checkpoint(records, tmp_path):
    def commit_and_look(db):
        db.execute("COMMIT")  # SQLite's own lock is now free, as it is during the checkpoint.
        return write_from_another_process(tmp_path)

    assert "Unavailable" in (await records.write(commit_and_look)).stderr
    assert records.read("SELECT body FROM pages") == [{"body": b"kept"}]
    assert write_from_another_process(tmp_path).returncode == 0
    assert records.read("SELECT body FROM pages") == []


async def test_a_compaction_and_a_commit_exclude_each_other(records, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_LOCK_WAIT_SECONDS", 0)
    async with open_sqlite(tmp_path) as store:
        with records._sole_writer():
            with pytest.raises(Unavailable):
                await store.records.compact()
            with pytest.raises(Unavailable):
                await store.records.put("shelf", {1: b""})
        await store.records.compact()


async def test_a_long_read_cannot_write_round_the_lock(records):
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        await records.aside(lambda db: db.execute("DELETE FROM pages").rowcount)


async def test_a_commit_is_flushed_through_the_drive_s_cache(records):
    def settings(db):
        return [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]

    assert await records.write(settings) == [2, 1]


async def test_a_program_may_read_the_file_with_sqlite3_while_it_is_open(records, tmp_path):
    with closing(sqlite3.connect(tmp_path / "records.sqlite")) as db:
        db.execute("SELECT * FROM pages").fetchall()
    await records.write(lambda db: db.execute("INSERT INTO pages VALUES ('shelf', 1, x'')").rowcount)
    count = "import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute('SELECT count(*) FROM pages'))"
    seen = subprocess.check_output([sys.executable, "-c", count, tmp_path / "records.sqlite"], text=True)
    assert seen.strip() == "(2,)"
