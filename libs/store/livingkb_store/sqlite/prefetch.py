"""All that some plain questions read, with one query for each kind of thing."""

from collections.abc import Sequence

from livingkb_contracts.knowledge.claims import Claim
from livingkb_store.graph.prefetch import MOST_EVIDENCE, MOST_NAMES, subjects_by_properties
from livingkb_store.graph.reader import Expected, GraphReader, Prefetch
from livingkb_store.graph.snapshot import LongRead, read_pace


async def read_ahead(reader: GraphReader, expected: Sequence[Expected]) -> Prefetch | None:
    token = read_pace.set("brief")
    try:
        return await _read(reader, expected)
    except LongRead:
        return None
    finally:
        read_pace.reset(token)


async def _read(reader: GraphReader, expected: Sequence[Expected]) -> Prefetch | None:
    head = await reader.head()
    at = head.revision
    names = await reader.names_under({key for each in expected for key in each.keys}, at, MOST_NAMES + 1)
    if sum(map(len, names.values())) > MOST_NAMES:
        return None
    claims: list[Claim] = []
    entities, evidence = set[str](), 0
    for properties, subjects in subjects_by_properties(expected, names).items():
        found = await reader.claims_about(subjects, at, properties)
        evidence += sum([len(claim.evidence) for claim in found])
        if evidence > MOST_EVIDENCE:
            return None
        claims += found
        entities.update(subjects, *[claim.entities for claim in found])
    naming = await reader.naming_claims(entities, at) if entities else []
    cited = {item.source_id for claim in claims for item in claim.evidence}
    return Prefetch(head, names, claims, naming, await reader.sources(cited, at) if cited else [])
