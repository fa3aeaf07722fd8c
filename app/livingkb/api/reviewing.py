"""The queue of diffs."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from livingkb.api.session import Session, parameter
from livingkb_contracts.diffs.review import Changes, ClaimView, Correction, Diff, Item, Listing, Status
from livingkb_contracts.validation import clean


class Reviewing(Session):
    async def diffs(self, statuses: Collection[Status] = ()) -> list[Diff]:
        """Oldest first."""
        page = await self._backend.desk.diffs(statuses)
        found = list(page.items)
        while page.next:
            page = await self._backend.desk.diffs(statuses, parameter(page.next, "after"))
            found += page.items
        return found

    async def items(self, diff_id: str, listing: Listing, limit: int | None = None) -> list[Item]:
        page = await self._backend.desk.items(clean(diff_id), listing)
        found = list(page.items)
        while page.next and (limit is None or len(found) < limit):
            page = await self._backend.desk.items(diff_id, listing, int(parameter(page.next, "page")))
            found += page.items
        return found[:limit]

    async def claims(self, diff_id: str, limit: int | None = None) -> list[ClaimView]:
        return [item for item in await self.items(diff_id, "claims", limit) if isinstance(item, ClaimView)]

    async def changes(self, diff_id: str) -> Changes:
        """Each value or passage that the diff replaces, beside its replacement."""
        return await self._backend.desk.changes(clean(diff_id))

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
        """Pass the `digest` that was reviewed. The diff comes back `pending` if it has gone stale.

        `corrections` gives claims other values, as `{claim_id: value}` or as the HTTP API lists them.
        Without `exclude`, a diff that has come back leaves out what its earlier approval did.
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
        """Turn down a diff that is pending or has failed."""
        return await self._decide(diff_id, digest, {"decision": "reject", "note": note})

    async def retry(self, diff_id: str) -> Diff:
        """Run a failed diff again, or resume one that was interrupted."""
        return await self.wait((await self._backend.desk.retry(clean(diff_id))).diff_id)
