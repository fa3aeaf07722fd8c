"""The shortest proof of each atom, among all the reasons that a search found."""

import asyncio
import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from livingkb_contracts.knowledge.claims import Claim
from livingkb_contracts.ontology.builtin_rules import ASSUMPTIONS, STORED
from livingkb_knowledge.inference.atoms import Atom, Justification, Support, Terms
from livingkb_knowledge.inference.derivations import Derivation
from livingkb_knowledge.inference.facts import facts_in

_STEPS_BETWEEN_PAUSES = 2_000
Reasons = Mapping[Atom, Sequence[Justification]]


class Proofs:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._built: dict[Atom, Derivation] = {}
        self.chosen: dict[Atom, Justification] = {}
        self.sizes: dict[Atom, int] = {}

    def __contains__(self, atom: Atom) -> bool:
        return atom in self.chosen

    def get(self, atom: Atom) -> Derivation | None:
        return self[atom] if atom in self.chosen else None

    def __getitem__(self, atom: Atom) -> Derivation:
        stack = [atom]
        while atom not in self._built:
            reason = self.chosen[stack[-1]]
            if waiting := [premise for premise in reason.premises if premise not in self._built]:
                stack += waiting
            elif stack.pop() not in self._built:
                premises = tuple(self._built[premise] for premise in reason.premises)
                self._built[reason.atom] = derivation_of(reason, self._terms, premises)
        return self._built[atom]


def derivation_of(reason: Justification, terms: Terms, premises: tuple[Derivation, ...] = ()) -> Derivation:
    assertion = terms.assertion(reason.atom, reason.claim.object if reason.claim else None)
    assumed = reason.rule in ASSUMPTIONS or any(premise.assumed for premise in premises)
    return Derivation(assertion, reason.rule, reason.claim, premises, reason.user_rule, assumed)


def stored_proof(claim: Claim) -> list[Derivation]:
    """The claim as its own proof, or nothing if it is hedged or holds only for a period."""
    terms = Terms()
    firm = (fact for fact in facts_in(claim, terms) if fact.strength == Support.FIRM)
    return [derivation_of(fact, terms) for fact in firm if fact.rule == STORED]


async def shortest(reasons: Reasons, terms: Terms, admits: Callable[[Justification], bool]) -> Proofs:
    """Knuth's form of Dijkstra's algorithm. Of equally short proofs, the one that was found first wins."""
    admitted = [reason for same in reasons.values() for reason in same if admits(reason)]
    missing = [len(reason.premises) for reason in admitted]
    users: dict[Atom, list[int]] = defaultdict(list)
    for index, reason in enumerate(admitted):
        for premise in reason.premises:
            users[premise].append(index)
    ready = [(1, index) for index, count in enumerate(missing) if not count]
    proofs = Proofs(terms)
    while ready:
        size, index = heapq.heappop(ready)
        atom = admitted[index].atom
        if atom in proofs:
            continue
        proofs.chosen[atom], proofs.sizes[atom] = admitted[index], size
        for user in users[atom]:
            missing[user] -= 1
            if not missing[user]:
                heapq.heappush(ready, (1 + sum(proofs.sizes[p] for p in admitted[user].premises), user))
        if len(proofs.chosen) % _STEPS_BETWEEN_PAUSES == 0:
            await asyncio.sleep(0)
    return proofs


def bearing_on(atoms: Iterable[Atom], reasons: Reasons) -> dict[Atom, Sequence[Justification]]:
    """The reasons for those of the atoms that have any, the reasons for their premises, and so on."""
    found: dict[Atom, Sequence[Justification]] = {}
    queue = [atom for atom in atoms if atom in reasons]
    for atom in queue:
        if atom not in found:
            found[atom] = reasons[atom]
            queue += [premise for reason in reasons[atom] for premise in reason.premises]
    return found
