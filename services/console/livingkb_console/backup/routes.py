"""The routes that export a KB and restore one."""

import asyncio
from tempfile import TemporaryFile
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect

from livingkb_console.backup.export import Exporter
from livingkb_console.backup.restore import DumpIntake
from livingkb_contracts.admin.backup import JSON_LINES, REVISION_HEADER, ExportFormat, Restored, RestoreState
from livingkb_contracts.errors import InvalidInput, Unavailable
from livingkb_runtime.http.router import api_router, caller_of, needs

_MEDIA_TYPES: dict[ExportFormat, str] = {
    "dump": JSON_LINES,
    "cards": JSON_LINES,
    "turtle": "text/turtle",
    "csv": "text/csv",
}
# None that a page on another site can send unasked.
_DUMP_TYPES = (JSON_LINES, "application/gzip", "application/octet-stream")
_FILE = {"schema": {"type": "string", "format": "binary"}}
_TAKES_A_DUMP = {"requestBody": {"required": True, "content": dict.fromkeys(_DUMP_TYPES, _FILE)}}
_GIVES_A_FILE: dict[int | str, dict[str, Any]] = {
    200: {"content": dict.fromkeys(_MEDIA_TYPES.values(), _FILE)}
}


def transfer_routes(exporter: Exporter, intake: DumpIntake) -> APIRouter:
    router = api_router("transfer", "reviewer")

    @router.get(
        "/export", response_class=StreamingResponse, responses=_GIVES_A_FILE, openapi_extra=needs("reader")
    )
    async def export(request: Request, format: ExportFormat = "dump") -> StreamingResponse:
        """The approved knowledge as cards, Turtle or CSV; or, for a reviewer, a dump of everything."""
        if format == "dump":
            caller_of(request).require("reviewer", "a dump")
        revision, chunks = await exporter.export(format)
        return StreamingResponse(
            chunks, media_type=_MEDIA_TYPES[format], headers={REVISION_HEADER: str(revision)}
        )

    @router.post("/restore", status_code=202, openapi_extra=_TAKES_A_DUMP)
    async def restore(request: Request) -> Restored:
        """Fill an empty KB from a dump. `GET /v1/restore` says when that is done."""
        if not request.headers.get("content-type", "").lower().startswith(_DUMP_TYPES):
            raise InvalidInput(f"send the dump as the body, with Content-Type: {JSON_LINES}")
        await intake.check_room()
        with TemporaryFile() as file:
            try:
                async for chunk in request.stream():
                    await asyncio.to_thread(file.write, chunk)
            except ClientDisconnect as error:
                raise InvalidInput("the upload broke off") from error
            except OSError as error:
                raise Unavailable(f"the console cannot keep the upload: {error.strerror}") from error
            return await intake.submit(file)

    @router.get("/restore")
    async def restore_state() -> RestoreState:
        """Whether the KB is empty, being restored or in use."""
        return await intake.state()

    return router
