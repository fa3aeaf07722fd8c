"""Which of an entity's claims an answer shows, and which of those are disputed."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from livingkb_answer.execute.outcomes import Shown
from livingkb_contracts.knowledge.claims import Claim, Entity
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.cards.card import field_text, in_source_order
from livingkb_knowledge.conflicts.conflict import ClaimConflict
from livingkb_knowledge.conflicts.rules import same_value
from livingkb_knowledge.entities import labels_of
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.render.claims import object_label
from livingkb_knowledge.values.literals import value_key
from livingkb_knowledge.values.periods import has_period, implied_ends

# By a claim's id, the disputes that it is a side of.
Opposed = Mapping[str, Sequence[ClaimConflict]]


def opposed_in(disputes: Iterable[ClaimConflict]) -> Opposed:
    opposed: dict[str, list[ClaimConflict]] = defaultdict(list)
    for dispute in disputes:
        for side in dispute.sides:
            opposed[side.id].append(dispute)
    return dict(opposed)


def select(
    claims: Sequence[Claim], opposed: Opposed, ontology: Ontology, entities: Mapping[str, Entity]
) -> list[Shown]:
    """The claims have one subject and one property."""
    declared = ontology.properties[claims[0].property]
    labels = labels_of(entities) if declared.one and len(claims) > 1 else {}
    ends = implied_ends(claims, declared)
    # A denial alone is no answer; it is shown only against what it denies.
    own = [claim for claim in in_source_order(claims) if claim.asserted or claim.id in opposed]
    groups = _agreeing(own, opposed, labels, entities) if declared.one else [[claim] for claim in own]
    shown = []
    for group in groups:
        leader = _most_precise(group, labels) if len(group) > 1 else group[0]
        shown.append(Shown(leader, group, implied_end=ends.get(leader.id)))
    holders = {claim.id: item for item in shown for claim in item.backing}
    return [_in_dispute(item, opposed, holders) if item.claim.id in opposed else item for item in shown]


def _in_dispute(item: Shown, opposed: Opposed, holders: Mapping[str, Shown]) -> Shown:
    against = in_source_order(_rivals(item.claim, opposed))
    rivals = (holders.get(rival.id) or Shown(rival, [rival]) for rival in against)
    given = in_source_order({claim for dispute in opposed[item.claim.id] for claim in dispute.premises})
    return replace(item, given=tuple(given)).against(list({each.claim.id: each for each in rivals}.values()))


def _rivals(claim: Claim, opposed: Opposed) -> set[Claim]:
    return {side for dispute in opposed.get(claim.id, ()) for side in dispute.sides if side.id != claim.id}


def _agreeing(
    claims: list[Claim], opposed: Opposed, labels: Mapping[str, str], entities: Mapping[str, Entity]
) -> list[list[Claim]]:
    """A year that two rival days agree on is a value apart, since its source backs neither day."""
    groups: list[list[Claim]] = []
    near: dict[str, list[list[Claim]]] = defaultdict(list)
    for claim in claims:
        candidates = near[_likeness(claim, labels)] if _is_plain(claim) else []
        for group in candidates:
            leader = _most_precise(group, labels)
            if same_value(claim, leader, entities) and _rivals(claim, opposed) == _rivals(leader, opposed):
                group.append(claim)
                break
        else:
            groups.append([claim])
            candidates.append(groups[-1])
    return groups


def _likeness(claim: Claim, labels: Mapping[str, str]) -> str:
    """Values that agree share it: "Armonk" and "Armonk, New York" do."""
    if claim.object.kind != "entity":
        return value_key(claim.object)
    return loose_key(object_label(claim, labels).partition(", ")[0])


def _most_precise(claims: list[Claim], labels: Mapping[str, str]) -> Claim:
    return max(claims, key=lambda claim: len(field_text(claim, labels)))


def _is_plain(claim: Claim) -> bool:
    hedged = any(evidence.qualifier for evidence in claim.evidence)
    return not (claim.negated or hedged or claim.record or has_period(claim))
