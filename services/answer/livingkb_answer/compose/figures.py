"""The numbers and times in a question."""

import re
from collections.abc import Iterator

from livingkb_answer.compose.terms import NumberTerm, Term, TimeTerm
from livingkb_answer.compose.vocabulary import vocabulary
from livingkb_contracts.queries.plan import Constant
from livingkb_english.dates import month_numbers, read_date
from livingkb_english.numbers import cardinals, quantity_readings
from livingkb_english.word_lists import word_table
from livingkb_knowledge.values.measures import is_known_unit

_ORDINAL = re.compile(r"(\d{1,4})(?:st|nd|rd|th)")
_DECADE = re.compile(r"(\d{3})0'?s")
_CENTURY = re.compile(r"(\d\d?)(?:st|nd|rd|th)[ -]century")
_YEARS = re.compile(r"([12]\d{3}) ?[-–] ?([12]\d{3})")
_QUARTER = re.compile(
    r"(?:q(?P<number>[1-4])|(?P<word>first|second|third|fourth) quarter)(?: of|,)? (?P<year>[12]\d{3})"
)
_SCALED = re.compile(r"thousand|illion|[$€£¥][\d.,]+ ?(?:m|bn?)\b", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=\d)k$", re.IGNORECASE)
_SORT_OF_TIME = re.compile(r"^(?:years?|month)(?: of)? ")
_IN_WORDS = re.compile(r"(?:an?|one) (?=[a-z]+$)")


def figures_in(written: str, start: int, end: int) -> Iterator[Term]:
    """What the stretch is, if all of it is a number or a time."""
    text = written.strip(" ?.!,;:\"'“”()#").lower()
    yield from _numbers(text, written.strip(" ?.!,;:\"'“”()#"), start, end)
    text = _SORT_OF_TIME.sub("", text)
    if iso := read_date(text):
        day = Constant(value=iso, kind="date")
        yield TimeTerm(start, end, 0, day, day)
    elif text in month_numbers():
        month = Constant(value=month_numbers()[text])
        yield TimeTerm(start, end, 0, month, month, "month")
    elif quarter := _QUARTER.fullmatch(text):
        number = int(quarter["number"] or vocabulary().ordinals.index(quarter["word"]) + 1)
        months = (f"{quarter['year']}-{month:02}" for month in (3 * number - 2, 3 * number))
        opening, closing = (Constant(value=month, kind="date") for month in months)
        yield TimeTerm(start, end, 0, opening, closing, "years")
    elif years := _years(text):
        first, last = (Constant(value=f"{year:04}", kind="date") for year in years)
        yield TimeTerm(start, end, 0, first, last, "years")


def _numbers(text: str, written: str, start: int, end: int) -> Iterator[NumberTerm]:
    first, _, rest = _IN_WORDS.sub("1 ", text).partition(" ")
    if text in vocabulary().ordinals:
        yield NumberTerm(start, end, 0, str(vocabulary().ordinals.index(text) + 1), is_ordinal=True)
    elif ordinal := _ORDINAL.fullmatch(text):
        yield NumberTerm(start, end, 0, ordinal[1], is_ordinal=True)
    elif first in cardinals() or rest in word_table("scales") or not text[:1].isalpha():
        spelled = f"{cardinals().get(first, first)} {rest}" if text[:1].isalpha() else written
        spelled = _THOUSANDS.sub(" thousand", spelled)
        value = quantity_readings(spelled).get("point")
        if value and is_known_unit(value.unit):
            yield NumberTerm(start, end, 0, value.value, value.unit, is_scaled=bool(_SCALED.search(spelled)))


def _years(text: str) -> tuple[int, int] | None:
    if decade := _DECADE.fullmatch(text):
        # "The 1800s" are a hundred years, but "the 2000s" ten.
        first = int(decade[1]) * 10
        return (first, first + (99 if first % 100 == 0 and first < 2000 else 9)) if first else None
    if (century := _CENTURY.fullmatch(text)) and int(century[1]):
        return int(century[1]) * 100 - 99, int(century[1]) * 100
    span = _YEARS.fullmatch(text)
    return (int(span[1]), int(span[2])) if span and span[1] < span[2] else None
