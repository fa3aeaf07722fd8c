"""The routes of hand edits. Each proposes a diff."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from fastapi import APIRouter, Request

from livingkb_console.edits.service import Editor
from livingkb_console.review.callers import desk_for
from livingkb_console.review.routes import accepted
from livingkb_console.review.service import Desk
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
from livingkb_runtime.http.router import api_router
from livingkb_runtime.telemetry.tracing import TRACEPARENT, span

R = TypeVar("R", bound=EditRequest)


def edit_routes(desk: Desk) -> APIRouter:
    router = api_router("edit", "contributor", "/v1/edits")

    def serve(
        name: str, body: type[R], propose: Callable[[Editor, R], Awaitable[Receipt]], about: str
    ) -> None:
        @router.post(
            f"/{name}",
            name=f"{name}_edit",
            description=about,
            status_code=202,
            openapi_extra=takes_json(body),
        )
        async def edit(request: Request, wait: Wait = 0) -> Receipt:
            editor = Editor(desk_for(request, desk))
            with span(f"POST /v1/edits/{name}", request.headers.get(TRACEPARENT)):
                receipt = await propose(editor, await json_body(request, body, desk.limits))
            return await accepted(receipt, wait, desk)

    serve("add", AddRequest, Editor.add, "Propose one fact, perhaps in the place of others.")
    serve("correct", CorrectRequest, Editor.correct, "Propose another value for a claim.")
    serve("retract", RetractRequest, Editor.retract_claims, "Propose to withdraw claims or statements.")
    serve("merge", MergeRequest, Editor.merge, "Propose that two entities are one.")
    serve("split", SplitRequest, Editor.split, "Propose that part of an entity is another.")
    serve("undo", UndoRequest, Editor.undo, "Propose to take back a commit.")
    serve("purge", PurgeRequest, Editor.purge, "Propose to withdraw a source and erase its text for good.")
    return router
