"""Answering yes or no."""

from livingkb_answer.finding.chains import Chain, Place
from livingkb_answer.finding.inquiry import Inquiry
from livingkb_answer.finding.kinds import type_called
from livingkb_answer.finding.literals import literals
from livingkb_answer.finding.outcomes import Ambiguity, Judgement, Outcome, Shown
from livingkb_answer.finding.periods import within_its_period
from livingkb_answer.names.resolution import Meaning, bare, fits
from livingkb_answer.understanding.readings import Check, Phrase
from livingkb_contracts.claims import TYPE, Value
from livingkb_contracts.ontology import LITERAL_KINDS
from livingkb_contracts.proofs import Assertion
from livingkb_knowledge.inference import Verdict

_UNKNOWN = Verdict("unknown")
_MAX_SENSES = 50


async def check(reading: Check, inquiry: Inquiry) -> Outcome | None:
    """None if the subject is not stored, or a phrase does not lead to exactly one entity."""
    ontology, phrase = inquiry.snapshot.ontology, reading.subject
    types = phrase.hops[0].start_types(ontology) if phrase.hops else ontology.properties[reading.property].of
    about = await inquiry.meant(phrase.name, types, only_name=False)
    if about is None or len(about.entities) > 1:
        return Ambiguity(about.entities) if about else None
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
    verdicts = [await _of_any_sense(named, reading, inquiry)]
    verdicts += [await _decided(each, reading, inquiry) for each in goals]
    # A phrase that names nothing may hide more of the question: "Was X born in Avik before the war?".
    firm = bool(senses) or any(map(_is_whole, spellings))
    verdict = _best(verdicts)
    firm |= verdict.truth != "unknown" or bool(verdict.caveated)
    return Judgement(about, reading.property, verdict, named + goals, subject.via + via, other, firm)


def _is_whole(value: Value) -> bool:
    return value.kind != "text" or " " not in value.value.removeprefix("can ")


async def _senses(reading: Check, inquiry: Inquiry) -> tuple[list[Value], Meaning | None, tuple[Shown, ...]]:
    """The entities that the object may be."""
    ontology, phrase = inquiry.snapshot.ontology, reading.object
    declared, meaning = ontology.properties[reading.property], inquiry.names.meanings.get(phrase.name)
    if meaning is None or declared.value in LITERAL_KINDS:
        return [], None, ()
    if phrase.hops:
        start = await inquiry.meant(phrase.name, phrase.hops[0].start_types(ontology), only_name=False)
        end = (
            await _only_end(phrase, start.entities[0].id, inquiry)
            if start and len(start.entities) == 1
            else None
        )
        return ([Value(kind="entity", value=end.entity_id)], start, end.via) if end else ([], None, ())
    entities = [
        entity for entity in meaning.entities if entity.id == inquiry.question.entity_id
    ] or meaning.entities
    if meaning.inexact:
        entities = [
            entity for entity in entities if len(entities) == 1 and fits([declared.value], entity, ontology)
        ]
    senses = [Value(kind="entity", value=entity.id) for entity in entities[:_MAX_SENSES]]
    return senses, meaning if senses and meaning.inexact else None, ()


async def _only_end(phrase: Phrase, start: str, inquiry: Inquiry) -> Place | None:
    chain = Chain(inquiry.values, inquiry.names, [Place(start)])
    await chain.follow(phrase.hops)
    sure = len(chain.places) == 1 and not any(link.disputed for link in chain.places[0].via)
    return chain.places[0] if sure else None


async def _decided(goal: Assertion, reading: Check, inquiry: Inquiry) -> Verdict:
    declared = inquiry.snapshot.ontology.properties[reading.property]
    return within_its_period(goal, await inquiry.values.reasoner.decide(goal), declared, past=reading.past)


async def _of_any_sense(goals: list[Assertion], reading: Check, inquiry: Inquiry) -> Verdict:
    """A poodle is a dog if it is one in any sense of the word, and is not only if it is in none."""
    verdicts = [await _decided(goal, reading, inquiry) for goal in goals]
    if not verdicts:
        return _UNKNOWN
    refuted = "true" if goals[0].negated else "false"
    return _best([verdict for verdict in verdicts if verdict.truth != refuted] or verdicts)


def _best(verdicts: list[Verdict]) -> Verdict:
    return max(verdicts, key=lambda each: (each.truth != "unknown", bool(each.caveated), each.exhausted))
