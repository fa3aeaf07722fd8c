"""Real questions about people, each asked of a short biography that states other things about them."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from benchmarks.reading.scoring import Part, scratch_kb
from benchmarks.statements.scoring import Tally, is_in

_SAMPLE = 600
_SENTENCES = {
    "place_of_birth": "{name} was born in Avik.",
    "place_of_death": "{name} died in Tarnwick.",
    "country_of_citizenship": "{name} was a citizen of Orland.",
    "occupation": "{name} worked as a potter.",
    "spouse": "{name} married Isa Brenholt in 1961.",
    "educated_at": "{name} studied at Dunmere College.",
}
_ABOUT_PEOPLE = {
    *_SENTENCES,
    "cause_of_death",
    "child",
    "conflict",
    "ethnic_group",
    "father",
    "instrument",
    "position_played_on_team_speciality",
    "record_label",
    "religion",
    "sex_or_gender",
}


class _Row(BaseModel):
    question: str
    subject: str
    relation: str
    inverse: bool
    subject_in_question: bool


@dataclass(frozen=True)
class Person:
    name: str
    biography: str
    question: str


def people(data: Path) -> Iterator[Person]:
    lines = (data / "questions_simplequestions.jsonl").read_text(encoding="utf-8").split("\n")
    rows = [_Row.model_validate_json(line) for line in lines if line]
    usable = {
        row.subject: row
        for row in rows
        if row.relation in _ABOUT_PEOPLE and row.subject_in_question and not row.inverse
    }
    chance = random.Random(0)
    for row in chance.sample(list(usable.values()), _SAMPLE):
        others = [sentence for relation, sentence in _SENTENCES.items() if relation != row.relation]
        biography = " ".join(chance.sample(others, chance.randint(1, 3))).format(name=row.subject)
        yield Person(row.subject, biography, row.question)


def abstention(data: Path, part: Part) -> Iterator[tuple[str, Tally]]:
    """All the biographies are in one KB, so another person's may have the very thing that is asked."""
    everyone, tally = list(people(data)), Tally()
    text = "\n\n".join(f"## {person.name}\n\n{person.biography}" for person in everyone)
    with scratch_kb() as kb:
        kb.ingest(text=text, title="People", statements_only=True, approve=True)
        for number, person in enumerate(everyone):
            if is_in(part, number):
                tally.ask(kb, person.question, [])
    yield "people", tally
