"""Changing the graph in Neo4j."""

from collections.abc import Sequence
from functools import partial

from neo4j import AsyncManagedTransaction

from livingkb_contracts.knowledge.claims import Source
from livingkb_store.graph.changes import Endings, Entries
from livingkb_store.graph.reader import Revision
from livingkb_store.graph.reassign_ids import Renaming
from livingkb_store.graph.rows import Row, key_rows, rows_of
from livingkb_store.graph.writer import Amendment, GraphChange
from livingkb_store.neo4j import erasing
from livingkb_store.neo4j.database import Neo4jDatabase
from livingkb_store.neo4j.reassign_ids import rename

# Setting a property takes the node's write lock, so the revision read after it is current.
_TAKE_HEAD = """MATCH (h:Head {id: 'head'}) SET h.locked = true REMOVE h.locked
    WITH h WHERE h.written = $revision.number - 1 AND ($after IS NULL OR EXISTS {
        (:Revision {number: $after.number, diff_id: $after.diff_id, time: $after.time}) })
    SET h.written = $revision.number
    CREATE (r:Revision) SET r = $revision
    RETURN h.written"""
_PUBLISH = """OPTIONAL MATCH (d:Declaration) WITH max(coalesce(d.closed, d.opened)) AS declared
    MATCH (h:Head {id: 'head'}) SET h.revision = h.written,
        h.ontology_revision = CASE WHEN declared > h.ontology_revision THEN declared
            ELSE h.ontology_revision END"""
_GIVE_UP_HEAD = """MATCH (h:Head {id: 'head'}) SET h.locked = true REMOVE h.locked
    WITH h WHERE h.revision < $last.number AND h.written = $last.number
    MATCH (:Revision {number: $last.number, diff_id: $last.diff_id, time: $last.time})
    SET h.written = $last.number - 1 RETURN h.written"""
_OPEN_SOURCES = """UNWIND $rows AS row WITH row
    WHERE NOT EXISTS { MATCH (s:Source {id: row.id, version: row.version}) WHERE s.closed IS NULL }
    CREATE (s:Source) SET s = row, s.opened = $number"""
_CLOSE_SOURCES = """UNWIND $rows AS row MATCH (s:Source {id: row.id, version: row.version})
    WHERE s.closed IS NULL SET s.closed = $number"""
_OPEN_DECLARATIONS = "UNWIND $rows AS row CREATE (d:Declaration) SET d = row, d.opened = $number"
_CLOSE_DECLARATIONS = """UNWIND $rows AS id CALL (id) {
    MATCH (d:Declaration {id: id}) WHERE d.closed IS NULL
    WITH d ORDER BY d.opened DESC, d.position DESC LIMIT 1 SET d.closed = $number }"""
_RULING = """MATCH (r:Ruling {source_id: row.source_id, item: row.item, kind: row.kind})
    WHERE r.closed IS NULL"""
_OPEN_RULINGS = f"""UNWIND $rows AS row WITH row WHERE NOT EXISTS {{ {_RULING} }}
    CREATE (r:Ruling) SET r = row, r.opened = $number"""
_CLOSE_RULINGS = f"UNWIND $rows AS row {_RULING} SET r.closed = $number"
_ADD_ENTITIES = "UNWIND $rows AS id MERGE (:Entity {id: id})"
_ADD_CLAIMS = """UNWIND $rows AS row
    MERGE (c:Claim {id: row.id}) ON CREATE SET c += row, c.since = $number
    WITH c, row WHERE c.since = $number
    MATCH (subject:Entity {id: row.subject}) CREATE (c)-[:SUBJECT]->(subject)
    WITH c, row WHERE row.kind = 'entity'
    MATCH (object:Entity {id: row.value}) CREATE (c)-[:OBJECT]->(object)"""
_ADD_KEYS = """UNWIND $rows AS row MATCH (c:Claim {id: row.claim}) WHERE c.since = $number
    UNWIND row.keys AS key CREATE (:SearchKey {key: key, entity: row.entity, claim: row.claim})"""
_OPEN_EVIDENCE = """UNWIND $rows AS version
    CALL (version) { OPTIONAL MATCH (s:Source {id: version.id, version: version.number})
        RETURN s ORDER BY s.opened DESC LIMIT 1 }
    UNWIND version.rows AS row
    MERGE (e:Evidence {open_id: row.id})
    ON CREATE SET e += row.fields, e.id = row.id, e.claim = row.claim, e.opened = $number
    WITH s, e, row WHERE e.opened = $number
    MATCH (c:Claim {id: row.claim})
    FOREACH (_ IN CASE WHEN s IS NULL THEN [] ELSE [1] END | CREATE (e)-[:FROM]->(s))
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


Statements = list[tuple[str, Sequence[object]]]


class Neo4jWriter:
    def __init__(self, database: Neo4jDatabase) -> None:
        self._database = database

    async def apply(self, *changes: GraphChange) -> bool:
        for change in changes:
            if not await self._database.transact(partial(_apply, change)):
                return False
        return True

    async def take_back(self, last: Revision) -> None:
        await self._database.transact(partial(_take_back, last))

    async def amend(self, amendment: Amendment) -> None:
        await self._database.transact(partial(erasing.amend, amendment))

    async def rename(self, renaming: Renaming) -> None:
        await self._database.transact(partial(rename, renaming))

    async def erase(self, purge: Source, revision: int) -> None:
        while await self._database.transact(partial(erasing.erase_some, purge, revision)):
            pass

    async def compact(self) -> None:
        """Neo4j reuses the room of deleted records in its own time, and a client cannot hasten that."""


async def _apply(change: GraphChange, transaction: AsyncManagedTransaction) -> bool:
    after = change.after and change.after.model_dump()
    taken = await transaction.run(_TAKE_HEAD, revision=change.revision.model_dump(), after=after)
    if await taken.single() is None:
        return False
    excerpts = (_OPEN_EXCERPTS, [excerpt._asdict() for excerpt in change.excerpts])
    for statement, rows in (*_closing(change.closing), *opening_statements(change.opening), excerpts):
        if rows:
            result = await transaction.run(statement, rows=rows, number=change.revision.number)
            await result.consume()
    if change.revision.last:
        await erasing.run(transaction, _PUBLISH)
    return True


async def _take_back(last: Revision, transaction: AsyncManagedTransaction) -> None:
    if await erasing.run(transaction, _GIVE_UP_HEAD, last=last.model_dump()):
        await erasing.take_back(last.number, transaction)


def _closing(closing: Endings) -> Statements:
    return [
        (_CLOSE_EVIDENCE, list(closing.evidence)),
        (_CLOSE_EXCERPTS, list(closing.evidence)),
        (_CLOSE_SOURCES, [source.model_dump(mode="json") for source in closing.sources]),
        (_CLOSE_DECLARATIONS, list(closing.declarations)),
        (_CLOSE_RULINGS, [ruling.model_dump() for ruling in closing.rulings]),
    ]


def opening_statements(opening: Entries) -> Statements:
    claims, evidence = rows_of(opening.claims)
    entities = {entity for claim in opening.claims for entity in claim.entities}
    entities |= {entity for row in evidence for entity in row["fields"].get("mentions", ())}
    declarations = [
        {"position": position, "id": item.id, "body": item.model_dump_json()}
        for position, item in enumerate(opening.declarations)
    ]
    rulings = {(each.source_id, each.item, each.kind): each for each in reversed(opening.rulings)}
    return [
        (_OPEN_SOURCES, [source.model_dump(mode="json") for source in opening.sources]),
        (_OPEN_DECLARATIONS, declarations),
        (_OPEN_RULINGS, [ruling.model_dump() for ruling in rulings.values()]),
        (_ADD_ENTITIES, sorted(entities)),
        (_ADD_CLAIMS, claims),
        (_ADD_KEYS, key_rows(claims)),
        (_OPEN_EVIDENCE, _by_version(evidence)),
    ]


def _by_version(evidence: list[Row]) -> list[Row]:
    grouped: dict[tuple[str, int], list[Row]] = {}
    for row in evidence:
        grouped.setdefault((row["fields"]["source_id"], row["fields"]["version"]), []).append(row)
    return [{"id": key[0], "number": key[1], "rows": rows} for key, rows in grouped.items()]
