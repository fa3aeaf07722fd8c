"""A team's own sitemaps. They give no titles, so a page is known by the words of its address."""

import asyncio
import re
import zlib
from urllib.parse import parse_qsl, unquote, urlsplit

from livingkb_contracts.errors import FetchFailed, LivingKBError
from livingkb_contracts.gather.search import SourceProperties
from livingkb_documents.readers.feed.xml_fields import Element, field, name_of
from livingkb_gatherer.http.addresses import without_query
from livingkb_gatherer.http.client import Web
from livingkb_gatherer.providers.api_client import day_in, hits_from, xml_of
from livingkb_gatherer.providers.ports import Hits
from livingkb_gatherer.search.relevance import most_relevant
from livingkb_runtime.settings.model import Settings

_FILES_PER_INDEX = 20
_BETWEEN_WORDS = re.compile(r"[-_+\s]+|(?<=[a-z])(?=[A-Z])")
_GZIP = b"\x1f\x8b"


class Sitemaps:
    def __init__(self, web: Web, settings: Settings) -> None:
        self._web, self._settings = web, settings
        self._read: Hits | None = None

    async def search(self, topic: str, limit: int) -> Hits:
        if self._read is None:
            self._read = Hits.joined([await self._pages(each, each) for each in self._settings.sitemaps])
        found = await asyncio.to_thread(most_relevant, topic, self._read.sources, limit)
        return Hits(found, self._read.problems)

    async def _pages(self, address: str, configured: str, *, listed: bool = False) -> Hits:
        try:
            reply = await self._web.call(address, configured=configured)
            root = await asyncio.to_thread(self._parsed, reply.body)
            if name_of(root) == "urlset":
                return await asyncio.to_thread(hits_from, root.iterchildren("{*}url"), _describe)
            # An index may not list another index.
            if name_of(root) != "sitemapindex" or listed:
                raise FetchFailed("it is not a sitemap")
        except LivingKBError as error:
            return Hits([], [f"{without_query(address)}: {error}"])
        files = [field(each, "loc") for each in root.iterchildren("{*}sitemap")]
        found = [await self._pages(file, configured, listed=True) for file in files[:_FILES_PER_INDEX]]
        if len(files) > len(found):
            found.append(Hits([], [f"{without_query(address)}: only its first {len(found)} files were read"]))
        return Hits.joined(found)

    def _parsed(self, body: bytes) -> Element:
        if body.startswith(_GZIP):
            try:
                unpacker = zlib.decompressobj(16 + zlib.MAX_WBITS)
                body = unpacker.decompress(body, self._settings.max_markup_bytes + 1)
            except zlib.error as error:
                raise FetchFailed(f"it is damaged: {error}") from error
        return xml_of(body, self._settings)


def _describe(entry: Element) -> SourceProperties:
    address = urlsplit(field(entry, "loc"))
    path = re.sub(r"(?:/index)?\.\w{2,5}$", "", unquote(address.path))
    named = [*path.split("/"), *(value for _, value in parse_qsl(address.query) if not value.isdecimal())]
    steps = [words for step in named if (words := _BETWEEN_WORDS.sub(" ", step).strip())]
    return SourceProperties(
        title=steps[-1] if steps else address.netloc,
        url=address.geturl().replace(" ", "%20"),
        kind="own",
        dated=day_in(field(entry, "lastmod")),
        venue=address.netloc,
        snippet=" / ".join(steps[:-1]) or None,
    )
