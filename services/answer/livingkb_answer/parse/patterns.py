"""Matching a question against fixed patterns: the ontology's, and those of the topics."""

from collections import defaultdict
from collections.abc import Iterator

from livingkb_answer.parse.readings import Hop, Intent, intent_of
from livingkb_answer.parse.tokens import Tokens, Words, words_of
from livingkb_answer.parse.vocabulary import grammar_words, names_the_subject, tenseless
from livingkb_contracts.ontology.model import Ontology, Property, QuestionTemplate


class Patterns:
    def __init__(self, ontology: Ontology, *, any_tense: bool = False) -> None:
        self._ontology, self._any_tense = ontology, any_tense
        self._nameless: dict[Words, Intent] = {}
        self._by_frame: dict[Words, dict[Words, list[Intent]]] = defaultdict(lambda: defaultdict(list))
        self._longest = 0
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

    def matches(self, tokens: Tokens, start: int = 0) -> Iterator[tuple[list[Intent], int, int]]:
        """Every pattern that the question is, from `start` on: its intents, and the tokens of its {name}."""
        size = len(tokens)
        for first in range(start, min(size, start + self._longest) + 1):
            endings = self._by_frame.get(self._key(tokens.words(start, first)))
            for last in range(max(first, size - self._longest), size + 1) if endings else ():
                intents = endings and endings.get(self._key(tokens.words(last, size)))
                if intents and tokens.written(first, last):
                    yield intents, first, last

    def nameless(self, tokens: Tokens, start: int) -> Intent | None:
        """The property that the question asks for, if it names no entity."""
        return self._nameless.get(self._key(tokens.words(start, len(tokens))))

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
        self._longest = max(self._longest, len(before), len(after))
        if intent not in self._by_frame[before][after]:
            self._by_frame[before][after].append(intent)


def template_intent(template: QuestionTemplate) -> Intent:
    """What a question asks for when it is that template's."""
    return Intent(template.intent, (template.entity_type,), template.field_paths, template=template)


def _filled(pattern: str) -> list[str]:
    for name, choices in grammar_words().fills.items():
        if f"{{{name}}}" in pattern:
            return [pattern.replace(f"{{{name}}}", choice) for choice in choices]
    return [pattern]
