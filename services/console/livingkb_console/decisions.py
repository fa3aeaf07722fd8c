"""The rules for recording a decision and a retry."""

from collections.abc import Collection
from typing import Any, get_args

from livingkb_contracts.diffs import ConflictChoice, Decision, Kind, Review
from livingkb_contracts.errors import Forbidden, InvalidInput, WrongState
from livingkb_contracts.senders import ANONYMOUS
from livingkb_store.records import DiffRecord
from livingkb_store.signing import signed


def is_new(decision: Decision, record: DiffRecord) -> bool:
    """False for a repeat of the decision that stands. Raises if this one cannot be taken."""
    if record.decision and record.decision.model_dump(exclude={"note"}) == decision.model_dump(
        exclude={"note"}
    ):
        return False
    if record.decision:
        raise WrongState(f"diff {record.diff_id} has been decided already, and is {record.status}")
    if record.status != "pending":
        raise WrongState(f"diff {record.diff_id} is {record.status}; only a pending diff can be decided")
    if decision.digest != record.digest:
        raise WrongState(f"diff {record.diff_id} has changed since that digest was shown; review it again")
    return True


def check_not_own(decision: Decision, by: str, record: DiffRecord) -> None:
    if decision.decision == "approve" and by in (record.submitted_by, record.requested_by):
        advice = "; without API keys every HTTP caller is the same one" if by == ANONYMOUS else ""
        raise Forbidden(
            f"{by} proposed diff {record.diff_id}, so another reviewer has to approve it "
            f"(LIVINGKB_SELF_APPROVAL is off){advice}"
        )


def decided(decision: Decision, by: str, record: DiffRecord) -> dict[str, Any] | None:
    return signed(decision, by, record) if is_new(decision, record) else None


def check_choices(decision: Decision, kind: Kind, review: Review, item_ids: Collection[str]) -> None:
    """A mistyped id would otherwise approve the very thing that it was meant to keep out."""
    if decision.exclude and kind in ("merge", "split", "undo", "purge"):
        raise InvalidInput(f"this {kind} is approved whole or not at all, so nothing can be excluded from it")
    declared = {declaration.id for declaration in review.declarations}
    if unknown := [name for name in decision.exclude if name not in item_ids and name not in declared]:
        raise InvalidInput(f'cannot exclude "{unknown[0][:200]}": the diff has no item with that id')
    choices = {conflict.id: list(get_args(ConflictChoice)) for conflict in review.conflicts}
    choices |= {question.id: question.choices for question in review.link_questions}
    for name, choice in decision.resolutions.items():
        if name not in choices:
            raise InvalidInput(f'the diff has no conflict or link question "{name[:200]}"')
        if choice not in choices[name]:
            raise InvalidInput(f"the choices for {name} are {', '.join(choices[name])}")


def retried(record: DiffRecord) -> dict[str, Any] | None:
    if record.status in ("received", "approved"):
        # The bus may have lost its messages, and a second copy does no harm.
        return None if record.owed else {"owed": "parts" if record.status == "received" else "decision"}
    if record.status != "failed":
        raise WrongState(f"diff {record.diff_id} is {record.status}; only a failed diff can be retried")
    if record.source is None:
        raise WrongState(
            f"the message behind diff {record.diff_id} could not be read; send it again, corrected"
        )
    if record.decision:
        return {"status": "approved", "owed": "decision", "error": None}
    return {"status": "received", "owed": "parts", "attempt": record.attempt + 1, "error": None}
