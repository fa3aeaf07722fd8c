"""The route that has a stored source read again."""

from fastapi import APIRouter, Request

from livingkb_console.callers import desk_for
from livingkb_console.desk import Desk
from livingkb_console.reextracting import Reextractions
from livingkb_console.routes import accepted
from livingkb_contracts.diffs import Receipt
from livingkb_contracts.sources import Reextraction
from livingkb_runtime.routing import api_router
from livingkb_runtime.web import Wait, json_body, takes_json


def reextraction_routes(desk: Desk) -> APIRouter:
    router = api_router("submit", "contributor")

    @router.post("/reextractions", status_code=202, openapi_extra=takes_json(Reextraction))
    async def reextract(request: Request, wait: Wait = 0) -> Receipt:
        """Read a stored source again under today's ontology, and propose what is new."""
        reextractions = Reextractions(desk_for(request, desk))
        wanted = await json_body(request, Reextraction, desk.limits)
        return await accepted(await reextractions.propose(wanted), wait, desk)

    return router
