"""The gatherer, the fetcher, the watches and the scout of a server."""

from livingkb.api.remote.connection import Connection, StandIn, escaped
from livingkb_contracts.diffs.review import Page, Receipt
from livingkb_contracts.gather.fetch import FetchRequest, Watch
from livingkb_contracts.gather.scout import Scouting
from livingkb_contracts.gather.search import Gathering, GatherRequest


class _Routes(StandIn):
    async def gather(self, request: GatherRequest) -> Gathering:
        return await self.server.post(Gathering, "/v1/gather", request)

    async def fetch(self, request: FetchRequest) -> Receipt:
        return await self.server.post(Receipt, "/v1/fetches", request)

    async def watches(self) -> Page[Watch]:
        return await self.server.call(Page[Watch], "GET", "/v1/watches")

    async def unwatch(self, source_id: str) -> Watch:
        return await self.server.call(Watch, "DELETE", f"/v1/watches/{escaped(source_id)}")

    async def check(self, *, everything: bool) -> Page[Watch]:
        return await self.server.call(
            Page[Watch], "POST", "/v1/watches/checks", params={"everything": everything}
        )

    async def scout(self, limit: int, *, offline: bool) -> Scouting:
        return await self.server.call(
            Scouting, "GET", "/v1/scout", params={"limit": limit, "offline": offline}
        )


class RemoteGrowth:
    def __init__(self, server: Connection) -> None:
        self.gatherer = self.fetcher = self.watches = self.scout = _Routes(server)
