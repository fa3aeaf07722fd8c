"""What MCP's tools are handed: a KB on a folder or at a URL, without the means to decide."""

from dataclasses import dataclass

from livingkb.api.backend import Backend
from livingkb.api.kb import AsyncKB
from livingkb_contracts.admin.access import Caller
from livingkb_contracts.admin.senders import AGENT
from livingkb_contracts.diffs.review import ClaimView, Diff
from livingkb_contracts.diffs.sources import Submission
from livingkb_contracts.knowledge.cards import TopicCard
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.queries.answers import Envelope, PlanQuery, Question
from livingkb_contracts.queries.browse import Found
from livingkb_contracts.queries.structured import Query, QueryResult
from livingkb_runtime.settings.model import Settings

_WAIT_SECONDS = 20
_CLAIMS_SHOWN = 20

# Over stdio. A server knows its callers by their keys, whatever they say of themselves.
LOCAL_AGENT = Caller(name=AGENT, role="contributor", keyed=False)


@dataclass(frozen=True)
class McpBackend:
    backend: Backend
    caller: Caller
    settings: Settings

    async def ask(self, question: Question) -> Envelope:
        return await self.backend.ask(question, discover=self.caller.may("contributor"))

    async def search(self, words: str) -> Found:
        return await self._kb.search(words)

    async def card(self, name: str) -> TopicCard:
        return await self._kb.card(name)

    async def execute_plan(self, query: PlanQuery) -> Envelope:
        return await self.backend.execute_plan(query)

    async def query(self, query: Query) -> QueryResult:
        return await self.backend.query(query)

    async def ontology(self) -> Ontology:
        return await self._kb.ontology()

    async def propose(self, submission: Submission) -> tuple[Diff, list[ClaimView]]:
        self.caller.require("contributor", "proposing")
        receipt = await self.backend.submit_as(self.caller.name if self.caller.keyed else AGENT, submission)
        diff = await self._kb.wait(receipt.diff_id, _WAIT_SECONDS)
        return diff, await self._kb.claims(diff.diff_id, _CLAIMS_SHOWN)

    @property
    def _kb(self) -> AsyncKB:
        return AsyncKB(self.backend, self.settings)
