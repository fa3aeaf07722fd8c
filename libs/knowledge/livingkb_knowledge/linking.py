"""Putting entity ids in the place of refs."""

from collections.abc import Iterable, Mapping

from livingkb_contracts.claims import IDENTITY, STATEMENT, Claim, Evidence, Value
from livingkb_contracts.findings import Findings, Link


def corrected(links: Mapping[str, Link], corrections: Mapping[str, Link]) -> dict[str, Link]:
    return {ref: corrections.get(ref, link) for ref, link in links.items()}


def keeping(claims: list[Claim], findings: Findings) -> Findings:
    """Only `claims`, and only the entities that they still need."""
    needed = {ref for claim in claims if claim.property not in IDENTITY for ref in claim.entities}
    needed |= {mention.id for mention in findings.entities if mention.standalone}
    entities = [mention for mention in findings.entities if mention.id in needed]
    claims = [_mentioning_only(needed, claim) for claim in claims if claim.subject in needed]
    return findings.model_copy(update={"entities": entities, "claims": claims})


def resolved(claim: Claim, links: Mapping[str, Link]) -> Claim:
    target = claim.object
    if target.kind == "entity":
        target = Value.entity(links[target.value].id)
    evidence = tuple(_with_ids(item, links) if item.mentions else item for item in claim.evidence)
    return claim.model_copy(
        update={"subject": links[claim.subject].id, "object": target, "evidence": evidence}
    )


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
    if claim.property != STATEMENT:
        return claim
    evidence = tuple(
        item.model_copy(update={"mentions": tuple(ref for ref in item.mentions if ref in refs)})
        for item in claim.evidence
    )
    return claim.model_copy(update={"evidence": evidence})
