"""Looking at the graph as Neo4j stores it."""

from collections.abc import Sequence
from typing import Any

from livingkb_contracts.knowledge.claims import LINEAGE, Source
from livingkb_store.graph.inspector import (
    Flaw,
    Said,
    SearchKey,
    StoredDeclaration,
    StoredEvidence,
    declared_from,
    stored_evidence,
)
from livingkb_store.graph.rows import Row
from livingkb_store.neo4j.database import Neo4jDatabase
from livingkb_store.neo4j.erasing import PURGED

_BACKS = "[:SUPPORTS|REFUTES]"
_FLAWS: dict[Flaw, str] = {
    "entry_without_revision": """MATCH (e:Evidence|Source|Declaration|Ruling)
        WHERE NOT EXISTS { (:Revision {number: e.opened}) } OR e.closed <= e.opened
        OR e.closed IS NOT NULL AND NOT EXISTS { (:Revision {number: e.closed}) }
        RETURN coalesce(e.id, e.item) AS id""",
    "revision_beyond_head": """MATCH (r:Revision), (h:Head)
        WHERE NOT 1 <= r.number <= CASE r.step WHEN r.steps - 1 THEN h.revision ELSE h.written END
        RETURN r.number AS id""",
    "claim_without_evidence": f"MATCH (c:Claim) WHERE NOT (c)<-{_BACKS}-() RETURN c.id AS id",
    "evidence_without_claim": f"""MATCH (e:Evidence)
        WHERE COLLECT {{ MATCH (e)-{_BACKS}->(c:Claim) RETURN c.id }} <> [e.claim] RETURN e.id AS id""",
    # The constraint on `open_id` leaves no other way for evidence to be open twice.
    "evidence_open_twice": """MATCH (e:Evidence) WHERE e.closed IS NULL AND coalesce(e.open_id, '') <> e.id
        RETURN e.id AS id""",
    "claim_misdated": f"""MATCH (c:Claim) CALL (c) {{ MATCH (c)<-{_BACKS}-(e) RETURN min(e.opened) AS first }}
        WITH c WHERE c.since <> first RETURN c.id AS id""",
    # Readers reach a claim through its relationships, so one that is wired wrongly says something else.
    "claim_misfiled": """MATCH (c:Claim)
        WHERE COLLECT { MATCH (c)-[:SUBJECT]->(n) RETURN n.id } <> [c.subject]
        OR COLLECT { MATCH (c)-[:OBJECT]->(n) RETURN n.id } <> [id IN [c.value] WHERE c.kind = 'entity']
        RETURN c.id AS id""",
    "stray_key": "MATCH (k:SearchKey) WHERE NOT EXISTS { (:Claim {id: k.claim}) } RETURN k.claim AS id",
    "stray_mention": """MATCH (e:Evidence)-[:MENTIONS]->(n) WHERE NOT n.id IN coalesce(e.mentions, [])
        RETURN e.id AS id""",
    "missing_mention": """MATCH (e:Evidence) UNWIND e.mentions AS entity
        WITH e WHERE NOT (e)-[:MENTIONS]->(:Entity {id: entity}) RETURN e.id AS id""",
    "stray_excerpt": """MATCH (x:Excerpt) WHERE NOT EXISTS {
            MATCH (e:Evidence {source_id: x.source_id, claim: x.claim})
            USING INDEX e:Evidence(source_id, claim)
            WHERE e.id = x.evidence AND e.opened = x.opened
            AND coalesce(e.closed, 0) = coalesce(x.closed, 0) }
        RETURN x.id AS id""",
}
_OWN_CLAIMS = f"MATCH (e:Evidence) WHERE {PURGED} MATCH (e)-{_BACKS}->(c)"
_OTHERWISE_BACKED = f"EXISTS {{ (c)<-{_BACKS}-(o) WHERE o.source_id <> $id OR o.version >= $version }}"


class Neo4jInspector:
    def __init__(self, database: Neo4jDatabase) -> None:
        self._read = database.read

    async def flawed(self, flaw: Flaw, limit: int) -> tuple[int, list[str]]:
        found = f"CALL () {{ {_FLAWS[flaw]} }}"
        if not (ids := await self._ids(f"{found} RETURN id ORDER BY id LIMIT $limit", limit=limit)):
            return 0, []
        return max(len(ids), (await self._read(f"{found} RETURN count(*) AS total"))[0]["total"]), ids

    async def evidence_opened(self, revision: int) -> list[StoredEvidence]:
        query = f"MATCH (e:Evidence {{opened: $revision}})-{_BACKS}->(c) RETURN c {{.*}}, e {{.*}}"
        return [
            stored_evidence(row["c"], row["e"], row["e"]["id"], row["e"].get("closed"))
            for row in await self._read(query, revision=revision)
        ]

    async def declared(self) -> list[StoredDeclaration]:
        return [declared_from(row["d"]) for row in await self._read("MATCH (d:Declaration) RETURN d {.*}")]

    async def absent_keys(self, keys: Sequence[SearchKey]) -> list[SearchKey]:
        query = """UNWIND $keys AS wanted WITH wanted
            WHERE NOT EXISTS { (:SearchKey {key: wanted[0], entity: wanted[1], claim: wanted[2]}) }
            RETURN wanted"""
        return [SearchKey._make(row["wanted"]) for row in await self._read(query, keys=list(map(list, keys)))]

    async def count_keys(self, at: int) -> int:
        query = """MATCH (k:SearchKey) WHERE EXISTS { MATCH (c:Claim {id: k.claim}) WHERE c.since <= $at }
            RETURN count(k) AS keys"""
        return int((await self._read(query, at=at))[0]["keys"])

    async def keys_after(self, last: SearchKey, limit: int) -> list[tuple[SearchKey, Row]]:
        query = """MATCH (k:SearchKey) USING INDEX k:SearchKey(key, entity, claim)
            WHERE k.key >= $key AND k.entity IS NOT NULL AND k.claim IS NOT NULL
            WITH k ORDER BY k.key, k.entity, k.claim
            WHERE [k.key, k.entity, k.claim] > [$key, $entity, $claim]
            MATCH (c:Claim {id: k.claim}) RETURN k {.*}, c {.*} LIMIT $limit"""
        rows = await self._read(query, **last._asdict(), limit=limit)
        return [(SearchKey(**row["k"]), row["c"]) for row in rows]

    async def claims_only_from(self, purge: Source) -> list[Said]:
        query = f"""{_OWN_CLAIMS} WHERE NOT {_OTHERWISE_BACKED}
            RETURN [c.id, c.subject, c.property, c.kind, c.value, e.quote] AS said"""
        return [Said._make(row["said"]) for row in await self._read(query, **dict(purge))]

    async def entities_only_from(self, purge: Source) -> set[str]:
        query = f"""{_OWN_CLAIMS}-[:SUBJECT|OBJECT]->(n) WITH DISTINCT n WHERE NOT EXISTS {{
            MATCH (n)<-[:SUBJECT|OBJECT]-(c) WHERE NOT c.property IN $lineage AND {_OTHERWISE_BACKED} }}
            RETURN n.id AS id"""
        return set(await self._ids(query, **dict(purge), lineage=list(LINEAGE)))

    async def remains_of(self, purge: Source, revision: int, limit: int) -> list[str]:
        query = f"""MATCH (e:Evidence) WHERE {PURGED} RETURN e.id AS id LIMIT $limit UNION ALL
            MATCH (r:Ruling {{source_id: $id}}) WHERE r.opened <= $revision
            RETURN r.item AS id LIMIT $limit"""
        return (await self._ids(query, **dict(purge), revision=revision, limit=limit))[:limit]

    async def _ids(self, query: str, **parameters: Any) -> list[str]:
        return [str(row["id"]) for row in await self._read(query, **parameters)]
