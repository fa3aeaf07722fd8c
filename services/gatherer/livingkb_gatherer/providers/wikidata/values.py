"""Wikibase's data values, as the fields of a Fact."""

import re
from collections.abc import Mapping
from typing import Any

from livingkb_contracts.knowledge.cards import Coordinates
from livingkb_english.dates import read_date
from livingkb_english.numbers import ordinal

_TIME = re.compile(r"([+-])(\d+)-(\d\d)-(\d\d)T")
_DAY, _MONTH, _YEAR, _DECADE, _CENTURY = 11, 10, 9, 8, 7
_JULIAN, _EARTH = "Q1985786", "Q2"


def referred_to(snak: Any) -> str | None:
    """The item whose label the value needs: itself, or its unit."""
    kind, value = _unwrapped(snak)
    if kind == "wikibase-entityid":
        return str(value.get("id") or f"Q{value['numeric-id']}")
    return _last_step(value["unit"]) if kind == "quantity" and value["unit"] != "1" else None


def spelled(snak: Any, labels: Mapping[str, str]) -> str | Coordinates | None:
    """None for "no value", "unknown value", and what cannot be said without losing its meaning."""
    kind, value = _unwrapped(snak)
    other = referred_to(snak)
    if other and other not in labels:
        return None
    match kind:
        case "wikibase-entityid":
            return labels[other or ""]
        case "quantity":
            return f"{value['amount'].removeprefix('+')} {labels.get(other or '', '')}".strip()
        case "time":
            return _time(value)
        case "globecoordinate" if _last_step(value.get("globe") or _EARTH) == _EARTH:
            return Coordinates(lat=value["latitude"], lon=value["longitude"])
        case "monolingualtext" | "string":
            return str(value if kind == "string" else value["text"]).strip() or None
    return None


def bound(snak: Any) -> str | None:
    """A qualifier's time, if a period can begin or end with it."""
    kind, value = _unwrapped(snak)
    if kind != "time":
        return None
    is_julian = _last_step(value["calendarmodel"]) == _JULIAN
    return read_date(
        _time(value | {"precision": min(value["precision"], _YEAR)} if is_julian else value) or ""
    )


def _time(value: Any) -> str | None:
    """Wikibase pads every time to a day, so only `precision` tells which digits mean anything."""
    match, precision = _TIME.match(value["time"]), value["precision"]
    if match is None or precision < _CENTURY:
        return None
    year, era = int(match[2]), " BCE" * (match[1] == "-")
    if precision == _CENTURY:
        return f"{ordinal((year + 99) // 100)} century{era}"
    if precision == _DECADE:
        return f"{year // 10}0s{era}"
    if era:
        return f"{year}{era}"
    day = f"{year:04}-{match[3]}-{match[4]}"[: 10 if precision >= _DAY else 7 if precision == _MONTH else 4]
    day = day.removesuffix("-00").removesuffix("-00")
    # An ISO date is Gregorian, and would be days off.
    return f"{day} (Julian)" if "-" in day and _last_step(value["calendarmodel"]) == _JULIAN else day


def _unwrapped(snak: Any) -> tuple[str | None, Any]:
    wrapped = snak.get("datavalue") or {}
    return wrapped.get("type"), wrapped.get("value")


def _last_step(address: str) -> str:
    return address.rpartition("/")[2]
