"""The passage index's files, in a folder beside the SQLite files."""

import os
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial

from livingkb_contracts.errors import Unavailable
from livingkb_store.graph.index_cache import Content, mapped
from livingkb_store.permissions import PRIVATE_FILE, PRIVATE_FOLDER
from livingkb_store.sqlite.database import SqliteDatabase

FOLDER = "passage-index"
_ENDING = ".index"


class SqliteIndexCache:
    def __init__(self, database: SqliteDatabase) -> None:
        self._database, self._folder = database, database.folder / FOLDER

    async def names(self) -> list[str]:
        with self._our_faults():
            found = [path.name for path in self._folder.iterdir()] if self._folder.is_dir() else []
        return [name.removesuffix(_ENDING) for name in found if name.endswith(_ENDING)]

    async def read(self, name: str) -> Content:
        with self._our_faults():
            try:
                with (self._folder / f"{name}{_ENDING}").open("rb") as file:
                    return mapped(file)
            except FileNotFoundError:
                return b""

    async def write(self, name: str, content: Content, erasures: int) -> Content | None:
        with self._our_faults():
            return await self._database.aside(partial(self._write, name, content, erasures))

    async def delete(self, names: Collection[str]) -> None:
        with self._our_faults():
            for name in names:
                (self._folder / f"{name}{_ENDING}").unlink(missing_ok=True)

    def _write(self, name: str, content: Content, erasures: int, db: sqlite3.Connection) -> Content | None:
        self._folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        path, stored = self._folder / f"{name}{_ENDING}", None
        try:
            with open(path, "x+b", opener=partial(os.open, mode=PRIVATE_FILE)) as file:
                # Only now that the file exists: a purge that this misses will find it and delete it.
                if db.execute("SELECT erasures FROM head").fetchall()[0]["erasures"] == erasures:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                    stored = mapped(file)
        finally:
            if stored is None:
                path.unlink(missing_ok=True)
        return stored

    @contextmanager
    def _our_faults(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Unavailable(f"{self._folder}: {error}") from error
