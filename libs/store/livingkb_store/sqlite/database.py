"""One SQLite file: reads on the event loop, which take microseconds, and writes in a thread."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from livingkb_contracts.errors import InvalidInput, Unavailable
from livingkb_store.rows import FORMAT_VERSION, Row, check_format

T = TypeVar("T")

_PASSING = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}
_LOCK_WAIT_SECONDS = 30


class Database:
    def __init__(self, folder: Path, name: str) -> None:
        self._path = folder / f"{name}.sqlite"
        self._writing = threading.Lock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._writer, self._reader = self._connect(), self._connect()
            if self._format() == 0:
                self._create(files(__package__).joinpath(f"{name}.sql").read_text(encoding="utf-8"))
            check_format(self._format(), str(self._path))
        except (OSError, sqlite3.Error) as error:
            raise InvalidInput(f"cannot open {self._path}: {error}") from error

    def read(self, query: str, **parameters: Any) -> list[Row]:
        with self._passing_faults():
            return [dict(row) for row in self._reader.execute(query, parameters)]

    async def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` in one transaction, which is on disk when this returns."""
        return await asyncio.to_thread(self._transact, work)

    def close(self) -> None:
        with self._writing:
            self._reader.close()
            self._writer.close()

    def _transact(self, work: Callable[[sqlite3.Connection], T]) -> T:
        with self._writing, self._passing_faults(), self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            return work(self._writer)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA cache_size = -32000")
        return connection

    def _format(self) -> int:
        return int(self._writer.execute("PRAGMA user_version").fetchone()[0])

    def _create(self, schema: str) -> None:
        from filelock import FileLock

        # SQLite does not wait for its own lock when two processes switch a new file to WAL together.
        with FileLock(self._path.with_name("create.lock")):
            if self._format() == 0:
                self._writer.execute("PRAGMA journal_mode = WAL")
                self._writer.executescript(f"BEGIN; {schema} PRAGMA user_version = {FORMAT_VERSION}; COMMIT;")

    @contextmanager
    def _passing_faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF in _PASSING:
                raise Unavailable(f"{self._path}: {error}") from error
            raise
