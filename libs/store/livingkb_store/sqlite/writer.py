"""Changing the graph in SQLite."""

import sqlite3
from collections.abc import Sequence
from functools import partial
from itertools import chain

from livingkb_contracts.knowledge.claims import Claim, Source
from livingkb_store.graph.changes import Endings, Entries
from livingkb_store.graph.reader import Revision
from livingkb_store.graph.reassign_ids import Renaming
from livingkb_store.graph.rows import SEARCHED, filed_under, record_text, search_keys
from livingkb_store.graph.writer import Amendment, GraphChange
from livingkb_store.sqlite import erasing
from livingkb_store.sqlite.database import SqliteDatabase
from livingkb_store.sqlite.evidence_rows import COLUMNS, VALUES, Origins, columns_of
from livingkb_store.sqlite.reassign_ids import rename

_PUBLISH = """UPDATE head SET revision = written, ontology_revision = max(
    ontology_revision, (SELECT coalesce(max(coalesce(closed, opened)), 0) FROM declarations))"""
_CLAIM = "(SELECT n FROM claims WHERE id = ?)"
_ALWAYS = "id, subject, property, kind, value, target, since, position"
_ROWS_PER_STATEMENT = (100, 10, 1)


class SqliteWriter:
    def __init__(self, database: SqliteDatabase) -> None:
        self._database = database

    async def apply(self, *changes: GraphChange) -> bool:
        return await self._database.write(lambda db: all(_apply(change, db) for change in changes))

    async def take_back(self, last: Revision) -> None:
        await self._database.write(partial(_take_back, last))

    async def amend(self, amendment: Amendment) -> None:
        await self._database.write(partial(erasing.amend, amendment))

    async def rename(self, renaming: Renaming) -> None:
        await self._database.write(partial(rename, renaming))

    async def erase(self, purge: Source, revision: int) -> None:
        await self._database.write(partial(erasing.erase, purge, revision))

    async def compact(self) -> None:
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
    db.executemany(
        f"UPDATE evidence SET closed = ? WHERE id = unhex(?) AND claim = {_CLAIM} AND closed IS NULL",
        [(number, item, bytes.fromhex(claim)) for item, claim in closing.evidence.items()],
    )
    db.executemany(
        "UPDATE excerpts SET closed = ? WHERE evidence = ? AND closed IS NULL",
        [(number, item) for item in closing.evidence],
    )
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
    _open_claims(opening.claims, number, db)
    _open_evidence(opening.claims, number, db)


def _open_claims(opened: Sequence[Claim], number: int, db: sqlite3.Connection) -> None:
    """Binding None is slow, so the columns that few claims fill have a statement of their own."""
    plain, others, keys = [], [], []
    # Of the names that one revision gives an entity, the first written is the one shown.
    for position, (claim_id, claim) in enumerate({claim.id: claim for claim in opened}.items()):
        value, packed = claim.object, bytearray.fromhex(claim_id)
        target, scale, measure = filed_under(claim)
        row = (packed, claim.subject, claim.property, value.kind, value.value, target, number, position)
        periods = (claim.valid_from, claim.valid_to)
        if scale is None and not (
            claim.negated or claim.record or claim.repeat or value.unit or any(periods)
        ):
            plain.append(row)
        else:
            record, repeat = claim.record and record_text(claim.record), claim.repeat or None
            others.append((*row, scale, measure, value.unit, claim.negated, *periods, record, repeat))
        if claim.property in SEARCHED and not claim.negated:
            keys += [(key, claim.subject, packed) for key in search_keys(claim.property, value.value)]
    _insert(f"claims ({_ALWAYS})", f"{'?, ' * 7}?", plain, db)
    _insert("claims", f"NULL{', ?' * 16}", others, db)
    _insert("search_keys", f"?, ?, {_CLAIM}", keys, db)


def _open_evidence(opened: Sequence[Claim], number: int, db: sqlite3.Connection) -> None:
    origins, rows, mentions = Origins(db), [], []
    for claim in opened:
        packed = bytearray.fromhex(claim.id)
        for item in claim.evidence:
            key = item.id_for(claim.id)
            rows.append((bytearray.fromhex(key), packed, number, *columns_of(item, origins)))
            if item.mentions:
                mentions += [(entity, claim.id, key) for entity in item.mentions]
    _insert(f"evidence (id, claim, opened, {COLUMNS})", f"?, {_CLAIM}, ?, {VALUES}", rows, db)
    _insert("mentions", "?, ?, ?", mentions, db)


def _insert(table: str, values: str, rows: Sequence[Sequence[object]], db: sqlite3.Connection) -> None:
    """Those that are not there yet. Many go in one statement, since each waits for Python's lock."""
    start = 0
    for size in _ROWS_PER_STATEMENT:
        statement = f"INSERT INTO {table} VALUES {', '.join([f'({values})'] * size)} ON CONFLICT DO NOTHING"
        while start + size <= len(rows):
            db.execute(statement, list(chain.from_iterable(rows[start : start + size])))
            start += size
