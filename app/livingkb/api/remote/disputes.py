"""The console's list of conflicts and its consensus suggestions, over HTTP."""

from livingkb.api.remote.connection import StandIn
from livingkb_contracts.diffs.review import Page
from livingkb_contracts.knowledge.conflicts import ConflictEntry, ConsensusRequest, ConsensusSuggestion


class RemoteDisputes(StandIn):
    async def conflicts(self, after: str = "") -> Page[ConflictEntry]:
        return await self.server.call(Page[ConflictEntry], "GET", "/v1/conflicts", params={"after": after})

    async def suggest_consensus(self, request: ConsensusRequest) -> ConsensusSuggestion:
        return await self.server.post(ConsensusSuggestion, "/v1/consensus-suggestions", request)
