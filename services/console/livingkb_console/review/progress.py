"""How far a diff has come, and how long it has to go. It is read off the stores, so any replica can say."""

import math
from datetime import UTC, datetime

from livingkb_contracts.diffs.review import Progress
from livingkb_models.downloads import under_way
from livingkb_store.graph.reader import GraphReader, Revision
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.workspace import Workspace

_MOST_AHEAD = 100


async def progress_of(record: DiffRecord, diff_repo: DiffRepository, reader: GraphReader) -> Progress:
    if record.status == "approved":
        return await _applying(record, diff_repo, reader)
    if record.digest is not None:
        return Progress(done=record.parts, total=record.parts)
    read = await Workspace(diff_repo.records, record.diff_id, record.attempt).extracted.count()
    if record.status != "received":
        return Progress(done=read, total=record.parts)
    if not record.is_large or read < record.parts:
        is_timed = record.is_large and record.attempt == 1
        left = _seconds(record.created, read, record.parts - read) if is_timed else None
        return Progress(done=read, total=record.parts, detail=under_way(), seconds_left=left)
    if built := await diff_repo.proposals(record.diff_id, record.attempt).count():
        detail = "Building the diff" if built < record.parts else "Looking for conflicts"
        return Progress(done=built, total=record.parts, detail=detail)
    return Progress(done=read, total=record.parts, detail="Linking names")


async def _applying(record: DiffRecord, diff_repo: DiffRepository, reader: GraphReader) -> Progress:
    last = await reader.revision((await reader.head()).written)
    if last and (last.diff_id, last.attempt) == (record.diff_id, record.attempt):
        left = await _seconds_for(0, last, reader) if record.is_large else None
        return Progress(done=last.step + 1, total=last.steps, detail=under_way(), seconds_left=left)
    approved = await diff_repo.records.find(["approved"], limit=_MOST_AHEAD)
    busy = next((each for each in approved if last and not last.last and each.diff_id == last.diff_id), None)
    ahead = [each for each in approved if each is busy or _approved_at(each) < _approved_at(record)]
    if not any(each.is_large for each in ahead):
        return Progress(done=0, total=record.parts, detail=under_way(), ahead=len(ahead))
    others = sum(each.parts for each in ahead if each is not busy)
    left = await _seconds_for(others, last, reader) if last and busy else None
    detail = f"Waiting behind {len(ahead)} approved {'diff' if len(ahead) == 1 else 'diffs'}"
    detail += "" if left is None else f", for about {_in_words(left)}"
    return Progress(done=0, total=record.parts, detail=detail, seconds_left=left, ahead=len(ahead))


async def _seconds_for(more_steps: int, last: Revision, reader: GraphReader) -> int | None:
    """For the rest of the diff that is being applied, and then those."""
    first = await reader.revision(last.number - last.step)
    left = last.steps - last.step - 1 + more_steps
    return _seconds(datetime.fromisoformat(first.time), last.step + 1, left) if first else None


def _seconds(began: datetime, done: int, left: int) -> int | None:
    return math.ceil(max((datetime.now(UTC) - began).total_seconds(), 0) / done * left) if done else None


def _approved_at(record: DiffRecord) -> datetime:
    return record.signature.time if record.signature else record.created


def _in_words(seconds: int) -> str:
    return f"{seconds} s" if seconds < 120 else f"{round(seconds / 60)} min"
