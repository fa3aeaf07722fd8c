"""The console's re-extractions, over HTTP."""

from livingkb.api.remote.connection import StandIn
from livingkb_contracts.diffs.review import Receipt
from livingkb_contracts.diffs.sources import Reextraction


class RemoteReextractions(StandIn):
    async def propose(self, wanted: Reextraction) -> Receipt:
        return await self.server.post(Receipt, "/v1/reextractions", wanted)
