"""Taking things out of history in SQLite, and out of its files."""

import json
import sqlite3

from livingkb_contracts.errors import Unavailable
from livingkb_contracts.knowledge.claims import LINEAGE, Source
from livingkb_store.graph.writer import AHEAD, Amendment

PURGED = "(e.origin IN (SELECT n FROM origins WHERE source_id = :id AND version < :version))"

_CLAIMS = "(SELECT value FROM json_each(:claims))"
_ENTITIES = "(SELECT value FROM json_each(:entities))"
_EVIDENCE = "SELECT 1 FROM evidence e INDEXED BY evidence_by_claim WHERE e.claim"
_FIRST = "(SELECT min(opened) FROM evidence e INDEXED BY evidence_by_claim WHERE e.claim = c.n)"
_ERASE_LINEAGE = f"""DELETE FROM evidence WHERE claim IN (
    SELECT n FROM claims WHERE property IN (SELECT value FROM json_each(:lineage))
    AND (subject IN {_ENTITIES} OR value IN {_ENTITIES})) RETURNING claim"""
_CLAIM_IDS = f"(SELECT lower(hex(id)) FROM claims WHERE n IN {_CLAIMS})"
_ITS_EVIDENCE = f"{_EVIDENCE} = (SELECT n FROM claims WHERE id = unhex(x.claim)) AND e.id = unhex(x.evidence)"
_TIDYING = (
    f"DELETE FROM mentions AS x WHERE claim IN {_CLAIM_IDS} AND NOT EXISTS ({_ITS_EVIDENCE})",
    f"""DELETE FROM excerpts AS x WHERE claim IN {_CLAIM_IDS}
        AND NOT EXISTS ({_ITS_EVIDENCE} AND e.opened = x.opened)""",
    f"DELETE FROM search_keys AS k WHERE claim IN {_CLAIMS} AND NOT EXISTS ({_EVIDENCE} = k.claim)",
    f"DELETE FROM claims AS c WHERE n IN {_CLAIMS} AND NOT EXISTS ({_EVIDENCE} = c.n)",
    f"""UPDATE claims AS c SET since = {_FIRST}, position = position - {AHEAD}
        WHERE n IN {_CLAIMS} AND since != {_FIRST}""",
    "DELETE FROM origins AS o WHERE NOT EXISTS (SELECT 1 FROM evidence WHERE origin = o.n)",
)


def amend(amendment: Amendment, db: sqlite3.Connection) -> None:
    db.execute(
        "UPDATE head SET purge_revision = max(purge_revision, ?), erasures = erasures + 1",
        (amendment.revision,),
    )
    db.executemany(
        "UPDATE sources SET body = ? WHERE id = ? AND version = ?",
        [(source.model_dump_json(), source.id, source.version) for source in amendment.sources],
    )
    db.executemany(
        "DELETE FROM declarations WHERE opened = ? AND position = ?",
        [(pin.opened, pin.position) for pin in amendment.pins],
    )
    chosen = {"lineage": json.dumps(list(LINEAGE)), "entities": json.dumps(list(amendment.entity_ids))}
    _tidy(db.execute(_ERASE_LINEAGE, chosen), db)


def erase(purge: Source, revision: int, db: sqlite3.Connection) -> None:
    db.execute("UPDATE head SET erasures = erasures + 1")
    db.execute("DELETE FROM rulings WHERE source_id = ? AND opened <= ?", (purge.id, revision))
    _tidy(db.execute(f"DELETE FROM evidence AS e WHERE {PURGED} RETURNING claim", dict(purge)), db)


def take_back_unpublished(db: sqlite3.Connection) -> None:
    published = "(SELECT revision FROM head)"
    erased = db.execute(f"DELETE FROM evidence WHERE opened > {published} RETURNING claim")
    _tidy(erased, db)
    # What was opened goes first, since only one entry with an id can be open.
    for table in ("evidence", "excerpts", "sources", "declarations", "rulings"):
        db.execute(f"DELETE FROM {table} WHERE opened > {published}")
        db.execute(f"UPDATE {table} SET closed = NULL WHERE closed > {published}")
    db.execute(f"DELETE FROM revisions WHERE number > {published}")
    db.execute("UPDATE head SET written = revision")


def compact(db: sqlite3.Connection) -> None:
    """Rewrite the file and empty the log. `secure_delete` would miss copies that earlier updates left."""
    db.execute("VACUUM")
    if db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()["busy"]:
        raise Unavailable("another process is reading the KB's files, so their log cannot be emptied yet")


def _tidy(erased: sqlite3.Cursor, db: sqlite3.Connection) -> None:
    """Bring the claims that have lost evidence, and their indexes, into line with what is left."""
    if claims := {row["claim"] for row in erased}:
        chosen = {"claims": json.dumps(list(claims))}
        for statement in _TIDYING:
            db.execute(statement, chosen)
