"""What a card says of the claims that are in dispute, under `meta.disputes`."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Any

from livingkb_contracts.knowledge.claims import CARD_REFERENCE, Claim, Evidence, Source
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.cards.values import field_text, in_source_order, needs_caveat
from livingkb_knowledge.conflicts.conflict import ClaimConflict
from livingkb_knowledge.conflicts.slots import slot_of
from livingkb_knowledge.render.claims import claim_view


@dataclass(frozen=True)
class CardDisputes:
    """`claims` are the card's own. `labels` and `sources` cover the claims of its disputes too."""

    entity_id: str
    claims: Sequence[Claim]
    ontology: Ontology
    labels: Mapping[str, str]
    sources: Mapping[str, Source]

    @cached_property
    def _references(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.property == CARD_REFERENCE]

    def entries(self, disputes: Iterable[ClaimConflict]) -> list[dict[str, Any]]:
        """One for each property, however many values contend for it."""
        by_property: dict[str, list[ClaimConflict]] = {}
        for dispute in sorted(disputes, key=lambda dispute: dispute.id):
            if own := [side.property for side in dispute.sides if side.subject == self.entity_id]:
                by_property.setdefault(max(own), []).append(dispute)
        return [self._entry(name, by_property[name]) for name in sorted(by_property)]

    def _entry(self, name: str, disputes: list[ClaimConflict]) -> dict[str, Any]:
        sides = in_source_order({side.id: side for each in disputes for side in each.sides}.values())
        given = in_source_order({claim.id: claim for each in disputes for claim in each.premises}.values())
        entry = {
            "property": name,
            "reason": "; ".join(dict.fromkeys(dispute.reason for dispute in disputes)),
            "sides": [self._side(claim, evidence, name) for claim in sides for evidence in claim.evidence],
            "given": [claim_view(claim, self.ontology, self.labels).sentence for claim in given],
        }
        return {key: part for key, part in entry.items() if part}

    def _side(self, claim: Claim, evidence: Evidence, name: str) -> dict[str, Any]:
        source, works = self.sources[evidence.source_id], references_for(claim, evidence, self._references)
        side = {
            "subject": claim.subject != self.entity_id and self.labels.get(claim.subject, claim.subject),
            "property": claim.property != name and claim.property,
            "value": field_text(claim, self.labels),
            "negated": claim.negated,
            "valid_from": claim.valid_from,
            "valid_to": claim.valid_to,
            "qualifier": evidence.qualifier,
            "source_id": source.id,
            "title": source.title,
            "authors": list(source.authors),
            "year": source.year,
            "quote": evidence.quote,
            "references": [json.loads(work.object.value) for work in works],
        }
        return {key: part for key, part in side.items() if part}


def lopsided(disputes: Iterable[ClaimConflict]) -> set[str]:
    """A slot can list rival values, but a value whose rival it cannot list would pass for undisputed."""
    return {
        own.id
        for dispute in disputes
        for own, rival in permutations(dispute.sides)
        if not dispute.premises and (needs_caveat(rival) or slot_of(rival) != slot_of(own))
    }


def references_for(claim: Claim, evidence: Evidence, claims: Iterable[Claim]) -> list[Claim]:
    """The entries of a card file's evidence that support its value, or else those for the whole card."""
    listed = [
        (each, json.loads(each.object.value).get("supports_claims"))
        for each in claims
        if evidence.pointer
        and (each.subject, each.property) == (claim.subject, CARD_REFERENCE)
        and any(item.source_id == evidence.source_id for item in each.evidence)
    ]
    place = f"{evidence.pointer}/"
    named = [each for each, places in listed if any(place.startswith(f"{one}/") for one in places or ())]
    return named or [each for each, places in listed if not places]
