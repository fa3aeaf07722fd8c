"""Numbers and quantities as people write them."""

import re
from decimal import Decimal, localcontext

from livingkb_contracts.diffs.sources import DecimalMark
from livingkb_contracts.knowledge.claims import Value
from livingkb_english.spellings import spellings
from livingkb_knowledge.values.measures import conversions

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
    if text[:3] in spellings().currency_codes:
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


def is_known_unit(unit: str | None) -> bool:
    """Any words may follow a number, but only these make a column one of quantities: not "3 Mill Lane"."""
    words = spellings()
    is_money = unit in words.currency_codes or re.fullmatch(CURRENCY, unit or "")
    return bool(unit is None or is_money or unit in words.attached_units or unit in conversions())


def _scale_and_unit(rest: str, currency: str | None) -> tuple[int, str | None] | None:
    words = spellings()
    first, _, after = rest.strip().partition(" ")
    scales = words.scales | words.money_scales if currency else words.scales
    scale = scales.get(first.lower(), 0)
    unit = after if scale else rest.strip()
    if currency:
        return None if unit else (scale, currency)
    if unit and not scale and not rest.startswith(" ") and unit not in words.attached_units:
        return None
    return scale, unit or None


def _scaled(number: str, power: int) -> str:
    with localcontext(prec=_ENOUGH_DIGITS):
        return format(Decimal(number).scaleb(power), "f")
