"""The submit and review routes."""

import asyncio
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query, Request

from livingkb_console.review.callers import desk_for
from livingkb_console.review.service import Desk
from livingkb_console.review.summaries import summary_of
from livingkb_console.sources.recognition import Upload
from livingkb_console.sources.uploads import is_form, takes_a_file, uploaded
from livingkb_contracts.diffs.parts import Rows, SourcePart
from livingkb_contracts.diffs.previews import DiffSummary, TablePreview
from livingkb_contracts.diffs.review import Changes, Decision, Diff, Item, Listing, Page, Receipt, Status
from livingkb_contracts.diffs.sources import FileOptions, Recognition, Submission
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.ontology.model import Ontology
from livingkb_documents.registry import draft_of_file
from livingkb_runtime.http.app import Wait, json_body, takes_json
from livingkb_runtime.http.concurrency import Turns
from livingkb_runtime.http.router import api_router, needs
from livingkb_runtime.telemetry.tracing import TRACEPARENT, span

_LONGEST_WAIT_SECONDS = 600

Reason = Annotated[str | None, Query(max_length=2_000, description="Why, for the record")]
PageNumber = Annotated[int, Query(ge=0, lt=2**31, description="As the last page's `next` gives it")]
DryRun = Annotated[bool, Query(description="Check the choices, and decide nothing")]
Previewer = Callable[[Rows, Ontology], TablePreview]


async def settled(diff_id: str, wait: float, desk: Desk) -> Diff:
    return await desk.diff(diff_id, min(wait, _LONGEST_WAIT_SECONDS))


async def accepted(receipt: Receipt, wait: float, desk: Desk) -> Receipt:
    if wait:
        await settled(receipt.diff_id, wait, desk)
    return receipt


def submit_routes(desk: Desk, preview: Previewer) -> APIRouter:
    router, turns = api_router("submit", "contributor"), Turns(desk.limits.max_concurrent_uploads)

    @router.post("/sources", status_code=202, openapi_extra=takes_json(Submission) | takes_a_file())
    async def submit_source(request: Request, wait: Wait = 0) -> Receipt:
        """Propose a text, facts, cards or a file. The reply comes once the submission is durable."""
        async with turns.for_body(request.headers.get("content-length", "")):
            with span("POST /v1/sources", request.headers.get(TRACEPARENT)):
                receipt = await _submitted(request, desk_for(request, desk))
        return await accepted(receipt, wait, desk)

    @router.post("/previews", openapi_extra=takes_a_file())
    async def preview_table(request: Request) -> TablePreview:
        """How a table would be read with these options. Nothing is stored."""
        ontology = (await desk.graph.snapshot()).ontology

        def first_rows(upload: Upload, options: FileOptions) -> TablePreview:
            draft = draft_of_file(upload.file, upload.place.name, upload.origin, options, desk.limits)
            part = next(iter(draft.parts), None)
            if not isinstance(part, Rows) or part.in_document:
                raise InvalidInput("the file is not a table")
            return preview(part, ontology)

        async with (
            turns.for_body(request.headers.get("content-length", "")),
            uploaded(request, desk.limits) as upload,
        ):
            return await asyncio.to_thread(first_rows, upload, (await desk.recognise(*upload)).options)

    @router.post("/recognitions", openapi_extra=takes_a_file())
    async def recognise_file(request: Request) -> Recognition:
        """Which source a file would be a version of, and what that source remembers. Nothing is stored."""
        async with (
            turns.for_body(request.headers.get("content-length", "")),
            uploaded(request, desk.limits) as upload,
        ):
            return await desk.recognise(*upload)

    @router.delete("/sources/{source_id:path}", status_code=202)
    async def retract_source(
        source_id: str, request: Request, reason: Reason = None, wait: Wait = 0
    ) -> Receipt:
        """Propose to withdraw all that a source says."""
        return await accepted(await desk_for(request, desk).retract(source_id, reason), wait, desk)

    @router.post("/ontology", status_code=202, openapi_extra=takes_json(Ontology))
    async def change_ontology(request: Request, wait: Wait = 0) -> Receipt:
        """Propose types, properties, rules, question templates, pins or synonyms."""
        change = await json_body(request, Ontology, desk.limits)
        return await accepted(await desk_for(request, desk).change_ontology(change), wait, desk)

    return router


def review_routes(desk: Desk) -> APIRouter:
    router = api_router("review", "contributor", "/v1/diffs")

    @router.get("")
    async def list_diffs(
        status: Annotated[list[Status] | None, Query()] = None, after: str = ""
    ) -> Page[Diff]:
        """The diffs, oldest first."""
        return await desk.diffs(status or (), after)

    @router.get("/{diff_id}")
    async def get_diff(diff_id: str, wait: Wait = 0) -> Diff:
        """A diff's status and counts, with its conflicts and link questions."""
        return await settled(diff_id, wait, desk)

    @router.get("/{diff_id}/source")
    async def get_diff_source(diff_id: str, page: PageNumber = 0) -> Page[SourcePart]:
        """What was submitted, a part on each page."""
        return await desk.source_part(diff_id, page)

    @router.get("/{diff_id}/summary")
    async def summarise_diff(diff_id: str) -> DiffSummary:
        """What each property of the diff holds, and a sample of its subjects. It reads the whole diff."""
        record = await desk.diff_repo.get(diff_id)
        return await summary_of(record, desk.diff_repo, (await desk.graph.snapshot()).ontology)

    @router.get("/{diff_id}/changes")
    async def list_changes(diff_id: str) -> Changes:
        """Each withdrawn value or passage beside its replacement, with their difference by words."""
        return await desk.changes(diff_id)

    @router.get("/{diff_id}/{listing}")
    async def list_items(diff_id: str, listing: Listing, page: PageNumber = 0, wait: Wait = 0) -> Page[Item]:
        """What a diff adds, withdraws or quarantines."""
        if wait:
            await get_diff(diff_id, wait)
        return await desk.items(diff_id, listing, page)

    return router


def decision_routes(desk: Desk) -> APIRouter:
    router = api_router("review", "contributor", "/v1/diffs")

    @router.post("/{diff_id}/decision", openapi_extra=needs("reviewer") | takes_json(Decision))
    async def decide(diff_id: str, request: Request, wait: Wait = 0, dry_run: DryRun = False) -> Diff:
        """Decide a pending diff, or reject a failed one. A rival decision or an old digest gets 409."""
        decision = await json_body(request, Decision, desk.limits)
        if dry_run:
            return await desk.check_decision(diff_id, decision)
        submission = (await desk.diff_repo.get(diff_id)).traceparent
        with span(
            "POST /v1/diffs/{id}/decision", request.headers.get(TRACEPARENT), diff_id, linked_to=submission
        ):
            decided = await desk_for(request, desk).decide(diff_id, decision)
        return await settled(diff_id, wait, desk) if wait else decided

    @router.post("/{diff_id}/retry")
    async def retry(diff_id: str, wait: Wait = 0) -> Diff:
        """Run a failed diff again."""
        retried = await desk.retry(diff_id)
        return await settled(diff_id, wait, desk) if wait else retried

    return router


async def _submitted(request: Request, desk: Desk) -> Receipt:
    if not is_form(request):
        return await desk.submit(await json_body(request, Submission, desk.limits))
    async with uploaded(request, desk.limits) as upload:
        return await desk.submit_file(*upload)
