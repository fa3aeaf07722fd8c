"""Two sides that cannot both be true, and the same as people read it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from livingkb_contracts.base import digest
from livingkb_contracts.diffs.review import Conflict
from livingkb_contracts.knowledge.claims import Claim, Source
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.render.claims import claim_view

_PREMISES_NAMED = 12


class ClaimConflict(NamedTuple):
    """Each side has first the claim that is best withdrawn to end the dispute, then its other premises."""

    reason: str
    one: tuple[Claim, ...]
    other: tuple[Claim, ...]

    @property
    def id(self) -> str:
        """The same from whichever side it was found."""
        return digest(*sorted((self.one[0].id, self.other[0].id)))

    @property
    def claims(self) -> tuple[Claim, ...]:
        return self.one + self.other

    @property
    def sides(self) -> tuple[Claim, Claim]:
        return self.one[0], self.other[0]

    @property
    def premises(self) -> tuple[Claim, ...]:
        """The claims that set the two sides against each other."""
        return self.one[1:] + self.other[1:]


def distinct(disputes: Iterable[ClaimConflict]) -> list[ClaimConflict]:
    found: dict[str, ClaimConflict] = {}
    for dispute in disputes:
        found.setdefault(dispute.id, dispute)
    return list(found.values())


def conflict_of(
    dispute: ClaimConflict,
    proposed: Claim,
    ontology: Ontology,
    labels: Mapping[str, str],
    sources: Mapping[str, Source],
) -> Conflict:
    """The dispute as one of its claims against the other side."""
    stored = dispute.other[0] if proposed in dispute.one else dispute.one[0]
    rest = [claim for claim in dispute.claims if claim not in (proposed, stored)]
    premises = [claim_view(claim, ontology, labels) for claim in rest]
    given = " ".join(f"“{premise.sentence}”" for premise in premises[:_PREMISES_NAMED])
    if len(premises) > _PREMISES_NAMED:
        given += f" and {len(premises) - _PREMISES_NAMED:,} more"
    quoted = dict.fromkeys(item.source_id for claim in dispute.claims for item in claim.evidence)
    return Conflict(
        id=digest(proposed.id, stored.id),
        reason=f"{dispute.reason}, given {given}" if given else dispute.reason,
        proposed=claim_view(proposed, ontology, labels),
        stored=claim_view(stored, ontology, labels),
        premises=premises,
        sources=[sources[source_id] for source_id in quoted if source_id in sources],
    )
