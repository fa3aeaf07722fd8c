"""The time that a question is about, and the question without it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Literal

from livingkb_answer.parse.vocabulary import grammar_words
from livingkb_english.dates import read_date
from livingkb_english.morphology import verb_stem
from livingkb_english.word_lists import word_list
from livingkb_knowledge.values.periods import Days, During, days_of

_DAY = r"\d\d?(?:st|nd|rd|th)?"


@dataclass(frozen=True)
class When:
    """`present` and `ever` are a question's tense alone. `earlier` is "What was…?" of what changes.

    `asked` is "When was…?", which wants the period itself.
    """

    kind: Literal["present", "ever", "now", "earlier", "dated", "asked"]
    # All of these must hold.
    spans: tuple[During, ...] = ()
    # The words before it, if it stood inside the question, where it may belong to any link of a chain.
    inner: str = ""

    @property
    def is_tense(self) -> bool:
        return self.kind in ("present", "ever")


PRESENT, EVER, NOW, EARLIER = When("present"), When("ever"), When("now"), When("earlier")
ASKED = When("asked")
_UNDATED = {"now": NOW, "former": EARLIER, "asked": ASKED}


@dataclass(frozen=True)
class Timed:
    rest: str
    when: When
    # The words that gave the time.
    written: str


def times_in(question: str) -> Iterator[Timed]:
    """Each phrase that may be the question's time. It may be a value or part of a name instead."""
    for kind, pattern in _patterns():
        for match in pattern.finditer(question):
            before, after = question[: match.start()].rstrip(" ,"), question[match.end() :].lstrip(" ,")
            rest = f"{before} {after}".strip() if after.strip("?.! ") else before + after
            dates = [day for text in match.groups() if (day := read_date(text))]
            if kind in _UNDATED:
                yield Timed(rest, _UNDATED[kind], match[0])
            elif len(dates) == len(match.groups()):
                spans = _spans(kind, days_of(dates[0]), days_of(dates[-1]), event=_tells_of_an_event(rest))
                when = When("dated", spans, inner=before if after.strip("?.! ") else "")
                yield Timed(_as_a_state(rest), when, match[0])


def _as_a_state(question: str) -> str:
    """Who became CEO in a year is who was CEO, starting then."""
    return re.sub(r"\bbecame\b", "was", question)


def _spans(kind: str, first: Days, last: Days, *, event: bool) -> tuple[During, ...]:
    match kind:
        case "since" if not event:
            return During(first), During(Days(date.today(), date.today()))
        case "since":
            return (During(Days(first.first), "start"),)
        case "until":
            return (During(first, "end"),)
        case "from_to" if not event:
            return During(first), During(last)
    whole = Days(min(first.first, last.first), max(first.last, last.last))
    days = whole.before() if kind == "before" else whole.after() if kind == "after" else whole
    return (During(days, "start" if event else None),)


def _tells_of_an_event(question: str) -> bool:
    """Whom she married in 1900 is not whom she was married to then."""
    events = set(map(verb_stem, grammar_words().events))
    is_state = any(state in question for state in grammar_words().states)
    return not is_state and any(verb_stem(word) in events for word in re.findall(r"\b[a-z]+", question))


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    month = rf"(?:{'|'.join(name[:3] for name in word_list('$months'))})[a-z]*\.?,? "
    dated = rf"(?:the year |the )?((?:{_DAY} (?:of )?)?(?:{month}(?:{_DAY},? )?)?[12]\d{{3}}(?:-\d\d){{0,2}})"
    return [
        (
            kind,
            re.compile(rf"(?<!\w)(?:{'|'.join(phrases).replace('{date}', dated)})(?![\w-])", re.IGNORECASE),
        )
        for kind, phrases in grammar_words().times.items()
    ]
