"""OpenAlex's `/works`."""

from dataclasses import dataclass
from typing import Any

from livingkb_contracts.errors import FetchFailed
from livingkb_contracts.gather.search import SourceKind, SourceProperties, doi_address
from livingkb_gatherer.http.client import BadStatus
from livingkb_gatherer.http.pacing import Rationed
from livingkb_gatherer.providers.api_client import (
    MOST_AUTHORS,
    Api,
    as_documented,
    day_in,
    doi_in,
    hits_from,
    is_titled_retracted,
    paged,
    search_words,
    without_markup,
)
from livingkb_gatherer.providers.ports import Hits

_PAGE_SIZE = 100
_FIELDS = (
    "id,doi,title,type,publication_date,publication_year,authorships,primary_location,best_oa_location,"
    "locations,cited_by_count,is_retracted,abstract_inverted_index"
)
_KINDS: dict[str, SourceKind] = {
    "article": "article",
    "conference-paper": "article",
    "data-paper": "article",
    "software-paper": "article",
    "review": "article",
    "book": "book",
    "book-chapter": "book",
    "reference-entry": "book",
    "preprint": "preprint",
}
_RATIONED = (401, 403, 409, 429)
_WITH_A_KEY = "check LIVINGKB_OPENALEX_API_KEY and what is left of its daily budget"
_WITHOUT_A_KEY = "OpenAlex's daily budget is small until you set LIVINGKB_OPENALEX_API_KEY"


@dataclass(frozen=True)
class OpenAlex:
    api: Api

    async def search(self, topic: str, limit: int) -> Hits:
        size, key = min(limit, _PAGE_SIZE), self.api.settings.openalex_api_key
        asked: dict[str, str | int] = {"search": " ".join(search_words(topic)), "select": _FIELDS}
        asked |= {"api_key": key.get_secret_value()} if key else {}

        async def page_at(offset: int, _: int) -> tuple[list[Any], int]:
            try:
                data = await self.api.json("/works", asked | {"per_page": size, "page": offset // size + 1})
            except (BadStatus, Rationed) as error:
                if isinstance(error, BadStatus) and error.reply.status not in _RATIONED:
                    raise
                raise FetchFailed(f"{error}; {_WITH_A_KEY if key else _WITHOUT_A_KEY}") from error
            with as_documented():
                page = list(data["results"])
            return page, offset + len(page) if len(page) >= size else 0

        return hits_from(await paged(page_at, limit), _describe)


def _describe(work: Any) -> SourceProperties:
    doi, primary = doi_in(work.get("doi")), work.get("primary_location") or {}
    open_copy = work.get("best_oa_location") or {}
    authors = ((each.get("author") or {}).get("display_name") for each in work.get("authorships") or ())
    places = (place.get("landing_page_url") for place in work.get("locations") or ())
    return SourceProperties(
        title=without_markup(work["title"]),
        url=doi_address(doi) if doi else primary.get("landing_page_url") or work["id"],
        kind=_KINDS.get(work.get("type"), "other"),
        doi=doi,
        also_at=tuple(filter(None, places)),
        authors=tuple(filter(None, authors))[:MOST_AUTHORS],
        year=work.get("publication_year"),
        dated=day_in(work.get("publication_date")),
        venue=(primary.get("source") or {}).get("display_name"),
        abstract=_abstract(work.get("abstract_inverted_index") or {}),
        open_copy=open_copy.get("pdf_url") or open_copy.get("landing_page_url"),
        citations=work.get("cited_by_count"),
        retracted=_is_retracted(work),
    )


def _is_retracted(work: Any) -> bool:
    """The notice of a retraction is a work of its own, and no more a source than the paper is."""
    is_marked = work.get("is_retracted") or work.get("type") == "retraction"
    return bool(is_marked) or is_titled_retracted(work["title"])


def _abstract(index: dict[str, list[int]]) -> str | None:
    """It comes as each word's positions. With a word missing, it could say the opposite."""
    words = {position: word for word, positions in index.items() for position in positions}
    if sorted(words) != list(range(len(words))):
        return None
    return without_markup(" ".join(words[position] for position in sorted(words))) or None
