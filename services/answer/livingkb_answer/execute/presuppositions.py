"""Checking what a question takes for granted: "What French city was she born in?"."""

from collections.abc import Sequence
from dataclasses import replace

from livingkb_answer.execute.outcomes import Answer
from livingkb_knowledge.names.parse import parsed
from livingkb_knowledge.render.claims import object_label
from livingkb_store.graph.snapshot import Snapshot

_AROUND = ("located_in", "country", "region")
_MAX_LEVELS = 8


async def held_to(answer: Answer, assumed: Sequence[str], question: str, snapshot: Snapshot) -> Answer | None:
    """None if the KB puts the value elsewhere. Where it cannot tell, the answer says so."""
    claims = [item.claim for item in answer.shown]
    edge, around = {item.end for item in answer.shown if item.end}, []
    for _ in range(_MAX_LEVELS):
        level = [claim for claim in await snapshot.claims_about(edge, _AROUND) if claim.asserted]
        edge = {claim.object.value for claim in level if claim.object.kind == "entity"}
        around += level
    labels = await snapshot.labels([*claims, *around])
    names = [parsed(object_label(claim, labels)) for claim in (*claims, *around)]
    wanted = parsed(" ".join(assumed)).stems
    if any(set(wanted).intersection(name.stems + name.qualifier) for name in names):
        return answer
    # At the end of a question, "in Germany" is a condition, and no mere description of the value.
    is_condition = parsed(question.rstrip("?. ")).written[-len(assumed) - 1 :] == ("in", *assumed)
    return None if around or is_condition else replace(answer, unchecked=True)
