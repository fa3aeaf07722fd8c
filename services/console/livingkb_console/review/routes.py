"""The routes that list, show and decide diffs."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from livingkb_console.review.service import Reviews
from livingkb_console.review.summaries import summary_of
from livingkb_contracts.diffs.parts import SourcePart
from livingkb_contracts.diffs.previews import DiffSummary
from livingkb_contracts.diffs.review import Changes, Decision, Diff, Item, Listing, Page, Receipt, Status
from livingkb_runtime.http.app import Wait, json_body, takes_json
from livingkb_runtime.http.router import api_router, caller_of, needs
from livingkb_runtime.telemetry.tracing import TRACEPARENT, span

_LONGEST_WAIT_SECONDS = 600

PageNumber = Annotated[int, Query(ge=0, lt=2**31, description="As the last page's `next` gives it")]
DryRun = Annotated[bool, Query(description="Check the choices, and decide nothing")]


async def settled(diff_id: str, wait: float, reviews: Reviews) -> Diff:
    return await reviews.diff(diff_id, min(wait, _LONGEST_WAIT_SECONDS))


async def accepted(receipt: Receipt, wait: float, reviews: Reviews) -> Receipt:
    """The receipt, once the agents are done with its diff or the `wait` of the request is over."""
    if wait:
        await settled(receipt.diff_id, wait, reviews)
    return receipt


def review_routes(reviews: Reviews) -> APIRouter:
    router = api_router("review", "contributor", "/v1/diffs")

    @router.get("")
    async def list_diffs(
        status: Annotated[list[Status] | None, Query()] = None, after: str = ""
    ) -> Page[Diff]:
        """The diffs, oldest first."""
        return await reviews.diffs(status or (), after)

    @router.get("/{diff_id}")
    async def get_diff(diff_id: str, wait: Wait = 0) -> Diff:
        """A diff's status and counts, with its conflicts and link questions."""
        return await settled(diff_id, wait, reviews)

    @router.get("/{diff_id}/source")
    async def get_diff_source(diff_id: str, page: PageNumber = 0) -> Page[SourcePart]:
        """What was submitted, a part on each page."""
        return await reviews.source_part(diff_id, page)

    @router.get("/{diff_id}/summary")
    async def summarise_diff(diff_id: str) -> DiffSummary:
        """What each property of the diff holds, and a sample of its subjects. It reads the whole diff."""
        record = await reviews.diff_repo.get(diff_id)
        return await summary_of(record, reviews.diff_repo, (await reviews.graph.snapshot()).ontology)

    @router.get("/{diff_id}/changes")
    async def list_changes(diff_id: str) -> Changes:
        """Each withdrawn value or passage beside its replacement, with their difference by words."""
        return await reviews.changes(diff_id)

    @router.get("/{diff_id}/{listing}")
    async def list_items(diff_id: str, listing: Listing, page: PageNumber = 0, wait: Wait = 0) -> Page[Item]:
        """What a diff adds, withdraws or quarantines."""
        if wait:
            await get_diff(diff_id, wait)
        return await reviews.items(diff_id, listing, page)

    return router


def decision_routes(reviews: Reviews) -> APIRouter:
    router = api_router("review", "contributor", "/v1/diffs")

    @router.post("/{diff_id}/decision", openapi_extra=needs("reviewer") | takes_json(Decision))
    async def decide(diff_id: str, request: Request, wait: Wait = 0, dry_run: DryRun = False) -> Diff:
        """Decide a pending diff, or reject a failed one. 409 if it was decided otherwise or has changed."""
        decision = await json_body(request, Decision, reviews.limits)
        if dry_run:
            return await reviews.check_decision(diff_id, decision)
        submission = (await reviews.diff_repo.get(diff_id)).traceparent
        with span(
            "POST /v1/diffs/{id}/decision", request.headers.get(TRACEPARENT), diff_id, linked_to=submission
        ):
            decided = await reviews.acting_as(caller_of(request).name).decide(diff_id, decision)
        return await settled(diff_id, wait, reviews) if wait else decided

    @router.post("/{diff_id}/retry")
    async def retry(diff_id: str, wait: Wait = 0) -> Diff:
        """Run a failed diff again."""
        retried = await reviews.retry(diff_id)
        return await settled(diff_id, wait, reviews) if wait else retried

    return router
