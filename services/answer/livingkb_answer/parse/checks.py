"""Yes/no questions, and statements to be checked."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from livingkb_answer.parse.phrases import Phrases
from livingkb_answer.parse.readings import Check, Phrase
from livingkb_answer.parse.tokens import Tokens
from livingkb_answer.parse.vocabulary import BE, DO, PAST, grammar_words
from livingkb_contracts.ontology.model import Ontology
from livingkb_english.tokens import POSSESSIVE
from livingkb_english.word_lists import word_set

_UNIVERSAL = ("every", "each", "all")
_KIND_OF = ("a kind of", "a type of", "a sort of", "kinds of", "types of")


class Checks:
    def __init__(self, tokens: Tokens, phrases: Phrases, ontology: Ontology) -> None:
        self._tokens, self._phrases, self._ontology = tokens, phrases, ontology

    def readings(self, start: int) -> Iterator[Check]:
        tokens = self._tokens
        span = range(tokens.past(start, grammar_words().challenges), len(tokens))
        fronted = tokens.word(span.start) in (*BE, *DO, "can")
        if any(tokens.word(index) in word_set("$question_words") for index in ([] if fronted else span)):
            return
        # What does cause something can cause it.
        possible = self._phrases.uses(span[1:]) if tokens.word(span.start) == "can" else ()
        causal = (use for use in possible if use.clause.property == "causes" and not use.negated)
        for use in (*self._phrases.uses(span), *causal):
            for first, second in product(self._phrases.at(use.first), self._phrases.at(use.second)):
                ends = (first, second) if use.clause.subject_first else (second, first)
                yield Check(ends[0], use.clause.property, ends[1], use.negated, use.past)
        for verb, first_span, negated, second_span in self._halves(span):
            if verb in BE:
                yield from self._copular(verb, first_span, second_span, negated=negated)
            else:
                yield from self._ability(verb, first_span, second_span, negated=negated)

    def _halves(self, span: range) -> Iterator[tuple[str, range, bool, range]]:
        """Every way to cut "Is X [not] Y" or "X is [not] Y" in two."""
        word, verbs = self._tokens.word, (*BE, *DO, "can")
        fronted = word(span.start) if word(span.start) in verbs else None
        start = span.start + bool(fronted)
        for joint in range(start + 1, span.stop):
            verb = fronted or word(joint)
            after = joint if fronted else joint + 1
            negated = word(after) == "not"
            second = range(after + negated, span.stop)
            if verb in verbs and second and word(second.start) != POSSESSIVE and word(joint - 1) != "not":
                yield verb, range(start, joint), negated, second

    def _copular(self, verb: str, first: range, second: range, *, negated: bool) -> Iterator[Check]:
        tokens = self._tokens
        universal = tokens.word(first.start) in _UNIVERSAL and not negated
        kind = Phrase(tokens.written(tokens.past(second.start, _KIND_OF), second.stop))
        for subject in self._phrases.at(first[universal:]):
            yield Check(subject, "is_a", kind, negated, verb in PAST)
            # "Are all birds red?" would need every bird to be looked at.
            for name in (
                () if universal else (*grammar_words().kind_properties, *grammar_words().quality_properties)
            ):
                yield Check(subject, name, kind, negated, verb in PAST)
        for one, other in product(self._phrases.at(first), self._phrases.at(second)):
            for phrase, value in ((one, other), (other, one)):
                yield from self._equated(verb, phrase, value, negated=negated)

    def _equated(self, verb: str, phrase: Phrase, value: Phrase, *, negated: bool) -> Iterator[Check]:
        """ "Is Brea the capital of Orland?", in either order."""
        if not phrase.hops or phrase.hops[-1].kind:
            return
        hop, owner = phrase.hops[-1], replace(phrase, hops=phrase.hops[:-1])
        declared = self._ontology.properties[hop.property]
        if not (verb in PAST and declared.changes_over_time and not declared.symmetric):
            subject, target = (value, owner) if hop.inverse else (owner, value)
            yield Check(subject, hop.property, target, negated, verb in PAST)

    def _ability(self, verb: str, first: range, second: range, *, negated: bool) -> Iterator[Check]:
        """As prose is read: "Penguins cannot fly" denies "can fly", and "Birds have wings" is "has wings"."""
        words = self._tokens.words(second.start, second.stop)
        if verb == "did":
            return
        having = verb in DO and words[0] == "have"
        quality = " ".join(("has", *words[1:]) if having else ("can", *words))
        for subject in self._phrases.at(first):
            yield Check(subject, "has_property", Phrase(quality), negated)
