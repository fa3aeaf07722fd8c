"""Crossref's `/works`."""

import re
from dataclasses import dataclass
from typing import Any

from livingkb_contracts.gather.search import SourceKind, SourceProperties, doi_address
from livingkb_gatherer.providers.api_client import (
    MOST_AUTHORS,
    Api,
    as_documented,
    day_in,
    hits_from,
    is_titled_retracted,
    paged,
    without_markup,
)
from livingkb_gatherer.providers.ports import Hits

_PAGE_SIZE = 1_000
_KINDS: dict[str, SourceKind] = {
    "journal-article": "article",
    "proceedings-article": "article",
    "book": "book",
    "book-chapter": "book",
    "edited-book": "book",
    "monograph": "book",
    "reference-entry": "book",
    "posted-content": "preprint",
}
_WITHDRAWALS = ("retraction", "partial_retraction", "withdrawal", "removal")
_OWN_HEADING = re.compile(r"^\s*<(?:jats:)?title>\s*(?:abstract|summary)\s*</(?:jats:)?title>", re.IGNORECASE)


@dataclass(frozen=True)
class Crossref:
    api: Api

    async def search(self, topic: str, limit: int) -> Hits:
        size, contact = min(limit, _PAGE_SIZE), self.api.settings.fetch_contact or ""
        asked: dict[str, str | int] = {"query": topic, "rows": size}
        asked |= {"mailto": contact.removeprefix("mailto:")} if "@" in contact else {}

        async def page_at(offset: int, _: int) -> tuple[list[Any], int]:
            data = await self.api.json("/works", asked | {"offset": offset})
            with as_documented():
                page = list(data["message"]["items"])
            return page, offset + len(page) if len(page) >= size else 0

        return hits_from(await paged(page_at, limit), describe)


def describe(work: Any) -> SourceProperties:
    title, doi = without_markup(work["title"][0]), work["DOI"].lower()
    year, month, day = [*(work.get("issued", {}).get("date-parts") or [[None]])[0], 1, 1][:3]
    # A notice of retraction has `update-to`, and is no more a source than the paper is.
    updates = (each.get("type") for key in ("updated-by", "update-to") for each in work.get(key) or ())
    return SourceProperties(
        title=title,
        url=doi_address(doi),
        kind=_KINDS.get(work.get("type"), "other"),
        doi=doi,
        also_at=tuple(filter(None, [work.get("resource", {}).get("primary", {}).get("URL")])),
        authors=tuple(filter(None, map(_name, work.get("author") or ())))[:MOST_AUTHORS],
        year=year,
        dated=day_in(f"{year:04}-{month or 1:02}-{day or 1:02}") if year else None,
        venue=without_markup(next(iter(work.get("container-title") or ()), "")) or None,
        abstract=without_markup(_OWN_HEADING.sub("", work.get("abstract") or "")) or None,
        citations=work.get("is-referenced-by-count"),
        retracted=any(kind in _WITHDRAWALS for kind in updates) or is_titled_retracted(title),
    )


def _name(author: Any) -> str:
    return " ".join(filter(None, (author.get(part) for part in ("given", "family", "name"))))
