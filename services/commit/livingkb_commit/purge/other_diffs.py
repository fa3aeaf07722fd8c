"""The diffs of other sources, and of later versions, which may have shown what a purge erases."""

import asyncio
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from livingkb_commit.purge.redaction import Redactor
from livingkb_contracts.base import Model
from livingkb_contracts.diffs.parts import SourcePart
from livingkb_contracts.diffs.proposals import ProposedPart
from livingkb_contracts.diffs.review import EDITS, Review
from livingkb_contracts.messages import Committed
from livingkb_planning.purge.exclusive_claims import Losses
from livingkb_store.graph.reader import GraphReader
from livingkb_store.records.blobs import pack, unpack
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import Adjustments, DiffRepository, Withdrawn
from livingkb_store.records.lifecycle import advance
from livingkb_store.records.port import Blob
from livingkb_store.records.tombstones import announcements_of, pages_under, shelves_of
from livingkb_store.records.workspace import Workspace

_PAGES: dict[str, tuple[type[Model], Callable[[Redactor, Any], Model]]] = {
    "source": (SourcePart, Redactor.source_part),
    "proposed": (ProposedPart, Redactor.proposed),
    "review": (Review, Redactor.review),
    "corrections": (Adjustments, Redactor.adjustments),
    "withdrawn": (Withdrawn, Redactor.withdrawn),
    "restored": (Withdrawn, Redactor.withdrawn),
    "committed": (Committed, Redactor.announcement),
}


@dataclass(frozen=True)
class OtherDiffs:
    reader: GraphReader
    diff_repo: DiffRepository
    losses: Losses

    async def redact(self, record: DiffRecord) -> None:
        """A diff that is still open gets a new attempt first, so that nobody decides on a redacted one."""
        awaits_steps = record.status == "approved" or (record.status == "failed" and bool(record.decision))
        done = await self.reader.revisions_of(record.diff_id, record.attempt) if awaits_steps else []
        redactor = Redactor(self.losses, keep_ids=bool(done) and not done[-1].last)
        is_open = record.status in ("received", "pending") or (awaits_steps and not done)
        redraw = is_open and await self._is_stale(record, redactor)
        record = await self.diff_repo.update(record.diff_id, partial(_redacted_record, redactor, redraw))
        for attempt in range(1, record.attempt + (record.status != "received")):
            await Workspace(self.diff_repo.records, record.diff_id, attempt).discard()
        async for page in self._changed(record, redactor):
            await self.diff_repo.records.overwrite(page)

    async def _is_stale(self, record: DiffRecord, redactor: Redactor) -> bool:
        # Parts that are on their way may have been linked before the purge. And a later version of the source
        # was shown as a change to what is now gone.
        if record.status == "received" or record.known_source.id == self.losses.purge.id:
            return True
        return redactor.titled(record.known_source, record.kind) != record.source or bool(
            await anext(self._changed(record, redactor), None)
        )

    async def _changed(self, record: DiffRecord, redactor: Redactor) -> AsyncIterator[Blob]:
        async for page in self._pages(record):
            if changed := await asyncio.to_thread(_redacted, page, redactor):
                yield changed

    async def _pages(self, record: DiffRecord) -> AsyncIterator[Blob]:
        records = self.diff_repo.records
        # Only these kinds hold stored ids in what was submitted.
        starts = [f"source/{record.content_id}"] if record.kind in (*EDITS, "ontology") else []
        if record.source != self.losses.purge:  # Its own notes name only what stays.
            starts += shelves_of(record.diff_id)
        for start in starts:
            async for page in pages_under(records, start):
                yield page
        shelf = announcements_of(record.diff_id)
        for number in range(await records.count(shelf)):
            if body := await records.page(shelf, number):
                yield Blob(shelf, number, body)


def _redacted(page: Blob, redactor: Redactor) -> Blob | None:
    model, redact = _PAGES[page.shelf.partition("/")[0]]
    before = unpack(model, page.body)
    after = redact(redactor, before)
    return None if after == before else page._replace(body=pack(after))


def _redacted_record(redactor: Redactor, redraw: bool, record: DiffRecord) -> DiffRecord | None:
    source, error = record.source, record.error
    redacted = record.edited(
        source=source and redactor.titled(source, record.kind),
        reason=record.reason and redactor.text(record.reason),
        error=error and error.model_copy(update={"reason": redactor.text(error.reason)}),
        decisions={number: redactor.decision(made) for number, made in record.decisions.items()},
        rejection=record.rejection and (redactor.decision(record.rejection[0]), record.rejection[1]),
    )
    if redraw:
        redacted = advance(redacted, "cut_short", cut_short=record.attempt) or redacted
    return None if redacted == record else redacted
