"""The routes for looking around."""

from typing import Annotated

from fastapi import APIRouter, Query

from livingkb_answer.browse.service import Browser
from livingkb_contracts.diffs.review import Page
from livingkb_contracts.knowledge.claims import Entity
from livingkb_contracts.queries.browse import Cited, Contents, Found, Profile
from livingkb_runtime.http.router import api_router


def browse_routes(browser: Browser) -> APIRouter:
    router = api_router("browse", "reader")

    @router.get("/search")
    async def search(q: Annotated[str, Query(description="Plain words; no character is special")]) -> Found:
        """Entities by name or id, and statements by their words."""
        return await browser.find(q)

    @router.get("/entities")
    async def list_entities(after: str = "") -> Page[Entity]:
        """Every entity, by id."""
        return await browser.entities(after)

    @router.get("/entities/{entity_id:path}")
    async def get_entity(entity_id: str) -> Profile:
        """An entity's claims with their evidence, and what points at it or mentions it."""
        return await browser.profile(entity_id)

    @router.get("/claims/{claim_id}")
    async def get_claim(claim_id: str) -> Cited:
        """One claim or statement, with its evidence and sources."""
        return await browser.claim(claim_id)

    @router.get("/contents")
    async def get_contents(
        source_id: str,
        offset: Annotated[int, Query(ge=0)] = 0,
        around: Annotated[int | None, Query(description="A quote's `start`, to page to")] = None,
        after: str = "",
    ) -> Contents:
        """What is approved of a source."""
        return await browser.contents(source_id, offset, around, after)

    return router
