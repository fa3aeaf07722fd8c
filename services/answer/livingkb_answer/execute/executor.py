"""The one way in for a plan, whoever proposed it."""

from dataclasses import replace
from functools import partial

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.admission import admit
from livingkb_answer.execute.checks import check
from livingkb_answer.execute.comparing import as_far_as_compared
from livingkb_answer.execute.lookups import look_up
from livingkb_answer.execute.omissions import Omissions
from livingkb_answer.execute.operators.facts import FactReader
from livingkb_answer.execute.operators.run import Result, result_of
from livingkb_answer.execute.outcomes import Answer, Judgement, Outcome
from livingkb_answer.execute.reading_plans import ChainPlan, chain_plan
from livingkb_answer.parse.readings import Lookup, Reading
from livingkb_answer.parse.times import When
from livingkb_answer.resolve.resolution import Meaning
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.queries import plan as p

_OVER_ALL_ROWS = (p.Aggregate, p.Group, p.Top)


async def execute(plan: p.Plan, context: QuestionContext) -> Result | Outcome | None:
    """A chain from one name is answered in sentences, with its links. Any other plan gives rows."""
    admit(plan, context.snapshot.ontology, context.limits)
    if chain := chain_plan(plan, context.snapshot.ontology):
        return await context.run(partial(_along, chain, plan, context))
    if any(isinstance(node, p.Follow) and node.kind for node in plan.walk()):
        raise InvalidInput('"kind" can only be given in a plan that follows one chain from one name')
    return await rows_of(plan, context)


async def rows_of(plan: p.Plan, context: QuestionContext) -> Result:
    async def run() -> Result:
        context.values.omissions = Omissions()
        return await result_of(plan, FactReader(context.values, context.limits), context.question.offset)

    # Work on a table's columns reads nothing, so it would never be sent off the event loop.
    nodes = {type(node) for node in plan.walk()}
    return await context.run(run, is_heavy=p.Rows in nodes and not nodes.isdisjoint(_OVER_ALL_ROWS))


async def outcome_of(reading: Reading, when: When | None, context: QuestionContext) -> Outcome | None:
    """The reading's names have been looked up."""
    values = context.values
    values.omissions = Omissions()
    if isinstance(reading, Lookup):
        return await look_up(reading, when, context)
    found = await check(reading, when, context)
    if isinstance(found, Judgement) and found.goals:
        return replace(found, verdict=await as_far_as_compared(found.goals[0], found.verdict, values))
    return found


async def _along(chain: ChainPlan, plan: p.Plan, context: QuestionContext) -> Outcome | None:
    await context.names.look_up(phrase.name for phrase in chain.reading.phrases)
    for node in plan.walk():
        if isinstance(node, p.Named) and (entity := await context.snapshot.entity(node.id)):
            context.names.meanings[node.id] = Meaning([entity], is_given=True)
    found = await outcome_of(chain.reading, chain.when, context)
    return replace(found, counted=True) if chain.counted and isinstance(found, Answer) else found
