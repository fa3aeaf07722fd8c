"""What a new version of a source leaves in place although it does not say it."""

from collections.abc import Collection, Container, Set
from dataclasses import dataclass
from typing import Self

from livingkb_contracts.knowledge.claims import NAMING, Claim
from livingkb_store.graph.snapshot import Snapshot


@dataclass(frozen=True)
class RetainedClaims:
    claim_ids: Set[str]
    # Those claims need these entities' names, and the new version does not give them.
    entity_ids: Set[str]

    @classmethod
    async def among(
        cls, ids: Collection[str], named: Container[str], source_id: str, snapshot: Snapshot
    ) -> Self:
        """`ids` are of claims and of entities. `named` are the entities that the new version names."""
        claims = await snapshot.claims(ids, source_id)
        needed = {key for claim in claims for key in claim.entities}
        return cls({claim.id for claim in claims}, {key for key in needed.union(ids) if key not in named})

    def __contains__(self, claim: Claim) -> bool:
        return claim.id in self.claim_ids or (claim.property in NAMING and claim.subject in self.entity_ids)
