"""What a reviewer has already seen in the version of the source that is in force."""

from collections.abc import Hashable, Iterable

from livingkb_contracts.knowledge.claims import IDENTITY, Claim, Evidence
from livingkb_store.graph.snapshot import Snapshot


async def repeated(claims: Iterable[Claim], source_id: str, snapshot: Snapshot) -> list[int]:
    """The positions of the claims that the source supports now, in the same words."""
    if not await snapshot.reader.sources([source_id], snapshot.revision):
        return []
    claims = list(claims)
    stored = await snapshot.claims([claim.id for claim in claims], source_id)
    said = {_saying(claim, item) for claim in stored for item in claim.evidence}
    return [
        position
        for position, claim in enumerate(claims)
        if all(_saying(claim, item) in said for item in claim.evidence)
    ]


def _saying(claim: Claim, evidence: Evidence) -> Hashable:
    # A name or a type quotes its first use in each part, which is another one whenever the cuts move.
    return claim.id if claim.property in IDENTITY else (claim.id, evidence.wording())
