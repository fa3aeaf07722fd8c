"""What one run is to measure, and the KBs that it asks."""

import hashlib
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import livingkb
from benchmarks.tables.scoring import Shown
from livingkb_contracts.diffs.review import Diff
from livingkb_contracts.errors import InvalidInput

Part = Literal["report", "tune", "all"]


class Refused(Exception):
    """The KB did not take a table."""


@dataclass(frozen=True)
class Run:
    """The command's arguments. `kept` has a folder for each KB."""

    data: Path
    kept: Path
    part: Part
    show: Shown | None = None
    every: int = 1

    def takes(self, key: str) -> bool:
        """Is the item in this run's part? A sixth of the keys are reported, and the rest are for tuning."""
        reported = int(hashlib.sha256(key.encode()).hexdigest(), 16) % 6 == 0
        return self.part == "all" or reported == (self.part == "report")

    def lines(self, name: str) -> list[str]:
        """The rows of a JSONL file of the data."""
        return [line for line in (self.data / name).read_text(encoding="utf-8").split("\n") if line]

    @contextmanager
    def kb(self, name: str, load: Callable[[livingkb.KB, Path], None]) -> Iterator[livingkb.KB]:
        """Open the KB of that name. Unless an earlier run finished loading it, `load` fills a new one.

        `load` is given a folder for any files that it must write. If it fails, this raises `Refused`.
        """
        folder = self.kept / name
        loaded = folder / "loaded"
        if not loaded.exists():
            shutil.rmtree(folder / "kb", ignore_errors=True)
            folder.mkdir(parents=True, exist_ok=True)
        with livingkb.open(folder / "kb") as kb:
            if not loaded.exists():
                try:
                    load(kb, folder)
                except InvalidInput as error:
                    raise Refused(str(error)) from error
                loaded.touch()
            yield kb


def require_committed(diff: Diff) -> None:
    """Raise `Refused` unless the diff was applied."""
    if diff.status != "committed":
        raise Refused(f"{diff.status}: {diff.error}")
