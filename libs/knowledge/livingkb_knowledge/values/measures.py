"""Dates and quantities as numbers that a store can index, sort and range over."""

from datetime import date
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.package_data import bundled_yaml
from livingkb_english.numbers import is_currency
from livingkb_english.word_lists import word_set

DAYS = "@day"


class Measure(NamedTuple):
    """Two numbers can be compared only if they are on one scale.

    The scale is `DAYS` for a date, which counts as its first day. For a quantity it is the base unit if
    `units.yaml` has one, else the unit or currency as written, or empty for a bare number.
    """

    scale: str
    number: float


def measure_of(value: Value) -> Measure | None:
    if value.kind == "quantity":
        scale, amount = in_base_unit(value)
        return Measure(scale, float(amount))
    if value.kind == "date":
        year, month, day = [*map(int, value.value.split("-")), 1, 1][:3]
        return Measure(DAYS, float(date(year, month, day).toordinal()))
    return None


def in_base_unit(quantity: Value) -> tuple[str, Decimal]:
    base, factor = conversions().get(quantity.unit or "", (quantity.unit or "", Decimal(1)))
    amount = Decimal(quantity.value)
    return base, amount if factor == 1 else amount * factor


def is_known_unit(unit: str | None) -> bool:
    """Any words may follow a number, but only these make a column one of quantities: not "3 Mill Lane"."""
    listed = word_set("$attached_units $spaced_units")
    return unit is None or is_currency(unit) or unit in listed or unit in conversions()


@cache
def conversions() -> dict[str, tuple[str, Decimal]]:
    """By each spelling of a unit, its base unit and how many of those it is."""
    return {
        spelling.replace("_", " "): (base, Decimal(factor))
        for base, units in bundled_yaml(__package__, "units.yaml").items()
        for factor, spellings in units.items()
        for spelling in spellings.split()
    }
