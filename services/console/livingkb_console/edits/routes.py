"""The routes of hand edits. Each proposes a diff."""

from fastapi import APIRouter, Request

from livingkb_console.edits.service import Editor
from livingkb_console.review.routes import accepted
from livingkb_console.review.service import Reviews
from livingkb_contracts.diffs.edit_requests import (
    AddRequest,
    CorrectRequest,
    EditRequest,
    MergeRequest,
    PurgeRequest,
    RetractRequest,
    SplitRequest,
    UndoRequest,
)
from livingkb_contracts.diffs.review import Receipt
from livingkb_runtime.http.app import Wait, json_body, takes_json
from livingkb_runtime.http.router import api_router, caller_of
from livingkb_runtime.telemetry.tracing import TRACEPARENT, span


def edit_routes(editor: Editor, reviews: Reviews) -> APIRouter:
    router = api_router("edit", "contributor", "/v1/edits")

    def serve(name: str, body: type[EditRequest], about: str) -> None:
        @router.post(
            f"/{name}",
            name=f"{name}_edit",
            description=about,
            status_code=202,
            openapi_extra=takes_json(body),
        )
        async def edit(request: Request, wait: Wait = 0) -> Receipt:
            with span(f"POST /v1/edits/{name}", request.headers.get(TRACEPARENT)):
                wanted = await json_body(request, body, editor.limits)
                receipt = await editor.acting_as(caller_of(request).name).propose(wanted)
            return await accepted(receipt, wait, reviews)

    serve("add", AddRequest, "Propose one fact, perhaps in the place of others.")
    serve("correct", CorrectRequest, "Propose another value for a claim.")
    serve("retract", RetractRequest, "Propose to withdraw claims or statements.")
    serve("merge", MergeRequest, "Propose that two entities are one.")
    serve("split", SplitRequest, "Propose that part of an entity is another.")
    serve("undo", UndoRequest, "Propose to take back a commit.")
    serve("purge", PurgeRequest, "Propose to withdraw a source and erase its text for good.")
    return router
