"""Hand edits, over HTTP."""

from livingkb.api.remote.connection import StandIn
from livingkb_contracts.diffs.edit_requests import (
    AddRequest,
    CorrectRequest,
    MergeRequest,
    PurgeRequest,
    RetractRequest,
    SplitRequest,
    UndoRequest,
)
from livingkb_contracts.diffs.review import Receipt


class RemoteEditor(StandIn):
    async def add(self, request: AddRequest) -> Receipt:
        return await self.server.post(Receipt, "/v1/edits/add", request)

    async def correct(self, request: CorrectRequest) -> Receipt:
        return await self.server.post(Receipt, "/v1/edits/correct", request)

    async def retract_claims(self, request: RetractRequest) -> Receipt:
        return await self.server.post(Receipt, "/v1/edits/retract", request)

    async def merge(self, request: MergeRequest) -> Receipt:
        return await self.server.post(Receipt, "/v1/edits/merge", request)

    async def split(self, request: SplitRequest) -> Receipt:
        return await self.server.post(Receipt, "/v1/edits/split", request)

    async def undo(self, request: UndoRequest) -> Receipt:
        return await self.server.post(Receipt, "/v1/edits/undo", request)

    async def purge(self, request: PurgeRequest) -> Receipt:
        return await self.server.post(Receipt, "/v1/edits/purge", request)
