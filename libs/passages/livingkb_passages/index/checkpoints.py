"""Saving the index in the store's cache, and taking up what another process has saved.

A checkpoint is a file that names its segments' files and says which of their rows are live. It is written
after them, and no file is ever changed, so processes need no lock and may be killed at any time. A name
begins with how far its writer had read. The furthest checkpoint counts, and its writer deletes the rest.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING
from uuid import uuid4

from livingkb_contracts.base import digest
from livingkb_contracts.errors import Unavailable
from livingkb_store import format_version
from livingkb_store.graph.index_cache import IndexCache
from livingkb_store.graph.reader import GraphReader

if TYPE_CHECKING:
    from livingkb_passages.index.segments import LiveSegment

logger = logging.getLogger(__name__)

# Raise it with any change to what a checkpoint or a segment holds.
_LAYOUT = 1
_CHECKPOINT = ".checkpoint"


@dataclass(frozen=True)
class State:
    """The excerpts that are live at `revision`, as far as those that came with the revision `read`."""

    revision: int = 0
    read: int = 0
    segments: Sequence["LiveSegment"] = ()
    # How many excerpts have come or gone since the last checkpoint.
    unsaved: int = 0


class Checkpoints:
    """Of the graph's history while it has that many `erasures`. A cache that fails costs only time."""

    def __init__(self, erasures: int) -> None:
        self._erasures, self._known, self._has_warned = erasures, "", False

    async def caught_up(self, state: State, reader: GraphReader) -> State:
        """The furthest checkpoint if it is new to this process, and otherwise the same state."""
        cache = await reader.index_cache()
        try:
            for name in sorted(_checkpoints(await cache.names()), reverse=True):
                if name > self._known and (saved := await self._load(name, state, reader, cache)):
                    return saved
        except Unavailable as error:
            self._warn(error)
        return state

    async def save(self, state: State, reader: GraphReader) -> State:
        """The same excerpts, which now take memory only where they are read."""
        try:
            state = await self._save(state, reader, await reader.index_cache())
        except Unavailable as error:
            self._warn(error)
        return replace(state, unsaved=0)

    async def _load(self, name: str, own: State, reader: GraphReader, cache: IndexCache) -> State | None:
        import numpy as np

        from livingkb_passages.index.arrays import unpacked
        from livingkb_passages.index.segments import LiveSegment, Segment

        try:
            saved = unpacked(await cache.read(name))
            (revision, read), stamp = saved["position"].tolist(), saved["stamp"][0].decode()
        except (ValueError, KeyError):
            return None
        if stamp != await self._stamp(revision, reader):
            if (await reader.head()).erasures == self._erasures:
                await cache.delete(await cache.names())
            return None
        at_hand = {each.segment.name: each.segment for each in own.segments}
        live = np.unpackbits(saved["live"]).astype(bool)
        segments: list[LiveSegment] = []
        for file in map(bytes.decode, saved["files"]):
            try:
                segment = at_hand.get(file) or Segment(await cache.read(file), file)
            except (ValueError, KeyError):
                # The segments before it still serve, and the rest is read from the graph again.
                await cache.delete([name, file])
                read = int(segments[-1].segment.opened.max()) if segments else 0
                return State(revision, read, segments, len(live)) if read > own.read else None
            segments.append(LiveSegment(segment, live[: len(segment)]))
            live = live[len(segment) :]
        self._known = name
        return State(revision, read, segments)

    async def _save(self, state: State, reader: GraphReader, cache: IndexCache) -> State:
        import numpy as np

        from livingkb_passages.index.arrays import packed
        from livingkb_passages.index.segments import Segment

        names, position = await cache.names(), f"{state.read:012}-{state.revision:012}"
        if any(name[: len(position)] > position for name in _checkpoints(names)):
            return state
        own, segments = f"{position}-{uuid4().hex}", list(state.segments)
        for number, each in enumerate(segments):
            if each.segment.name not in names:
                content = await cache.write(f"{own}.{number}", each.segment.content, self._erasures)
                if content is None:
                    return state
                segments[number] = replace(each, segment=Segment(content, f"{own}.{number}"))
        files = [each.segment.name for each in segments]
        checkpoint = {
            "stamp": np.array([await self._stamp(state.revision, reader)], bytes),
            "position": np.array([state.revision, state.read]),
            "files": np.array(files, bytes),
            "live": np.packbits(np.concatenate([np.empty(0, bool), *(each.live for each in segments)])),
        }
        if await cache.write(own + _CHECKPOINT, packed(checkpoint), self._erasures):
            self._known = own + _CHECKPOINT
            await cache.delete([name for name in names if name < own and name not in files])
        return replace(state, segments=segments)

    async def _stamp(self, revision: int, reader: GraphReader) -> str:
        """It differs for another history, as when a backup has taken the place of the database's files."""
        made = await reader.revision(revision)
        return digest(_LAYOUT, format_version.CURRENT, self._erasures, made and made.model_dump())

    def _warn(self, error: Unavailable) -> None:
        if not self._has_warned:
            logger.warning("The passage index cannot be cached, so each process builds its own: %s", error)
        self._has_warned = True


def _checkpoints(names: Sequence[str]) -> list[str]:
    return [name for name in names if name.endswith(_CHECKPOINT)]
