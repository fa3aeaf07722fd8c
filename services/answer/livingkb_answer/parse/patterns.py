"""Matching a question against fixed patterns: the ontology's, and those of the topics."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from livingkb_answer.parse.readings import Hop, Intent, intent_of
from livingkb_answer.parse.tokens import Tokens, Words, words_of
from livingkb_answer.parse.vocabulary import grammar_words, names_the_subject, tenseless
from livingkb_contracts.ontology.model import Ontology, Property, QuestionTemplate


@dataclass(slots=True)
class _Opening:
    """The patterns that begin with some words."""

    # By the next word.
    longer: dict[str, "_Opening"] = field(default_factory=dict)
    # Of those whose {name} comes next, the intents by the words after it.
    endings: dict[Words, list[Intent]] = field(default_factory=dict)
    # How many words those are, the most first.
    lengths: list[int] = field(default_factory=list)


class Patterns:
    def __init__(self, ontology: Ontology, *, any_tense: bool = False) -> None:
        self._ontology, self._any_tense = ontology, any_tense
        self._nameless: dict[Words, Intent] = {}
        self._openings = _Opening()
        # People's templates come first, so that they can override the bundled ones.
        for template in ontology.own_templates():
            self._add_template(template)
        for name, declared in ontology.properties.items():
            self._add_property(name, declared)
        for template in ontology.templates:
            if template.is_bundled:
                self._add_template(template)
        for topic, patterns in grammar_words().topics.items():
            for pattern in patterns:
                for filled in _filled(pattern):
                    self._add(filled, Intent(topic, topic=topic))

    def matches(self, tokens: Tokens, start: int = 0) -> Iterator[tuple[list[Intent], str, range]]:
        """Every pattern that the question is, from `start` on: its intents, its {name}, and where."""
        size, opening = len(tokens.items), self._openings
        whole = self._key(tokens.all_words)
        for first in range(start, size + 1):
            for length in opening.lengths:
                intents = opening.endings.get(whole[len(whole) - length :]) if length <= len(whole) else None
                last = tokens.before_last(length) if intents else None
                if intents and last is not None and last >= first and (name := tokens.written(first, last)):
                    yield intents, name, range(first, last)
            for word in self._key(tokens.items[first].words) if first < size else ():
                if word not in opening.longer:
                    return
                opening = opening.longer[word]

    def nameless(self, tokens: Tokens, start: int) -> Intent | None:
        """The property that the question asks for, if it names no entity."""
        return self._nameless.get(self._key(tokens.words(start, len(tokens.items))))

    def _key(self, words: Words) -> Words:
        return tuple(map(tenseless, words)) if self._any_tense else words

    def _add_template(self, template: QuestionTemplate) -> None:
        intent = template_intent(template)
        for pattern in template.patterns:
            self._add(pattern, intent)

    def _add_property(self, name: str, declared: Property) -> None:
        intent = intent_of(Hop(name), self._ontology)
        for pattern in declared.asks:
            self._add(pattern, intent)
        for pattern in declared.asks_inverse:
            self._add(pattern, intent_of(Hop(name, inverse=True), self._ontology))
        past = [] if declared.changes_over_time else grammar_words().plain_asks_in_the_past
        for label in dict.fromkeys((self._ontology.label_of(name), name.replace("_", " "))):
            for pattern in [] if names_the_subject(label, name) else grammar_words().plain_asks + past:
                self._add(pattern, intent, label)
            for pattern in (
                grammar_words().nameless_asks if declared.changes_over_time or self._any_tense else ()
            ):
                self._nameless[self._key(words_of(pattern.replace("{property}", label)))] = intent

    def _add(self, pattern: str, intent: Intent, label: str = "") -> None:
        sides = pattern.split("{name}")
        before, after = (self._key(words_of(side.replace("{property}", label))) for side in sides)
        opening = self._openings
        for word in before:
            opening = opening.longer.get(word) or opening.longer.setdefault(word, _Opening())
        if len(after) not in opening.lengths:
            opening.lengths = sorted((*opening.lengths, len(after)), reverse=True)
        if intent not in (intents := opening.endings.setdefault(after, [])):
            intents.append(intent)


def template_intent(template: QuestionTemplate) -> Intent:
    """What a question asks for when it is that template's."""
    return Intent(template.intent, (template.entity_type,), template.field_paths, template=template)


def _filled(pattern: str) -> list[str]:
    for name, choices in grammar_words().fills.items():
        if f"{{{name}}}" in pattern:
            return [pattern.replace(f"{{{name}}}", choice) for choice in choices]
    return [pattern]
