"""Asking the LLM for a plan, and executing it if it passes every check."""

from livingkb_answer.composing import Composed
from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.admission import admit
from livingkb_answer.execute.choosing import chosen
from livingkb_answer.execute.operators.run import Result
from livingkb_answer.llm_plans.accounting import check_words
from livingkb_answer.llm_plans.reply import parts_of
from livingkb_answer.llm_plans.request import described, instructions, reply_schema
from livingkb_answer.llm_plans.stored import grounded
from livingkb_answer.render.wording import plain, reply, wording
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.queries.answers import Envelope
from livingkb_contracts.queries.plan import Plan
from livingkb_models.llm import LLM, LLMFailure

_MOST_KINDS = 12


async def by_proposed_plan(llm: LLM, composed: Composed) -> Result | None:
    """If the LLM fails or its plan is refused, the question stays not understood, and `actions` says why."""
    context = composed.context
    try:
        plan = await _proposed(llm, composed, context)
        found = await chosen([plan], composed.schema, context) if plan else None
    except LLMFailure as failure:
        context.did("propose_plan_failed", str(failure))
    except InvalidInput as refusal:
        context.did("propose_plan_failed", f"the LLM's plan is refused: {refusal}")
    else:
        if isinstance(found, Result):
            context.did("propose_plan", llm.model)
            return found
    return None


def as_proposed(envelope: Envelope) -> Envelope:
    """Said in the text and in the reading, since a caller may show only one of them."""
    note = reply("proposed")
    reading = wording().readings["proposed"].format(reading=envelope.reading)
    fields = {"text": envelope.text + plain(note), "segments": envelope.segments + note, "reading": reading}
    return envelope.model_copy(update=fields)


async def _proposed(llm: LLM, composed: Composed, context: QuestionContext) -> Plan | None:
    question, schema = context.question.question, composed.schema
    kinds = list(dict.fromkeys([*composed.composition.kinds, *schema.kinds]))[:_MOST_KINDS]
    if not any(kind.is_table for kind in schema.kinds):
        return None

    async def request() -> str:
        return described(question, kinds, schema)

    given = await llm.complete(instructions(), await context.run(request, is_heavy=True), reply_schema())

    async def checked() -> Plan | None:
        parts = parts_of(given.data, kinds, context.limits)
        if not parts:
            return None
        admit(parts[-1].node, schema.ontology, context.limits)
        check_words(question, parts, await grounded(parts, schema, context.snapshot), schema)
        return parts[-1].node

    return await context.run(checked, is_heavy=True)
