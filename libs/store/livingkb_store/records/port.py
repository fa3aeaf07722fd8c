"""The port for what is not knowledge: the state of each diff, write-once shelves of its parts, and gaps."""

import json
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple, Protocol

from pydantic import Field

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.findings import CorrectedValue
from livingkb_contracts.diffs.review import Counts, Decision, Failure, Kind, Review, Signature, Status
from livingkb_contracts.diffs.sources import FileOptions
from livingkb_contracts.errors import WrongState
from livingkb_contracts.knowledge.claims import Source
from livingkb_contracts.queries.gaps import Unanswered

# The messages that a state change owes the bus. They are built from the record when they are sent.
Owed = Literal["parts", "relink", "decision", "committed"]


class DiffRecord(Model):
    diff_id: str
    # Each save raises it by one, which is how a save notices that another came first.
    serial: int = 1
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    status: Status
    owed: Owed | None = None
    kind: Kind = "source"
    submitted_by: str | None = None
    requested_by: str | None = Field(default=None, exclude_if=lambda name: name is None)
    reason: str | None = None
    # Propose again what reviewers turned down in earlier versions of the source.
    reconsider: bool = False
    # Of a re-extraction: the revision of the ontology for which the stored source is read again.
    reextracted_for: int | None = None
    # None for a message that could not be read. Version 0 is a submission that intake set aside.
    source: Source | None = None
    # Of a file: what it was read with, its title if one was given, and the sources that it resembles.
    options: FileOptions | None = None
    given_title: str | None = None
    resembles: list[str] = []
    producer_version: int | None = None
    content_id: str | None = None
    parts: int = 0
    attempt: int = 1
    traceparent: str | None = None
    digest: str | None = None
    counts: Counts = Field(default_factory=Counts)
    # By attempt, and never overwritten.
    decisions: dict[int, Decision] = {}
    signatures: dict[int, Signature] = {}
    # By attempt too. Those of an approval that went stale hold in the attempts after it.
    corrected: dict[int, list[CorrectedValue]] = {}
    # False for a decision in format 1, where an exclusion left its passage and a conflict took it whole.
    by_sentence: bool = False
    # Of a diff that had failed, and may have been approved before that.
    rejection: tuple[Decision, Signature] | None = None
    error: Failure | None = None
    revision: int | None = None
    undone_by: str | None = None
    purged: bool = False
    # The last attempt that the purge of another diff cut short. What comes in for it is not kept.
    cut_short: int = 0

    @property
    def decision(self) -> Decision | None:
        return self.decisions.get(self.attempt)

    @property
    def silenced(self) -> set[str]:
        """What the decision excludes together with its sentences."""
        decision = self.decision
        return (
            set(decision.exclude) - set(decision.keep_sentences) if decision and self.by_sentence else set()
        )

    def amends(self, review: Review) -> bool:
        """Whether the decision corrects a value, or links a name otherwise than the diff did."""
        as_drawn = {question.id: question.suggested for question in review.link_questions}
        answers = dict(self.decision.resolutions if self.decision else {})
        for conflict in review.conflicts:
            answers.pop(conflict.id, None)
        return self.attempt in self.corrected or not answers.items() <= as_drawn.items()

    def corrected_values(self, *, as_reviewed: bool = False) -> dict[str, CorrectedValue]:
        """The last for each claim. `as_reviewed` leaves out those of this attempt's own decision."""
        attempts = sorted(each for each in self.corrected if not as_reviewed or each < self.attempt)
        return {value.claim_id: value for attempt in attempts for value in self.corrected[attempt]}

    def check_undoable(self) -> None:
        if self.purged or self.kind == "purge":
            raise WrongState(f"diff {self.diff_id} cannot be undone: its source was purged")
        if self.status != "committed":
            raise WrongState(f"diff {self.diff_id} is {self.status}; only a committed diff can be undone")
        if self.undone_by:
            raise WrongState(
                f"diff {self.diff_id} is undone already; to bring it back, undo {self.undone_by}"
            )

    @property
    def known_source(self) -> Source:
        if self.source is None:
            raise WrongState(f"the message behind diff {self.diff_id} could not be read")
        return self.source

    @property
    def signature(self) -> Signature | None:
        return self.signatures.get(self.attempt)

    @property
    def trace_id(self) -> str | None:
        return self.traceparent.split("-")[1] if self.traceparent else None

    @property
    def order(self) -> str:
        return f"{self.created:%Y%m%d%H%M%S%f}-{self.diff_id}"

    @property
    def version(self) -> int | None:
        return (self.source and self.source.version) or None


class GapRecord(Unanswered):
    key: str
    # The namesake that the asker chose, without which the question cannot be asked again.
    chosen_entity_id: str | None = None
    # The revision at which it last went unanswered, and the statements that were related to it then.
    revision: int = 0
    related_ids: tuple[str, ...] = ()


class Blob(NamedTuple):
    shelf: str
    number: int
    body: bytes


class Records(Protocol):
    async def get(self, diff_id: str) -> DiffRecord | None: ...

    async def save(self, record: DiffRecord) -> bool:
        """Insert serial 1, or replace the serial before. False if that, or the source's version, is taken."""

    async def latest(self, source_id: str) -> DiffRecord | None:
        """The record of the source's highest version."""

    async def version(self, source_id: str, version: int) -> DiffRecord | None: ...

    async def find(
        self, statuses: Collection[Status], *, source_id: str | None = None, after: str = "", limit: int
    ) -> list[DiffRecord]:
        """Oldest first, from after the given `order`."""

    async def tally(self, statuses: Collection[Status]) -> dict[Status, int]:
        """A status that no diff has is left out."""

    async def owing(self, owed: Collection[Owed], limit: int) -> list[DiffRecord]: ...

    async def put(self, shelf: str, pages: Mapping[int, bytes]) -> None:
        """A page that is already there stays as it is."""

    async def page(self, shelf: str, number: int) -> bytes | None: ...

    async def count(self, shelf: str) -> int: ...

    async def pages(self, start: str, after: tuple[str, int] = ("", -1), *, limit: int) -> list[Blob]:
        """Of the shelves whose name begins with `start`, by shelf and number."""

    async def overwrite(self, page: Blob) -> None:
        """Replace a page if it is there. Only a purge and `visits` do that."""

    async def discard(self, start: str) -> int:
        """Delete all the shelves whose name begins with `start`, and return how many pages they had."""

    async def discard_shelf(self, shelf: str) -> int:
        """The same for the one with exactly that name."""

    async def compact(self) -> None:
        """Rid the files of deleted bytes, if the store has a way."""

    async def add_gaps(self, gaps: Collection[GapRecord]) -> int:
        """Add to each key's count, keeping when it was first asked. Return how many keys there are."""

    async def put_gap(self, gap: GapRecord) -> None:
        """Store it as it is, in the place of any with its key."""

    async def gaps(self, offset: int, limit: int) -> list[GapRecord]:
        """The most asked first, and of those the latest."""

    async def forget_gaps(self, keys: Collection[str]) -> None: ...


def indexed_fields(record: DiffRecord) -> dict[str, str | int | None]:
    """A record as an adapter stores it: whole in `body`, beside the fields that queries need."""
    return {
        "id": record.diff_id,
        "serial": record.serial,
        "position": record.order,
        "status": record.status,
        "owed": record.owed,
        "source_id": record.source.id if record.source else None,
        "version": record.version,
        "body": record.model_dump_json(),
    }


def gap_row(gap: GapRecord) -> dict[str, str | int]:
    """What adds up or is ordered by, beside the rest in `body`. The times sort as text."""
    times = {
        name: getattr(gap, name).isoformat(timespec="microseconds") for name in ("first_asked", "last_asked")
    }
    body = gap.model_dump_json(exclude={"key", "count", *times})
    return {"key": gap.key, "count": gap.count, "body": body, **times}


def gap_from(row: Mapping[str, Any]) -> GapRecord:
    return GapRecord.model_validate(json.loads(row["body"]) | dict(row), extra="ignore")
