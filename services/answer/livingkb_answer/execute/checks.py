"""Answering yes or no."""

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.chains import Chain, ChainPlace
from livingkb_answer.execute.dated_checks import dated_claims
from livingkb_answer.execute.deciding import best, decided, of_any_sense
from livingkb_answer.execute.kinds import type_named
from livingkb_answer.execute.literals import literals
from livingkb_answer.execute.outcomes import Ambiguity, Answer, Judgement, Outcome, Shown
from livingkb_answer.execute.periods import varies
from livingkb_answer.parse.readings import Check, Hop, Phrase, intent_of
from livingkb_answer.parse.times import ASKED, EVER, PRESENT, When
from livingkb_answer.parse.vocabulary import grammar_words
from livingkb_answer.resolve.resolution import Meaning, bare, fits, has_a_proper_name
from livingkb_contracts.knowledge.claims import TYPE, Value
from livingkb_contracts.knowledge.proofs import UNSTORED, Assertion
from livingkb_contracts.ontology.model import LITERAL_KINDS
from livingkb_english.morphology import possible_singulars
from livingkb_english.word_lists import ARTICLES
from livingkb_knowledge.inference import Verdict, unstored_id
from livingkb_knowledge.names.normalize import words

_MAX_SENSES = 50


async def check(reading: Check, when: When | None, context: QuestionContext) -> Outcome | None:
    """None if the subject is not stored, or a phrase does not lead to exactly one entity."""
    when = when or (EVER if reading.past else PRESENT)
    ontology, phrase = context.snapshot.ontology, reading.subject
    types = phrase.hops[0].start_types(ontology) if phrase.hops else ontology.properties[reading.property].of
    about = await context.meant(phrase.name, types, only_name=False)
    if about is None or len(about.entities) == 1:
        return await _judge(reading, about, when, context) if about else None
    return await _in_a_sense(reading, about, when, context) or Ambiguity(about.entities)


async def _in_a_sense(
    reading: Check, about: Meaning, when: When, context: QuestionContext
) -> Judgement | None:
    """A dog is an animal, though the word has other senses. Namesakes with proper names are asked about."""
    proper = any(has_a_proper_name(entity, context.snapshot.ontology) for entity in about.entities)
    if proper or about.inexact or reading.property != "is_a" or reading.negated or reading.subject.hops:
        return None
    senses = [Meaning([entity], by_sense=True) for entity in about.entities[:_MAX_SENSES]]
    outcomes = [await _judge(reading, sense, when, context) for sense in senses]
    return next(
        (each for each in outcomes if isinstance(each, Judgement) and each.verdict.truth == "true"), None
    )


async def _judge(reading: Check, about: Meaning, when: When, context: QuestionContext) -> Outcome | None:
    ontology, phrase = context.snapshot.ontology, reading.subject
    ends = await _ends(phrase, about.entities[0].id, when, context)
    if (subject := _only(ends)) is None:
        disputed = tuple(link for end in ends for link in end.via if link.disputed)
        is_whole = disputed and reading.object.name in context.names.meanings
        return Judgement(about, reading.property, Verdict("unknown"), [], disputed) if is_whole else None
    if not when.is_tense and not await _varies(subject.entity_id, reading.property, context):
        return None
    if when == ASKED:
        return await _periods(reading, about, context)
    senses, other, via = await _senses(reading, when, context)
    spellings = [] if reading.object.hops else literals(reading.object.name, reading.property, ontology)

    def goal(name: str, value: Value) -> Assertion:
        return Assertion(subject=subject.entity_id, property=name, object=value, negated=reading.negated)

    named = [goal(reading.property, value) for value in senses]
    goals = [goal(reading.property, value) for value in spellings]
    if reading.property == "is_a" and (wanted := type_named(bare(reading.object.name), ontology)):
        goals.append(goal(TYPE, Value(value=wanted)))
    verdicts = [await of_any_sense(named, when, context)]
    verdicts += [await decided(each, when, context) for each in goals]
    verdict = best(verdicts)
    if about.by_consensus and verdict.truth != "true":
        # It may well be true of the namesake that was passed over.
        return Ambiguity(context.names.meanings[phrase.name].entities)
    is_stored = any(not sense.value.startswith(UNSTORED) for sense in senses)
    firm = is_stored or any(map(_is_whole, spellings)) or verdict.truth != "unknown" or bool(verdict.caveated)
    if not firm and _holds_more(reading.object.name):
        return None
    goals, via = named + goals, subject.via + via
    return Judgement(about, reading.property, verdict, goals, via, other, firm, timed=not when.is_tense)


async def _periods(reading: Check, about: Meaning, context: QuestionContext) -> Answer | None:
    """ "When was Ida Voss the CEO of Brightmoor?". None if no source dates it."""
    senses, other, _ = await _senses(reading, EVER, context)
    if reading.negated or reading.subject.hops or reading.object.hops or other or len(senses) != 1:
        return None
    goal = Assertion(subject=about.entities[0].id, property=reading.property, object=senses[0])
    shown = await dated_claims(goal, context.values)
    intent = intent_of(Hop(reading.property), context.snapshot.ontology)
    return Answer(intent, shown, about, for_periods=True) if shown else None


async def _varies(subject: str, name: str, context: QuestionContext) -> bool:
    stored = await context.values.stored(await context.snapshot.claims_about([subject], [name]))
    return varies(name, stored + await context.values.mirrored([], subject, name), context.snapshot.ontology)


def _is_whole(value: Value) -> bool:
    return value.kind != "text" or " " not in value.value.removeprefix("can ")


def _holds_more(name: str) -> bool:
    """ "Avik before the war" is not a place that is unknown, but a question that is not understood."""
    return not grammar_words().function_words.difference(ARTICLES).isdisjoint(words(name))


async def _senses(
    reading: Check, when: When, context: QuestionContext
) -> tuple[list[Value], Meaning | None, tuple[Shown, ...]]:
    """The entities that the object may be."""
    ontology, phrase = context.snapshot.ontology, reading.object
    declared, meaning = ontology.properties[reading.property], context.names.meanings.get(phrase.name)
    if declared.value in LITERAL_KINDS or (meaning is None and (phrase.hops or not ontology.rules)):
        return [], None, ()
    if meaning is None:
        # A rule may speak of what no claim does.
        forms = (bare(phrase.name), *possible_singulars(bare(phrase.name)))
        return [Value.entity(unstored_id(form)) for form in forms], None, ()
    if phrase.hops:
        start = await context.meant(phrase.name, phrase.hops[0].start_types(ontology), only_name=False)
        is_one = start and len(start.entities) == 1
        end = _only(await _ends(phrase, start.entities[0].id, when, context)) if start and is_one else None
        return ([Value.entity(end.entity_id)], start, end.via) if end else ([], None, ())
    entities = [
        entity for entity in meaning.entities if entity.id == context.question.entity_id
    ] or meaning.entities
    if meaning.inexact:
        entities = [
            entity for entity in entities if len(entities) == 1 and fits([declared.value], entity, ontology)
        ]
    senses = [Value.entity(entity.id) for entity in entities]
    return senses, meaning if senses and meaning.inexact else None, ()


async def _ends(phrase: Phrase, start: str, when: When, context: QuestionContext) -> list[ChainPlace]:
    if phrase.hops and when.inner:
        return []
    chain = Chain(
        context.values, context.names, context.tense if when.is_tense else when, [ChainPlace(start)]
    )
    await chain.follow(phrase.hops)
    return chain.places


def _only(ends: list[ChainPlace]) -> ChainPlace | None:
    return ends[0] if len(ends) == 1 and not any(link.disputed for link in ends[0].via) else None
