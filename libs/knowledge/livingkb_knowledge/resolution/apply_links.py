"""Putting entity ids in the place of refs."""

from collections.abc import Iterable, Mapping, Set

from msgspec.structs import replace

from livingkb_contracts.diffs.findings import Findings, Link
from livingkb_contracts.diffs.proposals import ProposedPart
from livingkb_contracts.knowledge.claims import (
    IDENTITY,
    LIKELY_TYPE,
    STATEMENT,
    TYPE,
    Claim,
    Evidence,
    Value,
    entities_in,
)


def corrected(links: Mapping[str, Link], adjustments: Mapping[str, Link]) -> dict[str, Link]:
    return {ref: adjustments.get(ref, link) for ref, link in links.items()}


def keeping(claims: list[Claim], findings: Findings) -> Findings:
    """Only `claims`, and only the entities that they still need."""
    needed = entities_in([claim for claim in claims if claim.property not in IDENTITY])
    needed |= {mention.id for mention in findings.entities if mention.standalone}
    entities = [mention for mention in findings.entities if mention.id in needed]
    claims = [
        _mentioning_only(needed, claim) if claim.property == STATEMENT else claim
        for claim in claims
        if claim.subject in needed
    ]
    return findings.model_copy(update={"entities": entities, "claims": claims})


def is_excluded(claim: Claim, excluded: Set[str]) -> bool:
    """By its own id, one of its entities, or the declaration of its property or type."""
    is_type = claim.property in (TYPE, LIKELY_TYPE)
    declared = f"types:{claim.object.value}" if is_type else f"properties:{claim.property}"
    return not excluded.isdisjoint((claim.id, declared, *claim.entities))


def without(part: ProposedPart, links: Mapping[str, Link], excluded: Set[str]) -> ProposedPart:
    """The part less the items with those ids, and less what was there only for their sake."""
    if not excluded:
        return part
    found = part.findings
    claims = {
        position: claim
        for position, claim in enumerate(found.claims)
        if not is_excluded(resolved(claim, links), excluded)
    }
    others = {
        "entities": [mention for mention in found.entities if links[mention.id].id not in excluded],
        "declarations": [item for item in found.declarations if item.id not in excluded],
        "quarantined": [item for item in found.quarantined if item.id not in excluded],
    }
    findings = keeping(list(claims.values()), found.model_copy(update=others))
    refs, repeated = {mention.id for mention in findings.entities}, set(part.repeated)
    positions = (position for position, claim in claims.items() if claim.subject in refs)
    renumbered = [now for now, before in enumerate(positions) if before in repeated]
    return part.model_copy(update={"findings": findings, "repeated": renumbered})


def renamed(claim: Claim, old_id: str, new_id: str) -> Claim:
    """A stored claim, with another entity wherever it has that one."""
    target = Value.entity(new_id) if claim.object == Value.entity(old_id) else claim.object
    evidence = tuple(
        item.model_copy(update={"mentions": tuple(sorted({*item.mentions, new_id} - {old_id}))})
        if old_id in item.mentions
        else item
        for item in claim.evidence
    )
    subject = new_id if claim.subject == old_id else claim.subject
    return claim.model_copy(update={"subject": subject, "object": target, "evidence": evidence})


def resolved(claim: Claim, links: Mapping[str, Link]) -> Claim:
    target, evidence = claim.object, claim.evidence
    if target.kind == "entity":
        target = replace(target, value=links[target.value].id)
    for item in claim.evidence:
        if item.mentions:
            evidence = tuple(_with_ids(each, links) for each in claim.evidence)
            break
    return replace(claim, subject=links[claim.subject].id, object=target, evidence=evidence)


def by_id(claims: Iterable[Claim]) -> dict[str, Claim]:
    """Claims that say the same become one, with all their evidence."""
    grouped: dict[str, list[Claim]] = {}
    for claim in claims:
        grouped.setdefault(claim.id, []).append(claim)
    return {claim_id: _united(same) for claim_id, same in grouped.items()}


def _united(same: list[Claim]) -> Claim:
    if len(same) == 1:
        return same[0]
    evidence = dict.fromkeys(item for claim in same for item in claim.evidence)
    return same[0].model_copy(update={"evidence": tuple(evidence)})


def _with_ids(evidence: Evidence, links: Mapping[str, Link]) -> Evidence:
    mentions = tuple(sorted({links[ref].id for ref in evidence.mentions}))
    return evidence.model_copy(update={"mentions": mentions})


def _mentioning_only(refs: set[str], claim: Claim) -> Claim:
    evidence = tuple(
        item.model_copy(update={"mentions": tuple(ref for ref in item.mentions if ref in refs)})
        for item in claim.evidence
    )
    return claim.model_copy(update={"evidence": evidence})
