"""What plans read from Neo4j. A query is put together from fixed clauses, and all data is parameters."""

from collections.abc import Collection

from livingkb_contracts.knowledge.claims import LABEL, RESERVED, STATEMENT
from livingkb_knowledge.values.literals import MAX_KEY_CHARS
from livingkb_store.graph.reader import Cell, CellFilter, Holder
from livingkb_store.neo4j.history import SEEN, Neo4jHistory

DENIED = """CALL () { MATCH (d:Claim) USING INDEX d:Claim(property, target, id)
    WHERE d.property = $property AND d.target IS NOT NULL AND d.id IS NOT NULL AND d.negated
    RETURN collect(DISTINCT d.subject) AS denied }"""
# A few subjects are not worth a pass over all the property's claims.
_DENIED_AMONG = """CALL () { UNWIND $subjects AS id MATCH (:Entity {id: id})<-[:SUBJECT]-(d)
    WHERE d.property = $property AND d.negated RETURN collect(DISTINCT id) AS denied }"""
CONTESTED = """c.negated
    OR EXISTS { (c)<-[:REFUTES]-(r) WHERE r.opened <= $at AND (r.closed IS NULL OR r.closed > $at) }
    OR c.record IS NULL AND (c.subject IN denied OR $one AND EXISTS {
        (c)-[:SUBJECT]->()<-[:SUBJECT]-(o) WHERE o.property = c.property AND o.record IS NULL })"""
FIELDS = """c.id, c.subject, c.property, c.kind, c.value, c.unit, c.scale, c.number, c.valid_from,
    c.valid_to, c.record IS NOT NULL, e.source_id, e.locator, e.qualifier"""
_TESTS = {
    "property": "c.property = $property",
    "sources": "e.source_id IN $sources",
    "targets": "c.target IN $targets",
    "containing": f"(c.target CONTAINS $containing OR size(c.target) >= {MAX_KEY_CHARS})",
    "span": "c.scale = $scale AND $low <= c.number <= $high",
    "off_scale": "(c.scale IS NULL OR c.scale <> $off_scale)",
}
_ORDERS = {None: "", False: "c.number,", True: "c.number IS NULL, c.number DESC,"}
_EVIDENCE = "(c)<-[:SUPPORTS|REFUTES]-(e)"
# In the order of the index, so that a sample of a large source does not read all of it.
_EACH_SOURCE = f"""UNWIND $sources AS source CALL (source) {{
    MATCH (e:Evidence) USING INDEX e:Evidence(source_id, claim)
    WHERE e.source_id = source AND e.claim IS NOT NULL
    WITH e ORDER BY e.source_id, e.claim, e.locator MATCH {_EVIDENCE}"""


class Neo4jCells(Neo4jHistory):
    async def cells(
        self, wanted: CellFilter, at: int, limit: int, *, descending: bool | None = None
    ) -> list[Cell]:
        tests = [clause for name, clause in _TESTS.items() if getattr(wanted, name) is not None]
        denied = DENIED if wanted.subjects is None else _DENIED_AMONG
        denied, contested = ("", "c.negated") if wanted.property in (None, *RESERVED) else (denied, CONTESTED)
        passes = " AND ".join([SEEN, "c.property <> $statement", *tests])
        if wanted.subjects is None and wanted.sources is not None and descending is None:
            matched = f"{_EACH_SOURCE} WHERE {passes} RETURN c, e LIMIT $limit }}"
        else:
            matched = f"{_matched(wanted)} {passes}"
        query = f"""{denied} {matched}
            WITH * ORDER BY {_ORDERS[descending]} c.id, e.source_id, e.locator LIMIT $limit
            RETURN [{FIELDS}, {contested}] AS cell"""
        lists = {
            name: sorted(set(getattr(wanted, name) or ())) for name in ("subjects", "sources", "targets")
        }
        parameters = (
            wanted._asdict() | lists | {"span": None} | (wanted.span._asdict() if wanted.span else {})
        )
        rows = await self._read(query, **parameters, statement=STATEMENT, at=at, limit=limit)
        return [Cell._make(row["cell"]) for row in rows]

    async def row_cells(
        self, sources: Collection[str] | None, subjects: Collection[str] | None, at: int, limit: int
    ) -> list[Cell]:
        tests = [SEEN, "NOT c.property IN $reserved", "NOT c.negated", "coalesce(e.stance, '') <> 'refutes'"]
        tests += [_TESTS["sources"]] if sources is not None else []
        query = f"""{_matched(CellFilter(None, subjects, sources))} {" AND ".join(tests)}
            WITH c, e ORDER BY c.property <> $label, c.id
            WITH c.subject AS subject, e.source_id AS source, split(e.locator, '"')[..-2] AS row,
                collect([c, e])[0] AS first LIMIT $limit
            WITH first[0] AS c, first[1] AS e RETURN [{FIELDS}, false] AS cell"""
        lists = {"subjects": subjects or (), "sources": sources or (), "reserved": RESERVED - {LABEL}}
        parameters = {name: sorted(set(each)) for name, each in lists.items()}
        rows = await self._read(query, **parameters, label=LABEL, at=at, limit=limit)
        return [Cell._make(row["cell"]) for row in rows]

    async def holders(self, properties: Collection[str], targets: Collection[str], at: int) -> list[Holder]:
        query = f"""UNWIND $properties AS name UNWIND $targets AS key CALL (name, key) {{
                MATCH (c:Claim) USING INDEX c:Claim(property, target, id)
                WHERE c.property = name AND c.target = key AND c.id IS NOT NULL
                WITH c ORDER BY c.property, c.target, c.id WHERE EXISTS {{ {_EVIDENCE} WHERE {SEEN} }}
                RETURN c LIMIT 1 }}
            RETURN [name, key, c.kind, c.value] AS holder ORDER BY name, key"""
        rows = await self._read(
            query, properties=sorted(set(properties)), targets=sorted(set(targets)), at=at
        )
        return [Holder._make(row["holder"]) for row in rows]

    async def sources_changed(self, after: int, at: int) -> list[str]:
        query = """MATCH (e:Evidence) WHERE $after < e.opened <= $at RETURN DISTINCT e.source_id AS id
            UNION MATCH (e:Evidence) WHERE $after < e.closed <= $at RETURN DISTINCT e.source_id AS id"""
        return sorted(row["id"] for row in await self._read(query, after=after, at=at))


def _matched(wanted: CellFilter) -> str:
    """From the end that has the narrower index. More conditions follow it."""
    if wanted.subjects is not None:
        return f"UNWIND $subjects AS id MATCH (:Entity {{id: id}})<-[:SUBJECT]-{_EVIDENCE} WHERE"
    if wanted.sources is not None:
        return """MATCH (e:Evidence)-[:SUPPORTS|REFUTES]->(c) USING INDEX e:Evidence(source_id, claim)
            WHERE e.claim IS NOT NULL AND"""
    index = "scale, number" if wanted.span else "target"
    return f"""MATCH (c:Claim)<-[:SUPPORTS|REFUTES]-(e) USING INDEX c:Claim(property, {index}, id)
        WHERE c.id IS NOT NULL AND c.target IS NOT NULL AND"""
