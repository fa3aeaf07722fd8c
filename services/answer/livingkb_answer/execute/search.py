"""Trying the readings of a question, the surest first, until one of them settles it."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.executor import outcome_of
from livingkb_answer.execute.outcomes import Ambiguity, Answer, Judgement, Miss, NoHolder, Outcome, settles
from livingkb_answer.execute.presuppositions import held_to
from livingkb_answer.execute.reading_plans import plan_of
from livingkb_answer.execute.templates import Asked, Templates, templates_of
from livingkb_answer.paraphrase import Guess
from livingkb_answer.parse.parser import Parser
from livingkb_answer.parse.readings import Check, Hop, Lookup, Phrase, Reading, intent_of
from livingkb_answer.parse.times import ASKED, EARLIER, When
from livingkb_answer.parse.tokens import Tokens, tokens_of
from livingkb_answer.resolve.mentions import Spot, is_bare_name, spots
from livingkb_answer.resolve.near_names import forgive
from livingkb_answer.resolve.resolution import bare
from livingkb_contracts.knowledge.claims import DOCUMENT, THING, Entity
from livingkb_contracts.ontology.model import Ontology
from livingkb_models.downloads import ModelUnavailable

Guesser = Callable[[str, str, Ontology], Awaitable[Guess | None]]

_SPOTS_TRIED = 3


class Search:
    """For one wording of the question. Each `by_` method returns what settles it, if anything does.

    With `when`, the text is the question without the words that gave its time.
    """

    def __init__(self, text: str, parser: Parser, context: QuestionContext, when: When | None = None) -> None:
        self.text, self.when, self._own_parser, self._context = text, when, parser, context
        self._readings: list[Reading] = []
        self._spots: list[Spot] | None = None
        self._unsettled: list[Outcome] = []

    @property
    def _tokens(self) -> Tokens:
        return tokens_of(self.text)

    @property
    def _parser(self) -> Parser:
        return self._own_parser.in_any_tense if self.when else self._own_parser

    @property
    def _templates(self) -> Templates:
        return templates_of(self._parser)

    @property
    def _patterned(self) -> list[Lookup]:
        return self._parser.by_pattern(self._tokens)

    async def by_wording(self) -> Outcome | None:
        patterned = self._patterned
        if found := await self._follow(patterned):
            return found
        parsed = [each for each in self._parser.by_grammar(self._tokens) if each not in patterned]
        self._readings = [*patterned, *parsed]
        return await self._follow([each for each in parsed if not _is_a_count(each)])

    async def by_near_names(self) -> Outcome | None:
        if self.understood and not isinstance(self.best_miss, Judgement):
            return None
        names, readings = self._context.names, self._readings
        written = [phrase.name for reading in readings for phrase in reading.phrases]
        await self._context.run(partial(names.look_up, written))
        await self._context.run(partial(forgive, names, written))
        inexact = {name for name, meaning in names.meanings.items() if meaning.inexact}
        near = [each for each in readings if any(phrase.name in inexact for phrase in each.phrases)]
        return await self._follow([each for each in near if not _is_a_count(each)])

    async def by_counting(self) -> Outcome | None:
        """Last, because "How many people live in Avik?" asks for a population, and not for a tally."""
        return None if self.understood else await self._follow(list(filter(_is_a_count, self._readings)))

    async def by_template(self, guesser: Guesser) -> Outcome | None:
        """A rewording of the question of one of people's templates."""
        if not self._templates or self.when in (EARLIER, ASKED):
            return None
        if found := await self._as_reworded(loosely=False):
            return found
        if self.understood:
            return None
        try:
            guessed = await self._guessed(guesser)
        except ModelUnavailable:
            return None  # `by_guess` meets the same failure, and its caller reports it.
        if guessed is None:
            return await self._as_reworded(loosely=True)
        spot, guess = guessed
        is_theirs = self._templates.ask_for(guess, spot, counted=self._says_how_many)
        return await self._follow_guess(spot, guess) if is_theirs else None

    async def by_guess(self, guesser: Guesser) -> Outcome | None:
        guessed = None if self.understood else await self._guessed(guesser)
        return await self._follow_guess(*guessed) if guessed else None

    async def _as_reworded(self, *, loosely: bool) -> Outcome | None:
        for spot in (await self._spotted())[:_SPOTS_TRIED]:
            if intents := self._templates.asked_by(spot, loosely=loosely):
                earlier = len(self._unsettled)
                found = await self._follow([Lookup(intents, Phrase(spot.name))])
                # What the template lacks says more than what another reading of its question did.
                self._unsettled = self._unsettled[earlier:] + self._unsettled[:earlier]
                return found
        return None

    async def _guessed(self, guesser: Guesser) -> tuple[Spot, Guess] | None:
        for spot in (await self._spotted())[:_SPOTS_TRIED]:
            types = {entity.type for entity in spot.meaning.entities}
            known = next(iter(types)) if len(types) == 1 else THING
            if known != DOCUMENT and (guess := await guesser(spot.masked, known, self._parser.ontology)):
                return spot, guess
        return None

    async def _follow_guess(self, spot: Spot, guess: Guess) -> Outcome | None:
        self._context.did(f"guess_intent_by_{guess.by}", guess.property)
        intent = intent_of(Hop(guess.property, guess.inverse), self._parser.ontology)
        reading = Lookup((intent,), Phrase(spot.name), self._says_how_many)
        found = await self._follow([reading], assuming=bool(guess.assumed))
        if guess.assumed and isinstance(found, Answer):
            checking = partial(held_to, found, guess.assumed, spot.masked, self._context.snapshot)
            return await self._context.run(checking)
        return found

    @property
    def _says_how_many(self) -> bool:
        return ("how", "many") in pairwise(self._tokens.words(0, len(self._tokens)))

    @property
    def understood(self) -> bool:
        """A reading whose every word is accounted for has been followed, and led to no answer."""
        return any(map(_is_firm, self._unsettled))

    @property
    def best_miss(self) -> Outcome | None:
        loose = (each for each in self._unsettled if isinstance(each, Judgement))
        return next(filter(_is_firm, self._unsettled), None) or next(loose, None)

    @property
    def is_patterned(self) -> bool:
        """Whether it has the shape of a declared question, whatever name it holds."""
        return any(is_bare_name(each.phrase.name) for each in self._patterned)

    @property
    def is_yes_or_no(self) -> bool:
        return self._own_parser.asks_yes_or_no(self._tokens)

    async def named_entity(self) -> Entity | None:
        """The stored entity that the question is likeliest about, when no reading explains the rest of it."""
        meanings = self._context.names.meanings
        checks = [each for each in self._readings if isinstance(each, Check) and each.object.name in meanings]
        subjects = [*(each.phrase.name for each in self._patterned), *(each.subject.name for each in checks)]
        if any(is_bare_name(name) and name not in meanings for name in subjects):
            return None  # The question is understood, and "Tomas Quist" is not the stored "Quist".
        spotted = await self._spotted()
        return spotted[0].meaning.entities[0] if spotted else None

    async def _spotted(self) -> list[Spot]:
        if self._spots is None:
            self._spots = await self._context.run(partial(spots, self._tokens, self._context.names))
        return self._spots

    async def _follow(self, readings: Sequence[Reading], *, assuming: bool = False) -> Outcome | None:
        """A miss goes on: an entity called "capital of Kenya" must not hide the capital of Kenya."""
        context, written = self._context, [phrase.name for each in readings for phrase in each.phrases]
        await context.run(partial(context.names.look_up, written))
        for reading in self._ranked(readings):
            found = await context.run(partial(self._outcome, reading, assuming=assuming))
            if isinstance(found, (Answer, Judgement)) and settles(found):
                context.plan = plan_of(reading, found, self.when, context)
                return found
            context.omissions.add(context.values.omissions)
            self._unsettled += [found] if found else []
        return None

    async def _outcome(self, reading: Reading, *, assuming: bool) -> Outcome | None:
        found = await outcome_of(reading, self.when, self._context)
        if self._templates and isinstance(reading, Lookup) and isinstance(found, Answer | Miss):
            asked = Asked(self.text, reading, self.when, assuming)
            return await self._templates.instead_of(found, asked, self._context)
        return found

    def _ranked(self, readings: Iterable[Reading]) -> list[Reading]:
        """The more of the question is a stored name, the likelier the reading."""
        meanings = self._context.names.meanings

        def rank(reading: Reading) -> tuple[bool, int, int]:
            documents, length, hops = False, 0, 0
            for phrase in reading.phrases:
                if meaning := meanings.get(phrase.name):
                    documents |= meaning.entities[0].type == DOCUMENT
                    length += len(bare(phrase.name))
                    hops += len(phrase.hops)
            return documents, -length, hops

        return sorted(readings, key=rank)


def _is_a_count(reading: Reading) -> bool:
    return isinstance(reading, Lookup) and reading.counted


def _is_firm(outcome: Outcome) -> bool:
    return isinstance(outcome, Ambiguity | NoHolder) or (
        isinstance(outcome, Miss | Judgement) and outcome.firm
    )
