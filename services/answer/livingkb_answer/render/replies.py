"""Whatever was found for a question, handed to the module that words that kind of reply."""

from functools import partial

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.choosing import Rivals
from livingkb_answer.execute.operators.run import Result
from livingkb_answer.execute.outcomes import (
    Ambiguity,
    Answer,
    Judgement,
    Miss,
    NoHolder,
    Outcome,
    settles,
)
from livingkb_answer.execute.search import Search
from livingkb_answer.quote import Quotation
from livingkb_answer.quote.questions import PassageQuery
from livingkb_answer.render import no_answer
from livingkb_answer.render.answers import answered
from livingkb_answer.render.candidates import ambiguous
from livingkb_answer.render.plans import which_reading, with_its_plan
from livingkb_answer.render.quotations import quoted
from livingkb_answer.render.results import nothing_found, resulted
from livingkb_answer.render.verdicts import judged
from livingkb_contracts.knowledge.claims import Entity
from livingkb_contracts.queries.answers import Envelope, Related

Found = Outcome | Result | Rivals | list[Quotation] | None


async def reply_to(
    outcome: Found, related: list[Related], search: Search | None, context: QuestionContext
) -> Envelope:
    """`search` is the question's first wording, and None if a plan was given in its place."""
    if isinstance(outcome, (Answer, Judgement, Miss)):
        _note(outcome, context)
    is_settled = isinstance(outcome, (list, Result, Rivals)) or (outcome and settles(outcome))
    if search and not is_settled:
        context.values.omissions, context.plan = context.omissions, None
    entity = await search.named_entity() if search and outcome is None else None
    envelope = await context.run(partial(_worded, outcome, entity, related, context, search))
    plan = outcome.plan if isinstance(outcome, Result) else context.plan
    return (
        await with_its_plan(envelope, plan, context) if plan and not isinstance(outcome, list) else envelope
    )


async def _worded(
    outcome: Found,
    entity: Entity | None,
    related: list[Related],
    context: QuestionContext,
    search: Search | None,
) -> Envelope:
    match outcome:
        case Answer():
            return await answered(outcome, context)
        case Judgement():
            return await judged(outcome, context, related)
        case Miss():
            return await no_answer.field_missing(outcome, context, related)
        case NoHolder():
            return await no_answer.no_holder(outcome, context, related)
        case Ambiguity():
            return await ambiguous(outcome, context)
        case Result():
            return (
                await resulted(outcome, context)
                if outcome.items
                else nothing_found(outcome, context, related)
            )
        case Rivals():
            return await which_reading(outcome.plans, context)
        case list():
            return await quoted(outcome, context)
    if context.omissions.uncompared:
        return no_answer.no_match(context, related)
    return (
        await no_answer.not_understood(entity, context, related)
        if entity
        else no_answer.card_missing(
            context, related, names_something=bool(search and _names_something(search))
        )
    )


def _names_something(search: Search) -> bool:
    """By a capital, or by standing where a known question has its name."""
    return search.is_patterned or bool(PassageQuery(search.text).name_terms)


def _note(outcome: Answer | Judgement | Miss, context: QuestionContext) -> None:
    if outcome.about:
        context.did("resolve_entity", outcome.about.entities[0].id)
    if isinstance(outcome, Judgement):
        context.did("detect_intent", outcome.property)
        context.did("infer", outcome.verdict.truth)
    else:
        context.did("detect_intent", outcome.intent if isinstance(outcome, Miss) else outcome.intent.name)
