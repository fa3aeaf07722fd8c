"""Keeping the index in step with the graph, by reading and indexing only what has changed."""

import asyncio
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from livingkb_passages.index.checkpoints import Checkpoints, State
from livingkb_store.graph.reader import GraphReader, Opened
from livingkb_store.graph.scope import Scope
from livingkb_store.graph.snapshot import Snapshot

if TYPE_CHECKING:
    from livingkb_passages.index.search import Index
    from livingkb_passages.index.segments import LiveSegment

# In excerpts. A step is what is held in memory at once, and becomes one segment.
PAGE, STEP, SAVE_AFTER = 2_000, 60_000, 2_000
_SCOPES_REMEMBERED = 8


class _Views:
    """The excerpts of one revision, as the latest scopes see them."""

    def __init__(self, revision: int = 0, segments: Sequence["LiveSegment"] = ()) -> None:
        self.revision, self._segments = revision, segments
        self._indexes: dict[Scope | None, Index] = {}

    async def within(self, scope: Scope | None) -> "Index | None":
        if not self._segments:
            return None
        if (index := self._indexes.pop(scope, None)) is None:
            from livingkb_passages.index.search import Index

            index = await asyncio.to_thread(Index, self._segments, scope)
        self._indexes = dict([*self._indexes.items(), (scope, index)][-_SCOPES_REMEMBERED:])
        return index or None


class Follower:
    def __init__(self) -> None:
        self._one_at_a_time = asyncio.Lock()
        self._start(0)

    async def index_at(self, snapshot: Snapshot) -> "Index | None":
        """Of the snapshot's own sources. None if they have no live statement."""
        # A purge takes excerpts out of history, so what has changed can no longer be read from there.
        is_current = self._erasures >= snapshot.erasures
        views = self._latest if is_current and self._latest.revision == snapshot.revision else None
        return await (views or await self._views_at(snapshot)).within(snapshot.scope)

    def _start(self, erasures: int) -> None:
        self._erasures, self._checkpoints, self._state = erasures, Checkpoints(erasures), State()
        # The second serves `as_of`, so that a look at the past does not cost the present its index.
        self._latest = self._past = _Views()

    async def _views_at(self, snapshot: Snapshot) -> _Views:
        async with self._one_at_a_time:
            if self._erasures < snapshot.erasures:
                self._start(snapshot.erasures)
            await self._follow(snapshot.revision, snapshot.reader)
            if self._latest.revision == snapshot.revision:
                return self._latest
            if self._past.revision != snapshot.revision:
                earlier = await _earlier(self._state, snapshot.revision, snapshot.reader)
                self._past = _Views(snapshot.revision, earlier)
            return self._past

    async def _follow(self, revision: int, reader: GraphReader) -> None:
        """To that revision or further. Each step is kept, should the question be given up."""
        while self._state.read < max(revision, self._state.revision):
            state = await self._checkpoints.caught_up(self._state, reader)
            self._state = await _advanced(state, max(revision, state.revision), reader)
            if self._state.unsaved >= SAVE_AFTER:
                self._state = await self._checkpoints.save(self._state, reader)
        if self._latest.revision != self._state.revision:
            self._latest = _Views(self._state.revision, self._state.segments)


async def index_since(revision: int, snapshot: Snapshot) -> "Index | None":
    """Of only what has come after that revision."""
    state = State(revision, revision)
    while state.read < snapshot.revision:
        state = await _advanced(state, snapshot.revision, snapshot.reader)
    return await _Views(state.revision, state.segments).within(None)


async def _advanced(state: State, at: int, reader: GraphReader) -> State:
    """One step towards that revision."""
    closed = await reader.excerpts_closed(state.revision, at) if state.segments else []
    opened: list[Opened] = []
    read = state.read
    while read < at and len(opened) < STEP:
        page = await reader.excerpts_opened(read, at, PAGE)
        opened += page
        read = at if len(page) < PAGE else max(each.revision for each in page)
        # SQLite reads on the event loop, and other questions are waiting.
        await asyncio.sleep(0)
    segments = await _changed(state.segments, closed, opened)
    return State(at, read, segments, state.unsaved + len(closed) + len(opened))


async def _earlier(state: State, revision: int, reader: GraphReader) -> Sequence["LiveSegment"]:
    """The present's segments, less what has come since, and new ones for what has ended since."""
    ended: Sequence[LiveSegment] = ()
    opened: list[Opened] = []
    after = revision
    while page := await reader.excerpts_ended(revision, after, state.revision, PAGE):
        opened += (each for _, each in page)
        after = max(closed for closed, _ in page)
        if len(opened) >= STEP:
            ended, opened = await _changed(ended, (), opened), []
        await asyncio.sleep(0)
    return [*(each.opened_by(revision) for each in state.segments), *await _changed(ended, (), opened)]


async def _changed(
    segments: Sequence["LiveSegment"], closed: Collection[str], opened: Collection[Opened]
) -> Sequence["LiveSegment"]:
    if not (closed or opened):
        return segments
    # Only now, so that a KB without statements does not load numpy.
    from livingkb_passages.index.segments import changed

    return await asyncio.to_thread(changed, segments, closed, opened)
