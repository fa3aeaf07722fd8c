"""The composition of the gatherer's parts, which share one web client and so one rate limit."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from livingkb_contracts.admin.senders import topic_sender
from livingkb_contracts.diffs.review import Page, Receipt
from livingkb_contracts.messages import Gather
from livingkb_contracts.queries.gaps import Gap
from livingkb_gatherer.discovery import ConceptFinder
from livingkb_gatherer.fetch.service import Fetcher
from livingkb_gatherer.fetch.watches import Watches
from livingkb_gatherer.handler import Gatherer
from livingkb_gatherer.http.client import Web
from livingkb_gatherer.scout import Scout
from livingkb_runtime.settings.model import Settings
from livingkb_store.graph.snapshot import Graph
from livingkb_store.records.diffs import DiffRepository

if TYPE_CHECKING:
    from fastapi import APIRouter

    from livingkb_console.review.service import Desk


class Growth:
    def __init__(
        self,
        graph: Graph,
        diff_repo: DiffRepository,
        settings: Settings,
        gaps: Callable[[int], Awaitable[Page[Gap]]],
        tend: Callable[[], Awaitable[None]],
        user: str,
    ) -> None:
        web = Web(settings)
        unasked = Fetcher(web, graph, diff_repo, settings)
        self.fetcher = unasked.asked_by(user)
        self.gatherer, self.watches = Gatherer(self.fetcher), Watches(unasked)
        self.on_request = Gatherer(unasked.asked_by(topic_sender(Gather.topic)))
        self.scout = Scout(web, graph, gaps, settings)
        self.finder = ConceptFinder(Gatherer(unasked), tend)

    def routes(self, desk: "Desk") -> list["APIRouter"]:
        from livingkb_console.review.routes import accepted
        from livingkb_gatherer.routes import gather_routes, scout_routes, watch_routes

        async def waited(receipt: Receipt, wait: float) -> Receipt:
            return await accepted(receipt, wait, desk)

        return [
            gather_routes(self.fetcher, waited),
            watch_routes(self.watches),
            scout_routes(self.scout),
        ]
