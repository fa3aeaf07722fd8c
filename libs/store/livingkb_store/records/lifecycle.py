"""A decision as a change to its diff's record, whether a person or the policy took it."""

from datetime import UTC, datetime
from typing import Any

from livingkb_contracts.diffs.review import Decision, Signature
from livingkb_store.records.port import DiffRecord


def signed(decision: Decision, by: str, record: DiffRecord) -> dict[str, Any]:
    approved = decision.decision == "approve"
    return {
        "status": "approved" if approved else "rejected",
        "owed": "decision" if approved else None,
        "by_sentence": True,
        "decisions": record.decisions | {record.attempt: decision},
        "signatures": record.signatures | {record.attempt: Signature(by=by, time=datetime.now(UTC))},
    }
