"""A property's `says` sentence, as patterns that other sentences can be held against."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Token

from livingkb_contracts.ontology.model import Ontology, default_ontology
from livingkb_extractor.prose.mentions.detect import Kind, NameSpan
from livingkb_extractor.prose.models import Models
from livingkb_extractor.prose.syntax.frames import NAME, Frame, frames
from livingkb_extractor.prose.syntax.sentence import children, listed_with, parse
from livingkb_knowledge.cards.card import ASSESSMENTS
from livingkb_knowledge.render.claims import pieces

_SLOTS = ("subject", "object")


@dataclass(frozen=True)
class Shape:
    lemma: str
    subject: str
    value: str
    # The saying's other words, which a sentence must hold too.
    beside: frozenset[str]


@dataclass(frozen=True)
class Saying:
    property: str
    template: str
    pattern: re.Pattern[str]
    shapes: list[Shape]
    words: list[Token]
    past: bool

    def likeness(self, word: Token) -> float:
        known = (own for own in self.words if own.has_vector and word.has_vector)
        return max((float(own.similarity(word)) for own in known), default=0)


def declared_sayings(ontology: Ontology, models: Models) -> Iterator[Saying]:
    bundled = default_ontology().properties
    for name, declared in ontology.properties.items():
        # An assessment is for people to make, however its sentence is worded.
        for template in declared.says if name not in ASSESSMENTS else ():
            is_own = name not in bundled or template not in bundled[name].says
            slots = sorted(slot for _, slot in pieces(template) if slot)
            if is_own and slots == sorted(_SLOTS):
                yield _saying(
                    name, template, "date" if declared.value in ("date", "quantity") else "other", models
                )


def places(frame: Frame) -> Iterator[tuple[str, Token]]:
    """Each word that fills a role, and each that hangs on such a word: "on > port" for "on port 8443"."""
    # "Velsin has a half-life of 6 hours" and "the half-life of Velsin is 6 hours" have the same places.
    renamed = {"holder": "of", "of": "self"} if frame.roles["holder"] else {}
    for own_role, words in list(frame.roles.items()):
        role = renamed.get(own_role, own_role)
        for word in words if role not in ("when", "itself", "first", "second") else ():
            yield role, word
            links = children(word, "prep")
            below = [
                *children(word, "appos", "nummod", "compound", "nmod"),
                *(w for link in links for w in link.rights),
            ]
            yield from ((f"{role} > {word.lemma_}", each) for first in below for each in listed_with(first))


def _saying(name: str, template: str, value_kind: Kind, models: Models) -> Saying:
    text, pattern, slots = "", "", {}
    for literal, slot in pieces(template.rstrip(". ")):
        text += literal
        pattern += re.escape(literal) + (f"(?P<{slot}>.+?)" if slot else "")
        if slot:
            slots[slot] = NameSpan(
                len(text), len(text) + len(slot), slot, "other" if slot == "subject" else value_kind
            )
            text += slot
    (sentence,) = parse([(f"{text}.", list(slots.values()))], models)
    words = [word for word in sentence.doc if not (sentence.name(word) or word.is_stop or word.is_punct)]
    shapes = []
    for frame in frames(sentence):
        at = {
            found.text: place
            for place, word in reversed(list(places(frame)))
            if (found := sentence.name(word))
        }
        if len(at) == len(_SLOTS) and frame.lemma != NAME:
            shapes.append(Shape(frame.lemma, at["subject"], at["object"], frozenset(w.lemma_ for w in words)))
    return Saying(
        name,
        template,
        re.compile(rf"{pattern}\.?", re.IGNORECASE),
        shapes,
        words,
        any(word.tag_ == "VBD" for word in sentence.doc),
    )
