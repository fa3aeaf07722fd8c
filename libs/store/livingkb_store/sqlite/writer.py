"""Changing the graph in SQLite."""

import json
import sqlite3
from collections.abc import Sequence
from functools import partial

from livingkb_contracts.knowledge.claims import Claim, Source
from livingkb_store.graph.changes import Endings, Entries
from livingkb_store.graph.reader import Revision
from livingkb_store.graph.reassign_ids import Renaming
from livingkb_store.graph.rows import key_rows, rows_of
from livingkb_store.graph.writer import Amendment, GraphChange
from livingkb_store.sqlite import erasing
from livingkb_store.sqlite.database import SqliteDatabase
from livingkb_store.sqlite.index_cache import SqliteIndexCache
from livingkb_store.sqlite.reassign_ids import rename

_PUBLISH = """UPDATE head SET revision = written, ontology_revision = max(
    ontology_revision, (SELECT coalesce(max(coalesce(closed, opened)), 0) FROM declarations))"""


class SqliteWriter:
    def __init__(self, database: SqliteDatabase) -> None:
        self._database = database

    async def apply(self, change: GraphChange) -> bool:
        return await self._database.write(partial(_apply, change))

    async def take_back(self, last: Revision) -> None:
        await self._database.write(partial(_take_back, last))

    async def amend(self, amendment: Amendment) -> None:
        await self._database.write(partial(erasing.amend, amendment))

    async def rename(self, renaming: Renaming) -> None:
        await self._database.write(partial(rename, renaming))

    async def erase(self, purge: Source, revision: int) -> None:
        await self._database.write(partial(erasing.erase, purge, revision))

    async def compact(self) -> None:
        cache = SqliteIndexCache(self._database)
        await cache.delete(await cache.names())
        await self._database.maintain(erasing.compact)


def _apply(change: GraphChange, db: sqlite3.Connection) -> bool:
    number = change.revision.number
    if change.after and not _stands(change.after, db):
        return False
    if not db.execute("UPDATE head SET written = ? WHERE written = ?", (number, number - 1)).rowcount:
        return False
    db.execute(
        "INSERT INTO revisions VALUES (:number, :diff_id, :attempt, :step, :steps, :time)",
        change.revision.model_dump(),
    )
    _close(change.closing, number, db)
    _open(change.opening, number, db)
    db.executemany(
        "INSERT INTO excerpts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL) ON CONFLICT DO NOTHING",
        [(*excerpt, number) for excerpt in change.excerpts],
    )
    if change.revision.last:
        db.execute(_PUBLISH)
    return True


def _take_back(last: Revision, db: sqlite3.Connection) -> None:
    head = db.execute("SELECT revision, written FROM head").fetchone()
    if head["revision"] < last.number == head["written"] and _stands(last, db):
        erasing.take_back_unpublished(db)


def _stands(revision: Revision, db: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM revisions WHERE (number, diff_id, time) = (:number, :diff_id, :time)"
    return db.execute(query, revision.model_dump()).fetchone() is not None


def _close(closing: Endings, number: int, db: sqlite3.Connection) -> None:
    evidence = [(number, evidence_id) for evidence_id in closing.evidence]
    db.executemany("UPDATE evidence SET closed = ? WHERE id = ? AND closed IS NULL", evidence)
    db.executemany("UPDATE excerpts SET closed = ? WHERE evidence = ? AND closed IS NULL", evidence)
    db.executemany(
        "UPDATE sources SET closed = ? WHERE id = ? AND version = ? AND closed IS NULL",
        [(number, source.id, source.version) for source in closing.sources],
    )
    db.executemany(
        """UPDATE declarations SET closed = ? WHERE rowid = (SELECT rowid FROM declarations
            WHERE id = ? AND closed IS NULL ORDER BY opened DESC, position DESC LIMIT 1)""",
        [(number, declaration_id) for declaration_id in closing.declarations],
    )
    db.executemany(
        "UPDATE rulings SET closed = ? WHERE source_id = ? AND item = ? AND kind = ? AND closed IS NULL",
        [(number, ruling.source_id, ruling.item, ruling.kind) for ruling in closing.rulings],
    )


def _open(opening: Entries, number: int, db: sqlite3.Connection) -> None:
    db.executemany(
        "INSERT INTO sources VALUES (?, ?, ?, NULL, ?) ON CONFLICT DO NOTHING",
        [(source.id, source.version, number, source.model_dump_json()) for source in opening.sources],
    )
    db.executemany(
        "INSERT INTO declarations VALUES (?, ?, ?, ?, NULL)",
        [(number, place, item.id, item.model_dump_json()) for place, item in enumerate(opening.declarations)],
    )
    db.executemany(
        "INSERT INTO rulings VALUES (?, ?, ?, ?, ?, NULL) ON CONFLICT DO NOTHING",
        [(each.source_id, each.item, each.kind, each.instead, number) for each in opening.rulings],
    )
    _open_evidence(opening.claims, number, db)


def _open_evidence(opened: Sequence[Claim], number: int, db: sqlite3.Connection) -> None:
    claims, evidence = rows_of(opened)
    db.executemany(
        """INSERT INTO claims VALUES (:id, :subject, :property, :kind, :value, :unit, :target, :negated,
            :valid_from, :valid_to, :since, :position, :record, :repeat, :scale, :number)
            ON CONFLICT DO NOTHING""",
        [row | {"since": number} for row in claims],
    )
    db.executemany(
        "INSERT INTO search_keys VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
        [(key, row["entity"], row["claim"]) for row in key_rows(claims) for key in row["keys"]],
    )
    db.executemany(
        "INSERT INTO evidence VALUES (?, ?, ?, ?, NULL, ?) ON CONFLICT DO NOTHING",
        [
            (
                row["id"],
                row["claim"],
                row["fields"]["source_id"],
                number,
                json.dumps(row["fields"], ensure_ascii=False),
            )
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
