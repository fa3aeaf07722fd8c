"""WebQuestions: real search queries, over a KB that has each of their relations as a property."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.questions.scoring import GoldFact, Part, Tally, gold_facts, kb_of, rows
from livingkb_contracts.diffs.sources import Fact
from livingkb_contracts.ontology.model import Ontology, Property, default_ontology

# The relations that mean what a default property does. The others are declared with nothing but their name.
SAME_AS = {
    "place_of_birth": "place_of_birth",
    "place_of_death": "place_of_death",
    "date_of_birth": "date_of_birth",
    "nationality": "nationalities",
    "profession": "occupations",
    "occupation": "occupations",
    "education__institution": "education",
    "employment_history__company": "employer",
    "spouse_s__spouse": "spouse",
    "married_to__spouses": "spouse",
    "children": "children",
    "places_lived__location": "residence",
    "awards_won__award": "awards",
    "containedby": "located_in",
    "country": "country",
    "capital": "capital",
    "founders": "founded_by",
    "headquarters__citytown": "headquarters",
    "industry": "industry",
    "locations": "location",
}
# Kept by every subject, so that removing the asked fact never removes the card.
_FILLER = "listed_in"


def webquestions(data: Path, part: Part) -> Iterator[Tally]:
    gold = gold_facts(data, "webquestions")
    asked = [row for row in rows(data, "webquestions") if row.is_in(part)]
    values = defaultdict(list)
    for fact in gold:
        values[fact.subject_id, _property(fact.relation)].append(fact.object)
    ontology = _ontology(gold)

    stored = Tally("the asked fact stored")
    with kb_of(_facts(gold, gold), ontology) as kb:
        for row in asked:
            stored.add(row.question, kb.ask(row.question), values[row.subject_id, _property(row.relation)])
    yield stored

    # A subject may be asked several things. Each round removes one of them and keeps the rest.
    removed = Tally("the asked fact removed", answerable=False)
    while asked:
        gone = {row.subject_id: _property(row.relation) for row in asked}
        kept = [fact for fact in gold if gone.get(fact.subject_id) != _property(fact.relation)]
        with kb_of(_facts([fact for fact in kept if fact.subject_id in gone], gold), ontology) as kb:
            for row in asked:
                if gone[row.subject_id] == _property(row.relation):
                    removed.add(row.question, kb.ask(row.question))
        asked = [row for row in asked if gone[row.subject_id] != _property(row.relation)]
    yield removed


def _property(relation: str) -> str:
    if relation in SAME_AS:
        return SAME_AS[relation]
    return f"freebase_{relation}" if relation in default_ontology().properties else relation


def _ontology(gold: list[GoldFact]) -> Ontology:
    """The data has no types, so the default properties are opened to any subject."""
    declared = {_property(fact.relation): Property() for fact in gold if fact.relation not in SAME_AS}
    opened = {name: Property(of=("Thing",)) for name in SAME_AS.values()}
    return Ontology(properties=declared | opened | {_FILLER: Property()})


def _facts(kept: list[GoldFact], gold: list[GoldFact]) -> list[Fact]:
    subjects = {fact.subject_id: fact.subject for fact in gold}
    triples = [(fact.subject_id, _property(fact.relation), fact.object) for fact in kept]
    triples += [(subject, _FILLER, "WebQuestions") for subject in subjects]
    return [
        Fact(subject=subjects[subject], subject_id=subject, property=name, object=value)
        for subject, name, value in triples
    ]
