"""What the KB rests on, and how it came to be as it is."""

from datetime import datetime

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import ClaimView, Kind
from livingkb_contracts.knowledge.claims import Source


class SourceEntry(Source):
    """A source's version in force, and the commit that made it so."""

    diff_id: str
    kind: Kind
    revision: int
    time: datetime


class Event(Model):
    """One commit. In a card's history, `added` and `withdrawn` hold what it did to that card."""

    diff_id: str
    kind: Kind
    revision: int
    time: datetime
    source_id: str | None
    title: str | None
    submitted_by: str | None
    reason: str | None
    decided_by: str | None
    note: str | None
    undone_by: str | None
    added: list[ClaimView] = []
    withdrawn: list[ClaimView] = []
    # The first few changes such as "Calder Mill: founded 1874 → 1875", then a count of the rest.
    changes: list[str] = []
