"""The public routes. None of them changes knowledge."""

from fastapi import APIRouter, Request
from prometheus_client import Counter

from livingkb_answer.agent import Answerer
from livingkb_contracts.answers import Envelope, Question
from livingkb_contracts.cards import TopicCard
from livingkb_contracts.diffs import Page
from livingkb_contracts.ontology import Ontology
from livingkb_runtime.telemetry import TRACEPARENT, span
from livingkb_runtime.web import json_body, takes_json

_ANSWERS = Counter("livingkb_answers", "Questions answered", ["status"])


def answer_routes(answerer: Answerer) -> APIRouter:
    router = APIRouter(prefix="/v1", tags=["answer"])

    @router.post("/ask", openapi_extra=takes_json(Question))
    async def ask(request: Request) -> Envelope:
        with span("ask", request.headers.get(TRACEPARENT)):
            envelope = await answerer.ask(await json_body(request, Question, answerer.limits))
        _ANSWERS.labels(envelope.status).inc()
        return envelope

    @router.get("/cards")
    async def search(q: str) -> Page[TopicCard]:
        return Page[TopicCard](items=await answerer.search(q))

    @router.get("/cards/{entity_id:path}")
    async def card(entity_id: str) -> TopicCard:
        return await answerer.card(entity_id)

    @router.get("/ontology")
    async def ontology() -> Ontology:
        return await answerer.ontology()

    return router
