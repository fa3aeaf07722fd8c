"""Working out a diff's digest again, from the pages that its reviewer was shown."""

import asyncio
import hashlib
import zlib
from collections.abc import AsyncIterator
from typing import Any

from pydantic_core import from_json, to_json

from livingkb_console.audit.commits.approval import Approval
from livingkb_console.audit.tally import AuditTally
from livingkb_store.records.blobs import BlobList


async def check_digest(approval: Approval, tally: AuditTally) -> None:
    record, diff_repo = approval.record, approval.diff_repo
    name = (record.diff_id, record.digest)
    withdrawn, restored = diff_repo.withdrawn(*name), diff_repo.restored(*name)
    counts = await withdrawn.count(), await restored.count()
    # An edit's two listings were hashed step by step, and their pages do not say from which step they are.
    orders = [(withdrawn, restored), (restored, withdrawn)] if all(counts) else [(withdrawn, restored)]
    for listings in orders:
        if await _digest(approval, listings) == record.digest:
            return tally.examined("digests")
    if approval.redacted:
        return tally.note("Diffs whose digest cannot be confirmed, because a later purge edits their pages")
    if all(counts) and max(counts) > 1:
        return tally.note("Edits of several steps whose digest cannot be confirmed")
    tally.examined("digests")
    return tally.found("proposal_altered", approval.place)


async def _digest(approval: Approval, listings: tuple[BlobList[Any], ...]) -> str:
    """As commit's tally does, but from the stored JSON, to which a later release adds no fields."""
    record, diff_repo, whole = approval.record, approval.diff_repo, hashlib.sha256()
    async for part in _pages(diff_repo.proposals(record.diff_id, record.attempt)):
        part["findings"].pop("reused_passages", None)
        whole.update(to_json(part))
    for shelf in (*listings, diff_repo.review(record.diff_id, record.digest)):
        async for page in _pages(shelf):
            whole.update(to_json(page))
    async for page in _pages(diff_repo.adjustments(record.diff_id, record.digest)):
        whole.update(to_json(page | {"revision": 0}))
    return whole.hexdigest()[:24]


async def _pages(shelf: BlobList[Any]) -> AsyncIterator[Any]:
    for number in range(await shelf.count()):
        yield from_json(zlib.decompress(await shelf.packed(number)))
        await asyncio.sleep(0)
