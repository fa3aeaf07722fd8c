"""Bringing the KB up to date with a folder: what is in it, and what has surely left it."""

import os
import stat
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from livingkb.api.location import Location
from livingkb_contracts.admin.audiences import EVERYONE
from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import OPEN, Diff, Status
from livingkb_contracts.diffs.sources import published_url
from livingkb_contracts.errors import InvalidInput, WrongState
from livingkb_contracts.knowledge.history import SourceEntry
from livingkb_contracts.validation import clean
from livingkb_documents.formats import obstacle as format_obstacle
from livingkb_gatherer.sync.folders import NOT_A_FILE, walk
from livingkb_gatherer.sync.reconcile import Entry, Missing, Step, reconcile

if TYPE_CHECKING:
    from livingkb.api.kb import AsyncKB

_LEADS_OUT = "it is a link that leads out of the folder; to read it, ingest it by name"


class SyncedFile(Model):
    """What `sync` did about one file.

    A file that was `proposed` or is `unchanged` has its `diff`, and one that was `deleted` has the diff that
    retracts its source. The others have a `reason`: the source of a missing file was `kept`, a file that
    cannot be read was `skipped`, or one that is not valid was `refused`.
    """

    path: str
    outcome: Literal["proposed", "unchanged", "deleted", "kept", "skipped", "refused"]
    diff: Diff | None = None
    reason: str | None = None


class FolderSync:
    """One run of `AsyncKB.sync`. It goes through the API, since the KB may be on another machine."""

    def __init__(
        self,
        kb: "AsyncKB",
        folder: Location,
        base_url: str | None,
        options: Mapping[str, Any],
        *,
        approve: bool,
    ) -> None:
        self._kb, self._folder, self._approve = kb, Path(folder), approve
        self._base_url, self._options = base_url, options
        self._live: dict[str, SourceEntry] = {}

    async def run(self, report: Callable[[SyncedFile], None] | None) -> list[SyncedFile]:
        folder, inside, synced = self._folder, prefix_of(self._folder), []
        listing = [
            Entry(path.relative_to(folder).as_posix(), fault or _obstacle(path, inside))
            for path, fault in sorted(walk(folder))
        ]
        self._live = {entry.id: entry for entry in await self._kb.sources(inside)}
        async for step in self._steps(listing):
            fields = {"path": step.name, "outcome": step.outcome, "diff": step.diff, "reason": step.reason}
            synced.append(SyncedFile.model_validate(fields))
            if report:
                report(synced[-1])
        # A folder whose files have all been retracted is in sync. Any other without files is a mistake.
        if all(entry.obstacle for entry in listing) and not await self._under():
            raise InvalidInput(f"there is no file to read in {folder}")
        return synced

    async def _steps(self, listing: Sequence[Entry]) -> AsyncIterator[Step[Diff]]:
        """A source whose file is refused, skipped or gone would otherwise keep the audience that it had."""
        read = set()
        async for step in reconcile(listing, self):
            read.add(step.diff and step.diff.source_id)
            yield step
        audience = (self._options.get("audience") or EVERYONE).strip().lower()
        for source in await self._kb.sources(prefix_of(self._folder)) if audience != EVERYONE else ():
            if source.kind == "source" and source.id not in read and source.audience != audience:
                yield await self._restricted(source.id, audience)

    async def _restricted(self, source_id: str, audience: str) -> Step[Diff]:
        try:
            diff = await self._kb.reextract(source_id, audience=audience, approve=self._approve)
        except WrongState as error:
            return Step(source_id, "refused", reason=f"it keeps the audience that it had: {error}")
        return Step(source_id, "proposed", diff)

    def name_of(self, entry: Entry) -> str:
        return clean(str(self._folder / entry.path))

    async def propose(self, entry: Entry) -> Step[Diff]:
        url = {"url": published_url(self._base_url, clean(entry.path))} if self._base_url else {}
        diff = await self._kb.ingest(
            self._folder / entry.path, approve=self._approve, folder=self._folder, **{**self._options, **url}
        )
        live = self._live.get(diff.source_id or "")
        was_in_force = live and diff.revision and diff.revision <= live.revision
        is_same = diff.status == "unchanged" or was_in_force
        return Step(self.name_of(entry), "unchanged" if is_same else "proposed", diff)

    async def missing(self, listing: Sequence[Entry]) -> list[Missing]:
        unsettled = await self._under(*OPEN)
        known = {source_id: entry.time for source_id, entry in self._live.items()}
        known |= {
            diff.source_id: diff.created for diff in unsettled if diff.source_id and diff.kind == "source"
        }
        # An id may not lead back to its file, if the file's name is not valid Unicode.
        there = {clean(os.path.realpath(self._folder / entry.path)) for entry in listing}
        gone = [source_id for source_id in sorted(known.keys() - there) if _is_gone(Path(source_id))]
        latest = (
            {diff.source_id or "": diff for diff in await self._under("rejected", "unchanged")}
            if gone
            else {}
        )
        rejected = {
            source_id: diff.diff_id
            for source_id in gone
            if (diff := latest.get(source_id))
            and (diff.kind, diff.status) == ("retraction", "rejected")
            and diff.created > known[source_id]
        }
        purges = {diff.source_id: (diff.diff_id, diff.status) for diff in unsettled if diff.kind == "purge"}
        return [Missing(source_id, purges.get(source_id), rejected.get(source_id)) for source_id in gone]

    async def retract(self, source_id: str) -> Diff:
        return await self._kb.retract(source_id, reason="Its file was deleted.", approve=self._approve)

    async def _under(self, *statuses: Status) -> list[Diff]:
        prefix = prefix_of(self._folder)
        return [diff for diff in await self._kb.diffs(statuses) if (diff.source_id or "").startswith(prefix)]


def prefix_of(folder: str | os.PathLike[str]) -> str:
    """How the ids of its files begin, and those of no folder beside it."""
    return clean(str(Path(folder).resolve())).rstrip(os.sep) + os.sep


def _is_gone(path: Path) -> bool:
    """Only if that is certain, which it is not behind a locked folder or a link that leads nowhere."""
    for place in (path, *path.parents):
        try:
            mode = place.lstat().st_mode
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return False
        return stat.S_ISDIR(mode) if place == path else not stat.S_ISLNK(mode)
    return False


def _obstacle(path: Path, inside: str) -> str | None:
    if reason := format_obstacle(path.suffix):
        return reason
    # Unlike `Path.is_file`, this does not raise where it may not look.
    if not os.path.isfile(path):  # noqa: PTH113
        return NOT_A_FILE
    return None if clean(os.path.realpath(path)).startswith(inside) else _LEADS_OUT
