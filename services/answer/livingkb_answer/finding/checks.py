"""Answering yes or no."""

from livingkb_answer.finding.chains import Chain, Place
from livingkb_answer.finding.deciding import best, decided, of_any_sense
from livingkb_answer.finding.inquiry import Inquiry
from livingkb_answer.finding.kinds import type_called
from livingkb_answer.finding.literals import literals
from livingkb_answer.finding.outcomes import Ambiguity, Judgement, Outcome, Shown
from livingkb_answer.names.resolution import Meaning, bare, fits, has_a_proper_name
from livingkb_answer.understanding.english import ARTICLES, english, singulars
from livingkb_answer.understanding.readings import Check, Phrase
from livingkb_contracts.claims import TYPE, Value
from livingkb_contracts.ontology import LITERAL_KINDS
from livingkb_contracts.proofs import UNSTORED, Assertion
from livingkb_knowledge.inference import unstored_id
from livingkb_knowledge.names import words

_MAX_SENSES = 50


async def check(reading: Check, inquiry: Inquiry) -> Outcome | None:
    """None if the subject is not stored, or a phrase does not lead to exactly one entity."""
    ontology, phrase = inquiry.snapshot.ontology, reading.subject
    types = phrase.hops[0].start_types(ontology) if phrase.hops else ontology.properties[reading.property].of
    about = await inquiry.meant(phrase.name, types, only_name=False)
    if about is None or len(about.entities) == 1:
        return await _judge(reading, about, inquiry) if about else None
    return await _in_a_sense(reading, about, inquiry) or Ambiguity(about.entities)


async def _in_a_sense(reading: Check, about: Meaning, inquiry: Inquiry) -> Judgement | None:
    """A dog is an animal, though the word has other senses. Namesakes with proper names are asked about."""
    proper = any(has_a_proper_name(entity, inquiry.snapshot.ontology) for entity in about.entities)
    if proper or about.inexact or reading.property != "is_a" or reading.negated or reading.subject.hops:
        return None
    senses = [Meaning([entity], by_sense=True) for entity in about.entities[:_MAX_SENSES]]
    outcomes = [await _judge(reading, sense, inquiry) for sense in senses]
    return next(
        (each for each in outcomes if isinstance(each, Judgement) and each.verdict.truth == "true"), None
    )


async def _judge(reading: Check, about: Meaning, inquiry: Inquiry) -> Outcome | None:
    ontology, phrase = inquiry.snapshot.ontology, reading.subject
    subject = await _only_end(phrase, about.entities[0].id, inquiry)
    if subject is None:
        return None
    senses, other, via = await _senses(reading, inquiry)
    spellings = [] if reading.object.hops else literals(reading.object.name, reading.property, ontology)

    def goal(name: str, value: Value) -> Assertion:
        return Assertion(subject=subject.entity_id, property=name, object=value, negated=reading.negated)

    named = [goal(reading.property, value) for value in senses]
    goals = [goal(reading.property, value) for value in spellings]
    if reading.property == "is_a" and (wanted := type_called(bare(reading.object.name), ontology)):
        goals.append(goal(TYPE, Value(value=wanted)))
    verdicts = [await of_any_sense(named, reading, inquiry)]
    verdicts += [await decided(each, reading, inquiry) for each in goals]
    verdict = best(verdicts)
    if about.by_consensus and verdict.truth != "true":
        # It may well be true of the namesake that was passed over.
        return Ambiguity(inquiry.names.meanings[phrase.name].entities)
    is_stored = any(not sense.value.startswith(UNSTORED) for sense in senses)
    firm = is_stored or any(map(_is_whole, spellings)) or verdict.truth != "unknown" or bool(verdict.caveated)
    if not firm and _holds_more(reading.object.name):
        return None
    return Judgement(about, reading.property, verdict, named + goals, subject.via + via, other, firm)


def _is_whole(value: Value) -> bool:
    return value.kind != "text" or " " not in value.value.removeprefix("can ")


def _holds_more(name: str) -> bool:
    """ "Avik before the war" is not a place that is unknown, but a question that is not understood."""
    return not english().function_words.difference(ARTICLES).isdisjoint(words(name))


async def _senses(reading: Check, inquiry: Inquiry) -> tuple[list[Value], Meaning | None, tuple[Shown, ...]]:
    """The entities that the object may be."""
    ontology, phrase = inquiry.snapshot.ontology, reading.object
    declared, meaning = ontology.properties[reading.property], inquiry.names.meanings.get(phrase.name)
    if declared.value in LITERAL_KINDS or (meaning is None and (phrase.hops or not ontology.rules)):
        return [], None, ()
    if meaning is None:
        # A rule may speak of what no claim does.
        forms = (bare(phrase.name), *singulars(bare(phrase.name)))
        return [Value.entity(unstored_id(form)) for form in forms], None, ()
    if phrase.hops:
        start = await inquiry.meant(phrase.name, phrase.hops[0].start_types(ontology), only_name=False)
        end = (
            await _only_end(phrase, start.entities[0].id, inquiry)
            if start and len(start.entities) == 1
            else None
        )
        return ([Value.entity(end.entity_id)], start, end.via) if end else ([], None, ())
    entities = [
        entity for entity in meaning.entities if entity.id == inquiry.question.entity_id
    ] or meaning.entities
    if meaning.inexact:
        entities = [
            entity for entity in entities if len(entities) == 1 and fits([declared.value], entity, ontology)
        ]
    senses = [Value.entity(entity.id) for entity in entities[:_MAX_SENSES]]
    return senses, meaning if senses and meaning.inexact else None, ()


async def _only_end(phrase: Phrase, start: str, inquiry: Inquiry) -> Place | None:
    chain = Chain(inquiry.values, inquiry.names, [Place(start)])
    await chain.follow(phrase.hops)
    sure = len(chain.places) == 1 and not any(link.disputed for link in chain.places[0].via)
    return chain.places[0] if sure else None
