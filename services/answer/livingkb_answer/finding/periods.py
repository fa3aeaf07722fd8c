"""Claims with a period, and the tense of a question. No rule builds on such a claim."""

from datetime import date

from livingkb_contracts.claims import Claim, Value
from livingkb_contracts.ontology import Property
from livingkb_contracts.proofs import Assertion
from livingkb_contracts.rule_names import DATED
from livingkb_knowledge.inference import Derivation, Verdict
from livingkb_knowledge.values import agree


def has_ended(claim: Claim) -> bool:
    end = claim.valid_to
    return end is not None and end < date.today().isoformat()[: len(end)]


def within_its_period(goal: Assertion, verdict: Verdict, declared: Property, *, past: bool) -> Verdict:
    """ "Did she work there?" is a yes if she ever did, and "Does she?" if nothing says that it has ended."""
    if verdict.truth != "unknown" or goal.negated or not all(claim.asserted for claim in verdict.caveated):
        return verdict
    for claim in verdict.caveated:
        begun = (claim.valid_from or "") <= date.today().isoformat()
        if _states(claim, goal, declared) and begun and (past or not has_ended(claim)):
            others = [each for each in verdict.caveated if each is not claim]
            return Verdict("true", Derivation(Assertion.of(claim), DATED, claim), caveated=others)
    return verdict


def _states(claim: Claim, goal: Assertion, declared: Property) -> bool:
    if claim.property != goal.property or all(item.qualifier for item in claim.evidence):
        return False
    if declared.symmetric and (claim.object.value, Value.entity(claim.subject)) == (
        goal.subject,
        goal.object,
    ):
        return True
    same = claim.object == goal.object or (claim.object.kind == "text" and agree(claim.object, goal.object))
    return claim.subject == goal.subject and same
