"""arXiv's `/api/query`, which replies with an Atom feed."""

import re
from dataclasses import dataclass

from livingkb_contracts.errors import FetchFailed
from livingkb_contracts.gather.search import SourceProperties
from livingkb_documents.readers.feed.xml_fields import Element, field, name_of
from livingkb_english.keyphrases import is_function_word
from livingkb_gatherer.providers.api_client import (
    MOST_AUTHORS,
    Api,
    day_in,
    doi_in,
    hits_from,
    paged,
    search_words,
    xml_of,
)
from livingkb_gatherer.providers.ports import Hits

_ARXIV = "http://arxiv.org/schemas/atom"
_PAGE_SIZE = 2_000
# Its terms of use ask for one request in three seconds.
_DELAYS_BETWEEN_CALLS = 3
# It sheds load with this status too.
_BUSY = (406,)
_WORK = "(?:paper|article|submission|manuscript|preprint)"
_WITHDRAWN = re.compile(
    rf"^withdrawn\b|(?:^|\b(?:this|the) ){_WORK} (?:has been |is |was )?(?:withdrawn|retracted)"
    rf"|\b(?:withdraw|retract)(?:n|ing|ed)? (?:this|the|our|my) {_WORK}",
    re.IGNORECASE,
)
_NOTICE = re.compile(r"this (?:paper|article|submission|manuscript) has been withdrawn", re.IGNORECASE)


@dataclass(frozen=True)
class Arxiv:
    api: Api

    async def search(self, topic: str, limit: int) -> Hits:
        words = [word for word in search_words(topic) if not is_function_word(word)] or search_words(topic)
        size, pause = min(limit, _PAGE_SIZE), _DELAYS_BETWEEN_CALLS * self.api.settings.fetch_delay
        asked: dict[str, str | int] = {"search_query": " AND ".join(f'all:"{word}"' for word in words)}
        asked |= {"max_results": size, "sortBy": "relevance"}

        async def page_at(offset: int, _: int) -> tuple[list[Element], int]:
            body = await self.api.get("/api/query", asked | {"start": offset}, pause, _BUSY)
            page = _entries(xml_of(body, self.api.settings))
            return page, offset + len(page) if len(page) >= size else 0

        return hits_from(await paged(page_at, limit), _describe)


def _entries(feed: Element) -> list[Element]:
    """An error comes as a feed with one entry, and may have the status 200."""
    if name_of(feed) != "feed":
        raise FetchFailed("the reply is not an Atom feed")
    entries = feed.findall("{*}entry")
    if entries and "/api/errors" in field(entries[0], "id"):
        raise FetchFailed(f"the API reports an error: {field(entries[0], 'summary')[:300]}")
    return entries


def _describe(entry: Element) -> SourceProperties:
    links = entry.findall("{*}link")
    pages = (each.get("href") for each in links if each.get("rel") in (None, "alternate"))
    copies = (each.get("href") for each in links if each.get("title") == "pdf")
    published, abstract = day_in(field(entry, "published")), field(entry, "summary")
    return SourceProperties(
        title=field(entry, "title"),
        # Without its version, so that a later one revises the same source.
        url=re.sub(r"v\d+$", "", next(pages, "") or field(entry, "id")),
        kind="preprint",
        doi=doi_in(field(entry, "doi", _ARXIV)),
        authors=tuple(field(author, "name") for author in entry.iterfind("{*}author"))[:MOST_AUTHORS],
        year=published and published.year,
        dated=day_in(field(entry, "updated")) or published,
        venue="arXiv",
        abstract=abstract or None,
        open_copy=next(copies, None),
        retracted=bool(_WITHDRAWN.search(field(entry, "comment", _ARXIV)) or _NOTICE.match(abstract)),
    )
