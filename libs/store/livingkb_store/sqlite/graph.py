"""The graph in SQLite. Lists travel as one JSON parameter, so no query is built from data."""

import json
import sqlite3
from collections.abc import Collection
from functools import partial

from livingkb_contracts.claims import NAMING, Claim, Source
from livingkb_contracts.ontology import Declaration
from livingkb_store.reading import Head, Named, Opened, Revision
from livingkb_store.rows import Row, claim_from, key_rows, opened_from, rows_of
from livingkb_store.sqlite.database import Database
from livingkb_store.writing import Change

_OPEN = "e.opened <= :at AND (e.closed IS NULL OR e.closed > :at)"
_LIVE = f"EXISTS (SELECT 1 FROM evidence e WHERE e.claim = c.id AND {_OPEN})"
_WITH_EVIDENCE = f"SELECT c.*, e.fields FROM claims c CROSS JOIN evidence e ON e.claim = c.id WHERE {_OPEN}"
_IDS = "(SELECT value FROM json_each(:ids))"
_PROPERTIES = "(SELECT value FROM json_each(:properties))"


def _listed(values: Collection[str]) -> str:
    return json.dumps(list(values))


class SqliteReader:
    def __init__(self, database: Database) -> None:
        self._read = database.read

    async def head(self) -> Head:
        return Head(**self._read("SELECT * FROM head")[0])

    async def revision(self, number: int) -> Revision | None:
        rows = self._read("SELECT * FROM revisions WHERE number = :number", number=number)
        return Revision(**rows[0]) if rows else None

    async def revisions_of(self, diff_id: str, attempt: int) -> list[Revision]:
        query = "SELECT * FROM revisions WHERE diff_id = :diff_id AND attempt = :attempt ORDER BY step"
        return [Revision(**row) for row in self._read(query, diff_id=diff_id, attempt=attempt)]

    async def declarations(self, at: int) -> list[Declaration]:
        query = "SELECT body FROM declarations WHERE opened <= :at ORDER BY opened, position"
        return [Declaration.model_validate_json(row["body"]) for row in self._read(query, at=at)]

    async def sources(self, ids: Collection[str], at: int) -> list[Source]:
        query = f"""SELECT id, max(version) AS version, title, url FROM sources
            WHERE id IN {_IDS} AND opened <= :at GROUP BY id"""
        return [Source(**row) for row in self._read(query, ids=_listed(ids), at=at)]

    async def names_under(
        self, keys: Collection[str], at: int, limit: int | None = None
    ) -> dict[str, list[Named]]:
        query = f"""SELECT wanted.value AS key, (
                SELECT json_group_array(json_array(entity, value)) FROM (
                    SELECT k.entity, c.value FROM search_keys k CROSS JOIN claims c ON c.id = k.claim
                    WHERE k.key = wanted.value AND {_LIVE} ORDER BY k.entity, k.claim LIMIT :limit)) AS names
            FROM json_each(:keys) wanted WHERE EXISTS (SELECT 1 FROM search_keys WHERE key = wanted.value)"""
        rows = self._read(query, keys=_listed(sorted(keys)), at=at, limit=-1 if limit is None else limit)
        found = {row["key"]: sorted(map(Named._make, json.loads(row["names"]))) for row in rows}
        return {key: names for key, names in found.items() if names}

    async def naming_claims(self, entity_ids: Collection[str], at: int) -> list[Claim]:
        query = f"""SELECT * FROM claims c WHERE subject IN {_IDS} AND property IN {_PROPERTIES}
            AND {_LIVE} ORDER BY since, position"""
        rows = self._read(query, ids=_listed(entity_ids), properties=_listed(NAMING), at=at)
        return [claim_from(row) for row in rows]

    async def claims(self, ids: Collection[str], at: int, source_id: str | None = None) -> list[Claim]:
        query = f"{_WITH_EVIDENCE} AND c.id IN {_IDS}"
        if source_id is not None:
            query += " AND e.source_id = :source_id"
        return _grouped(self._read(query, ids=_listed(ids), at=at, source_id=source_id))

    async def claims_about(
        self, subjects: Collection[str], at: int, properties: Collection[str] | None = None
    ) -> list[Claim]:
        query = f"{_WITH_EVIDENCE} AND c.subject IN {_IDS}"
        if properties is not None:
            query += f" AND c.property IN {_PROPERTIES}"
        return _grouped(self._read(query, ids=_listed(subjects), properties=_listed(properties or ()), at=at))

    async def claim_ids_with(
        self, property_name: str, targets: Collection[str] | None, at: int, limit: int
    ) -> list[str]:
        chosen = "IS NOT NULL" if targets is None else f"IN {_IDS}"
        query = f"""SELECT id FROM claims c WHERE property = :property AND target {chosen} AND {_LIVE}
            ORDER BY target, id LIMIT :limit"""
        rows = self._read(query, property=property_name, ids=_listed(targets or ()), at=at, limit=limit)
        return [row["id"] for row in rows]

    async def claim_ids_from(self, source_id: str, at: int, after: str, limit: int) -> list[str]:
        query = f"""SELECT DISTINCT claim FROM evidence e
            WHERE source_id = :source_id AND claim > :after AND {_OPEN} ORDER BY claim LIMIT :limit"""
        return [
            row["claim"] for row in self._read(query, source_id=source_id, at=at, after=after, limit=limit)
        ]

    async def excerpts_opened(self, after: int, at: int, limit: int) -> list[Opened]:
        later = f"FROM excerpts e WHERE e.opened > :after AND {_OPEN}"
        last = f"SELECT max(opened) FROM (SELECT opened {later} ORDER BY opened LIMIT :limit)"
        query = f"""SELECT * FROM excerpts e WHERE opened > :after AND opened <= ({last})
            AND (closed IS NULL OR closed > :at)"""
        return list(map(opened_from, self._read(query, after=after, at=at, limit=limit)))

    async def excerpts_closed(self, after: int, at: int) -> list[str]:
        query = """SELECT id FROM excerpts INDEXED BY excerpts_by_closing
            WHERE closed > :after AND closed <= :at AND opened <= :after"""
        return [row["id"] for row in self._read(query, after=after, at=at)]

    async def statement_ids_mentioning(self, entity_id: str, at: int, limit: int) -> list[str]:
        query = f"""SELECT DISTINCT m.claim FROM mentions m
            CROSS JOIN evidence e ON e.claim = m.claim AND e.id = m.evidence
            WHERE m.entity = :entity AND {_OPEN} ORDER BY m.claim LIMIT :limit"""
        return [row["claim"] for row in self._read(query, entity=entity_id, at=at, limit=limit)]


def _grouped(rows: list[Row]) -> list[Claim]:
    by_claim: dict[str, list[Row]] = {}
    for row in rows:
        by_claim.setdefault(row["id"], []).append(row)
    return [claim_from(same[0], (json.loads(row["fields"]) for row in same)) for same in by_claim.values()]


class SqliteWriter:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def apply(self, change: Change) -> bool:
        return await self._database.write(partial(_apply, change))


def _apply(change: Change, db: sqlite3.Connection) -> bool:
    number = change.revision.number
    if not db.execute("UPDATE head SET revision = ? WHERE revision = ?", (number, number - 1)).rowcount:
        return False
    db.execute(
        "INSERT INTO revisions VALUES (:number, :diff_id, :attempt, :step, :steps, :time)",
        change.revision.model_dump(),
    )
    db.execute(
        "INSERT INTO sources VALUES (:id, :version, :title, :url, :opened) ON CONFLICT DO NOTHING",
        change.source.model_dump() | {"opened": number},
    )
    if change.declarations:
        db.execute("UPDATE head SET ontology_revision = revision")
        db.executemany(
            "INSERT INTO declarations VALUES (?, ?, ?)",
            [(number, position, item.model_dump_json()) for position, item in enumerate(change.declarations)],
        )
    _open_evidence(change, db)
    db.executemany(
        "INSERT INTO excerpts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL) ON CONFLICT DO NOTHING",
        [(*excerpt, number) for excerpt in change.excerpts],
    )
    closing = [(number, evidence_id) for evidence_id in change.closing]
    db.executemany("UPDATE evidence SET closed = ? WHERE id = ? AND closed IS NULL", closing)
    db.executemany("UPDATE excerpts SET closed = ? WHERE evidence = ? AND closed IS NULL", closing)
    return True


def _open_evidence(change: Change, db: sqlite3.Connection) -> None:
    number = change.revision.number
    claims, evidence = rows_of(change.claims)
    db.executemany(
        """INSERT INTO claims VALUES (:id, :subject, :property, :kind, :value, :unit, :target, :negated,
            :valid_from, :valid_to, :since, :position) ON CONFLICT DO NOTHING""",
        [row | {"since": number} for row in claims],
    )
    db.executemany(
        "INSERT INTO search_keys VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        [(key, row["entity"], row["claim"]) for row in key_rows(claims) for key in row["keys"]],
    )
    db.executemany(
        "INSERT INTO evidence VALUES (?, ?, ?, ?, NULL, ?) ON CONFLICT DO NOTHING",
        [
            (row["id"], row["claim"], change.source.id, number, json.dumps(row["fields"], ensure_ascii=False))
            for row in evidence
        ],
    )
    db.executemany(
        "INSERT INTO mentions VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        [
            (entity, row["claim"], row["id"])
            for row in evidence
            for entity in row["fields"].get("mentions", ())
        ],
    )
