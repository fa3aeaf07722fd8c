"""A reader that answers from a dossier where that holds the whole answer, and otherwise passes through."""

from collections.abc import Collection
from typing import Any

from livingkb_contracts.knowledge.claims import Claim, Source
from livingkb_store.graph.reader import GraphReader, Named, Prefetch


class PrefetchedReader:
    def __init__(self, base: GraphReader, prefetch: Prefetch) -> None:
        self._base, self._prefetch, self._at = base, prefetch, prefetch.head.revision
        self._subjects = {named.entity_id for names in prefetch.names.values() for named in names}
        self._entities = self._subjects.union(*(claim.entities for claim in prefetch.claims))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._base, name)

    async def names_under(
        self, keys: Collection[str], at: int, limit: int | None = None
    ) -> dict[str, list[Named]]:
        if at != self._at or limit is not None or not set(keys).issubset(self._prefetch.expected.keys):
            return await self._base.names_under(keys, at, limit)
        return {key: names for key, names in self._prefetch.names.items() if key in keys}

    async def naming_claims(self, entity_ids: Collection[str], at: int) -> list[Claim]:
        if at != self._at or not self._entities.issuperset(entity_ids):
            return await self._base.naming_claims(entity_ids, at)
        return [claim for claim in self._prefetch.naming if claim.subject in entity_ids]

    async def claims_about(
        self, subjects: Collection[str], at: int, properties: Collection[str] | None = None
    ) -> list[Claim]:
        is_held = at == self._at and self._subjects.issuperset(subjects)
        if (
            not is_held
            or properties is None
            or not set(properties).issubset(self._prefetch.expected.properties)
        ):
            return await self._base.claims_about(subjects, at, properties)
        return [
            each for each in self._prefetch.claims if each.subject in subjects and each.property in properties
        ]

    async def sources(self, ids: Collection[str], at: int) -> list[Source]:
        held = [source for source in self._prefetch.sources if source.id in ids]
        return held if at == self._at and len(held) == len(set(ids)) else await self._base.sources(ids, at)
