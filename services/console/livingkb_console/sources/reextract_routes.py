"""The route that has a stored source read again."""

from fastapi import APIRouter, Request

from livingkb_console.review.callers import desk_for
from livingkb_console.review.routes import accepted
from livingkb_console.review.service import Desk
from livingkb_console.sources.reextract import Reextractions
from livingkb_contracts.diffs.review import Receipt
from livingkb_contracts.diffs.sources import Reextraction
from livingkb_runtime.http.app import Wait, json_body, takes_json
from livingkb_runtime.http.router import api_router


def reextraction_routes(desk: Desk) -> APIRouter:
    router = api_router("submit", "contributor")

    @router.post("/reextractions", status_code=202, openapi_extra=takes_json(Reextraction))
    async def reextract(request: Request, wait: Wait = 0) -> Receipt:
        """Read a stored source again under today's ontology, and propose what is new."""
        reextractions = Reextractions(desk_for(request, desk))
        wanted = await json_body(request, Reextraction, desk.limits)
        return await accepted(await reextractions.propose(wanted), wait, desk)

    return router
