"""Bringing the KB up to date with a folder."""

import os
from collections.abc import AsyncIterator, Callable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from livingkb.api.folders import contents, is_gone, prefix_of
from livingkb.api.history import LookingBack
from livingkb.api.ingesting import Ingesting
from livingkb.api.reviewing import Reviewing
from livingkb.api.session import Location
from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import Diff, Status
from livingkb_contracts.diffs.sources import published_url
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.history import SourceEntry
from livingkb_contracts.validation import clean

_UNSETTLED: tuple[Status, ...] = ("received", "pending", "approved", "failed")


class SyncedFile(Model):
    """The first three outcomes have a `diff`, for `deleted` a retraction. The rest have a `reason`."""

    path: str
    outcome: Literal["proposed", "unchanged", "deleted", "kept", "skipped", "refused"]
    diff: Diff | None = None
    reason: str | None = None


class Syncing(Ingesting, LookingBack, Reviewing):
    async def sync(
        self,
        /,
        folder: Location,
        *,
        approve: bool = False,
        base_url: str | None = None,
        report: Callable[[SyncedFile], None] | None = None,
        **options: Any,
    ) -> list[SyncedFile]:
        """Ingest each file in a folder, then propose to retract the sources whose files have left it.

        `options` are those of `ingest`. `report` is shown each file as soon as it is done.
        With `base_url`, each file's citations link to its path under that address.
        """
        if options.keys() & {"source_id", "title"}:
            raise InvalidInput("source_id and title go with a single file")
        if base_url:
            published_url(base_url, "")
        synced = []
        async for file in self._synced(Path(folder), approve, base_url, options):
            synced.append(file)
            if report:
                report(file)
        # A folder whose files have all been retracted is in sync. Any other without files is a mistake.
        if all(file.outcome == "skipped" for file in synced) and not await self._under(Path(folder)):
            raise InvalidInput(f"there is no file to read in {folder}")
        return synced

    async def _synced(
        self, folder: Path, approve: bool, base_url: str | None, options: Mapping[str, Any]
    ) -> AsyncIterator[SyncedFile]:
        found = contents(folder)
        live = {entry.id: entry for entry in await self.sources(prefix_of(folder))}
        for path, obstacle in found.items():
            if obstacle:
                yield SyncedFile(path=clean(str(path)), outcome="skipped", reason=obstacle)
            else:
                within = clean(path.relative_to(folder).as_posix())
                url = {"url": published_url(base_url, within)} if base_url else {}
                yield await self._present(path, live, approve=approve, folder=folder, **{**options, **url})
        # Last, so that what a renamed file says is never without a source.
        known = {source_id: entry.time for source_id, entry in live.items()}
        for diff in await self._under(folder, *_UNSETTLED):
            if diff.source_id and diff.kind == "source":
                known[diff.source_id] = diff.created
        # An id may not lead back to its file, if the file's name is not valid Unicode.
        missing = known.keys() - {clean(os.path.realpath(path)) for path in found}
        gone = {source_id: known[source_id] for source_id in sorted(missing) if is_gone(Path(source_id))}
        async for file in self._deleted(folder, gone, approve):
            yield file

    async def _present(self, path: Path, live: Mapping[str, SourceEntry], **options: Any) -> SyncedFile:
        shown = clean(str(path))
        try:
            diff = await self.ingest(path, **options)
        except InvalidInput as error:
            return SyncedFile(path=shown, outcome="refused", reason=str(error))
        entry = live.get(diff.source_id or "")
        was_in_force = entry and diff.revision and diff.revision <= entry.revision
        is_same = diff.status == "unchanged" or was_in_force
        return SyncedFile(path=shown, outcome="unchanged" if is_same else "proposed", diff=diff)

    async def _deleted(
        self, folder: Path, last_seen: Mapping[str, datetime], approve: bool
    ) -> AsyncIterator[SyncedFile]:
        since = await self._under(folder, "rejected", "unchanged") if last_seen else []
        latest = {diff.source_id: diff for diff in since}
        unsettled = await self._under(folder, *_UNSETTLED) if last_seen else []
        purges = {diff.source_id: diff for diff in unsettled if diff.kind == "purge"}
        for source_id, seen in last_seen.items():
            diff = latest.get(source_id)
            if purge := purges.get(source_id):
                # A retraction would supersede it, and leave the text in history.
                reason = f"its file is gone, and its purge {purge.diff_id} is {purge.status}"
                yield SyncedFile(path=source_id, outcome="kept", reason=reason)
            elif diff and (diff.kind, diff.status) == ("retraction", "rejected") and diff.created > seen:
                reason = f"its file is gone, but a reviewer rejected the retraction {diff.diff_id}"
                yield SyncedFile(path=source_id, outcome="kept", reason=reason)
            else:
                diff = await self.retract(source_id, reason="Its file was deleted.", approve=approve)
                yield SyncedFile(path=source_id, outcome="deleted", diff=diff)

    async def _under(self, folder: Path, *statuses: Status) -> list[Diff]:
        prefix = prefix_of(folder)
        return [diff for diff in await self.diffs(statuses) if (diff.source_id or "").startswith(prefix)]
