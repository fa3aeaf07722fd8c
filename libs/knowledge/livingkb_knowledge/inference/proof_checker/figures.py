"""For the proof checker: working out a computed figure again, in fractions, from the values that it cites."""

from collections.abc import Hashable, Sequence
from datetime import date
from fractions import Fraction

from livingkb_contracts.knowledge.claims import Claim, Value
from livingkb_contracts.knowledge.proofs import FIGURE, SUBJECTS, Assertion, Step
from livingkb_contracts.ontology.builtin_rules import CELL, PLAN_VALUE
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.values.measures import conversions

# A mean is rounded to six decimal places or more.
_ROUNDING = Fraction(1, 2_000_000)
_YEARS, _DAYS = "years", "days"


def follows_as_a_figure(step: Step, premises: Sequence[Step], claim: Claim | None) -> bool:
    """Whether the step reads a value to compute with, or is what its rule makes of the premises' values."""
    if step.rule == CELL:
        return claim is not None and _is_read_from(step, claim)
    said = step.conclusion
    if step.claim_id or step.evidence or said.negated or said.subject != FIGURE:
        return False
    if said.property != step.rule and (step.rule, said.property) != ("count_distinct", SUBJECTS):
        return False
    if step.assumed != any(each.assumed for each in premises):
        return False
    if step.rule == PLAN_VALUE:
        return not premises
    return not any(each.conclusion.negated for each in premises) and _is_computed(step, premises)


def _is_read_from(step: Step, claim: Claim) -> bool:
    """Whether the step says just what the live claim says, with evidence that the claim has."""
    if step.premises or step.assumed or not claim.asserted:
        return False
    stored = {(item.source_id, item.locator, item.quote) for item in claim.evidence}
    quoted = {(item.source_id, item.locator, item.quote) for item in step.evidence}
    return step.conclusion == Assertion.of(claim) and bool(quoted) and quoted <= stored


def _is_computed(step: Step, premises: Sequence[Step]) -> bool:
    figure, values = step.conclusion.object, [each.conclusion.object for each in premises]
    if step.rule == "difference":
        return len(values) == 2 and _is_the_difference(figure, *values)
    if any(each.rule == PLAN_VALUE for each in premises):
        return False
    if step.rule == "count_distinct":
        subjects = {each.conclusion.subject for each in premises}
        distinct = subjects if step.conclusion.property == SUBJECTS else set(map(_likeness, values))
        return _amount(figure) == ("", Fraction(len(distinct)))
    if not _takes_each_once(step, premises):
        return False
    if step.rule == "count":
        return _amount(figure) == ("", Fraction(len(values)))
    return _is_the_total(step.rule, figure, values)


def _takes_each_once(step: Step, premises: Sequence[Step]) -> bool:
    """Rows that share a claim are each counted, but a value is added once, however many sources give it."""
    taken: list[Hashable] = []
    for number, each in zip(step.premises, premises, strict=True):
        if each.conclusion.subject == FIGURE:
            taken.append(number)
        elif each.claim_id and step.rule == "count":
            taken += {(each.claim_id, item.source_id, item.locator) for item in each.evidence}
        else:
            taken.append(each.claim_id or each.conclusion)
    return len(set(taken)) == len(taken)


def _likeness(value: Value) -> Hashable:
    return loose_key(value.value) if value.kind == "text" else _amount(value) or value


def _is_the_total(rule: str, figure: Value, values: Sequence[Value]) -> bool:
    if values and all(each.kind == "date" for each in values):
        if rule in ("min", "max"):
            return figure in values and _day(figure) == (min if rule == "min" else max)(map(_day, values))
        if rule != "mean" or not all(each.value.isdecimal() for each in values):
            return False
        values = [Value(kind="quantity", value=each.value) for each in values]
    amounts, given = [_amount(each) for each in values], _amount(figure)
    numbers = [each[1] for each in amounts if each and given and each[0] == given[0]]
    if not (given and numbers) or len(numbers) < len(values):
        return False
    total = sum(numbers, Fraction(0))
    if rule == "mean":
        in_its_unit = Fraction(conversions().get(figure.unit or "", ("", 1))[1])
        return abs(given[1] - total / len(numbers)) <= _ROUNDING * in_its_unit
    return given[1] == {"sum": total, "min": min(numbers), "max": max(numbers)}.get(rule)


def _is_the_difference(figure: Value, first: Value, second: Value) -> bool:
    if first.kind == second.kind == "date":
        if first.value.isdecimal() and second.value.isdecimal():
            return _amount(figure) == (_YEARS, Fraction(first.value) - Fraction(second.value))
        are_days = all(each.value.count("-") == 2 for each in (first, second))
        return are_days and _amount(figure) == (_DAYS, Fraction((_day(first) - _day(second)).days))
    one, other = _amount(first), _amount(second)
    return bool(one and other and one[0] == other[0] and _amount(figure) == (one[0], one[1] - other[1]))


def _amount(value: Value) -> tuple[str, Fraction] | None:
    if value.kind != "quantity":
        return None
    base, factor = conversions().get(value.unit or "", (value.unit or "", 1))
    return base, Fraction(value.value) * Fraction(factor)


def _day(value: Value) -> date:
    return date(*[*map(int, value.value.split("-")), 1, 1][:3])
