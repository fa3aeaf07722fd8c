"""Changing what is stored by hand. `reason` goes into the history."""

from collections.abc import Iterable

from livingkb.api.session import Session
from livingkb_contracts.diffs.edit_requests import (
    AddRequest,
    CorrectRequest,
    MergeRequest,
    PurgeRequest,
    RetractRequest,
    SplitRequest,
    UndoRequest,
)
from livingkb_contracts.diffs.review import Diff


class Editing(Session):
    async def add(
        self,
        subject: str,
        property: str,
        object: str | float,
        *,
        subject_type: str | None = None,
        negated: bool = False,
        valid_from: str | int | None = None,
        valid_to: str | int | None = None,
        replaces: Iterable[str] = (),
        reason: str | None = None,
        approve: bool = False,
    ) -> Diff:
        """Propose a fact. Its ends are names or entity ids."""
        fact = {"subject": subject, "property": property, "object": object, "subject_type": subject_type}
        period = {"negated": negated, "valid_from": valid_from, "valid_to": valid_to}
        fields = {"fact": fact | period, "replaces": _listed(replaces), "reason": reason}
        request = self._checked(AddRequest, fields)
        return await self._follow(await self._backend.editor.add(request), approve=approve)

    async def correct(
        self, claim_id: str, object: str | float, *, reason: str | None = None, approve: bool = False
    ) -> Diff:
        """Propose to retract a claim and add it with another value, in one diff."""
        request = self._checked(CorrectRequest, {"claim_id": claim_id, "object": object, "reason": reason})
        return await self._follow(await self._backend.editor.correct(request), approve=approve)

    async def retract_claims(
        self,
        claim_ids: Iterable[str],
        *,
        source_id: str | None = None,
        reason: str | None = None,
        approve: bool = False,
    ) -> Diff:
        """Propose to withdraw claims or statements; with `source_id`, only that source's support."""
        fields = {"claim_ids": _listed(claim_ids), "source_id": source_id, "reason": reason}
        request = self._checked(RetractRequest, fields)
        return await self._follow(await self._backend.editor.retract_claims(request), approve=approve)

    async def merge(
        self, entity: str, into: str, *, reason: str | None = None, approve: bool = False
    ) -> Diff:
        """Propose that `entity` becomes part of `into`. Both ids go on meaning the result."""
        request = self._checked(MergeRequest, {"entity": entity, "into": into, "reason": reason})
        return await self._follow(await self._backend.editor.merge(request), approve=approve)

    async def split(
        self,
        entity: str,
        *,
        sources: Iterable[str] = (),
        claim_ids: Iterable[str] = (),
        reason: str | None = None,
        approve: bool = False,
    ) -> Diff:
        """Propose that what those sources say of the entity, and those claims, go to a new entity."""
        fields = {"entity": entity, "sources": _listed(sources), "claim_ids": _listed(claim_ids)}
        request = self._checked(SplitRequest, fields | {"reason": reason})
        return await self._follow(await self._backend.editor.split(request), approve=approve)

    async def undo(self, diff_id: str, *, reason: str | None = None, approve: bool = False) -> Diff:
        """Propose to take back a commit. The diff fails, naming it, if a later one is in the way."""
        request = self._checked(UndoRequest, {"diff_id": diff_id, "reason": reason})
        return await self._follow(await self._backend.editor.undo(request), approve=approve)

    async def purge(self, source_id: str, *, reason: str | None = None, approve: bool = False) -> Diff:
        """Propose to withdraw a source and erase its text from history and the records, for good."""
        request = self._checked(PurgeRequest, {"source_id": source_id, "reason": reason})
        return await self._follow(await self._backend.editor.purge(request), approve=approve)


def _listed(ids: Iterable[str]) -> list[str]:
    return [ids] if isinstance(ids, str) else list(ids)
