"""Giving entities other ids in SQLite."""

import json
import sqlite3

from livingkb_contracts.knowledge.claims import LINEAGE
from livingkb_store.graph.reassign_ids import Renaming, excerpt_id, rewrites
from livingkb_store.graph.rows import Row
from livingkb_store.sqlite.evidence_rows import FIELDS, ORIGIN, fields_of

_OLD = "(SELECT value FROM json_each(:entities))"
_CONCERNED = f"""SELECT c.*, {FIELDS} FROM claims c CROSS JOIN evidence e ON e.claim = c.n {ORIGIN}
    WHERE subject IN {_OLD} OR c.id IN (SELECT unhex(claim) FROM mentions WHERE entity IN {_OLD})
    OR (value IN {_OLD} AND (kind = 'entity' OR property IN (SELECT value FROM json_each(:lineage))))"""
_CLAIM = """UPDATE claims SET id = unhex(:id), subject = :subject, value = :value, target = :target
    WHERE id = unhex(:old)"""
_NUMBER = "(SELECT n FROM claims WHERE id = unhex(?))"
_EVIDENCE = """UPDATE evidence SET id = unhex(:id),
    rest = iif(:mentions IS 'null', rest, json_set(rest, '$.mentions', json(:mentions)))
    WHERE claim = (SELECT n FROM claims WHERE id = unhex(:claim)) AND id = unhex(:old)"""
_OF_STATEMENTS = (
    "UPDATE excerpts SET evidence = renamed(evidence), id = excerpt_id(renamed(evidence), start)",
    "UPDATE mentions SET entity = renamed(entity), evidence = renamed(evidence)",
)
_RULINGS = """UPDATE rulings SET item = renamed(item), instead = renamed(instead)
    WHERE item != renamed(item) OR instead != renamed(instead)"""


def rename(renaming: Renaming, db: sqlite3.Connection) -> None:
    chosen = {"entities": json.dumps(list(renaming.entities)), "lineage": json.dumps(list(LINEAGE))}
    stored = (
        (row | {"id": row["id"].hex()}, fields_of(row)) for row in map(dict, db.execute(_CONCERNED, chosen))
    )
    changes = rewrites(stored, renaming)
    ids = changes.items | {row["old"]: row["id"] for row in changes.evidence}
    db.create_function("renamed", 1, lambda old: ids.get(old, old))
    db.create_function("excerpt_id", 2, excerpt_id)
    db.execute("UPDATE head SET erasures = erasures + 1")
    db.executemany(
        f"DELETE FROM search_keys WHERE (key, entity, claim) = (?, ?, {_NUMBER})", _keys(changes.old_keys)
    )
    db.executemany(_CLAIM, changes.claims)
    db.executemany(
        _EVIDENCE,
        [row | {"mentions": json.dumps(row["mentions"], ensure_ascii=False)} for row in changes.evidence],
    )
    db.executemany(f"INSERT INTO search_keys VALUES (?, ?, {_NUMBER})", _keys(changes.keys))
    for statement in _OF_STATEMENTS:
        db.execute(f"{statement} WHERE evidence != renamed(evidence)")
    db.execute(_RULINGS)


def _keys(rows: list[Row]) -> list[tuple[str, str, str]]:
    return [(key, row["entity"], row["claim"]) for row in rows for key in row["keys"]]
