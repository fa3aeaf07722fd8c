"""Reading, showing and comparing literal values."""

import re
from contextlib import suppress
from decimal import Decimal

from livingkb_contracts.cards import Coordinates
from livingkb_contracts.claims import Value
from livingkb_knowledge.dates import read_date, without_time
from livingkb_knowledge.names import exact_key, loose_key
from livingkb_knowledge.quantities import CURRENCY, quantity_readings

__all__ = ["agree", "read_date", "read_value", "show_value", "typed_value", "value_key"]

_CURRENCY = re.compile(CURRENCY)
_MAX_KEY_CHARS = 120
_YEAR = re.compile(r"-?\d+")
_COORDINATES = re.compile(r"(-?\d+(?:\.\d+)?), ?(-?\d+(?:\.\d+)?)")


def read_value(text: str, kind: str) -> Value:
    """Read `text` as a literal of `kind`. What does not read as one is kept as text, never guessed at."""
    spaced = " ".join(text.split())
    if kind == "date" and (day := read_date(without_time(spaced))):
        return Value(kind="date", value=day)
    if kind == "quantity" and (quantity := quantity_readings(spaced).get("point")):
        return quantity
    if kind == "coordinates" and (match := _COORDINATES.fullmatch(spaced)):
        with suppress(ValueError):
            return typed_value(Coordinates(lat=float(match[1]), lon=float(match[2])))
    return Value(value=text.strip())


def typed_value(value: float | Coordinates) -> Value:
    if isinstance(value, Coordinates):
        return Value(kind="coordinates", value=f"{value.lat},{value.lon}")
    return Value(kind="quantity", value=format(Decimal(str(value)), "f"))


def show_value(value: Value) -> str:
    if value.unit and _CURRENCY.fullmatch(value.unit):
        return f"-{value.unit}{value.value[1:]}" if value.value[0] == "-" else value.unit + value.value
    return f"{value.value} {value.unit}" if value.unit else value.value


def value_key(value: Value) -> str:
    """What a claim is found under by its object. Values that agree share it, and so may some that do not."""
    if value.kind == "entity":
        return f"entity:{value.value}"[:_MAX_KEY_CHARS]
    if value.kind == "quantity":
        return f"{Decimal(value.value).normalize():f}"[:_MAX_KEY_CHARS]
    if value.kind == "date" and (year := _YEAR.match(value.value)):
        return year[0]
    return loose_key(value.value)[:_MAX_KEY_CHARS]


def agree(first: Value, second: Value, first_label: str = "", second_label: str = "") -> bool:
    """Could both be true of a one-valued property? One may be the more precise; entities need labels."""
    if first == second:
        return True
    if first.kind == second.kind == "date":
        return first.value.startswith(second.value) or second.value.startswith(first.value)
    if first.kind == second.kind == "quantity":
        return first.unit == second.unit and Decimal(first.value) == Decimal(second.value)
    if first.kind == second.kind == "entity":
        # "Armonk" and "Armonk, New York".
        short, long = sorted((exact_key(first_label), exact_key(second_label)), key=len)
        return long.startswith(f"{short}, ")
    return exact_key(first_label or show_value(first)) == exact_key(second_label or show_value(second))
