"""All that some plain questions read, with one query for each kind of thing."""

from collections.abc import Callable, Sequence

from livingkb_contracts.knowledge.claims import Claim
from livingkb_store.graph.prefetch import MOST_EVIDENCE, MOST_NAMES, subjects_by_properties
from livingkb_store.graph.reader import Expected, GraphReader, Named, Prefetch
from livingkb_store.graph.rows import Row, claim_from
from livingkb_store.graph.snapshot import LongRead, read_pace
from livingkb_store.sqlite.cells import LIVE, listed
from livingkb_store.sqlite.evidence_rows import FIELDS, ORIGIN, fields_of
from livingkb_store.sqlite.history import SEEN

_NAMES = f"""SELECT k.key, k.entity, c.value FROM json_each(:keys) wanted
    CROSS JOIN search_keys k ON k.key = wanted.value CROSS JOIN claims c ON c.n = k.claim
    WHERE {LIVE} LIMIT {MOST_NAMES + 1}"""
_CLAIMS = f"""SELECT c.id, c.subject, c.property, c.kind, c.value, c.unit, c.negated,
        c.valid_from, c.valid_to, c.record, c.repeat, {FIELDS}
    FROM json_each(:subjects) wanted
    CROSS JOIN claims c INDEXED BY claims_by_subject ON c.subject = wanted.value
    CROSS JOIN evidence e INDEXED BY evidence_by_claim ON e.claim = c.n {ORIGIN}
    WHERE c.property IN (SELECT value FROM json_each(:properties)) AND {SEEN} LIMIT {MOST_EVIDENCE + 1}"""

Read = Callable[..., list[Row]]


async def read_ahead(reader: GraphReader, read: Read, expected: Sequence[Expected]) -> Prefetch | None:
    token = read_pace.set("brief")
    try:
        return await _read_ahead(reader, read, expected)
    except LongRead:
        return None
    finally:
        read_pace.reset(token)


async def _read_ahead(reader: GraphReader, read: Read, expected: Sequence[Expected]) -> Prefetch | None:
    head = await reader.head()
    at = head.revision
    found = read(_NAMES, keys=listed(set[str]().union(*[each.keys for each in expected])), at=at)
    if len(found) > MOST_NAMES:
        return None
    names: dict[str, list[Named]] = {}
    for key, entity_id, name in sorted([tuple(row.values()) for row in found]):
        names.setdefault(key, []).append(Named(entity_id, name))
    rows: list[Row] = []
    for properties, subjects in subjects_by_properties(expected, names).items():
        rows += read(_CLAIMS, subjects=listed(subjects), properties=listed(properties), at=at)
        if len(rows) > MOST_EVIDENCE:
            return None
    entities = {row["entity"] for row in found} | {row["value"] for row in rows if row["kind"] == "entity"}
    naming = await reader.naming_claims(entities, at) if entities else []
    sources = await reader.sources({row["source_id"] for row in rows}, at) if rows else []
    return Prefetch(head, names, _claims(rows), naming, sources)


def _claims(rows: list[Row]) -> list[Claim]:
    by_id: dict[bytes, list[Row]] = {}
    for row in rows:
        by_id.setdefault(row["id"], []).append(row)
    claims = []
    for claim_id, same in by_id.items():
        claims.append(claim := claim_from(same[0], map(fields_of, same)))
        vars(claim)["id"] = claim_id.hex()  # Each reply cites it, and would have to hash it again.
    return claims
