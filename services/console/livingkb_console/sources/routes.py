"""The routes that submit, preview, read again and retract sources, and that change the ontology."""

import asyncio
from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query, Request

from livingkb_console.review.routes import accepted
from livingkb_console.review.service import Reviews
from livingkb_console.sources.recognition import Upload
from livingkb_console.sources.reextract import Reextractions
from livingkb_console.sources.service import Submissions
from livingkb_console.sources.uploads import is_form, takes_a_file, uploaded
from livingkb_contracts.diffs.parts import Rows
from livingkb_contracts.diffs.previews import TablePreview
from livingkb_contracts.diffs.review import Receipt
from livingkb_contracts.diffs.sources import FileOptions, Recognition, Reextraction, Submission
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.ontology.model import Ontology
from livingkb_documents.registry import draft_of_file
from livingkb_runtime.http.app import Wait, json_body, takes_json
from livingkb_runtime.http.concurrency import Turns
from livingkb_runtime.http.router import api_router, caller_of
from livingkb_runtime.telemetry.tracing import TRACEPARENT, span

Reason = Annotated[str | None, Query(max_length=2_000, description="Why, for the record")]
Previewer = Callable[[Rows, Ontology], TablePreview]


def submit_routes(
    submissions: Submissions, reextractions: Reextractions, reviews: Reviews, preview: Previewer
) -> APIRouter:
    router, turns = api_router("submit", "contributor"), Turns(submissions.limits.max_concurrent_uploads)

    def as_caller(request: Request) -> Submissions:
        return submissions.acting_as(caller_of(request).name)

    @router.post("/sources", status_code=202, openapi_extra=takes_json(Submission) | takes_a_file())
    async def submit_source(request: Request, wait: Wait = 0) -> Receipt:
        """Propose a text, facts, cards or a file. The reply comes once the submission is durable."""
        async with turns.for_body(request.headers.get("content-length", "")):
            with span("POST /v1/sources", request.headers.get(TRACEPARENT)):
                receipt = await _submitted(request, as_caller(request))
        return await accepted(receipt, wait, reviews)

    @router.post("/previews", openapi_extra=takes_a_file())
    async def preview_table(request: Request) -> TablePreview:
        """How a table would be read with these options. Nothing is stored."""
        ontology = (await submissions.graph.snapshot()).ontology

        def first_rows(upload: Upload, options: FileOptions) -> TablePreview:
            draft = draft_of_file(upload.file, upload.place.name, upload.origin, options, submissions.limits)
            part = next(iter(draft.parts), None)
            if not isinstance(part, Rows) or part.in_document:
                raise InvalidInput("the file is not a table")
            return preview(part, ontology)

        async with (
            turns.for_body(request.headers.get("content-length", "")),
            uploaded(request, submissions.limits) as upload,
        ):
            return await asyncio.to_thread(first_rows, upload, (await submissions.recognise(*upload)).options)

    @router.post("/recognitions", openapi_extra=takes_a_file())
    async def recognise_file(request: Request) -> Recognition:
        """Which source a file would be a version of, and what that source remembers. Nothing is stored."""
        async with (
            turns.for_body(request.headers.get("content-length", "")),
            uploaded(request, submissions.limits) as upload,
        ):
            return await submissions.recognise(*upload)

    @router.delete("/sources/{source_id:path}", status_code=202)
    async def retract_source(
        source_id: str, request: Request, reason: Reason = None, wait: Wait = 0
    ) -> Receipt:
        """Propose to withdraw all that a source says."""
        return await accepted(await as_caller(request).retract(source_id, reason), wait, reviews)

    @router.post("/ontology", status_code=202, openapi_extra=takes_json(Ontology))
    async def change_ontology(request: Request, wait: Wait = 0) -> Receipt:
        """Propose types, properties, rules, question templates, pins or synonyms."""
        change = await json_body(request, Ontology, submissions.limits)
        return await accepted(await as_caller(request).change_ontology(change), wait, reviews)

    @router.post("/reextractions", status_code=202, openapi_extra=takes_json(Reextraction))
    async def reextract(request: Request, wait: Wait = 0) -> Receipt:
        """Read a stored source again under today's ontology, and propose what is new."""
        wanted = await json_body(request, Reextraction, submissions.limits)
        receipt = await reextractions.acting_as(caller_of(request).name).propose(wanted)
        return await accepted(receipt, wait, reviews)

    return router


async def _submitted(request: Request, submissions: Submissions) -> Receipt:
    if not is_form(request):
        return await submissions.submit(await json_body(request, Submission, submissions.limits))
    async with uploaded(request, submissions.limits) as upload:
        return await submissions.submit_file(*upload)
