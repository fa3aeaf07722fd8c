"""The words that name the kind of answer: "which Italian city", "where in Ohio", "the year of"."""

from collections.abc import Iterator
from dataclasses import dataclass

from livingkb_answer.paraphrases.lexicon import english
from livingkb_answer.paraphrases.words import NAME, POSSESSIVE, Words, is_content, stem
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.names import words as split_name

_MAX_PLACE_WORDS = 4


@dataclass(frozen=True)
class Sort:
    noun: str | None = None
    # Words that have to name a place.
    narrowing: Words = ()


def without_sort(words: Words) -> Iterator[tuple[Sort, Words]]:
    """The words as they are, then without each stretch that may name the kind of answer."""
    yield Sort(), words
    asking = next(at for at, word in enumerate(words) if word in english().asking)
    opening, rest = words[: asking + 1], words[asking + 1 :]
    if words[asking] == "where":
        place, rest = _place_within(rest)
        if place:
            yield Sort(narrowing=place), opening + rest
        words = opening + rest
    elif words[asking] in ("what", "which"):
        yield from _after_what(opening, rest)
        place = ()
    else:
        place = ()
    yield from ((Sort(noun, place), rest) for noun, rest in _head_noun(words) if words[asking] in rest)


def nouns_for(type_name: str, ontology: Ontology, *, exact: bool = False) -> set[str]:
    """Nouns for a type or a kind of value. With `exact`, only those that are true of every member."""
    nouns: set[str] = set()
    for name in ontology.lineage(type_name):
        if listed := english().sorts.get(name):
            nouns |= listed.any if exact else listed.any | listed.some
        elif name in ontology.types:
            nouns.add(split_name(_spaced(name))[-1] if split_name(name) else name)
    return nouns


def _spaced(type_name: str) -> str:
    """ "SourceDocument" is a document."""
    pairs = zip(f" {type_name}", type_name, strict=False)
    return "".join(f" {char}" if char.isupper() and before.islower() else char for before, char in pairs)


def _after_what(opening: Words, rest: Words) -> Iterator[tuple[Sort, Words]]:
    if rest[:2] == ("part", "of"):
        place, remainder = _place_within(("in", *rest[2:]))
        if place:
            yield Sort("place", place), opening + remainder
    if len(rest) > 2 and stem(rest[0]) == stem("type") and rest[1] == "of":
        # "What type of work" asks for no more than "what work".
        rest = rest[2:]
        yield Sort(), opening + rest
    run = _run(rest)
    for at, noun in enumerate(run[: _MAX_PLACE_WORDS + 1]):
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
    if 0 < len(place) <= _MAX_PLACE_WORDS and end < len(rest) and rest[end] in english().auxiliaries:
        return place, rest[end:]
    return (), rest


def _head_noun(words: Words) -> Iterator[tuple[str, Words]]:
    """The noun that heads what is asked for: "the city where X was born", "X's birth year"."""
    start = next((at for at, word in enumerate(words) if is_content(word)), None)
    if start is None or (start and words[start - 1] in ("what", "which", *english().prepositions)):
        return
    before = words[:start]
    if NAME in before and before[-1] not in (NAME, POSSESSIVE):
        return
    if not english().forms_of_do.isdisjoint(before):
        return
    head = start + len(_run(words[start:])) - 1
    rest = words[head + 1 :]
    if rest[:2] in (("in", "which"), ("on", "which")):
        rest = rest[2:]
    elif (rest and rest[0] in english().relatives) or (
        head == start and rest[:1] == ("of",) and rest[1:2] != (NAME,)
    ):
        rest = rest[1:]
    # The "is" of "What is the city where X died?" must not make "died" a passive.
    if head == start and NAME in rest and rest != words[head + 1 :] and words[head + 1] != "of":
        before = tuple(word for word in before if word not in english().forms_of_be | english().articles)
    yield words[head], before + words[start:head] + rest


def _run(words: Words) -> Words:
    """The content words at the start."""
    end = next((at for at, word in enumerate(words) if not is_content(word)), len(words))
    return words[:end]
