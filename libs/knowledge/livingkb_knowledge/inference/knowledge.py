"""What inference reads: one revision of the graph, as the store's `Snapshot` gives it."""

from collections.abc import Collection
from typing import Protocol

from livingkb_contracts.knowledge.claims import Claim, Entity, Value
from livingkb_contracts.ontology.model import Ontology


class Knowledge(Protocol):
    @property
    def ontology(self) -> Ontology: ...

    async def claims(self, ids: Collection[str]) -> list[Claim]: ...

    async def claims_about(
        self, subjects: Collection[str], properties: Collection[str] | None = None
    ) -> list[Claim]: ...

    async def claims_with(
        self, property_name: str, objects: Collection[Value] | None, limit: int
    ) -> list[Claim]: ...

    async def entities(self, ids: Collection[str]) -> dict[str, Entity]: ...

    async def named(self, names: Collection[str]) -> dict[str, list[Entity]]: ...
