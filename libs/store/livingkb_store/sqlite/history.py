"""The graph's revisions in SQLite, and what each opened and closed."""

import json
from collections.abc import Collection
from typing import Any, Literal

from livingkb_contracts.knowledge.claims import Source
from livingkb_contracts.ontology.model import Declaration
from livingkb_store.graph.changes import Delta, Entries, Ruling
from livingkb_store.graph.reader import Head, Revision, Span, Version, VersionAudience
from livingkb_store.graph.rows import LAST_CHARACTER, Row, claim_from, claims_of_revision
from livingkb_store.graph.scope import read_scope
from livingkb_store.sqlite.database import SqliteDatabase
from livingkb_store.sqlite.evidence_rows import FIELDS, ORIGIN, SOURCE_ID, fields_of

OPEN = "e.opened <= :at AND (e.closed IS NULL OR e.closed > :at)"
IN_SCOPE = "(NOT :is_scoped OR in_scope({}))"
# Of evidence, and of a source: it is open, and within the reader's scope.
SEEN = f"{OPEN} AND {IN_SCOPE.format(SOURCE_ID)}"
SEEN_SOURCE = f"{OPEN} AND {IN_SCOPE.format('e.id')}"
_RULINGS = "SELECT source_id, item, kind, instead FROM rulings e"


class SqliteHistory:
    def __init__(self, database: SqliteDatabase) -> None:
        self._database = database

    async def head(self) -> Head:
        return Head(**self._read("SELECT * FROM head")[0])

    async def revision(self, number: int) -> Revision | None:
        rows = self._read("SELECT * FROM revisions WHERE number = :number", number=number)
        return Revision(**rows[0]) if rows else None

    async def revisions_of(self, diff_id: str, attempt: int) -> list[Revision]:
        query = "SELECT * FROM revisions WHERE diff_id = :diff_id AND attempt = :attempt ORDER BY step"
        return [Revision(**row) for row in self._read(query, diff_id=diff_id, attempt=attempt)]

    async def published_by(self, as_of: int | str) -> int:
        by = "number" if isinstance(as_of, int) else "time"
        query = f"""SELECT number FROM revisions WHERE {by} <= :as_of AND step = steps - 1
            ORDER BY {by} DESC, number DESC LIMIT 1"""
        return next((row["number"] for row in self._read(query, as_of=as_of)), 0)

    async def delta(self, number: int) -> Delta:
        return Delta(opened=self._entries("opened", number), closed=self._entries("closed", number))

    async def spans(
        self, subjects: Collection[str], at: int, properties: Collection[str] | None = None
    ) -> list[Span]:
        query = f"""SELECT c.*, {FIELDS}, e.opened, iif(e.closed <= :at, e.closed, NULL) AS closed
            FROM claims c CROSS JOIN evidence e INDEXED BY evidence_by_claim ON e.claim = c.n {ORIGIN}
            WHERE c.subject IN (SELECT value FROM json_each(:subjects)) AND e.opened <= :at
                AND {IN_SCOPE.format("o.source_id")}"""
        if properties is not None:
            query += " AND c.property IN (SELECT value FROM json_each(:properties))"
        chosen = {"subjects": json.dumps(list(subjects)), "properties": json.dumps(list(properties or ()))}
        return [
            Span(claim_from(row, [fields_of(row)]), row["opened"], row["closed"])
            for row in self._read(query, **chosen, at=at)
        ]

    async def versions(self, at: int, *, start: str, after: str = "", limit: int) -> list[Version]:
        query = f"""SELECT max(version), body, opened FROM sources e
            WHERE id >= max(:start, :after) AND id != :after AND id < :end AND {SEEN_SOURCE}
            GROUP BY id ORDER BY id LIMIT :limit"""
        rows = self._read(query, at=at, start=start, after=after, end=start + LAST_CHARACTER, limit=limit)
        return [Version(Source.model_validate_json(row["body"]), row["opened"]) for row in rows]

    async def audiences(self, after: int, at: int) -> list[VersionAudience]:
        query = """SELECT id, version, opened, iif(closed <= :at, closed, NULL) AS ended,
                json_extract(body, '$.audience') AS audience
            FROM sources WHERE +opened <= :at AND id IN (
                SELECT id FROM sources WHERE json_extract(body, '$.audience') IS NOT NULL AND id IN (
                    SELECT id FROM sources WHERE opened > :after
                    UNION SELECT id FROM sources WHERE closed > :after))"""
        return [VersionAudience._make(row.values()) for row in self._read(query, after=after, at=at)]

    async def rulings(self, source_id: str, at: int) -> list[Ruling]:
        query = f"{_RULINGS} WHERE source_id = :source_id AND {OPEN} ORDER BY item, kind"
        return [Ruling(**row) for row in self._read(query, source_id=source_id, at=at)]

    def _read(self, query: str, **parameters: Any) -> list[Row]:
        return self._database.read(query, **parameters, is_scoped=read_scope.get() is not None)

    def _entries(self, end: Literal["opened", "closed"], number: int) -> Entries:
        claims, sources, declarations, rulings = (
            self._read(f"{select} WHERE e.{end} = :number {order}", number=number)
            for select, order in (
                (f"SELECT c.*, {FIELDS} FROM evidence e CROSS JOIN claims c ON c.n = e.claim {ORIGIN}", ""),
                ("SELECT body FROM sources e", "ORDER BY +id, version"),
                ("SELECT body FROM declarations e", "ORDER BY opened, position"),
                (_RULINGS, "ORDER BY +source_id, item, kind"),
            )
        )
        return Entries(
            claims=claims_of_revision(((row, fields_of(row)) for row in claims), number),
            sources=[Source.model_validate_json(row["body"]) for row in sources],
            declarations=[Declaration.model_validate_json(row["body"]) for row in declarations],
            rulings=[Ruling(**row) for row in rulings],
        )
