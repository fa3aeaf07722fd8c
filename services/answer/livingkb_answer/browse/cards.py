"""An entity's TopicCard, with the disputes that it has a side in."""

from livingkb_contracts.errors import NotFound
from livingkb_contracts.knowledge.cards import TopicCard
from livingkb_contracts.knowledge.claims import Entity
from livingkb_knowledge.cards.card import card_of
from livingkb_knowledge.conflicts.scan import ConflictScan
from livingkb_store.graph.snapshot import Snapshot


async def card_with_id(entity_id: str, snapshot: Snapshot) -> TopicCard:
    entity = await snapshot.entity(entity_id)
    if entity is None:
        raise NotFound(f'there is no card with the id "{entity_id[:200]}"')
    return await _card(entity, snapshot)


async def cards_named(name: str, snapshot: Snapshot) -> list[TopicCard]:
    return [await _card(entity, snapshot) for entity in (await snapshot.named([name])).get(name, ())]


async def _card(entity: Entity, snapshot: Snapshot) -> TopicCard:
    claims = await snapshot.claims_about([entity.id])
    disputes = await ConflictScan(snapshot).about(entity.id, claims)
    named = [*claims, *(claim for dispute in disputes for claim in dispute.claims)]
    labels, sources = await snapshot.labels(named), await snapshot.sources(named)
    return card_of(entity, claims, snapshot.ontology, labels, sources, disputes)
