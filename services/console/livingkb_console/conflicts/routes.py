"""The routes that list conflicts and suggest a consensus level."""

from fastapi import APIRouter, Request

from livingkb_console.conflicts.consensus import Suggester
from livingkb_console.conflicts.service import ConflictList
from livingkb_console.review.routes import accepted
from livingkb_console.review.service import Reviews
from livingkb_contracts.diffs.review import Page, Receipt
from livingkb_contracts.knowledge.conflicts import ConflictEntry, ConsensusRequest, ConsensusSuggestion
from livingkb_runtime.http.app import Wait, json_body, takes_json
from livingkb_runtime.http.router import api_router, caller_of, needs


def conflict_routes(conflict_list: ConflictList, suggester: Suggester, reviews: Reviews) -> APIRouter:
    router = api_router("review", "contributor")

    @router.get("/conflicts", openapi_extra=needs("reader"))
    async def list_conflicts(request: Request, after: str = "") -> Page[ConflictEntry]:
        """The conflicts that stand in the KB and then, except for a reader, those in pending diffs."""
        return await conflict_list.conflicts(after, pending=caller_of(request).may("contributor"))

    @router.post("/consensus-suggestions", openapi_extra=takes_json(ConsensusRequest))
    async def suggest_consensus(request: Request, wait: Wait = 0) -> ConsensusSuggestion:
        """Propose the consensus level that an entity's independent sources suggest."""
        body = await json_body(request, ConsensusRequest, suggester.limits)
        suggestion = await suggester.acting_as(caller_of(request).name).suggest_consensus(body)
        if diff := suggestion.diff:
            await accepted(Receipt(source_id=diff.source_id or "", diff_id=diff.diff_id), wait, reviews)
            return suggestion.model_copy(update={"diff": await reviews.diff(diff.diff_id)})
        return suggestion

    return router
