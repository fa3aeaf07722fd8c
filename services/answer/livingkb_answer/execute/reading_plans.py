"""Plans that follow one chain from one name, to and from the readings that the chain's executor takes."""

from dataclasses import dataclass, replace
from typing import cast, get_args

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.outcomes import Answer, Judgement
from livingkb_answer.execute.plan_times import at_time, when_of
from livingkb_answer.parse.readings import (
    MAX_HOPS,
    Check,
    Hop,
    Intent,
    Lookup,
    Phrase,
    Reading,
    Topic,
    intent_of,
)
from livingkb_answer.parse.times import EVER, When
from livingkb_answer.resolve.resolution import Meaning, bare
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology
from livingkb_contracts.queries import plan as p
from livingkb_knowledge.values.periods import is_dated


@dataclass(frozen=True)
class ChainPlan:
    reading: Reading
    when: When | None = None
    # It asks for the number of the values.
    counted: bool = False


def plan_of(
    reading: Reading, found: Answer | Judgement, when: When | None, context: QuestionContext
) -> p.Plan:
    """Of a reading that has settled a question."""
    ontology = context.snapshot.ontology
    if isinstance(reading, Check):
        is_entity = ontology.properties[reading.property].value not in LITERAL_KINDS
        meaning = (
            context.names.meanings.get(reading.object.name) if is_entity or reading.object.hops else None
        )
        subject, other = _chain(reading.subject, found.about), _chain(reading.object, meaning)
        plan: p.Plan = p.Holds(
            of=subject or other, property=reading.property, to=other, negated=reading.negated
        )
        return at_time(plan, when or EVER) if when or reading.past else plan
    assert isinstance(found, Answer)
    start, intent = _chain(reading.phrase, found.about), found.intent
    if when and when.inner and start and reading.phrase.hops:
        start, when = at_time(start, when), None
    if hop := intent.hop:
        plan = p.Follow(of=start, property=hop.property, inverse=hop.inverse, kind=hop.kind)
    else:
        template = intent.template.id if intent.template else None
        plan = p.Card(of=start or p.Constant(value=intent.name), intent=intent.name, template=template)
    if found.counted and not intent.topic:
        plan = p.Aggregate(function="count", of=plan)
    elif found.affirmed:
        plan = p.Holds(of=plan)
    if when is None and context.tense is EVER:
        when = (
            EVER
            if [each for item in found.shown for each in (*item.via, item) if is_dated(each.claim)]
            else None
        )
    return at_time(plan, when) if when else plan


def chain_plan(plan: p.Plan, ontology: Ontology) -> ChainPlan | None:
    """None if the plan is more than a chain."""
    match plan:
        case p.At():
            inner = chain_plan(plan.of, ontology)
            return replace(inner, when=when_of(plan)) if inner and inner.when is None else None
        case p.Aggregate(function="count", of=p.Follow()):
            inner = chain_plan(plan.of, ontology)
            return replace(inner, counted=True) if inner else None
        case p.Holds(to=None, negated=False, of=p.Follow()):
            inner = chain_plan(plan.of, ontology)
            if inner and isinstance(inner.reading, Lookup):
                return replace(inner, reading=replace(inner.reading, existential=True))
        case p.Holds(property=str(name)):
            subject, other = _phrase(plan.of), _phrase(plan.to)
            return ChainPlan(Check(subject, name, other, plan.negated)) if subject and other else None
        case p.Follow() if plan.property != p.ROW_NAME:
            return _lookup(plan.of, intent_of(Hop(plan.property, plan.inverse, plan.kind), ontology))
        case p.Card():
            return _lookup(plan.of, _intent(plan, ontology))
    return None


def _lookup(start: p.Plan | None, intent: Intent) -> ChainPlan | None:
    phrase = _phrase(start.of if isinstance(start, p.At) else start)
    if phrase is None or len(phrase.hops) >= MAX_HOPS:
        return None
    when = replace(when_of(start), inner=phrase.name) if isinstance(start, p.At) else None
    return ChainPlan(Lookup((intent,), phrase), when)


def _intent(plan: p.Card, ontology: Ontology) -> Intent:
    if plan.template is None and plan.intent in get_args(Topic):
        return Intent(plan.intent, topic=cast("Topic", plan.intent))
    for each in reversed(ontology.templates):
        if each.intent == plan.intent and plan.template in (None, each.id):
            return Intent(each.intent, (each.entity_type,), each.field_paths, template=each)
    raise InvalidInput(f'no question template has the intent "{plan.intent[:200]}"')


def _phrase(plan: p.Plan | None) -> Phrase | None:
    match plan:
        case None:
            return Phrase("")
        case p.Named():
            return Phrase(plan.id)
        case p.Constant():
            return Phrase(f"{plan.value} {plan.unit or ''}".strip())
        case p.Follow() if plan.of and plan.property != p.ROW_NAME:
            inner = _phrase(plan.of)
            return inner and inner.then(Hop(plan.property, plan.inverse, plan.kind))
    return None


def _chain(phrase: Phrase, meaning: Meaning | None) -> p.Plan | None:
    if not bare(phrase.name):
        return None
    is_one = meaning and len(meaning.entities) == 1 and not meaning.is_stand_in
    plan: p.Plan = (
        p.Named(id=meaning.entities[0].id) if meaning and is_one else p.Constant(value=bare(phrase.name))
    )
    for hop in phrase.hops:
        plan = p.Follow(of=plan, property=hop.property, inverse=hop.inverse, kind=hop.kind)
    return plan
