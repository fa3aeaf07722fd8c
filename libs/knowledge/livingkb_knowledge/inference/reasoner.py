"""Deciding an assertion, and finding all that match a pattern."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from livingkb_contracts.knowledge.claims import TYPE, Claim, Value
from livingkb_contracts.knowledge.proofs import Assertion
from livingkb_contracts.ontology.builtin_rules import TRANSITIVE
from livingkb_knowledge.cards.card import in_source_order
from livingkb_knowledge.inference.atoms import Atom, Goal, Justification, Reach, Support, entity_term
from livingkb_knowledge.inference.conflicts import Case, Examiner, OutOfBudget
from livingkb_knowledge.inference.derivations import Derivation, Matches, Verdict
from livingkb_knowledge.inference.facts import Budget, KnownFacts
from livingkb_knowledge.inference.knowledge import Knowledge
from livingkb_knowledge.inference.rules.argument_types import types_of
from livingkb_knowledge.inference.rules.assumptions import closed_world, more_specific
from livingkb_knowledge.inference.rules.rulebook import Rulebook
from livingkb_knowledge.inference.search import BackwardSearch
from livingkb_knowledge.inference.shortest_proof import Proofs, Reasons, bearing_on
from livingkb_knowledge.names.normalize import exact_key


class Reasoner:
    """Serves one question: its calls share the budget and what has been read."""

    def __init__(self, snapshot: Knowledge, budget: int) -> None:
        self._facts = KnownFacts(snapshot, Budget(budget))
        self._rulebook = Rulebook(snapshot, self._facts.terms)
        self._examiner = Examiner(self._facts, self._rulebook)
        self._cases: dict[Atom, Case] = {}
        # The names of the constants, in the rules used so far, that are no stored entity.
        self.labels: Mapping[str, str] = self._rulebook.labels

    async def decide(self, goal: Assertion) -> Verdict:
        """By strict rules alone."""
        try:
            return await self._decide(self._facts.terms.atom(goal))
        except OutOfBudget:
            return Verdict("unknown", exhausted=True)

    async def suppose(self, goal: Assertion) -> Verdict:
        """Where strict rules leave it open, by defaults with exceptions and the closed-world assumption."""
        strict = await self.decide(goal)
        if strict.truth in ("true", "false") or strict.exhausted:
            return strict
        try:
            return await self._suppose(self._facts.terms.atom(goal), strict)
        except OutOfBudget:
            return replace(strict, exhausted=True)

    async def find(
        self, subject: str | None, property: str, object: Value | None, *, negated: bool = False
    ) -> Matches:
        """By strict rules alone. If the budget runs out, what is given is still proved."""
        if property == TYPE and subject is not None and not negated:
            return Matches(await self._types(subject, object), complete=True)
        start = None if subject is None else entity_term(subject)
        end = None if object is None else self._facts.terms.of(object)
        goal, search = Goal(start, property, end, negated), BackwardSearch(self._facts, self._rulebook)
        # Some of the budget is kept for looking at what speaks against the matches.
        complete = await search.run([goal], reserve=self._facts.budget.left // 3)
        atoms = search.answers(goal)
        reasons = bearing_on(atoms, search.reasons)
        caveated = _caveated(reason for atom in atoms for reason in reasons[atom])
        try:
            case = await self._examiner.case(reasons, Support.FIRM, like=None if negated else goal)
        except OutOfBudget:
            stored = _stored(atoms, await self._examiner.proofs(reasons))
            return Matches(list(stored.values()), complete=False, caveated=caveated)
        return replace(_findings(atoms, case), complete=complete, caveated=caveated)

    async def _decide(self, atom: Atom) -> Verdict:
        if atom.property == TYPE:
            asked = self._facts.terms.assertion(atom)
            proofs = await self._types(asked.subject, asked.object)
            return _settled(atom, proofs[0]) if proofs else Verdict("unknown")
        if atom not in self._cases:
            self._cases[atom] = await self._examiner.case(await self._reasons(atom), Support.FIRM)
        return _verdict(atom, self._cases[atom])

    async def _suppose(self, atom: Atom, strict: Verdict) -> Verdict:
        verdict, case = strict, self._cases.get(atom)
        if case and strict.caveated:
            case = await self._examiner.case(case.reasons, Support.USUAL)
            verdict = _verdict(atom, case)
        assumed = None
        if case and verdict.truth == "disputed":
            assumed = await more_specific(atom, case, self._examiner)
        elif verdict.truth == "unknown" and not verdict.caveated:
            assumed = await closed_world(atom._replace(negated=False), self._examiner)
        return replace(_settled(atom, assumed), caveated=verdict.caveated) if assumed else verdict

    async def _reasons(self, atom: Atom) -> Reasons:
        sides = (atom, atom.opposite())
        search = await self._examiner.solved([Goal(*side, Reach.WITHIN) for side in sides])
        return bearing_on(sides, search.reasons)

    async def _types(self, subject: str, wanted: Value | None) -> list[Derivation]:
        types = await types_of(subject, self._facts)
        return [proof for key, proof in types.items() if wanted is None or key == exact_key(wanted.value)]


def _settled(atom: Atom, derivation: Derivation) -> Verdict:
    if derivation.assertion.negated == atom.negated:
        return Verdict("true", proof=derivation)
    return Verdict("false", disproof=derivation)


def _verdict(atom: Atom, case: Case) -> Verdict:
    caveated = _caveated(reason for same in case.reasons.values() for reason in same)
    proof, disproof = (case.sound.get(side) or case.proofs.get(side) for side in (atom, atom.opposite()))
    if proof and not disproof:
        disproof = _objection(atom, case)
    elif disproof and not proof:
        proof = _objection(atom.opposite(), case)
    if proof and disproof:
        return Verdict("disputed", proof, disproof, caveated)
    return Verdict("true" if proof else "false" if disproof else "unknown", proof, disproof, caveated)


def _objection(atom: Atom, case: Case) -> Derivation | None:
    """What speaks against the atom or, if each of its proofs has a denied premise, against such a premise."""
    if atom in case.denials or atom in case.sound:
        return case.denials.get(atom)
    lines = bearing_on([atom], {each: [reason] for each, reason in case.proofs.chosen.items()})
    return next(case.denials[line] for line in lines if line in case.denials)


def _caveated(reasons: Iterable[Justification]) -> list[Claim]:
    claims = (reason.claim for reason in reasons if reason.claim and reason.strength > Support.FIRM)
    return in_source_order({claim.id: claim for claim in claims}.values())


def _stored(atoms: list[Atom], proofs: Proofs) -> dict[Atom, Derivation]:
    claims = [(atom, claim) for atom in atoms if atom in proofs and (claim := proofs.chosen[atom].claim)]
    by_id = {claim.id: atom for atom, claim in claims}
    ordered = (by_id[claim.id] for claim in in_source_order(claim for _, claim in claims))
    return {atom: proofs[atom] for atom in ordered}


def _findings(atoms: list[Atom], case: Case) -> Matches:
    stored = _stored(atoms, case.proofs)
    disputed = [proof for atom, proof in stored.items() if atom in case.denials]
    derived = []
    for atom in atoms:
        if atom not in case.proofs or atom in stored:
            continue
        if atom.subject == atom.object and case.proofs.chosen[atom].rule == TRANSITIVE:
            continue  # In a cycle everything leads to itself, which nobody is asking.
        if atom in case.sound and atom not in case.denials:
            derived.append(atom)
        else:
            disputed.append(case.proofs[atom])
    derived.sort(key=lambda atom: (case.sound.sizes[atom], atom))
    return Matches([*stored.values(), *(case.sound[atom] for atom in derived)], True, disputed)
