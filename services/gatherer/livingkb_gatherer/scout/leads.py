"""One reason to think that the KB lacks a topic."""

from collections.abc import Collection
from typing import NamedTuple

from livingkb_contracts.gather.scout import Reason
from livingkb_contracts.knowledge.claims import ALIAS, RESERVED
from livingkb_store.graph.snapshot import Snapshot


class Lead(NamedTuple):
    topic: str
    weight: float
    reason: Reason
    entity_id: str | None = None


def growing(count: float, least: float, most: float, halfway: float) -> float:
    """A weight that is `least` for one, and nears `most` as the count grows."""
    return least + (most - least) * (count - 1) / (count - 1 + halfway)


async def with_facts(entity_ids: Collection[str], snapshot: Snapshot) -> set[str]:
    properties = snapshot.ontology.properties.keys() - RESERVED - {ALIAS}
    return {claim.subject for claim in await snapshot.claims_about(entity_ids, properties)}
