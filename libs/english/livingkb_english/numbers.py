"""Numbers and quantities as people write them."""

import re
from collections.abc import Mapping
from decimal import Decimal, localcontext
from functools import cache

from livingkb_contracts.diffs.sources import DecimalMark
from livingkb_contracts.knowledge.claims import Value
from livingkb_english.word_lists import word_list, word_set, word_table

CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩₽]"

_QUANTITY = re.compile(
    rf"(?P<sign>[-−])?(?:(?P<currency>{CURRENCY}) ?)?"
    r"(?P<digits>\d(?:[\d.,'’ ]{0,60}\d)?|\.\d{1,30})(?:[eE](?P<power>[+-]\d\d?))?"
    r"(?P<rest>[^\d()]*)"
)
_MARKS: dict[DecimalMark, tuple[str, str]] = {"point": (".", ","), "comma": (",", ".")}
_NUMBERS = {
    name: re.compile(
        rf"(?P<whole>0|[1-9]\d*|[1-9]\d{{0,2}}(?P<gap>[{gap}'’ ])\d{{3}}(?:(?P=gap)\d{{3}})*"
        # Lakhs and crores: 12,34,567.
        rf"|[1-9]\d?(?:{re.escape(gap)}\d\d)+{re.escape(gap)}\d{{3}}|)(?:[{mark}](?P<fraction>\d+))?"
    )
    for name, (mark, gap) in _MARKS.items()
}
_ASCII_DIGITS = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_ENOUGH_DIGITS = 200


def quantity_readings(text: str) -> dict[DecimalMark, Value]:
    """What `text` means with each decimal mark with which it is a quantity at all."""
    text = " ".join(text.translate(_ASCII_DIGITS).split())
    if text[:3] in word_set("$currency_codes"):
        text = f"{text[3:].strip()} {text[:3]}"
    match = _QUANTITY.fullmatch(text)
    if match is None or (ending := _scale_and_unit(match["rest"], match["currency"])) is None:
        return {}
    scale, unit = ending
    readings = {}
    for mark, form in _NUMBERS.items():
        if number := form.fullmatch(match["digits"]):
            plain = re.sub(r"\D", "", number["whole"]) + "." + (number["fraction"] or "")
            amount = _scaled(("-" if match["sign"] else "") + plain, scale + int(match["power"] or 0))
            readings[mark] = Value(kind="quantity", value=amount, unit=unit)
    return readings


def is_currency(unit: str) -> bool:
    """Whether it is a code such as "EUR" or a sign such as "US$"."""
    return unit in word_set("$currency_codes") or bool(re.fullmatch(CURRENCY, unit))


@cache
def cardinals() -> Mapping[str, int]:
    """The numbers below a hundred that are one word."""
    tens = zip(word_list("$thirty_to_ninety"), range(30, 100, 10), strict=True)
    return {word: number for number, word in enumerate(word_list("$one_to_twenty"), start=1)} | dict(tens)


def ordinal(number: int) -> str:
    """In digits: "21st"."""
    endings = {} if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def _scale_and_unit(rest: str, currency: str | None) -> tuple[int, str | None] | None:
    first, _, after = rest.strip().partition(" ")
    scales = {**word_table("scales"), **word_table("money_scales")} if currency else word_table("scales")
    scale = scales.get(first.lower(), 0)
    unit = after if scale else rest.strip()
    if currency:
        return None if unit else (scale, currency)
    if unit and not scale and not rest.startswith(" ") and unit not in word_set("$attached_units"):
        return None
    return scale, unit or None


def _scaled(number: str, power: int) -> str:
    with localcontext(prec=_ENOUGH_DIGITS):
        return format(Decimal(number).scaleb(power), "f")
