"""Diffs that were read under an ontology which has since been narrowed."""

from livingkb_knowledge.ontology.orphans import Narrowing
from livingkb_store.graph.snapshot import Graph, Snapshot
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository


async def is_outdated(record: DiffRecord, diff_repo: DiffRepository, base: Snapshot) -> bool:
    """Would it bring in what the ontology no longer allows? Only reading its source again can mend that."""
    drawn_up = await _read_at(record, diff_repo, base)
    if (await base.reader.head()).ontology_revision <= drawn_up:
        return False
    seen = (await Graph(base.reader).snapshot(drawn_up)).ontology
    removed = {item.id for item in seen.declarations()} - {item.id for item in base.ontology.declarations()}
    async for part in diff_repo.proposals(record.diff_id, record.attempt):
        findings = part.findings
        # What was shown as a change to a declaration must not bring it back.
        if any(item.id in removed and not item.removed for item in findings.declarations):
            return True
        narrowing = Narrowing(
            *(each.with_declarations(findings.declarations) for each in (seen, base.ontology))
        )
        mentions = {mention.id: mention for mention in findings.entities}
        if any(narrowing.misfit(claim, mentions) for claim in findings.claims):
            return True
    return False


async def _read_at(record: DiffRecord, diff_repo: DiffRepository, base: Snapshot) -> int:
    if record.attempt == 1:
        # The ontology may have changed even while a long source was being read.
        return await base.reader.published_by(record.created.isoformat(timespec="microseconds"))
    return (await diff_repo.adjustments(record.diff_id, record.digest).get(0)).revision
