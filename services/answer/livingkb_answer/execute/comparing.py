"""Stored values that are neither the one asked for nor another: "3/21/74" for 1974, or €5 for $5."""

from dataclasses import replace

from livingkb_answer.execute.outcomes import premises
from livingkb_answer.execute.summaries import form_of
from livingkb_answer.execute.values import Values
from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.knowledge.proofs import Assertion
from livingkb_contracts.ontology.model import LITERAL_KINDS
from livingkb_knowledge.inference import Verdict

_TYPED = LITERAL_KINDS - {"text"}


async def note_uncompared(name: str, asked: Value, values: Values) -> None:
    """For a list or a count of the entities that have the value."""
    if asked.kind not in _TYPED:
        return
    forms = await values.summaries.forms(name, values.snapshot)
    count = sum(number for form, number in forms.items() if form != form_of(asked))
    if asked.kind == "date":
        of_that_year = await values.claims_with(name, [asked])
        count += sum(each.asserted and _is_uncompared(each.object, asked) for each in of_that_year)
    if count:
        values.omissions.uncompared[name] = count


async def as_far_as_compared(goal: Assertion, verdict: Verdict, values: Values) -> Verdict:
    """A value that cannot be compared proves no No, and may be the very one that was asked about."""
    if goal.object.kind not in _TYPED or verdict.truth == ("false" if goal.negated else "true"):
        return verdict
    claims = await values.snapshot.claims_about([goal.subject], [goal.property])
    uncompared = {
        each.id: each for each in claims if each.asserted and _is_uncompared(each.object, goal.object)
    }
    if not uncompared:
        return verdict
    values.omissions.uncompared[goal.property] = len(uncompared)
    grounds = {claim.id: claim for each in verdict.derivations() for claim in premises(each)}
    if verdict.truth == "disputed" or (grounds and uncompared.keys().isdisjoint(grounds)):
        return verdict
    bearing = {claim.id: claim for claim in verdict.caveated} | grounds | dict(sorted(uncompared.items()))
    return replace(verdict, truth="unknown", proof=None, disproof=None, caveated=list(bearing.values()))


def _is_uncompared(stored: Value, asked: Value) -> bool:
    if form_of(stored) != form_of(asked):
        return True
    # A year does not say which of its days it was.
    return asked.kind == "date" and asked.value.startswith(f"{stored.value}-")
