"""The graph as a diff would leave it, for the rules that read graphs."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Iterable, Mapping
from dataclasses import dataclass

from livingkb_contracts.knowledge.claims import Claim, Entity, Value, entities_in
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.conflicts.rules import is_hedged
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.resolution.apply_links import by_id
from livingkb_knowledge.values.literals import value_key
from livingkb_planning.preview.closing_evidence import ClosingEvidence
from livingkb_planning.preview.spool import Batches, Spool
from livingkb_store.graph.snapshot import Snapshot


@dataclass(frozen=True)
class Staying:
    """The stored claims without the evidence that is leaving, under any ontology."""

    snapshot: Snapshot
    ontology: Ontology
    leaving: ClosingEvidence

    async def claims(self, ids: Collection[str]) -> list[Claim]:
        return self._remaining(await self.snapshot.claims(ids))

    async def claims_about(
        self, subjects: Collection[str], properties: Collection[str] | None = None
    ) -> list[Claim]:
        return self._remaining(await self.snapshot.claims_about(subjects, properties))

    async def claims_with(
        self, property_name: str, objects: Collection[Value] | None, limit: int
    ) -> list[Claim]:
        wanted = limit
        while True:
            stored = await self.snapshot.claims_with(property_name, objects, wanted)
            staying = self._remaining(stored)
            if len(staying) >= limit or len(stored) < wanted:
                return staying[:limit]
            wanted *= 4

    async def claims_of(
        self, property_name: str, after: tuple[str, str] = ("", ""), *, denials_only: bool = False
    ) -> AsyncIterator[list[Claim]]:
        async for page in self.snapshot.claims_of(property_name, after, denials_only=denials_only):
            yield self._remaining(page)

    async def entities(self, ids: Collection[str]) -> dict[str, Entity]:
        return await self.snapshot.entities(ids)

    async def named(self, names: Collection[str]) -> dict[str, list[Entity]]:
        return await self.snapshot.named(names)

    def _remaining(self, claims: Iterable[Claim]) -> list[Claim]:
        return list(filter(None, map(self.leaving.remainder, claims)))


# The labels and external ids, which are all that conflicts need of an entity.
_Names = tuple[tuple[str, ...], tuple[str, ...]]


class _Brought:
    """A diff's claims of one property."""

    def __init__(self, spool: Spool) -> None:
        self._waiting = Batches(spool, list[Claim])
        self._by_subject: dict[str, list[Claim]] = defaultdict(list)
        self._by_object: dict[str, list[Claim]] = defaultdict(list)

    def add(self, claims: list[Claim]) -> None:
        self._waiting.put(claims, entities_in(claims))

    def about(self, subjects: Collection[str]) -> list[Claim]:
        self._unpack(subjects)
        return [claim for subject in subjects for claim in self._by_subject.get(subject, ())]

    def having(self, objects: Collection[Value] | None) -> list[Claim]:
        ids = [value.value for value in objects or () if value.kind == "entity"]
        self._unpack(ids if objects and len(ids) == len(objects) else None)
        keys = self._by_object if objects is None else set(map(value_key, objects))
        return [claim for key in sorted(keys) for claim in self._by_object.get(key, ())]

    def _unpack(self, entity_ids: Collection[str] | None) -> None:
        for batch in self._waiting.take(entity_ids):
            for claim in batch:
                self._by_subject[claim.subject].append(claim)
                self._by_object[value_key(claim.object)].append(claim)


class PreviewGraph:
    """What stays, with what a diff brings."""

    def __init__(self, staying: Staying) -> None:
        self._staying, self.ontology, spool = staying, staying.ontology, Spool()
        self._brought: dict[str, _Brought] = defaultdict(lambda: _Brought(spool))
        self._waiting_names = Batches(spool, dict[str, _Names])
        self._names: dict[str, _Names] = {}

    def add(self, claims: Iterable[Claim], named: Mapping[str, Entity]) -> None:
        by_property: dict[str, list[Claim]] = defaultdict(list)
        for claim in claims:
            by_property[claim.property].append(claim)
        for name, same in by_property.items():
            self._brought[name].add(same)
        names = {key: (each.labels, each.external_ids) for key, each in named.items() if each.labels}
        self._waiting_names.put(names, names)

    def brings(self, property_name: str) -> bool:
        return property_name in self._brought

    def brought(self, property_name: str) -> list[Claim]:
        return self._brought[property_name].having(None) if self.brings(property_name) else []

    async def claims(self, ids: Collection[str]) -> list[Claim]:
        brought = [claim for name in self._brought for claim in self.brought(name) if claim.id in ids]
        return _together(await self._staying.claims(ids), brought)

    async def claims_about(
        self, subjects: Collection[str], properties: Collection[str] | None = None
    ) -> list[Claim]:
        names = [name for name in self._brought if properties is None or name in properties]
        brought = [claim for name in names for claim in self._brought[name].about(subjects)]
        return _together(await self._staying.claims_about(subjects, properties), brought)

    async def claims_with(
        self, property_name: str, objects: Collection[Value] | None, limit: int
    ) -> list[Claim]:
        brought = self._brought[property_name].having(objects)[:limit] if self.brings(property_name) else []
        return _together(await self._staying.claims_with(property_name, objects, limit), brought)[:limit]

    async def entities(self, ids: Collection[str]) -> dict[str, Entity]:
        self._unpack_names([entity_id for entity_id in ids if entity_id not in self._names])
        given = {entity_id: self._entity(entity_id) for entity_id in ids if entity_id in self._names}
        return given | await self._staying.entities(ids)

    async def named(self, names: Collection[str]) -> dict[str, list[Entity]]:
        found = await self._staying.named(names)
        missing = {loose_key(name): name for name in names if name not in found}
        self._unpack_names(None if missing else ())
        for entity_id, (labels, _) in self._names.items() if missing else ():
            for key in missing.keys() & map(loose_key, labels):
                found.setdefault(missing[key], []).append(self._entity(entity_id))
        return found

    def _unpack_names(self, entity_ids: Collection[str] | None) -> None:
        for batch in self._waiting_names.take(entity_ids):
            for entity_id, names in batch.items():
                self._names.setdefault(entity_id, names)

    def _entity(self, entity_id: str) -> Entity:
        labels, external_ids = self._names[entity_id]
        return Entity(id=entity_id, labels=labels, external_ids=external_ids)


def _together(stored: list[Claim], brought: list[Claim]) -> list[Claim]:
    """A claim that is stored keeps its own quotes, unless only the diff says it without a hedge."""
    found = by_id(brought)
    for claim in stored:
        if not (is_hedged(claim) and claim.id in found):
            found[claim.id] = claim
    return list(found.values())
