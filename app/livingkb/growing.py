"""The composition of the gatherer's parts, which share one web client and so one rate limit."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from livingkb_contracts.diffs import Page, Receipt
from livingkb_contracts.gaps import Gap
from livingkb_contracts.messages import Gather
from livingkb_contracts.senders import topic_sender
from livingkb_gatherer.agent import Gatherer
from livingkb_gatherer.concepts import ConceptFinder
from livingkb_gatherer.fetcher import Fetcher
from livingkb_gatherer.scouting import Scout
from livingkb_gatherer.watching import Watches
from livingkb_gatherer.web.client import Web
from livingkb_runtime.settings import Settings
from livingkb_store.ledger import Ledger
from livingkb_store.snapshot import Graph

if TYPE_CHECKING:
    from fastapi import APIRouter

    from livingkb_console.desk import Desk


class Growth:
    def __init__(
        self,
        graph: Graph,
        ledger: Ledger,
        settings: Settings,
        gaps: Callable[[int], Awaitable[Page[Gap]]],
        tend: Callable[[], Awaitable[None]],
        user: str,
    ) -> None:
        web = Web(settings)
        unasked = Fetcher(web, graph, ledger, settings)
        self.fetcher = unasked.asked_by(user)
        self.gatherer, self.watches = Gatherer(self.fetcher), Watches(unasked)
        self.on_request = Gatherer(unasked.asked_by(topic_sender(Gather.topic)))
        self.scout = Scout(web, graph, gaps, settings)
        self.finder = ConceptFinder(Gatherer(unasked), tend)

    def routes(self, desk: "Desk") -> list["APIRouter"]:
        from livingkb_console.routes import accepted
        from livingkb_gatherer.routes import gather_routes, scout_routes, watch_routes

        async def waited(receipt: Receipt, wait: float) -> Receipt:
            return await accepted(receipt, wait, desk)

        return [
            gather_routes(self.fetcher, waited),
            watch_routes(self.watches),
            scout_routes(self.scout),
        ]
