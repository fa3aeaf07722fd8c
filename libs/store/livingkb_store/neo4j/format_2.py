"""From format 1 to format 2: dates and quantities get a measure, and the head a published revision.

The parts of a diff that was being read are sent again, since the linker now waits for all of them.
"""

from neo4j import AsyncManagedTransaction

from livingkb_store.graph.rows import measured
from livingkb_store.neo4j.database import Neo4jDatabase
from livingkb_store.neo4j.erasing import run, take_back
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.lifecycle import resent
from livingkb_store.records.port import indexed_fields

SCHEMA = ("CREATE INDEX claim_measure IF NOT EXISTS FOR (n:Claim) ON (n.property, n.scale, n.number, n.id)",)

_CLAIMS_AT_ONCE = 5_000
_UNMEASURED = """MATCH (c:Claim) USING INDEX c:Claim(id) WHERE c.id > $after WITH c ORDER BY c.id
    WHERE c.kind IN ['date', 'quantity'] AND c.scale IS NULL
    RETURN c.id AS id, c.kind AS kind, c.value AS value, c.unit AS unit LIMIT $limit"""
_MEASURE = "UNWIND $rows AS row MATCH (c:Claim {id: row.id}) SET c.scale = row.scale, c.number = row.number"
_GIVE_UP_HEAD = """MATCH (h:Head {id: 'head'}) SET h.locked = true REMOVE h.locked
    WITH h WHERE h.format = 1 MATCH (r:Revision {number: h.revision}) WHERE r.step < r.steps - 1
    SET h.revision = r.number - 1,
        h.ontology_revision = CASE WHEN h.ontology_revision < r.number THEN h.ontology_revision
            ELSE r.number - 1 END
    RETURN r.number AS number"""


async def prepare(database: Neo4jDatabase) -> None:
    while await database.transact(_take_back_unfinished_step):
        pass
    after = ""
    while rows := measured(await database.read(_UNMEASURED, after=after, limit=_CLAIMS_AT_ONCE)):
        await database.write(_MEASURE, rows=rows)
        after = rows[-1]["id"]
    for row in await database.read("MATCH (d:Diff {status: 'received'}) RETURN d.body AS body"):
        if record := resent(DiffRecord.model_validate_json(row["body"])):
            await database.write(
                "MATCH (d:Diff {id: $fields.id}) SET d += $fields", fields=indexed_fields(record)
            )


async def finish(transaction: AsyncManagedTransaction) -> None:
    await run(transaction, "MATCH (h:Head {id: 'head'}) SET h.written = h.revision")


async def _take_back_unfinished_step(transaction: AsyncManagedTransaction) -> bool:
    """Commit starts a half-applied diff afresh, under today's rules."""
    found = await run(transaction, _GIVE_UP_HEAD)
    if found:
        await take_back(found[0]["number"], transaction)
    return bool(found)
