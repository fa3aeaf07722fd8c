"""Filtering, grouping, adding up and ordering a table's rows in SQLite. All data is parameters."""

from typing import Any

from livingkb_store.graph.reader import Cell
from livingkb_store.graph.tables import ColumnShape, TableRead, Tally
from livingkb_store.sqlite.cells import CONTESTED, FIELDS, SqliteCells, listed
from livingkb_store.sqlite.evidence_rows import FROM_SOURCE, LOCATOR, ORIGIN
from livingkb_store.sqlite.history import SEEN

_LOCATOR = f"({LOCATOR})"
_ROW = f"CAST(substr({_LOCATOR}, 5) AS INTEGER)"
_IS_A_CELL = f"""{_LOCATOR} GLOB 'row [0-9]*, column "*"'"""
_WITH_EVIDENCE = f"""claims c INDEXED BY claims_by_object CROSS JOIN evidence e INDEXED BY evidence_by_claim
    {ORIGIN} WHERE c.target IS NOT NULL AND e.claim = c.n AND {SEEN}"""
_ORDERS = {None: "key, n", False: "amount, n", True: "amount DESC, n"}
_ROW_DIGITS = 12


class SqliteTables(SqliteCells):
    async def evidence_count(self, source_id: str, at: int, limit: int) -> int:
        query = f"""SELECT count(*) AS found FROM (SELECT 1 FROM evidence e INDEXED BY evidence_by_origin
            WHERE {FROM_SOURCE} AND {SEEN} LIMIT :limit)"""
        return int(self._read(query, source_id=source_id, at=at, limit=limit)[0]["found"])

    async def column_shapes(self, source_id: str, name: str, at: int, *, one: bool) -> list[ColumnShape]:
        query = f"""SELECT c.kind, c.unit, count(*), count(DISTINCT {_ROW}), count(DISTINCT c.id),
                min(o.source_id = :source AND {_IS_A_CELL} AND NOT ({CONTESTED}) AND
                    NOT (c.kind = 'quantity' AND c.value LIKE '%e%') AND
                    coalesce(c.valid_from, c.valid_to, json_extract(e.rest, '$.qualifier')) IS NULL),
                min(length(c.value)), max(length(c.target)),
                max(iif(instr(c.value, '.'), length(c.value) - instr(c.value, '.'), 0)),
                max(iif(c.kind = 'quantity', abs(CAST(c.value AS REAL)), 0.0))
            FROM {_WITH_EVIDENCE} AND c.property = :property AND (o.source_id = :source OR EXISTS (
                SELECT 1 FROM claims s INDEXED BY claims_by_subject
                CROSS JOIN evidence t INDEXED BY evidence_by_claim
                WHERE s.subject = c.subject AND t.claim = s.n
                AND +t.origin IN (SELECT n FROM origins WHERE source_id = :source)))
            GROUP BY c.kind, c.unit"""
        rows = self._read(query, source=source_id, property=name, one=one, at=at)
        return [ColumnShape._make(row.values()) for row in rows]

    async def row_count(self, source_id: str, at: int) -> int:
        query = f"""SELECT count(DISTINCT {_ROW}) AS rows FROM origins o CROSS JOIN evidence e
            ON e.origin = o.n WHERE o.source_id = :source AND {SEEN} AND {_IS_A_CELL}"""
        return int(self._read(query, source=source_id, at=at)[0]["rows"])

    async def tallies(self, wanted: TableRead, factor: int, at: int, limit: int) -> list[Tally]:
        rows, parameters = _rows(wanted)
        # One text holds the row and its claim, so that a minimum finds both.
        query = f"""SELECT key, rows, counted, CAST(substr(first, 1, {_ROW_DIGITS}) AS INTEGER) AS first_row,
                nullif(substr(first, {_ROW_DIGITS + 1}), '') AS key_claim, total, least, greatest
            FROM (SELECT key, count(*) AS rows, sum(counts) AS counted, sum(whole) AS total,
                    min(whole) AS least, max(whole) AS greatest,
                    min(iif(counts, printf('%0{_ROW_DIGITS}d%s', n, key_claim), NULL)) AS first
                FROM (SELECT *, :of IS NULL OR written IS NOT NULL AS counts,
                    CAST(round(CAST(written AS REAL) * :factor) AS INTEGER) AS whole FROM ({rows}))
                GROUP BY key)
            ORDER BY key NULLS LAST LIMIT :limit"""
        found = self._read(query, **parameters, factor=factor, at=at, limit=limit)
        return [Tally._make(row.values()) for row in found]

    async def table_cells(
        self, wanted: TableRead, at: int, skip: int, limit: int, *, descending: bool | None = None
    ) -> list[Cell]:
        (rows, parameters), order = _rows(wanted), _ORDERS[descending]
        query = f"""SELECT {FIELDS}, 0 AS is_contested FROM (
                SELECT * FROM ({rows})
                WHERE (:by IS NULL OR key IS NOT NULL) AND (:of IS NULL OR written IS NOT NULL)
                ORDER BY {order} LIMIT :limit OFFSET :skip) page
            CROSS JOIN json_each(page.evidence) cited CROSS JOIN evidence e CROSS JOIN claims c {ORIGIN}
            WHERE e.rowid = cited.value AND c.n = e.claim
            ORDER BY {", ".join(f"page.{each}" for each in order.split(", "))}, c.property"""
        found = self._read(query, **parameters, at=at, skip=skip, limit=limit)
        return [Cell._make(row.values()) for row in found]


def _rows(wanted: TableRead) -> tuple[str, dict[str, Any]]:
    """A query with one line for each row that passes, and its parameters."""
    parameters: dict[str, Any] = {"source": wanted.source_id, "by": wanted.by, "of": wanted.of}
    tests = ["TRUE"]
    for number, test in enumerate(wanted.tests):
        clause = f"c.property = :property{number}"
        parameters[f"property{number}"] = test.property
        if test.targets is not None:
            clause += f" AND c.target IN (SELECT value FROM json_each(:targets{number}))"
            parameters[f"targets{number}"] = listed(test.targets)
        if test.span:
            clause += f" AND c.number BETWEEN :low{number} AND :high{number}"
            parameters[f"low{number}"], parameters[f"high{number}"] = test.span
        tests.append(f"max({clause})")
    query = f"""SELECT {_ROW} AS n, json_group_array(e.rowid) AS evidence,
            max(iif(c.property = :by, iif(c.kind = 'date', c.value, c.target), NULL)) AS key,
            max(iif(c.property = :by, lower(hex(c.id)), NULL)) AS key_claim,
            max(iif(c.property = :of, c.value, NULL)) AS written,
            max(iif(c.property = :of, c.number, NULL)) AS amount
        FROM {_WITH_EVIDENCE} AND c.property IN (SELECT value FROM json_each(:properties))
            AND o.source_id = :source
        GROUP BY 1 HAVING {" AND ".join(tests)}"""
    return query, parameters | {"properties": listed(wanted.properties)}
