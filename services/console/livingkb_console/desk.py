"""Everything that a curator can do, for the routes and the Python API alike."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic
from typing import BinaryIO, Self, get_args
from urllib.parse import quote, urlencode

from livingkb_console import decisions
from livingkb_console.curating import draft_of_change
from livingkb_console.listings import pages
from livingkb_contracts.diffs import (
    IN_PROGRESS,
    ClaimView,
    Decision,
    Diff,
    Item,
    Kind,
    Listing,
    Page,
    Progress,
    Receipt,
    Review,
    Status,
)
from livingkb_contracts.errors import NotFound
from livingkb_contracts.findings import Quarantined
from livingkb_contracts.messages import Message, Submitted
from livingkb_contracts.ontology import Ontology
from livingkb_contracts.parts import SourcePart
from livingkb_contracts.sources import FileOptions, Origin, Submission
from livingkb_documents.drafts import Draft, retraction_of
from livingkb_documents.formats import draft_of_file, draft_of_submission
from livingkb_runtime.intake import Cover, take_in
from livingkb_runtime.settings import Settings
from livingkb_runtime.telemetry import current_traceparent, span
from livingkb_store.ledger import Ledger
from livingkb_store.records import DiffRecord
from livingkb_store.snapshot import Graph
from livingkb_store.tombstones import Tombstones

_DIFFS_PER_PAGE = 100
_LONGEST_POLL_SECONDS = 0.25


@dataclass(frozen=True)
class Desk:
    graph: Graph
    ledger: Ledger
    limits: Settings
    # Who is at the desk, for the record.
    actor: str

    def acting_as(self, actor: str) -> Self:
        return replace(self, actor=actor)

    async def propose(self, draft: Draft, kind: Kind = "source", reason: str | None = None) -> Receipt:
        return await take_in(draft, self.ledger, Cover(kind, self.actor, reason))

    async def submit(self, submission: Submission) -> Receipt:
        return await self.propose(await asyncio.to_thread(draft_of_submission, submission, self.limits))

    async def submit_file(self, file: BinaryIO, name: str, origin: Origin, options: FileOptions) -> Receipt:
        draft = await asyncio.to_thread(draft_of_file, file, name, origin, options, self.limits)
        return await self.propose(draft)

    async def on_submitted(self, message: Submitted) -> list[Message]:
        """kb.submitted in. The outbox sends the parts."""
        if await Tombstones(self.ledger).set_aside(message.diff_id, message.source_id or "", message.version):
            return []
        if message.retract:
            draft = retraction_of(message.source_id or "")
        else:
            draft = await asyncio.to_thread(draft_of_submission, message, self.limits)
        kind: Kind = "retraction" if message.retract else "source"
        cover = Cover(kind, self.actor, diff_id=message.diff_id, producer_version=message.version)
        await take_in(draft, self.ledger, cover)
        return []

    async def retract(self, source_id: str, reason: str | None = None) -> Receipt:
        if await self.ledger.records.latest(source_id) is None:
            raise NotFound(f'there is no source "{source_id[:200]}"')
        return await self.propose(retraction_of(source_id), "retraction", reason)

    async def change_ontology(self, change: Ontology) -> Receipt:
        return await self.propose(await draft_of_change(change, self.graph, self.limits), "ontology")

    async def diff(self, diff_id: str, wait: float = 0) -> Diff:
        """With `wait`, hold on for up to that many seconds while the agents are at work on it."""
        deadline, pause = monotonic() + wait, 0.005
        while (record := await self.ledger.get(diff_id)).status in IN_PROGRESS and monotonic() < deadline:
            await asyncio.sleep(pause)
            pause = min(pause * 1.2, _LONGEST_POLL_SECONDS)
        return await self._view(record)

    async def diffs(self, statuses: Collection[Status] = (), after: str = "") -> Page[Diff]:
        found = await self.ledger.records.find(
            statuses or get_args(Status), after=after, limit=_DIFFS_PER_PAGE + 1
        )
        shown, following = found[:_DIFFS_PER_PAGE], None
        if len(found) > len(shown):
            following = "/v1/diffs?" + urlencode({"status": statuses, "after": shown[-1].order}, doseq=True)
        return Page[Diff](items=[await self._view(record) for record in shown], next=following)

    async def items(self, diff_id: str, listing: Listing, page: int = 0) -> Page[Item]:
        record, ontology = await self.ledger.get(diff_id), (await self.graph.snapshot()).ontology
        async for items, following in pages(record, listing, page, self.ledger, ontology):
            if items:
                path = f"/v1/diffs/{quote(diff_id)}/{listing}?page={following}" if following else None
                return Page[Item](items=list(items), next=path)
        return Page[Item](items=[])

    async def source_part(self, diff_id: str, page: int) -> Page[SourcePart]:
        record = await self.ledger.get(diff_id)
        if page >= record.parts:
            return Page[SourcePart](items=[])
        following = f"/v1/diffs/{quote(diff_id)}/source?page={page + 1}" if page + 1 < record.parts else None
        return Page[SourcePart](
            items=[await self.ledger.source_parts(record.content_id).get(page)], next=following
        )

    async def decide(self, diff_id: str, decision: Decision) -> Diff:
        record = await self.ledger.get(diff_id)
        with span("decide", record.traceparent, diff_id, linked_to=current_traceparent()):
            decision = await self._spelled_out(decision, record)
            if not self.limits.self_approval:
                decisions.check_not_own(decision, self.actor, record)
            if decisions.is_new(decision, record):
                item_ids = await self._item_ids(record) if decision.exclude else ()
                decisions.check_choices(decision, record.kind, await self._review(record), item_ids)
            decide = partial(decisions.decided, decision, self.actor)
            return await self._view(await self.ledger.update(diff_id, decide))

    async def retry(self, diff_id: str) -> Diff:
        return await self._view(await self.ledger.update(diff_id, decisions.retried))

    async def _spelled_out(self, decision: Decision, record: DiffRecord) -> Decision:
        """With claims in the place of each excluded property, unless its declaration stands for them."""
        declared = {view.id for view in (await self._review(record)).declarations}
        whole = {name for name in decision.exclude if name.startswith("properties:")} - declared
        if not whole:
            return decision
        ontology, claims = (await self.graph.snapshot()).ontology, dict[str, str]()
        async for items, _ in pages(record, "claims", 0, self.ledger, ontology):
            claims |= {
                item.id: f"properties:{item.property}" for item in items if isinstance(item, ClaimView)
            }
        whole &= set(claims.values())
        exclude = [name for name in decision.exclude if name not in whole]
        exclude += [claim_id for claim_id, name in claims.items() if name in whole]
        return decision.model_copy(update={"exclude": exclude})

    async def _item_ids(self, record: DiffRecord) -> set[str]:
        ontology = (await self.graph.snapshot()).ontology
        return {
            item.id
            for listing in get_args(Listing)
            async for items, _ in pages(record, listing, 0, self.ledger, ontology)
            for item in items
            if not isinstance(item, Quarantined)
        }

    async def _review(self, record: DiffRecord) -> Review:
        return await self.ledger.review(record.diff_id, record.digest).get(0) if record.digest else Review()

    async def _progress(self, record: DiffRecord) -> Progress:
        if record.status == "approved":
            done = await self.graph.reader.revisions_of(record.diff_id, record.attempt)
            return Progress(done=len(done), total=done[0].steps if done else record.parts)
        if record.digest is None:
            arrived = await self.ledger.proposals(record.diff_id, record.attempt).count()
            return Progress(done=arrived, total=record.parts)
        return Progress(done=record.parts, total=record.parts)

    async def _view(self, record: DiffRecord) -> Diff:
        return Diff(
            **dict(await self._review(record)),
            diff_id=record.diff_id,
            source_id=record.source.id if record.source else None,
            title=record.source.title if record.source else None,
            status=record.status,
            digest=record.digest,
            counts=record.counts,
            error=record.error,
            progress=await self._progress(record),
            attempt=record.attempt,
            created=record.created,
            revision=record.revision,
            kind=record.kind,
            submitted_by=record.submitted_by,
            requested_by=record.requested_by,
            reason=record.reason,
            decision=record.decision,
            decided=record.signature,
            undone_by=record.undone_by,
            purged=record.purged,
            trace_id=record.trace_id,
        )
