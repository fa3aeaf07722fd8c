"""kb.failed in: give the diff a visible status and reason."""

from dataclasses import dataclass

from livingkb_contracts.diffs.review import Failure
from livingkb_contracts.messages import Failed, Message
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.lifecycle import Event, begun
from livingkb_store.records.workspace import Workspace

COMMIT_STAGE = "commit"


@dataclass(frozen=True)
class FailureRecorder:
    diff_repo: DiffRepository

    async def __call__(self, message: Failed) -> list[Message]:
        failure = Failure(stage=message.stage, reason=message.reason)
        # A message that intake could not read has no record yet.
        is_new = await self.diff_repo.save(begun(DiffRecord(diff_id=message.diff_id), "fail", error=failure))
        # A late or foreign failure must not undo the progress of a sound diff.
        if not is_new and message.attempt is not None:
            event: Event = "fail_to_commit" if message.stage == COMMIT_STAGE else "fail"
            record = await self.diff_repo.advance(
                message.diff_id, event, attempt=message.attempt, error=failure
            )
            if not record.awaits(message.attempt):
                await Workspace(self.diff_repo.records, message.diff_id, message.attempt).discard()
        return []
