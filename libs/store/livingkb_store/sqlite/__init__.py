"""The embedded store: the graph and the records in a SQLite file each."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from livingkb_store.permissions import make_private
from livingkb_store.sqlite.database import SqliteDatabase, opening
from livingkb_store.sqlite.graph import SqliteReader
from livingkb_store.sqlite.index_cache import FOLDER
from livingkb_store.sqlite.inspector import SqliteInspector
from livingkb_store.sqlite.migrations import prepare
from livingkb_store.sqlite.records import SqliteRecords
from livingkb_store.sqlite.writer import SqliteWriter
from livingkb_store.stores import Store

_ENDINGS = ("sqlite", "sqlite-wal", "sqlite-shm", "sqlite-journal", "lock")
_OWN_FILES = {
    "format.lock",
    "agents.lock",
    FOLDER,
    *(f"{name}.{ending}" for name in ("graph", "records") for ending in _ENDINGS),
}


@asynccontextmanager
async def open_sqlite(folder: Path) -> AsyncIterator[Store]:
    with opening(folder):
        make_private(folder, _OWN_FILES)
    prepare(folder)
    # Two files, so that a long commit never keeps a submission or a decision waiting.
    with (
        closing(SqliteDatabase(folder, "graph", is_scattered=True)) as graph,
        closing(SqliteDatabase(folder, "records")) as records,
    ):
        yield Store(SqliteReader(graph), SqliteWriter(graph), SqliteRecords(records), SqliteInspector(graph))
