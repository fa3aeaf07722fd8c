"""Going up from entities to all their kinds, or to all the places that they lie in."""

from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from livingkb_contracts.base import batched
from livingkb_contracts.knowledge.claims import Claim
from livingkb_knowledge.conflicts.rules import is_firm

BATCH = 500


class AncestorLink(NamedTuple):
    """The claim puts its subject under `parent`."""

    claim: Claim
    parent: str


def links_in(claims: Iterable[Claim]) -> list[AncestorLink]:
    return [AncestorLink(c, c.object.value) for c in claims if c.object.kind == "entity" and holds(c)]


def holds(claim: Claim) -> bool:
    return claim.asserted and is_firm(claim)


class Ascent:
    """Reads each entity's links once, and a level at a time."""

    def __init__(self, read: Callable[[list[str]], Awaitable[list[AncestorLink]]]) -> None:
        self._read = read
        self.links: dict[str, list[AncestorLink]] = {}

    async def climb(self, entity_ids: Iterable[str]) -> None:
        edge = set(entity_ids)
        while unread := sorted(entity_id for entity_id in edge if entity_id not in self.links):
            self.links |= {entity_id: [] for entity_id in unread}
            edge = set()
            for batch in batched(unread, BATCH):
                # In an order that is the same on every store, so that the paths are too.
                for link in sorted(await self._read(batch), key=lambda link: (link.parent, link.claim.id)):
                    self.links[link.claim.subject].append(link)
                    edge.add(link.parent)

    def above(self, entity_id: str) -> dict[str, Claim | None]:
        """The entity and all that is over it, each with the last claim of the shortest way there."""
        reached: dict[str, Claim | None] = {entity_id: None}
        queue = [entity_id]
        for current in queue:
            for link in self.links[current]:
                if link.parent not in reached:
                    reached[link.parent] = link.claim
                    queue.append(link.parent)
        return reached

    def path(self, entity_id: str, ancestor: str) -> tuple[Claim, ...]:
        reached, claims = self.above(entity_id), []
        while claim := reached[ancestor]:
            claims.append(claim)
            ancestor = claim.subject
        return tuple(reversed(claims))
