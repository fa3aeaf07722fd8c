"""A plan's time, to and from the form in which claims are tested against it."""

from datetime import date

from livingkb_answer.parse.times import When
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.queries.plan import At, Period, Plan
from livingkb_english.dates import read_date
from livingkb_knowledge.values.periods import Days, During, days_of


def when_of(plan: At) -> When:
    spans = (During(Days(_days(each.first).first, _days(each.last).last), each.edge) for each in plan.periods)
    return When(plan.time, tuple(spans))


def at_time(plan: Plan, when: When) -> At:
    periods = (
        Period(first=_iso(each.days.first), last=_iso(each.days.last), edge=each.edge) for each in when.spans
    )
    return At(of=plan, time=when.kind, periods=tuple(periods))


def _days(written: str | None) -> Days:
    if written is None:
        return Days()
    if (iso := read_date(written)) is None:
        raise InvalidInput(f'"{written[:200]}" is not a date')
    return days_of(iso)


def _iso(day: date) -> str | None:
    return None if day in (date.min, date.max) else day.isoformat()
