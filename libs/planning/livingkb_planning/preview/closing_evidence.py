"""The stored evidence that a diff ends, which is no rival to what the diff brings."""

from dataclasses import dataclass, field

from livingkb_contracts.knowledge.claims import Claim


@dataclass(frozen=True)
class ClosingEvidence:
    # A new version takes the place of all that its source said.
    source_id: str | None = None
    evidence_ids: set[str] = field(default_factory=set)

    def remainder(self, stored: Claim) -> Claim | None:
        """The claim with the evidence that stays, if any does."""
        staying = tuple(
            item
            for item in stored.evidence
            if item.source_id != self.source_id and item.id_for(stored.id) not in self.evidence_ids
        )
        return stored.model_copy(update={"evidence": staying}) if staying else None
