"""Reading a stretch of a question as a name, as a phrase around a name, or as a clause that lacks one end."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from livingkb_answer.parse.lexicon import ADVERBS, ClausePattern, Lexicon, clause_key
from livingkb_answer.parse.readings import MAX_HOPS, Hop, Phrase
from livingkb_answer.parse.tokens import Tokens
from livingkb_answer.parse.vocabulary import BE, DO, PAST, grammar_words
from livingkb_contracts.ontology.model import LITERAL_KINDS
from livingkb_english.morphology import is_past
from livingkb_english.tokens import POSSESSIVE
from livingkb_english.word_lists import ARTICLES, word_set

_LONGEST_NOUN = 5
LONGEST_KIND = 2
# "The country where X was born" is the country of the birthplace.
SURROUNDINGS = ("country", "region")
_RELATIVES = word_set("$relative_pronouns -whose")


@dataclass(frozen=True)
class Use:
    """A clause in a question: the tokens before and after its words."""

    clause: ClausePattern
    first: range
    second: range
    negated: bool
    past: bool


class Phrases:
    def __init__(self, tokens: Tokens, lexicon: Lexicon) -> None:
        self._tokens, self._lexicon = tokens, lexicon
        self._known: dict[range, list[Phrase]] = {}

    def at(self, span: range) -> list[Phrase]:
        """The stretch as a bare name first, since a name may hold any words."""
        if span not in self._known:
            built = (*self._by_noun(span), *self._by_relative_clause(span))
            name = [Phrase(self._tokens.written(span.start, span.stop))] if span else []
            self._known[span] = name + [phrase for phrase in built if len(phrase.hops) <= MAX_HOPS]
        return self._known[span]

    def uses(self, span: range, preposition: str | None = None) -> Iterator[Use]:
        """`preposition` was moved to the front of the question, or is implied by "where" or "when"."""
        word = self._tokens.word
        verb = word(span.start) if word(span.start) in BE + DO else None
        start = span.start + bool(verb)
        for opening in range(start, span.stop):
            end, negated = opening, word(opening - 1) == "not" and opening > start
            end -= negated
            own = verb
            if not own and end > start and word(end - 1) in BE + DO:
                own, end = word(end - 1), end - 1
            if word(opening) == "found" and own not in DO:
                continue  # Of "find", and not short for "founded".
            for closing, clause in self._clauses_from(opening, span.stop, preposition):
                past = own in PAST if own else is_past(word(opening))
                if clause.copular == (own in BE) and (clause.past or not past):
                    yield Use(clause, range(start, end), range(closing, span.stop), negated, past)

    def with_a_gap(self, span: range, kind: str | None, preposition: str | None = None) -> Iterator[Phrase]:
        """What "… owns X" or "… does X own" leads to."""
        for use in self.uses(span, preposition):
            if use.clause.adverbial and use.first and not (kind or preposition):
                continue
            if not use.negated and bool(use.first) != bool(use.second) and not (preposition and use.second):
                hop = Hop(use.clause.property, inverse=use.clause.subject_first != bool(use.first), kind=kind)
                for phrase in self.at(use.first or use.second):
                    yield phrase.then(hop)
                    if kind in SURROUNDINGS and not hop.inverse and hop.property != kind:
                        place = phrase.then(replace(hop, kind=None))
                        yield from (place.then(Hop(kind)), place.then(Hop("located_in", kind=kind)))

    def with_an_adverb(self, span: range, adverb: str, kind: str | None = None) -> Iterator[Phrase]:
        """What "where … X was born" or "when … was X born" leads to."""
        for preposition in ADVERBS[adverb]:
            for phrase in self.with_a_gap(span, kind, preposition):
                hop = phrase.hops[-1]
                value = self._lexicon.ontology.properties[hop.property].value
                if not hop.inverse and (value == "date" if adverb == "when" else value not in LITERAL_KINDS):
                    yield phrase

    def _clauses_from(
        self, opening: int, stop: int, preposition: str | None
    ) -> Iterator[tuple[int, ClausePattern]]:
        for closing in range(opening + 1, min(stop, opening + self._lexicon.longest + 1) + 1):
            words = self._tokens.words(opening, closing)
            if words[-1] not in ARTICLES:
                key = clause_key((*words, preposition) if preposition else words)
                yield from ((closing, clause) for clause in self._lexicon.clauses.get(key, ()))

    def _by_noun(self, span: range) -> Iterator[Phrase]:
        """ "the founder of X" and "X's founder"."""
        tokens = self._tokens
        start = span.start + (tokens.word(span.start) in ARTICLES)
        for joint in span[1:-1]:
            if tokens.word(joint) == "of" and joint - start <= _LONGEST_NOUN:
                noun, owner = tokens.words(start, joint), range(joint + 1, span.stop)
            elif tokens.word(joint) == POSSESSIVE:
                noun, owner = tokens.words(joint + 1, span.stop), range(span.start, joint)
            else:
                continue
            yield from (phrase.then(hop) for hop in self._lexicon.hops(noun) for phrase in self.at(owner))

    def _by_relative_clause(self, span: range) -> Iterator[Phrase]:
        """ "the team that owns X", "the city where X was born" and "people born in X"."""
        tokens = self._tokens
        start = span.start + (tokens.word(span.start) in ARTICLES)
        for joint in range(start + 1, min(start + LONGEST_KIND + 1, span.stop - 1)):
            if grammar_words().function_words.intersection(tokens.words(start, joint)):
                return
            kind, link = " ".join(tokens.words(start, joint)), tokens.word(joint)
            rest = range(joint + 1, span.stop)
            if link in _RELATIVES:
                yield from self.with_a_gap(rest, kind)
            elif link == "where":
                yield from self.with_an_adverb(rest, "where", kind)
            elif link in grammar_words().prepositions and tokens.word(joint + 1) == "which":
                yield from self.with_a_gap(rest[1:], kind, link)
            else:
                yield from self._reduced(range(joint, span.stop), kind)

    def _reduced(self, span: range, kind: str) -> Iterator[Phrase]:
        for closing, clause in self._clauses_from(span.start, span.stop - 1, None):
            if clause.copular and self._tokens.word(span.start) != "found":
                hop = Hop(clause.property, inverse=clause.subject_first, kind=kind)
                yield from (phrase.then(hop) for phrase in self.at(range(closing, span.stop)))
