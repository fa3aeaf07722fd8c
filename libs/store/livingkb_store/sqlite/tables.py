"""Reading a table's columns from SQLite."""

import json

from livingkb_store.graph.tables import ColumnClaim
from livingkb_store.sqlite.cells import SqliteCells
from livingkb_store.sqlite.evidence_rows import LOCATOR, ORIGIN, SOURCE_ID
from livingkb_store.sqlite.history import SEEN

_ROW = "CAST(substr(e.place, 5) AS INTEGER)"
_IS_A_CELL = f"""{LOCATOR} GLOB 'row [0-9]*, column "*"'"""
_IS_PLAIN = f"""{_IS_A_CELL} AND NOT c.negated AND json_extract(e.rest, '$.stance') IS NOT 'refutes'
    AND coalesce(c.valid_from, c.valid_to, json_extract(e.rest, '$.qualifier')) IS NULL"""
_OF_THE_SOURCE = f"""origins o CROSS JOIN evidence e INDEXED BY evidence_by_origin ON e.origin = o.n
    WHERE o.source_id = :source AND {SEEN}"""
_BY_PROPERTY = f"""claims c INDEXED BY claims_by_object
    CROSS JOIN evidence e INDEXED BY evidence_by_claim ON e.claim = c.n {ORIGIN}
    WHERE c.property = :property AND c.target IS NOT NULL"""
_BY_OPENING = f"""evidence e INDEXED BY evidence_by_opening {ORIGIN} CROSS JOIN claims c
    WHERE e.opened > :after AND c.n = e.claim AND c.property = :property"""


class SqliteTables(SqliteCells):
    async def evidence_count(self, source_id: str, at: int, limit: int) -> int:
        query = f"SELECT count(*) AS found FROM (SELECT 1 FROM {_OF_THE_SOURCE} LIMIT :limit)"
        return int(self._read(query, source=source_id, at=at, limit=limit)[0]["found"])

    async def row_count(self, source_id: str, at: int) -> int:
        query = f"SELECT count(DISTINCT {_ROW}) AS rows FROM {_OF_THE_SOURCE} AND {_IS_A_CELL}"
        return int(self._read(query, source=source_id, at=at)[0]["rows"])

    async def column(
        self, source_id: str, name: str, at: int, after: tuple[str, str], limit: int
    ) -> list[ColumnClaim]:
        # The page is one value, so SQLite reads all of it while other threads run Python.
        query = f"""SELECT json_group_array(json(claim)) AS page FROM (
            SELECT json_array(c.target, lower(hex(c.id)), c.subject, c.kind, c.unit,
                iif(c.kind IN ('quantity', 'date'), c.value, NULL), c.record IS NOT NULL,
                json_group_array(iif({_IS_PLAIN}, {_ROW}, 0))) AS claim
            FROM {_BY_PROPERTY} AND (c.target, c.id) > (:target, unhex(:id))
                AND o.source_id = :source AND {SEEN}
            GROUP BY c.target, c.id ORDER BY c.target, c.id LIMIT :limit)"""
        place = {"property": name, "target": after[0], "id": after[1]}
        (found,) = self._read(query, source=source_id, **place, at=at, limit=limit)
        return list(map(ColumnClaim._make, json.loads(found["page"])))

    async def has_rivals(self, source_id: str, name: str, after: int, at: int) -> bool:
        query = f"""SELECT 1 FROM {_BY_OPENING if after else _BY_PROPERTY}
            AND o.source_id != :source AND {SEEN} AND EXISTS (
                SELECT 1 FROM claims s INDEXED BY claims_by_subject
                CROSS JOIN evidence e INDEXED BY evidence_by_claim
                WHERE s.subject = c.subject AND e.claim = s.n AND {SOURCE_ID} = :source AND {SEEN})
            LIMIT 1"""
        return bool(self._read(query, source=source_id, property=name, after=after, at=at))
