"""The graph in Neo4j.

(:Entity)<-[:SUBJECT|OBJECT]-(:Claim)<-[:SUPPORTS|REFUTES]-(:Evidence)-[:FROM]->(:Source),
and a statement's (:Evidence)-[:MENTIONS]->(:Entity). (:SearchKey) nodes are an index of the names,
and (:Excerpt) nodes of the statements.
"""

from collections.abc import Collection
from functools import partial
from typing import Any

from neo4j import AsyncManagedTransaction

from livingkb_contracts.claims import NAMING, Claim, Source
from livingkb_contracts.ontology import Declaration
from livingkb_store.neo4j.database import Database
from livingkb_store.reading import Head, Named, Opened, Revision
from livingkb_store.rows import claim_from, key_rows, opened_from, rows_of
from livingkb_store.writing import Change

_OPEN = "e.opened <= $at AND (e.closed IS NULL OR e.closed > $at)"
_EVIDENCE = f"MATCH (c)<-[:SUPPORTS|REFUTES]-(e) WHERE {_OPEN}"
_ABOUT = """UNWIND $ids AS id MATCH (:Entity {id: id})<-[:SUBJECT]-(c)
    WHERE ($properties IS NULL OR c.property IN $properties)"""
# The index gives the order, so the limit ends the read however many names share the key.
NAMES_UNDER = f"""UNWIND $keys AS key CALL (key) {{
        MATCH (k:SearchKey) USING INDEX k:SearchKey(key, entity, claim)
        WHERE k.key = key AND k.entity IS NOT NULL AND k.claim IS NOT NULL
        WITH k ORDER BY k.key, k.entity, k.claim
        MATCH (c:Claim {{id: k.claim}}) WHERE EXISTS {{ {_EVIDENCE} }}
        RETURN [k.entity, c.value] AS named LIMIT $limit }}
    RETURN key, collect(named) AS names"""
_NO_LIMIT = 2**31 - 1


class Neo4jReader:
    def __init__(self, database: Database) -> None:
        self._read = database.read

    async def head(self) -> Head:
        query = "MATCH (h:Head {id: 'head'}) RETURN h {.revision, .ontology_revision}"
        return Head(**(await self._read(query))[0]["h"])

    async def revision(self, number: int) -> Revision | None:
        rows = await self._read("MATCH (r:Revision {number: $number}) RETURN r {.*}", number=number)
        return Revision(**rows[0]["r"]) if rows else None

    async def revisions_of(self, diff_id: str, attempt: int) -> list[Revision]:
        query = "MATCH (r:Revision {diff_id: $diff_id, attempt: $attempt}) RETURN r {.*} ORDER BY r.step"
        return [Revision(**row["r"]) for row in await self._read(query, diff_id=diff_id, attempt=attempt)]

    async def declarations(self, at: int) -> list[Declaration]:
        query = (
            "MATCH (d:Declaration) WHERE d.opened <= $at RETURN d.body AS body ORDER BY d.opened, d.position"
        )
        return [Declaration.model_validate_json(row["body"]) for row in await self._read(query, at=at)]

    async def sources(self, ids: Collection[str], at: int) -> list[Source]:
        query = """UNWIND $ids AS id MATCH (s:Source {id: id}) WHERE s.opened <= $at
            WITH id, s ORDER BY s.version DESC WITH id, collect(s)[0] AS s
            RETURN s {.id, .version, .title, .url}"""
        return [Source(**row["s"]) for row in await self._read(query, ids=_distinct(ids), at=at)]

    async def names_under(
        self, keys: Collection[str], at: int, limit: int | None = None
    ) -> dict[str, list[Named]]:
        limit = _NO_LIMIT if limit is None else limit
        rows = await self._read(NAMES_UNDER, keys=_distinct(keys), at=at, limit=limit)
        return {row["key"]: sorted(map(Named._make, row["names"])) for row in rows}

    async def naming_claims(self, entity_ids: Collection[str], at: int) -> list[Claim]:
        query = f"{_ABOUT} AND EXISTS {{ {_EVIDENCE} }} WITH c ORDER BY c.since, c.position RETURN c {{.*}}"
        rows = await self._read(query, ids=_distinct(entity_ids), properties=list(NAMING), at=at)
        return [claim_from(row["c"]) for row in rows]

    async def claims(self, ids: Collection[str], at: int, source_id: str | None = None) -> list[Claim]:
        query = f"UNWIND $ids AS id MATCH (c:Claim {{id: id}}) {_EVIDENCE}"
        if source_id is not None:
            # By the index, and not through the evidence of every source that makes the claim.
            query = f"""UNWIND $ids AS id MATCH (e:Evidence {{source_id: $source_id, claim: id}})
                USING INDEX e:Evidence(source_id, claim) WHERE {_OPEN} MATCH (e)-[:SUPPORTS|REFUTES]->(c)"""
        return await self._with_evidence(query, ids=_distinct(ids), at=at, source_id=source_id)

    async def claims_about(
        self, subjects: Collection[str], at: int, properties: Collection[str] | None = None
    ) -> list[Claim]:
        wanted = None if properties is None else list(properties)
        return await self._with_evidence(
            f"{_ABOUT} {_EVIDENCE}", ids=_distinct(subjects), properties=wanted, at=at
        )

    async def claim_ids_with(
        self, property_name: str, targets: Collection[str] | None, at: int, limit: int
    ) -> list[str]:
        chosen = "IS NOT NULL" if targets is None else "IN $targets"
        query = f"""MATCH (c:Claim) USING INDEX c:Claim(property, target, id)
            WHERE c.property = $property AND c.target {chosen} AND c.id IS NOT NULL
            WITH c ORDER BY c.property, c.target, c.id WHERE EXISTS {{ {_EVIDENCE} }}
            RETURN c.id AS id LIMIT $limit"""
        rows = await self._read(
            query, property=property_name, targets=_distinct(targets or ()), at=at, limit=limit
        )
        return [row["id"] for row in rows]

    async def claim_ids_from(self, source_id: str, at: int, after: str, limit: int) -> list[str]:
        query = f"""MATCH (e:Evidence) WHERE e.source_id = $source_id AND e.claim > $after AND {_OPEN}
            WITH e ORDER BY e.source_id, e.claim RETURN DISTINCT e.claim AS id LIMIT $limit"""
        return [
            row["id"] for row in await self._read(query, source_id=source_id, at=at, after=after, limit=limit)
        ]

    async def excerpts_opened(self, after: int, at: int, limit: int) -> list[Opened]:
        query = f"""MATCH (e:Excerpt) USING INDEX e:Excerpt(opened) WHERE e.opened > $after AND {_OPEN}
            WITH e ORDER BY e.opened LIMIT $limit WITH max(e.opened) AS last
            MATCH (e:Excerpt) USING INDEX e:Excerpt(opened)
            WHERE e.opened > $after AND e.opened <= last AND (e.closed IS NULL OR e.closed > $at)
            RETURN e {{.*}}"""
        return [opened_from(row["e"]) for row in await self._read(query, after=after, at=at, limit=limit)]

    async def excerpts_closed(self, after: int, at: int) -> list[str]:
        query = """MATCH (e:Excerpt) USING INDEX e:Excerpt(closed)
            WHERE e.closed > $after AND e.closed <= $at AND e.opened <= $after RETURN e.id AS id"""
        return [row["id"] for row in await self._read(query, after=after, at=at)]

    async def statement_ids_mentioning(self, entity_id: str, at: int, limit: int) -> list[str]:
        query = f"""MATCH (:Entity {{id: $entity}})<-[:MENTIONS]-(e) WHERE {_OPEN}
            RETURN DISTINCT e.claim AS id ORDER BY id LIMIT $limit"""
        return [row["id"] for row in await self._read(query, entity=entity_id, at=at, limit=limit)]

    async def _with_evidence(self, match: str, **parameters: Any) -> list[Claim]:
        query = f"{match} WITH c, collect(e {{.*}}) AS evidence RETURN c {{.*}}, evidence"
        return [claim_from(row["c"], row["evidence"]) for row in await self._read(query, **parameters)]


def _distinct(values: Collection[str]) -> list[str]:
    return sorted(set(values))


# Setting a property takes the node's write lock, so the revision read after it is current.
_TAKE_HEAD = """MATCH (h:Head {id: 'head'}) SET h.locked = true REMOVE h.locked
    WITH h WHERE h.revision = $revision.number - 1 SET h.revision = $revision.number
    CREATE (r:Revision) SET r = $revision
    MERGE (s:Source {id: $source.id, version: $source.version})
    ON CREATE SET s += $source, s.opened = $revision.number
    RETURN h.revision"""
_DECLARE = """UNWIND range(0, size($rows) - 1) AS position
    CREATE (:Declaration {opened: $number, position: position, body: $rows[position]})
    WITH count(*) AS declared MATCH (h:Head {id: 'head'}) SET h.ontology_revision = $number"""
_ADD_ENTITIES = "UNWIND $rows AS id MERGE (:Entity {id: id})"
_ADD_CLAIMS = """UNWIND $rows AS row
    MERGE (c:Claim {id: row.id}) ON CREATE SET c += row, c.since = $number
    WITH c, row WHERE c.since = $number
    MATCH (subject:Entity {id: row.subject}) CREATE (c)-[:SUBJECT]->(subject)
    WITH c, row WHERE row.kind = 'entity'
    MATCH (object:Entity {id: row.value}) CREATE (c)-[:OBJECT]->(object)"""
_ADD_KEYS = """UNWIND $rows AS row MATCH (c:Claim {id: row.claim}) WHERE c.since = $number
    UNWIND row.keys AS key CREATE (:SearchKey {key: key, entity: row.entity, claim: row.claim})"""
_OPEN_EVIDENCE = """MATCH (s:Source {id: $source.id, version: $source.version}) UNWIND $rows AS row
    MERGE (e:Evidence {open_id: row.id})
    ON CREATE SET e += row.fields, e.id = row.id, e.claim = row.claim, e.opened = $number
    WITH s, e, row WHERE e.opened = $number
    MATCH (c:Claim {id: row.claim}) CREATE (e)-[:FROM]->(s)
    FOREACH (_ IN CASE e.stance WHEN 'refutes' THEN [1] ELSE [] END | CREATE (e)-[:REFUTES]->(c))
    FOREACH (_ IN CASE e.stance WHEN 'refutes' THEN [] ELSE [1] END | CREATE (e)-[:SUPPORTS]->(c))
    WITH e UNWIND e.mentions AS id MATCH (entity:Entity {id: id}) CREATE (e)-[:MENTIONS]->(entity)"""
_OPEN_EXCERPTS = """UNWIND $rows AS row MATCH (e:Evidence {open_id: row.evidence}) WHERE e.opened = $number
    CREATE (x:Excerpt) SET x = row, x.opened = $number"""
_CLOSE_EXCERPTS = """UNWIND $rows AS id MATCH (x:Excerpt {evidence: id}) USING INDEX x:Excerpt(evidence)
    WHERE x.closed IS NULL SET x.closed = $number"""
_CLOSE_EVIDENCE = (
    "UNWIND $rows AS id MATCH (e:Evidence {open_id: id}) SET e.closed = $number REMOVE e.open_id"
)


class Neo4jWriter:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def apply(self, change: Change) -> bool:
        return await self._database.transact(partial(_apply, change))


async def _apply(change: Change, transaction: AsyncManagedTransaction) -> bool:
    source = change.source.model_dump()
    taken = await transaction.run(_TAKE_HEAD, revision=change.revision.model_dump(), source=source)
    if await taken.single() is None:
        return False
    claims, evidence = rows_of(change.claims)
    entities = {entity for claim in change.claims for entity in claim.entities}
    entities |= {entity for row in evidence for entity in row["fields"].get("mentions", ())}
    for statement, rows in (
        (_DECLARE, [declaration.model_dump_json() for declaration in change.declarations]),
        (_ADD_ENTITIES, sorted(entities)),
        (_ADD_CLAIMS, claims),
        (_ADD_KEYS, key_rows(claims)),
        (_OPEN_EVIDENCE, evidence),
        (_OPEN_EXCERPTS, [excerpt._asdict() for excerpt in change.excerpts]),
        (_CLOSE_EVIDENCE, list(change.closing)),
        (_CLOSE_EXCERPTS, list(change.closing)),
    ):
        if rows:
            result = await transaction.run(statement, rows=rows, number=change.revision.number, source=source)
            await result.consume()
    return True
