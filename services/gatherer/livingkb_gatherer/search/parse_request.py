"""Reading a request for sources by the wording in `planning.yaml`."""

import re
from functools import cache
from typing import Any

from livingkb_contracts.base import Model
from livingkb_contracts.package_data import bundled_yaml
from livingkb_english.numbers import cardinals
from livingkb_english.word_lists import INDEFINITE_ARTICLES

_DEMANDING_PRIORITY = 0.6
_LISTED = re.compile(r'\s*(?:["“]([^"”]+)["”]|(.+?))\s*(?:[,;]\s*(?:and\s)?|\band\s|$)')


class _Wording(Model):
    courtesy: str
    seeking: str
    getting: str
    modifiers: str
    demanding: str
    things: str
    about: str
    priority: str
    trailing_count: str

    @property
    def number(self) -> str:
        return "|".join([r"\d{1,3}(?:,\d{3})+|\d+", *cardinals(), *INDEFINITE_ARTICLES])


@cache
def _wording() -> _Wording:
    return _Wording.model_validate(bundled_yaml(__package__, "planning.yaml"))


def read_request(request: str) -> dict[str, Any]:
    """Words that are not phrased as a request are one topic, whatever commas and "and"s they have."""
    words, fields = _wording(), dict[str, Any]()
    text = re.sub(r",? please$", "", " ".join(request.split()).rstrip(".?!"))
    match = re.search(words.priority, text, re.IGNORECASE)
    if match and (match["least"] or match["above"] or match["percent"] or "." in match["number"]):
        fields["min_priority"] = float(match["number"]) / (100 if match["percent"] else 1)
        text = text.replace(match[0], "")
    trailing = words.trailing_count.replace("NUMBER", words.number).replace("THINGS", words.things)
    if match := re.search(trailing, text, re.IGNORECASE):
        fields["max_sources"], text = _number(match["number"]), text[: match.start()]
    which, topics = _parted(text)
    if count := re.search(rf"\b(?:{words.number})\b(?! few)", which, re.IGNORECASE):
        fields.setdefault("max_sources", _number(count[0]))
    if re.search(words.demanding, which, re.IGNORECASE):
        fields.setdefault("min_priority", _DEMANDING_PRIORITY)
    return fields | {"domains": [topic for each in topics if (topic := each.strip(' ,;"“”'))]}


def _parted(text: str) -> tuple[str, list[str]]:
    """The words that say which and how many sources, and the topics."""
    words = _wording()
    verb = rf"{words.courtesy}(?:{words.seeking}|{words.getting})(?: me| us)? "
    which = rf"(?P<which>(?:(?:{words.modifiers}|{words.demanding}|{words.number}) )*)"
    listing = rf"(?:{words.things}) (?:{words.about}) (?P<topics>.*)"
    # Only after a verb may other words come between: "renewable energy sources for homes" is a topic.
    for form in (rf"{words.courtesy}{which}{listing}", rf"{verb}{which}(?:\S+ ){{0,3}}?{listing}"):
        if match := re.fullmatch(form, text, re.IGNORECASE):
            return match["which"], [quoted or bare for quoted, bare in _LISTED.findall(match["topics"])]
    if match := re.fullmatch(rf"{verb}{which}(?P<topic>.+) (?:{words.things})", text, re.IGNORECASE):
        return match["which"], [match["topic"]]
    return "", [re.sub(rf"^{words.courtesy}(?:{words.seeking})(?: me| us)? ", "", text, flags=re.IGNORECASE)]


def _number(text: str) -> int:
    if text.lower() in INDEFINITE_ARTICLES:
        return 1
    return cardinals().get(text.lower()) or int(text.replace(",", ""))
