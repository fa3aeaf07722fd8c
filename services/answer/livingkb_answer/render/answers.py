"""The reply to a question for values, a page at a time."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.outcomes import Answer, Shown
from livingkb_answer.render.envelopes import envelope, omitted, room
from livingkb_answer.render.footnotes import assessment, how_taken, not_stored
from livingkb_answer.render.rendering import Renderer, disputed_sides
from livingkb_answer.render.sentences import Sentences
from livingkb_answer.render.wording import Text, fixed, name_of, number, plain, reply
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import CARD_REFERENCE, RESERVED, SHEET, TABLE, Claim
from livingkb_contracts.knowledge.proofs import Assertion, Step
from livingkb_contracts.ontology.builtin_rules import DATED, STORED
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.queries.answers import Envelope
from livingkb_knowledge.cards.card import field_path
from livingkb_knowledge.conflicts.rules import is_qualified
from livingkb_knowledge.inference import Derivation, steps
from livingkb_knowledge.render.claims import tells_its_row
from livingkb_knowledge.values.periods import has_period, known_end

_MAX_PAGE = 1_000
_DEAD_ENDS_SHOWN = 10
_DISPUTES_SHARE = 4


async def answered(answer: Answer, context: QuestionContext) -> Envelope:
    offset, total = context.question.offset, len(answer.shown)
    if offset >= total:
        raise InvalidInput(f"offset {offset} is past the end: the answer has {total} values")
    page = answer.shown[offset : offset + _MAX_PAGE]
    claims = claims_in(page + answer.disputes)
    sentences = await Sentences.for_claims(claims, context)
    closing, assessed = assessment(answer.assessments)
    note, limit = how_taken(answer.about), room(context)
    closing = (
        (disputed_sides(answer.disputes, sentences, limit // _DISPUTES_SHARE) if answer.disputes else [])
        + _limits(answer, sentences.ontology)
        + omitted(context)
        + ([] if answer.intent.topic == "why_consensus" else closing)
        + note
    )
    left_out = answer.undecided or answer.guessed or context.values.omissions
    tally = _tally(answer, is_exact=answer.complete and not left_out)
    fitted, lines, text = _fitted(Renderer(answer, sentences), page, offset, (tally, closing), limit)
    if len(fitted) < len(page):
        page, claims = fitted, claims_in(fitted + answer.disputes)
    reasoned = [
        each for item in page if item.via or item.derivation or answer.affirmed for each in (*item.via, item)
    ]
    fields, said = {item.claim.property: None for item in page}, plain(lines)
    return envelope(
        context,
        "answered",
        text,
        values=_values(answer, page, sentences),
        truth="true" if answer.affirmed else None,
        next_offset=offset + len(page) if offset + len(page) < total else None,
        entity_id=answer.about.entities[0].id if answer.about and not answer.about.is_stand_in else None,
        question_intent=answer.intent.name,
        answer_fields_used=[field_path(name, sentences.ontology) for name in fields if name not in RESERVED],
        raw_answer=said,
        rendered_answer=said,
        notes_for_user=(note and plain(note).strip())
        or (answer.intent.template and answer.intent.template.notes),
        proof=proof_of(reasoned, sentences) if reasoned else [],
        citations=sentences.citations(claims),
        **assessed,
    )


def claims_in(shown: Sequence[Shown]) -> list[Claim]:
    return [
        claim
        for item in shown
        for link in (*item.via, item, *item.details)
        for side in (link, *link.rivals)
        for claim in (*side.backing, *side.given, side.claim)
    ]


def proof_of(shown: Sequence[Shown], sentences: Sentences, *more: Derivation) -> list[Step]:
    """A hedged value is in the reply, but is no step of a proof."""
    derivations = [*filter(None, map(_derivation, shown)), *more]
    return steps(derivations, sentences.ontology, sentences.labels) if derivations else []


def _derivation(item: Shown) -> Derivation | None:
    if item.derivation or item.hedged:
        return item.derivation
    return Derivation(Assertion.of(item.claim), DATED if item.has_caveats else STORED, item.claim)


def _fitted(
    renderer: Renderer, page: list[Shown], offset: int, around: tuple[Text, Text], limit: int
) -> tuple[list[Shown], Text, Text]:
    """As many of the values as fit in one reply; their lines; and the whole reply."""
    total, (tally, closing) = len(renderer.answer.shown), around
    while True:
        lines = tally + renderer.lines(page)
        text = reply("opening") + reply("line") + lines
        if len(page) < total:
            text += reply(
                "paged", first=number(offset + 1), last=number(offset + len(page)), total=number(total)
            )
        length = len(plain(text + closing))
        if length <= limit or (len(page) == 1 and renderer.rival_room is not None):
            return page, lines, text + closing
        if len(page) == 1:
            # One value's rivals are too many or too long, so they get the room that the rest leaves.
            alone = len(plain(replace(renderer, rival_room=0).lines(page)))
            renderer = replace(
                renderer, rival_room=limit - (length - len(plain(lines)) + len(plain(tally)) + alone)
            )
        page = page[: max(1, min(len(page) - 1, len(page) * limit // length))]


def _tally(answer: Answer, *, is_exact: bool) -> Text:
    if not answer.counted:
        return reply("true") + reply("line") if answer.affirmed else []
    count = _count(answer.shown)
    doubtful = count - _count([item for item in answer.shown if not _is_doubtful(item)])
    text = reply("count" if is_exact else "count_at_least", count=number(count))
    return text + (reply("count_caveat", count=number(doubtful)) if doubtful else []) + reply("line")


def _is_doubtful(item: Shown) -> bool:
    """A row surely has its own cells, but what it says of an entity may not be so in its other rows."""
    is_of_one_row = item.end and item.claim.record
    return bool(item.disputed or is_qualified(item.claim) or has_period(item.claim) or is_of_one_row)


def _count(shown: Sequence[Shown]) -> int:
    return len({_identity(item) for item in shown if item.is_value})


def _identity(item: Shown) -> Hashable:
    """Equal values in different rows, or in one list, are different values. An entity counts once."""
    claim = item.claim
    if item.end:
        return item.end
    if claim.record and tells_its_row(claim):
        # Two rows with one order number are one order, unless they are on different sheets.
        return claim.object, *(cell for cell in claim.record.cells if cell[0] in (SHEET, TABLE))
    value = claim.object
    return value.kind, value.value, value.unit, claim.occurrence, value.kind == "quantity" and claim.subject


def _values(answer: Answer, page: Sequence[Shown], sentences: Sentences) -> list[str]:
    """Two entities with one name are two values, but one that is reached in two ways is one."""
    if answer.counted:
        return [str(_count(answer.shown))]
    if answer.for_periods:
        # In ISO 8601-2, ".." is an open end, and nothing an unknown one.
        ends = [(known_end(item.claim) or "") if item.claim.valid_to else ".." for item in page]
        return [f"{item.claim.valid_from or '..'}/{end}" for item, end in zip(page, ends, strict=True)]
    texts = {
        _identity(item): plain(sentences.name(item.claim.subject))
        if item.inverse
        else sentences.plain_value(item.claim)
        for item in page
        if item.is_value and item.claim.property != CARD_REFERENCE
    }
    return list(texts.values())


def _limits(answer: Answer, ontology: Ontology) -> Text:
    """Where the answer is less than was asked for."""
    text = [] if answer.complete else reply("incomplete")
    text += reply("undecided", count=number(answer.undecided)) if answer.undecided else []
    text += reply("guessed", count=number(answer.guessed)) if answer.guessed else []
    presumed = [item for item in answer.shown if item.presumed and item.is_value]
    text += reply("presumed", count=number(_count(presumed))) if presumed else []
    text += reply("unchecked") if answer.unchecked else []
    if answer.summary_instead and answer.about:
        intent = fixed(answer.intent.name, f"intent:{answer.intent.name}")
        text += reply("summary_instead", intent=intent, entity=name_of(answer.about.entities[0]))
    for entity, hop in answer.dead_ends[:_DEAD_ENDS_SHOWN]:
        text += reply("line") + not_stored(entity, hop.property, ontology, inverse=hop.inverse)
    unshown = len(answer.dead_ends) - _DEAD_ENDS_SHOWN
    return text + (reply("more_dead_ends", count=number(unshown)) if unshown > 0 else [])
