"""Answering a question that asks for values."""

import re
from dataclasses import replace

from livingkb_answer.finding import binding, topics
from livingkb_answer.finding.chains import Chain, Place
from livingkb_answer.finding.inquiry import Inquiry
from livingkb_answer.finding.kinds import is_implied, of_kind
from livingkb_answer.finding.literals import literals
from livingkb_answer.finding.outcomes import Ambiguity, Answer, Miss, Outcome, Shown
from livingkb_answer.names.resolution import Meaning
from livingkb_answer.understanding.readings import Hop, Lookup
from livingkb_contracts.claims import Claim, Entity
from livingkb_contracts.ontology import LITERAL_KINDS
from livingkb_knowledge.cards import ASSESSMENTS
from livingkb_knowledge.vocabulary import vocabulary

_YEAR = re.compile(r"\b[12]\d{3}\b")


async def look_up(reading: Lookup, inquiry: Inquiry) -> Outcome | None:
    """None if the reading's name is not stored."""
    phrase, intent, ontology = reading.phrase, reading.intents[0], inquiry.snapshot.ontology
    first = phrase.hops[0] if phrase.hops else intent.hop
    if intent.topic in ("members", "member_count"):
        return await topics.members(reading, inquiry)
    if first and first.starts_at_a_literal(ontology):
        return await _from_a_literal(reading, first, inquiry)
    types = (
        phrase.hops[0].start_types(ontology)
        if phrase.hops
        else {t for each in reading.intents for t in each.types}
    )
    about = await inquiry.meant(phrase.name, types)
    if about is None or len(about.entities) > 1:
        return Ambiguity(about.entities) if about else None
    if intent.topic:
        return await topics.survey(intent, about, inquiry)
    if phrase.hops or (first and (first.inverse or first.kind)):
        outcome = await _along_a_chain(reading, about, inquiry)
    else:
        outcome = await _on_the_card(reading, about, inquiry)
    if reading.existential and isinstance(outcome, Answer):
        return _affirmed(outcome)
    return _counted(outcome) if reading.counted and isinstance(outcome, Answer) else outcome


async def _on_the_card(reading: Lookup, about: Meaning, inquiry: Inquiry) -> Answer | Miss:
    entity, snapshot = about.entities[0], inquiry.snapshot
    options = binding.options(reading.intents, entity, inquiry.question.style, snapshot.ontology)
    wanted = {name for option in options for name in option.properties}
    everything = any(option.relations for option in options)
    claims = await snapshot.claims_about([entity.id], None if everything else wanted.union(ASSESSMENTS))
    for option in options:
        if shown := await _fields(option, entity, claims, inquiry):
            template = option.intent.template
            answer = Answer(option.intent, shown, about, claims, complete=inquiry.values.complete)
            bare = template is not None and len(option.properties) == 1 and not option.relations
            return replace(answer, bare=bare, summary_instead=option.stands_in)
    return Miss(about, options[0].intent.name, not reading.tentative, complete=inquiry.values.complete)


async def _fields(
    option: binding.Option, entity: Entity, claims: list[Claim], inquiry: Inquiry
) -> list[Shown]:
    template, shown = option.intent.template, []
    for name in option.properties:
        shown += await inquiry.values.of(entity.id, name, claims, far=template is None)
    if option.relations:
        shown += await inquiry.values.stored([claim for claim in claims if _is_a_relation(claim)])
    if template is None:
        # With no current value, the last one and its period are better than none.
        return inquiry.values.in_tense(shown) or shown
    return sorted(shown, key=_when) if template.explanation_style == "timeline" else shown


def _is_a_relation(claim: Claim) -> bool:
    return any((item.pointer or "").startswith("/relations/") for item in claim.evidence)


def _when(item: Shown) -> tuple[bool, str]:
    """By its period, its date or the first year in its text. What has none keeps its order, at the end."""
    value = item.claim.object
    year = _YEAR.search(value.value) if value.kind == "text" else None
    moment = item.claim.valid_from or (value.value if value.kind == "date" else year and year[0])
    return not moment, moment or ""


async def _along_a_chain(reading: Lookup, about: Meaning, inquiry: Inquiry) -> Answer | Miss | None:
    entity, snapshot = about.entities[0], inquiry.snapshot
    chain = Chain(inquiry.values, inquiry.names, [Place(entity.id)])
    await chain.follow(reading.phrase.hops)
    misses = []
    for intent in reading.intents:
        if (hop := binding.hop_of(intent, snapshot.ontology)) is None:
            continue
        last = replace(chain, dead_ends=list(chain.dead_ends))
        shown = await last.take(hop)
        ended = await snapshot.entities({place.entity_id for place, _ in last.dead_ends})
        dead_ends = [
            (ended.get(place.entity_id) or Entity(id=place.entity_id), at) for place, at in last.dead_ends
        ]
        if shown:
            assessments = [] if hop.inverse else await snapshot.claims_about([entity.id], ASSESSMENTS)
            return Answer(
                intent, shown, about, assessments, complete=inquiry.values.complete, dead_ends=dead_ends
            )
        (reached, failed), via = dead_ends[0], last.dead_ends[0][0].via
        firm = not reading.tentative and all(
            is_implied(each, snapshot.ontology) for each in (*reading.phrase.hops, hop)
        )
        where = Meaning([reached]) if via else about
        complete, chained = inquiry.values.complete, bool(reading.phrase.hops)
        misses.append(Miss(where, failed.property, firm, via, complete, failed.inverse, chained))
    return misses[0] if misses else None


async def _from_a_literal(reading: Lookup, hop: Hop, inquiry: Inquiry) -> Answer | None:
    if reading.phrase.hops:
        return None
    shown: list[Shown] = []
    for value in literals(reading.phrase.name, hop.property, inquiry.snapshot.ontology):
        shown = shown or await inquiry.values.having(hop.property, value, far=True)
    shown = await of_kind(inquiry.values.in_tense(shown), hop, inquiry.values, inquiry.names)
    answer = Answer(reading.intents[0], shown, counted=reading.counted, complete=inquiry.values.complete)
    return answer if shown else None


def _affirmed(answer: Answer) -> Answer:
    """Only an entity shows that there is one: a text may say "none"."""
    sure = any(
        item.end and item.is_value and not (item.disputed or item.has_caveats) for item in answer.shown
    )
    return replace(answer, affirmed=sure)


def _counted(answer: Answer) -> Answer:
    """ "How many employees does X have?" is not 1 where the one stored value is "about 300"."""
    figures = any(
        not item.inverse
        and item.claim.object.kind in LITERAL_KINDS
        and _reads_as_a_figure(item.claim.object.value)
        for item in answer.shown
    )
    return answer if figures else replace(answer, counted=True)


def _reads_as_a_figure(text: str) -> bool:
    words = text.lower().split()
    return any(word[0].isdigit() or word in vocabulary().number_words for word in words[:3])
