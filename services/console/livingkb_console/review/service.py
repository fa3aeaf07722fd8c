"""Reading diffs and deciding them, for the routes and the Python API alike."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic
from typing import Self, get_args
from urllib.parse import quote, urlencode

from livingkb_console.review import decisions
from livingkb_console.review.changes import changes_of
from livingkb_console.review.corrections import corrected_values
from livingkb_console.review.listings import pages
from livingkb_console.review.progress import progress_of
from livingkb_contracts.diffs.findings import CorrectedValue, Quarantined
from livingkb_contracts.diffs.parts import SourcePart
from livingkb_contracts.diffs.review import (
    IN_PROGRESS,
    Changes,
    ClaimView,
    Decision,
    Diff,
    Item,
    Listing,
    Page,
    Review,
    Status,
)
from livingkb_contracts.errors import WrongState
from livingkb_runtime.settings.model import Settings
from livingkb_runtime.telemetry.tracing import current_traceparent, span
from livingkb_store.graph.snapshot import Graph
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository

_DIFFS_PER_PAGE = 100
_LONGEST_POLL_SECONDS, _LARGE_POLL_SECONDS = 0.25, 0.1


@dataclass(frozen=True)
class Reviews:
    """Shows diffs, and records the decisions of `actor` on them. The commit service applies those."""

    graph: Graph
    diff_repo: DiffRepository
    limits: Settings
    actor: str

    def acting_as(self, actor: str) -> Self:
        return replace(self, actor=actor)

    async def diff(self, diff_id: str, wait: float = 0) -> Diff:
        """With `wait`, hold on for up to that many seconds while the agents are at work on it."""
        deadline, pause = monotonic() + wait, 0.005
        while (record := await self.diff_repo.get(diff_id)).status in IN_PROGRESS and monotonic() < deadline:
            await asyncio.sleep(max(pause, _LARGE_POLL_SECONDS) if record.is_large else pause)
            pause = min(pause * 1.2, _LONGEST_POLL_SECONDS)
        return await self._view(record)

    async def diffs(self, statuses: Collection[Status] = (), after: str = "") -> Page[Diff]:
        found = await self.diff_repo.records.find(
            statuses or get_args(Status), after=after, limit=_DIFFS_PER_PAGE + 1
        )
        shown, following = found[:_DIFFS_PER_PAGE], None
        if len(found) > len(shown):
            following = "/v1/diffs?" + urlencode({"status": statuses, "after": shown[-1].order}, doseq=True)
        return Page[Diff](items=[await self._view(record) for record in shown], next=following)

    async def items(self, diff_id: str, listing: Listing, page: int = 0) -> Page[Item]:
        record, ontology = await self.diff_repo.get(diff_id), (await self.graph.snapshot()).ontology
        async for items, following in pages(record, listing, page, self.diff_repo, ontology):
            if items:
                path = f"/v1/diffs/{quote(diff_id)}/{listing}?page={following}" if following else None
                return Page[Item](items=list(items), next=path)
        return Page[Item](items=[])

    async def changes(self, diff_id: str) -> Changes:
        record = await self.diff_repo.get(diff_id)
        return await changes_of(record, self.diff_repo, (await self.graph.snapshot()).ontology)

    async def source_part(self, diff_id: str, page: int) -> Page[SourcePart]:
        record = await self.diff_repo.get(diff_id)
        if page >= record.parts:
            return Page[SourcePart](items=[])
        following = f"/v1/diffs/{quote(diff_id)}/source?page={page + 1}" if page + 1 < record.parts else None
        return Page[SourcePart](
            items=[await self.diff_repo.source_parts(record.content_id).get(page)], next=following
        )

    async def decide(self, diff_id: str, decision: Decision) -> Diff:
        record = await self.diff_repo.get(diff_id)
        with span("decide", record.traceparent, diff_id, linked_to=current_traceparent()):
            decision = await self._spelled_out(decision, record)
            if not self.limits.self_approval:
                decisions.check_not_own(decision, self.actor, record)
            corrected = await self._checked(decision, record) if decisions.is_new(decision, record) else []
            decide = partial(decisions.decided, decision, corrected, self.actor)
            return await self._view(await self.diff_repo.update(diff_id, decide))

    async def check_decision(self, diff_id: str, decision: Decision) -> Diff:
        """Raises what `decide` would for its choices, and decides nothing."""
        record = await self.diff_repo.get(diff_id)
        if decisions.is_new(decision, record):
            await self._checked(await self._spelled_out(decision, record), record)
        return await self._view(record)

    async def retry(self, diff_id: str) -> Diff:
        return await self._view(await self.diff_repo.update(diff_id, decisions.retried))

    async def _checked(self, decision: Decision, record: DiffRecord) -> list[CorrectedValue]:
        if record.status == "failed":
            await self._check_unseen(record)
            return []
        review = await self._review(record)
        asked = {each.id for each in review.conflicts} | {each.id for each in review.link_questions}
        items = await self._items(record) if decision.exclude or decision.resolutions.keys() - asked else {}
        decisions.check_choices(decision, record.kind, review, items)
        if not decision.corrections or decision.decision == "reject":
            return []
        return await corrected_values(
            decision, record, self.diff_repo, await self.graph.snapshot(), self.limits
        )

    async def _check_unseen(self, record: DiffRecord) -> None:
        steps = await self.graph.reader.revisions_of(record.diff_id, record.attempt)
        if steps and steps[0].number <= (await self.graph.reader.head()).revision:
            raise WrongState(
                f"diff {record.diff_id} failed after it had changed the KB, so it cannot be rejected; "
                "retry it, and then undo it"
            )

    async def _spelled_out(self, decision: Decision, record: DiffRecord) -> Decision:
        """With what was left out before it came back, and with each excluded property's claims."""
        review = await self._review(record)
        declared = {view.id for view in review.declarations}
        if review.left_out and decision.decision == "approve":
            present = declared | (await self._items(record)).keys()
            decision = decisions.with_earlier_choices(decision, review, present)
        whole = {name for name in decision.exclude if name.startswith("properties:")} - declared
        if not whole:
            return decision
        ontology, claims = (await self.graph.snapshot()).ontology, dict[str, str]()
        async for items, _ in pages(record, "claims", 0, self.diff_repo, ontology):
            claims |= {
                item.id: f"properties:{item.property}" for item in items if isinstance(item, ClaimView)
            }
        whole &= set(claims.values())
        exclude = [name for name in decision.exclude if name not in whole]
        exclude += [claim_id for claim_id, name in claims.items() if name in whole]
        kept = [name for name in decision.keep_sentences if name not in whole]
        kept += [
            claim_id
            for claim_id, name in claims.items()
            if name in whole.intersection(decision.keep_sentences)
        ]
        return decision.model_copy(update={"exclude": exclude, "keep_sentences": kept})

    async def _items(self, record: DiffRecord) -> dict[str, Item | None]:
        """By id. Only of an entity is more needed."""
        ontology = (await self.graph.snapshot()).ontology
        return {
            item.id: item if listing == "entities" else None
            for listing in get_args(Listing)
            async for items, _ in pages(record, listing, 0, self.diff_repo, ontology)
            for item in items
            if not isinstance(item, Quarantined)
        }

    async def _review(self, record: DiffRecord) -> Review:
        return (
            await self.diff_repo.review(record.diff_id, record.digest).get(0) if record.digest else Review()
        )

    async def _view(self, record: DiffRecord) -> Diff:
        review = await self._review(record)
        decision, signature = record.rejection or (record.decision, record.signature)
        return Diff(
            **dict(review) | {"notes": [*_doubts(record), *review.notes, *record.policy_notes]},
            diff_id=record.diff_id,
            source_id=record.source.id if record.source else None,
            title=record.source.title if record.source else None,
            status=record.status,
            digest=record.digest,
            counts=record.counts,
            error=record.error,
            progress=await progress_of(record, self.diff_repo, self.graph.reader),
            attempt=record.attempt,
            created=record.created,
            revision=record.revision,
            kind=record.kind,
            submitted_by=record.submitted_by,
            requested_by=record.requested_by,
            reason=record.reason,
            decision=decision,
            decided=signature,
            resembles=record.resembles,
            audience=record.source.audience if record.source else None,
            undone_by=record.undone_by,
            purged=record.purged,
            trace_id=record.trace_id,
        )


def _doubts(record: DiffRecord) -> list[str]:
    if not record.resembles:
        return []
    others = " or ".join(f'"{source_id}"' for source_id in record.resembles)
    return [
        f"Is this a new version of {others}? It is taken for a separate source, so it withdraws nothing. "
        "If it is a new version, reject or undo it, "
        "and add the file again as that source; --source-id chooses it."
    ]
