"""Reading the graph in SQLite. Lists travel as one JSON parameter, so no query is built from data."""

import json
from collections.abc import Collection, Sequence
from math import isqrt

from livingkb_contracts.knowledge.claims import NAMING, Claim, Source, Value
from livingkb_contracts.ontology.model import Declaration
from livingkb_knowledge.values.literals import value_key
from livingkb_store.graph.index_cache import IndexCache
from livingkb_store.graph.reader import Expected, Named, Opened, Prefetch, Range
from livingkb_store.graph.rows import Row, claim_from, opened_from
from livingkb_store.graph.scope import declared_in_scope
from livingkb_store.sqlite.cells import LIVE, listed
from livingkb_store.sqlite.evidence_rows import FIELDS, FROM_SOURCE, ORIGIN, SOURCE_ID, fields_of
from livingkb_store.sqlite.history import IN_SCOPE, OPEN, SEEN, SEEN_SOURCE
from livingkb_store.sqlite.index_cache import SqliteIndexCache
from livingkb_store.sqlite.prefetch import read_ahead
from livingkb_store.sqlite.tables import SqliteTables

_WITH_EVIDENCE = f"""SELECT c.*, {FIELDS} FROM claims c
    CROSS JOIN evidence e INDEXED BY evidence_by_claim ON e.claim = c.n {ORIGIN} WHERE {SEEN}"""
_IDS = "(SELECT value FROM json_each(:ids))"
_PROPERTIES = "(SELECT value FROM json_each(:properties))"


class SqliteReader(SqliteTables):
    async def prefetch(self, expected: Sequence[Expected]) -> Prefetch | None:
        return await read_ahead(self, self._read, expected)

    async def declarations(self, at: int) -> list[Declaration]:
        query = f"SELECT body, opened FROM declarations e WHERE {OPEN} ORDER BY opened, position"
        seen = (row for row in self._read(query, at=at) if declared_in_scope(row["opened"]))
        return [Declaration.model_validate_json(row["body"]) for row in seen]

    async def sources(self, ids: Collection[str], at: int) -> list[Source]:
        query = f"""SELECT max(version), body FROM sources e WHERE id IN {_IDS} AND {SEEN_SOURCE}
            GROUP BY id"""
        return [Source.model_validate_json(row["body"]) for row in self._read(query, ids=listed(ids), at=at)]

    async def names_under(
        self, keys: Collection[str], at: int, limit: int | None = None
    ) -> dict[str, list[Named]]:
        query = f"""SELECT wanted.value AS key, (
                SELECT json_group_array(json_array(entity, value)) FROM (
                    SELECT k.entity, c.value FROM search_keys k CROSS JOIN claims c ON c.n = k.claim
                    WHERE k.key = wanted.value AND {LIVE} ORDER BY k.entity, c.id LIMIT :limit)) AS names
            FROM json_each(:keys) wanted WHERE EXISTS (SELECT 1 FROM search_keys WHERE key = wanted.value)"""
        rows = self._read(query, keys=listed(sorted(keys)), at=at, limit=-1 if limit is None else limit)
        found = {row["key"]: sorted(map(Named._make, json.loads(row["names"]))) for row in rows}
        return {key: names for key, names in found.items() if names}

    async def subjects(self, after: str, limit: int) -> list[str]:
        query = f"""SELECT DISTINCT subject FROM claims c WHERE subject > :after
            AND (NOT :is_scoped OR EXISTS (
                SELECT 1 FROM evidence e WHERE e.claim = c.n AND {IN_SCOPE.format(SOURCE_ID)}))
            ORDER BY subject LIMIT :limit"""
        return [row["subject"] for row in self._read(query, after=after, limit=limit)]

    async def naming_claims(self, entity_ids: Collection[str], at: int) -> list[Claim]:
        query = f"""SELECT * FROM claims c WHERE subject IN {_IDS} AND property IN {_PROPERTIES}
            AND {LIVE} ORDER BY since, position, id"""
        rows = self._read(query, ids=listed(entity_ids), properties=listed(NAMING), at=at)
        return [claim_from(row) for row in rows]

    async def claims(self, ids: Collection[str], at: int, source_id: str | None = None) -> list[Claim]:
        query = f"{_WITH_EVIDENCE} AND c.id IN (SELECT unhex(value) FROM json_each(:ids))"
        if source_id is not None:
            query += " AND o.source_id = :source_id"
        return _grouped(self._read(query, ids=listed(ids), at=at, source_id=source_id))

    async def claims_about(
        self, subjects: Collection[str], at: int, properties: Collection[str] | None = None
    ) -> list[Claim]:
        query = f"{_WITH_EVIDENCE} AND c.subject IN {_IDS}"
        if properties is not None:
            query += f" AND c.property IN {_PROPERTIES}"
        return _grouped(self._read(query, ids=listed(subjects), properties=listed(properties or ()), at=at))

    async def claim_ids_with(
        self, property_name: str, targets: Collection[str] | None, at: int, limit: int
    ) -> list[str]:
        chosen = "IS NOT NULL" if targets is None else f"IN {_IDS}"
        query = f"""SELECT id FROM claims c WHERE property = :property AND target {chosen} AND {LIVE}
            ORDER BY target, id LIMIT :limit"""
        rows = self._read(query, property=property_name, ids=listed(targets or ()), at=at, limit=limit)
        return [row["id"].hex() for row in rows]

    async def claim_ids_after(
        self, property_name: str, after: tuple[str, str], at: int, limit: int, *, denials_only: bool
    ) -> list[str]:
        query = f"""SELECT id FROM claims c WHERE property = :property AND target IS NOT NULL
            AND (target, id) > (:target, unhex(:id)) AND (negated OR NOT :denials_only) AND {LIVE}
            ORDER BY target, id LIMIT :limit"""
        place = {"property": property_name, "target": after[0], "id": after[1]}
        return [
            row["id"].hex()
            for row in self._read(query, **place, denials_only=denials_only, at=at, limit=limit)
        ]

    async def claim_ids_between(
        self, property_name: str, span: Range, at: int, limit: int, *, descending: bool = False
    ) -> list[str]:
        way = "DESC" if descending else "ASC"
        query = f"""SELECT id FROM claims c WHERE property = :property AND scale = :scale
            AND number BETWEEN :low AND :high AND {LIVE} ORDER BY number {way}, id {way} LIMIT :limit"""
        rows = self._read(query, property=property_name, **span._asdict(), at=at, limit=limit)
        return [row["id"].hex() for row in rows]

    async def claim_ids_pointing_at(
        self, entity_id: str, properties: Collection[str], at: int, source_id: str | None = None
    ) -> list[str]:
        query = f"""SELECT id FROM claims c WHERE property IN {_PROPERTIES} AND target = :target
            AND kind = 'entity' AND value = :entity AND EXISTS (
                SELECT 1 FROM evidence e INDEXED BY evidence_by_claim
                WHERE e.claim = c.n AND {SEEN} AND coalesce({SOURCE_ID} = :source_id, true))
            ORDER BY id"""
        target = value_key(Value.entity(entity_id))
        rows = self._read(
            query, properties=listed(properties), target=target, entity=entity_id, at=at, source_id=source_id
        )
        return [row["id"].hex() for row in rows]

    async def claim_ids_from(self, source_id: str, at: int, after: str, limit: int) -> list[str]:
        """No index has a source's claims in order. A small source's are sorted for each page, and a large
        one's are picked from all the claims, so that reading either through costs one pass at most."""
        every = self._read("SELECT ifnull(max(n), 0) AS claims FROM claims")[0]["claims"]
        large = isqrt(limit * every) + limit
        if await self.evidence_count(source_id, at, large) < large:
            query = f"""SELECT DISTINCT c.id FROM evidence e INDEXED BY evidence_by_origin
                CROSS JOIN claims c ON c.n = e.claim WHERE {FROM_SOURCE} AND {SEEN} AND"""
        else:
            query = f"""SELECT id FROM claims c WHERE EXISTS (SELECT 1 FROM evidence e
                INDEXED BY evidence_by_claim WHERE e.claim = c.n AND +{FROM_SOURCE} AND {SEEN}) AND"""
        query += " c.id > unhex(:after) ORDER BY c.id LIMIT :limit"
        rows = self._read(query, source_id=source_id, at=at, after=after, limit=limit)
        return [row["id"].hex() for row in rows]

    async def excerpts_opened(self, after: int, at: int, limit: int) -> list[Opened]:
        later = f"FROM excerpts e WHERE e.opened > :after AND {OPEN}"
        last = f"SELECT max(opened) FROM (SELECT opened {later} ORDER BY opened LIMIT :limit)"
        query = f"""SELECT * FROM excerpts e WHERE opened > :after AND opened <= ({last})
            AND (closed IS NULL OR closed > :at)"""
        return list(map(opened_from, self._read(query, after=after, at=at, limit=limit)))

    async def excerpts_closed(self, after: int, at: int) -> list[str]:
        query = """SELECT id FROM excerpts INDEXED BY excerpts_by_closing
            WHERE closed > :after AND closed <= :at AND opened <= :after"""
        return [row["id"] for row in self._read(query, after=after, at=at)]

    async def excerpts_ended(self, live_at: int, after: int, at: int, limit: int) -> list[tuple[int, Opened]]:
        later = "FROM excerpts INDEXED BY excerpts_by_closing WHERE opened <= :live_at AND closed > :after"
        last = f"SELECT max(closed) FROM (SELECT closed {later} AND closed <= :at ORDER BY 1 LIMIT :limit)"
        query = f"SELECT * {later} AND closed <= ({last})"
        rows = self._read(query, live_at=live_at, after=after, at=at, limit=limit)
        return [(row["closed"], opened_from(row)) for row in rows]

    async def index_cache(self) -> IndexCache:
        return SqliteIndexCache(self._database)

    async def statement_ids_mentioning(self, entity_id: str, at: int, limit: int) -> list[str]:
        query = f"""SELECT DISTINCT m.claim FROM mentions m
            CROSS JOIN claims c ON c.id = unhex(m.claim)
            CROSS JOIN evidence e ON e.claim = c.n AND e.id = unhex(m.evidence)
            WHERE m.entity = :entity AND {SEEN} ORDER BY m.claim LIMIT :limit"""
        return [row["claim"] for row in self._read(query, entity=entity_id, at=at, limit=limit)]


def _grouped(rows: list[Row]) -> list[Claim]:
    by_claim: dict[int, list[Row]] = {}
    for row in rows:
        by_claim.setdefault(row["n"], []).append(row)
    return [claim_from(same[0], map(fields_of, same)) for same in by_claim.values()]
