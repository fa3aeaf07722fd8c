"""One SQLite file: reads on the event loop, which take microseconds, and writes in a thread."""

import asyncio
import re
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import repeat
from operator import itemgetter
from pathlib import Path
from typing import Any, TypeVar

from livingkb_contracts.errors import InvalidInput, Unavailable
from livingkb_store import format_version
from livingkb_store.graph.rows import Row
from livingkb_store.graph.scope import read_scope
from livingkb_store.graph.snapshot import LongRead, read_pace
from livingkb_store.permissions import PRIVATE_FILE

T = TypeVar("T")

_PASSING = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
}
_HEX = re.compile(r"(?:[0-9a-f]{2})*")
_LOCK_WAIT_SECONDS = 30
# The writer's and the reader's. A cache only grows as it is used.
_LARGE_CACHES_KIB, _SMALL_CACHES_KIB = (80_000, 32_000), (4_000, 4_000)
_name_of = itemgetter(0)
# In steps of SQLite's virtual machine. A brief read gives some hundreds of rows at most.
_STEPS_PER_CHECK, _CHECKS_IF_BRIEF = 1_000, 10


def connect(path: Path, cache_kib: int = 32_000) -> sqlite3.Connection:
    # SQLite would create it for all to read. It gives the log and its index the mode of this file.
    with suppress(FileExistsError):
        path.touch(PRIVATE_FILE, exist_ok=False)
    connection = sqlite3.connect(
        path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync stops at the drive's cache.
    connection.execute(f"PRAGMA cache_size = -{cache_kib}")
    connection.create_function("in_scope", 1, _in_scope)
    connection.create_function("unhex", 1, _unhex, deterministic=True)
    return connection


def _unhex(text: str) -> bytes | None:
    """An id as it is stored. SQLite has its own only from 3.41, which also takes capitals."""
    return bytes.fromhex(text) if _HEX.fullmatch(text) else None


def _in_scope(source_id: str) -> bool:
    """A function, so that a query costs the same however many sources are hidden."""
    scope = read_scope.get()
    return scope is None or scope.holds(source_id)


def format_of(connection: sqlite3.Connection) -> int:
    """0 for a file that has no tables yet."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


@contextmanager
def opening(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise InvalidInput(f"cannot open {path}: {error}") from error


class SqliteDatabase:
    def __init__(self, folder: Path, name: str, *, is_scattered: bool = False) -> None:
        """If its reads and writes are scattered all over its indexes, it gets large caches."""
        self.folder = folder
        self._path = folder / f"{name}.sqlite"
        self._writing = threading.Lock()
        with opening(self._path):
            sizes = _LARGE_CACHES_KIB if is_scattered else _SMALL_CACHES_KIB
            self._writer, self._reader = (connect(self._path, size) for size in sizes)
        self._reader.row_factory = None
        self._checks = 0
        self._reader.set_progress_handler(self._has_run_too_long, _STEPS_PER_CHECK)

    def read(self, query: str, **parameters: Any) -> list[Row]:
        if read_pace.get() == "apart":
            with self._passing_faults(), closing(connect(self._path)) as connection:
                return list(map(dict, connection.execute(query, parameters)))
        self._checks = 0
        try:
            cursor = self._reader.execute(query, parameters)
            names = list(map(_name_of, cursor.description))
            return list(map(dict, map(zip, repeat(names), cursor)))
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
                raise LongRead from None
            with self._passing_faults():  # Entered only now, since that costs as much as a small read.
                raise

    async def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` in one transaction, which is on disk when this returns."""
        return await asyncio.to_thread(self._transact, work)

    async def aside(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run a long read in a thread, on a connection of its own and outside any transaction."""

        def run() -> T:
            with self._passing_faults(), closing(connect(self._path)) as connection:
                connection.execute("PRAGMA query_only = ON")
                return work(connection)

        return await asyncio.to_thread(run)

    async def maintain(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """As `aside`, for work that changes the file: a VACUUM or a checkpoint."""

        def run() -> T:
            with self._sole_writer(), self._passing_faults(), closing(connect(self._path)) as connection:
                return work(connection)

        return await asyncio.to_thread(run)

    def close(self) -> None:
        with self._writing:
            self._reader.close()
            self._writer.close()

    def _has_run_too_long(self) -> bool:
        self._checks += 1
        return self._checks > _CHECKS_IF_BRIEF and read_pace.get() == "brief"

    def _transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        with self._writing, self._sole_writer(), self._passing_faults(), self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            if format_of(self._writer) != format_version.CURRENT:
                raise Unavailable(f"a newer LivingKB has upgraded {self._path}: restart with that one")
            return work(self._writer)

    @contextmanager
    def _sole_writer(self) -> Iterator[None]:
        """Keeps every other connection's commits and checkpoints out, in this process and in others.

        Before 3.51.3, SQLite can lose pages if one connection commits while another checkpoints
        (sqlite.org/wal.html, "The WAL-Reset Bug"), and a commit checkpoints after it has released SQLite's
        own lock. Bundling a later SQLite would be worse: two copies in one process do not see each other's
        locks, so a program that read the file with Python's `sqlite3` would delete the log under us.
        """
        # An empty database is the lock, since importing a library for it would slow `ask`, which notes gaps.
        with self._passing_faults(), closing(connect(self._path.with_suffix(".lock"))) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _passing_faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF in _PASSING:
                raise Unavailable(f"{self._path}: {error}") from error
            raise
