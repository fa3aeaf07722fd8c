"""The port through which the commit service, and nothing else, changes the graph."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from livingkb_contracts.knowledge.claims import Source
from livingkb_store.graph.changes import Endings, Entries
from livingkb_store.graph.inspector import StoredDeclaration
from livingkb_store.graph.reader import Excerpt, Revision
from livingkb_store.graph.reassign_ids import Renaming

# A claim that outlives its first evidence is dated from its next, ahead of the claims that were new then.
# So an entity keeps the name by which it was shown.
AHEAD = 1_000_000


@dataclass(frozen=True)
class GraphChange:
    """Closes what is open of `closing`, then opens what is not yet open of `opening`."""

    revision: Revision
    opening: Entries
    closing: Endings = field(default_factory=Endings)
    # Of the statements among the claims that are opened.
    excerpts: Sequence[Excerpt] = ()
    # The diff's step before. Its number alone would not do: a step that is taken back frees its number.
    after: Revision | None = None


@dataclass(frozen=True)
class Amendment:
    """What the purge at `revision` changes in history besides its source's evidence."""

    revision: int
    # Each takes the place of the stored version with its id and number.
    sources: Sequence[Source]
    pins: Sequence[StoredDeclaration]
    # The claims that record a merge or a split of these entities go.
    entity_ids: Collection[str]


class GraphWriter(Protocol):
    async def apply(self, *changes: GraphChange) -> bool:
        """Lock the head and apply each change whole. Returns False at one whose revision is not the next.

        A store may put them all in one transaction. A diff's last step publishes the diff.
        """

    async def take_back(self, last: Revision) -> None:
        """Delete the last step that was written, and perhaps all that are unpublished, as if never written.

        Does nothing if `last` is published, or is not the last any more.
        """

    async def amend(self, amendment: Amendment) -> None:
        """In one transaction, which also marks the head."""

    async def rename(self, renaming: Renaming) -> None:
        """In one transaction. The new ids are unused."""

    async def erase(self, purge: Source, revision: int) -> None:
        """Delete the evidence of the versions before `purge`, the source's rulings up to `revision`,
        and whatever is left without evidence. It can be interrupted, and repeated."""

    async def compact(self) -> None:
        """Rid the files of deleted bytes, if the store has a way."""
