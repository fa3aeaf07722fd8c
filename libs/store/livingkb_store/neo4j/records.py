"""The records in Neo4j, as (:Diff), (:Page) and (:Gap) nodes that no knowledge points to."""

from collections.abc import Collection, Mapping
from typing import Any

from neo4j.exceptions import ConstraintError

from livingkb_contracts.diffs.review import Status
from livingkb_store.graph.rows import LAST_CHARACTER
from livingkb_store.neo4j.database import Neo4jDatabase
from livingkb_store.records.diff_record import DiffRecord, Owed
from livingkb_store.records.port import Blob, GapRecord, gap_from, gap_row, indexed_fields

_PAGES_PER_DELETION = 200
_INSERT = "CREATE (d:Diff $fields) RETURN d.id"
# Setting a property takes the node's write lock, so the serial read after it is current.
_REPLACE = """MATCH (d:Diff {id: $fields.id}) SET d.locked = true REMOVE d.locked
    WITH d WHERE d.serial = $fields.serial - 1 SET d += $fields RETURN d.id"""
_ADD_GAPS = """UNWIND $gaps AS gap MERGE (g:Gap {key: gap.key})
    ON CREATE SET g.count = 0, g.first_asked = gap.first_asked
    SET g.body = gap.body
    SET g.count = g.count + gap.count,
        g.last_asked = CASE WHEN g.last_asked > gap.last_asked THEN g.last_asked ELSE gap.last_asked END"""


class Neo4jRecords:
    def __init__(self, database: Neo4jDatabase) -> None:
        self._database = database

    async def get(self, diff_id: str) -> DiffRecord | None:
        return next(iter(await self._select("d.id = $id", id=diff_id)), None)

    async def save(self, record: DiffRecord) -> bool:
        statement = _INSERT if record.serial == 1 else _REPLACE
        try:
            return bool(await self._database.write(statement, fields=indexed_fields(record)))
        except ConstraintError:
            return False

    async def latest(self, source_id: str) -> DiffRecord | None:
        found = await self._select("d.source_id = $id AND d.version > 0", "d.version DESC", id=source_id)
        return next(iter(found), None)

    async def version(self, source_id: str, version: int) -> DiffRecord | None:
        found = await self._select(
            "d.source_id = $id AND d.version = $version", id=source_id, version=version
        )
        return next(iter(found), None)

    async def find(
        self, statuses: Collection[Status], *, source_id: str | None = None, after: str = "", limit: int
    ) -> list[DiffRecord]:
        where = "d.status IN $statuses AND d.position > $after"
        if source_id is not None:
            where += " AND d.source_id = $source_id"
        return await self._select(
            where, limit=limit, statuses=list(statuses), source_id=source_id, after=after
        )

    async def tally(self, statuses: Collection[Status]) -> dict[Status, int]:
        query = "MATCH (d:Diff) WHERE d.status IN $statuses RETURN d.status AS status, count(*) AS diffs"
        return {
            row["status"]: row["diffs"] for row in await self._database.read(query, statuses=list(statuses))
        }

    async def owing(self, owed: Collection[Owed], limit: int) -> list[DiffRecord]:
        return await self._select("d.owed IN $owed", limit=limit, owed=list(owed))

    async def put(self, shelf: str, pages: Mapping[int, bytes]) -> None:
        await self._database.write(
            """UNWIND $pages AS page MERGE (p:Page {shelf: $shelf, number: page[0]})
            ON CREATE SET p.body = page[1]""",
            shelf=shelf,
            pages=[list(page) for page in sorted(pages.items())],
        )

    async def page(self, shelf: str, number: int) -> bytes | None:
        query = "MATCH (p:Page {shelf: $shelf, number: $number}) RETURN p.body AS body"
        rows = await self._database.read(query, shelf=shelf, number=number)
        return bytes(rows[0]["body"]) if rows else None

    async def count(self, shelf: str) -> int:
        rows = await self._database.read(
            "MATCH (p:Page {shelf: $shelf}) RETURN count(p) AS pages", shelf=shelf
        )
        return int(rows[0]["pages"])

    async def pages(self, start: str, after: tuple[str, int] = ("", -1), *, limit: int) -> list[Blob]:
        shelf, number = max(after, (start, -1))
        query = """MATCH (p:Page) USING INDEX p:Page(shelf, number)
            WHERE p.shelf >= $shelf AND p.shelf < $end AND p.number IS NOT NULL
            WITH p ORDER BY p.shelf, p.number WHERE p.shelf > $shelf OR p.number > $number
            WITH p LIMIT $limit RETURN p.shelf AS shelf, p.number AS number, p.body AS body"""
        rows = await self._database.read(
            query, shelf=shelf, number=number, end=start + LAST_CHARACTER, limit=limit
        )
        return [Blob(row["shelf"], row["number"], bytes(row["body"])) for row in rows]

    async def overwrite(self, page: Blob) -> None:
        statement = "MATCH (p:Page {shelf: $shelf, number: $number}) SET p.body = $body"
        await self._database.write(statement, **page._asdict())

    async def discard(self, start: str) -> int:
        return await self._delete_pages("p.shelf STARTS WITH $name", start)

    async def discard_shelf(self, shelf: str) -> int:
        return await self._delete_pages("p.shelf = $name", shelf)

    async def compact(self) -> None:
        """Neo4j reuses the room of deleted records in its own time, and a client cannot hasten that."""

    async def add_gaps(self, gaps: Collection[GapRecord]) -> int:
        # In one order, so that two replicas cannot each hold a lock that the other needs.
        await self._database.write(
            _ADD_GAPS, gaps=[gap_row(gap) for gap in sorted(gaps, key=lambda gap: gap.key)]
        )
        return int((await self._database.read("MATCH (g:Gap) RETURN count(g) AS gaps"))[0]["gaps"])

    async def put_gap(self, gap: GapRecord) -> None:
        await self._database.write("MERGE (g:Gap {key: $gap.key}) SET g = $gap", gap=gap_row(gap))

    async def gaps(self, offset: int, limit: int) -> list[GapRecord]:
        query = """MATCH (g:Gap) RETURN properties(g) AS gap
            ORDER BY g.count DESC, g.last_asked DESC, g.key SKIP $offset LIMIT $limit"""
        return [gap_from(row["gap"]) for row in await self._database.read(query, offset=offset, limit=limit)]

    async def forget_gaps(self, keys: Collection[str]) -> None:
        await self._database.write("UNWIND $keys AS key MATCH (g:Gap {key: key}) DELETE g", keys=sorted(keys))

    async def _delete_pages(self, where: str, name: str) -> int:
        statement = f"MATCH (p:Page) WHERE {where} WITH p LIMIT $limit DELETE p RETURN count(*) AS pages"
        total = 0
        while True:
            (row,) = await self._database.write(statement, name=name, limit=_PAGES_PER_DELETION)
            total += int(row["pages"])
            if row["pages"] < _PAGES_PER_DELETION:
                return total

    async def _select(
        self, where: str, order: str = "d.position", limit: int = 1, **parameters: Any
    ) -> list[DiffRecord]:
        query = f"MATCH (d:Diff) WHERE {where} RETURN d.body AS body ORDER BY {order} LIMIT $limit"
        rows = await self._database.read(query, limit=limit, **parameters)
        return [DiffRecord.model_validate_json(row["body"]) for row in rows]
