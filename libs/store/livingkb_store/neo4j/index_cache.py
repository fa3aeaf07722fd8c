"""The passage index's files, as (:IndexChunk) nodes.

They are in the database, and not on each service's disk, because only there can a purge reach them.
"""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import count
from typing import IO

from livingkb_contracts.errors import Unavailable
from livingkb_store.graph.index_cache import Content, mapped
from livingkb_store.neo4j.database import Neo4jDatabase

_CHUNK_BYTES = 2**21
# Under the head's lock, which a purge takes too.
_WRITE = """MATCH (h:Head {id: 'head'}) SET h.locked = true REMOVE h.locked
    WITH h WHERE coalesce(h.erasures, 0) = $erasures
    MERGE (c:IndexChunk {name: $name, number: $number}) SET c.content = $content RETURN c.number"""
_READ = "MATCH (c:IndexChunk {name: $name, number: $number}) RETURN c.content AS content"


class Neo4jIndexCache:
    def __init__(self, database: Neo4jDatabase) -> None:
        self._database = database

    async def names(self) -> list[str]:
        rows = await self._database.read("MATCH (c:IndexChunk) RETURN DISTINCT c.name AS name")
        return [row["name"] for row in rows if row["name"]]

    async def read(self, name: str) -> Content:
        with _nameless_file() as file:
            for number in count():
                rows = await self._database.read(_READ, name=name, number=number)
                if not rows or rows[0]["content"] is None:
                    break
                await asyncio.to_thread(file.write, rows[0]["content"])
            return mapped(file)

    async def write(self, name: str, content: Content, erasures: int) -> Content | None:
        for number, start in enumerate(range(0, len(content), _CHUNK_BYTES)):
            chunk = {"name": name, "number": number, "content": content[start : start + _CHUNK_BYTES]}
            if not await self._database.write(_WRITE, **chunk, erasures=erasures):
                return None
        with _nameless_file() as file:
            await asyncio.to_thread(file.write, content)
            return mapped(file)

    async def delete(self, names: Collection[str]) -> None:
        for name in names:
            await self._database.write("MATCH (c:IndexChunk {name: $name}) DELETE c", name=name)


@contextmanager
def _nameless_file() -> Iterator[IO[bytes]]:
    """It is private, and goes with its mapping or its process."""
    from tempfile import TemporaryFile

    try:
        with TemporaryFile() as file:
            yield file
    except OSError as error:
        raise Unavailable(f"no temporary file can be written (see TMPDIR): {error}") from error
