"""Short ways to write plans, and to execute them."""

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.executor import execute
from livingkb_answer.execute.operators.by_columns import ByColumns
from livingkb_contracts.queries import plan as p
from livingkb_contracts.queries.answers import PlanQuery, Question
from livingkb_knowledge.inference import replay


def rows(*sources):
    return p.Rows(sources=sources, name_column="name")


def where(of, name, test, value):
    return p.Filter(of=of, property=name, test=test, to=p.Constant(value=value))


def figure(function, of, name=None):
    return p.Aggregate(function=function, of=p.Follow(of=of, property=name) if name else of)


async def reply_to(kb, plan, **options):
    return await kb.assembly.answer.answerer.query(PlanQuery(plan=plan, **options))


async def result_of(kb, plan):
    """Before it is worded."""
    answerer, snapshot = kb.assembly.answer.answerer, await kb.assembly.graph.snapshot()
    context = QuestionContext(Question(question=plan.op), snapshot, answerer.limits, answerer.summaries(None))
    return await execute(plan, context)


async def proved(kb, plan, **options):
    """A reply of one page, whose proof the checker has accepted."""
    reply = await reply_to(kb, plan, **options)
    assert reply.next_offset is None
    await replay(reply.proof, await kb.assembly.graph.snapshot(options.get("as_of")))
    return reply


def recorded_reads(kb, monkeypatch, *methods):
    """A list that gets each cell which those methods of the store's reader give."""
    reader, read = kb.assembly.graph._reader, []

    def recorded(method):
        async def call(*arguments, **options):
            cells = await method(*arguments, **options)
            read.extend(cells)
            return cells

        return call

    for name in methods:
        monkeypatch.setattr(reader, name, recorded(getattr(reader, name)))
    return read


def recorded_uses_of_columns(monkeypatch):
    """A list that gets each plan which is worked out from a table's columns."""
    plans = []

    def recorded(method):
        async def call(self, plan, *arguments):
            found = await method(self, plan, *arguments)
            plans.extend([] if found is None else [plan])
            return found

        return call

    for name in ("figures", "contenders"):
        monkeypatch.setattr(ByColumns, name, recorded(getattr(ByColumns, name)))
    return plans
