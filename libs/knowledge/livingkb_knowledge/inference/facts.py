"""The stored claims that a question has needed so far, read in batches and paid for from its budget."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from livingkb_contracts.base import batched
from livingkb_contracts.knowledge.claims import Claim, Evidence
from livingkb_contracts.knowledge.proofs import GENERIC_HEDGES
from livingkb_contracts.ontology.builtin_rules import REFUTED, STORED, USUALLY
from livingkb_knowledge.cards.card import in_source_order
from livingkb_knowledge.inference.atoms import Goal, Justification, Support, Term, Terms, entity_id
from livingkb_knowledge.inference.knowledge import Knowledge
from livingkb_knowledge.names.normalize import words
from livingkb_knowledge.values.literals import value_key
from livingkb_knowledge.values.periods import ended_among

_BATCH = 500
# The facts that one read gave, under their objects.
BlobList = dict[Term, list[Justification]]


@dataclass
class Budget:
    """A step is a claim read, a goal opened, or a premise matched."""

    left: int


class KnownFacts:
    def __init__(self, knowledge: Knowledge, budget: Budget) -> None:
        self.knowledge, self.budget, self.terms = knowledge, budget, Terms()
        self._by_subject: dict[tuple[Term, str], BlobList] = {}
        self._by_object: dict[tuple[str, str | None], BlobList] = {}
        self._cut_short: set[tuple[str, str | None]] = set()
        self._known: dict[str, list[Justification]] = {}

    def has(self, goal: Goal) -> bool:
        if goal.subject is not None:
            return (goal.subject, goal.property) in self._by_subject
        key = self._object_key(goal)
        return key in self._by_object and key not in self._cut_short

    def shelf(self, goal: Goal) -> BlobList:
        """What was read for the goal, denials included. It may hold facts that the goal does not match."""
        if goal.subject is not None:
            return self._by_subject.get((goal.subject, goal.property), {})
        return self._by_object.get(self._object_key(goal), {})

    def firm_values(self, subject: Term, property_name: str) -> list[Justification]:
        shelf = self._by_subject.get((subject, property_name), {})
        facts = (fact for same in shelf.values() for fact in same)
        return [fact for fact in facts if fact.strength == Support.FIRM and not fact.atom.negated]

    async def read(self, goals: Iterable[Goal], reserve: int = 0) -> bool:
        """False if that would leave less than `reserve` of the budget."""
        unread = [goal for goal in goals if not self.has(goal)]
        for properties, subjects in _by_properties(unread).items():
            for batch in batched(subjects, _BATCH):
                await self._read_subjects(batch, properties)
                if self.budget.left < reserve:
                    return False
        by_object: dict[tuple[str, bool], list[Goal]] = defaultdict(list)
        for goal in unread:
            if goal.subject is None:
                by_object[goal.property, goal.object is None].append(goal)
        for same in by_object.values():
            for some in batched(same, _BATCH):
                if not await self._read_objects(some, reserve):
                    return False
        return True

    async def _read_subjects(self, subjects: list[Term], properties: Collection[str]) -> None:
        claims = await self.knowledge.claims_about([entity_id(term) for term in subjects], properties)
        self._by_subject |= {(subject, name): {} for subject in subjects for name in properties}
        for fact in await self._noted(claims):
            shelf = self._by_subject[fact.atom.subject, fact.atom.property]
            shelf.setdefault(fact.atom.object, []).append(fact)

    async def _read_objects(self, goals: list[Goal], reserve: int) -> bool:
        name, room = goals[0].property, max(self.budget.left - reserve, 0)
        values = [self.terms.value(goal.object) for goal in goals if goal.object is not None]
        claims = await self.knowledge.claims_with(name, values or None, room + 1)
        keys = {self._object_key(goal) for goal in goals}
        self._by_object |= {key: {} for key in keys}
        for fact in await self._noted(claims[:room]):
            key = value_key(self.terms.value(fact.atom.object)) if values else None
            self._by_object.get((name, key), {}).setdefault(fact.atom.object, []).append(fact)
        whole = len(claims) <= room
        self._cut_short = self._cut_short - keys if whole else self._cut_short | keys
        return whole

    def _object_key(self, goal: Goal) -> tuple[str, str | None]:
        return goal.property, None if goal.object is None else value_key(self.terms.value(goal.object))

    async def _noted(self, claims: list[Claim]) -> list[Justification]:
        facts, ended = [], ended_among(claims, self.knowledge.ontology)
        for batch in batched(in_source_order(claims), _BATCH):
            for claim in batch:
                if (claim_id := claim.id) not in self._known:
                    said = list(facts_in(claim, self.terms))
                    # What another claim has ended is as dated as that one.
                    dated = (fact._replace(strength=Support.CAVEATED) for fact in said)
                    self._known[claim_id] = list(dated) if claim_id in ended else said
                    self.budget.left -= 1
                facts += self._known[claim_id]
            await asyncio.sleep(0)
        return facts


def _by_properties(goals: list[Goal]) -> dict[tuple[str, ...], list[Term]]:
    """The subjects that the goals give, grouped by the properties that are wanted of them."""
    wanted: dict[Term, set[str]] = defaultdict(set)
    for goal in goals:
        if goal.subject is not None:
            wanted[goal.subject].add(goal.property)
    groups: dict[tuple[str, ...], list[Term]] = defaultdict(list)
    for subject, properties in wanted.items():
        groups[tuple(sorted(properties))].append(subject)
    return groups


def facts_in(claim: Claim, terms: Terms) -> Iterator[Justification]:
    """What the claim says, if evidence supports it, and the opposite, if evidence refutes it."""
    atom = terms.atom(claim)
    if supporting := [item for item in claim.evidence if item.stance == "supports"]:
        strength = _strength(claim, supporting)
        yield Justification(atom, USUALLY if strength == Support.USUAL else STORED, (), claim, strength)
    if refuting := [item for item in claim.evidence if item.stance == "refutes"]:
        firm = _strength(claim, refuting) == Support.FIRM
        yield Justification(atom.opposite(), REFUTED, (), claim, Support.FIRM if firm else Support.CAVEATED)


def _strength(claim: Claim, evidence: list[Evidence]) -> Support:
    if claim.valid_from or claim.valid_to or claim.record:
        return Support.CAVEATED
    if not all(item.qualifier for item in evidence):
        return Support.FIRM
    hedges = (words(item.qualifier or "") for item in evidence)
    is_generic = any(hedge and GENERIC_HEDGES.issuperset(hedge) for hedge in hedges)
    return Support.USUAL if is_generic else Support.CAVEATED
