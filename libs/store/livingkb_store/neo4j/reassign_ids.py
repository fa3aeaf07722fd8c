"""Giving entities other ids in Neo4j. The nodes keep their relationships."""

from neo4j import AsyncManagedTransaction

from livingkb_contracts.knowledge.claims import LINEAGE
from livingkb_store.graph.reassign_ids import Renaming, excerpt_id, rewrites
from livingkb_store.neo4j.erasing import DELETE_KEYS, MARK_HEAD, run

_CONCERNED = """CALL () {
        MATCH (n:Entity)<-[:SUBJECT|OBJECT]-(c)<-[:SUPPORTS|REFUTES]-(e) WHERE n.id IN $entities RETURN c, e
        UNION MATCH (n:Entity)<-[:MENTIONS]-(e)-[:SUPPORTS|REFUTES]->(c) WHERE n.id IN $entities RETURN c, e
        UNION MATCH (c:Claim)<-[:SUPPORTS|REFUTES]-(e) WHERE c.property IN $lineage AND c.value IN $entities
        RETURN c, e }
    RETURN properties(c) AS claim, properties(e) AS fields"""
_ENTITIES = "UNWIND $rows AS row MATCH (n:Entity {id: row[0]}) SET n.id = row[1]"
_EVIDENCE = """UNWIND $rows AS row MATCH (:Claim {id: row.old_claim})<-[:SUPPORTS|REFUTES]-(e {id: row.old})
    SET e.id = row.id, e.claim = row.claim, e.mentions = row.mentions,
        e.open_id = CASE WHEN e.closed IS NULL THEN row.id END"""
_CLAIMS = """UNWIND $rows AS row MATCH (c:Claim {id: row.old})
    SET c.id = row.id, c.subject = row.subject, c.value = row.value, c.target = row.target"""
_ADD_KEYS = """UNWIND $rows AS row UNWIND row.keys AS key
    CREATE (:SearchKey {key: key, entity: row.entity, claim: row.claim})"""
_THEIR_EXCERPTS = """UNWIND $rows AS row MATCH (x:Excerpt {evidence: row.old})
    RETURN elementId(x) AS node, row.id AS evidence, x.start AS start"""
_EXCERPTS = """UNWIND $rows AS row MATCH (x) WHERE elementId(x) = row.node
    SET x.id = row.id, x.evidence = row.evidence"""
_RULINGS = """MATCH (r:Ruling) WITH r, $ids[r.item] AS item, $ids[coalesce(r.instead, '')] AS instead
    WHERE item IS NOT NULL OR instead IS NOT NULL
    SET r.item = coalesce(item, r.item), r.instead = coalesce(instead, r.instead)"""


async def rename(renaming: Renaming, transaction: AsyncManagedTransaction) -> None:
    await run(transaction, MARK_HEAD, revision=0)
    stored = await run(transaction, _CONCERNED, entities=list(renaming.entities), lineage=list(LINEAGE))
    changes = rewrites(((row["claim"], row["fields"]) for row in stored), renaming)
    excerpts = await run(transaction, _THEIR_EXCERPTS, rows=changes.evidence)
    for statement, rows in (
        (_ENTITIES, [list(pair) for pair in renaming.entities.items()]),
        (_EVIDENCE, changes.evidence),
        (_CLAIMS, changes.claims),
        (DELETE_KEYS, changes.old_keys),
        (_ADD_KEYS, changes.keys),
        (_EXCERPTS, [row | {"id": excerpt_id(row["evidence"], row["start"])} for row in excerpts]),
    ):
        await run(transaction, statement, rows=rows)
    await run(transaction, _RULINGS, ids=changes.items)
