"""The distributed store: the graph and the records in one Neo4j database."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from livingkb_store.neo4j.database import Neo4jDatabase
from livingkb_store.neo4j.graph import Neo4jReader
from livingkb_store.neo4j.inspector import Neo4jInspector
from livingkb_store.neo4j.migrations import prepare
from livingkb_store.neo4j.records import Neo4jRecords
from livingkb_store.neo4j.writer import Neo4jWriter
from livingkb_store.stores import Store


@asynccontextmanager
async def open_neo4j(
    uri: str, auth: tuple[str, str] | None = None, ca_file: Path | None = None, name: str | None = None
) -> AsyncIterator[Store]:
    database = Neo4jDatabase(uri, auth, ca_file)
    try:
        await database.choose(name)
        await prepare(database)
        yield Store(
            Neo4jReader(database), Neo4jWriter(database), Neo4jRecords(database), Neo4jInspector(database)
        )
    finally:
        await database.close()
