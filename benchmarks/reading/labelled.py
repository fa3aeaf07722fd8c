"""Extraction, pronouns and causes, against three labelled data sets."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.reading.scoring import Part, Row, Score, key, proposed, rows, scratch_kb

_PROPERTIES = {
    "date_of_birth": "date_of_birth",
    "date_of_death": "date_of_death",
    "place_of_birth": "place_of_birth",
    "place_of_death": "place_of_death",
    "country_of_citizenship": "nationalities",
    "educated_at": "education",
    "employer": "employer",
    "member_of": "member_of",
    "spouse": "spouse",
    "inception": "founded",
    "founded_by": "founded_by",
    "headquarters_location": "headquarters",
}


def extraction(data: Path, part: Part) -> Iterator[str]:
    scores: dict[str, Score] = {name: Score() for name in _PROPERTIES.values()}
    with scratch_kb() as kb:
        for row in rows(data, "redocred", part):
            claims = proposed(kb, row.text, row.title)
            for relation, name in _PROPERTIES.items():
                gold = {(fact.subject, fact.object) for fact in row.facts if fact.relation == relation}
                hits = [
                    gold & _pairs(row.meant_by(claim.subject), row.meant_by(claim.object), name == "spouse")
                    for claim in claims
                    if claim.property == name
                ]
                scores[name].add(Score(len(hits), sum(map(bool, hits)), len(gold), len(set().union(*hits))))
    yield from _lines(scores)


def pronouns(data: Path, part: Part) -> Iterator[str]:
    scores: dict[str, Score] = defaultdict(Score)
    with scratch_kb() as kb:
        for row in rows(data, "grec", part):
            (fact,) = row.facts
            hits = [
                fact.object in row.meant_by(claim.object)
                for claim in proposed(kb, row.text, row.title)
                if claim.property == fact.relation and _is_titled(claim.subject.label, row)
            ]
            scores[fact.relation].add(Score(len(hits), sum(hits), 1, any(hits)))
    yield from _lines(scores)


def causes(data: Path, part: Part) -> Iterator[str]:
    score = Score()
    with scratch_kb() as kb:
        for row in rows(data, "semeval", part):
            gold = {(fact.subject, fact.object) for fact in row.facts if fact.relation == "causes"}
            pairs = {
                pair
                for claim in proposed(kb, row.text)
                if claim.property == "causes"
                for pair in _pairs(_marked(claim.subject.mention, row), _marked(claim.object.mention, row))
            }
            score.add(Score(len(pairs), len(pairs & gold), len(gold), len(pairs & gold)))
    yield f"all: {score}"


def _pairs(subjects: set[int], objects: set[int], both_ways: bool = False) -> set[tuple[int, int]]:
    pairs = {(subject, target) for subject in subjects for target in objects if subject != target}
    return pairs | {(target, subject) for subject, target in pairs if both_ways}


def _is_titled(label: str, row: Row) -> bool:
    """A title may end in a bracket that tells namesakes apart."""
    return any(key(label) == key(name.partition(" (")[0]) for name in row.entities[0].names)


def _marked(phrase: str, row: Row) -> set[int]:
    """The data marks a phrase's head words only, so a phrase counts if it holds them or they hold it."""
    own = f" {key(phrase)} "
    marked = (f" {key(entity.names[0])} " for entity in row.entities)
    return {index for index, words in enumerate(marked) if words in own or own in words}


def _lines(scores: dict[str, Score]) -> Iterator[str]:
    total = Score()
    for name, score in scores.items():
        total.add(score)
        yield f"{name}: {score}"
    yield f"all: {total}"
