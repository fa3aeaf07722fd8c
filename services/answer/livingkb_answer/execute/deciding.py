"""The reasoner's verdict on a goal, as far as the question's own words and tense bear it out."""

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.dated_checks import in_its_time
from livingkb_answer.parse.times import When
from livingkb_contracts.knowledge.claims import TYPE
from livingkb_contracts.knowledge.proofs import Assertion
from livingkb_contracts.ontology.builtin_rules import ONE_VALUE
from livingkb_knowledge.inference import Verdict
from livingkb_knowledge.names.normalize import words
from livingkb_store.graph.snapshot import Snapshot

_UNKNOWN = Verdict("unknown")


async def decided(goal: Assertion, when: When, context: QuestionContext) -> Verdict:
    snapshot, verdict = context.snapshot, await context.values.reasoner.decide(goal)
    if await _rests_on_loose_words(goal, verdict, snapshot):
        return _UNKNOWN
    if goal.property == TYPE:
        return verdict if when.is_tense else _UNKNOWN
    return await in_its_time(goal, verdict, when, context.values)


async def _rests_on_loose_words(goal: Assertion, verdict: Verdict, snapshot: Snapshot) -> bool:
    """Beside "Apache 2.0", "MIT" is another value only if the KB knows it, and "Apache" never is."""
    rival = next((each for each in verdict.derivations() if each.rule == ONE_VALUE), None)
    if rival is None or goal.object.kind != "text":
        return False
    asked, stored = set(words(goal.object.value)), set(words(rival.premises[0].assertion.object.value))
    known = goal.object.value in snapshot.ontology.properties[goal.property].choices
    known = known or bool(await snapshot.claims_with(goal.property, [goal.object], 1))
    return not known or asked <= stored or stored <= asked


async def of_any_sense(goals: list[Assertion], when: When, context: QuestionContext) -> Verdict:
    """A poodle is a dog if it is one in any sense of the word, and is not only if it is in none."""
    verdicts = [await decided(goal, when, context) for goal in goals]
    if not verdicts:
        return _UNKNOWN
    refuted = "true" if goals[0].negated else "false"
    return best([verdict for verdict in verdicts if verdict.truth != refuted] or verdicts)


def best(verdicts: list[Verdict]) -> Verdict:
    return max(verdicts, key=lambda each: (each.truth != "unknown", bool(each.caveated), each.exhausted))
