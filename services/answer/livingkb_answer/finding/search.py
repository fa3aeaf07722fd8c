"""Trying the readings of a question, the surest first, until one of them settles it."""

from collections.abc import Awaitable, Callable, Iterable, Sequence

from livingkb_answer.finding.checks import check
from livingkb_answer.finding.inquiry import Inquiry
from livingkb_answer.finding.lookups import look_up
from livingkb_answer.finding.outcomes import Ambiguity, Judgement, Outcome, settles
from livingkb_answer.names.near_names import forgive
from livingkb_answer.names.resolution import bare
from livingkb_answer.names.spotting import Spot, is_bare_name, spots
from livingkb_answer.paraphrases import Guess
from livingkb_answer.understanding.parser import Parser
from livingkb_answer.understanding.readings import Check, Hop, Lookup, Phrase, Reading, intent_of
from livingkb_answer.understanding.tokens import Tokens
from livingkb_contracts.claims import DOCUMENT, THING, Entity
from livingkb_contracts.ontology import Ontology

Guesser = Callable[[str, str, Ontology], Awaitable[Guess | None]]

_SPOTS_TRIED = 3


class Search:
    """For one wording of the question. Each `by_` method returns what settles it, if anything does."""

    def __init__(self, text: str, parser: Parser, inquiry: Inquiry) -> None:
        self.text, self._parser, self._inquiry = text, parser, inquiry
        self._tokens = Tokens(text)
        self._patterned = parser.by_pattern(self._tokens)
        self._readings: list[Reading] = []
        self._spots: list[Spot] | None = None
        self._unsettled: list[Outcome] = []

    async def by_wording(self) -> Outcome | None:
        patterned = self._patterned
        if found := await self._follow(patterned):
            return found
        parsed = self._parser.by_grammar(self._tokens)
        if self.understood:
            # "How many people live in Avik?" asks for a population, and not how many of them are stored.
            parsed = [each for each in parsed if not (isinstance(each, Lookup) and each.counted)]
        self._readings = [*patterned, *(each for each in parsed if each not in patterned)]
        return await self._follow(self._readings[len(patterned) :])

    async def by_near_names(self) -> Outcome | None:
        if self.understood and not isinstance(self.best_miss, Judgement):
            return None
        names = self._inquiry.names
        await forgive(names, (phrase.name for reading in self._readings for phrase in reading.phrases))
        inexact = {name for name, meaning in names.meanings.items() if meaning.inexact}
        readings = [each for each in self._readings if any(phrase.name in inexact for phrase in each.phrases)]
        # A pattern that is understood with a near name keeps the counts out, as it does with an exact one.
        plain = [each for each in readings if not (isinstance(each, Lookup) and each.counted)]
        return await self._follow(plain) or (None if self.understood else await self._follow(readings))

    async def by_guess(self, guesser: Guesser) -> Outcome | None:
        ontology = self._inquiry.snapshot.ontology
        for spot in [] if self.understood else (await self._spotted())[:_SPOTS_TRIED]:
            types = {entity.type for entity in spot.meaning.entities}
            if types != {DOCUMENT} and (
                guess := await guesser(spot.masked, types.pop() if len(types) == 1 else THING, ontology)
            ):
                self._inquiry.did(f"guess_intent_by_{guess.by}", guess.property)
                intent = intent_of(Hop(guess.property, guess.inverse), ontology)
                return await self._follow([Lookup((intent,), Phrase(spot.name))])
        return None

    @property
    def understood(self) -> bool:
        """A reading whose every word is accounted for has been followed, and led to no answer."""
        return any(isinstance(each, Ambiguity) or getattr(each, "firm", False) for each in self._unsettled)

    @property
    def best_miss(self) -> Outcome | None:
        firm = (
            each for each in self._unsettled if isinstance(each, Ambiguity) or getattr(each, "firm", False)
        )
        return next(firm, None) or next(
            (each for each in self._unsettled if isinstance(each, Judgement)), None
        )

    @property
    def is_yes_or_no(self) -> bool:
        return self._parser.asks_yes_or_no(self._tokens)

    async def named_entity(self) -> Entity | None:
        """The stored entity that the question is likeliest about, when no reading explains the rest of it."""
        meanings = self._inquiry.names.meanings
        checks = [each for each in self._readings if isinstance(each, Check) and each.object.name in meanings]
        subjects = [*(each.phrase.name for each in self._patterned), *(each.subject.name for each in checks)]
        if any(is_bare_name(name) and name not in meanings for name in subjects):
            return None  # The question is understood, and "Tomas Quist" is not the stored "Quist".
        spotted = await self._spotted()
        return spotted[0].meaning.entities[0] if spotted else None

    async def _spotted(self) -> list[Spot]:
        if self._spots is None:
            self._spots = await spots(self._tokens, self._inquiry.names)
        return self._spots

    async def _follow(self, readings: Sequence[Reading]) -> Outcome | None:
        """A miss goes on: an entity called "capital of Kenya" must not hide the capital of Kenya."""
        await self._inquiry.names.look_up(phrase.name for reading in readings for phrase in reading.phrases)
        for reading in self._ranked(readings):
            found = await (
                check(reading, self._inquiry)
                if isinstance(reading, Check)
                else look_up(reading, self._inquiry)
            )
            if found and settles(found):
                return found
            self._unsettled += [found] if found else []
        return None

    def _ranked(self, readings: Iterable[Reading]) -> list[Reading]:
        """The more of the question is a stored name, the likelier the reading."""
        meanings = self._inquiry.names.meanings

        def rank(reading: Reading) -> tuple[bool, int, int]:
            known = [phrase for phrase in reading.phrases if phrase.name in meanings]
            documents = any(meanings[phrase.name].entities[0].type == DOCUMENT for phrase in known)
            return (
                documents,
                -sum(len(bare(phrase.name)) for phrase in known),
                sum(len(each.hops) for each in known),
            )

        return sorted(readings, key=rank)
