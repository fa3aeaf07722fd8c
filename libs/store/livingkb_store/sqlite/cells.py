"""What plans read from SQLite. A query is put together from fixed clauses, and all data is parameters."""

from collections.abc import Collection
from json.encoder import encode_basestring_ascii

from livingkb_contracts.knowledge.claims import LABEL, RESERVED, STATEMENT
from livingkb_knowledge.values.literals import MAX_KEY_CHARS
from livingkb_store.graph.reader import Cell, CellFilter, Holder
from livingkb_store.sqlite.evidence_rows import LOCATOR, ORIGIN
from livingkb_store.sqlite.history import SEEN, SqliteHistory

LIVE = f"EXISTS (SELECT 1 FROM evidence e WHERE e.claim = c.n AND {SEEN})"

CONTESTED = f"""c.negated OR EXISTS (
        SELECT 1 FROM evidence e INDEXED BY evidence_by_claim
        WHERE e.claim = c.n AND {SEEN} AND json_extract(e.rest, '$.stance') = 'refutes')
    OR c.record IS NULL AND (c.subject IN ({{denied}})
    OR :one AND EXISTS (
        SELECT 1 FROM claims r INDEXED BY claims_by_subject
        WHERE r.subject = c.subject AND r.property = c.property AND r.n != c.n AND r.record IS NULL))"""
_DENIED = "SELECT subject FROM claims WHERE property = :property AND target IS NOT NULL AND negated"
# A few subjects are not worth a pass over all the property's claims.
_DENIED_AMONG = """SELECT subject FROM claims INDEXED BY claims_by_subject
    WHERE subject IN (SELECT value FROM json_each(:subjects)) AND property = :property AND negated"""
FIELDS = f"""lower(hex(c.id)) AS id, c.subject, c.property, c.kind, c.value, c.unit, c.scale, c.number,
    c.valid_from, c.valid_to, c.record IS NOT NULL AS is_record, o.source_id,
    {LOCATOR} AS locator, json_extract(e.rest, '$.qualifier') AS qualifier"""
_TESTS = {
    "property": "c.property = :property",
    "subjects": "c.subject IN (SELECT value FROM json_each(:subjects))",
    "sources": "o.source_id IN (SELECT value FROM json_each(:sources))",
    "targets": "c.target IN (SELECT value FROM json_each(:targets))",
    "containing": f"(instr(c.target, :containing) OR length(c.target) >= {MAX_KEY_CHARS})",
    "span": "c.scale = :scale AND c.number BETWEEN :low AND :high",
    "off_scale": "c.scale IS NOT :off_scale",
}
# Trimming all characters but quotation marks from the right leaves what comes up to the last of those.
_NOT_QUOTES = """replace(locator, '"', '')"""
_UP_TO_ITS_HEADER = f"""rtrim(rtrim(rtrim(locator, {_NOT_QUOTES}), '"'), {_NOT_QUOTES})"""
_ORDERS = {None: "", False: "c.number NULLS LAST,", True: "c.number DESC NULLS LAST,"}


def listed(values: Collection[str]) -> str:
    """As one JSON parameter."""
    return f"[{','.join(map(encode_basestring_ascii, values))}]"


class SqliteCells(SqliteHistory):
    async def cells(
        self, wanted: CellFilter, at: int, limit: int, *, descending: bool | None = None
    ) -> list[Cell]:
        tests = [clause for name, clause in _TESTS.items() if getattr(wanted, name) is not None]
        denied = _DENIED if wanted.subjects is None else _DENIED_AMONG
        contested = "c.negated" if wanted.property in (None, *RESERVED) else CONTESTED.format(denied=denied)
        query = f"""SELECT {FIELDS}, {contested} AS is_contested FROM {_joined(wanted)}
            AND {SEEN} AND c.property != :statement AND {" AND ".join(tests)}
            ORDER BY {_ORDERS[descending]} c.id, o.source_id, locator LIMIT :limit"""
        lists = {name: listed(getattr(wanted, name) or ()) for name in ("subjects", "sources", "targets")}
        parameters = wanted._asdict() | lists | (wanted.span._asdict() if wanted.span else {})
        rows = self._read(query, **parameters, statement=STATEMENT, at=at, limit=limit)
        return [Cell._make(row.values()) for row in rows]

    async def row_cells(
        self, sources: Collection[str] | None, subjects: Collection[str] | None, at: int, limit: int
    ) -> list[Cell]:
        wanted = CellFilter(None, subjects, sources)
        tests = [_TESTS[name] for name in ("subjects", "sources") if getattr(wanted, name) is not None]
        # SQLite takes a group's other columns from the row that has its minimum.
        query = f"""SELECT *, 0 AS is_contested, min((property != :label) || id) AS first FROM (
                SELECT {FIELDS} FROM {_joined(wanted)} AND {SEEN} AND {" AND ".join(tests)}
                AND c.property NOT IN (SELECT value FROM json_each(:reserved)) AND NOT c.negated
                AND json_extract(e.rest, '$.stance') IS NOT 'refutes' LIMIT -1)
            GROUP BY subject, source_id, {_UP_TO_ITS_HEADER} LIMIT :limit"""
        lists = {"subjects": subjects or (), "sources": sources or (), "reserved": RESERVED - {LABEL}}
        parameters = {name: listed(each) for name, each in lists.items()}
        rows = self._read(query, **parameters, label=LABEL, at=at, limit=limit)
        return [Cell._make(list(row.values())[:-1]) for row in rows]

    async def holders(self, properties: Collection[str], targets: Collection[str], at: int) -> list[Holder]:
        query = f"""SELECT property, target, kind, value FROM claims WHERE id IN (
            SELECT (SELECT id FROM claims c WHERE property = p.value AND target = t.value AND {LIVE}
                ORDER BY id LIMIT 1)
            FROM json_each(:properties) p, json_each(:targets) t) ORDER BY property, target"""
        rows = self._read(query, properties=listed(properties), targets=listed(targets), at=at)
        return [Holder(**row) for row in rows]

    async def sources_changed(self, after: int, at: int) -> list[str]:
        query = """SELECT DISTINCT source_id FROM origins WHERE n IN (
            SELECT origin FROM evidence WHERE opened > :after AND opened <= :at
            UNION SELECT origin FROM evidence WHERE closed > :after AND closed <= :at) ORDER BY source_id"""
        return [row["source_id"] for row in self._read(query, after=after, at=at)]


def _joined(wanted: CellFilter) -> str:
    """From the end that has the narrower index."""
    evidence = f"CROSS JOIN evidence e INDEXED BY evidence_by_claim ON e.claim = c.n {ORIGIN}"
    if wanted.subjects is not None:
        return f"claims c INDEXED BY claims_by_subject {evidence} WHERE TRUE"
    if wanted.sources is not None:
        return """origins o CROSS JOIN evidence e INDEXED BY evidence_by_origin ON e.origin = o.n
            CROSS JOIN claims c WHERE c.n = e.claim"""
    return f"claims c {evidence} WHERE c.target IS NOT NULL"
