"""The port for what is not knowledge: the state of each diff, and write-once shelves of its parts."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Literal, Protocol

from pydantic import Field

from livingkb_contracts.base import Model
from livingkb_contracts.claims import Source
from livingkb_contracts.diffs import Counts, Decision, Failure, Status

# The messages that a state change owes the bus. They are built from the record when they are sent.
Owed = Literal["parts", "relink", "decision", "committed"]


class DiffRecord(Model):
    diff_id: str
    # Each save raises it by one, which is how a save notices that another came first.
    serial: int = 1
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    status: Status
    owed: Owed | None = None
    # None for a message that could not be read. Version 0 is a submission that intake set aside.
    source: Source | None = None
    producer_version: int | None = None
    content_id: str | None = None
    parts: int = 0
    attempt: int = 1
    traceparent: str | None = None
    digest: str | None = None
    counts: Counts = Field(default_factory=Counts)
    # By attempt, and never overwritten.
    decisions: dict[int, Decision] = {}
    error: Failure | None = None
    revision: int | None = None

    @property
    def decision(self) -> Decision | None:
        return self.decisions.get(self.attempt)

    @property
    def order(self) -> str:
        return f"{self.created:%Y%m%d%H%M%S%f}-{self.diff_id}"

    @property
    def version(self) -> int | None:
        return (self.source and self.source.version) or None


class Records(Protocol):
    async def get(self, diff_id: str) -> DiffRecord | None: ...

    async def save(self, record: DiffRecord) -> bool:
        """Insert serial 1, or replace the serial before. False if that, or the source's version, is taken."""

    async def latest(self, source_id: str) -> DiffRecord | None:
        """The record of the source's highest version."""

    async def find(
        self, statuses: Collection[Status], *, source_id: str | None = None, after: str = "", limit: int
    ) -> list[DiffRecord]:
        """Oldest first, from after the given `order`."""

    async def owing(self, owed: Collection[Owed], limit: int) -> list[DiffRecord]: ...

    async def put(self, shelf: str, pages: Mapping[int, bytes]) -> None:
        """A page that is already there stays as it is."""

    async def page(self, shelf: str, number: int) -> bytes | None: ...

    async def count(self, shelf: str) -> int: ...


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
