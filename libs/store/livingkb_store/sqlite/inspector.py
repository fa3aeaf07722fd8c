"""Looking at the graph as SQLite stores it. These reads can be long, so none runs on the event loop."""

import json
from collections.abc import Sequence
from typing import Any

from livingkb_contracts.knowledge.claims import LINEAGE, Source
from livingkb_store.graph.inspector import (
    Flaw,
    Said,
    SearchKey,
    StoredDeclaration,
    StoredEvidence,
    declared_from,
    stored_evidence,
)
from livingkb_store.graph.rows import Row
from livingkb_store.sqlite.database import SqliteDatabase
from livingkb_store.sqlite.erasing import PURGED
from livingkb_store.sqlite.evidence_rows import FIELDS, ORIGIN, fields_of

_EVIDENCE = "evidence e INDEXED BY evidence_by_claim"
_UNRECORDED = """WHERE opened NOT IN (SELECT number FROM revisions)
    OR closed NOT IN (SELECT number FROM revisions) AND closed IS NOT NULL OR closed <= opened"""
_ID = "lower(hex(id))"
# Evidence that is not JSON is reported when its revision is read.
_MENTIONED = """SELECT m.value, lower(hex(c.id)), lower(hex(e.id)) AS id FROM evidence e
    CROSS JOIN json_each(iif(json_valid(e.rest), e.rest, NULL), '$.mentions') m
    JOIN claims c ON c.n = e.claim"""
_FLAWS: dict[Flaw, str] = {
    "entry_without_revision": f"""SELECT {_ID} FROM evidence {_UNRECORDED}
        UNION ALL SELECT id FROM sources {_UNRECORDED}
        UNION ALL SELECT id FROM declarations {_UNRECORDED}
        UNION ALL SELECT item FROM rulings {_UNRECORDED}""",
    "revision_beyond_head": """SELECT number FROM revisions, head
        WHERE number NOT BETWEEN 1 AND iif(step = steps - 1, revision, written)""",
    "claim_without_evidence": f"SELECT {_ID} FROM claims WHERE n NOT IN (SELECT claim FROM evidence)",
    "evidence_without_claim": f"SELECT {_ID} FROM evidence WHERE claim NOT IN (SELECT n FROM claims)",
    "evidence_open_twice": f"SELECT {_ID} FROM evidence WHERE closed IS NULL GROUP BY id HAVING count(*) > 1",
    "claim_misdated": f"""SELECT {_ID} FROM claims c
        WHERE since != (SELECT min(opened) FROM {_EVIDENCE} WHERE e.claim = c.n)""",
    "claim_misfiled": f"""SELECT {_ID} FROM claims
        WHERE n IN (SELECT claim FROM evidence WHERE origin NOT IN (SELECT n FROM origins))""",
    "stray_key": "SELECT entity FROM search_keys WHERE claim NOT IN (SELECT n FROM claims)",
    "stray_mention": f"SELECT evidence FROM (SELECT * FROM mentions EXCEPT {_MENTIONED})",
    "missing_mention": f"SELECT id FROM ({_MENTIONED} EXCEPT SELECT * FROM mentions)",
    "stray_excerpt": f"""SELECT id FROM excerpts x WHERE NOT EXISTS (
        SELECT 1 FROM claims c CROSS JOIN {_EVIDENCE} ON e.claim = c.n {ORIGIN}
        WHERE c.id = unhex(x.claim) AND e.id = unhex(x.evidence)
        AND (o.source_id, e.opened) = (x.source_id, x.opened) AND e.closed IS x.closed)""",
}
_ENTITIES_ONLY_FROM = f"""WITH
    own AS (SELECT c.* FROM evidence e CROSS JOIN claims c ON c.n = e.claim WHERE {PURGED}),
    others AS (SELECT * FROM claims c WHERE property NOT IN (SELECT value FROM json_each(:lineage))
        AND EXISTS (SELECT 1 FROM {_EVIDENCE} WHERE e.claim = c.n AND NOT {PURGED}))
    SELECT subject FROM own UNION SELECT value FROM own WHERE kind = 'entity'
    EXCEPT SELECT subject FROM others EXCEPT SELECT value FROM others WHERE kind = 'entity'"""


class SqliteInspector:
    def __init__(self, database: SqliteDatabase) -> None:
        self._database = database

    async def flawed(self, flaw: Flaw, limit: int) -> tuple[int, list[str]]:
        query = f"""WITH flawed(id) AS ({_FLAWS[flaw]})
            SELECT id, count(*) OVER () AS total FROM flawed ORDER BY id LIMIT :limit"""
        rows = await self._rows(query, limit=limit)
        return rows[0]["total"] if rows else 0, [str(row["id"]) for row in rows]

    async def evidence_opened(self, revision: int) -> list[StoredEvidence]:
        query = f"""SELECT c.*, e.id AS evidence, {FIELDS}, e.closed FROM evidence e
            CROSS JOIN claims c ON c.n = e.claim {ORIGIN} WHERE e.opened = :revision"""
        return [
            stored_evidence(
                row | {"id": row["id"].hex()}, fields_of(row), row["evidence"].hex(), row["closed"]
            )
            for row in await self._rows(query, revision=revision)
        ]

    async def declared(self) -> list[StoredDeclaration]:
        return list(map(declared_from, await self._rows("SELECT * FROM declarations")))

    async def absent_keys(self, keys: Sequence[SearchKey]) -> list[SearchKey]:
        query = """SELECT wanted.key FROM json_each(:keys) wanted WHERE NOT EXISTS (
            SELECT 1 FROM search_keys k
            WHERE k.key = json_extract(wanted.value, '$[0]') AND k.entity = json_extract(wanted.value, '$[1]')
            AND k.claim = (SELECT n FROM claims WHERE id = unhex(json_extract(wanted.value, '$[2]'))))"""
        return [keys[int(place)] for place in await self._column(query, keys=json.dumps(keys))]

    async def count_keys(self, at: int) -> int:
        query = "SELECT count(*) FROM search_keys k CROSS JOIN claims c ON c.n = k.claim WHERE since <= :at"
        return int((await self._column(query, at=at))[0])

    async def keys_after(self, last: SearchKey, limit: int) -> list[tuple[SearchKey, Row]]:
        query = """SELECT * FROM search_keys k CROSS JOIN claims c ON c.n = k.claim
            WHERE (key, entity) >= (:key, :entity) AND (key, entity, id) > (:key, :entity, unhex(:claim))
            ORDER BY key, entity, id LIMIT :limit"""
        rows = await self._rows(query, **last._asdict(), limit=limit)
        return [(SearchKey(row["key"], row["entity"], row["id"].hex()), row) for row in rows]

    async def claims_only_from(self, purge: Source) -> list[Said]:
        query = f"""SELECT lower(hex(c.id)), subject, property, kind, value, quote
            FROM evidence e CROSS JOIN claims c ON c.n = e.claim WHERE {PURGED}
            AND NOT EXISTS (SELECT 1 FROM {_EVIDENCE} WHERE e.claim = c.n AND NOT {PURGED})"""
        return await self._database.aside(lambda db: list(map(Said._make, db.execute(query, dict(purge)))))

    async def entities_only_from(self, purge: Source) -> set[str]:
        return set(await self._column(_ENTITIES_ONLY_FROM, **dict(purge), lineage=json.dumps(list(LINEAGE))))

    async def remains_of(self, purge: Source, revision: int, limit: int) -> list[str]:
        query = f"""SELECT {_ID} FROM evidence e WHERE {PURGED}
            UNION ALL SELECT item FROM rulings WHERE source_id = :id AND opened <= :revision LIMIT :limit"""
        return await self._column(query, **dict(purge), revision=revision, limit=limit)

    async def _rows(self, query: str, **parameters: Any) -> list[Row]:
        return await self._database.aside(lambda db: [dict(row) for row in db.execute(query, parameters)])

    async def _column(self, query: str, **parameters: Any) -> list[str]:
        return await self._database.aside(lambda db: [str(row[0]) for row in db.execute(query, parameters)])
