"""Giving a template's answer to a question that is not worded as its patterns are."""

import re
from dataclasses import dataclass
from functools import lru_cache

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.binding import is_own
from livingkb_answer.execute.kinds import is_implied
from livingkb_answer.execute.lookups import on_the_card
from livingkb_answer.execute.outcomes import Answer, Miss
from livingkb_answer.paraphrase import Guess
from livingkb_answer.paraphrase.templates import TemplateWordings, nearest
from livingkb_answer.paraphrase.words import NAME
from livingkb_answer.parse.parser import Parser
from livingkb_answer.parse.patterns import template_intent
from livingkb_answer.parse.readings import SELF_DESCRIBING, Intent, Lookup
from livingkb_answer.parse.times import When
from livingkb_answer.resolve.mentions import Spot
from livingkb_answer.resolve.resolution import fits
from livingkb_contracts.knowledge.claims import Entity
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.cards.card import properties_at


@dataclass(frozen=True)
class Asked:
    """A question, and the reading of it that was followed."""

    text: str
    reading: Lookup
    when: When | None
    # It takes something for granted about the value, as "What French city was X born in?" does.
    assuming: bool

    @property
    def masked(self) -> str:
        """The question with "{name}" in the place of the reading's name."""
        name = re.escape(self.reading.phrase.name)
        return re.sub(rf"(?<!\w){name}", NAME, self.text, count=1)


class Templates:
    """People's templates in one ontology. It is false if there are none."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._all = [TemplateWordings(template, ontology) for template in ontology.own_templates()]

    def __bool__(self) -> bool:
        return bool(self._all)

    def asked_by(self, spot: Spot, *, loosely: bool) -> tuple[Intent, ...]:
        """The intents of the templates whose question it is, about any entity of that name."""
        found = (
            template_intent(each.template)
            for entity in {entity.type: entity for entity in spot.meaning.entities}.values()
            for each, _ in nearest(
                spot.masked, entity.type, self._for(entity), self._ontology, loosely=loosely
            )
        )
        return tuple(dict.fromkeys(found))

    def ask_for(self, guess: Guess, spot: Spot, *, counted: bool) -> bool:
        """Whether a template for any entity of that name asks for the guessed property."""
        if guess.inverse or (counted and not self._is_a_figure(guess.property)):
            return False
        among = (self._for(entity) for entity in spot.meaning.entities)
        return any(_asking_for(guess.property, each, is_stored=True) for each in among)

    async def instead_of(self, found: Answer | Miss, asked: Asked, context: QuestionContext) -> Answer | Miss:
        """A template's outcome if the question is that template's, and otherwise what was found."""
        reading, about = asked.reading, found.about
        if about is None or (isinstance(found, Miss) and (found.via or found.uncounted)):
            return found
        entity = about.entities[0]
        if any(is_own(each) and fits(each.types, entity, self._ontology) for each in reading.intents):
            return found
        reworded = self._reworded(found, asked, entity)
        templates = reworded or self._alike(found, reading, entity)
        if not templates:
            return found
        intents = [template_intent(each.template) for each in templates]
        # As among a pattern's intents, a style may call for a bundled summary.
        intents += [each for each in reading.intents if each.template and not reading.phrase.hops]
        lookup = Lookup(tuple(intents), reading.phrase, tentative=reading.tentative and not reworded)
        other = await on_the_card(lookup, about, asked.when or context.tense, context)
        if other is None or (isinstance(found, Answer) and isinstance(other, Miss)):
            return found
        is_narrower = asked.when or (not reworded and self._narrows(asked))
        return found if is_narrower and _claims(other) != _claims(found) else other

    def _for(self, entity: Entity) -> list[TemplateWordings]:
        return [each for each in self._all if fits((each.template.entity_type,), entity, self._ontology)]

    def _reworded(self, found: Answer | Miss, asked: Asked, entity: Entity) -> list[TemplateWordings]:
        """Another tense or word replaces no other property's answer: "What did X do?" has its own."""
        own = found.intent.hop if isinstance(found, Answer) else None
        near = nearest(asked.masked, entity.type, self._for(entity), self._ontology, loosely=False)
        return [
            each
            for each, cost in near
            if own is None
            or own.property in (*each.fields, *SELF_DESCRIBING)
            or not (cost.other_tense or cost.synonyms or each.lacks_name(own.property, asked.masked))
        ]

    def _alike(self, found: Answer | Miss, reading: Lookup, entity: Entity) -> list[TemplateWordings]:
        """The templates that ask what the reading does, though in other words than the question's."""
        if reading.phrase.hops or reading.existential or self._is_a_tally(found, reading):
            return []
        among = self._for(entity)
        for intent in (found.intent,) if isinstance(found, Answer) else reading.intents:
            if intent.template and not is_own(intent):
                fields = set(properties_at(intent.field_paths, self._ontology))
                sharing = [each for each in among if fields.intersection(each.fields)]
                alike = [each for each in sharing if each.shares_a_question_with(intent.template)]
            elif intent.hop and not intent.hop.inverse:
                alike = _asking_for(intent.hop.property, among, is_stored=isinstance(found, Answer))
            else:
                continue
            if alike:
                return alike
        return []

    def _is_a_tally(self, found: Answer | Miss, reading: Lookup) -> bool:
        """ "How many children has X?" is not "Who are X's children?", but a population is a number."""
        if isinstance(found, Answer):
            return found.counted
        hop = reading.intents[0].hop
        return reading.counted and not (hop and self._is_a_figure(hop.property))

    def _is_a_figure(self, name: str) -> bool:
        return self._ontology.properties[name].value == "quantity"

    def _narrows(self, asked: Asked) -> bool:
        hops = (intent.hop for intent in asked.reading.intents if intent.hop)
        return asked.assuming or not all(is_implied(hop, self._ontology) for hop in hops)


@lru_cache(maxsize=4)
def templates_of(parser: Parser) -> Templates:
    """Worked out once for each parser, which lasts as long as its ontology."""
    return Templates(parser.ontology)


def _asking_for(name: str, among: list[TemplateWordings], *, is_stored: bool) -> list[TemplateWordings]:
    """The templates whose question asks for the property; or else the only one that gives just that."""
    if asking := [each for each in among if name in each.fields and each.asks_for(name)]:
        return sorted(asking, key=lambda each: len(each.fields))
    # A template may answer a property's question from other fields, but it hides no value that is stored.
    if not is_stored and (asking := [each for each in among if each.is_declared_to_ask_for(name)]):
        return asking
    giving = [each for each in among if each.fields == (name,) and len(each.template.field_paths) == 1]
    return giving if len(giving) == 1 and name not in SELF_DESCRIBING else []


def _claims(outcome: Answer | Miss) -> set[str]:
    return {item.claim.id for item in outcome.shown} if isinstance(outcome, Answer) else set()
