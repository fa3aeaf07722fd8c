"""The verbs and nouns that stand for each property, worked out from its declaration.

"{subject} is owned by {object}." and "Who owns {name}?" each give a clause, which then serves for
yes/no questions, for questions about either end, and for phrases such as "the team that owns X".
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from livingkb_answer.parse.readings import Hop
from livingkb_answer.parse.tokens import Words, words_of
from livingkb_answer.parse.vocabulary import BE, DO, grammar_words, names_the_subject
from livingkb_contracts.ontology.model import Ontology, Property
from livingkb_english.morphology import is_past, possible_singulars, verb_stem
from livingkb_english.word_lists import ARTICLES

_STATEMENT = re.compile(r"\{(?P<first>subject|object)\} (?P<words>[\w' -]+) \{(?!(?P=first))\w+\}\.?")
_WH = r"(?:who|what|(?:which|what) \w+)"
_ASKS_FOR_THE_FIRST = re.compile(rf"{_WH} (?P<words>[a-z ]+) \{{name\}}\??")
_ASKS_FOR_THE_SECOND = re.compile(
    r"(?P<wh>who|what|where|when) (?P<verb>is|are|was|were|do|does|did) \{name\} (?P<words>[a-z ]+)\??"
)
_ASKS_BY_NOUN = re.compile(
    r"(?:what|who) (?:is|are) (?:the (?P<of>[a-z ]+) of \{name\}|\{name\}'s (?P<own>[a-z ]+))\??"
)
ADVERBS = {"where": ("in", "at"), "when": ("in", "on")}


@dataclass(frozen=True)
class ClausePattern:
    """FIRST [is] WORDS SECOND."""

    property: str
    subject_first: bool
    # "X is owned by Y" has a form of "be"; "Y owns X" has none.
    copular: bool
    # Whether it may be asked in the past tense. Where values change, that asks for an earlier one.
    past: bool
    # It comes from "Where does X work?", and says nothing of "What does X work in?".
    adverbial: bool = False


class Lexicon:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self.clauses: dict[Words, list[ClausePattern]] = defaultdict(list)
        # By property, the clauses as they are written, without those that only hold its label.
        self.phrasings: dict[str, dict[Words, list[ClausePattern]]] = defaultdict(dict)
        self._nouns: dict[str, list[Hop]] = defaultdict(list)
        for name, declared in ontology.properties.items():
            self._written: dict[Words, list[ClausePattern]] = defaultdict(list)
            if name != "is_a":
                self._add_clauses(name, declared)
            self.phrasings[name] = dict(self._written)
            for noun, inverse in self._nouns_of(name, declared):
                self._add_noun(noun, Hop(name, inverse))
            if label := words_of(ontology.label_of(name)):
                self._add_noun_clauses(name, label)
        self.longest = max(map(len, self.clauses), default=0)

    def hops(self, noun: Words) -> list[Hop]:
        """What "the NOUN of X" may mean."""
        text = " ".join(noun)
        return list(
            dict.fromkeys(
                hop for form in (text, *possible_singulars(text)) for hop in self._nouns.get(form, ())
            )
        )

    def nouns_for(self, name: str) -> list[str]:
        """What the property's value is called."""
        return [noun for noun, inverse in self._nouns_of(name, self.ontology.properties[name]) if not inverse]

    def _nouns_of(self, name: str, declared: Property) -> Iterator[tuple[str, bool]]:
        own = (self.ontology.label_of(name), name.replace("_", " "), *grammar_words().nouns.get(name, ()))
        yield from ((noun, False) for noun in (*own, *declared.columns) if not names_the_subject(noun, name))
        yield from ((noun, True) for noun in grammar_words().inverse_nouns.get(name, ()))
        for patterns, inverse in ((declared.asks, False), (declared.asks_inverse, True)):
            matches = (_ASKS_BY_NOUN.fullmatch(pattern.lower()) for pattern in patterns)
            yield from ((match["of"] or match["own"], inverse) for match in matches if match)
        verb, _, preposition = name.rpartition("_")
        if preposition == "of" and verb:
            yield verb.replace("_", " "), True
        if preposition == "by" and verb.endswith("ed"):
            yield f"{verb[:-2]}er".replace("_", " "), False

    def _add_noun(self, noun: str, hop: Hop) -> None:
        text = " ".join(words_of(noun))
        for form in (text, *possible_singulars(text)):
            if hop not in self._nouns[form]:
                self._nouns[form].append(hop)

    def _add_noun_clauses(self, name: str, label: Words) -> None:
        """ "Which firm has the symbol X?" and "What is X the capital of?"."""
        is_noun = not (
            _named(label, self.ontology.properties[name]) or names_the_subject(" ".join(label), name)
        )
        if is_noun and name != "has_property":
            self._add(name, ("has", *label), subject_first=True)
            self._add(name, ("is", *label, "of"), subject_first=False)

    def _add_clauses(self, name: str, declared: Property) -> None:
        for statement in (*declared.says, *grammar_words().clauses.get(name, ())):
            if match := _STATEMENT.fullmatch(statement):
                for words in _alternatives(words_of(match["words"])):
                    self._add(name, words, subject_first=match["first"] == "subject")
        for patterns, inverse in ((declared.asks, False), (declared.asks_inverse, True)):
            for pattern in patterns:
                for words, name_first in _asked(pattern.lower()):
                    adverbial = pattern.lower().startswith(tuple(ADVERBS))
                    self._add(name, words, subject_first=name_first != inverse, adverbial=adverbial)
        if words := _named(words_of(name.replace("_", " ")), declared):
            self._add(name, words, subject_first=True)

    def _add(self, name: str, words: Words, *, subject_first: bool, adverbial: bool = False) -> None:
        past = is_past(words[0]) or not self.ontology.properties[name].changes_over_time
        clause = ClausePattern(name, subject_first, copular=words[0] in BE, past=past, adverbial=adverbial)
        key = clause_key(words[1:] if words[0] in BE + DO else words)
        if not key:
            return
        verb = next(word for word in (words[1:] if words[0] in BE + DO else words) if word not in ARTICLES)
        self._put(key, clause, verb)
        if self.ontology.properties[name].symmetric:
            return
        other_voice = replace(clause, subject_first=not subject_first, copular=not clause.copular)
        if clause.copular and key[1:] == ("by",):
            self._put(key[:1], other_voice, verb)
        elif not clause.copular and len(key) == 1:
            self._put((*key, "by"), other_voice, verb)

    def _put(self, key: Words, clause: ClausePattern, verb: str) -> None:
        self._written[verb, *key[1:]].append(clause)
        if clause not in self.clauses[key]:
            self.clauses[key].append(clause)


def clause_key(words: Words) -> Words:
    kept = [word for word in words if word not in ARTICLES]
    return (verb_stem(kept[0]), *kept[1:]) if kept else ()


def _alternatives(words: Words) -> list[Words]:
    """ "works or worked for" is two clauses."""
    return (
        [(words[0], *words[3:]), words[2:]]
        if words[1:2] == ("or",) and words[2:]
        else [words]
        if words
        else []
    )


def _asked(pattern: str) -> Iterator[tuple[Words, bool]]:
    """The clause inside a question pattern, and whether {name} is its first end."""
    if match := _ASKS_FOR_THE_SECOND.fullmatch(pattern):
        words = (match["verb"], *match["words"].split())
        if match["wh"] in ADVERBS:
            yield from (((*words, preposition), True) for preposition in ADVERBS[match["wh"]])
        elif words[1] != "do":
            yield words, True
    elif not _ASKS_BY_NOUN.fullmatch(pattern):
        simple = re.fullmatch(r"(?:who|what) (?P<words>[a-z ]+) \{name\}\??", pattern)
        match = (
            simple
            if simple and _opens_with_a_verb(simple["words"])
            else _ASKS_FOR_THE_FIRST.fullmatch(pattern)
        )
        if match and _opens_with_a_verb(match["words"]):
            yield tuple(match["words"].split()), False


def _opens_with_a_verb(words: str) -> bool:
    verb, *rest = words.split() or [""]
    if verb in BE:
        return bool(rest) and rest[0] != "the"
    return (verb.endswith("s") or is_past(verb)) and not set(rest).intersection(BE + DO + ("of",))


def _named(words: Words, declared: Property) -> Words:
    """The clause in a name such as `depends_on`, `owned_by` or `eats`, if it has one."""
    if not words or words[0] in BE:
        return words
    if words[-1] in (*grammar_words().prepositions, "than") and len(words) > 1:
        return words if words[0].endswith("s") else ("is", *words)
    # Among bundled and imported names, "products" and "awards" are nouns; a verb leads to an entity.
    is_verb = len(words) == 1 and (words[0].endswith("s") or is_past(words[0])) and not declared.says
    return words if is_verb and declared.value not in ("text", "date", "quantity") else ()
