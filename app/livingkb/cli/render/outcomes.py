"""How each of a command's sources fared, told as it goes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from livingkb.api.folder_sync import SyncedFile
from livingkb.cli.render.diffs import advise, say_summary
from livingkb.cli.render.output import say, say_json, tell
from livingkb_contracts.diffs.review import Diff


class Outcomes:
    def __init__(self, as_json: bool, *, approving: bool) -> None:
        self._as_json, self._approving = as_json, approving
        self._results: list[Diff | dict[str, Any]] = []
        self._succeeded = True

    def add(self, diff: Diff) -> None:
        self._results.append(diff)
        if not self._as_json:
            say_summary(diff)
            # With --approve, nobody opens the diff to see what was guessed or left out.
            for note in diff.notes:
                tell(f"Note: {note}")
        self._succeeded &= advise(diff, approving=self._approving)

    def add_file(self, file: SyncedFile) -> None:
        if file.outcome == "deleted":
            tell(f"{file.path} is gone, so its source is proposed for retraction:")
        if file.diff and file.outcome == "unchanged":
            self._results.append(file.diff)
        elif file.diff:
            self.add(file.diff)
        elif file.outcome == "refused":
            self._refuse(file.path, file.reason)
        else:
            tell(f"{file.outcome} {file.path}: {file.reason}")

    def sum_up(self, folder: str, files: Sequence[SyncedFile]) -> None:
        unchanged = sum(file.outcome == "unchanged" for file in files)
        if unchanged:
            say(f"{folder}: {unchanged:,} file{'s' * (unchanged > 1)} unchanged", err=self._as_json)
        elif not files:
            tell(f"{folder}: no files, and nothing left to retract")

    @contextmanager
    def going_on_after(self, name: str, *errors: type[Exception]) -> Iterator[None]:
        try:
            yield
        except errors as error:
            self._refuse(name, str(error))

    def close(self, *, as_list: bool) -> bool:
        """Whether all went as asked."""
        if self._as_json:
            say_json({"items": self._results, "next": None} if as_list else self._results[0])
        return self._succeeded

    def _refuse(self, name: str, reason: str | None) -> None:
        tell(f"error: {name}: {reason}")
        failure = {"stage": "intake", "reason": reason}
        self._results.append({"source_id": name, "status": "failed", "error": failure})
        self._succeeded = False
