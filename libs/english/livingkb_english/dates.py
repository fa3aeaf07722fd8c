"""Dates as people write them."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cache

from livingkb_contracts.diffs.sources import DateOrder
from livingkb_english.word_lists import word_list, word_set

_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?"
_MONTH = r"(?P<month>[a-z]+)\.?"
_YEAR = r"(?P<year>\d{4}|[1-9]\d\d)"
_FORMS = [
    re.compile(form, re.ASCII)
    for form in (
        r"(?P<year>\d{4})(?:-(?P<month>\d\d))?",
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?|[a-z]+)(?P=mark)(?P<day>\d\d?)",
        rf"(?:{_DAY} (?:of )?)?{_MONTH},? {_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        r"(?:(?P<day>\d\d?)[-/])?(?P<month>[a-z]+)[-/](?P<year>\d{4})",
    )
]
_LAST_BARE_YEAR = 2199
_IN_DIGITS = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})", re.ASCII)
_FIRST_WORD = re.compile(r"([a-z]+)\.?,? (?:the )?")
_TIME = re.compile(
    r"(?:T|,? )\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt|[+-]\d\d:?\d\d))?$", re.IGNORECASE
)


def read_date(text: str, order: DateOrder | None = None) -> str | None:
    """ISO 8601 at the precision that `text` has. 01/02/2024 is a date only if `order` is given."""
    text = " ".join(text.lower().split())
    if (first := _FIRST_WORD.match(text)) and first[1] in word_set("$weekdays $weekday_abbreviations"):
        text = text[first.end() :]
    if readings := date_readings(text):
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        return readings[order] if order else None
    for form in _FORMS:
        if match := form.fullmatch(text):
            return _iso(match["year"], match["month"], match.groupdict().get("day"))
    return None


def date_in(text: str, order: DateOrder | None = None) -> str | None:
    """As `read_date`, for a value. Alone, a number such as 9500 is a code or a count of days, and no year.

    Nor is 9999-12-31 a date: databases write it for "never".
    """
    day = read_date(without_time(text), order)
    last = _LAST_BARE_YEAR if text.strip().isdigit() else date.max.year - 1
    return day if day and int(day[:4]) <= last else None


def date_readings(text: str) -> dict[DateOrder, str]:
    """What a date in digits, with its year last, means in each order in which it is a date at all."""
    match = _IN_DIGITS.fullmatch(text)
    if match is None:
        return {}
    first, _, second, year = match.groups()
    readings: dict[DateOrder, str | None] = {
        "dmy": _iso(year, second, first),
        "mdy": _iso(year, first, second),
    }
    return {order: day for order, day in readings.items() if day}


def without_time(text: str) -> str:
    """Without a closing time of day, such as "T09:30:00Z" or ", 4:15 pm"."""
    return _TIME.sub("", text)


@cache
def month_numbers() -> Mapping[str, int]:
    """By each month's name and abbreviations, in small letters."""
    numbers = {name[:3]: number for number, name in enumerate(word_list("$months"), start=1)}
    return {form: numbers[form[:3]] for form in word_list("$months $month_abbreviations")}


def _iso(year: str, month: str | None, day: str | None) -> str | None:
    try:
        number = month_numbers().get(month or "") or int(month or 1)
        whole = date(int(year), number, int(day or 1)).isoformat()
    except ValueError:
        return None
    return whole[: 10 if day else 7 if month else 4]
