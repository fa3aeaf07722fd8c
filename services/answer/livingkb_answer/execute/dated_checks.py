"""Yes or no, where claims have periods or the question has a time."""

from dataclasses import replace
from datetime import date

from livingkb_answer.execute.outcomes import Shown, premises
from livingkb_answer.execute.periods import sifted
from livingkb_answer.execute.values import Values
from livingkb_answer.parse.times import EVER, NOW, PRESENT, When
from livingkb_contracts.knowledge.claims import TYPE, Claim, Value
from livingkb_contracts.knowledge.proofs import Assertion, Truth
from livingkb_contracts.ontology.builtin_rules import DATED, INVERSE, STORED, SYMMETRIC
from livingkb_knowledge.inference import Derivation, Verdict, term_of
from livingkb_knowledge.values.periods import During, days_of, has_begun, has_period, known_end

_OPPOSITES: dict[Truth, Truth] = {"true": "false", "false": "true"}


async def in_its_time(goal: Assertion, verdict: Verdict, when: When, values: Values) -> Verdict:
    """`verdict` is the reasoner's, which knows nothing of time."""
    claims = await values.snapshot.claims_about([goal.subject], [goal.property])
    if when.is_tense and not any(map(has_period, [*claims, *verdict.caveated])):
        return await with_rivals(goal, verdict, values)
    if goal.negated:
        return _reversed(await in_its_time(goal.opposite(), _reversed(verdict), when, values))
    stored = await values.stored(claims)
    stored += await values.mirrored(stored, goal.subject, goal.property)
    stating = [item for item in stored if item.is_value and _states(item, goal)]
    sure = [item for item in _holding(stating, when, values) if not item.hedged]
    if sure and (verdict.truth == "unknown" or sure[0].rivals or not when.is_tense):
        return _affirmed(sure[0], verdict)
    if denial := _denial(goal, claims, when):
        return Verdict("false", disproof=_step(denial))
    is_overtaken = any(item.has_ended for item in stating) and not sure
    if when.is_tense and not (is_overtaken and verdict.truth in ("true", "unknown")):
        return verdict
    proved = [claim for each in verdict.derivations() for claim in premises(each)]
    ontology = values.snapshot.ontology
    holders = sifted(stored, when, ontology).holding if ontology.properties[goal.property].one else []
    bearing = dict.fromkeys([*proved, *verdict.caveated, *(item.claim for item in holders)])
    return Verdict("unknown", caveated=list(bearing), exhausted=verdict.exhausted)


async def with_rivals(goal: Assertion, verdict: Verdict, values: Values) -> Verdict:
    """The reasoner sees no rival that has a period, or that gives the one value from its far end."""
    ontology, step = values.snapshot.ontology, verdict.proof or verdict.disproof
    if verdict.truth != ("false" if goal.negated else "true") or step is None or goal.property == TYPE:
        return verdict
    claims = premises(step)
    family = (goal.property, *ontology.mirrors(goal.property))
    if len(claims) > 1 or not any(ontology.properties[name].one for name in family):
        return verdict
    rival = next((rival for item in await values.stored(claims) for rival in item.rivals), None)
    # Sources that differ about the day may agree about the year.
    if rival is None or step.rule not in (STORED, INVERSE, SYMMETRIC):
        return verdict
    disputed = Verdict("disputed", step, _step(rival.claim))
    return _reversed(disputed) if goal.negated else disputed


async def dated_claims(goal: Assertion, values: Values) -> list[Shown]:
    stored = await values.stored(await values.snapshot.claims_about([goal.subject], [goal.property]))
    stored += await values.mirrored(stored, goal.subject, goal.property)
    return [
        item
        for item in stored
        if item.is_value and (item.claim.valid_from or known_end(item.claim)) and _states(item, goal)
    ]


def _reversed(verdict: Verdict) -> Verdict:
    truth = _OPPOSITES.get(verdict.truth, verdict.truth)
    return replace(verdict, truth=truth, proof=verdict.disproof, disproof=verdict.proof)


def _holding(stating: list[Shown], when: When, values: Values) -> list[Shown]:
    """She was the CEO if she ever was, even if she still is."""
    begun = [item for item in stating if has_begun(item.claim)]
    if when.kind == "earlier":
        begun, when = [item for item in begun if has_period(item.claim)], EVER
    return sifted(begun if when == EVER else stating, when, values.snapshot.ontology).holding


def _affirmed(item: Shown, verdict: Verdict) -> Verdict:
    rival = next((each.claim for each in item.rivals if not each.hedged), None)
    rest = [claim for claim in verdict.caveated if claim not in (item.claim, rival)]
    return Verdict("disputed" if rival else "true", _step(item.claim), _step(rival) if rival else None, rest)


def _denial(goal: Assertion, claims: list[Claim], when: When) -> Claim | None:
    today = [During(days_of(date.today().isoformat()))] if when in (PRESENT, NOW) else []
    spans = when.spans or today
    denials = (Shown(claim, [claim]) for claim in claims if claim.negated and spans)
    plain = (item.claim for item in denials if not item.hedged and _states(item, goal))
    return next((claim for claim in plain if all(span.is_covered_by(claim) for span in spans)), None)


def _states(item: Shown, goal: Assertion) -> bool:
    values = [Value.entity(claim.subject) if item.inverse else claim.object for claim in item.backing]
    return term_of(goal.object) in map(term_of, values)


def _step(claim: Claim) -> Derivation:
    return Derivation(Assertion.of(claim), DATED if has_period(claim) else STORED, claim)
