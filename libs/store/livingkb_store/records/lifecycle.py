"""A diff's life. Nothing else sets its status, its attempt or the messages that it owes.

    received -> pending -> approved -> committed

To add a status, give it its rows in `TRANSITIONS`, with an `Event` that some service passes to `advance`.
Name it in `livingkb_contracts.diffs.review`, in `Status` and in one of the groups below that. The tests then
say where the pages and the manual lack it.
"""

from datetime import UTC, datetime
from typing import Literal, NamedTuple, Unpack

from livingkb_contracts.diffs.review import Decision, Signature, Status
from livingkb_store.records.diff_record import Details, DiffRecord, Owed

Event = Literal[
    "resend",  # The bus does not have its messages yet, or may have lost them.
    "ready",  # The writer has built it.
    "nothing_new",
    "approve",
    "auto_approve",  # By the policy, in the place of "ready".
    "reject",
    "fail",
    "fail_to_commit",
    "retry",
    "retry_commit",
    "stale",  # The graph has moved, so that its reviewer has not seen all that it would do.
    "ontology_narrowed",
    "cut_short",  # A purge erases something that it shows. It waits for "resend".
    "supersede",  # A newer version of its source is being committed.
    "overtaken",  # One has been, before this one's turn came.
    "commit",
    "reopen",  # In a dump that was begun before it was committed.
]


class Transition(NamedTuple):
    status: Status
    # The messages that the outbox then sends.
    owed: Owed | None = None
    # It goes through the agents again, and its digest no longer stands.
    new_attempt: bool = False


TRANSITIONS: dict[tuple[Status, Event], Transition] = {
    ("received", "resend"): Transition("received", "parts"),
    ("received", "ready"): Transition("pending"),
    ("received", "nothing_new"): Transition("unchanged"),
    ("received", "auto_approve"): Transition("approved", "decision"),
    ("received", "fail"): Transition("failed"),
    ("received", "cut_short"): Transition("received", new_attempt=True),
    ("received", "supersede"): Transition("superseded"),
    ("pending", "approve"): Transition("approved", "decision"),
    ("pending", "reject"): Transition("rejected"),
    ("pending", "cut_short"): Transition("received", new_attempt=True),
    ("pending", "supersede"): Transition("superseded"),
    ("approved", "resend"): Transition("approved", "decision"),
    ("approved", "commit"): Transition("committed", "committed"),
    ("approved", "stale"): Transition("received", "relink", new_attempt=True),
    ("approved", "ontology_narrowed"): Transition("received", "parts", new_attempt=True),
    ("approved", "fail_to_commit"): Transition("failed"),
    ("approved", "cut_short"): Transition("received", new_attempt=True),
    ("approved", "overtaken"): Transition("superseded"),
    ("failed", "retry"): Transition("received", "parts", new_attempt=True),
    ("failed", "retry_commit"): Transition("approved", "decision"),
    ("failed", "reject"): Transition("rejected"),
    ("failed", "cut_short"): Transition("received", new_attempt=True),
    ("failed", "supersede"): Transition("superseded"),
    # An old failure may be delivered again, and even be rejected, while the retry's commit is under way.
    ("failed", "commit"): Transition("committed", "committed"),
    ("rejected", "commit"): Transition("committed", "committed"),
    ("committed", "reopen"): Transition("approved"),
}


def advance(record: DiffRecord, event: Event, **details: Unpack[Details]) -> DiffRecord | None:
    """The record after the event, or None if the event does not apply to its status."""
    transition = TRANSITIONS.get((record.status, event))
    if transition is None:
        return None
    if transition.new_attempt:
        record = record.model_copy(update={"attempt": record.attempt + 1, "digest": None, "error": None})
    return record.edited(**details).model_copy(update={"status": transition.status, "owed": transition.owed})


def begun(record: DiffRecord, event: Event, **details: Unpack[Details]) -> DiffRecord:
    """A new record's first step, which always applies."""
    first = advance(record, event, **details)
    if first is None:
        raise ValueError(f'a {record.status} diff cannot begin with "{event}"')
    return first


def resent(record: DiffRecord) -> DiffRecord | None:
    """None if it owes something already, which may be more than this would."""
    return None if record.owed else advance(record, "resend")


def sent(record: DiffRecord) -> DiffRecord:
    return record.model_copy(update={"owed": None})


def signed(record: DiffRecord, decision: Decision, by: str) -> DiffRecord:
    """With the decision on its present attempt, whether a person or the policy took it."""
    return record.edited(
        decisions=record.decisions | {record.attempt: decision},
        signatures=record.signatures | {record.attempt: signature_of(by)},
        by_sentence=True,
    )


def signature_of(by: str) -> Signature:
    return Signature(by=by, time=datetime.now(UTC))
