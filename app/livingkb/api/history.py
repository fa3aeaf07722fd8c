"""Sources and history."""

from livingkb.api.session import Session, parameter
from livingkb_contracts.knowledge.history import Event, SourceEntry
from livingkb_contracts.validation import clean


class LookingBack(Session):
    async def sources(self, start: str = "") -> list[SourceEntry]:
        """The approved sources that are not retracted; with `start`, those whose id begins so."""
        page = await self._backend.histories.sources(clean(start))
        found = list(page.items)
        while page.next:
            page = await self._backend.histories.sources(clean(start), parameter(page.next, "after"))
            found += page.items
        return found

    async def history(self, card: str | None = None) -> list[Event]:
        """Every commit, oldest first; or, given a card's name or id, those that changed it, and how."""
        card = card and clean(card)
        page = await self._backend.histories.history(card)
        found = list(page.items)
        while page.next:
            page = await self._backend.histories.history(card, int(parameter(page.next, "after")))
            found += page.items
        return found
