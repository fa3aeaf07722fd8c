"""Exporting and restoring, over HTTP."""

import asyncio
from collections.abc import AsyncIterator
from typing import IO

import httpx

from livingkb.api.remote.connection import StandIn
from livingkb_contracts.admin.backup import (
    JSON_LINES,
    NOT_EMPTY,
    REVISION_HEADER,
    Export,
    ExportFormat,
    Restored,
    RestoreState,
)
from livingkb_contracts.errors import Unavailable, WrongState

_CHUNK_BYTES = 1_000_000
# The server checks and stores all of a dump before it answers, and a dump may be of any size.
_PATIENT = httpx.Timeout(600, connect=10, read=None)


class RemoteTransfers(StandIn):
    async def export(self, format: ExportFormat) -> Export:
        reply = await self.server.stream("/v1/export", {"format": format})
        revision = reply.headers.get(REVISION_HEADER, "")
        if not revision.isdecimal():
            await reply.aclose()
            raise Unavailable(f"the server replied {reply.status_code}, and not as LivingKB does")
        return Export(int(revision), _downloaded(reply))

    async def state(self) -> RestoreState:
        return await self.server.call(RestoreState, "GET", "/v1/restore")

    async def submit(self, file: IO[bytes]) -> Restored:
        # Asked first, because a refusal is not read until the upload is over.
        if (await self.state()).status == "in_use":
            raise WrongState(NOT_EMPTY)
        upload = {"content": _uploaded(file), "headers": {"Content-Type": JSON_LINES}, "timeout": _PATIENT}
        return await self.server.call(Restored, "POST", "/v1/restore", **upload)


async def _downloaded(reply: httpx.Response) -> AsyncIterator[bytes]:
    try:
        async for chunk in reply.aiter_bytes():
            yield chunk
    except httpx.HTTPError as error:
        raise Unavailable(
            "the export broke off: the server stopped, or a source was purged meanwhile; export again"
        ) from error
    finally:
        await reply.aclose()


async def _uploaded(file: IO[bytes]) -> AsyncIterator[bytes]:
    while chunk := await asyncio.to_thread(file.read, _CHUNK_BYTES):
        yield chunk
