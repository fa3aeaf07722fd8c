"""The proof checker. It searches for nothing and uses none of the engine, so the two share no fault."""

from collections.abc import Mapping, Sequence

from livingkb_contracts.errors import GuardrailViolation
from livingkb_contracts.knowledge.claims import Claim, Value
from livingkb_contracts.knowledge.proofs import GENERIC_HEDGES, UNSTORED, Assertion, Step
from livingkb_contracts.ontology.builtin_rules import (
    ASSUMPTIONS,
    DATED,
    FIGURE_RULES,
    REFUTED,
    STORED,
    USUALLY,
)
from livingkb_contracts.ontology.model import LITERAL_KINDS, Rule
from livingkb_contracts.ontology.rule_syntax import Slot, read_pattern
from livingkb_knowledge.inference.knowledge import Knowledge
from livingkb_knowledge.inference.proof_checker.figures import follows_as_a_figure
from livingkb_knowledge.inference.proof_checker.step_shapes import SCHEMAS, ProofLine, line_of, plain
from livingkb_knowledge.names.normalize import slug, words
from livingkb_knowledge.values.literals import read_value


async def replay(proof: Sequence[Step], snapshot: Knowledge) -> None:
    """Raise `GuardrailViolation` unless each step is a live claim, or follows from earlier steps."""
    stored = await snapshot.claims({step.claim_id for step in proof if step.claim_id})
    claims = {claim.id: claim for claim in stored}
    rules = {rule.key: rule for rule in snapshot.ontology.rules}
    for number, step in enumerate(proof):
        if not all(0 <= premise < number for premise in step.premises):
            raise GuardrailViolation(f"step {number} of the proof rests on a step that is not before it")
        premises = [proof[premise] for premise in step.premises]
        if step.rule in FIGURE_RULES:
            if not follows_as_a_figure(step, premises, claims.get(step.claim_id or "")):
                raise GuardrailViolation(f'step {number} of the proof does not follow by "{step.rule}"')
            continue
        if any(premise.rule in FIGURE_RULES for premise in premises):
            raise GuardrailViolation(f"step {number} of the proof rests on a value of one row, or a figure")
        if any(premise.rule == DATED for premise in premises):
            raise GuardrailViolation(f"step {number} of the proof rests on a claim that has a period")
        if step.assumed != (step.rule in ASSUMPTIONS or any(premise.assumed for premise in premises)):
            raise GuardrailViolation(f"step {number} of the proof is wrong about resting on an assumption")
        if not await _follows(step, [premise.conclusion for premise in premises], claims, rules, snapshot):
            raise GuardrailViolation(f'step {number} of the proof does not follow by "{step.rule[:200]}"')


async def _follows(
    step: Step,
    premises: list[Assertion],
    claims: Mapping[str, Claim],
    rules: Mapping[str, Rule],
    snapshot: Knowledge,
) -> bool:
    if step.rule in (STORED, REFUTED, DATED, USUALLY):
        claim = claims.get(step.claim_id or "")
        return claim is not None and not premises and _is_read_from(step, claim)
    if step.claim_id or step.evidence:
        return False
    if step.rule in SCHEMAS:
        return SCHEMAS[step.rule](line_of(step.conclusion), list(map(line_of, premises)), snapshot.ontology)
    rule = rules.get(step.rule)
    if rule is None or step.rule_text != rule.text or len(premises) != len(rule.conditions):
        return False
    return await _is_instance(rule, [line_of(each) for each in (*premises, step.conclusion)], snapshot)


def _is_read_from(step: Step, claim: Claim) -> bool:
    negated = claim.negated != (step.rule == REFUTED)
    said = Assertion(subject=claim.subject, property=claim.property, object=claim.object, negated=negated)
    if step.conclusion != said or bool(claim.valid_from or claim.valid_to) != (step.rule == DATED):
        return False
    if claim.record:
        return False  # It holds for one row, and the conclusion does not say which.
    quotes = {(item.source_id, item.quote, item.qualifier) for item in claim.evidence}
    if not quotes.issuperset((item.source_id, item.quote, item.qualifier) for item in step.evidence):
        return False
    stance = "refutes" if step.rule == REFUTED else "supports"
    qualifiers = [item.qualifier for item in claim.evidence if item.stance == stance]
    if step.rule == USUALLY:
        return any(qualifier and set(words(qualifier)) <= GENERIC_HEDGES for qualifier in qualifiers)
    return not all(qualifiers)


async def _is_instance(rule: Rule, lines: list[ProofLine], snapshot: Knowledge) -> bool:
    bound: dict[str, Value] = {}
    for text, line in zip((*rule.conditions, rule.then), lines, strict=True):
        pattern = read_pattern(text)
        if (pattern.property, pattern.negated) != (line.property, line.negated):
            return False
        kind = snapshot.ontology.properties[pattern.property].value
        for slot, value, slot_kind in (
            (pattern.subject, line.subject, ""),
            (pattern.object, line.object, kind),
        ):
            if slot.is_variable:
                meant = bound.setdefault(slot.text, value)
            elif slot_kind in LITERAL_KINDS:
                meant = plain(read_value(slot.text, slot_kind))
            else:
                meant = Value.entity(await _entity_named(slot, snapshot))
            if meant != value:
                return False
    return True


async def _entity_named(slot: Slot, snapshot: Knowledge) -> str:
    if await snapshot.entities([slot.text]):
        return slot.text
    first, _, rest = slot.text.partition(" ")
    bare = rest.strip() if first.lower() == "the" and rest else slot.text
    named = await snapshot.named({slot.text, bare})
    entities = named.get(slot.text) or named.get(bare, [])
    return entities[0].id if len(entities) == 1 else UNSTORED + slug(bare.removeprefix(UNSTORED))
