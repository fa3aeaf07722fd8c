"""The repository of diffs: safe updates of each one's record, and the blobs of its parts and review."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Collection, Mapping
from typing import TypeVar, Unpack

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.findings import CorrectedValue, Link, Suggestions
from livingkb_contracts.diffs.parts import SourcePart
from livingkb_contracts.diffs.proposals import ProposedPart
from livingkb_contracts.diffs.review import ClaimView, Review, StatementView, Status
from livingkb_contracts.errors import NotFound
from livingkb_contracts.knowledge.claims import Evidence
from livingkb_contracts.messages import Committed
from livingkb_knowledge.decisions.corrections import with_corrections
from livingkb_store.records.blobs import BlobList
from livingkb_store.records.diff_record import Details, DiffRecord
from livingkb_store.records.lifecycle import Event, advance
from livingkb_store.records.port import Records

logger = logging.getLogger(__name__)

V = TypeVar("V", bound=Model)


class Adjustments(Model):
    """What changed when a diff's parts were seen together: links, by ref, and the ids of items not shown."""

    revision: int
    links: dict[str, Link]
    hidden: list[str] = []
    # The quotes of the hidden claims that take their sentences along.
    withdrawn_quotes: list[Evidence] = []
    # The ids of the items that, without those sentences, are as the source's last version had them.
    unchanged: list[str] = []


class Withdrawn(Model):
    """Stored claims that a diff ends; or, on the `restored` shelf, those that an edit brings."""

    claims: list[ClaimView]
    names: list[ClaimView]
    statements: list[StatementView]


class CorrectedParts(BlobList[ProposedPart]):
    """A diff's proposal, with a claim beside each one that a reviewer has corrected."""

    def __init__(self, records: Records, values: Mapping[str, CorrectedValue], *name: object) -> None:
        super().__init__(records, ProposedPart, *name)
        self._values = values

    async def get(self, number: int) -> ProposedPart:
        return with_corrections(await super().get(number), self._values)

    async def read_as(self, model: type[V]) -> AsyncIterator[V]:
        async for part in super().read_as(ProposedPart):
            whole = with_corrections(part, self._values)
            yield model.from_json(whole.to_json(), "ignore")


class DiffRepository:
    def __init__(self, records: Records) -> None:
        self.records = records
        # Set when this process stores a state change that owes messages; the outbox waits on it.
        self.indebted = asyncio.Event()

    async def save(self, record: DiffRecord, was: Status | None = None) -> bool:
        saved = await self.records.save(record)
        if saved and record.status != was:
            about = {"diff_id": record.diff_id, "trace_id": record.trace_id, "status": record.status}
            logger.info("diff %s is %s", record.diff_id, record.status, extra={"about": about})
        if saved and record.owed:
            self.indebted.set()
        return saved

    async def all(
        self, statuses: Collection[Status], source_id: str | None = None
    ) -> AsyncIterator[DiffRecord]:
        after = ""
        while found := await self.records.find(statuses, source_id=source_id, after=after, limit=200):
            for record in found:
                yield record
            after = found[-1].order

    async def get(self, diff_id: str) -> DiffRecord:
        record = await self.records.get(diff_id)
        if record is None:
            raise NotFound(f'there is no diff "{diff_id[:200]}"')
        return record

    async def version(self, source_id: str, version: int) -> DiffRecord:
        record = await self.records.version(source_id, version)
        if record is None:
            raise NotFound(f'the records have no version {version} of "{source_id[:200]}"')
        return record

    async def update(self, diff_id: str, change: Callable[[DiffRecord], DiffRecord | None]) -> DiffRecord:
        """Save what `change` returns, if anything. It is asked again whenever another writer came first."""
        while True:
            record = await self.get(diff_id)
            changed = change(record)
            if changed is None:
                return record
            changed = changed.model_copy(update={"serial": record.serial + 1})
            if await self.save(changed, record.status):
                return changed

    async def advance(
        self, diff_id: str, event: Event, *, attempt: int | None = None, **details: Unpack[Details]
    ) -> DiffRecord:
        """Nothing happens if the event does not apply to the diff's status, or is about another `attempt`."""
        return await self.update(
            diff_id, lambda now: advance(now, event, **details) if attempt in (None, now.attempt) else None
        )

    def source_parts(self, content_id: str | None) -> BlobList[SourcePart]:
        return BlobList(self.records, SourcePart, "source", content_id)

    def suggestions(self, request_digest: str) -> BlobList[Suggestions]:
        return BlobList(self.records, Suggestions, "llm", request_digest)

    def proposals(self, diff_id: str, attempt: int) -> BlobList[ProposedPart]:
        return BlobList(self.records, ProposedPart, "proposed", diff_id, attempt)

    def parts(self, record: DiffRecord, *, as_reviewed: bool = False) -> BlobList[ProposedPart]:
        """The proposals of the diff's present attempt, with its reviewers' corrections."""
        if values := record.corrected_values(as_reviewed=as_reviewed):
            return CorrectedParts(self.records, values, "proposed", record.diff_id, record.attempt)
        return self.proposals(record.diff_id, record.attempt)

    def review(self, diff_id: str, digest: str | None) -> BlobList[Review]:
        return BlobList(self.records, Review, "review", diff_id, digest)

    def adjustments(self, diff_id: str, digest: str | None) -> BlobList[Adjustments]:
        return BlobList(self.records, Adjustments, "corrections", diff_id, digest)

    def withdrawn(self, diff_id: str, digest: str | None) -> BlobList[Withdrawn]:
        return BlobList(self.records, Withdrawn, "withdrawn", diff_id, digest)

    def restored(self, diff_id: str, digest: str | None) -> BlobList[Withdrawn]:
        return BlobList(self.records, Withdrawn, "restored", diff_id, digest)

    def announcements(self, diff_id: str) -> BlobList[Committed]:
        return BlobList(self.records, Committed, "committed", diff_id)
