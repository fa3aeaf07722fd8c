"""Whether a reply's values are the gold ones. It shares no code with the product's reading of values."""

import calendar
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal

# Each gold value is a list of its accepted spellings.
Gold = Sequence[Sequence[str]]

_MARKS = str.maketrans("\u2010\u2011\u2013\u2014\u2212\u2018\u2019\u201c\u201d", "-----''\"\"")
_NUMBER = re.compile(
    r"(?P<sign>[-+]?)(?:[a-z]{0,2}[$€£¥₹] ?)?"
    r"(?P<digits>(?:\d{1,3}(?:[, ]\d{3})+|\d+)(?:\.\d+)?|\.\d+)\.?"
    r"(?: ?(?P<scale>thousand|million|billion))?"
    r" ?(?P<unit>[%°$€£¥₹]?(?:[a-z][a-z/. ]*[23]?)?)"
)
_SCALES = {"thousand": 3, "million": 6, "billion": 9}
_MONTHS = {name.casefold() for name in (*calendar.month_name, *calendar.month_abbr) if name}
# Each way of writing a date, and the way to compare it at its precision.
_DATES = {
    "%Y-%m-%d": "%Y-%m-%d",
    **{
        written.replace("%B", month): compared
        for written, compared in {
            "%B %d %Y": "%Y-%m-%d",
            "%d %B %Y": "%Y-%m-%d",
            "%B %Y": "%Y-%m",
            "%B %d": "--%m-%d",
            "%d %B": "--%m-%d",
        }.items()
        for month in ("%B", "%b")
    },
}
# A whole number below this is never taken for a rounded fraction.
_LEAST_ROUNDED = 100


def matches(values: Sequence[str], gold: Gold) -> bool:
    """Are they equal as sets? Case and surrounding quotes are ignored, and numbers and dates go by value."""
    shown = {_plain(value) for value in values}
    wanted = [{_plain(spelling) for spelling in spellings} for spellings in gold]
    return (
        bool(shown)
        and all(any(value in each for each in wanted) or _any_same({value}, *wanted) for value in shown)
        and all(each & shown or _any_same(shown, each) for each in wanted)
    )


def _any_same(shown: set[str], *wanted: set[str]) -> bool:
    return any(_same_number(value, gold) for value in shown for each in wanted for gold in each)


def _plain(text: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(_MARKS).casefold().split()).strip("\"'")
    if any(map(str.isdigit, plain)):
        bare = re.sub(r"[,.]|(?<=\d)(?:st|nd|rd|th)\b", "", plain)
        for written, compared in _DATES.items():
            with suppress(ValueError):
                return datetime.strptime(bare, written).strftime(compared)
    return plain


def _same_number(shown: str, gold: str) -> bool:
    first, second = _NUMBER.fullmatch(shown), _NUMBER.fullmatch(gold)
    if not first or not second:
        return False
    shorter, longer = sorted((first["unit"].rstrip("."), second["unit"].rstrip(".")), key=len)
    if not longer.startswith(shorter) or longer in _MONTHS:
        return False
    given, wanted = _amount(first), _amount(second)
    decimals = len(first["digits"].partition(".")[2])
    rounded = not first["scale"] and (decimals > 0 or abs(given) >= _LEAST_ROUNDED)
    return given == wanted or (rounded and abs(given - wanted) <= Decimal("0.5").scaleb(-decimals))


def _amount(number: re.Match[str]) -> Decimal:
    digits = re.sub("[, ]", "", number["digits"])
    return Decimal(number["sign"] + digits).scaleb(_SCALES.get(number["scale"], 0))
