"""A team's own RSS and Atom feeds."""

import asyncio
from functools import partial
from urllib.parse import urljoin

from livingkb_contracts.errors import FetchFailed, LivingKBError
from livingkb_contracts.gather.search import SourceProperties
from livingkb_documents.readers.feed.entries import FEED_ROOTS, FeedEntry, parse_feed
from livingkb_documents.readers.feed.xml_fields import name_of
from livingkb_gatherer.http.addresses import without_query
from livingkb_gatherer.http.client import Web
from livingkb_gatherer.providers.api_client import day_in, hits_from, without_markup, xml_of
from livingkb_gatherer.providers.ports import Headline, Hits
from livingkb_gatherer.search.relevance import most_relevant
from livingkb_runtime.settings.model import Settings

_SNIPPET_CHARS = 2_000
_HEADLINES_PER_FEED = 50


class Feeds:
    def __init__(self, web: Web, settings: Settings) -> None:
        self._web, self._settings = web, settings
        self._read: list[Hits] | None = None

    async def search(self, topic: str, limit: int) -> Hits:
        feeds = await self._feeds()
        items = [item for feed in feeds for item in feed.sources]
        found = await asyncio.to_thread(most_relevant, topic, items, limit)
        return Hits(found, [problem for feed in feeds for problem in feed.problems])

    async def headlines(self) -> tuple[list[Headline], list[str]]:
        feeds = await self._feeds()
        items = (item for feed in feeds for item in feed.sources[:_HEADLINES_PER_FEED])
        headlines = [Headline(item.title, item.url, item.venue or "a feed", item.tags) for item in items]
        return headlines, [problem for feed in feeds for problem in feed.problems]

    async def _feeds(self) -> list[Hits]:
        if self._read is None:
            self._read = list(await asyncio.gather(*map(self._feed, self._settings.feeds)))
        return self._read

    async def _feed(self, address: str) -> Hits:
        try:
            reply = await self._web.call(address, configured=address)
            return await asyncio.to_thread(self._items, reply.body, str(reply.url))
        except LivingKBError as error:
            return Hits([], [f"{without_query(address)}: {error}"])

    def _items(self, body: bytes, address: str) -> Hits:
        root = xml_of(body, self._settings)
        if name_of(root) not in FEED_ROOTS:
            raise FetchFailed("it is not an RSS or Atom feed")
        feed = parse_feed(root)
        title = feed.title or without_query(address)
        return hits_from(feed.entries, partial(_describe, address=address, feed=title))


def _describe(entry: FeedEntry, address: str, feed: str) -> SourceProperties:
    page = entry.link or (entry.id if entry.id.startswith("http") else "")
    summary = without_markup(entry.summary or entry.content)
    return SourceProperties(
        title=entry.title or summary[:100],
        url=page and urljoin(address, page).replace(" ", "%20"),
        kind="own",
        tags=entry.tags,
        dated=day_in(entry.updated or entry.published),
        venue=feed,
        snippet=summary[:_SNIPPET_CHARS] or None,
    )
