"""All that an agent can do to a KB. Deciding is not part of it, whatever key the agent holds."""

from typing import Protocol

from livingkb_contracts.diffs.review import ClaimView, Diff
from livingkb_contracts.diffs.sources import Submission
from livingkb_contracts.knowledge.cards import TopicCard
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.queries.answers import Envelope, PlanQuery, Question
from livingkb_contracts.queries.browse import Found
from livingkb_contracts.queries.structured import Query, QueryResult


class AgentPort(Protocol):
    async def ask(self, question: Question) -> Envelope: ...

    async def search(self, words: str) -> Found: ...

    async def card(self, name: str) -> TopicCard: ...

    async def execute_plan(self, query: PlanQuery) -> Envelope: ...

    async def query(self, query: Query) -> QueryResult: ...

    async def ontology(self) -> Ontology: ...

    async def propose(self, submission: Submission) -> tuple[Diff, list[ClaimView]]:
        """The diff after a short wait, and its first claims."""
