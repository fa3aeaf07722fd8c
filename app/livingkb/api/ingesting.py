"""Proposing sources, their re-extraction and their retraction."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from livingkb.api.folders import prefix_of
from livingkb.api.session import Location, Session
from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import Diff
from livingkb_contracts.diffs.sources import (
    DateOrder,
    DecimalMark,
    Fact,
    FileOptions,
    FilePlace,
    Origin,
    Recognition,
    Reextraction,
    Submission,
)
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.gather.fetch import FetchRequest
from livingkb_contracts.knowledge.cards import TopicCard
from livingkb_contracts.validation import clean

# Any, so that the fetcher says why it refuses another than http.
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+://")


class Ingesting(Session):
    async def ingest(
        self,
        path: Location | None = None,
        *,
        text: str | None = None,
        facts: Iterable[Fact | Mapping[str, Any]] | None = None,
        cards: Iterable[TopicCard | Mapping[str, Any]] | None = None,
        source_id: str | None = None,
        title: str | None = None,
        url: str | None = None,
        authors: Iterable[str] = (),
        year: int | None = None,
        type: str | None = None,
        name_column: str | None = None,
        mapping: Mapping[str, str] | None = None,
        date_order: DateOrder | None = None,
        decimal: DecimalMark | None = None,
        encoding: str | None = None,
        statements_only: bool = False,
        forget_options: bool = False,
        folder: Location | None = None,
        watch: int | str | None = None,
        approve: bool = False,
        wait: bool = True,
    ) -> Diff:
        """Propose one file, web address, text, list of facts or list of cards.

        A file's source id is its absolute path, and the options of its last version hold where none is given.
        The other files in its `folder` are never taken for versions of it.
        `watch`, such as "1d", fetches an address again that often.
        """
        if sum(given is not None for given in (path, text, facts, cards)) != 1:
            raise InvalidInput("give exactly one of path, text, facts and cards")
        origin: dict[str, Any] = {"source_id": source_id, "title": title, "url": url}
        origin |= {"authors": [authors] if isinstance(authors, str) else list(authors), "year": year}
        options: dict[str, Any] = {"type": type, "name_column": name_column, "mapping": dict(mapping or {})}
        options |= {"date_order": date_order, "decimal": decimal, "encoding": encoding}
        options |= {"forget_options": forget_options}
        shared = {"statements_only": statements_only}
        if isinstance(path, str) and _SCHEME.match(path):
            if url:
                raise InvalidInput("a fetched source is cited by its own address, so give no url beside it")
            wanted = origin | {"url": path, "options": options | shared, "watch": watch}
            receipt = await self._backend.growth.fetcher.fetch(self._checked(FetchRequest, wanted))
        elif watch is not None:
            raise InvalidInput("only a web address can be watched")
        elif path is None:
            content = {"text": text, "facts": _plain(facts), "cards": _plain(cards)}
            receipt = await self._backend.desk.submit(self._checked(Submission, origin | content | shared))
        else:
            with self._opened(path) as file:
                receipt = await self._backend.desk.submit_file(
                    file,
                    self._place(path, folder),
                    self._checked(Origin, origin),
                    self._checked(FileOptions, options | shared),
                )
        return await self._follow(receipt, approve=approve, wait=wait)

    async def recognise(self, path: Location) -> Recognition:
        """Which source `ingest` would take the file for, and those of which it may be a new version."""
        with self._opened(path) as file:
            return await self._backend.desk.recognise(file, self._place(path), Origin(), FileOptions())

    def _place(self, path: Location, folder: Location | None = None) -> FilePlace:
        place = {
            "path": str(Path(path).resolve()),
            "name": Path(path).name,
            "folder": folder and prefix_of(folder),
        }
        return self._checked(FilePlace, place)

    async def reextract(self, source_id: str, *, reconsider: bool = False, approve: bool = False) -> Diff:
        """Read a stored source again under today's ontology, and propose what is new.

        With `reconsider`, what reviewers turned down is proposed again too.
        """
        wanted = self._checked(Reextraction, {"source_id": source_id, "reconsider": reconsider})
        return await self._follow(await self._backend.reextractions.propose(wanted), approve=approve)

    async def retract(self, source_id: str, *, reason: str | None = None, approve: bool = False) -> Diff:
        """Propose to withdraw all that a source says."""
        receipt = await self._backend.desk.retract(clean(source_id), reason and clean(reason))
        return await self._follow(receipt, approve=approve)


def _plain(items: Iterable[Model | Mapping[str, Any]] | None) -> list[dict[str, Any]] | None:
    if items is None:
        return None
    return [item.model_dump(exclude_unset=True) if isinstance(item, Model) else dict(item) for item in items]
