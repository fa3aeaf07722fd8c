"""Giving entities other ids in SQLite."""

import json
import sqlite3

from livingkb_contracts.knowledge.claims import LINEAGE
from livingkb_store.graph.reassign_ids import Renaming, excerpt_id, rewrites

_OLD = "(SELECT value FROM json_each(:entities))"
_CONCERNED = f"""SELECT c.*, e.fields FROM claims c CROSS JOIN evidence e ON e.claim = c.id
    WHERE subject IN {_OLD} OR c.id IN (SELECT claim FROM mentions WHERE entity IN {_OLD})
    OR (value IN {_OLD} AND (kind = 'entity' OR property IN (SELECT value FROM json_each(:lineage))))"""
_CLAIM = "UPDATE claims SET id = :id, subject = :subject, value = :value, target = :target WHERE id = :old"
_EVIDENCE = """UPDATE evidence SET id = :id, claim = :claim,
    fields = iif(:mentions IS 'null', fields, json_set(fields, '$.mentions', json(:mentions)))
    WHERE claim = :old_claim AND id = :old"""
_OF_STATEMENTS = (
    "UPDATE excerpts SET evidence = renamed(evidence), id = excerpt_id(renamed(evidence), start)",
    "UPDATE mentions SET entity = renamed(entity), evidence = renamed(evidence)",
)
_RULINGS = """UPDATE rulings SET item = renamed(item), instead = renamed(instead)
    WHERE item != renamed(item) OR instead != renamed(instead)"""


def rename(renaming: Renaming, db: sqlite3.Connection) -> None:
    chosen = {"entities": json.dumps(list(renaming.entities)), "lineage": json.dumps(list(LINEAGE))}
    stored = ((dict(row), json.loads(row["fields"])) for row in db.execute(_CONCERNED, chosen))
    changes = rewrites(stored, renaming)
    ids = changes.items | {row["old"]: row["id"] for row in changes.evidence}
    db.create_function("renamed", 1, lambda old: ids.get(old, old))
    db.create_function("excerpt_id", 2, excerpt_id)
    db.execute("UPDATE head SET erasures = erasures + 1")
    db.executemany(_CLAIM, changes.claims)
    db.executemany(
        _EVIDENCE,
        [row | {"mentions": json.dumps(row["mentions"], ensure_ascii=False)} for row in changes.evidence],
    )
    for statement, rows in (
        ("DELETE FROM search_keys WHERE (key, entity, claim) = (?, ?, ?)", changes.old_keys),
        ("INSERT INTO search_keys VALUES (?, ?, ?)", changes.keys),
    ):
        db.executemany(statement, [(key, row["entity"], row["claim"]) for row in rows for key in row["keys"]])
    for statement in _OF_STATEMENTS:
        db.execute(f"{statement} WHERE evidence != renamed(evidence)")
    db.execute(_RULINGS)
