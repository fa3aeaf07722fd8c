"""SimpleQuestions about people who all hold four properties, so that only the wording tells which."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.questions.scoring import Part, Tally, gold_facts, kb_of, rows
from livingkb_contracts.diffs.sources import Fact

# For each relation, its property and the value of whoever has no gold one.
STORED = {
    "place_of_birth": ("place_of_birth", "Tarnwick"),
    "place_of_death": ("place_of_death", "Dunmere"),
    "country_of_citizenship": ("nationalities", "Orland"),
    "occupation": ("occupations", "lamplighter"),
}
# The subjects of these are people too. Without them, few stored people would be asked anything else.
ALSO_OF_PEOPLE = (
    "sex_or_gender",
    "position_played_on_team_speciality",
    "cause_of_death",
    "religion",
    "ethnic_group",
    "place_of_burial",
    "instrument",
    "child",
    "conflict",
)


def questions(data: Path, part: Part) -> Iterator[Tally]:
    facts = _facts(data)
    gold = defaultdict(list)
    for fact in facts:
        gold[fact.subject_id, fact.property].append(str(fact.object))
    tallies = {relation: Tally(name) for relation, (name, _) in STORED.items()}
    total = Tally("all")
    with kb_of(facts) as kb:
        for row in rows(data, "simplequestions"):
            if row.relation in STORED and row.subject_in_question and not row.inverse and row.is_in(part):
                reply = kb.ask(row.question)
                for tally in (tallies[row.relation], total):
                    tally.add(row.question, reply, gold[row.subject_id, STORED[row.relation][0]])
    total.faults.clear()
    yield from (*tallies.values(), total)


def abstention(data: Path, part: Part) -> Iterator[Tally]:
    facts = _facts(data)
    people = {fact.subject_id for fact in facts}
    tally = Tally("relations that are not stored", answerable=False)
    with kb_of(facts) as kb:
        for row in rows(data, "simplequestions"):
            if (
                row.subject_id in people
                and row.relation not in STORED
                and not row.inverse
                and row.is_in(part)
            ):
                tally.add(row.question, kb.ask(row.question))
    yield tally


def _facts(data: Path) -> list[Fact]:
    gold = [
        fact for fact in gold_facts(data, "simplequestions") if fact.relation in (*STORED, *ALSO_OF_PEOPLE)
    ]
    people = {fact.subject_id: fact.subject for fact in gold}
    values: dict[tuple[str, str], list[str]] = defaultdict(list)
    for fact in gold:
        values[fact.subject_id, fact.relation].append(fact.object)
    return [
        Fact(subject=label, subject_id=person, subject_type="Person", property=name, object=value)
        for person, label in people.items()
        for relation, (name, made_up) in STORED.items()
        for value in values[person, relation] or [made_up]
    ]
