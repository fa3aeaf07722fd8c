"""The sources that a synced source has made, and whether a file calls for a new version of one."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Callable, Sequence, Set
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, TypeVar, cast

from anyio import to_thread

from livingkb_contracts.admin.audiences import EVERYONE
from livingkb_contracts.admin.senders import sync_sender
from livingkb_contracts.base import digest
from livingkb_contracts.diffs.review import OPEN, UNDER_WAY
from livingkb_contracts.diffs.sources import Origin
from livingkb_contracts.knowledge import deep_links
from livingkb_contracts.limits import Limits
from livingkb_contracts.validation import clean, validated
from livingkb_documents.drafts import retraction_of
from livingkb_gatherer.sync.connectors.port import Connector
from livingkb_gatherer.sync.definitions import Definition
from livingkb_gatherer.sync.reconcile import Entry, Missing, Step
from livingkb_intake.submit import Cover, take_for, take_in
from livingkb_store.graph.snapshot import Graph
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.syncs import Seen, SyncRepository

T = TypeVar("T")

_RESTRICTED = "its file was not read, so the stored version is given the audience"
_SPOOL_BYTES = 8_000_000
# The fields of a definition that go into a diff. The others say where to look, and when.
_OF_THE_DIFF = {"link", "key", "title"}


async def in_a_thread(call: Callable[[], T]) -> T:
    """One that hangs on someone else's server holds up neither a time limit nor a shutdown."""
    return await to_thread.run_sync(call, abandon_on_cancel=True)


@dataclass
class SyncMirror:
    name: str
    definition: Definition
    audience: str | None
    connector: Connector
    graph: Graph
    diff_repo: DiffRepository
    limits: Limits
    seen: dict[str, Seen]
    # Whether someone asked for the run, and whether they asked for what was turned down too.
    is_asked: bool = False
    reconsider: bool = False
    # Those of the sources that the run has come across.
    audiences: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._sender, self._notes = sync_sender(self.name), SyncRepository(self.diff_repo.records, self.name)
        self._terms = digest(
            self.definition.options.model_dump(exclude_defaults=True),
            self.definition.model_dump(include=_OF_THE_DIFF, exclude_defaults=True),
            self.audience,
        )

    def name_of(self, entry: Entry) -> str:
        return clean(f"{self._sender}/{entry.path}" if entry.path else self._sender)

    async def propose(self, entry: Entry) -> Step[str]:
        source_id = self.name_of(entry)
        latest, seen = await self._latest(source_id), self.seen.get(source_id)
        stands = seen is not None and await self._stands(seen, latest)
        stamp = entry.stamp and digest(entry.stamp, self._terms)
        if seen and stands and stamp and seen.stamp == stamp:
            return Step(source_id, "unchanged")
        with SpooledTemporaryFile(_SPOOL_BYTES) as spool:
            file = cast("BinaryIO", spool)
            content = digest(await in_a_thread(lambda: self._copy(entry, file)), self._terms)
            if seen and stands and seen.content == content:
                if seen.stamp != stamp:
                    await self._notes.note(seen.model_copy(update={"stamp": stamp}))
                return Step(source_id, "unchanged")
            # Looked at again, since a purge may have come while the file was on its way.
            if (latest := await self._latest(source_id)) and self._waits_for(latest):
                return Step(source_id, "waiting", latest.diff_id, "its last diff is not yet decided")
            if seen is None:
                # First, so that no crash leaves a source of which no later run knows.
                await self._notes.note(Seen(source_id=source_id))
            diff_id = await self._submit(entry, file)
        await self._notes.note(Seen(source_id=source_id, diff_id=diff_id, stamp=stamp, content=content))
        is_new = latest is None or latest.diff_id != diff_id
        return Step(source_id, "proposed", diff_id) if is_new else Step(source_id, "unchanged")

    async def missing(self, listing: Sequence[Entry]) -> list[Missing]:
        """What is behind a link, a submodule or a locked folder may still be there."""
        there = {self.name_of(entry) for entry in listing}
        unread = {self.name_of(entry) for entry in listing if entry.obstacle}
        found = []
        for source_id in sorted(self.seen.keys() - there):
            if unread.isdisjoint(map(str, PurePosixPath(source_id).parents)):
                found += await self._if_it_says_something(source_id)
        return found

    async def retract(self, source_id: str) -> str:
        # If the file comes back as it was, that is news.
        await self._notes.note(Seen(source_id=source_id))
        cover = Cover("retraction", self._sender, "Its file is no longer in the synced source.")
        return (await take_in(retraction_of(source_id), self.diff_repo, cover)).diff_id

    async def restrict_the_unread(self, read: Set[str]) -> AsyncIterator[Step[str]]:
        """A source whose file is refused, skipped or gone would otherwise keep the audience that it had."""
        if self.audience is None or self.audience == EVERYONE:
            return
        for source_id in sorted(self.seen.keys() - read):
            latest, stored = await self._latest(source_id), await self._in_force(source_id)
            if not (latest and stored and self._lacks_the_audience(stored, latest)):
                continue
            if latest.status in UNDER_WAY or (latest.kind == "purge" and latest.status in OPEN):
                yield Step(source_id, "waiting", latest.diff_id, "its last diff is not yet decided")
            else:
                receipt = await take_for(self.audience, stored, self.diff_repo, self._sender)
                yield Step(source_id, "proposed", receipt.diff_id, _RESTRICTED)

    def _lacks_the_audience(self, stored: DiffRecord, latest: DiffRecord) -> bool:
        """One that a person gave it stands, and so does a reviewer's decision on this one."""
        own = stored.known_source.audience
        is_by_hand = own is not None and stored.submitted_by != self._sender
        return not is_by_hand and self.audience not in (own, latest.known_source.audience)

    async def _latest(self, source_id: str) -> DiffRecord | None:
        latest = await self.diff_repo.records.latest(source_id)
        self.audiences |= latest.audiences if latest else set()
        return latest

    async def _stands(self, seen: Seen, latest: DiffRecord | None) -> bool:
        """Whether the same file needs no new diff, whatever people have done with its source since."""
        if latest is None or seen.diff_id is None:
            return False
        if latest.diff_id == seen.diff_id:
            return not (self.reconsider and (latest.status == "rejected" or latest.undone_by))
        # A dump that was taken during a run may have the note without its diff.
        made = await self.diff_repo.records.get(seen.diff_id)
        is_read_again = latest.reextracted_for is not None
        return made is not None and (made.purged or is_read_again or not self.reconsider)

    def _waits_for(self, latest: DiffRecord) -> bool:
        if latest.kind == "purge":
            return latest.status in OPEN
        # A file that changes all the time would otherwise fill the queue.
        is_own_retraction = (latest.kind, latest.submitted_by) == ("retraction", self._sender)
        return latest.status in UNDER_WAY and not (self.is_asked or is_own_retraction)

    def _copy(self, entry: Entry, file: BinaryIO) -> str:
        content_hash = hashlib.sha256()
        for chunk in self.connector.content(entry):
            self.limits.check("max_file_bytes", file.tell() + len(chunk), "the content")
            content_hash.update(chunk)
            file.write(chunk)
        file.seek(0)
        return content_hash.hexdigest()

    async def _submit(self, entry: Entry, file: BinaryIO) -> str:
        url, deep_link = deep_links.split(self.connector.link(entry))
        fields = {"source_id": self.name_of(entry), "url": url, "audience": self.audience}
        draft = await asyncio.to_thread(
            self.connector.draft, entry, file, validated(Origin, fields, "its path")
        )
        cover = Cover(
            by=self._sender, insist=self.reconsider, options=self.definition.options, deep_link=deep_link
        )
        return (await take_in(draft, self.diff_repo, cover)).diff_id

    async def _if_it_says_something(self, source_id: str) -> list[Missing]:
        """A source that says nothing, and is not about to, is forgotten."""
        latest = await self._latest(source_id)
        unsettled = [record async for record in self.diff_repo.all(OPEN, source_id)]
        if latest is None or not (await self._in_force(source_id) or unsettled):
            await self._notes.forget(source_id)
            return []
        purge = next(((each.diff_id, each.status) for each in unsettled if each.kind == "purge"), None)
        # Undoing a retraction is turning it down too.
        is_refused = latest.status == "rejected" or latest.undone_by
        is_own = (latest.kind, latest.submitted_by) == ("retraction", self._sender)
        return [Missing(source_id, purge, latest.diff_id if is_own and is_refused else None)]

    async def _in_force(self, source_id: str) -> DiffRecord | None:
        snapshot = await self.graph.snapshot()
        for source in await snapshot.reader.sources([source_id], snapshot.revision):
            record = await self.diff_repo.version(source.id, source.version)
            return record if record.kind == "source" else None
        return None
