"""kb.proposed in: a rule of the policy approves the diff, or else it waits for a reviewer."""

from dataclasses import dataclass

from livingkb_commit.policy.evaluate import judge
from livingkb_commit.policy.rules import Policy
from livingkb_contracts.admin.senders import POLICY
from livingkb_contracts.diffs.review import Decision
from livingkb_contracts.messages import Message, Proposed
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.lifecycle import advance, signed
from livingkb_store.records.workspace import Workspace, while_awaited


@dataclass(frozen=True)
class PolicyHandler:
    diff_repo: DiffRepository
    policy: Policy

    async def __call__(self, message: Proposed) -> list[Message]:
        return await while_awaited(message, self.diff_repo, self._admit)

    async def _admit(self, record: DiffRecord, workspace: Workspace) -> list[Message]:
        if not await workspace.proposal.has(0):
            return []
        proposal = await workspace.proposal.get(0)
        outcome = (
            await judge(self.policy, record, proposal, self.diff_repo) if proposal.needs_review else None
        )

        def admitted(now: DiffRecord) -> DiffRecord | None:
            """In one write, so that a diff which a rule approves is never seen pending."""
            if not now.awaits(record.attempt):
                return None
            now = now.edited(digest=proposal.digest, counts=proposal.counts)
            if outcome is None:
                return advance(now, "nothing_new", policy_notes=[])
            if outcome.rule is None:
                return advance(now, "ready", policy_notes=list(outcome.notes))
            decision = Decision(decision="approve", digest=proposal.digest)
            return advance(signed(now, decision, POLICY + outcome.rule), "auto_approve", policy_notes=[])

        await self.diff_repo.update(record.diff_id, admitted)
        return []
