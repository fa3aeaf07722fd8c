"""What a claim's period says of a time. A bound is only as precise as its source wrote it."""

from bisect import bisect_right
from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, NamedTuple

from livingkb_contracts.knowledge.claims import UNKNOWN_END, Claim, Value
from livingkb_contracts.ontology.model import Ontology, Property
from livingkb_english.word_lists import word_set
from livingkb_knowledge.conflicts.rules import is_hedged, is_qualified
from livingkb_knowledge.conflicts.slots import by_slot, slot_of
from livingkb_knowledge.names.normalize import words

_DAY = timedelta(days=1)


class Days(NamedTuple):
    first: date = date.min
    last: date = date.max

    def contains(self, other: "Days") -> bool:
        return self.first <= other.first and other.last <= self.last

    def before(self) -> "Days":
        return Days(last=max(self.first, date.min + _DAY) - _DAY)

    def after(self) -> "Days":
        return Days(first=min(self.last, date.max - _DAY) + _DAY)


def days_of(iso: str) -> Days:
    year, month, day = [*map(int, iso.split("-")), 0, 0][:3]
    last_month = month or 12
    return Days(
        date(year, month or 1, day or 1), date(year, last_month, day or monthrange(year, last_month)[1])
    )


def has_period(claim: Claim) -> bool:
    return bool(claim.valid_from or claim.valid_to)


def is_dated(claim: Claim) -> bool:
    """By its period, or by the year or day of its row."""
    return has_period(claim) or bool(claim.record and claim.record.time)


def is_said_to_be_over(claim: Claim) -> bool:
    """Its sources put it in the past without a date: "former", "was based in"."""
    return is_qualified(claim) and all(marks_the_past(item.qualifier or "") for item in claim.evidence)


def marks_the_past(qualifier: str) -> bool:
    """Whether it opens with a word that says that its claim is over, and not since when."""
    marks = word_set("$past_adjectives $past_adverbs was were once ex divorced until")
    return any(marks.intersection(words(remark)[:1]) for remark in qualifier.split(";"))


def implied_ends(claims: Sequence[Claim], declared: Property) -> dict[str, str]:
    """For claims that have no end, by id: the date by which another of them shows it to be over.

    They have one subject and property. That date is the end of the same value, the start of its denial or,
    if the property has `one` value, the start of a successor. It limits answers, and is never shown.
    Where values do not change over time, such a claim is a rival, and ends nothing.
    """
    dated = [claim for claim in claims if has_period(claim) and not is_hedged(claim)]
    if not (dated and declared.changes_over_time):
        return {}
    ends = {key: ending.valid_to or UNKNOWN_END for key, ending in endings(dated, claims, declared).items()}
    starts = sorted(
        (days_of(claim.valid_from).first, claim.valid_from, claim.id, claim)
        for claim in dated
        if claim.valid_from and (claim.negated or declared.one)
    )
    for claim in claims:
        if claim.asserted and claim.valid_from and not claim.valid_to:
            later = bisect_right(starts, days_of(claim.valid_from).last, key=lambda start: start[0])
            for _, start, _, other in map(starts.__getitem__, range(later, len(starts))):
                if (other.object == claim.object) == other.negated:
                    ends[claim.id] = _earlier(start, ends.get(claim.id, start))
                    break
    return ends


def _earlier(start: str, end: str) -> str:
    """What ended at an unknown date may have ended long before its successor began."""
    return end if end == UNKNOWN_END else min(start, end)


def endings(ended: Iterable[Claim], claims: Iterable[Claim], declared: Property) -> dict[str, Claim]:
    """For each of `claims` that has no end, by id: the first of `ended` that says the same and has one."""
    alike: dict[tuple[str, Value], list[Claim]] = defaultdict(list)
    for claim in ended if declared.changes_over_time else ():
        if claim.valid_to and claim.asserted and not is_hedged(claim):
            alike[claim.subject, claim.object].append(claim)
    found = {}
    for claim in claims if alike else ():
        if claim.asserted and not claim.valid_to:
            later = (other for other in alike[claim.subject, claim.object] if not _is_earlier(other, claim))
            if ending := min(later, key=lambda other: (other.valid_to, other.id), default=None):
                found[claim.id] = ending
    return found


def ended_among(claims: Sequence[Claim], ontology: Ontology) -> dict[str, Claim]:
    """The `endings` that are past, among claims of any subjects and properties."""
    ending = {slot_of(claim) for claim in claims if claim.valid_to and claim.property in ontology.properties}
    return {
        key: other
        for slot in by_slot(claim for claim in claims if slot_of(claim) in ending)
        for key, other in endings(slot, slot, ontology.properties[slot[0].property]).items()
        if has_ended(other)
    }


def _is_earlier(ended: Claim, claim: Claim) -> bool:
    """Is it another spell, before the claim's own? One who left in 2010 may have come back in 2015."""
    if not claim.valid_from:
        return False
    start = days_of(claim.valid_from)
    if end := known_end(ended):
        return days_of(end).first <= start.last
    return bool(ended.valid_from and days_of(ended.valid_from).last < start.first)


def known_end(claim: Claim) -> str | None:
    return None if claim.valid_to == UNKNOWN_END else claim.valid_to


def has_begun(claim: Claim) -> bool:
    return not claim.valid_from or days_of(claim.valid_from).first <= date.today()


def has_ended(claim: Claim, implied_end: str | None = None) -> bool:
    if (claim.valid_to or implied_end) == UNKNOWN_END:
        return True
    if claim.valid_to:
        return days_of(claim.valid_to).last < date.today()
    return implied_end is not None and days_of(implied_end).first <= date.today()


@dataclass(frozen=True)
class During:
    """Some time in these days. With an `edge`, the claim must begin or end in them."""

    days: Days
    edge: Literal["start", "end"] | None = None

    def holds(self, claim: Claim, implied_end: str | None = None) -> bool | None:
        """None if the claim's dates are missing, or too coarse to tell."""
        if not has_period(claim):
            time = claim.record and claim.record.time
            if not time or self.edge:
                return None
            claim = claim.model_copy(update={"valid_from": time, "valid_to": time})
        is_vague = (claim.valid_to or implied_end) == UNKNOWN_END
        last = None if is_vague else claim.valid_to or implied_end
        start, end = (bound and days_of(bound) for bound in (claim.valid_from, last))
        if (start and start.first > self.days.last) or (end and end.last < self.days.first):
            return False
        if self.edge:
            return self._holds_the_bound(claim.valid_from if self.edge == "start" else known_end(claim))
        # With no start, it is known to have held only at its end. With no end, it has lasted until today.
        begun_by = (start or end or Days()).last
        lasted_to = (end or start or Days()).first
        if is_vague or (is_said_to_be_over(claim) and not claim.valid_to):
            lasted_to = (start or Days()).first
        elif not end:
            lasted_to = max(lasted_to, date.today())
        elif not claim.valid_to:
            # No source says that it lasted into its successor's first year.
            lasted_to = end.before().last
        if not (start or end):
            return None
        return True if begun_by <= self.days.last and lasted_to >= self.days.first else None

    def _holds_the_bound(self, bound: str | None) -> bool | None:
        if bound is None or (days_of(bound) != self.days and days_of(bound).contains(self.days)):
            return None
        return self.days.contains(days_of(bound))

    def is_covered_by(self, claim: Claim) -> bool:
        """Whether it holds on every one of the days, as a denial must to make a No."""
        if self.edge or not claim.valid_from:
            return False
        start = days_of(claim.valid_from)
        last = claim.valid_from if claim.valid_to == UNKNOWN_END else claim.valid_to
        end = days_of(last) if last else Days(date.today(), date.today())
        return start == end == self.days or Days(start.last, end.first).contains(self.days)
