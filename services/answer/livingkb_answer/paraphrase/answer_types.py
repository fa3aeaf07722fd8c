"""The words that name the kind of answer: "which Italian city", "where in Ohio", "the year of"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from livingkb_answer.paraphrase.lexicon import paraphrase_words
from livingkb_answer.paraphrase.words import NAME, Words, is_content, split
from livingkb_contracts.ontology.model import Ontology
from livingkb_english.morphology import is_participle
from livingkb_english.tokens import POSSESSIVE

_MAX_PLACE_WORDS = 6
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|_")


@dataclass(frozen=True)
class Sort:
    noun: str | None = None
    # Words that have to name a place.
    narrowing: Words = ()
    # It is part of a longer noun, as in "the year of X's birth".
    joined: bool = False


def without_sort(words: Words) -> Iterator[tuple[Sort, Words]]:
    """The words as they are, then without each stretch that may name the kind of answer."""
    asking = next(at for at, word in enumerate(words) if word in paraphrase_words().asking)
    for place, rest in _without_place(words, asking):
        yield Sort(narrowing=place), rest
        if words[asking] in ("what", "which") and not place:
            yield from _after_what(words[: asking + 1], words[asking + 1 :])
        for sort, remainder in _head_noun(rest):
            if words[asking] in remainder:
                yield replace(sort, narrowing=place), remainder


def nouns_for(type_name: str, ontology: Ontology, *, exact: bool = False) -> set[str]:
    """Nouns for a type or a kind of value. With `exact`, only those that are true of every member."""
    nouns: set[str] = set()
    for name in ontology.lineage(type_name):
        if listed := paraphrase_words().sorts.get(name):
            nouns |= listed.any if exact else listed.any | listed.some
        elif name in ontology.types:
            nouns.update(split(_CAMEL_HUMP.sub(" ", name))[-1:])
    return nouns


def without_type(words: Words, type_name: str, ontology: Ontology) -> Words:
    """Of a book, "the novel X" is just X."""
    text = f" {' '.join(words)} "
    for noun in nouns_for(type_name, ontology).intersection(words):
        for frame in paraphrase_words().appositions:
            text = text.replace(f" {frame.replace('{noun}', noun)} ", f" {NAME} ")
    return tuple(text.split())


def _without_place(words: Words, asking: int) -> Iterator[tuple[Words, Words]]:
    yield (), words
    place, rest = _place_within(words[asking + 1 :])
    if place and words[asking] == "where":
        yield place, words[: asking + 1] + rest
    if "in" in words[words.index(NAME) :]:
        start = len(words) - words[::-1].index("in") - 1
        place, rest = _place_within(words[start:])
        if place and not rest:
            yield place, words[:start]


def _after_what(opening: Words, rest: Words) -> Iterator[tuple[Sort, Words]]:
    if rest[:2] == ("part", "of"):
        place, remainder = _place_within(("in", *rest[2:]))
        if place:
            yield Sort("place", place), opening + remainder
    run = _run(rest)
    for at, noun in enumerate(run[:_MAX_PLACE_WORDS]):
        place, remainder = _place_within(rest[at + 1 :])
        yield Sort(noun, run[:at] + place), opening + remainder
        if at or place:
            yield Sort(narrowing=run[:at] + place), (*opening, noun, *remainder)


def _place_within(rest: Words) -> tuple[Words, Words]:
    """Splits "in the north of Spain was X born" after the place."""
    if rest[:1] != ("in",):
        return (), rest
    end = 1
    while end < len(rest) and (is_content(rest[end]) or rest[end] in ("the", "of")):
        end += 1
    place = tuple(filter(is_content, rest[:end]))
    if 0 < len(place) <= _MAX_PLACE_WORDS and paraphrase_words().auxiliaries.issuperset(rest[end : end + 1]):
        return place, rest[end:]
    return (), rest


def _head_noun(words: Words) -> Iterator[tuple[Sort, Words]]:
    """The noun that heads what is asked for: "the city where X was born", "X's birth year"."""
    grammar = paraphrase_words()
    start = next((at for at, word in enumerate(words) if is_content(word)), 0)
    before, run = words[:start], _run(words[start:])
    if not before or before[-1] in ("what", "which", *grammar.prepositions):
        return
    if (NAME in before and before[-1] not in (NAME, POSSESSIVE)) or not grammar.forms_of_do.isdisjoint(
        before
    ):
        return
    rest = words[start + len(run) :]
    if clause := _clause(words[start + 1 :]):
        # The "is" of "What is the city where X died?" must not make "died" a passive.
        yield Sort(run[0]), tuple(word for word in before if word in grammar.asking) + clause
    if len(run) == 1 and rest[:1] == ("of",) and rest[1:2] != (NAME,):
        yield Sort(run[0], joined=True), before + rest[1:]
    else:
        yield Sort(run[-1], joined=True), before + run[:-1] + rest


def _clause(rest: Words) -> Words:
    """The relative clause that the words are, without its pronoun."""
    if NAME not in rest:
        return ()
    if rest[0] in ("in", "on") and rest[1] == "which":
        return rest[2:]
    if rest[0] in paraphrase_words().relatives:
        return rest[1:]
    return rest if rest[0] == NAME or is_participle(rest[0]) else ()


def _run(words: Words) -> Words:
    """The content words at the start."""
    end = next((at for at, word in enumerate(words) if not is_content(word)), len(words))
    return words[:end]
