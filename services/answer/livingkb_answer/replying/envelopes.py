"""Putting a reply in its envelope."""

from typing import Any

from livingkb_answer.finding.inquiry import Inquiry
from livingkb_answer.replying.wording import Text, plain
from livingkb_contracts.answers import AnswerStatus, Envelope

# Kept free in each reply of `reasoning` mode, for what follows the answer.
EXTRAPOLATION_SHARE = 4


def envelope(inquiry: Inquiry, status: AnswerStatus, text: Text, **fields: Any) -> Envelope:
    revision, actions = inquiry.snapshot.revision, inquiry.actions
    return Envelope(
        status=status, text=plain(text), segments=text, revision=revision, actions=actions, **fields
    )


def room(inquiry: Inquiry) -> int:
    """The characters that the answer itself may take."""
    limit = inquiry.limits.max_reply_chars
    return limit - limit // EXTRAPOLATION_SHARE if inquiry.question.mode == "reasoning" else limit
