"""Counting what a check examines, and keeping the first violations of each promise."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from livingkb_contracts.admin.audit import PROMISES, CheckReport, PromiseReport, Violation
from livingkb_contracts.errors import InvalidInput, NotFound, WrongState
from livingkb_contracts.package_data import bundled_yaml

# Of each kind, so that one fault that is everywhere hides no other.
MOST_LISTED = 20
FAULTS: dict[str, tuple[int, str]] = {
    code: (promise, message)
    for promise, faults in bundled_yaml(__package__, "faults.yaml").items()
    for code, message in faults.items()
}
_EXAMINED = {
    1: ("revisions", "approvals", "digests", "evidence opened", "evidence closed"),
    2: ("claims", "evidence", "quotes"),
    3: ("search keys", "excerpts", "declarations"),
    4: ("live evidence",),
    5: ("diffs", "submitted parts", "approved claims", "approved withdrawals", "purges"),
}
_PROMISE_OF = {what: promise for promise, things in _EXAMINED.items() for what in things}


class AuditPlace(NamedTuple):
    diff_id: str | None = None
    revision: int | None = None


NOWHERE = AuditPlace()


class AuditTally:
    def __init__(self) -> None:
        self._examined = dict.fromkeys(_PROMISE_OF, 0)
        self._found: Counter[str] = Counter()
        self._listed: list[Violation] = []
        self._notes: Counter[str] = Counter()
        # Notes that are whole sentences, and are not counted.
        self.advice: list[str] = []

    def examined(self, what: str, count: int = 1) -> None:
        self._examined[what] += count

    def found(self, code: str, place: AuditPlace = NOWHERE, item: str | None = None) -> None:
        self._found[code] += 1
        if self._found[code] <= MOST_LISTED:
            self._listed.append(Violation(code=code, message=FAULTS[code][1], item=item, **place._asdict()))

    def found_each(self, code: str, place: AuditPlace, items: Iterable[str]) -> None:
        for item in sorted(set(items)):
            self.found(code, place, item)

    def found_more(self, code: str, count: int) -> None:
        self._found[code] += count

    def note(self, about_diffs: str) -> None:
        self._notes[about_diffs] += 1

    @contextmanager
    def reading(self, place: AuditPlace, code: str = "unreadable") -> Iterator[None]:
        """Damaged data is a finding, and the check goes on with the rest."""
        try:
            yield
        except NotFound as error:
            self.found("parts_lost", place, str(error))
        except (ValueError, LookupError, zlib.error, InvalidInput, WrongState) as error:
            # The message could quote stored text.
            self.found(code, place, type(error).__name__)

    def report(self, revision: int) -> CheckReport:
        promises = [
            PromiseReport(
                number=number,
                promise=promise,
                examined={what: self._examined[what] for what in _EXAMINED[number]},
                violations=[each for each in self._listed if FAULTS[each.code][0] == number],
                total=sum(count for code, count in self._found.items() if FAULTS[code][0] == number),
            )
            for number, promise in PROMISES.items()
        ]
        notes = [f"{note}: {count:,}." for note, count in self._notes.items()] + self.advice
        return CheckReport(ok=not self._listed, revision=revision, promises=promises, notes=notes)
