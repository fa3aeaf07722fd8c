"""The console's desk, over HTTP."""

from collections.abc import Collection
from typing import Any, BinaryIO, Self

from livingkb.api.remote.connection import StandIn, escaped
from livingkb_contracts.diffs.review import (
    ITEM_MODELS,
    Changes,
    Decision,
    Diff,
    Item,
    Listing,
    Page,
    Receipt,
    Status,
)
from livingkb_contracts.diffs.sources import FileOptions, FilePlace, Origin, Recognition, Submission
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.validation import validated


class RemoteDesk(StandIn):
    def acting_as(self, actor: str) -> Self:
        """The server goes by the key."""
        return self

    async def submit(self, submission: Submission) -> Receipt:
        return await self.server.post(Receipt, "/v1/sources", submission)

    async def submit_file(
        self, file: BinaryIO, place: FilePlace, origin: Origin, options: FileOptions
    ) -> Receipt:
        return await self.server.call(Receipt, "POST", "/v1/sources", **_form(file, place, origin, options))

    async def recognise(
        self, file: BinaryIO, place: FilePlace, origin: Origin, options: FileOptions
    ) -> Recognition:
        return await self.server.call(
            Recognition, "POST", "/v1/recognitions", **_form(file, place, origin, options)
        )

    async def retract(self, source_id: str, reason: str | None = None) -> Receipt:
        why = {"reason": reason} if reason else {}
        return await self.server.call(Receipt, "DELETE", f"/v1/sources/{escaped(source_id)}", params=why)

    async def change_ontology(self, change: Ontology) -> Receipt:
        return await self.server.post(Receipt, "/v1/ontology", change)

    async def diff(self, diff_id: str, wait: float = 0) -> Diff:
        return await self.server.call(Diff, "GET", f"/v1/diffs/{escaped(diff_id)}", params={"wait": wait})

    async def diffs(self, statuses: Collection[Status] = (), after: str = "") -> Page[Diff]:
        return await self.server.call(
            Page[Diff], "GET", "/v1/diffs", params={"status": list(statuses), "after": after}
        )

    async def items(self, diff_id: str, listing: Listing, page: int = 0) -> Page[Item]:
        path = f"/v1/diffs/{escaped(diff_id)}/{listing}"
        found = await self.server.call(Page[Any], "GET", path, params={"page": page})
        items = [validated(ITEM_MODELS[listing], item, "the reply", "ignore") for item in found.items]
        return Page[Item](items=items, next=found.next)

    async def changes(self, diff_id: str) -> Changes:
        return await self.server.call(Changes, "GET", f"/v1/diffs/{escaped(diff_id)}/changes")

    async def decide(self, diff_id: str, decision: Decision) -> Diff:
        return await self.server.post(Diff, f"/v1/diffs/{escaped(diff_id)}/decision", decision)

    async def retry(self, diff_id: str) -> Diff:
        return await self.server.call(Diff, "POST", f"/v1/diffs/{escaped(diff_id)}/retry")


def _form(file: BinaryIO, place: FilePlace, origin: Origin, options: FileOptions) -> dict[str, Any]:
    form = origin.model_dump(mode="json", exclude_defaults=True) | place.model_dump(
        exclude_defaults=True, exclude={"name"}
    )
    form |= options.model_dump(exclude_defaults=True, exclude={"mapping"})
    form["map"] = [f"{column}={target}" for column, target in options.mapping.items()]
    return {"data": form, "files": {"file": (place.name, file)}}
