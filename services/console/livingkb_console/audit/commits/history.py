"""Going through history, one diff's revisions at a time and only one revision in memory."""

import asyncio
from dataclasses import dataclass

from livingkb_console.audit.commits.approval import MOVING, Approval, approval_for, without_cuts
from livingkb_console.audit.commits.digests import check_digest
from livingkb_console.audit.commits.edits import check_changes
from livingkb_console.audit.commits.outcomes import check_outcomes
from livingkb_console.audit.commits.parts import check_part
from livingkb_console.audit.evidence import check_ids, check_live
from livingkb_console.audit.indexes import Indexes
from livingkb_console.audit.records import Purges
from livingkb_console.audit.tally import AuditPlace, AuditTally
from livingkb_store.graph.inspector import Inspector
from livingkb_store.graph.reader import Head, Revision
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository

# The states in which an approved diff may have written revisions. A newer version supersedes a failed one.
_APPLYING = ("approved", "committed", "failed", "superseded")


@dataclass(frozen=True)
class Commits:
    snapshot: Snapshot
    inspector: Inspector
    diff_repo: DiffRepository
    indexes: Indexes
    purges: Purges
    tally: AuditTally

    async def check(self, head: Head) -> None:
        reader = self.snapshot.reader
        # In history from format 1, a diff that failed and was retried has other diffs between its steps.
        checked: set[int] = set()
        for number in range(1, head.revision + 1):
            self.tally.examined("revisions")
            if number in checked:
                checked.remove(number)
                continue
            with self.tally.reading(AuditPlace(revision=number)):
                if (first := await reader.revision(number)) is None:
                    self.tally.found("revision_missing", AuditPlace(revision=number))
                    continue
                steps = await reader.revisions_of(first.diff_id, first.attempt)
                steps = [step for step in steps if step.number <= head.revision]
                checked |= {step.number for step in steps if step.number > number}
                await self._check_diff(steps, head)

    async def _check_diff(self, steps: list[Revision], head: Head) -> None:
        place = AuditPlace(steps[0].diff_id, steps[0].number)
        in_order = sorted(steps, key=lambda step: step.number)
        if any((step.step, step.steps) != (n, steps[0].steps) for n, step in enumerate(in_order)):
            self.tally.found("steps_wrong", place)
        record, approval = await self.diff_repo.records.get(steps[0].diff_id), None
        if self._is_approved(record, steps[0].attempt, place) and record and not record.purged:
            with self.tally.reading(place):
                approval = await approval_for(record, steps, self.purges, self.diff_repo, self.snapshot)
                await check_digest(approval, self.tally)
                await check_outcomes(approval, self.tally)
        for step in steps:
            with self.tally.reading(AuditPlace(step.diff_id, step.number)):
                await self._check_step(step, record, approval, head)
            await asyncio.sleep(0.001)  # Reads from SQLite never give way to questions.

    def _is_approved(self, record: DiffRecord | None, attempt: int, place: AuditPlace) -> bool:
        self.tally.examined("approvals")
        decision = record and record.decisions.get(attempt)
        if record is None:
            fault = "no_record"
        elif attempt != record.attempt:
            fault = "applied_twice"
        elif not (decision and decision.decision == "approve" and record.status in _APPLYING):
            fault = "not_approved"
        elif decision.digest != record.digest and not record.purged:
            fault = "wrong_digest"
        else:
            return True
        self.tally.found(fault, place)
        return False

    async def _check_step(
        self, step: Revision, record: DiffRecord | None, approval: Approval | None, head: Head
    ) -> None:
        tally, place = self.tally, AuditPlace(step.diff_id, step.number)
        stored = await self.inspector.evidence_opened(step.number)
        delta = await self.snapshot.reader.delta(step.number)
        check_ids(stored, place, tally)
        await check_live(stored, step.number, self.snapshot, place, tally)
        source = approval and approval.record.known_source
        is_own = source and all(each.claim.sources == [source.id] for each in stored)
        title = (source.title or "") if source and is_own else None
        await self.indexes.check(stored, place, title)
        tally.examined("declarations", len(delta.opened.declarations))
        if (delta.opened.declarations or delta.closed.declarations) and step.number > head.ontology_revision:
            tally.found("ontology_stale", place)
        if approval:
            tally.examined("evidence opened", len(stored))
            delta = without_cuts(delta, approval.record.known_source.id)
            if not approval.moves_evidence:
                await check_part(approval, step, delta.opened.claims, tally)
            await check_changes(approval, step, delta, tally)
        elif record and record.purged and record.source and record.kind not in MOVING:
            # Its own source's evidence is for the purge to answer for.
            opened = without_cuts(delta, record.source.id).opened.claims
            foreign = (claim.id for claim in opened if claim.sources != [record.source.id])
            tally.found_each("claim_not_approved", place, foreign)
