"""Reading the graph in Neo4j.

(:Entity)<-[:SUBJECT|OBJECT]-(:Claim)<-[:SUPPORTS|REFUTES]-(:Evidence)-[:FROM]->(:Source),
and a statement's (:Evidence)-[:MENTIONS]->(:Entity). (:SearchKey) nodes are an index of the names,
and (:Excerpt) nodes of the statements.
"""

from collections.abc import Collection, Sequence
from typing import Any

from livingkb_contracts.knowledge.claims import NAMING, Claim, Source
from livingkb_contracts.ontology.model import Declaration
from livingkb_store.graph.index_cache import IndexCache
from livingkb_store.graph.reader import Expected, Named, Opened, Prefetch, Range
from livingkb_store.graph.rows import claim_from, opened_from
from livingkb_store.graph.scope import declared_in_scope
from livingkb_store.neo4j.history import IN_SCOPE, OPEN, SEEN, SEEN_SOURCE, source_from
from livingkb_store.neo4j.index_cache import Neo4jIndexCache
from livingkb_store.neo4j.prefetch import read_ahead
from livingkb_store.neo4j.tables import Neo4jTables

_EVIDENCE = f"MATCH (c)<-[:SUPPORTS|REFUTES]-(e) WHERE {SEEN}"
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


class Neo4jReader(Neo4jTables):
    async def prefetch(self, expected: Sequence[Expected]) -> Prefetch | None:
        return await read_ahead(self._read, expected)

    async def declarations(self, at: int) -> list[Declaration]:
        query = f"""MATCH (e:Declaration) WHERE {OPEN}
            RETURN e.body AS body, e.opened AS opened ORDER BY e.opened, e.position"""
        seen = [row for row in await self._read(query, at=at) if declared_in_scope(row["opened"])]
        return [Declaration.model_validate_json(row["body"]) for row in seen]

    async def sources(self, ids: Collection[str], at: int) -> list[Source]:
        query = f"""UNWIND $ids AS id MATCH (e:Source {{id: id}}) WHERE {SEEN_SOURCE}
            WITH id, e ORDER BY e.version DESC WITH id, collect(e)[0] AS e RETURN e {{.*}}"""
        return [source_from(row["e"]) for row in await self._read(query, ids=_distinct(ids), at=at)]

    async def names_under(
        self, keys: Collection[str], at: int, limit: int | None = None
    ) -> dict[str, list[Named]]:
        limit = _NO_LIMIT if limit is None else limit
        rows = await self._read(NAMES_UNDER, keys=_distinct(keys), at=at, limit=limit)
        return {row["key"]: sorted(map(Named._make, row["names"])) for row in rows}

    async def subjects(self, after: str, limit: int) -> list[str]:
        query = f"""MATCH (e:Entity) WHERE e.id > $after AND EXISTS {{
                (e)<-[:SUBJECT]-()<-[:SUPPORTS|REFUTES]-(said) WHERE {IN_SCOPE.format("said.source_id")} }}
            RETURN e.id AS id ORDER BY id LIMIT $limit"""
        return [row["id"] for row in await self._read(query, after=after, limit=limit)]

    async def naming_claims(self, entity_ids: Collection[str], at: int) -> list[Claim]:
        query = f"""{_ABOUT} AND EXISTS {{ {_EVIDENCE} }}
            WITH c ORDER BY c.since, c.position, c.id RETURN c {{.*}}"""
        rows = await self._read(query, ids=_distinct(entity_ids), properties=list(NAMING), at=at)
        return [claim_from(row["c"]) for row in rows]

    async def claims(self, ids: Collection[str], at: int, source_id: str | None = None) -> list[Claim]:
        query = f"UNWIND $ids AS id MATCH (c:Claim {{id: id}}) {_EVIDENCE}"
        if source_id is not None:
            # By the index, and not through the evidence of every source that makes the claim.
            query = f"""UNWIND $ids AS id MATCH (e:Evidence {{source_id: $source_id, claim: id}})
                USING INDEX e:Evidence(source_id, claim) WHERE {SEEN} MATCH (e)-[:SUPPORTS|REFUTES]->(c)"""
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

    async def claim_ids_after(
        self, property_name: str, after: tuple[str, str], at: int, limit: int, *, denials_only: bool
    ) -> list[str]:
        query = f"""MATCH (c:Claim) USING INDEX c:Claim(property, target, id)
            WHERE c.property = $property AND c.target >= $target AND c.id IS NOT NULL
            WITH c ORDER BY c.property, c.target, c.id
            WHERE (c.target > $target OR c.id > $id) AND (c.negated OR NOT $denials_only)
                AND EXISTS {{ {_EVIDENCE} }}
            RETURN c.id AS id LIMIT $limit"""
        place = {"property": property_name, "target": after[0], "id": after[1]}
        rows = await self._read(query, **place, denials_only=denials_only, at=at, limit=limit)
        return [row["id"] for row in rows]

    async def claim_ids_between(
        self, property_name: str, span: Range, at: int, limit: int, *, descending: bool = False
    ) -> list[str]:
        way = "DESC" if descending else "ASC"
        query = f"""MATCH (c:Claim) USING INDEX c:Claim(property, scale, number, id)
            WHERE c.property = $property AND c.scale = $scale AND $low <= c.number <= $high
                AND c.id IS NOT NULL
            WITH c ORDER BY c.property {way}, c.scale {way}, c.number {way}, c.id {way}
            WHERE EXISTS {{ {_EVIDENCE} }} RETURN c.id AS id LIMIT $limit"""
        rows = await self._read(query, property=property_name, **span._asdict(), at=at, limit=limit)
        return [row["id"] for row in rows]

    async def claim_ids_pointing_at(
        self, entity_id: str, properties: Collection[str], at: int, source_id: str | None = None
    ) -> list[str]:
        query = f"""MATCH (:Entity {{id: $entity}})<-[:OBJECT]-(c) WHERE c.property IN $properties
            AND EXISTS {{ {_EVIDENCE} AND coalesce(e.source_id = $source_id, true) }}
            RETURN c.id AS id ORDER BY id"""
        rows = await self._read(
            query, entity=entity_id, properties=list(properties), at=at, source_id=source_id
        )
        return [row["id"] for row in rows]

    async def claim_ids_from(self, source_id: str, at: int, after: str, limit: int) -> list[str]:
        query = f"""MATCH (e:Evidence) WHERE e.source_id = $source_id AND e.claim > $after AND {SEEN}
            WITH e ORDER BY e.source_id, e.claim RETURN DISTINCT e.claim AS id LIMIT $limit"""
        return [
            row["id"] for row in await self._read(query, source_id=source_id, at=at, after=after, limit=limit)
        ]

    async def excerpts_opened(self, after: int, at: int, limit: int) -> list[Opened]:
        query = f"""MATCH (e:Excerpt) USING INDEX e:Excerpt(opened) WHERE e.opened > $after AND {OPEN}
            WITH e ORDER BY e.opened LIMIT $limit WITH max(e.opened) AS last
            MATCH (e:Excerpt) USING INDEX e:Excerpt(opened)
            WHERE e.opened > $after AND e.opened <= last AND (e.closed IS NULL OR e.closed > $at)
            RETURN e {{.*}}"""
        return [opened_from(row["e"]) for row in await self._read(query, after=after, at=at, limit=limit)]

    async def excerpts_closed(self, after: int, at: int) -> list[str]:
        query = """MATCH (e:Excerpt) USING INDEX e:Excerpt(closed)
            WHERE e.closed > $after AND e.closed <= $at AND e.opened <= $after RETURN e.id AS id"""
        return [row["id"] for row in await self._read(query, after=after, at=at)]

    async def excerpts_ended(self, live_at: int, after: int, at: int, limit: int) -> list[tuple[int, Opened]]:
        later = """MATCH (e:Excerpt) USING INDEX e:Excerpt(closed)
            WHERE e.opened <= $live_at AND e.closed > $after"""
        query = f"""{later} AND e.closed <= $at WITH e ORDER BY e.closed LIMIT $limit
            WITH max(e.closed) AS last {later} AND e.closed <= last RETURN e {{.*}}"""
        rows = await self._read(query, live_at=live_at, after=after, at=at, limit=limit)
        return [(row["e"]["closed"], opened_from(row["e"])) for row in rows]

    async def index_cache(self) -> IndexCache:
        return Neo4jIndexCache(self._database)

    async def statement_ids_mentioning(self, entity_id: str, at: int, limit: int) -> list[str]:
        query = f"""MATCH (:Entity {{id: $entity}})<-[:MENTIONS]-(e) WHERE {SEEN}
            RETURN DISTINCT e.claim AS id ORDER BY id LIMIT $limit"""
        return [row["id"] for row in await self._read(query, entity=entity_id, at=at, limit=limit)]

    async def _with_evidence(self, match: str, **parameters: Any) -> list[Claim]:
        query = f"{match} WITH c, collect(e {{.*}}) AS evidence RETURN c {{.*}}, evidence"
        return [claim_from(row["c"], row["evidence"]) for row in await self._read(query, **parameters)]


def _distinct(values: Collection[str]) -> list[str]:
    return sorted(set(values))
