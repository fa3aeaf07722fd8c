"""Gathering sources, watching them, and scouting for topics."""

from collections.abc import Iterable

from livingkb.api.session import Session
from livingkb_contracts.diffs.review import Receipt
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.gather.fetch import Watch
from livingkb_contracts.gather.scout import TOPICS_SHOWN, Scouting
from livingkb_contracts.gather.search import Gathering, GatherRequest, ProviderName
from livingkb_contracts.validation import clean


class Growing(Session):
    async def gather(
        self,
        request: str | None = None,
        *,
        domains: Iterable[str] = (),
        max_sources: int | None = None,
        min_priority: float | None = None,
        providers: Iterable[ProviderName] = (),
        fetch: bool = True,
        full_text: bool = False,
        watch: int | str | None = None,
        approve: bool = False,
        wait: bool = True,
    ) -> Gathering:
        """Rank sources for a topic or a request in words, and propose a diff for each of the best."""
        asked = {"request": request, "domains": _listed(domains), "providers": _listed(providers)}
        bounds = {"max_sources": max_sources, "min_priority": min_priority}
        manner = {"fetch": fetch, "full_text": full_text, "watch": watch}
        found = await self._backend.growth.gatherer.gather(
            self._checked(GatherRequest, asked | bounds | manner)
        )
        for source in found.fetched_content:
            if source.diff_id:
                receipt = Receipt(source_id=source.url, diff_id=source.diff_id)
                await self._follow(receipt, approve=approve, wait=wait)
        return found

    async def scout(self, limit: int = TOPICS_SHOWN, *, offline: bool = False) -> Scouting:
        """The topics that the KB lacks. With `offline`, only those that the KB itself points to."""
        if limit < 1:
            raise InvalidInput("limit must be at least 1")
        return await self._backend.growth.scout.scout(limit, offline=offline)

    async def watches(self) -> list[Watch]:
        return (await self._backend.growth.watches.watches()).items

    async def unwatch(self, source_id: str) -> Watch:
        """The source stays as it is."""
        return await self._backend.growth.watches.unwatch(clean(source_id))

    async def check_watches(self, *, everything: bool = False) -> list[Watch]:
        """Fetch the watched sources that are due, or all of them. A server does this by itself."""
        checked = (await self._backend.growth.watches.check(everything=everything)).items
        for watch in checked:
            if watch.diff_id:
                await self.wait(watch.diff_id)
        return checked


def _listed(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
