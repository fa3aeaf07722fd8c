"""Reading a table's columns from Neo4j."""

from livingkb_store.graph.tables import ColumnClaim
from livingkb_store.neo4j.cells import Neo4jCells
from livingkb_store.neo4j.history import SEEN

_ROW = "toInteger(split(replace(e.locator, ',', ' '), ' ')[1])"
_IS_A_CELL = """e.locator =~ '(?s)row [0-9].*, column ".*"'"""
_IS_PLAIN = f"""{_IS_A_CELL} AND NOT c.negated AND coalesce(e.stance, '') <> 'refutes'
    AND coalesce(c.valid_from, c.valid_to, e.qualifier) IS NULL"""
_OF_THE_SOURCE = f"""MATCH (e:Evidence) USING INDEX e:Evidence(source_id, claim)
    WHERE e.source_id = $source AND e.claim IS NOT NULL AND {SEEN}"""
_OF_THE_PROPERTY = "MATCH (c:Claim) USING INDEX c:Claim(property, target, id) WHERE c.property = $property"
_BY_PROPERTY = f"""{_OF_THE_PROPERTY} AND c.target IS NOT NULL AND c.id IS NOT NULL
    MATCH (c)<-[:SUPPORTS|REFUTES]-(e) WHERE"""
_BY_OPENING = """MATCH (e:Evidence) USING INDEX e:Evidence(opened) WHERE $after < e.opened <= $at
    MATCH (c)<-[:SUPPORTS|REFUTES]-(e) WHERE c.property = $property AND"""
# An index cannot be entered at a pair, so the rest of one key is read first, and then the later keys.
_ONWARDS = ("c.target = $target AND c.id > $id", "c.target > $target AND c.id IS NOT NULL")


class Neo4jTables(Neo4jCells):
    async def evidence_count(self, source_id: str, at: int, limit: int) -> int:
        query = f"{_OF_THE_SOURCE} WITH e LIMIT $limit RETURN count(e) AS found"
        return int((await self._read(query, source=source_id, at=at, limit=limit))[0]["found"])

    async def row_count(self, source_id: str, at: int) -> int:
        query = f"{_OF_THE_SOURCE} AND {_IS_A_CELL} RETURN count(DISTINCT {_ROW}) AS rows"
        return int((await self._read(query, source=source_id, at=at))[0]["rows"])

    async def column(
        self, source_id: str, name: str, at: int, after: tuple[str, str], limit: int
    ) -> list[ColumnClaim]:
        page: list[ColumnClaim] = []
        place = {"property": name, "target": after[0], "id": after[1]}
        for onwards in _ONWARDS:
            # The page is one record, since the driver takes far longer over a record than over a list.
            query = f"""{_OF_THE_PROPERTY} AND {onwards} WITH c ORDER BY c.property, c.target, c.id
                WITH c, [(c)<-[:SUPPORTS|REFUTES]-(e) WHERE e.source_id = $source AND {SEEN}
                    | CASE WHEN {_IS_PLAIN} THEN coalesce({_ROW}, 0) ELSE 0 END] AS rows WHERE size(rows) > 0
                WITH c, rows LIMIT $limit
                RETURN collect([c.target, c.id, c.subject, c.kind, c.unit,
                    CASE WHEN c.kind IN ['quantity', 'date'] THEN c.value END, c.record IS NOT NULL, rows])
                    AS page"""
            (found,) = await self._read(query, source=source_id, **place, at=at, limit=limit - len(page))
            page += map(ColumnClaim._make, found["page"])
            if len(page) == limit:
                break
        return page

    async def has_rivals(self, source_id: str, name: str, after: int, at: int) -> bool:
        query = f"""{_BY_OPENING if after else _BY_PROPERTY} e.source_id <> $source AND {SEEN}
            MATCH (c)-[:SUBJECT]->(subject) WITH DISTINCT subject WHERE EXISTS {{
                (subject)<-[:SUBJECT]-()<-[:SUPPORTS|REFUTES]-(e) WHERE e.source_id = $source AND {SEEN} }}
            RETURN true LIMIT 1"""
        return bool(await self._read(query, source=source_id, property=name, after=after, at=at))
