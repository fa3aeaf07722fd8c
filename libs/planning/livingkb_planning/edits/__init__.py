"""Hand edits as changes to the graph. Each depends only on the request and on one revision."""

from collections.abc import Set

from livingkb_contracts.diffs.edits import ClaimRetraction, Edit, Merge, Split, Undo
from livingkb_contracts.knowledge.claims import Source
from livingkb_planning.edits.change_set import ChangeSet
from livingkb_planning.edits.merge import merge
from livingkb_planning.edits.retract import retract
from livingkb_planning.edits.split import split
from livingkb_planning.edits.undo import undo
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.records.diffs import DiffRepository


async def work_for(
    edit: Edit, source: Source, excluded: Set[str], snapshot: Snapshot, diff_repo: DiffRepository
) -> ChangeSet:
    """Raises InvalidInput, with the reason, if the edit cannot be made. `source` is the edit's own."""
    match edit:
        case ClaimRetraction():
            return await retract(edit, excluded, snapshot)
        case Merge():
            return await merge(edit, source, snapshot)
        case Split():
            return await split(edit, source, snapshot)
        case Undo():
            return await undo(edit, snapshot, diff_repo)
