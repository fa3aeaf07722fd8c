"""All that some plain questions read, in one round trip."""

from collections.abc import Awaitable, Callable, Sequence

from livingkb_contracts.knowledge.claims import NAMING
from livingkb_store.graph.prefetch import MOST_EVIDENCE, MOST_NAMES
from livingkb_store.graph.reader import Expected, Head, Named, Prefetch
from livingkb_store.graph.rows import Row, claim_from
from livingkb_store.neo4j.history import OPEN, SEEN, source_from

_OPEN = OPEN.replace("$at", "at")
_EVIDENCE = f"MATCH (c)<-[:SUPPORTS|REFUTES]-(e) WHERE {SEEN.replace('$at', 'at')}"
_QUERY = f"""MATCH (h:Head {{id: 'head'}}) WITH h {{.*}} AS head WITH head, head.revision AS at
    WITH head, at, COLLECT {{
        UNWIND $keys AS key MATCH (k:SearchKey) USING INDEX k:SearchKey(key, entity, claim)
        WHERE k.key = key AND k.entity IS NOT NULL AND k.claim IS NOT NULL
        MATCH (c:Claim {{id: k.claim}}) WHERE EXISTS {{ {_EVIDENCE} }}
        RETURN [key, k.entity, c.value] LIMIT {MOST_NAMES + 1} }} AS names
    WHERE size(names) <= {MOST_NAMES}
    WITH head, at, names, COLLECT {{
        UNWIND names AS name UNWIND $expected AS each WITH name, each WHERE name[0] IN each.keys
        WITH name[1] AS id, collect(each.properties) AS wanted
        MATCH (:Entity {{id: id}})<-[:SUBJECT]-(c) WHERE any(some IN wanted WHERE c.property IN some)
        {_EVIDENCE}
        WITH c, e LIMIT {MOST_EVIDENCE + 1}
        WITH c, collect(e {{.*}}) AS evidence RETURN [c {{.*}}, evidence] }} AS claims
    WHERE reduce(rows = 0, each IN claims | rows + size(each[1])) <= {MOST_EVIDENCE}
    RETURN head, names, claims, COLLECT {{
        UNWIND [name IN names | name[1]]
            + [each IN claims WHERE each[0].kind = 'entity' | each[0].value] AS id
        WITH DISTINCT id MATCH (:Entity {{id: id}})<-[:SUBJECT]-(c)
        WHERE c.property IN {sorted(NAMING)} AND EXISTS {{ {_EVIDENCE} }}
        WITH c ORDER BY c.since, c.position, c.id
        RETURN c {{.subject, .property, .kind, .value, .unit, .negated, .valid_from, .valid_to}} }} AS naming,
    COLLECT {{
        UNWIND claims AS each UNWIND each[1] AS item WITH DISTINCT item.source_id AS id
        MATCH (e:Source {{id: id}}) WHERE {_OPEN}
        WITH id, e ORDER BY e.version DESC WITH id, collect(e)[0] AS e RETURN e {{.*}} }} AS sources"""


async def read_ahead(
    read: Callable[..., Awaitable[list[Row]]], expected: Sequence[Expected]
) -> Prefetch | None:
    rows = await read(
        _QUERY,
        keys=sorted({key for each in expected for key in each.keys}),
        expected=[{"keys": list(each.keys), "properties": list(each.properties)} for each in expected],
    )
    if not rows:
        return None
    found = rows[0]
    names: dict[str, list[Named]] = {}
    for key, entity_id, name in sorted(found["names"]):
        names.setdefault(key, []).append(Named(entity_id, name))
    return Prefetch(
        head=Head.model_validate(found["head"], extra="ignore"),
        names=names,
        claims=[claim_from(*each) for each in found["claims"]],
        naming=list(map(claim_from, found["naming"])),
        sources=list(map(source_from, found["sources"])),
    )
