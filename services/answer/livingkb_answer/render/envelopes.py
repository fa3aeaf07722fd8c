"""Putting a reply in its envelope."""

from functools import cache
from typing import Any

from livingkb_answer.context import QuestionContext
from livingkb_answer.render.wording import Text, fixed, number, plain, reply, wording
from livingkb_contracts.queries.answers import AnswerStatus, Envelope

# Kept free in each reply of `reasoning` mode, for what follows the answer.
EXTRAPOLATION_SHARE = 4


def envelope(context: QuestionContext, status: AnswerStatus, text: Text, **fields: Any) -> Envelope:
    """`complete` follows from the words, so that neither can say what the other does not."""
    refs = [segment.ref for segment in text]
    return Envelope(
        status=status,
        text=plain(text),
        segments=text,
        complete=fields.get("next_offset") is None and _shortfalls().isdisjoint(refs),
        revision=context.snapshot.revision,
        actions=context.actions,
        **fields,
    )


@cache
def _shortfalls() -> frozenset[str]:
    return wording().shortfalls | {f"reply:{name}" for name in wording().shortfalls}


def omitted(context: QuestionContext) -> Text:
    """The lines that say what the search passed over."""
    omissions, text = context.values.omissions, []
    if not omissions:
        return []
    for name, count in omissions.uncompared.items():
        label = fixed(context.snapshot.ontology.label_of(name), f"property:{name}")
        text += reply("uncompared", count=number(count), property=label)
    for kind, ids in (("unfollowed", omissions.unfollowed), ("unplaced", omissions.unplaced)):
        text += reply(kind, count=number(len(ids))) if ids else []
    return text


def given_up(context: QuestionContext) -> Text:
    """For a reply without an answer: why there may be one all the same."""
    return ([] if context.values.complete else reply("exhausted")) + omitted(context)


def room(context: QuestionContext) -> int:
    """The characters that the answer itself may take."""
    limit = context.limits.max_reply_chars
    return limit - limit // EXTRAPOLATION_SHARE if context.question.mode == "reasoning" else limit
