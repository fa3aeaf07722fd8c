"""The answer service, over HTTP."""

from livingkb.api.remote.connection import StandIn, escaped
from livingkb_contracts.diffs.review import Page
from livingkb_contracts.knowledge.as_of import AsOf
from livingkb_contracts.knowledge.cards import TopicCard
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.queries.answers import Envelope, Question
from livingkb_contracts.queries.browse import Found
from livingkb_contracts.queries.gaps import Gap
from livingkb_contracts.queries.structured import Query, QueryResult


class RemoteAnswers(StandIn):
    async def ask(self, question: Question, *, discover: bool = True) -> Envelope:
        """The server goes by the key's role, whatever `discover` says."""
        return await self.server.post(Envelope, "/v1/ask", question)

    async def query(self, query: Query) -> QueryResult:
        return await self.server.post(QueryResult, "/v1/query", query)

    async def find(self, words: str) -> Found:
        return await self.server.call(Found, "GET", "/v1/search", params={"q": words})

    async def gaps(self, offset: int = 0) -> Page[Gap]:
        return await self.server.call(Page[Gap], "GET", "/v1/gaps", params={"offset": offset})

    async def dismiss(self, gap_id: str) -> None:
        await self.server.delete(f"/v1/gaps/{escaped(gap_id)}")

    async def card(self, entity_id: str, as_of: AsOf | None = None) -> TopicCard:
        return await self.server.call(TopicCard, "GET", f"/v1/cards/{escaped(entity_id)}", params=_at(as_of))

    async def search(self, name: str, as_of: AsOf | None = None) -> list[TopicCard]:
        params = {"q": name} | _at(as_of)
        return (await self.server.call(Page[TopicCard], "GET", "/v1/cards", params=params)).items

    async def ontology(self) -> Ontology:
        return await self.server.call(Ontology, "GET", "/v1/ontology")


def _at(as_of: AsOf | None) -> dict[str, str]:
    return {} if as_of is None else {"as_of": str(as_of)}
