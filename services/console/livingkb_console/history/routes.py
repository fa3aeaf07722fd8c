"""The routes that list sources and commits."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from livingkb_console.history.service import Histories
from livingkb_contracts.diffs.review import Page
from livingkb_contracts.knowledge.history import Event, SourceEntry
from livingkb_runtime.http.router import api_router, caller_of


def history_routes(histories: Histories) -> APIRouter:
    router = api_router("browse", "reader")

    @router.get("/sources")
    async def list_sources(start: str = "", after: str = "") -> Page[SourceEntry]:
        """The approved sources that are in force, by id; with `start`, those whose id begins so."""
        return await histories.sources(start, after)

    @router.get("/history")
    async def list_history(
        request: Request, card: str = "", after: Annotated[int, Query(ge=0)] = 0, newest_first: bool = False
    ) -> Page[Event]:
        """The commits, or those that changed a card. A reader gets no reasons or notes."""
        page = await (histories.latest(card, after) if newest_first else histories.history(card, after))
        if caller_of(request).may("contributor"):
            return page
        # Nobody approved these, and they may quote what was turned down.
        items = [event.model_copy(update={"reason": None, "note": None}) for event in page.items]
        return Page[Event](items=items, next=page.next)

    return router
