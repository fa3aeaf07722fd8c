"""The one entity that a curator means."""

from livingkb_contracts.errors import InvalidInput, NotFound
from livingkb_contracts.knowledge.claims import Entity
from livingkb_store.graph.snapshot import Snapshot


async def entity_meant(name: str, snapshot: Snapshot) -> Entity:
    """By its id, an id that was merged into it, or a name that only it has."""
    if entity := await snapshot.entity(name):
        return entity
    found = (await snapshot.named([name])).get(name, [])
    if not found:
        raise NotFound(f'there is no entity called "{name[:200]}"')
    if len(found) > 1:
        ids = ", ".join(entity.id for entity in found[:10])
        raise InvalidInput(f'several entities are called "{name[:200]}"; give one id: {ids}')
    return found[0]
