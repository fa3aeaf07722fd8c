"""What every part of the Python API needs: its backend, checked input, and following a diff to its end."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar
from urllib.parse import parse_qs, urlsplit

from livingkb.bootstrap import Assembly
from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import IN_PROGRESS, Decision, Diff, Receipt
from livingkb_contracts.errors import InvalidInput, WrongState
from livingkb_contracts.validation import clean, clean_tree, validated
from livingkb_runtime.settings.model import Settings

if TYPE_CHECKING:
    from livingkb.api.remote import Remote

M = TypeVar("M", bound=Model)
Location = str | os.PathLike[str]
Watcher = Callable[[Diff], None]

_APPROVAL_ATTEMPTS = 3
_WAIT_SLICE_SECONDS = 0.3


class Session:
    def __init__(
        self, backend: "Assembly | Remote", settings: Settings, watcher: Watcher | None = None
    ) -> None:
        self._backend, self._limits, self._watcher = backend, settings, watcher

    async def diff(self, diff_id: str) -> Diff:
        return await self._backend.desk.diff(clean(diff_id))

    async def wait(self, diff_id: str, timeout: float | None = None) -> Diff:
        """Until the diff is neither `received` nor `approved`, or for `timeout` seconds."""
        started, diff = monotonic(), await self.diff(diff_id)
        while diff.status in IN_PROGRESS and (timeout is None or monotonic() - started < timeout):
            if self._watcher:
                self._watcher(diff)
            await self._backend.tend()
            diff = await self._backend.desk.diff(diff_id, _WAIT_SLICE_SECONDS)
        return diff

    async def _follow(self, receipt: Receipt, *, approve: bool, wait: bool = True) -> Diff:
        if not (wait or approve):
            await self._backend.tend()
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
        await self._backend.desk.decide(clean(diff_id), self._checked(Decision, {"digest": digest, **fields}))
        return await self.wait(diff_id)

    def _checked(self, model: type[M], fields: Mapping[str, Any]) -> M:
        what = f"the {model.__name__}"
        return validated(model, clean_tree(fields, self._limits, what), what)

    def _opened(self, path: Location) -> BinaryIO:
        try:
            self._limits.check("max_file_bytes", Path(path).stat().st_size, "the file")
            return Path(path).open("rb")
        except OSError as error:
            raise InvalidInput(f"cannot read {path}: {error.strerror}") from error


def parameter(path: str, name: str) -> str:
    return parse_qs(urlsplit(path).query)[name][0]
