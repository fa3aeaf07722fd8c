"""Wikidata, through `wbsearchentities` and `wbgetentities`.

`statements` chooses what an item says through the ontology's property ids, and `values` spells it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from livingkb_contracts.base import batched
from livingkb_contracts.diffs.sources import FileOptions, Origin
from livingkb_contracts.errors import InvalidInput, NotFound
from livingkb_contracts.gather.search import SourceProperties
from livingkb_contracts.ontology.model import Ontology
from livingkb_documents.drafts import Draft, with_notes
from livingkb_documents.readers.facts import fact_parts
from livingkb_gatherer.providers.api_client import Api, MediaWikiError, as_documented, hits_from, paged
from livingkb_gatherer.providers.ports import Hits
from livingkb_gatherer.providers.wikidata.statements import LANGUAGES, Item, label_of

_PAGE_SIZE = 50


@dataclass(frozen=True)
class Wikidata:
    api: Api

    async def search(self, topic: str, limit: int) -> Hits:
        asked: dict[str, str | int] = {"action": "wbsearchentities", "search": topic, "type": "item"}
        asked |= {"language": "en", "uselang": "en"}

        async def page_at(offset: int, wanted: int) -> tuple[list[Any], int]:
            data = await self.api.mediawiki(asked | {"limit": min(wanted, _PAGE_SIZE), "continue": offset})
            with as_documented():
                return list(data["search"]), int(data.get("search-continue", 0))

        return hits_from(await paged(page_at, limit), self._describe)

    def owns(self, url: str) -> bool:
        return bool(re.fullmatch(rf"{re.escape(self.api.base)}/(?:wiki|entity)/Q[0-9]+", url))

    async def read(self, url: str, ontology: Ontology, options: FileOptions) -> Draft:
        key = url.rpartition("/")[2]
        try:
            entities = await self._entities([key], "labels|aliases|claims")
        except MediaWikiError as error:
            if error.reported != "no-such-entity":
                raise
            entities = {}
        if not entities:
            raise NotFound(f"Wikidata has no item {key}")
        with as_documented():
            # An item that was merged into another comes with that one's id.
            item = Item(next(iter(entities.values())), ontology)
            wanted = item.referred_to()
        others = await self._entities(wanted, "labels")
        with as_documented():
            labels = {key: label for key, entity in others.items() if (label := label_of(entity))}
            facts = list(item.facts(labels))
        if not facts:
            raise InvalidInput(f"{key} has no usable statement of a property that the ontology declares")
        parts = with_notes(fact_parts(facts, self.api.settings), item.notes())
        return Draft(Origin(title=f"{item.label} (Wikidata)"), parts)

    async def _entities(self, ids: Iterable[str], parts: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for some in batched(ids, _PAGE_SIZE):
            asked = {"action": "wbgetentities", "props": parts, "languages": "|".join(LANGUAGES)}
            data = await self.api.mediawiki(asked | {"ids": "|".join(some)})
            with as_documented():
                found |= {key: entity for key, entity in data["entities"].items() if "missing" not in entity}
        return found

    def _describe(self, hit: Any) -> SourceProperties:
        matched = hit.get("match", {}).get("text")
        return SourceProperties(
            title=hit.get("label") or matched,
            url=f"{self.api.base}/wiki/{hit['id']}",
            kind="database",
            aliases=tuple(hit.get("aliases") or ()),
            venue="Wikidata",
            snippet=hit.get("description"),
        )
