"""Reading a dump: the console does so to check it, and commit again to apply it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_contracts.validation import validated
from livingkb_store.backup.contents import DumpedExcerpt, DumpedPage
from livingkb_store.backup.lines import End, LineReader
from livingkb_store.graph.changes import Entries
from livingkb_store.graph.reader import Excerpt, Revision
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.port import GapRecord

_RECORDS: dict[str, type[DiffRecord | DumpedPage | GapRecord]] = {
    "diff": DiffRecord,
    "page": DumpedPage,
    "gap": GapRecord,
}


@dataclass(frozen=True)
class Replay:
    """A revision, with all that it did."""

    revision: Revision
    opened: Entries = field(default_factory=Entries)
    closed: Entries = field(default_factory=Entries)
    excerpts: list[Excerpt] = field(default_factory=list)


Item = Replay | DiffRecord | DumpedPage | GapRecord


class DumpReader:
    """Is fed a dump in chunks. Only `finish` can tell that the items came from a sound one."""

    def __init__(self, limits: Limits) -> None:
        self._lines = LineReader(limits)
        self._replay: Replay | None = None
        self._revisions = 0

    def feed(self, chunk: bytes) -> list[Item]:
        with self._naming_the_line():
            return [item for line in self._lines.feed(chunk) for item in self._read(*line)]

    def finish(self) -> tuple[list[Item], End]:
        with self._naming_the_line():
            return list(self._completed()), self._lines.finish()

    def _read(self, kind: str, content: Any) -> Iterator[Item]:
        if kind in ("opened", "closed", "excerpt"):
            self._add(kind, content)
            return
        yield from self._completed()
        if kind == "revision":
            self._begin(validated(Revision, content, "the revision"))
        elif kind in _RECORDS:
            yield validated(_RECORDS[kind], content, f"the {kind}")
        else:
            raise InvalidInput(f'a dump has no "{kind[:80]}" lines')

    def _begin(self, revision: Revision) -> None:
        self._revisions += 1
        if revision.number != self._revisions:
            raise InvalidInput(f"revision {revision.number} stands where {self._revisions} belongs")
        self._replay = Replay(revision)

    def _add(self, kind: str, content: Any) -> None:
        if self._replay is None:
            raise InvalidInput("it belongs to no revision")
        if kind == "excerpt":
            self._replay.excerpts.append(validated(DumpedExcerpt, content, "the excerpt").excerpt())
            return
        entries = self._replay.opened if kind == "opened" else self._replay.closed
        for name, items in validated(Entries, content, "the entry"):
            getattr(entries, name).extend(items)

    def _completed(self) -> Iterator[Replay]:
        if self._replay:
            yield self._replay
        self._replay = None

    @contextmanager
    def _naming_the_line(self) -> Iterator[None]:
        try:
            yield
        except InvalidInput as error:
            raise type(error)(f"line {self._lines.number}: {error}") from error
