"""The console's lists of sources and commits, over HTTP."""

from livingkb.api.remote.connection import StandIn
from livingkb_contracts.diffs.review import Page
from livingkb_contracts.knowledge.history import Event, SourceEntry


class RemoteHistories(StandIn):
    async def sources(self, start: str = "", after: str = "") -> Page[SourceEntry]:
        place = {"start": start, "after": after}
        return await self.server.call(Page[SourceEntry], "GET", "/v1/sources", params=place)

    async def history(self, card: str | None = None, after: int = 0) -> Page[Event]:
        place = {"card": card or "", "after": after}
        return await self.server.call(Page[Event], "GET", "/v1/history", params=place)
