"""The columns that were last asked about. Each is kept until its own source changes, or a purge happens."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakValueDictionary

from livingkb_store.graph.scope import Scope
from livingkb_store.graph.snapshot import Snapshot

if TYPE_CHECKING:
    from livingkb_answer.execute.columns.column import Column

# A table with fewer cells is read whole, which takes fewer queries.
FEWEST_CELLS = 1_000
_VERDICTS_REMEMBERED = 32
_BYTES_AN_ENTRY = 5_000
_WAIT_SECONDS = 0.02


class _Key(NamedTuple):
    erasures: int
    source_id: str
    # None for the number of the table's rows.
    name: str | None
    # A look at an earlier version of the table has a place of its own, and leaves the current one there.
    is_earlier: bool = False


@dataclass(eq=False)
class _Entry:
    value: Any
    size: int
    # The source's evidence is the same at all these revisions.
    first: int
    last: int
    # By scope and revision, whether other sources bear on it.
    has_rivals: dict[tuple[Scope | None, int], bool] = field(default_factory=dict)


class ColumnCache:
    """Outlives a question. Threads share it, and so do scopes, since each sees all of a source or none."""

    def __init__(self) -> None:
        # The one that was used last comes last.
        self._entries: dict[_Key, _Entry] = {}
        self._guard = threading.Lock()
        self._reading: WeakValueDictionary[_Key, Any] = WeakValueDictionary()
        self._changed: tuple[tuple[int, int, int] | None, frozenset[str]] = None, frozenset()

    async def columns(
        self, source_id: str, names: list[str], snapshot: Snapshot, most_bytes: int
    ) -> "dict[str, Column] | None":
        """None unless the table is large, each is a `Column`, and nothing in the snapshot may dispute it."""
        # This read is within the scope, so a table that is hidden from the asker ends here.
        if await snapshot.reader.evidence_count(source_id, snapshot.revision, FEWEST_CELLS) < FEWEST_CELLS:
            return None
        from livingkb_answer.execute.columns.column import read_column

        columns = {}
        for name in names:
            read = partial(read_column, source_id, name, snapshot, most_bytes)
            entry = await self._entry(_Key(snapshot.erasures, source_id, name), read, snapshot, most_bytes)
            column = columns[name] = entry.value
            if column is None or (column.has_second_values and snapshot.ontology.properties[name].one):
                return None
            if await _has_rivals(source_id, name, entry, snapshot):
                return None
        return columns

    async def row_count(self, source_id: str, snapshot: Snapshot, most_bytes: int) -> int:
        """Of a table whose `columns` this snapshot was given."""
        read = partial(snapshot.reader.row_count, source_id, snapshot.revision)
        entry = await self._entry(_Key(snapshot.erasures, source_id, None), read, snapshot, most_bytes)
        return int(entry.value)

    async def _entry(
        self, key: _Key, read: Callable[[], Awaitable[Any]], snapshot: Snapshot, most_bytes: int
    ) -> _Entry:
        if entry := await self._held(key, snapshot):
            return entry
        with self._guard:
            reading = self._reading.setdefault(key, threading.Lock())
        # Questions that come together read it once. Each has its own event loop, which must not be blocked.
        while not reading.acquire(blocking=False):
            await asyncio.sleep(_WAIT_SECONDS)
        try:
            if entry := await self._held(key, snapshot):
                return entry
            value, at = await read(), snapshot.revision
            entry = _Entry(value, _BYTES_AN_ENTRY + getattr(value, "size", 0), at, at)
            self._keep(key, entry, most_bytes)
            return entry
        finally:
            reading.release()

    async def _held(self, key: _Key, snapshot: Snapshot) -> _Entry | None:
        at, places = snapshot.revision, (key, key._replace(is_earlier=True))
        held = [(place, entry) for place in places if (entry := self._entries.get(place))]
        for place, entry in sorted(held, key=lambda each: max(each[1].first - at, at - each[1].last)):
            between = (at, entry.first) if at < entry.first else (entry.last, at)
            if between[0] >= between[1] or key.source_id not in await self._changed_in(*between, snapshot):
                with self._guard:
                    entry.first, entry.last = min(entry.first, at), max(entry.last, at)
                    if place in self._entries:
                        self._entries[place] = self._entries.pop(place)
                return entry
        return None

    async def _changed_in(self, after: int, at: int, snapshot: Snapshot) -> frozenset[str]:
        """After a commit, each column asks the same."""
        asked, known = (snapshot.erasures, after, at), self._changed
        if known[0] != asked:
            known = self._changed = asked, frozenset(await snapshot.reader.sources_changed(after, at))
        return known[1]

    def _keep(self, key: _Key, entry: _Entry, most_bytes: int) -> None:
        with self._guard:
            current = self._entries.get(key)
            place = key._replace(is_earlier=bool(current and current.first > entry.last))
            kept = {
                other: each
                for other, each in self._entries.items()
                if other != place and other.erasures >= key.erasures
            }
            size = entry.size + sum(each.size for each in kept.values())
            while kept and size > most_bytes:
                size -= kept.pop(next(iter(kept))).size
            self._entries = kept | {place: entry}


async def _has_rivals(source_id: str, name: str, entry: _Entry, snapshot: Snapshot) -> bool:
    """Where there were none at an earlier revision, only what came since is looked at."""
    known, scope, at = entry.has_rivals, snapshot.scope, snapshot.revision
    if (found := known.get((scope, at))) is None:
        clear = [then for (own, then), has in known.items() if own == scope and then < at and not has]
        found = await snapshot.reader.has_rivals(source_id, name, max(clear, default=0), at)
        entry.has_rivals = dict([*entry.has_rivals.items(), ((scope, at), found)][-_VERDICTS_REMEMBERED:])
    return found
