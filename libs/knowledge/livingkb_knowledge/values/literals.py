"""Reading, showing and comparing literal values."""

import re
from contextlib import suppress
from decimal import Decimal

from livingkb_contracts.knowledge.cards import Coordinates
from livingkb_contracts.knowledge.claims import Value
from livingkb_english.dates import date_in, read_date
from livingkb_english.numbers import CURRENCY, quantity_readings
from livingkb_english.word_lists import word_set
from livingkb_knowledge.names.normalize import exact_key, loose_key
from livingkb_knowledge.values.measures import in_base_unit

__all__ = ["agree", "read_date", "read_value", "show_value", "typed_value", "value_key", "with_remark"]

_CURRENCY = re.compile(CURRENCY)
_BRACKETED = re.compile(r"([^()]+?) ?\(([^()]+)\)")
_OPENING = re.compile(r"([A-Za-z]+\.?|[~≈])( ?)")
MAX_KEY_CHARS = 120
_YEAR = re.compile(r"-?\d+")
_COORDINATES = re.compile(r"(-?\d+(?:\.\d+)?), ?(-?\d+(?:\.\d+)?)")


def read_value(text: str, kind: str) -> Value:
    """Read `text` as a literal of `kind`. What does not read as one is kept as text, never guessed at."""
    spaced = " ".join(text.split())
    if kind == "date" and (day := date_in(spaced)):
        return Value(kind="date", value=day)
    if kind == "quantity" and (quantity := quantity_readings(spaced).get("point")):
        return quantity
    if kind == "coordinates" and (match := _COORDINATES.fullmatch(spaced)):
        with suppress(ValueError):
            return typed_value(Coordinates(lat=float(match[1]), lon=float(match[2])))
    return Value(value=text.strip())


def with_remark(text: str) -> tuple[str, str | None]:
    """The figure in "2013 (1888)" or "c. 1974", and what is said of it. Any other text comes back whole."""
    figure, remarks = text, []
    if bracketed := _BRACKETED.fullmatch(figure):
        figure, remarks = bracketed[1], [bracketed[2]]
    opening = _OPENING.match(figure)
    if (
        opening
        and opening[1].lower() in word_set("$approximators $approximation_marks")
        and (opening[2] or opening[1][-1] in ".~≈")
    ):
        figure, remarks = figure[opening.end() :], [opening[1], *remarks]
    if remarks and (read_date(figure, "dmy") or quantity_readings(figure)):
        return figure, "; ".join(remarks)
    return text, None


def typed_value(value: float | Coordinates) -> Value:
    if isinstance(value, Coordinates):
        return Value(kind="coordinates", value=f"{value.lat},{value.lon}")
    return Value(kind="quantity", value=format(Decimal(str(value)), "f"))


def show_value(value: Value) -> str:
    if value.unit and _CURRENCY.fullmatch(value.unit):
        return f"-{value.unit}{value.value[1:]}" if value.value[0] == "-" else value.unit + value.value
    gap = "" if value.unit == "%" else " "
    return f"{value.value}{gap}{value.unit}" if value.unit else value.value


def value_key(value: Value) -> str:
    """What a claim is found under by its object. Values that agree share it, and so may some that do not.

    Equal amounts in different units do not: those are found by their `Measure`.
    """
    if value.kind == "entity":
        return f"entity:{value.value}"[:MAX_KEY_CHARS]
    if value.kind == "quantity":
        return f"{Decimal(value.value).normalize():f}"[:MAX_KEY_CHARS]
    if value.kind == "date" and (year := _YEAR.match(value.value)):
        return year[0]
    return loose_key(value.value)[:MAX_KEY_CHARS]


def agree(first: Value, second: Value, first_label: str = "", second_label: str = "") -> bool:
    """Could both be true of a one-valued property? One may be the more precise; entities need labels."""
    if first == second:
        return True
    if first.kind == second.kind == "date":
        return first.value.startswith(second.value) or second.value.startswith(first.value)
    if first.kind == second.kind == "quantity":
        return in_base_unit(first) == in_base_unit(second)
    if first.kind == second.kind == "entity":
        # "Armonk" and "Armonk, New York".
        short, long = sorted((exact_key(first_label), exact_key(second_label)), key=len)
        return long.startswith(f"{short}, ")
    return exact_key(first_label or show_value(first)) == exact_key(second_label or show_value(second))
