"""Each stored claim and piece of evidence: does it match its id, and can an answer be built on it?"""

from livingkb_console.audit.tally import AuditPlace, AuditTally
from livingkb_contracts.guardrails import misfit
from livingkb_contracts.knowledge.claims import LABEL, LINEAGE, Claim
from livingkb_knowledge.values.measures import measure_of
from livingkb_store.graph.inspector import StoredEvidence
from livingkb_store.graph.rows import target_of
from livingkb_store.graph.snapshot import Snapshot


def check_ids(stored: list[StoredEvidence], place: AuditPlace, tally: AuditTally) -> None:
    tally.examined("evidence", len(stored))
    altered = (each.claim_id for each in stored if each.id != each.claim.evidence[0].id_for(each.claim_id))
    tally.found_each("evidence_altered", place, altered)
    # A claim is looked at once, with its first evidence.
    new = {each.claim_id: each for each in stored if each.since == place.revision}
    tally.examined("claims", len(new))
    for claim_id, each in new.items():
        if each.claim.id != claim_id:
            tally.found("claim_altered", place, claim_id)
        elif (each.target, each.measure) != (
            target_of(each.claim),
            measure_of(each.claim.object) or (None, None),
        ):
            tally.found("claim_misfiled", place, claim_id)


async def check_live(
    stored: list[StoredEvidence], opened: int, snapshot: Snapshot, place: AuditPlace, tally: AuditTally
) -> None:
    """History may have claims that the ontology has no place for any more."""
    at = snapshot.revision
    live = [each for each in stored if opened <= at and (each.closed is None or each.closed > at)]
    tally.examined("live evidence", len(live))
    misfits = (each.claim_id for each in live if misfit(each.claim, snapshot.ontology))
    tally.found_each("claim_misfits", place, misfits)
    unnamed = {entity for each in live for entity in _needing_names(each.claim)}
    unnamed -= {each.claim.subject for each in live if each.claim.property == LABEL}
    named = {key for key, entity in (await snapshot.entities(unnamed)).items() if entity.labels}
    tally.found_each("entity_unnamed", place, unnamed - named)


def _needing_names(claim: Claim) -> tuple[str, ...]:
    """The trace of a merge or a split outlives its entity, and a card may point at an id that has no card."""
    if claim.property in LINEAGE:
        return ()
    return (claim.subject,) if claim.evidence[0].pointer else claim.entities
