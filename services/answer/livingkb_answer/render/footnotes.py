"""The lines that close a reply: how far to trust it, how its names were taken, and what it lacks."""

from collections.abc import Sequence
from typing import Any

from livingkb_answer.render.wording import Text, field, filled, fixed, name_of, reply, wording
from livingkb_answer.resolve.resolution import Meaning
from livingkb_contracts.knowledge.claims import Claim, Entity
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.cards.card import ASSESSMENTS, UNASSESSED, consensus_claim, in_source_order
from livingkb_knowledge.render.claims import saying


def how_taken(*meanings: Meaning | None) -> Text:
    text: Text = []
    for meaning in filter(None, meanings):
        entity = meaning.entities[0]
        if meaning.by_consensus:
            text += reply("preferred", id=field(entity.id, f"entity:{entity.id}/id"))
        if meaning.by_sense:
            text += reply("in_a_sense", id=field(entity.id, f"entity:{entity.id}/id"))
        if meaning.inexact:
            text += reply("taken_as", entity=name_of(entity))
        if meaning.inside:
            text += reply("taken_to_hold", entity=name_of(meaning.inside[0]))
    return text


def not_stored(entity: Entity, intent: str, ontology: Ontology, *, inverse: bool, then: bool = False) -> Text:
    """With `then`, something is stored, but not for the time asked about."""
    if not inverse:
        called = intent if intent in ontology.properties else wording().topics.get(intent, intent)
        return reply(
            "untimely" if then else "field_missing",
            intent=fixed(called, f"intent:{intent}"),
            entity=name_of(entity),
        )
    ref = f"property:{intent}"
    fills = {
        "subject": reply("blank"),
        "object": name_of(entity),
        "property": fixed(ontology.label_of(intent), ref),
    }
    claim = filled(saying(intent, entity.label, ontology), ref, fills)
    return reply("nothing_points_then" if then else "nothing_points", claim=claim)


def assessment(claims: Sequence[Claim]) -> tuple[Text, dict[str, Any]]:
    """The Consensus and Frontier notes lines, and the envelope's fields for them."""
    claims = [claim for claim in claims if claim.property in ASSESSMENTS]
    if not claims:
        return [], {"consensus_level": UNASSESSED, "epistemic_type": None, "frontier_notes": None}
    level = consensus_claim(claims)
    asserted = [claim for claim in in_source_order(claims) if claim.asserted]
    kind, notes = (
        next((claim for claim in asserted if claim.property == name), None)
        for name in ("epistemic_type", "frontier_notes")
    )
    if level and level.object.value == "consensus_high":
        notes = None
    text: Text = []
    if level and kind:
        text += reply("consensus_with_type", level=_stored(level), epistemic_type=_stored(kind))
    elif level:
        text += reply("consensus", level=_stored(level))
    if notes:
        text += reply("frontier_notes", notes=_stored(notes))
    return text, {
        "consensus_level": level.object.value if level else UNASSESSED,
        "epistemic_type": kind.object.value if kind else None,
        "frontier_notes": notes.object.value if notes else None,
    }


def _stored(claim: Claim) -> Text:
    return field(claim.object.value, f"claim:{claim.id}")
