"""Reading diffs, deciding them, and following one to its end."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import (
    suppress,
)
from time import monotonic
from typing import (
    Any,
)

from livingkb.api.methods.base import BaseMethods, next_parameter
from livingkb_contracts.diffs.review import (
    IN_PROGRESS,
    Changes,
    ClaimView,
    Correction,
    Decision,
    Diff,
    Item,
    Listing,
    Receipt,
    Status,
)
from livingkb_contracts.errors import (
    WrongState,
)
from livingkb_contracts.validation import clean

_APPROVAL_ATTEMPTS = 3
_WAIT_SLICE_SECONDS = 0.3


class ReviewMethods(BaseMethods):
    async def diffs(self, statuses: Collection[Status] = ()) -> list[Diff]:
        """List the diffs, oldest first. `diffs(["pending"])` lists those that wait for review."""
        page = await self._backend.diffs(statuses)
        found = list(page.items)
        while page.next:
            page = await self._backend.diffs(statuses, next_parameter(page.next, "after"))
            found += page.items
        return found

    async def diff(self, diff_id: str) -> Diff:
        """Get a diff as it stands now: its status and counts, and what a reviewer is asked to settle."""
        return await self._backend.diff(clean(diff_id))

    async def items(self, diff_id: str, listing: Listing, limit: int | None = None) -> list[Item]:
        """List one kind of item in a diff, such as its "claims", "entities", "statements" or "withdrawn".

        "quarantined" lists what was read from the source but will not be stored, and why.
        """
        page = await self._backend.items(clean(diff_id), listing)
        found = list(page.items)
        while page.next and (limit is None or len(found) < limit):
            page = await self._backend.items(diff_id, listing, int(next_parameter(page.next, "page")))
            found += page.items
        return found[:limit]

    async def claims(self, diff_id: str, limit: int | None = None) -> list[ClaimView]:
        """List the claims that a diff adds, each with its id, its sentence and its evidence."""
        return [item for item in await self.items(diff_id, "claims", limit) if isinstance(item, ClaimView)]

    async def changes(self, diff_id: str) -> Changes:
        """Get each value or passage that a diff replaces, beside its replacement."""
        return await self._backend.changes(clean(diff_id))

    async def wait(self, diff_id: str, timeout: float | None = None) -> Diff:
        """Wait until a diff is ready for review, committed or otherwise at rest, and return it.

        After `timeout` seconds it is returned as it is, which may still be `received` or `approved`.
        """
        started, diff = monotonic(), await self.diff(diff_id)
        while diff.status in IN_PROGRESS and (timeout is None or monotonic() - started < timeout):
            if self._watcher:
                self._watcher(diff)
            await self._backend.ensure_agents()
            diff = await self._backend.diff(diff_id, _WAIT_SLICE_SECONDS)
        return diff

    async def approve(
        self,
        diff_id: str,
        *,
        digest: str | None = None,
        exclude: Iterable[str] | None = None,
        corrections: Mapping[str, Any] | Iterable[Correction | Mapping[str, Any]] = (),
        keep_sentences: Iterable[str] = (),
        resolutions: Mapping[str, str] | None = None,
        note: str | None = None,
    ) -> Diff:
        """Approve a pending diff, and wait until it is committed.

        Pass the `digest` of the diff that you read: if the diff has changed since, `WrongState` is raised.
        If the KB has changed in a way that needs another look, the diff comes back `pending`.

        `exclude` takes the ids of items to leave out. Without it, a diff that has come back leaves out what
        its earlier approval did. `corrections` gives claims other values, as `{claim_id: value}` or as the
        HTTP API lists them. The sentence of an excluded or corrected claim is no longer quoted, unless the
        claim is in `keep_sentences`. `resolutions` maps the id of a conflict or a link question to a choice.
        """
        if isinstance(corrections, Mapping):
            corrections = [{"claim_id": key, "object": value} for key, value in corrections.items()]
        choices: dict[str, Any] = {"resolutions": dict(resolutions or {}), "note": note}
        choices |= {
            "corrections": [dict(each) for each in corrections],
            "keep_sentences": list(keep_sentences),
        }
        choices |= {} if exclude is None else {"exclude": list(exclude)}
        return await self._decide(diff_id, digest, {"decision": "approve"} | choices)

    async def reject(self, diff_id: str, *, digest: str | None = None, note: str | None = None) -> Diff:
        """Turn down a diff that is pending or has failed. The `note` says why, for the record."""
        return await self._decide(diff_id, digest, {"decision": "reject", "note": note})

    async def retry(self, diff_id: str) -> Diff:
        """Run a failed diff again, or resume one that was interrupted."""
        return await self.wait((await self._backend.retry(clean(diff_id))).diff_id)

    async def _follow(self, receipt: Receipt, *, approve: bool, wait: bool = True) -> Diff:
        if not (wait or approve):
            await self._backend.ensure_agents()
            return await self.diff(receipt.diff_id)
        diff = await self.wait(receipt.diff_id)
        for _ in range(_APPROVAL_ATTEMPTS if approve else 0):
            if diff.status == "pending":
                # Someone else may have decided it, or a newer version may have overtaken it.
                with suppress(WrongState):
                    await self._decide(diff.diff_id, diff.digest, {"decision": "approve"})
                diff = await self.wait(diff.diff_id)
        return diff

    async def _decide(self, diff_id: str, digest: str | None, fields: Mapping[str, Any]) -> Diff:
        digest = digest or (await self.wait(diff_id)).digest
        await self._backend.decide(clean(diff_id), self._checked(Decision, {"digest": digest, **fields}))
        return await self.wait(diff_id)
