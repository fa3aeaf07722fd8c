"""For the proof checker: working out a computed figure again, in fractions, from the values that it cites."""

from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from livingkb_contracts.knowledge.claims import Claim, Value
from livingkb_contracts.knowledge.proofs import Assertion, Step
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.values.measures import conversions

# A mean is rounded to six decimal places or more.
_ROUNDING = Fraction(1, 2_000_000)
_YEARS, _DAYS = "years", "days"


def is_read_from_a_cell(step: Step, claim: Claim | None) -> bool:
    """Whether the step says just what the live claim says, with evidence that the claim has."""
    if claim is None or step.premises or step.assumed or not claim.asserted:
        return False
    stored = {(item.source_id, item.locator, item.quote) for item in claim.evidence}
    quoted = {(item.source_id, item.locator, item.quote) for item in step.evidence}
    return step.conclusion == Assertion.of(claim) and bool(quoted) and quoted <= stored


def is_computed(step: Step, premises: Sequence[Step]) -> bool:
    """Whether the step's figure is what its rule makes of the premises' values, each taken once."""
    figure, values = step.conclusion.object, [each.conclusion.object for each in premises]
    if step.claim_id or step.assumed or any(each.assumed or each.conclusion.negated for each in premises):
        return False
    if step.rule == "difference":
        return len(values) == 2 and _is_the_difference(figure, *values)
    # Rows with equal cells are each counted, but a value is added once, however many sources give it.
    places = [
        (each.claim_id or each.conclusion, each.evidence if step.rule == "count" else ()) for each in premises
    ]
    if len(set(places)) < len(places):
        return False
    if step.rule in ("count", "count_distinct"):
        distinct = {
            loose_key(each.value) if each.kind == "text" else _amount(each) or each for each in values
        }
        return _amount(figure) == ("", Fraction(len(values if step.rule == "count" else distinct)))
    return _is_the_total(step.rule, figure, values)


def _is_the_total(rule: str, figure: Value, values: Sequence[Value]) -> bool:
    if values and all(each.kind == "date" for each in values):
        if rule in ("min", "max"):
            return figure in values and _day(figure) == (min if rule == "min" else max)(map(_day, values))
        values = [Value(kind="quantity", value=each.value) for each in values if each.value.isdecimal()]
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
        return _amount(figure) == (_DAYS, Fraction((_day(first) - _day(second)).days))
    one, other = _amount(first), _amount(second)
    return bool(one and other and one[0] == other[0] and _amount(figure) == (one[0], one[1] - other[1]))


def _amount(value: Value) -> tuple[str, Fraction] | None:
    if value.kind != "quantity":
        return None
    base, factor = conversions().get(value.unit or "", (value.unit or "", 1))
    return base, Fraction(value.value) * Fraction(factor)


def _day(value: Value) -> date:
    return date(*[*map(int, value.value.split("-")), 1, 1][:3])
