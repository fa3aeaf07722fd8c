"""Which of people's templates a question is a rewording of. As for a property, no word may be left over."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from livingkb_answer.paraphrase.answer_types import without_type
from livingkb_answer.paraphrase.canonical_form import gists
from livingkb_answer.paraphrase.lexicon import Extras, paraphrase_words
from livingkb_answer.paraphrase.matching import Cost, WordingMatch, matches
from livingkb_answer.paraphrase.wordings import (
    Askable,
    Rank,
    Side,
    Wording,
    askable,
    labels_of,
    noun_after_what,
    wording_gists,
)
from livingkb_answer.paraphrase.words import (
    MAX_WORDS,
    NAME,
    Words,
    is_content,
    plain,
    sense,
    senses,
    split,
    stem,
)
from livingkb_contracts.ontology.model import Ontology, Property, QuestionTemplate
from livingkb_english.morphology import is_past
from livingkb_knowledge.cards.card import properties_at

_SAME_WORDS = Cost(False, False, 0, False, False, Rank.DECLARED, False, False)
# An answer to one of these names someone or somewhere, and does not describe them.
_ASKS_FOR_A_NAME = ("who", "whom", "where")
_DESCRIBING = ("text", "quantity")


class TemplateWordings:
    """One template's question, and the ways to put it."""

    def __init__(self, template: QuestionTemplate, ontology: Ontology) -> None:
        self.template = template
        self.fields = properties_at(template.field_paths, ontology)
        # A property's wordings include its templates' patterns, so each pattern would match itself.
        self._ontology = ontology.model_copy(update={"templates": ()})
        self._patterns = [_plain(split(pattern)) for pattern in template.patterns]
        self._properties: dict[str, Askable] = {}
        self._ranks: dict[str, Rank | None] = {}

    def cost(self, question: Words, *, loosely: bool = False) -> Cost | None:
        """How far the question is from the nearest pattern. None if it is a rewording of none.

        `loosely`, "What is X's climate?" is a rewording of "What is X's climate like?".
        """
        if pattern := self._skeletons.get(_skeleton(question)):
            return _SAME_WORDS._replace(synonyms=len(_stems(question) - _stems(pattern)))
        found = list(_forward(question, self._as_written))
        described = _described(question)
        if described or loosely:
            found += _forward(described or question, self._as_described)
        if described and self._describes(described):
            alike = (self._property(name) for name in self.fields if self.asks_for(name))
            found += (each for target in (self._as_written, *alike) for each in _forward(described, target))
        return min((each.cost for each in found), default=None)

    def distance(self, spoken: Words) -> int:
        """In how many words a question differs from the nearest pattern, as both are written."""
        written = (split(pattern) for pattern in self.template.patterns)
        return min(len(_stems(spoken) ^ _stems(pattern)) for pattern in written)

    def lacks_name(self, name: str, masked: str) -> bool:
        """Whether the question calls that property by a word that is in none of the patterns."""
        label = {word for each in labels_of(name, self._ontology) for word in _stems(split(each))}
        own = {word for pattern in self.template.patterns for word in _stems(split(pattern))}
        return not label.isdisjoint(_stems(split(masked)) - own)

    def asks_for(self, name: str) -> bool:
        """Whether its intent is the property's name, or one of its patterns is a wording of the property."""
        intent = " ".join(split(self.template.intent.replace("_", " ")))
        return intent in labels_of(name, self._ontology) or self._rank(name) is not None

    def is_declared_to_ask_for(self, name: str) -> bool:
        """Whether the property's own declaration gives one of its patterns, and no mere guess at it."""
        return self._rank(name) in (Rank.DECLARED, Rank.DEFAULT_NAME)

    def shares_a_question_with(self, other: QuestionTemplate) -> bool:
        """Whether a pattern of the other is a rewording of one of its own."""
        return any(self.cost(_plain(split(pattern))) for pattern in other.patterns)

    def _rank(self, name: str) -> Rank | None:
        if name not in self._ranks:
            target = self._property(name)
            found = (each for pattern in self._patterns for each in _forward(pattern, target))
            self._ranks[name] = min((each.cost.rank for each in found), default=None)
        return self._ranks[name]

    def _property(self, name: str) -> Askable:
        if name not in self._properties:
            self._properties[name] = askable(name, self._ontology)
        return self._properties[name]

    @cached_property
    def _skeletons(self) -> dict[Words, Words]:
        return {_skeleton(pattern): pattern for pattern in self._patterns}

    @cached_property
    def _as_written(self) -> Askable:
        return self._askable(self._patterns)

    @cached_property
    def _as_described(self) -> Askable:
        return self._askable(filter(None, map(_described, self._patterns)))

    def _describes(self, question: Words) -> bool:
        """A figure says what X's population is like, but a name does not say what X's capital is like."""
        if any(self._ontology.properties[name].value not in _DESCRIBING for name in self.fields):
            return False
        naming = [pattern for pattern in self._patterns if pattern[0] in _ASKS_FOR_A_NAME]
        named = senses(word for pattern in naming for word in pattern if is_content(word))
        return len(naming) < len(self._patterns) and named.isdisjoint(senses(question))

    def _askable(self, patterns: Iterable[Words]) -> Askable:
        texts = [" ".join(pattern) for pattern in patterns]
        declared = [self._ontology.properties[name] for name in self.fields]
        answer = self._property(self.fields[0]).value if len(self.fields) == 1 else Side(frozenset(), "what")
        nouns = senses(noun for text in texts for noun in noun_after_what(text))
        answer = replace(answer, sorts=answer.sorts | nouns)
        whole = Property(
            changes_over_time=any(each.changes_over_time for each in declared),
            symmetric=any(each.symmetric for each in declared),
        )
        wordings = tuple(Wording(gist, Rank.DECLARED) for gist in wording_gists(texts, answer))
        return Askable("", whole, Extras(), wordings, answer, answer)


def nearest(
    masked: str, entity_type: str, among: Sequence[TemplateWordings], ontology: Ontology, *, loosely: bool
) -> list[tuple[TemplateWordings, Cost]]:
    """The templates whose question it is, in their order. `masked` has "{name}" in place of the name."""
    spoken = split(masked)
    if len(spoken) > MAX_WORDS or spoken.count(NAME) != 1:
        return []
    forms = {_plain(spoken), _plain(without_type(spoken, entity_type, ontology))}
    found = [(each, cost) for each in among for form in forms if (cost := each.cost(form, loosely=loosely))]
    # "Where is X?" and "Where on the map is X?" have one plain form, and may be two templates.
    ranks = {(each, cost): (cost, each.distance(spoken)) for each, cost in found}
    lowest = min(ranks.values(), default=None)
    return [pair for pair, rank in ranks.items() if rank == lowest]


def _forward(question: Words, target: Askable) -> Iterator[WordingMatch]:
    """The matches that ask for the value itself, and take nothing for granted about it."""
    found = (each for gist in gists(question) for each in matches(gist, target))
    return (each for each in found if not (each.inverse or each.assumed or each.cost.loose))


def _plain(spoken: Words) -> Words:
    return _rewritten(plain(spoken), paraphrase_words().template_rewrites)


def _described(words: Words) -> Words:
    """The plain question in "What is X's climate like?". None is in "What is X like?"."""
    asked = _rewritten(words, paraphrase_words().descriptions)
    return asked if asked != words and any(map(is_content, asked)) else ()


def _rewritten(words: Words, rewrites: Iterable[tuple[re.Pattern[str], str]]) -> Words:
    text = " ".join(words)
    for pattern, replacement in rewrites:
        text = pattern.sub(replacement, text)
    return tuple(text.split())


def _skeleton(words: Words) -> Words:
    """The words in order, but for articles and synonyms. A command or a yes/no question has no gist."""
    idle = paraphrase_words().articles | {"please"}
    return tuple(_in_its_tense(word) if is_content(word) else word for word in words if word not in idle)


def _in_its_tense(word: str) -> str:
    return f"{sense(word)} (past)" if is_past(word) else sense(word)


def _stems(words: Words) -> set[str]:
    return {stem(word) for word in words if is_content(word)}
