"""Questions for values that no fixed pattern matches: either end of a clause, chains, lists and counts."""

from collections.abc import Iterator
from dataclasses import replace

from livingkb_answer.parse.lexicon import ADVERBS, Lexicon
from livingkb_answer.parse.phrases import LONGEST_KIND, SURROUNDINGS, Phrases
from livingkb_answer.parse.readings import MAX_HOPS, Hop, Lookup, Phrase, intent_of
from livingkb_answer.parse.tokens import Tokens
from livingkb_answer.parse.vocabulary import BE, DO, PAST, grammar_words
from livingkb_english.word_lists import INDEFINITE_ARTICLES


class Lookups:
    def __init__(self, tokens: Tokens, phrases: Phrases, lexicon: Lexicon) -> None:
        self._tokens, self._phrases, self._lexicon = tokens, phrases, lexicon

    def readings(self, start: int) -> Iterator[Lookup]:
        preposition = (
            self._tokens.word(start) if self._tokens.word(start) in grammar_words().prepositions else None
        )
        start += bool(preposition)
        counted = self._tokens.words(start, start + 2) == ("how", "many")
        for phrase in self._asked_for(start, preposition, counted=counted):
            if 0 < len(phrase.hops) <= MAX_HOPS:
                intent = intent_of(phrase.hops[-1], self._lexicon.ontology)
                tentative = len(phrase.hops) > 1 and intent.name in SURROUNDINGS
                yield Lookup((intent,), replace(phrase, hops=phrase.hops[:-1]), counted, tentative)
        if not preposition:
            yield from self._existential(start)

    def _existential(self, start: int) -> Iterator[Lookup]:
        """ "Does X have any children?"."""
        tokens = self._tokens
        for joint in range(start + 2, len(tokens) - 1) if tokens.word(start) in DO else ():
            noun = tokens.words(tokens.past(joint + 1, ("any", "an", "a")), len(tokens))
            for hop in self._lexicon.hops(noun) if tokens.word(joint) == "have" else ():
                intent = intent_of(hop, self._lexicon.ontology)
                for phrase in self._in_tense(tokens.word(start), hop, range(start + 1, joint)):
                    yield Lookup(
                        (intent,), replace(phrase, hops=phrase.hops[:-1]), tentative=True, existential=True
                    )

    def _asked_for(self, start: int, preposition: str | None, *, counted: bool) -> Iterator[Phrase]:
        tokens, opening = self._tokens, self._tokens.word(start)
        rest = range(start + 1 + counted, len(tokens))
        if counted or opening in ("which", "what"):
            yield from self._with_a_noun(rest, preposition)
        if opening in ("who", "whom", "what"):
            yield from self._phrases.with_a_gap(rest, None, preposition)
        if preposition or counted:
            return
        if opening in ADVERBS:
            yield from self._phrases.with_an_adverb(rest, opening)
        if opening in ("who", "what", "which", *ADVERBS):
            yield from self._identified(rest, opening)
        else:
            yield from self._phrases.at(range(tokens.past(start, grammar_words().commands), len(tokens)))
        if (
            opening == "who"
            and tokens.word(rest.start) in BE
            and tokens.word(rest.start + 1) in INDEFINITE_ARTICLES
        ):
            yield from self._described(rest[1:], None)
        elif opening == "who" and tokens.word(rest.start) in BE and len(rest) > 1:
            name = tokens.written(rest.start + 1, rest.stop)
            yield Phrase(
                name, (Hop("occupations" if name.lower().startswith("the ") else "nationalities", True),)
            )

    def _with_a_noun(self, span: range, preposition: str | None) -> Iterator[Phrase]:
        """ "… services depend on X", "… children does X have", "… birds are red"."""
        tokens = self._tokens
        for joint in span[1 : LONGEST_KIND + 2]:
            noun, rest = tokens.words(span.start, joint), range(joint, span.stop)
            if grammar_words().function_words.intersection(noun):
                return
            for hop in self._lexicon.hops(noun):
                if tokens.word(joint) in DO and tokens.word(span.stop - 1) == "have" and not preposition:
                    yield from self._in_tense(tokens.word(joint), hop, rest[1:-1])
            yield from self._phrases.with_a_gap(rest, " ".join(noun), preposition)
            if tokens.word(joint) in ("is", "are") and not preposition:
                yield from self._described(rest[1:], " ".join(noun))
            if tokens.word(joint) == "can" and len(rest) > 1 and not preposition:
                name = " ".join(tokens.words(joint, span.stop))
                yield Phrase(name, (Hop("has_property", inverse=True, kind=" ".join(noun)),))

    def _in_tense(self, verb: str, hop: Hop, span: range) -> Iterator[Phrase]:
        if not (verb in PAST and self._lexicon.ontology.properties[hop.property].changes_over_time):
            yield from (phrase.then(hop) for phrase in self._phrases.at(span))

    def _identified(self, span: range, opening: str) -> Iterator[Phrase]:
        """ "… is the founder of X". "Where" must be a place, and "when" a date."""
        verb = self._tokens.word(span.start)
        for phrase in self._phrases.at(span[1:]) if verb in BE else ():
            declared = self._lexicon.ontology.properties[phrase.hops[-1].property] if phrase.hops else None
            if declared is None or (verb in PAST and declared.changes_over_time and not declared.symmetric):
                continue
            wanted = {"where": "Place", "when": "date"}.get(opening)
            if wanted is None or wanted in phrase.hops[-1].end_types(self._lexicon.ontology):
                yield phrase

    def _described(self, span: range, kind: str | None) -> Iterator[Phrase]:
        """ "… a potter", "… birds", "… French"."""
        if span:
            name = self._tokens.written(span.start, span.stop)
            for each in ("is_a", *grammar_words().kind_properties, *grammar_words().quality_properties):
                yield Phrase(name, (Hop(each, inverse=True, kind=kind),))
        # "… in the energy sector"
        for joint in span[2:] if self._tokens.word(span.start) == "in" else ():
            for hop in self._lexicon.hops(self._tokens.words(joint, span.stop)):
                if not hop.inverse:
                    yield Phrase(
                        self._tokens.written(span.start + 1, joint), (Hop(hop.property, True, kind),)
                    )
