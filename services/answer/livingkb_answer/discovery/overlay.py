"""The graph as a question reads it, with some claims on top that are stored nowhere."""

from collections.abc import Collection
from typing import Any, cast

from livingkb_contracts.knowledge.claims import NAMING, Claim, Source
from livingkb_store.graph.reader import GraphReader, Named
from livingkb_store.graph.rows import search_keys, target_of


class Overlay:
    """The added claims are ones that the graph lacks. Reads that no question makes pass straight through."""

    def __init__(self, base: GraphReader) -> None:
        self._base = base
        self._claims: dict[str, Claim] = {}
        self._sources: dict[str, Source] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._base, name)

    def as_reader(self) -> GraphReader:
        return cast("GraphReader", self)

    def add(self, source: Source, claims: list[Claim]) -> None:
        self._sources[source.id] = source
        self._claims |= {claim.id: claim for claim in claims}

    async def sources(self, ids: Collection[str], at: int) -> list[Source]:
        stored = await self._base.sources([key for key in ids if key not in self._sources], at)
        return [*stored, *(self._sources[key] for key in ids if key in self._sources)]

    async def names_under(
        self, keys: Collection[str], at: int, limit: int | None = None
    ) -> dict[str, list[Named]]:
        found = await self._base.names_under(keys, at, limit)
        for claim in self._claims.values():
            for key in search_keys(claim.property, claim.object.value).intersection(keys):
                found[key] = sorted([*found.get(key, ()), Named(claim.subject, claim.object.value)])[:limit]
        return found

    async def naming_claims(self, entity_ids: Collection[str], at: int) -> list[Claim]:
        return [*await self._base.naming_claims(entity_ids, at), *self._about(entity_ids, NAMING)]

    async def claims(self, ids: Collection[str], at: int, source_id: str | None = None) -> list[Claim]:
        added = (self._claims[key] for key in ids if key in self._claims)
        stored = await self._base.claims(ids, at, source_id)
        return [*stored, *(claim for claim in added if source_id in (None, *claim.sources))]

    async def claims_about(
        self, subjects: Collection[str], at: int, properties: Collection[str] | None = None
    ) -> list[Claim]:
        return [*await self._base.claims_about(subjects, at, properties), *self._about(subjects, properties)]

    async def claim_ids_with(
        self, property_name: str, targets: Collection[str] | None, at: int, limit: int
    ) -> list[str]:
        added = (
            key
            for key, claim in self._claims.items()
            if claim.property == property_name and (targets is None or target_of(claim) in targets)
        )
        return [*await self._base.claim_ids_with(property_name, targets, at, limit), *added][:limit]

    async def claim_ids_pointing_at(
        self, entity_id: str, properties: Collection[str], at: int, source_id: str | None = None
    ) -> list[str]:
        added = (
            key
            for key, claim in self._claims.items()
            if entity_id in claim.entities[1:]
            and claim.property in properties
            and source_id in (None, *claim.sources)
        )
        return sorted([*await self._base.claim_ids_pointing_at(entity_id, properties, at, source_id), *added])

    def _about(self, subjects: Collection[str], properties: Collection[str] | None) -> list[Claim]:
        about = (claim for claim in self._claims.values() if claim.subject in subjects)
        return [claim for claim in about if properties is None or claim.property in properties]
