"""The graph at one revision, in the domain's terms."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, cast

from livingkb_contracts.admin.audiences import held_audiences
from livingkb_contracts.base import batched
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import DOCUMENT, Claim, Entity, Source, Value
from livingkb_contracts.ontology.model import Ontology, default_ontology
from livingkb_knowledge.entities import entities_from, labels_of
from livingkb_knowledge.names.normalize import exact_key
from livingkb_knowledge.values.literals import value_key
from livingkb_knowledge.values.measures import measure_of
from livingkb_store.graph.prefetch import GroupedReads, Prefetched, Wanted
from livingkb_store.graph.reader import Expected, GraphReader, Head, Named, Range
from livingkb_store.graph.restrictions import RestrictionsFollower
from livingkb_store.graph.rows import external_key, former_key, name_key
from livingkb_store.graph.scope import Scope, ScopedReader, narrowed

_PAGE, _BATCH = 2_000, 500
_ONTOLOGIES = 16
_YEARS = range(1900, 2200)

# For a store that blocks while it reads. A "brief" read raises `LongRead` if it is not soon done.
# The caller then repeats it in a thread, "apart" from the event loop's connection.
ReadPace = Literal["brief", "apart"] | None
read_pace: ContextVar[ReadPace] = ContextVar("read_pace", default=None)


class LongRead(Exception):
    """Too much to read on the event loop."""


def place_of(claim: Claim) -> tuple[str, str]:
    """Where it comes among the claims of its property."""
    return value_key(claim.object), claim.id


def _keys_of(names: Iterable[str]) -> dict[str, tuple[str, str, str]]:
    """Those under which each is sought, the best first."""
    return {name: (name_key(name), external_key(name), former_key(name)) for name in names}


def _meant(
    keys: Mapping[str, tuple[str, str, str]], under: Mapping[str, list[Named]], entities: Mapping[str, Entity]
) -> dict[str, list[Entity]]:
    meant = {}
    for name, (label, external, former) in keys.items():
        if not (found := under.get(label) or under.get(external) or under.get(former)):
            continue
        matches = [
            entities[each] for each in sorted({named.entity_id for named in found}) if each in entities
        ]
        if len(matches) > 1:
            matches = [entity for entity in matches if entity.type != DOCUMENT] or matches
            matches = [each for each in matches if exact_key(name) in map(exact_key, each.labels)] or matches
        if matches:
            meant[name] = matches
    return meant


@dataclass(slots=True)
class Snapshot:
    reader: GraphReader
    revision: int
    ontology: Ontology
    erasures: int = 0
    scope: Scope | None = None
    # Where audiences hide something, the same revision with nothing hidden. Nothing of it may be shown.
    unhidden: Callable[[], Awaitable["Snapshot"]] | None = None
    # Not an argument, so that `replace` leaves it behind with the reader and the revision that it is true of.
    prefetched: Prefetched | None = field(default=None, init=False)

    def through(self, reader: GraphReader) -> "Snapshot":
        """The same snapshot, with a reader that gives just what its own does."""
        same = Snapshot(reader, self.revision, self.ontology, self.erasures, self.scope, self.unhidden)
        same.prefetched = self.prefetched
        return same

    async def entities(self, ids: Collection[str]) -> dict[str, Entity]:
        if not ids:
            return {}
        if self.prefetched and (held := self.prefetched.entities(ids)) is not None:
            return held
        return entities_from(await self.reader.naming_claims(ids, self.revision), self.ontology)

    async def entity(self, entity_id: str) -> Entity | None:
        """The entity with that id, or the one that it was merged into."""
        if found := (await self.entities([entity_id])).get(entity_id):
            return found
        key = former_key(entity_id)
        heirs = (await self.reader.names_under([key], self.revision)).get(key, ())
        ids = [heir.entity_id for heir in heirs if heir.name == entity_id]
        return next(iter((await self.entities(ids)).values()), None)

    async def entities_in(self, claims: Iterable[Claim]) -> dict[str, Entity]:
        return await self.entities({entity for claim in claims for entity in claim.entities})

    async def labels(self, claims: Iterable[Claim]) -> dict[str, str]:
        return labels_of(await self.entities_in(claims))

    async def sources(self, claims: Iterable[Claim]) -> dict[str, Source]:
        ids = {evidence.source_id for claim in claims for evidence in claim.evidence}
        if self.prefetched and (held := self.prefetched.sources(ids)) is not None:
            return held
        found = await self.reader.sources(ids, self.revision) if ids else []
        return {source.id: source for source in found}

    async def claims(self, ids: Collection[str], source_id: str | None = None) -> list[Claim]:
        return await self.reader.claims(ids, self.revision, source_id) if ids else []

    async def claims_about(
        self, subjects: Collection[str], properties: Collection[str] | None = None
    ) -> list[Claim]:
        if not subjects:
            return []
        if (
            self.prefetched
            and properties
            and (held := self.prefetched.claims_about(subjects, properties)) is not None
        ):
            return held
        return await self.reader.claims_about(subjects, self.revision, properties)

    async def claims_with(
        self, property_name: str, objects: Collection[Value] | None, limit: int
    ) -> list[Claim]:
        """At most `limit` claims of a property, denials included, the same ones on every store.

        With `objects`, those that share a `value_key` or an amount with one: the caller decides which match.
        """
        return await self.claims_in_order(await self.claim_ids_with(property_name, objects, limit))

    async def claim_ids_with(
        self, property_name: str, objects: Collection[Value] | None, limit: int
    ) -> list[str]:
        targets = None if objects is None else set(map(value_key, objects))
        ids = await self.reader.claim_ids_with(property_name, targets, self.revision, limit)
        for scale, number in filter(None, (measure_of(each) for each in objects or () if each.unit)):
            same = Range(scale, number, number)
            ids += await self.reader.claim_ids_between(property_name, same, self.revision, limit)
        return list(dict.fromkeys(ids))[:limit]

    async def claims_of(
        self, property_name: str, after: tuple[str, str] = ("", ""), *, denials_only: bool = False
    ) -> AsyncIterator[list[Claim]]:
        """Page by page, all the claims of a property. `after` is the `place_of` one of them."""
        while ids := await self.reader.claim_ids_after(
            property_name, after, self.revision, _BATCH, denials_only=denials_only
        ):
            page = await self.claims_in_order(ids)
            yield page
            if len(ids) < _BATCH:
                return
            after = place_of(page[-1])

    async def claims_pointing_at(self, entity_id: str, source_id: str | None = None) -> list[Claim]:
        properties = self.ontology.properties
        return await self.claims_in_order(
            await self.reader.claim_ids_pointing_at(entity_id, properties, self.revision, source_id)
        )

    async def claims_in_order(self, ids: Sequence[str]) -> list[Claim]:
        """The ids are of live claims, and may be many."""
        found: dict[str, Claim] = {}
        for some in batched(ids, _BATCH):
            found |= {claim.id: claim for claim in await self.claims(some)}
            await asyncio.sleep(0)  # SQLite reads on the event loop, and other questions are waiting.
        return [found[claim_id] for claim_id in ids]

    async def claims_from(self, source_id: str) -> AsyncIterator[list[Claim]]:
        """Page by page, what a source supports, with only its own evidence."""
        after = ""
        while ids := await self.reader.claim_ids_from(source_id, self.revision, after, _PAGE):
            yield sorted(await self.claims(ids, source_id), key=lambda claim: claim.id)
            after = ids[-1]

    async def named(self, names: Collection[str]) -> dict[str, list[Entity]]:
        """The entities that each name, external id or merged entity's id means.

        A label that matches with its punctuation wins over one that matches without, and a
        document that is merely titled after an entity gives way to that entity.
        """
        if self.prefetched and (held := self.prefetched.named(names)) is not None:
            return held
        keys = _keys_of(names)
        under = await self.reader.names_under({key for own in keys.values() for key in own}, self.revision)
        entities = await self.entities({named.entity_id for found in under.values() for named in found})
        return _meant(keys, under, entities)


class Graph:
    """Takes snapshots, and reads the ontology again only when a commit has changed it.

    They hold only what the `held_audiences` may see, and so do the reads through `reader`.
    """

    def __init__(self, reader: GraphReader) -> None:
        self._reader, self._restrictions = reader, RestrictionsFollower(reader)
        self._ontologies: dict[tuple[int, int, frozenset[int]], Ontology] = {}
        self._reads = GroupedReads[Snapshot]()

    @property
    def reader(self) -> GraphReader:
        return cast("GraphReader", _ForTheCaller(self._reader, self._scope_now))

    async def snapshot(
        self, as_of: int | str | None = None, sources: Iterable[str] | None = None
    ) -> Snapshot:
        """`as_of` is a revision, or a time as `AsOf` spells it. Inside a commit, it means before that.

        With `sources`, it holds only those whose ids begin with one of them.
        """
        head = await self._reader.head()
        revision = await self._published_by(as_of, head)
        return await self._at(revision, head, narrowed(await self._scope(head, revision), sources))

    async def snapshot_within(
        self, audiences: Collection[str], own_source: str | None = None, as_of: int | None = None
    ) -> Snapshot:
        """For work on a diff, which must show its reviewers nothing of other audiences."""
        head = await self._reader.head()
        revision = await self._published_by(as_of, head)
        scope = (await self._restrictions.at(head)).scope(frozenset(audiences), revision)
        if scope and own_source in scope.hidden:
            scope = replace(scope, hidden=scope.hidden - {own_source})
        return await self._at(revision, head, scope)

    async def snapshot_for(self, wanted: Wanted) -> Snapshot:
        """Of the head, for one question. What is `wanted` of it may have been read already."""
        ahead = (
            await self._reads.join(held_audiences.get(), wanted, self._read_ahead) if wanted.names else None
        )
        return ahead or await self.snapshot()

    async def audiences_in_effect(self) -> tuple[str, ...]:
        """Those that the caller holds, and that some source has had."""
        used, held = (await self._restrictions.at(await self._reader.head())).audiences, held_audiences.get()
        return tuple(sorted(used if held is None else used & held))

    async def hidden_sources(self) -> frozenset[str]:
        scope = await self._scope_now()
        return scope.hidden if scope else frozenset()

    async def audience_of(self, source_id: str) -> str | None:
        head = await self._reader.head()
        return (await self._restrictions.at(head)).audience_of(source_id, head.revision)

    async def _read_ahead(self, wanted: list[Wanted]) -> Snapshot | None:
        held = held_audiences.get()
        names: dict[frozenset[str], set[str]] = {}
        scope = None if held is None else self._restrictions.latest.scope(held, sys.maxsize)
        for each in wanted:
            names.setdefault(each.properties, set()).update(each.names)
        keys = _keys_of(set().union(*names.values()))
        expected = [
            Expected({key for name in own for key in keys[name]}, properties)
            for properties, own in names.items()
        ]
        found = await self._within(scope).prefetch(expected)
        if found is None or await self._scope(found.head, found.head.revision) is not scope:
            return None
        snapshot = await self._at(found.head.revision, found.head, scope)
        entities = entities_from(found.naming, snapshot.ontology)
        meant = _meant(keys, found.names, entities)
        snapshot.prefetched = Prefetched(found, expected, entities, meant, keys, len(wanted))
        return snapshot

    async def _published_by(self, as_of: int | str | None, head: Head) -> int:
        if isinstance(as_of, int) and as_of > head.revision:
            hint = f"; for a date, write {as_of}-12-31" if as_of in _YEARS else ""
            raise InvalidInput(f"there is no revision {as_of}: the latest is {head.revision}{hint}")
        return head.revision if as_of is None else min(await self._reader.published_by(as_of), head.revision)

    async def _scope(self, head: Head, revision: int) -> Scope | None:
        """A look at the past shows neither what is hidden now nor what was hidden then."""
        held = held_audiences.get()
        return (
            None if held is None else (await self._restrictions.at(head)).scope(held, revision, head.revision)
        )

    async def _scope_now(self) -> Scope | None:
        head = await self._reader.head()
        return await self._scope(head, head.revision)

    def _within(self, scope: Scope | None) -> GraphReader:
        return cast("GraphReader", ScopedReader(self._reader, scope)) if scope else self._reader

    async def _at(self, revision: int, head: Head, scope: Scope | None) -> Snapshot:
        reader, at = self._within(scope), min(revision, head.ontology_revision)
        key = at, head.erasures, scope.hidden_revisions if scope else frozenset()
        if (ontology := self._ontologies.get(key)) is None:
            ontology = default_ontology().with_declarations(await reader.declarations(at))
            # Much is remembered by the ontology's identity, and most audiences declare nothing.
            ontology = next((each for each in self._ontologies.values() if each == ontology), ontology)
            self._ontologies = dict([*self._ontologies.items(), (key, ontology)][-_ONTOLOGIES:])
        unhidden = partial(self._at, revision, head, None) if scope and scope.hidden_revisions else None
        return Snapshot(reader, revision, ontology, head.erasures, scope, unhidden)


class _ForTheCaller:
    def __init__(self, base: GraphReader, scope: Callable[[], Awaitable[Scope | None]]) -> None:
        self._base, self._scope = base, scope

    def __getattr__(self, method: str) -> Any:
        return partial(self._read, method)

    async def _read(self, method: str, /, *arguments: Any, **options: Any) -> Any:
        scope = None if held_audiences.get() is None else await self._scope()
        return await getattr(ScopedReader(self._base, scope) if scope else self._base, method)(
            *arguments, **options
        )
