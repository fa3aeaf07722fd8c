"""The reasoner's verdict on a goal, as far as the question's own words and tense bear it out."""

from livingkb_answer.finding.inquiry import Inquiry
from livingkb_answer.finding.periods import has_ended, within_its_period
from livingkb_answer.understanding.readings import Check
from livingkb_contracts.proofs import Assertion
from livingkb_contracts.rule_names import ONE_VALUE
from livingkb_knowledge.inference import Verdict
from livingkb_knowledge.names import words
from livingkb_store.snapshot import Snapshot

_UNKNOWN = Verdict("unknown")


async def decided(goal: Assertion, reading: Check, inquiry: Inquiry) -> Verdict:
    snapshot, verdict = inquiry.snapshot, await inquiry.values.reasoner.decide(goal)
    declared = snapshot.ontology.properties[reading.property]
    if await _rests_on_loose_words(goal, verdict, snapshot):
        return _UNKNOWN
    if declared.one and verdict.caveated and not reading.past:
        # A second value that has not ended may have replaced this one.
        claims = await snapshot.claims_about([goal.subject], [goal.property])
        if sum(claim.asserted and not has_ended(claim) for claim in claims) > 1:
            return verdict
    return within_its_period(goal, verdict, declared, past=reading.past)


async def _rests_on_loose_words(goal: Assertion, verdict: Verdict, snapshot: Snapshot) -> bool:
    """Beside "Apache 2.0", "MIT" is another value only if the KB knows it, and "Apache" never is."""
    rival = next((each for each in verdict.derivations() if each.rule == ONE_VALUE), None)
    if rival is None or goal.object.kind != "text":
        return False
    asked, stored = set(words(goal.object.value)), set(words(rival.premises[0].assertion.object.value))
    known = goal.object.value in snapshot.ontology.properties[goal.property].choices
    known = known or bool(await snapshot.claims_with(goal.property, [goal.object], 1))
    return not known or asked <= stored or stored <= asked


async def of_any_sense(goals: list[Assertion], reading: Check, inquiry: Inquiry) -> Verdict:
    """A poodle is a dog if it is one in any sense of the word, and is not only if it is in none."""
    verdicts = [await decided(goal, reading, inquiry) for goal in goals]
    if not verdicts:
        return _UNKNOWN
    refuted = "true" if goals[0].negated else "false"
    return best([verdict for verdict in verdicts if verdict.truth != refuted] or verdicts)


def best(verdicts: list[Verdict]) -> Verdict:
    return max(verdicts, key=lambda each: (each.truth != "unknown", bool(each.caveated), each.exhausted))
