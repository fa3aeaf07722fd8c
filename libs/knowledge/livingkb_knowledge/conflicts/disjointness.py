"""Things that are of two kinds which exclude each other, by `is_a` chains or by a stated type."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Self

from livingkb_contracts.base import batched
from livingkb_contracts.knowledge.claims import THING, TYPE, Claim, Value
from livingkb_knowledge.conflicts.ancestors import BATCH, AncestorLink, Ascent, holds, links_in
from livingkb_knowledge.conflicts.conflict import ClaimConflict, distinct
from livingkb_knowledge.inference import Knowledge
from livingkb_knowledge.inference.rules.clauses import IS_A

MEMBERSHIPS = (IS_A, TYPE)
MOST_PAIRS = 10_000
_REASON = "nothing can be of two disjoint kinds"


class Disjointness:
    """Checks entities against some `disjoint_with` claims."""

    def __init__(
        self, knowledge: Knowledge, pairs: Sequence[AncestorLink], kinds: Mapping[str, list[str]]
    ) -> None:
        self._knowledge, self._kinds = knowledge, kinds
        self._ascent = Ascent(self._parents)
        self._pairs: dict[str, list[AncestorLink]] = defaultdict(list)
        for pair in pairs:
            self._pairs[pair.claim.subject].append(pair)
        self._ends = {end for pair in pairs for end in pair.claim.entities}
        # False once a search has stopped at its limit.
        self.complete = True

    @classmethod
    async def of(cls, claims: Iterable[Claim], knowledge: Knowledge) -> Self:
        """A type stands for the entities that have its name, or the name of one of its ancestors."""
        ontology = knowledge.ontology
        named = await knowledge.named(ontology.types.keys() - {THING})
        kinds = {
            name: [entity.id for ancestor in ontology.lineage(name) for entity in named.get(ancestor, ())]
            for name in ontology.types
        }
        pairs = [pair for pair in links_in(claims) if pair.parent != pair.claim.subject]
        return cls(knowledge, sorted(pairs, key=lambda pair: pair.claim.id), kinds)

    async def joining(self, memberships: Iterable[Claim]) -> set[str]:
        """The entities that these claims put under a kind that is disjoint with any."""
        links = self._links(list(memberships))
        parents = {link.parent for link in links}
        await self._ascent.climb(parents)
        telling = {parent for parent in parents if not self._ends.isdisjoint(self._ascent.above(parent))}
        return {link.claim.subject for link in links if link.parent in telling}

    async def violations(self, roots: Collection[str], limit: int) -> list[ClaimConflict]:
        """Among the roots and about `limit` entities under them."""
        found: list[ClaimConflict] = []
        for batch in batched(sorted(await self._under(roots, limit)), BATCH):
            await self._ascent.climb(batch)
            found += [dispute for entity_id in batch for dispute in self._violations_at(entity_id)]
            await asyncio.sleep(0)
        return distinct(found)

    def _violations_at(self, entity_id: str) -> Iterator[ClaimConflict]:
        above = self._ascent.above(entity_id)
        for kind in above:
            for claim, other in self._pairs.get(kind, ()):
                if other in above and not self._is_inherited(entity_id, kind, other):
                    paths = (self._ascent.path(entity_id, end) for end in (kind, other))
                    short, long = sorted(paths, key=len)
                    if short[:1] != long[:1]:
                        yield ClaimConflict(_REASON, (*short, claim), long)

    def _is_inherited(self, entity_id: str, kind: str, other: str) -> bool:
        """If penguins are both birds and fish, that is one dispute, and not one for each penguin."""
        parents = (self._ascent.above(link.parent) for link in self._ascent.links[entity_id])
        return any(kind in above and other in above and entity_id not in above for above in parents)

    async def _under(self, roots: Collection[str], limit: int) -> set[str]:
        reached, unread = set(roots), sorted(roots)
        while unread:
            if len(reached) - len(roots) >= limit:
                self.complete = False
                break
            batch, unread = unread[:BATCH], unread[BATCH:]
            members = {link.claim.subject for link in await self._children(batch, limit)} - reached
            reached |= members
            unread += sorted(members)
        return reached

    async def _children(self, kinds: list[str], limit: int) -> list[AncestorLink]:
        claims = await self._knowledge.claims_with(IS_A, list(map(Value.entity, kinds)), limit)
        wanted = set(kinds)
        if types := [Value(value=name) for name, ids in self._kinds.items() if not wanted.isdisjoint(ids)]:
            claims += await self._knowledge.claims_with(TYPE, types, limit)
        self.complete &= len(claims) < limit
        return self._links(claims)

    async def _parents(self, entity_ids: list[str]) -> list[AncestorLink]:
        wanted = MEMBERSHIPS if any(self._kinds.values()) else [IS_A]
        return self._links(await self._knowledge.claims_about(entity_ids, wanted))

    def _links(self, claims: Sequence[Claim]) -> list[AncestorLink]:
        typed = (claim for claim in claims if claim.property == TYPE and holds(claim))
        stated = [
            AncestorLink(claim, kind) for claim in typed for kind in self._kinds.get(claim.object.value, ())
        ]
        return links_in(claims) + stated
