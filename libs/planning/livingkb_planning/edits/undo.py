"""Undoing a commit: closing what it opened, and opening what it closed."""

from collections.abc import AsyncIterator

from livingkb_contracts.diffs.edits import Undo
from livingkb_planning.edits.change_set import ChangeSet
from livingkb_planning.edits.undo_blockers import InTheWay, UndoBlockers
from livingkb_store.graph.changes import Delta
from livingkb_store.graph.reader import GraphReader, Revision
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository


async def undo(edit: Undo, snapshot: Snapshot, diff_repo: DiffRepository) -> ChangeSet:
    target = await diff_repo.get(edit.diff_id)
    target.check_undoable()
    revisions = [each.number for each in await snapshot.reader.revisions_of(target.diff_id, target.attempt)]
    keeps_declarations = False

    async def deltas() -> AsyncIterator[Delta]:
        for number in reversed(revisions):
            done = await snapshot.reader.delta(number)
            closed = (
                done.opened.model_copy(update={"declarations": []}) if keeps_declarations else done.opened
            )
            yield Delta(opened=done.closed, closed=closed)

    work = await ChangeSet.surveyed(deltas, [f"This undoes diff {target.diff_id}."])
    obstacles = UndoBlockers(target, revisions, work, snapshot, diff_repo)
    await obstacles.check_knowledge()
    try:
        work.ontology, notes = await obstacles.ontology_afterwards()
        work.notes += notes
    except InTheWay:
        if target.kind not in ("source", "addition"):
            raise
        # A column's property serves every later table with that column.
        keeps_declarations = True
        work.notes.append("What it added to the ontology stays, because later commits use that.")
    await obstacles.check_declared(work.ontology or snapshot.ontology)
    return work


async def note_undoing(
    record: DiffRecord, written: list[Revision], reader: GraphReader, diff_repo: DiffRepository
) -> None:
    """Mark the diffs that an undo took back, and unmark those that it brought back."""

    async def mark(diff_id: str, undone_by: str | None) -> None:
        await diff_repo.update(diff_id, lambda now: now.edited(undone_by=undone_by))

    for revision in written:
        delta = await reader.delta(revision.number)
        for source in (*delta.opened.sources, *delta.closed.sources):
            if source != record.source:
                version = await diff_repo.version(source.id, source.version)
                await mark(version.diff_id, record.diff_id if source in delta.closed.sources else None)
                # It matched what was stored then, and intake must not take that for granted any more.
                if (latest := await diff_repo.records.latest(source.id)) and latest.status == "unchanged":
                    await mark(latest.diff_id, record.diff_id)
