"""Whether one value passes a test against another. None is "they cannot be compared"."""

from datetime import date
from decimal import Decimal
from typing import NamedTuple

from livingkb_answer.execute.operators.items import likeness
from livingkb_contracts.knowledge.claims import Value
from livingkb_knowledge.values.measures import DAYS, in_base_unit
from livingkb_knowledge.values.periods import days_of


class Extent(NamedTuple):
    """Where a value lies on its scale. A year reaches from its first day to its last."""

    scale: str
    low: Decimal | int
    high: Decimal | int


def extent_of(value: Value) -> Extent | None:
    if value.kind == "date":
        return Extent(DAYS, *map(date.toordinal, days_of(value.value)))
    if value.kind == "quantity":
        scale, amount = in_base_unit(value)
        return Extent(scale, amount, amount)
    return None


def passes(value: Value, test: str, other: Value) -> bool | None:
    own, asked = extent_of(value), extent_of(other)
    if asked is None:
        return likeness(value) == likeness(other) if test == "equals" else None
    if own is None or own.scale != asked.scale:
        return None
    surely, possibly = {
        "equals": (
            asked.low <= own.low and own.high <= asked.high,
            own.low <= asked.high and asked.low <= own.high,
        ),
        "more": (own.low > asked.high, own.high > asked.high),
        "less": (own.high < asked.low, own.low < asked.low),
        "at_least": (own.low >= asked.low, own.high >= asked.low),
        "at_most": (own.high <= asked.high, own.low <= asked.high),
    }[test]
    return None if possibly and not surely else surely
