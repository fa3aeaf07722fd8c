"""The readings of a question: by pattern, which is quick, and then by grammar."""

from functools import cached_property, lru_cache

from livingkb_answer.parse.checks import Checks
from livingkb_answer.parse.lexicon import Lexicon
from livingkb_answer.parse.lookups import Lookups
from livingkb_answer.parse.patterns import Patterns
from livingkb_answer.parse.phrases import Phrases
from livingkb_answer.parse.readings import MAX_HOPS, SELF_DESCRIBING, Intent, Lookup, Phrase, Reading
from livingkb_answer.parse.tokens import Tokens, Words
from livingkb_answer.parse.vocabulary import BE, DO, grammar_words
from livingkb_contracts.ontology.model import Ontology

# The ways to cut a question grow with its length, and no question of this grammar is longer.
_MAX_TOKENS = 32
_MAX_READINGS = 1_000


class Parser:
    def __init__(self, ontology: Ontology, *, any_tense: bool = False) -> None:
        self.ontology = ontology
        self._patterns = Patterns(ontology, any_tense=any_tense)
        # A question is read once for what to prefetch, and again for its answer.
        self.by_pattern = lru_cache(maxsize=64)(self._by_pattern)

    @cached_property
    def in_any_tense(self) -> "Parser":
        """For a question whose time is known, where "was" need no longer be told from "is"."""
        properties = {
            name: declared.model_copy(update={"changes_over_time": False})
            for name, declared in self.ontology.properties.items()
        }
        return Parser(self.ontology.model_copy(update={"properties": properties}), any_tense=True)

    def _by_pattern(self, tokens: Tokens) -> list[Lookup]:
        starts = _starts(tokens)
        named = [
            Lookup(group, Phrase(name))
            for start in starts
            for intents, name, _ in self._patterns.matches(tokens, start)
            for group in _grouped(intents)
        ]
        intent = self._patterns.nameless(tokens, starts[-1])
        return [*named, Lookup((intent,), Phrase(""))] if intent else named

    def by_grammar(self, tokens: Tokens) -> list[Reading]:
        if len(tokens) > _MAX_TOKENS:
            return []
        phrases = Phrases(tokens, self._lexicon)
        readings: list[Reading] = []
        for start in _starts(tokens):
            readings += Lookups(tokens, phrases, self._lexicon).readings(start)
            readings += Checks(tokens, phrases, self.ontology).readings(start)
            for intents, _, span in self._patterns.matches(tokens, start):
                # "Who is the founder of X?" asks for a name, and not for that person's summary.
                chained = [intent for intent in intents if intent.name not in SELF_DESCRIBING]
                readings += [
                    Lookup(group, phrase)
                    for phrase in phrases.at(span)
                    for group in _grouped(chained)
                    if 0 < len(phrase.hops) < MAX_HOPS and not group[0].topic
                ]
        return list(dict.fromkeys(readings))[:_MAX_READINGS]

    def asks_yes_or_no(self, tokens: Tokens) -> bool:
        return tokens.word(_starts(tokens)[-1]) in (*BE, *DO, "can", "has", "have")

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self.ontology)


def _starts(tokens: Tokens) -> list[int]:
    """A question may open with "Please" or "Do you know"."""
    likely = _courtesies_like(tokens.all_words[:1])
    once = tokens.past(0, likely) if likely else 0
    return list(dict.fromkeys((0, once, tokens.past(once, grammar_words().courtesies)))) if once else [0]


@lru_cache(maxsize=256)
def _courtesies_like(first: Words) -> list[str]:
    return [each for each in grammar_words().courtesies if tuple(each.split()[:1]) == first]


def _grouped(intents: list[Intent]) -> list[tuple[Intent, ...]]:
    """Intents that read an entity's own fields compete by its type. Each other one is tried alone."""
    if len(intents) == 1:
        return [(intents[0],)]
    apart = [intent for intent in intents if intent.topic or (intent.hop and intent.hop.inverse)]
    together = tuple(intent for intent in intents if intent not in apart)
    return [group for group in (together, *((intent,) for intent in apart)) if group]
