"""What a diff listed as withdrawn is gone once it is applied, and what an edit listed as brought is there."""

from collections.abc import AsyncIterator

from livingkb_console.audit.commits.approval import Approval, pieces
from livingkb_console.audit.tally import AuditTally
from livingkb_contracts.diffs.review import ClaimView, Quote, StatementView
from livingkb_contracts.knowledge.claims import NAMING, Evidence
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.records.blobs import BlobList
from livingkb_store.records.diffs import Withdrawn

Listed = ClaimView | StatementView


async def check_outcomes(approval: Approval, tally: AuditTally) -> None:
    record, diff_repo, after = approval.record, approval.diff_repo, approval.after
    if after is None:
        return
    # Commit works an edit out again, and with other premises it may come out otherwise.
    if approval.edit and (not approval.as_reviewed or approval.excluded or approval.replaced):
        return
    staying: list[Listed] = []
    async for view, is_live in _looked_up(diff_repo.withdrawn(record.diff_id, record.digest), after):
        tally.examined("approved withdrawals")
        if is_live and not _is_spared(view, approval):
            staying.append(view)
    if staying and not approval.as_reviewed:
        staying = await _not_said_again(staying, approval)
    tally.found_each("withdrawal_lost", approval.place, (view.id for view in staying))
    async for view, is_live in _looked_up(diff_repo.restored(record.diff_id, record.digest), after):
        tally.examined("approved claims")
        if not is_live:
            tally.found("claim_lost", approval.place, view.id)


async def _looked_up(shelf: BlobList[Withdrawn], after: Snapshot) -> AsyncIterator[tuple[Listed, bool]]:
    """Each item, and whether it is live with any of the quotes that were shown."""
    async for page in shelf:
        views: list[Listed] = [*page.claims, *page.names, *page.statements]
        stored = await after.claims([view.id for view in views])
        live = {(claim.id, _place(item)) for claim, item in pieces(stored)}
        for view in views:
            yield view, any((view.id, _place(quote)) in live for quote in view.evidence)


def _is_spared(view: Listed, approval: Approval) -> bool:
    """A claim that is kept keeps its entities' names too."""
    is_name = isinstance(view, ClaimView) and view.property in NAMING
    return view.id in approval.excluded or (is_name and bool(approval.excluded))


async def _not_said_again(staying: list[Listed], approval: Approval) -> list[Listed]:
    """With its names linked otherwise, the new version may have made these claims after all."""
    if await approval.has_precedent():
        return []
    record = approval.record
    async for part in approval.diff_repo.parts(record):
        said = {_place(item) for _, item in pieces(part.findings.claims)}
        staying = [view for view in staying if said.isdisjoint(map(_place, view.evidence))]
    return staying


def _place(item: Evidence | Quote) -> tuple[object, ...]:
    return item.source_id, item.quote, item.start, item.locator
