"""What the agents hand to one another about one attempt of a diff. It goes once the diff has been built."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.findings import Link
from livingkb_contracts.diffs.review import Counts
from livingkb_contracts.errors import NotFound
from livingkb_contracts.messages import Extracted, Handover, Message, PartMessage
from livingkb_contracts.structs import Batch
from livingkb_store.records.blobs import BlobList
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.port import Records

WORKSPACES = "work"


class PartLinks(Batch):
    """By ref, the links of the names that no other part shares."""

    links: dict[str, Link]


class Resolution(Batch):
    """The links of a diff's other names, by ref, against one revision."""

    revision: int
    # What its parts have for each.
    given: dict[str, list[Link]]
    # Those that are otherwise for the diff as a whole, such as by a question about a similar name.
    changed: dict[str, Link]
    notes: list[str]

    @property
    def links(self) -> dict[str, Link]:
        return {ref: self.changed.get(ref, links[0]) for ref, links in self.given.items()}


class BuiltDiff(Model):
    """A built diff in brief. Its review is stored under the digest."""

    digest: str
    counts: Counts
    needs_review: bool
    # How many stored claims it says are over.
    ended: int


@dataclass(frozen=True)
class Workspace:
    records: Records
    diff_id: str
    attempt: int

    @property
    def extracted(self) -> BlobList[Extracted]:
        return BlobList(self.records, Extracted, self._name, "extracted")

    def part_links(self, revision: int) -> BlobList[PartLinks]:
        """By revision, so that a linker which starts again does not mix its links with the last one's."""
        return BlobList(self.records, PartLinks, self._name, "links", revision)

    @property
    def resolution(self) -> BlobList[Resolution]:
        return BlobList(self.records, Resolution, self._name, "resolution")

    @property
    def proposal(self) -> BlobList[BuiltDiff]:
        return BlobList(self.records, BuiltDiff, self._name, "proposal")

    async def discard(self) -> int:
        return await self.records.discard(f"{self._name}/")

    @property
    def _name(self) -> str:
        return f"{WORKSPACES}/{self.diff_id}/{self.attempt}"


async def while_awaited(
    message: PartMessage | Handover,
    diff_repo: DiffRepository,
    work: Callable[[DiffRecord, Workspace], Awaitable[list[Message]]],
) -> list[Message]:
    """Do the work unless the diff has moved on, and leave nothing behind if it does so meanwhile."""
    workspace = Workspace(diff_repo.records, message.diff_id, message.attempt)

    async def has_moved_on() -> bool:
        now = await diff_repo.get(message.diff_id)
        if not now.awaits(message.attempt) and await workspace.discard() and now.cut_short >= message.attempt:
            await diff_repo.records.compact()  # A purge has gone by, and its words may have been in there.
        return not now.awaits(message.attempt)

    record = await diff_repo.records.get(message.diff_id)
    if record is None or (not record.awaits(message.attempt) and await has_moved_on()):
        return []
    try:
        replies = await work(record, workspace)
    except NotFound:
        # Another copy of the message got there first, and the workspace went under this one's hands.
        if await has_moved_on():
            return []
        raise
    return [] if await has_moved_on() else replies
