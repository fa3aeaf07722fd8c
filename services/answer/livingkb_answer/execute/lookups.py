"""Answering a question that asks for values."""

import re
from dataclasses import replace

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute import binding, topics
from livingkb_answer.execute.chains import Chain, ChainPlace
from livingkb_answer.execute.comparing import note_uncompared
from livingkb_answer.execute.counting import counted
from livingkb_answer.execute.kinds import is_implied, of_kind
from livingkb_answer.execute.literals import literals
from livingkb_answer.execute.outcomes import Ambiguity, Answer, Miss, NoHolder, Outcome, Shown
from livingkb_answer.execute.periods import Sifted, has_dates, sifted, varies
from livingkb_answer.execute.places import place_meant
from livingkb_answer.parse.readings import Hop, Lookup
from livingkb_answer.parse.times import ASKED, EARLIER, NOW, When
from livingkb_answer.resolve.resolution import Meaning
from livingkb_contracts.knowledge.claims import Claim, Entity
from livingkb_contracts.ontology.model import Ontology, default_ontology
from livingkb_knowledge.cards.card import ASSESSMENTS
from livingkb_knowledge.names.normalize import words
from livingkb_knowledge.resolution.places import place_words

_YEAR = re.compile(r"\b[12]\d{3}\b")


async def look_up(reading: Lookup, when: When | None, context: QuestionContext) -> Outcome | None:
    """None if the reading's name is not stored, or it has a time and asks for what does not vary."""
    phrase, intent, ontology = reading.phrase, reading.intents[0], context.snapshot.ontology
    first, when = phrase.hops[0] if phrase.hops else intent.hop, when or context.tense
    is_adrift = phrase.hops and (when == EARLIER or (when.inner and not when.inner.endswith(phrase.name)))
    if not when.is_tense and (when == ASKED or intent.topic or is_adrift):
        return None
    if intent.topic in ("members", "member_count"):
        return await topics.members(reading, context)
    if first and (not phrase.name or first.starts_at_a_literal(ontology)):
        return await _from_no_entity(reading, first, when, context)
    types = (
        phrase.hops[0].start_types(ontology)
        if phrase.hops
        else {t for each in reading.intents for t in each.types}
    )
    about = await place_meant(phrase.name, first, context) if first and first.inverse else None
    if isinstance(about, Ambiguity):
        return about
    as_capital = first is not None and first.inverse and first.property in place_words().containing
    about = about or await context.meant(phrase.name, types, as_capital=as_capital)
    if about is None or len(about.entities) > 1:
        return Ambiguity(about.entities) if about else None
    if intent.topic:
        return await topics.survey(intent, about, context)
    if phrase.hops or (first and (first.inverse or first.kind)):
        outcome = await _along_a_chain(reading, about, when, context)
    else:
        outcome = await on_the_card(reading, about, when, context)
    if isinstance(outcome, Answer) and _leaves_a_sum(outcome, context):
        return None
    if reading.existential and isinstance(outcome, Answer):
        return _affirmed(outcome)
    return counted(outcome, context) if reading.counted and isinstance(outcome, Answer) else outcome


async def on_the_card(
    reading: Lookup, about: Meaning, when: When, context: QuestionContext
) -> Answer | Miss | None:
    """The fields of the first intent that the entity has any of."""
    entity, snapshot = about.entities[0], context.snapshot
    options = binding.options((reading.intents, entity.type, context.question.style), snapshot.ontology)
    claims = await snapshot.claims_about([entity.id], options.properties)
    missed = []
    for option in options.in_order:
        timely = _in_time(option, await _fields(option, entity, claims, context), when, snapshot.ontology)
        if timely and timely.holding:
            bare = option.intent.template is not None and len(option.properties) == 1 and not option.relations
            answer = Answer(option.intent, timely.holding, about, claims, bare, undecided=timely.undecided)
            answer.summary_instead, answer.complete = option.stands_in, context.values.complete
            return await topics.with_disputes(answer, entity.id, context)
        if timely:
            missed.append((option.intent.name, timely.untimely))
    if not missed:
        return None
    name, untimely = max(missed, key=lambda miss: bool(miss[1]))
    return Miss(about, name, not reading.tentative, untimely=tuple(untimely))


async def _fields(
    option: binding.Option, entity: Entity, claims: list[Claim], context: QuestionContext
) -> list[Shown]:
    template, shown = option.intent.template, []
    for name in option.properties:
        shown += await context.values.of(entity.id, name, claims, far=template is None)
    if option.relations:
        shown += await context.values.stored([claim for claim in claims if _is_a_relation(claim)])
    return sorted(shown, key=_when) if template and template.explanation_style == "timeline" else shown


def _in_time(option: binding.Option, shown: list[Shown], when: When, ontology: Ontology) -> Sifted | None:
    if not (option.changes_over_time or (option.properties and has_dates(shown))):
        return Sifted(shown, []) if when.is_tense else None
    template = option.intent.template
    if (
        when.is_tense
        and template
        and (template.explanation_style == "timeline" or len(option.properties) > 1)
    ):
        return Sifted(shown, [])
    timely = sifted(shown, when, ontology)
    if when.is_tense and not timely.holding and all(_lasts(name, ontology) for name in option.properties):
        return Sifted(shown, [])
    return timely


def _lasts(name: str, ontology: Ontology) -> bool:
    """An award or an education is still someone's after its period. Of a user's property, that is unknown."""
    return name in default_ontology().properties and not ontology.properties[name].changes_over_time


def _is_a_relation(claim: Claim) -> bool:
    return any((item.pointer or "").startswith("/relations/") for item in claim.evidence)


def _when(item: Shown) -> tuple[bool, str]:
    """By its period, its date or the first year in its text. What has none keeps its order, at the end."""
    value = item.claim.object
    year = _YEAR.search(value.value) if value.kind == "text" else None
    moment = item.claim.valid_from or (value.value if value.kind == "date" else year and year[0])
    return not moment, moment or ""


async def _along_a_chain(
    reading: Lookup, about: Meaning, when: When, context: QuestionContext
) -> Answer | Miss | None:
    entity, snapshot = about.entities[0], context.snapshot
    start = ChainPlace(entity.id, inside=tuple(place.id for place in about.inside))
    chain = Chain(context.values, context.names, when, [start])
    await chain.follow(reading.phrase.hops)
    if when.inner and reading.phrase.hops:
        # "Where was the CEO of X in 2015 born?": the year is the link's alone.
        if not any(chain.varied):
            return None
        chain.when = when = context.tense
    misses = []
    for intent in reading.intents:
        if (hop := binding.hop_of(intent, snapshot.ontology)) is None:
            continue
        last = chain.branch()
        shown = await last.take(hop)
        # In "Where was the CEO of X born in 1970?" the year is not the CEO's.
        if not (when.is_tense or last.varied[-1] or (when == NOW and any(last.varied))):
            continue
        ended = await snapshot.entities({place.entity_id for place, _ in last.dead_ends})
        dead_ends = [
            (ended.get(place.entity_id) or Entity(id=place.entity_id), at) for place, at in last.dead_ends
        ]
        if shown:
            assessments = [] if hop.inverse else await snapshot.claims_about([entity.id], ASSESSMENTS)
            answer = Answer(intent, shown, about, assessments, dead_ends=dead_ends, undecided=last.undecided)
            return replace(answer, complete=context.values.complete)
        (reached, failed), via = dead_ends[0], last.dead_ends[0][0].via
        firm = not reading.tentative and all(
            is_implied(each, snapshot.ontology) for each in (*reading.phrase.hops, hop)
        )
        where, untimely = Meaning([reached]) if via else about, tuple(last.untimely.get(reached.id, ()))
        chained = bool(reading.phrase.hops)
        misses.append(Miss(where, failed.property, firm, via, failed.inverse, chained, untimely))
    return misses[0] if misses else None


async def _from_no_entity(
    reading: Lookup, hop: Hop, when: When, context: QuestionContext
) -> Answer | NoHolder | None:
    """From a value, as in "Who was born in 1867?", or from nothing, as in "Who was CEO in 2015?"."""
    name, ontology = reading.phrase.name, context.snapshot.ontology
    if reading.phrase.hops:
        return None
    shown = [] if name else await context.values.everywhere(hop.property)
    for value in literals(name, hop.property, ontology) if name else ():
        shown = shown or await context.values.having(hop.property, value, far=True)
        await note_uncompared(hop.property, value, context.values)
    if not (when.is_tense or varies(hop.property, shown, ontology)):
        return None
    timely = sifted(await of_kind(shown, hop, context.values, context.names), when, ontology)
    if timely.untimely and not (timely.holding or name):
        return NoHolder(hop.property, tuple(timely.untimely))
    answer = Answer(reading.intents[0], timely.holding, counted=reading.counted, undecided=timely.undecided)
    return replace(answer, complete=context.values.complete) if timely.holding else None


def _leaves_a_sum(answer: Answer, context: QuestionContext) -> bool:
    """ "Total population" is a name for one place's population. Of several places, it asks to add them up."""
    if len(answer.shown) == 1:
        return False
    figures = [
        item.claim for item in answer.shown if item.claim.object.kind == "quantity" and not item.inverse
    ]
    return len({claim.subject for claim in figures}) > 1 and "total" in words(context.question.question)


def _affirmed(answer: Answer) -> Answer:
    """Only an entity shows that there is one: a text may say "none"."""
    sure = any(
        item.end and item.is_value and not (item.disputed or item.has_caveats) for item in answer.shown
    )
    return replace(answer, affirmed=sure)
