"""Where an entity appears in the graph."""

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import DOCUMENT, IDENTITY, LINEAGE, Claim, Entity
from livingkb_knowledge.resolution.apply_links import by_id
from livingkb_planning.preview.closing_evidence import ClosingEvidence
from livingkb_store.graph.snapshot import Snapshot

_NO_LIMIT = 2**31 - 1


async def editable(entity_id: str, snapshot: Snapshot) -> Entity:
    entity = await snapshot.entity(entity_id)
    if entity is None:
        raise InvalidInput(f'there is no entity "{entity_id[:200]}" any more')
    if entity.type == DOCUMENT:
        raise InvalidInput(f'"{entity.id}" is the card of a document, which follows its source')
    return entity


async def footprint(entity_id: str, snapshot: Snapshot) -> list[Claim]:
    """Its names, oldest first; then its claims, those that point at it and the statements that mention it."""
    reader, at = snapshot.reader, snapshot.revision
    naming = await snapshot.claims_in_order(
        [claim.id for claim in await reader.naming_claims([entity_id], at)]
    )
    own = sorted(await snapshot.claims_about([entity_id]), key=lambda claim: claim.id)
    statements = await snapshot.claims_in_order(
        await reader.statement_ids_mentioning(entity_id, at, _NO_LIMIT)
    )
    mentioning = [
        claim.model_copy(update={"evidence": tuple(e for e in claim.evidence if entity_id in e.mentions)})
        for claim in statements
    ]
    return list(by_id([*naming, *own, *await snapshot.claims_pointing_at(entity_id), *mentioning]).values())


async def uses(entity_id: str, source_id: str, leaving: ClosingEvidence, snapshot: Snapshot) -> list[Claim]:
    """What a source will still say of the entity, beyond naming it."""
    claims = [
        *await snapshot.claims_about([entity_id]),
        *await snapshot.claims_pointing_at(entity_id, source_id),
    ]
    cited = (claim.citing({source_id}) for claim in claims if claim.property not in IDENTITY | LINEAGE)
    return [staying for claim in cited if claim and (staying := leaving.remainder(claim))]
