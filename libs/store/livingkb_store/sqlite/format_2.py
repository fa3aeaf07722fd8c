"""Bringing a graph of format 1 to format 2, which copies its claims and evidence into smaller tables."""

import json
import sqlite3
from importlib.resources import files

from livingkb_contracts.base import batched
from livingkb_store.graph.rows import evidence_from, measured
from livingkb_store.sqlite.erasing import take_back_unpublished
from livingkb_store.sqlite.evidence_rows import COLUMNS, VALUES, Origins, columns_of

_CLAIMS_AT_ONCE = 5_000
_COPIED = ("claims", "search_keys", "evidence")
_SAME = "subject, property, kind, value, target, since, position, unit, negated, valid_from, valid_to"


def upgrade_graph(db: sqlite3.Connection) -> None:
    """A diff that was half applied is taken back, and commit starts it afresh under today's rules."""
    db.execute("ALTER TABLE head ADD COLUMN written INTEGER NOT NULL DEFAULT 0")
    db.execute(
        "UPDATE head SET revision = (SELECT ifnull(max(number), 0) FROM revisions WHERE step = steps - 1)"
    )
    db.execute("UPDATE head SET ontology_revision = min(ontology_revision, revision)")
    for table in _COPIED:
        query = "SELECT name FROM sqlite_master WHERE type = 'index' AND tbl_name = ? AND sql IS NOT NULL"
        for (index,) in db.execute(query, (table,)).fetchall():
            db.execute(f'DROP INDEX "{index}"')
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    for statement in files(__package__).joinpath("claims.sql").read_text(encoding="utf-8").split(";"):
        db.execute(statement)
    _copy_claims(db)
    _copy_evidence(db)
    for table in _COPIED:
        db.execute(f"DROP TABLE old_{table}")
    take_back_unpublished(db)


def _copy_claims(db: sqlite3.Connection) -> None:
    db.execute(f"INSERT INTO claims (n, id, {_SAME}) SELECT rowid, unhex(id), {_SAME} FROM old_claims")
    figures = db.execute(
        "SELECT rowid AS id, kind, value, unit FROM old_claims WHERE kind IN ('date', 'quantity')"
    )
    for rows in batched(figures, _CLAIMS_AT_ONCE):
        db.executemany("UPDATE claims SET scale = :scale, number = :number WHERE n = :id", measured(rows))
    db.execute(
        """INSERT INTO search_keys
        SELECT key, entity, c.rowid FROM old_search_keys k JOIN old_claims c ON c.id = k.claim"""
    )


def _copy_evidence(db: sqlite3.Connection) -> None:
    """A piece whose claim is missing is kept, for `check` to find."""
    origins = Origins(db)
    stored = db.execute(
        """SELECT unhex(e.id), ifnull(c.rowid, 0), opened, closed, fields
        FROM old_evidence e LEFT JOIN old_claims c ON c.id = e.claim ORDER BY e.rowid"""
    )
    for rows in batched(stored, _CLAIMS_AT_ONCE):
        db.executemany(
            f"INSERT INTO evidence (id, claim, opened, closed, {COLUMNS}) VALUES (?, ?, ?, ?, {VALUES})",
            [(*row[:-1], *columns_of(evidence_from(json.loads(row["fields"])), origins)) for row in rows],
        )
