"""Proposing sources: files, texts and facts, and what is found on the web."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import (
    Any,
)

from livingkb.api.folder_sync import prefix_of
from livingkb.api.location import Location
from livingkb.api.methods.base import listed
from livingkb.api.methods.review import ReviewMethods
from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import (
    Diff,
    Receipt,
)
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
from livingkb_contracts.errors import (
    InvalidInput,
)
from livingkb_contracts.gather.fetch import FetchRequest, Watch
from livingkb_contracts.gather.scout import TOPICS_SHOWN, Scouting
from livingkb_contracts.gather.search import Gathering, GatherRequest, ProviderName
from livingkb_contracts.knowledge.cards import TopicCard
from livingkb_contracts.validation import clean

# Any, so that the fetcher says why it refuses another than http.
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+://")


class ProposeMethods(ReviewMethods):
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
        audience: str | None = None,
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
        """Propose a source: one file or web address (`path`), a `text`, some `facts` or some `cards`.

        A source that has the `source_id` of an earlier one is its next version. A file's id is its absolute
        path by default, and the other files in its `folder` are never taken for versions of it.
        `title`, `url`, `authors` and `year` are what citations show. Only those who hold its `audience` see
        it. A new version keeps the last one's, unless that is given as "everyone".

        For a table, `type` is the type of its rows, `name_column` names each row, and `mapping` gives columns
        their properties. `date_order` and `decimal` say how to read a column that does not show it.
        `encoding` is that of a text file. `statements_only` keeps a document's text and draws no claims.
        A file's last options hold where none is given, unless you pass `forget_options`.

        `watch`, such as "1d", fetches a web address again that often. With `wait=False` the diff is returned
        at once, while it may still be `received`.
        """
        if sum(given is not None for given in (path, text, facts, cards)) != 1:
            raise InvalidInput("give exactly one of path, text, facts and cards")
        origin: dict[str, Any] = {"source_id": source_id, "title": title, "url": url, "audience": audience}
        origin |= {"authors": [authors] if isinstance(authors, str) else list(authors), "year": year}
        options: dict[str, Any] = {"type": type, "name_column": name_column, "mapping": dict(mapping or {})}
        options |= {"date_order": date_order, "decimal": decimal, "encoding": encoding}
        options |= {"forget_options": forget_options}
        shared = {"statements_only": statements_only}
        if isinstance(path, str) and _SCHEME.match(path):
            if url:
                raise InvalidInput("a fetched source is cited by its own address, so give no url beside it")
            wanted = origin | {"url": path, "options": options | shared, "watch": watch}
            receipt = await self._backend.fetch(self._checked(FetchRequest, wanted))
        elif watch is not None:
            raise InvalidInput("only a web address can be watched")
        elif path is None:
            content = {"text": text, "facts": _plain(facts), "cards": _plain(cards)}
            receipt = await self._backend.submit(self._checked(Submission, origin | content | shared))
        else:
            with self._opened(path) as file:
                receipt = await self._backend.submit_file(
                    file,
                    self._place(path, folder),
                    self._checked(Origin, origin),
                    self._checked(FileOptions, options | shared),
                )
        return await self._follow(receipt, approve=approve, wait=wait)

    async def recognise(self, path: Location) -> Recognition:
        """Tell which source `ingest` would take a file for, and which it resembles. Nothing is stored."""
        with self._opened(path) as file:
            return await self._backend.recognise(file, self._place(path), Origin(), FileOptions())

    async def reextract(
        self, source_id: str, *, reconsider: bool = False, audience: str | None = None, approve: bool = False
    ) -> Diff:
        """Read a stored source again under today's ontology, and propose what is new.

        With `reconsider`, what reviewers turned down is proposed again too. With `audience`, the diff gives
        the source that audience, so its file is not needed for that.
        """
        fields = {"source_id": source_id, "reconsider": reconsider, "audience": audience}
        wanted = self._checked(Reextraction, fields)
        return await self._follow(await self._backend.reextract(wanted), approve=approve)

    async def retract(self, source_id: str, *, reason: str | None = None, approve: bool = False) -> Diff:
        """Propose to withdraw all that a source says. Its text stays in the history; `purge` erases it."""
        receipt = await self._backend.retract(clean(source_id), reason and clean(reason))
        return await self._follow(receipt, approve=approve)

    async def gather(
        self,
        request: str | None = None,
        *,
        domains: Iterable[str] = (),
        max_sources: int | None = None,
        min_priority: float | None = None,
        providers: Iterable[ProviderName] = (),
        fetch: bool = True,
        full_text: bool = False,
        watch: int | str | None = None,
        audience: str | None = None,
        approve: bool = False,
        wait: bool = True,
    ) -> Gathering:
        """Search the web for sources, rank them, and propose a diff for each of the best.

        Give a topic or a `request` in words, or several topics as `domains`. At most `max_sources` are
        taken (10 by default), each with a priority of `min_priority` or more (0.3), from all providers or
        those in `providers`. `fetch=False` only ranks them. `full_text` reads a paper's open copy too.
        `watch`, `audience`, `approve` and `wait` are as for `ingest`.
        """
        asked = {"request": request, "domains": listed(domains), "providers": listed(providers)}
        bounds = {"max_sources": max_sources, "min_priority": min_priority}
        manner = {"fetch": fetch, "full_text": full_text, "watch": watch, "audience": audience}
        found = await self._backend.gather(self._checked(GatherRequest, asked | bounds | manner))
        for source in found.fetched_content:
            if source.diff_id:
                receipt = Receipt(source_id=source.url, diff_id=source.diff_id)
                await self._follow(receipt, approve=approve, wait=wait)
        return found

    async def scout(self, limit: int = TOPICS_SHOWN, *, offline: bool = False) -> Scouting:
        """Rank the topics that the KB lacks. With `offline`, only those that the KB itself points to."""
        if limit < 1:
            raise InvalidInput("limit must be at least 1")
        return await self._backend.scout(limit, offline=offline)

    async def watches(self) -> list[Watch]:
        """List the sources that are fetched again on a schedule, with how each last check went."""
        return (await self._backend.watches()).items

    async def unwatch(self, source_id: str) -> Watch:
        """Stop fetching a source again. What it says stays in the KB."""
        return await self._backend.unwatch(clean(source_id))

    async def check_watches(self, *, everything: bool = False) -> list[Watch]:
        """Fetch the watched sources that are due, or all of them. A server does this by itself."""
        checked = (await self._backend.check_watches(everything=everything)).items
        for watch in checked:
            if watch.diff_id:
                await self.wait(watch.diff_id)
        return checked

    def _place(self, path: Location, folder: Location | None = None) -> FilePlace:
        place = {
            "path": str(Path(path).resolve()),
            "name": Path(path).name,
            "folder": folder and prefix_of(folder),
        }
        return self._checked(FilePlace, place)


def _plain(items: Iterable[Model | Mapping[str, Any]] | None) -> list[dict[str, Any]] | None:
    if items is None:
        return None
    return [item.model_dump(exclude_unset=True) if isinstance(item, Model) else dict(item) for item in items]
