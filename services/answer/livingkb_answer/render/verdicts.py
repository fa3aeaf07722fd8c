"""The reply to a yes/no question: the verdict, and then its premises."""

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.outcomes import Judgement, premises
from livingkb_answer.render.answers import claims_in, proof_of
from livingkb_answer.render.envelopes import envelope, given_up, omitted, room
from livingkb_answer.render.footnotes import assessment, how_taken
from livingkb_answer.render.proofs import premise_lines, proof_lines
from livingkb_answer.render.rendering import disagreement, link_lines
from livingkb_answer.render.sentences import Sentences
from livingkb_answer.render.wording import Text, plain, reply
from livingkb_contracts.knowledge.claims import RESERVED, Claim
from livingkb_contracts.ontology.builtin_rules import CONFLICT
from livingkb_contracts.queries.answers import Envelope, Related
from livingkb_knowledge.cards.card import ASSESSMENTS, field_path, in_source_order
from livingkb_knowledge.inference import Verdict

# The links, the two sides and what is left unproved share a reply.
_PARTS = 5


async def judged(judgement: Judgement, context: QuestionContext, related: list[Related]) -> Envelope:
    verdict, entity = judgement.verdict, judgement.about.entities[0]
    links = [claim for claim in claims_in(judgement.via) if claim.evidence]
    unproved = verdict.caveated + await _other_values(judgement, context)
    claims = [*links, *(claim for each in verdict.derivations() for claim in premises(each)), *unproved]
    sentences, share = await Sentences.for_claims(claims, context), room(context) // _PARTS
    sides = (claim for each in verdict.derivations() for claim in premises(each))
    lines = disagreement("disputed", sides) if verdict.truth == "disputed" else reply(verdict.truth)
    lines += reply("exhausted") if verdict.exhausted else []
    lines += link_lines(judgement.via, sentences, share // 2) + _sides(verdict, sentences, share)
    if unproved:
        lines += reply("unproved" if verdict.truth == "unknown" else "also") + premise_lines(
            unproved, sentences, share, more="more_stored"
        )
    closing, assessed = assessment(await context.snapshot.claims_about([entity.id], ASSESSMENTS))
    note, known = how_taken(judgement.about, judgement.other), verdict.truth != "unknown"
    lacking = omitted(context) if known or verdict.exhausted else given_up(context)
    fields = dict.fromkeys(claim.property for claim in claims if claim.property not in RESERVED)
    return envelope(
        context,
        "answered" if known else "field_missing",
        reply("opening") + reply("line") + lines + lacking + (closing if known else []) + note,
        truth=verdict.truth,
        values=[plain(reply(verdict.truth)).rstrip(".")] if verdict.truth in ("true", "false") else [],
        entity_id=entity.id,
        question_intent=judgement.property,
        answer_fields_used=[field_path(name, sentences.ontology) for name in fields],
        raw_answer=plain(lines),
        rendered_answer=plain(lines),
        notes_for_user=plain(note).strip() or None,
        proof=proof_of(judgement.via, sentences, *verdict.derivations()) if known else [],
        citations=sentences.citations(claims),
        related=related,
        **assessed,
    )


def _sides(verdict: Verdict, sentences: Sentences, share: int) -> Text:
    if not (verdict.proof and verdict.disproof):
        return [segment for each in verdict.derivations() for segment in proof_lines(each, sentences, share)]
    text: Text = []
    for side, own, other in (
        ("for", verdict.proof, verdict.disproof),
        ("against", verdict.disproof, verdict.proof),
    ):
        if own.rule == CONFLICT:
            # Its premises are both of the rival values, and one of them is the other side.
            rivals = [claim for claim in premises(own) if claim not in premises(other)]
            text += reply(side) + sentences.attribution(rivals) + premise_lines(rivals, sentences, share)
        else:
            text += reply(side) + sentences.attribution(premises(own)) + proof_lines(own, sentences, share)
    return text


async def _other_values(judgement: Judgement, context: QuestionContext) -> list[Claim]:
    """That X was born in Avik does not prove that X was not born in Brea, which might lie around it."""
    verdict, declared = judgement.verdict, context.snapshot.ontology.properties[judgement.property]
    if verdict.truth != "unknown" or verdict.caveated or not (declared.one and judgement.goals):
        return []
    claims = await context.snapshot.claims_about([judgement.goals[0].subject], [judgement.property])
    return in_source_order(claim for claim in claims if claim.asserted)
