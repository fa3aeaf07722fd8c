"""Claims whose opposite the inference engine proves from other claims."""

from collections.abc import Iterable

from livingkb_contracts.base import batched
from livingkb_contracts.knowledge.claims import Claim
from livingkb_contracts.knowledge.proofs import Assertion
from livingkb_contracts.ontology.builtin_rules import CONFLICT, ONE_VALUE
from livingkb_contracts.ontology.rule_syntax import read_pattern
from livingkb_knowledge.conflicts.conflict import ClaimConflict
from livingkb_knowledge.conflicts.rules import is_firm
from livingkb_knowledge.inference import Derivation, Knowledge, Reasoner, can_be_derived

# The claims of a batch share what is read for them, and a budget.
_BATCH, _STEPS = 50, 50_000


class Deductions:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, ontology = knowledge, knowledge.ontology
        conclusions = (read_pattern(rule.then) for rule in ontology.rules)
        self.denied_by_rule = {pattern.property for pattern in conclusions if pattern.negated}
        self._derivable: dict[str, bool] = {}
        # False once a search has run out of steps.
        self.complete = True

    def bear_on(self, claim: Claim) -> bool:
        """Could its opposite be deduced?"""
        if claim.negated:
            return is_firm(claim) and self._is_derivable(claim.property)
        return claim.property in self.denied_by_rule and is_firm(claim)

    async def against(self, claims: Iterable[Claim]) -> list[ClaimConflict]:
        """The first side of each is one of `claims`."""
        found = []
        for batch in batched(filter(self.bear_on, claims), _BATCH):
            reasoner = Reasoner(self._knowledge, _STEPS)
            for claim in batch:
                opposite = Assertion(
                    subject=claim.subject,
                    property=claim.property,
                    object=claim.object,
                    negated=not claim.negated,
                )
                verdict = await reasoner.decide(opposite)
                self.complete &= not verdict.exhausted
                if verdict.proof and (premises := _premises(verdict.proof, claim)):
                    found.append(
                        ClaimConflict("one claim denies what follows from the other", (claim,), premises)
                    )
        return found

    def _is_derivable(self, name: str) -> bool:
        if name not in self._derivable:
            ontology = self._knowledge.ontology
            declared = ontology.properties.get(name)
            self._derivable[name] = bool(declared and (declared.within or can_be_derived(name, ontology)))
        return self._derivable[name]


def _premises(proof: Derivation, claim: Claim) -> tuple[Claim, ...]:
    """None if the proof is about something else, or is of a kind that `direct` finds."""
    proved, lines = proof.assertion, proof.flattened()
    is_opposite = (proved.subject, proved.property, not proved.negated) == (
        claim.subject,
        claim.property,
        claim.negated,
    )
    premises = [line.claim for line in lines if line.claim and line.claim.id != claim.id]
    is_outright = len(premises) == 1 and not any(line.user_rule for line in lines)
    if not is_opposite or is_outright or proof.rule in (CONFLICT, ONE_VALUE):
        return ()
    return tuple(sorted(premises, key=lambda premise: premise.subject != claim.subject))
