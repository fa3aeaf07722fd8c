"""The records in SQLite."""

import json
import sqlite3
from collections.abc import Collection, Mapping
from typing import Any

from livingkb_contracts.diffs.review import Status
from livingkb_store.graph.rows import LAST_CHARACTER
from livingkb_store.records.diff_record import DiffRecord, Owed
from livingkb_store.records.port import Blob, GapRecord, gap_from, gap_row, indexed_fields
from livingkb_store.sqlite.database import SqliteDatabase
from livingkb_store.sqlite.erasing import compact

_INSERT = "INSERT INTO diffs VALUES (:id, :serial, :position, :status, :owed, :source_id, :version, :body)"
_REPLACE = """UPDATE diffs SET serial = :serial, position = :position, status = :status, owed = :owed,
    source_id = :source_id, version = :version, body = :body WHERE id = :id AND serial = :serial - 1"""
_ADD_GAP = """INSERT INTO gaps VALUES (:key, :count, :first_asked, :last_asked, :body)
    ON CONFLICT (key) DO UPDATE
    SET count = count + :count, last_asked = max(last_asked, :last_asked), body = :body"""


class SqliteRecords:
    def __init__(self, database: SqliteDatabase) -> None:
        self._database = database

    async def get(self, diff_id: str) -> DiffRecord | None:
        return next(iter(self._select("id = :id", id=diff_id)), None)

    async def save(self, record: DiffRecord) -> bool:
        statement = _INSERT if record.serial == 1 else _REPLACE
        try:
            return await self._database.write(
                lambda db: db.execute(statement, indexed_fields(record)).rowcount > 0
            )
        except sqlite3.IntegrityError:
            return False

    async def latest(self, source_id: str) -> DiffRecord | None:
        found = self._select("source_id = :id AND version > 0 ORDER BY version DESC LIMIT 1", id=source_id)
        return next(iter(found), None)

    async def version(self, source_id: str, version: int) -> DiffRecord | None:
        found = self._select("source_id = :id AND version = :version", id=source_id, version=version)
        return next(iter(found), None)

    async def find(
        self, statuses: Collection[Status], *, source_id: str | None = None, after: str = "", limit: int
    ) -> list[DiffRecord]:
        where = "status IN (SELECT value FROM json_each(:statuses)) AND position > :after"
        if source_id is not None:
            # The plus keeps the planner on the source's index.
            where = f"source_id = :source_id AND +{where}"
        return self._select(
            f"{where} ORDER BY position LIMIT :limit",
            statuses=json.dumps(list(statuses)),
            source_id=source_id,
            after=after,
            limit=limit,
        )

    async def tally(self, statuses: Collection[Status]) -> dict[Status, int]:
        query = """SELECT status, count(*) AS diffs FROM diffs
            WHERE status IN (SELECT value FROM json_each(:statuses)) GROUP BY status"""
        return {
            row["status"]: row["diffs"]
            for row in self._database.read(query, statuses=json.dumps(list(statuses)))
        }

    async def owing(self, owed: Collection[Owed], limit: int) -> list[DiffRecord]:
        where = "owed IN (SELECT value FROM json_each(:owed)) ORDER BY position LIMIT :limit"
        return self._select(where, owed=json.dumps(list(owed)), limit=limit)

    async def put(self, shelf: str, pages: Mapping[int, bytes]) -> None:
        rows = [(shelf, number, body) for number, body in pages.items()]
        await self._database.write(
            lambda db: (
                db.executemany("INSERT INTO pages VALUES (?, ?, ?) ON CONFLICT DO NOTHING", rows).rowcount
            )
        )

    async def page(self, shelf: str, number: int) -> bytes | None:
        query = "SELECT body FROM pages WHERE shelf = :shelf AND number = :number"
        rows = self._database.read(query, shelf=shelf, number=number)
        return bytes(rows[0]["body"]) if rows else None

    async def count(self, shelf: str) -> int:
        query = "SELECT count(*) AS pages FROM pages WHERE shelf = :shelf"
        return int(self._database.read(query, shelf=shelf)[0]["pages"])

    async def pages(self, start: str, after: tuple[str, int] = ("", -1), *, limit: int) -> list[Blob]:
        shelf, number = max(after, (start, -1))
        query = """SELECT shelf, number, body FROM pages WHERE (shelf, number) > (:shelf, :number)
            AND shelf < :end ORDER BY shelf, number LIMIT :limit"""
        rows = self._database.read(query, shelf=shelf, number=number, end=start + LAST_CHARACTER, limit=limit)
        return [Blob(**row) for row in rows]

    async def overwrite(self, page: Blob) -> None:
        statement = "UPDATE pages SET body = :body WHERE shelf = :shelf AND number = :number"
        await self._database.write(lambda db: db.execute(statement, page._asdict()).rowcount)

    async def discard(self, start: str) -> int:
        statement, bounds = (
            "DELETE FROM pages WHERE shelf >= ? AND shelf < ?",
            (start, start + LAST_CHARACTER),
        )
        return await self._database.write(lambda db: db.execute(statement, bounds).rowcount)

    async def discard_shelf(self, shelf: str) -> int:
        statement = "DELETE FROM pages WHERE shelf = ?"
        return await self._database.write(lambda db: db.execute(statement, (shelf,)).rowcount)

    async def compact(self) -> None:
        await self._database.maintain(compact)

    async def add_gaps(self, gaps: Collection[GapRecord]) -> int:
        def add(db: sqlite3.Connection) -> int:
            db.executemany(_ADD_GAP, map(gap_row, gaps))
            return int(db.execute("SELECT count(*) FROM gaps").fetchone()[0])

        return await self._database.write(add)

    async def put_gap(self, gap: GapRecord) -> None:
        statement = "INSERT OR REPLACE INTO gaps VALUES (:key, :count, :first_asked, :last_asked, :body)"
        await self._database.write(lambda db: db.execute(statement, gap_row(gap)).rowcount)

    async def gaps(self, offset: int, limit: int) -> list[GapRecord]:
        query = "SELECT * FROM gaps ORDER BY count DESC, last_asked DESC, key LIMIT :limit OFFSET :offset"
        return [gap_from(row) for row in self._database.read(query, offset=offset, limit=limit)]

    async def forget_gaps(self, keys: Collection[str]) -> None:
        rows = [(key,) for key in keys]
        await self._database.write(lambda db: db.executemany("DELETE FROM gaps WHERE key = ?", rows).rowcount)

    def _select(self, where: str, **parameters: Any) -> list[DiffRecord]:
        rows = self._database.read(f"SELECT body FROM diffs WHERE {where}", **parameters)
        return [DiffRecord.model_validate_json(row["body"]) for row in rows]
