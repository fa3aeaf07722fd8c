"""The records, typed: safe updates of a diff's state, and the shelves that hold its parts."""

import asyncio
import logging
import sys
import zlib
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping
from typing import Any, Generic, Literal, TypeVar

from livingkb_contracts.base import Model, batched
from livingkb_contracts.diffs.findings import CorrectedValue, Link, Suggestions
from livingkb_contracts.diffs.parts import SourcePart
from livingkb_contracts.diffs.review import ClaimView, Review, StatementView, Status
from livingkb_contracts.errors import NotFound
from livingkb_contracts.knowledge.claims import Evidence
from livingkb_contracts.messages import Committed, Proposed
from livingkb_knowledge.decisions.corrections import with_corrections
from livingkb_store.records.port import DiffRecord, Records

logger = logging.getLogger(__name__)

M = TypeVar("M", bound=Model)
V = TypeVar("V", bound=Model)

_PAGES_PER_WRITE = 20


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


class BlobList(Generic[M]):
    """Numbered pages, each written once."""

    def __init__(self, records: Records, model: type[M], *name: object) -> None:
        self._records, self._model, self._name = records, model, "/".join(map(str, name))

    async def put(self, number: int, page: M) -> None:
        await self._records.put(self._name, {number: pack(page)})

    async def fill(self, packed_pages: Iterable[bytes]) -> None:
        for batch in batched(enumerate(packed_pages), _PAGES_PER_WRITE):
            await self._records.put(self._name, dict(batch))

    async def get(self, number: int) -> M:
        return self._unpack(await self.packed(number))

    async def packed(self, number: int) -> bytes:
        packed = await self._records.page(self._name, number)
        if packed is None:
            raise NotFound(f"the records have no page {number} of {self._name}")
        return packed

    async def whole(self) -> list[M]:
        """For a shelf of small pages: all of them, in one read."""
        found = await self._records.pages(self._name, limit=sys.maxsize)
        return [self._unpack(page.body) for page in found if page.shelf == self._name]

    async def has(self, number: int) -> bool:
        return await self._records.page(self._name, number) is not None

    async def count(self) -> int:
        return await self._records.count(self._name)

    def __aiter__(self) -> AsyncIterator[M]:
        return self.read_as(self._model)

    async def read_as(self, model: type[V]) -> AsyncIterator[V]:
        """`model` has some of the fields of a page, or all."""
        extra: Literal["ignore"] | None = None if model is self._model else "ignore"
        for number in range(await self.count()):
            yield model.model_validate_json(zlib.decompress(await self.packed(number)), extra=extra)
            # A read from SQLite never gives way, and a long shelf would keep questions waiting.
            await asyncio.sleep(0.001)

    def _unpack(self, packed: bytes) -> M:
        return self._model.model_validate_json(zlib.decompress(packed))


class CorrectedParts(BlobList[Proposed]):
    """A diff's proposal, with a claim beside each one that a reviewer has corrected."""

    def __init__(self, records: Records, values: Mapping[str, CorrectedValue], *name: object) -> None:
        super().__init__(records, Proposed, *name)
        self._values = values

    async def get(self, number: int) -> Proposed:
        return with_corrections(await super().get(number), self._values)

    async def read_as(self, model: type[V]) -> AsyncIterator[V]:
        async for part in super().read_as(Proposed):
            whole = with_corrections(part, self._values)
            yield model.model_validate_json(whole.model_dump_json(), extra="ignore")


def pack(page: Model) -> bytes:
    return zlib.compress(page.model_dump_json().encode(), level=1)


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

    async def update(
        self, diff_id: str, change: Callable[[DiffRecord], Mapping[str, Any] | None]
    ) -> DiffRecord:
        """Apply the fields that `change` returns, asking it again whenever another writer came first."""
        while True:
            record = await self.get(diff_id)
            fields = change(record)
            if fields is None:
                return record
            changed = record.model_copy(update={**fields, "serial": record.serial + 1})
            if await self.save(changed, record.status):
                return changed

    def source_parts(self, content_id: str | None) -> BlobList[SourcePart]:
        return BlobList(self.records, SourcePart, "source", content_id)

    def suggestions(self, request_digest: str) -> BlobList[Suggestions]:
        return BlobList(self.records, Suggestions, "llm", request_digest)

    def proposals(self, diff_id: str, attempt: int) -> BlobList[Proposed]:
        return BlobList(self.records, Proposed, "proposed", diff_id, attempt)

    def parts(self, record: DiffRecord, *, as_reviewed: bool = False) -> BlobList[Proposed]:
        """The proposals of the diff's present attempt, with its reviewers' corrections."""
        if values := record.corrected_values(as_reviewed=as_reviewed):
            return CorrectedParts(self.records, values, "proposed", record.diff_id, record.attempt)
        return self.proposals(record.diff_id, record.attempt)

    def review(self, diff_id: str, digest: str | None) -> BlobList[Review]:
        return BlobList(self.records, Review, "review", diff_id, digest)

    def corrections(self, diff_id: str, digest: str | None) -> BlobList[Adjustments]:
        return BlobList(self.records, Adjustments, "corrections", diff_id, digest)

    def withdrawn(self, diff_id: str, digest: str | None) -> BlobList[Withdrawn]:
        return BlobList(self.records, Withdrawn, "withdrawn", diff_id, digest)

    def restored(self, diff_id: str, digest: str | None) -> BlobList[Withdrawn]:
        return BlobList(self.records, Withdrawn, "restored", diff_id, digest)

    def announcements(self, diff_id: str) -> BlobList[Committed]:
        return BlobList(self.records, Committed, "committed", diff_id)
