"""Each kind of reply, in its envelope."""

from collections.abc import Sequence
from typing import Any

from livingkb_answer.rendering import Renderer, name_of
from livingkb_answer.selection import Shown
from livingkb_answer.wording import Text, field, fixed, joined, plain, reply
from livingkb_contracts.answers import Action, AnswerStatus, Candidate, Citation, Envelope, Related
from livingkb_contracts.claims import RESERVED, Claim, Entity
from livingkb_contracts.errors import InvalidInput
from livingkb_knowledge.cards import UNASSESSED, consensus_claim, field_path, field_text, in_source_order
from livingkb_knowledge.sentences import quote_of
from livingkb_store.snapshot import Snapshot

_RELATED_STATEMENTS = 3
_LISTED_AT_MOST = 30


class Replies:
    def __init__(self, snapshot: Snapshot, max_chars: int) -> None:
        self.snapshot, self.max_chars = snapshot, max_chars
        self.actions: list[Action] = []

    def did(self, action: str, detail: str) -> None:
        self.actions.append(Action(action=action, detail=detail))

    def card_missing(self) -> Envelope:
        return self._envelope("card_missing", reply("opening") + reply("card_missing"))

    async def field_missing(self, entity: Entity, intent: str, claims: Sequence[Claim]) -> Envelope:
        text = reply("opening") + reply(
            "field_missing", intent=fixed(intent, f"intent:{intent}"), entity=name_of(entity)
        )
        about = _assessment(claims)[1] | {"related": await self._related(entity)}
        return self._envelope("field_missing", text, entity_id=entity.id, question_intent=intent, **about)

    async def not_understood(self, entity: Entity) -> Envelope:
        claims = await self.snapshot.claims_about([entity.id])
        stored = dict.fromkeys(
            c.property for c in in_source_order(claims) if c.asserted and c.property not in RESERVED
        )
        text = reply("opening") + reply("not_understood")
        if stored:
            names = [fixed(self.snapshot.ontology.label_of(name), f"property:{name}") for name in stored]
            text += reply("can_answer", entity=name_of(entity), properties=_shortlist(names, "comma"))
        return self._envelope(
            "not_understood", text, entity_id=entity.id, related=await self._related(entity)
        )

    async def ambiguous(self, entities: Sequence[Entity]) -> Envelope:
        summaries = await self.snapshot.claims_about([entity.id for entity in entities], ["short_answer"])
        described = {
            claim.subject: claim.object.value for claim in in_source_order(summaries) if claim.asserted
        }
        names = [
            reply(
                "candidate",
                label=name_of(entity),
                type=field(entity.type, f"entity:{entity.id}/type"),
                id=field(entity.id, f"entity:{entity.id}/id"),
            )
            for entity in entities
        ]
        candidates = [
            Candidate(
                id=entity.id,
                label=entity.label,
                entity_type=entity.type,
                description=described.get(entity.id),
            )
            for entity in entities
        ]
        return self._envelope(
            "ambiguous", reply("ambiguous", candidates=_shortlist(names, "or")), candidates=candidates
        )

    def answered(
        self,
        renderer: Renderer,
        values: list[Shown],
        claims: Sequence[Claim],
        offset: int,
        *,
        by_consensus: bool,
    ) -> Envelope:
        entity, option = renderer.entity, renderer.option
        if offset >= len(values):
            raise InvalidInput(f"offset {offset} is past the end: the answer has {len(values)} values")
        closing, about = _assessment(claims)
        note = reply("preferred", id=field(entity.id, f"entity:{entity.id}/id")) if by_consensus else []
        shown, answer, text = self._page(renderer, values, offset, closing + note)
        end = offset + len(shown)
        return self._envelope(
            "answered",
            text,
            values=[field_text(item.claim, renderer.labels) for item in shown if not item.claim.negated],
            next_offset=end if end < len(values) else None,
            entity_id=entity.id,
            question_intent=option.intent.name,
            answer_fields_used=list(
                dict.fromkeys(field_path(item.claim.property, renderer.ontology) for item in shown)
            ),
            raw_answer=plain(answer),
            rendered_answer=plain(answer),
            notes_for_user=plain(note).strip() or (option.intent.template and option.intent.template.notes),
            citations=[
                Citation(
                    **dict(quote_of(evidence)),
                    claim_id=claim.id,
                    title=renderer.sources[evidence.source_id].title,
                    url=renderer.sources[evidence.source_id].url,
                )
                for item in shown
                for claim in item.backing
                for evidence in claim.evidence
            ],
            **about,
        )

    def _page(
        self, renderer: Renderer, values: list[Shown], offset: int, closing: Text
    ) -> tuple[list[Shown], Text, Text]:
        """As many of the values from `offset` as fit in one reply; their lines; and the whole reply."""
        count = len(values) - offset
        while True:
            shown = values[offset : offset + count]
            answer = renderer.lines(shown)
            text = reply("opening") + reply("line") + answer
            if count < len(values):
                numbers = {"first": offset + 1, "last": offset + count, "total": len(values)}
                text += reply(
                    "paged", **{name: fixed(str(number), "reply:paged") for name, number in numbers.items()}
                )
            length = len(plain(text + closing))
            if length <= self.max_chars or count == 1:
                return shown, answer, text + closing
            count = max(1, min(count - 1, count * self.max_chars // length))

    async def _related(self, entity: Entity) -> list[Related]:
        statements = in_source_order(
            await self.snapshot.statements_mentioning(entity.id, _RELATED_STATEMENTS)
        )
        return [
            Related(text=claim.object.value, source_id=claim.evidence[0].source_id) for claim in statements
        ]

    def _envelope(self, status: AnswerStatus, text: Text, **fields: Any) -> Envelope:
        revision = self.snapshot.revision
        return Envelope(
            status=status, text=plain(text), segments=text, revision=revision, actions=self.actions, **fields
        )


def _shortlist(items: list[Text], between: str) -> Text:
    return joined(items[:_LISTED_AT_MOST], between) + (reply("more") if len(items) > _LISTED_AT_MOST else [])


def _assessment(claims: Sequence[Claim]) -> tuple[Text, dict[str, Any]]:
    """The Consensus and Frontier notes lines, and the envelope's fields for them."""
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
