"""kb.failed in: give the diff a visible status and reason."""

from dataclasses import dataclass
from typing import Any

from livingkb_contracts.diffs.review import Failure
from livingkb_contracts.messages import Failed, Message
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.port import DiffRecord

COMMIT_STAGE = "commit"


@dataclass(frozen=True)
class FailureRecorder:
    diff_repo: DiffRepository

    async def __call__(self, message: Failed) -> list[Message]:
        failure = Failure(stage=message.stage, reason=message.reason)

        def fail(record: DiffRecord) -> dict[str, Any] | None:
            # A late or foreign failure must not undo the progress of a sound diff.
            at_that_stage = record.status == ("approved" if message.stage == COMMIT_STAGE else "received")
            if at_that_stage and message.attempt == record.attempt:
                return {"status": "failed", "error": failure, "owed": None}
            return None

        # A message that intake could not read has no record yet.
        if not await self.diff_repo.save(DiffRecord(diff_id=message.diff_id, status="failed", error=failure)):
            await self.diff_repo.update(message.diff_id, fail)
        return []
