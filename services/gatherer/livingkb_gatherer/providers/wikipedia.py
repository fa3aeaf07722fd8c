"""Wikipedia, through the MediaWiki Action API: `list=search`, and HTML extracts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote

from livingkb_contracts.diffs.sources import FileOptions, Origin
from livingkb_contracts.errors import InvalidInput, NotFound
from livingkb_contracts.gather.search import SourceProperties
from livingkb_contracts.ontology.model import Ontology
from livingkb_documents.blocks import Block, Converted, heading
from livingkb_documents.chunking import ChunkedDocument
from livingkb_documents.drafts import Draft
from livingkb_documents.readers.html.pages import fragment_blocks
from livingkb_gatherer.providers.api_client import (
    Api,
    as_documented,
    day_in,
    hits_from,
    paged,
    search_words,
    without_markup,
)
from livingkb_gatherer.providers.ports import Hits

_PAGE_SIZE = 500
_APPENDICES = ("see also", "references", "notes", "footnotes", "further reading", "external links")


@dataclass(frozen=True)
class Wikipedia:
    api: Api

    async def search(self, topic: str, limit: int) -> Hits:
        asked: dict[str, str | int] = {"action": "query", "list": "search", "srnamespace": 0}
        asked |= {"srsearch": " ".join(search_words(topic)), "srprop": "snippet|timestamp|redirecttitle"}

        async def page_at(offset: int, wanted: int) -> tuple[list[Any], int]:
            data = await self.api.mediawiki(asked | {"srlimit": min(wanted, _PAGE_SIZE), "sroffset": offset})
            with as_documented():
                following = data.get("continue") or data.get("query-continue", {}).get("search", {})
                return list(data["query"]["search"]), int(following.get("sroffset", 0))

        return hits_from(await paged(page_at, limit), self._describe)

    def owns(self, url: str) -> bool:
        return url.startswith(f"{self.api.base}/wiki/") and "?" not in url

    async def read(self, url: str, ontology: Ontology, options: FileOptions) -> Draft:
        title = unquote(url.removeprefix(f"{self.api.base}/wiki/")).replace("_", " ")
        asked = {"action": "query", "prop": "extracts|pageprops", "ppprop": "disambiguation", "titles": title}
        # Not `explaintext`, which runs a superscript into its base.
        data = await self.api.mediawiki({**asked, "redirects": 1})
        with as_documented():
            pages = data["query"]["pages"]
            page = list(pages.values() if isinstance(pages, dict) else pages)[0]  # noqa: RUF015
            if "missing" in page or "invalid" in page:
                raise NotFound(f'Wikipedia has no article "{title[:200]}"')
            if "disambiguation" in (page.get("pageprops") or {}):
                raise InvalidInput(f'"{title[:200]}" only lists the articles with that name')
            title, html = str(page["title"]), page["extract"].strip()
        self.api.settings.check("max_markup_bytes", len(html), "the article")
        blocks = list(_without_appendices(fragment_blocks(html, self.api.settings)))
        if not blocks:
            raise InvalidInput(f'the article "{title[:200]}" has no text')
        document = ChunkedDocument(Converted([heading(title, 1), *blocks], title), self.api.settings, options)
        return Draft(Origin(title=title, authors=("Wikipedia contributors",)), document.parts())

    def _describe(self, hit: Any) -> SourceProperties:
        path = quote(hit["title"].replace(" ", "_"), safe=";@$!*(),/~:")
        return SourceProperties(
            title=hit["title"],
            url=f"{self.api.base}/wiki/{path}",
            kind="encyclopedia",
            aliases=tuple(filter(None, [hit.get("redirecttitle")])),
            dated=day_in(hit.get("timestamp")),
            venue="Wikipedia",
            snippet=without_markup(hit.get("snippet")) or None,
        )


def _without_appendices(blocks: Iterable[Block]) -> Iterator[Block]:
    in_appendix = False
    for block in blocks:
        if block.kind == "heading" and block.level == 2:
            in_appendix = block.title.lower() in _APPENDICES
        if block.text and not in_appendix:
            yield block
