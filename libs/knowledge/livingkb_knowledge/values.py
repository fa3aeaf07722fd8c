"""Reading, showing and comparing literal values."""

import re
from contextlib import suppress
from datetime import date
from decimal import Decimal

from livingkb_contracts.cards import Coordinates
from livingkb_contracts.claims import Value
from livingkb_knowledge.names import exact_key

_MONTHS = {
    spelling: number
    for number, name in enumerate(
        "january february march april may june july august september october november december".split(),  # noqa: SIM905
        start=1,
    )
    for spelling in (name, name[:3])
}
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_DATE_FORMS = [
    re.compile(form, re.ASCII)
    for form in (
        r"(?P<year>\d{4})(?:-(?P<month>\d\d)(?:-(?P<day>\d\d))?)?",
        rf"(?:{_DAY} (?:of )?)?(?P<month>[a-z]+)\.?,? (?P<year>\d{{4}})",
        rf"(?P<month>[a-z]+)\.? {_DAY},? (?P<year>\d{{4}})",
    )
]
_QUANTITY = re.compile(
    r"(-?(?:0|[1-9]\d{0,2}(?:,\d{3}){1,9}|[1-9]\d{0,29})(?:\.\d{1,30})?)(?: ([^\d()]+)|(%))?"
)
_COORDINATES = re.compile(r"(-?\d+(?:\.\d+)?), ?(-?\d+(?:\.\d+)?)")


def read_value(text: str, kind: str) -> Value:
    """Read `text` as a literal of `kind`. What does not read as one is kept as text, never guessed at."""
    spaced = " ".join(text.split())
    if kind == "date" and (day := read_date(spaced)):
        return Value(kind="date", value=day)
    if kind == "quantity" and (match := _QUANTITY.fullmatch(spaced)):
        return Value(kind="quantity", value=match[1].replace(",", ""), unit=match[2] or match[3])
    if kind == "coordinates" and (match := _COORDINATES.fullmatch(spaced)):
        with suppress(ValueError):
            return typed_value(Coordinates(lat=float(match[1]), lon=float(match[2])))
    return Value(value=text.strip())


def typed_value(value: float | Coordinates) -> Value:
    if isinstance(value, Coordinates):
        return Value(kind="coordinates", value=f"{value.lat},{value.lon}")
    return Value(kind="quantity", value=format(Decimal(str(value)), "f"))


def read_date(text: str) -> str | None:
    """ISO 8601 at the precision that `text` has."""
    for form in _DATE_FORMS:
        if match := form.fullmatch(text.strip().lower()):
            month = match["month"] and (_MONTHS.get(match["month"]) or match["month"])
            try:
                whole = date(int(match["year"]), int(month or 1), int(match["day"] or 1)).isoformat()
            except ValueError:
                return None
            return whole[: 10 if match["day"] else 7 if month else 4]
    return None


def show_value(value: Value) -> str:
    return f"{value.value} {value.unit}" if value.unit else value.value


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
