"""What speaks against the atoms of a proof, and the proofs that need no such premise."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from livingkb_contracts.knowledge.claims import Entity
from livingkb_contracts.ontology.builtin_rules import CONFLICT, DATE_PRECISION, ONE_VALUE
from livingkb_knowledge.conflicts.pairing import groups_of
from livingkb_knowledge.conflicts.rules import clash
from livingkb_knowledge.inference.atoms import (
    Atom,
    Goal,
    Justification,
    Reach,
    Support,
    Term,
    entity_id,
    is_entity,
)
from livingkb_knowledge.inference.derivations import Derivation, concluded
from livingkb_knowledge.inference.facts import KnownFacts
from livingkb_knowledge.inference.rules.rulebook import Rulebook
from livingkb_knowledge.inference.search import BackwardSearch
from livingkb_knowledge.inference.shortest_proof import Proofs, Reasons, bearing_on, derivation_of, shortest


class OutOfBudget(Exception):
    """Raised where a partial result would be a guess."""


@dataclass(frozen=True)
class Case:
    """All that bears on some atoms. `sound` has the proofs in which no premise is denied."""

    reasons: Reasons
    proofs: Proofs
    sound: Proofs
    denials: Mapping[Atom, Derivation]


@dataclass(frozen=True)
class Examiner:
    facts: KnownFacts
    rulebook: Rulebook

    async def solved(self, goals: Sequence[Goal]) -> BackwardSearch:
        search = BackwardSearch(self.facts, self.rulebook)
        if not await search.run(goals):
            raise OutOfBudget
        return search

    async def proofs(self, reasons: Reasons, weakest: Support = Support.FIRM) -> Proofs:
        return await shortest(reasons, self.facts.terms, lambda reason: reason.strength <= weakest)

    async def case(self, reasons: Reasons, weakest: Support, like: Goal | None = None) -> Case:
        """With `like`, the atoms that match it are checked all at once, which is cheaper than one by one."""
        proofs = await self.proofs(reasons, weakest)
        denials = await self._rivals(proofs.chosen) | await self._denials(proofs.chosen, like)
        if not denials:
            return Case(reasons, proofs, proofs, denials)

        def is_sound(reason: Justification) -> bool:
            against = {denials[premise].rule for premise in reason.premises if premise in denials}
            if reason.rule in (DATE_PRECISION, ONE_VALUE):
                against.discard(ONE_VALUE)  # Sources that differ about the day may agree about the year.
            return reason.strength <= weakest and not against

        return Case(reasons, proofs, await shortest(reasons, self.facts.terms, is_sound), denials)

    async def _denials(self, atoms: Collection[Atom], like: Goal | None) -> dict[Atom, Derivation]:
        # Disjointness is left to the goal itself: to try it on every link of a chain would cost its square.
        goals = [
            Goal(*atom.opposite(), Reach.FULL if atom.negated else Reach.INHERITED)
            for atom in atoms
            if like is None or not _covers(like, atom)
        ]
        if like:
            goals.append(like._replace(negated=True, reach=Reach.INHERITED))
        search = await self.solved(goals)
        against = await self.proofs(bearing_on((atom.opposite() for atom in atoms), search.reasons))
        return {atom: against[atom.opposite()] for atom in atoms if atom.opposite() in against}

    async def _rivals(self, atoms: Collection[Atom]) -> dict[Atom, Derivation]:
        """The stored values of one-valued properties for which a different one is stored too."""
        ontology = self.facts.knowledge.ontology
        single = {name for name, declared in ontology.properties.items() if declared.one}
        slots = dict.fromkeys(
            (a.subject, a.property) for a in atoms if a.property in single and not a.negated
        )
        await self._read([Goal(subject, name, None, False) for subject, name in slots])
        groups = [values for slot in slots if len(values := self.facts.firm_values(*slot)) > 1]
        objects = {fact.atom.object for values in groups for fact in values}
        entities = await self.facts.knowledge.entities([entity_id(o) for o in objects if is_entity(o)])
        found = {}
        for values in groups:
            apart: dict[Hashable, list[Justification]] = defaultdict(list)
            keys = groups_of([fact.claim for fact in values if fact.claim])
            for fact, key in zip(values, keys, strict=True):
                apart[key].append(fact)
            for own, key in zip(values, keys, strict=True):
                others = (fact for group, facts in apart.items() if group != key for fact in facts)
                if own.atom in atoms and (rival := await self._rival(own, others, entities)):
                    mine, theirs = (derivation_of(fact, self.facts.terms) for fact in (own, rival))
                    found[own.atom] = concluded(mine.assertion.opposite(), CONFLICT, mine, theirs)
        return found

    async def _rival(
        self, own: Justification, values: Iterable[Justification], entities: Mapping[str, Entity]
    ) -> Justification | None:
        for other in values:
            self.facts.budget.left -= 1
            if self.facts.budget.left < 0:
                raise OutOfBudget
            reason = (
                own.claim
                and other.claim
                and clash(own.claim, other.claim, self.facts.knowledge.ontology, entities)
            )
            if reason and not await self._nested(own, other):
                return other
        return None

    async def _nested(self, one: Justification, other: Justification) -> bool:
        """Born in Warsaw and born in Poland are no rivals."""
        containers = self.facts.knowledge.ontology.properties[one.atom.property].within
        first, second = one.atom.object, other.atom.object
        return first in await self.around(second, containers) or second in await self.around(
            first, containers
        )

    async def around(self, place: Term, containers: Sequence[str]) -> set[Term]:
        """The places that it lies in."""
        seen: set[Term] = set()
        edge = {place}
        while slots := [(term, name) for term in sorted(edge) if is_entity(term) for name in containers]:
            await self._read([Goal(term, name, None, False) for term, name in slots])
            edge = {fact.atom.object for slot in slots for fact in self.facts.firm_values(*slot)} - seen
            seen |= edge
        return seen

    async def _read(self, goals: Sequence[Goal]) -> None:
        if not await self.facts.read(goals):
            raise OutOfBudget


def _covers(goal: Goal, atom: Atom) -> bool:
    same_ends = goal.subject in (None, atom.subject) and goal.object in (None, atom.object)
    return same_ends and (goal.property, goal.negated) == (atom.property, atom.negated)
