"""Matching a question against the patterns that the ontology declares.

A pattern must account for every word but the name, so a harder question never passes for an easier one.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from livingkb_answer.wording import wording
from livingkb_contracts.ontology import Ontology, Property, QuestionTemplate, default_ontology
from livingkb_knowledge.cards import field_path
from livingkb_knowledge.names import words

_POSSESSIVE = "'s"
_APOSTROPHE = r"['’][sS](?!\w)|(?<=[sS])['’](?=\s)"
_CHUNK = re.compile(rf"(?P<possessive>{_APOSTROPHE})|(?:(?!{_APOSTROPHE})\S)+")
_CONTRACTS_IS = ("what", "who", "where", "when")

Words = tuple[str, ...]


@dataclass(frozen=True)
class Chunk:
    """A stretch of the question between spaces, and its normalised words."""

    words: Words
    start: int
    end: int


@dataclass(frozen=True)
class Intent:
    name: str
    types: tuple[str, ...]
    field_paths: tuple[str, ...]
    # None for a property's own `asks`, which are answered in its own `says`.
    template: QuestionTemplate | None = None


@dataclass(frozen=True)
class Reading:
    intent: Intent
    name: str


def chunks(text: str) -> list[Chunk]:
    found: list[Chunk] = []
    for match in _CHUNK.finditer(text):
        normalised = tuple(words(match[0]))
        if match["possessive"]:
            contracted = len(found) == 1 and found[0].words[-1] in _CONTRACTS_IS
            normalised = ("is",) if contracted else (_POSSESSIVE,)
        if normalised:
            found.append(Chunk(normalised, *match.span()))
    return found


class Intents:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        self._by_frame: dict[Words, dict[Words, list[Intent]]] = defaultdict(lambda: defaultdict(list))
        self._longest = 0
        # People's templates come first, the latest foremost, so that they can override the bundled ones.
        bundled = default_ontology().templates
        own = [template for template in reversed(ontology.templates) if template not in bundled]
        for template in own:
            self._add_template(template)
        for name, declared in ontology.properties.items():
            self._add_property(name, declared)
        for template in ontology.templates:
            if template in bundled:
                self._add_template(template)

    def readings(self, question: str) -> Iterator[Reading]:
        """Every way to read the question as a pattern around a name."""
        parts = chunks(question)
        for first in range(min(len(parts), self._longest) + 1):
            endings = self._by_frame.get(_flat(parts[:first]), {})
            for last in range(max(first, len(parts) - self._longest), len(parts) + 1) if endings else ():
                start = parts[first - 1].end if first else 0
                end = parts[last].start if last < len(parts) else len(question)
                if name := question[start:end].strip():
                    yield from (Reading(intent, name) for intent in endings.get(_flat(parts[last:]), ()))

    def _add_template(self, template: QuestionTemplate) -> None:
        intent = Intent(template.intent, (template.entity_type,), template.field_paths, template)
        for pattern in template.patterns:
            self._add(pattern, intent)

    def _add_property(self, name: str, declared: Property) -> None:
        intent = Intent(name, declared.of, (field_path(name, self.ontology),))
        for pattern in declared.asks:
            self._add(pattern, intent)
        past = [] if declared.changes_over_time else wording().plain_asks_in_the_past
        for label in dict.fromkeys((self.ontology.label_of(name), name.replace("_", " "))):
            for pattern in wording().plain_asks + past:
                self._add(pattern, intent, label)

    def _add(self, pattern: str, intent: Intent, label: str = "") -> None:
        before, after = (_frame(side.replace("{property}", label)) for side in pattern.split("{name}"))
        self._longest = max(self._longest, len(before), len(after))
        if intent not in self._by_frame[before][after]:
            self._by_frame[before][after].append(intent)


@lru_cache(maxsize=4_096)
def _frame(text: str) -> Words:
    return _flat(chunks(text))


def _flat(parts: list[Chunk]) -> Words:
    return tuple(word for part in parts for word in part.words)
