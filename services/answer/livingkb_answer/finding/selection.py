"""Which of an entity's claims an answer shows, and which of those are disputed."""

from collections.abc import Mapping, Sequence
from itertools import combinations, product

from livingkb_answer.finding.outcomes import Shown
from livingkb_contracts.claims import Claim, Entity
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.cards import field_text, in_source_order
from livingkb_knowledge.conflicts import clash, same_value
from livingkb_knowledge.entities import labels_of


def select(claims: Sequence[Claim], ontology: Ontology, entities: Mapping[str, Entity]) -> list[Shown]:
    """The claims have one subject and one property."""
    if len(claims) < 2:
        return [Shown(claim, [claim]) for claim in claims if claim.asserted]
    labels, own, single = (
        labels_of(entities),
        in_source_order(claims),
        ontology.properties[claims[0].property].one,
    )
    pairs = combinations(own, 2) if single else product(own, [claim for claim in own if claim.negated])
    disputed = {claim.id for pair in pairs if clash(*pair, ontology, entities) for claim in pair}
    # A denial alone is no answer; it is shown only against what it denies.
    own = [claim for claim in own if claim.asserted or claim.id in disputed]
    return [
        Shown(_most_precise(group, labels), group, any(claim.id in disputed for claim in group))
        for group in (_agreeing(own, labels, entities) if single else [[claim] for claim in own])
    ]


def _agreeing(
    claims: list[Claim], labels: Mapping[str, str], entities: Mapping[str, Entity]
) -> list[list[Claim]]:
    groups: list[list[Claim]] = []
    for claim in claims:
        for group in groups:
            leader = _most_precise(group, labels)
            if _is_plain(claim) and _is_plain(leader) and same_value(claim, leader, entities):
                group.append(claim)
                break
        else:
            groups.append([claim])
    return groups


def _most_precise(claims: list[Claim], labels: Mapping[str, str]) -> Claim:
    return max(claims, key=lambda claim: len(field_text(claim, labels)))


def _is_plain(claim: Claim) -> bool:
    hedged = any(evidence.qualifier for evidence in claim.evidence)
    return not (claim.negated or hedged or claim.valid_from or claim.valid_to)
