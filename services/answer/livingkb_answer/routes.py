"""The public routes, and the list of gaps. None of them changes knowledge."""

from collections.abc import Mapping
from functools import partial
from time import perf_counter
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Request, Response
from fastapi import Query as Parameters
from prometheus_client import Counter, Histogram
from pydantic import ConfigDict

from livingkb_answer.execute.structured_query import Querier
from livingkb_answer.gaps import GapList, GapRecorder
from livingkb_answer.handler import Answerer
from livingkb_answer.verify.service import Verifier
from livingkb_contracts.diffs.review import Page
from livingkb_contracts.knowledge.as_of import AsOf
from livingkb_contracts.knowledge.cards import TopicCard
from livingkb_contracts.limits import Limits
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.queries.answers import AnswerStatus, Envelope, PlanQuery, Question
from livingkb_contracts.queries.gaps import Gap
from livingkb_contracts.queries.given_plans import plan_query
from livingkb_contracts.queries.retrieval import RetrievalQuery, Retrieved
from livingkb_contracts.queries.structured import Query, QueryResult
from livingkb_contracts.queries.verification import Verification, VerifyRequest
from livingkb_contracts.validation import validated
from livingkb_runtime.http.app import json_body, read_json, takes_json
from livingkb_runtime.http.router import api_router, caller_of, needs
from livingkb_runtime.telemetry.tracing import request_span

_ANSWERS = Counter("livingkb_answers", "Questions answered", ["status"])
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60)
_SECONDS = Histogram("livingkb_answer_seconds", "Time taken to answer a question", buckets=_BUCKETS)


class _QueryInAddress(Query):
    # Built later, FastAPI's wrapper around it would set off a warning of pydantic's.
    model_config = ConfigDict(defer_build=False)


def answer_routes(answerer: Answerer, asker: GapRecorder) -> APIRouter:
    router = api_router("answer", "reader")
    counters = {status: _ANSWERS.labels(status) for status in get_args(AnswerStatus)}

    @router.post("/ask", openapi_extra=takes_json(Question), response_model=Envelope)
    async def ask(request: Request) -> Response:
        """Answer a question from approved knowledge, or say that it is not known."""
        start = perf_counter()
        try:
            with request_span("ask", request.headers):
                question = await json_body(request, Question, answerer.limits, "max_query_bytes")
                # Discovery proposes sources, and shows what they say before anyone has approved it.
                envelope = await asker.ask(question, discover=caller_of(request).may("contributor"))
        finally:
            _SECONDS.observe(perf_counter() - start)
        counters[envelope.status].inc()
        return Response(envelope.model_dump_json(), media_type="application/json")

    @router.post("/retrieve", openapi_extra=takes_json(RetrievalQuery))
    async def retrieve(request: Request) -> Retrieved:
        """The approved passages that bear most on a query, best first."""
        with request_span("retrieve", request.headers):
            query = await json_body(request, RetrievalQuery, answerer.limits, "max_query_bytes")
            return await answerer.retrieve(query)

    @router.get("/cards")
    async def find_cards(q: str, as_of: AsOf | None = None) -> Page[TopicCard]:
        """The cards with that name or external id."""
        return Page[TopicCard](items=await answerer.search(q, as_of))

    @router.get("/cards/{entity_id:path}")
    async def get_card(entity_id: str, as_of: AsOf | None = None) -> TopicCard:
        """An entity as a TopicCard."""
        return await answerer.card(entity_id, as_of)

    @router.get("/ontology")
    async def get_ontology() -> Ontology:
        """The types, properties, rules and question templates in force."""
        return await answerer.ontology()

    return router


def query_routes(querier: Querier, answerer: Answerer) -> APIRouter:
    """A reply's `next` can be fetched with GET, or posted to with the same body."""
    router = api_router("answer", "reader")

    def query_in(body: Any, parameters: Mapping[str, str]) -> Query | PlanQuery:
        if isinstance(body, dict) and "plan" in body:
            return plan_query(body | dict(parameters), querier.limits)
        return validated(Query, dict(validated(Query, body, "the body")) | dict(parameters), "the query")

    @router.post("/query", openapi_extra=takes_json(Query, PlanQuery), response_model=QueryResult | Envelope)
    async def query(request: Request) -> Response:
        """The claims that match a pattern, with its truth and proof if it is whole; or a plan's answer."""
        with request_span("query", request.headers):
            read = partial(query_in, parameters=request.query_params)
            asked = await read_json(request, read, querier.limits, "max_query_bytes")
            reply = await (answerer.query(asked) if isinstance(asked, PlanQuery) else querier.query(asked))
        return Response(reply.model_dump_json(), media_type="application/json")

    @router.get("/query")
    async def query_by_address(
        request: Request, query: Annotated[_QueryInAddress, Parameters()]
    ) -> QueryResult:
        """The same as `POST /v1/query` for a pattern, with the fields as parameters."""
        with request_span("query", request.headers):
            return await querier.query(query)

    return router


def verify_routes(verifier: Verifier, limits: Limits) -> APIRouter:
    router = api_router("answer", "reader")

    @router.post("/verify", openapi_extra=takes_json(VerifyRequest))
    async def verify(request: Request) -> Verification:
        """Say of each sentence of a text whether approved knowledge bears it out, with citations."""
        with request_span("verify", request.headers):
            return await verifier.verify(await json_body(request, VerifyRequest, limits, "max_query_bytes"))

    return router


def gap_routes(gap_list: GapList) -> APIRouter:
    """For the console alone: what other people have asked is not public."""
    router = api_router("review", "contributor")

    @router.get("/gaps")
    async def list_gaps(offset: Annotated[int, Parameters(ge=0, lt=2**31)] = 0) -> Page[Gap]:
        """The questions that go unanswered, the most asked first."""
        return await gap_list.gaps(offset)

    @router.delete("/gaps/{gap_id}", status_code=204, openapi_extra=needs("reviewer"))
    async def dismiss_gap(gap_id: str) -> None:
        """Take a question off the list. It comes back if it is asked again."""
        await gap_list.dismiss(gap_id)

    return router
