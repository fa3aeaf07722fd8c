"""Reading ahead what plain questions will ask of a snapshot, for all that arrive together."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Hashable, Mapping, Sequence
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

from livingkb_contracts.errors import Unavailable
from livingkb_contracts.knowledge.claims import Claim, Entity, Source
from livingkb_store.graph.reader import Expected, Named, Prefetch

T = TypeVar("T")

# Past these, a question is no plain one, and its reads must not hold up the event loop.
MOST_NAMES, MOST_EVIDENCE = 48, 200
_QUESTIONS_AT_ONCE = 16
# A client that has had its reply is back within this many turns of the event loop.
_TURNS_IF_BUSY, _LONGEST_WAIT_SECONDS = 4, 0.005


class Wanted(NamedTuple):
    """What a question is likely to read: these properties of the entities that these names mean."""

    names: Collection[str]
    properties: frozenset[str]


def subjects_by_properties(
    expected: Sequence[Expected], names: Mapping[str, list[Named]]
) -> dict[frozenset[str], list[str]]:
    """Each entity under the `names`, by all the properties that are expected of it."""
    wanted: dict[str, frozenset[str]] = {}
    for each in expected:
        properties = frozenset(each.properties)
        for key in names.keys() & each.keys:
            for entity_id, _ in names[key]:
                wanted[entity_id] = wanted[entity_id] | properties if entity_id in wanted else properties
    subjects: dict[frozenset[str], list[str]] = {}
    for entity_id, properties in wanted.items():
        subjects.setdefault(properties, []).append(entity_id)
    return subjects


class Prefetched:
    """What has been read ahead. Each method returns None unless that is the whole answer."""

    def __init__(
        self,
        prefetch: Prefetch,
        expected: Sequence[Expected],
        entities: dict[str, Entity],
        meant: dict[str, list[Entity]],
        sought: Collection[str],
        questions: int,
    ) -> None:
        # How many share it.
        self.questions = questions
        self._entities, self._meant, self._sought = entities, meant, frozenset(sought)
        self._sources = {source.id: source for source in prefetch.sources}
        self._claims: dict[str, tuple[frozenset[str], list[Claim]]] = {
            subject: (properties, [])
            for properties, subjects in subjects_by_properties(expected, prefetch.names).items()
            for subject in subjects
        }
        for claim in prefetch.claims:
            self._claims[claim.subject][1].append(claim)

    def named(self, names: Collection[str]) -> dict[str, list[Entity]] | None:
        if not self._sought.issuperset(names):
            return None
        return {name: self._meant[name].copy() for name in names if name in self._meant}

    def entities(self, ids: Collection[str]) -> dict[str, Entity] | None:
        return _all_of(self._entities, ids)

    def sources(self, ids: Collection[str]) -> dict[str, Source] | None:
        return _all_of(self._sources, ids)

    def claims_about(self, subjects: Collection[str], properties: Collection[str]) -> list[Claim] | None:
        found = []
        for subject in dict.fromkeys(subjects):
            held = self._claims.get(subject)
            if held is None or not held[0].issuperset(properties):
                return None
            found += [claim for claim in held[1] if claim.property in properties]
        return found


def _all_of(held: dict[str, T], ids: Collection[str]) -> dict[str, T] | None:
    found = {}
    for each in ids:
        if each not in held:
            return None
        found[each] = held[each]
    return found


class _Group(NamedTuple, Generic[T]):
    wanted: list[Wanted]
    followers: list[asyncio.Future[T | None]]

    def waiting(self) -> list[asyncio.Future[T | None]]:
        return [turn for turn in self.followers if not turn.done()]


class GroupedReads(Generic[T]):
    """Makes one read for the questions that arrive together.

    The read begins after the last of them has come, so each sees all that was committed before it was asked.
    """

    def __init__(self) -> None:
        self._forming: dict[Hashable, _Group[T]] = {}
        self._is_busy = False

    async def join(
        self, key: Hashable, wanted: Wanted, read: Callable[[list[Wanted]], Awaitable[T | None]]
    ) -> T | None:
        """Only callers with the same `key` share a read. If it gives nothing, each has one of its own."""
        group = self._forming.get(key)
        if group and len(group.wanted) < _QUESTIONS_AT_ONCE:
            group.wanted.append(wanted)
            group.followers.append(turn := asyncio.get_running_loop().create_future())
            return await turn or await read([wanted])
        group, shared = _Group([wanted], []), None
        try:
            await self._form(key, group)
            shared = await read(group.wanted)
        except Unavailable as error:
            for turn in group.waiting():
                turn.set_exception(error)
            raise
        except Exception:
            # It may be one question's fault, and then recurs for that one alone.
            if not group.followers:
                raise
        finally:
            for turn in group.waiting():
                turn.set_result(shared)
        return await read([wanted]) if shared is None and group.followers else shared

    async def _form(self, key: Hashable, group: _Group[T]) -> None:
        """It lets work that is ready go first, and never waits on an idle loop."""
        self._forming[key], deadline = group, monotonic() + _LONGEST_WAIT_SECONDS
        try:
            for _ in range(_TURNS_IF_BUSY if self._is_busy else 1):
                await asyncio.sleep(0)
                if monotonic() > deadline:
                    break
        finally:
            self._is_busy = bool(group.followers)
            if self._forming.get(key) is group:
                del self._forming[key]
