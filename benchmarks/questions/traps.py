"""Questions that resemble a stored property's but ask for something else, beside twins that do ask for it."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import product

import yaml
from pydantic import BaseModel

from benchmarks.questions.scoring import Tally, kb_of
from livingkb_contracts.diffs.sources import Fact
from livingkb_contracts.ontology.model import Ontology, default_ontology


class Case(BaseModel):
    type: str
    property: str
    asks: list[str] = []
    asks_inverse: list[str] = []
    traps: list[str] = []
    # Counts and chains: no paraphrase of the property, but rightly answered in their own way.
    other_kinds: list[str] = []
    # Known faults, which the benchmark counts and the tests leave out: asks not answered, and traps answered.
    missed: list[str] = []
    sprung: list[str] = []


class TrapSet(BaseModel):
    ontology: Ontology
    cases: list[Case]

    def whole_ontology(self) -> Ontology:
        return default_ontology().with_declarations(self.ontology.declarations())


def trap_sets() -> list[TrapSet]:
    listed = sorted(files(__package__).joinpath("trap_sets").iterdir(), key=str)
    return [TrapSet.model_validate(yaml.safe_load(file.read_bytes())) for file in listed]


def traps() -> Iterator[Tally]:
    twins, trapped = Tally("twins"), Tally("traps", answerable=False)
    for listed in trap_sets():
        world = _World(listed)
        with kb_of(world.facts, listed.ontology) as kb:
            for case in listed.cases:
                for question, gold in world.questions(case):
                    (twins if gold else trapped).add(question, kb.ask(question), gold)
    yield from (twins, trapped)


class _World:
    """One entity of each type holds all that the cases ask of it. Nothing is known of its values."""

    def __init__(self, listed: TrapSet) -> None:
        syllables = product(
            ("Quil", "Brem", "Zor", "Tav", "Olm", "Fesk"), "aeiou", ("nth", "rdax", "mplo", "sk")
        )
        self._words = ("".join(parts) for parts in syllables)
        self._ontology = listed.whole_ontology()
        types = dict.fromkeys(case.type for case in listed.cases)
        self._names = {type_name: self._name() for type_name in types}
        self._answers: dict[tuple[str, str, bool], str] = {}
        self.facts: list[Fact] = []
        for case in listed.cases:
            if case.asks:
                self._add(case, inverse=False)
            if case.asks_inverse:
                self._add(case, inverse=True)

    def questions(self, case: Case) -> Iterator[tuple[str, list[str]]]:
        """Each with its answer, which a trap lacks."""
        for asks, inverse in (
            (case.asks + case.missed, False),
            (case.asks_inverse, True),
            (case.traps + case.sprung, None),
        ):
            for masked in asks:
                gold = [] if inverse is None else [self._answers[case.type, case.property, inverse]]
                yield masked.replace("{name}", self._names[case.type]), gold

    def _add(self, case: Case, *, inverse: bool) -> None:
        name, count = self._names[case.type], len(self.facts)
        literals = {"date": str(1800 + count), "quantity": str(100 + count)}
        other = literals.get(self._ontology.properties[case.property].value) or self._name()
        self._answers[case.type, case.property, inverse] = other
        if inverse:
            self.facts.append(Fact(subject=other, property=case.property, object=name, object_type=case.type))
        else:
            self.facts.append(
                Fact(subject=name, subject_type=case.type, property=case.property, object=other)
            )

    def _name(self) -> str:
        return f"{next(self._words)} {next(self._words)}"
