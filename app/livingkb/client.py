"""The Python API. It works the same on a folder and on a server."""

import os
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar
from urllib.parse import parse_qs, urlsplit

from livingkb.embedded import Embedded, open_embedded
from livingkb_contracts.answers import Envelope, Mode, Question
from livingkb_contracts.base import Model
from livingkb_contracts.cards import TopicCard
from livingkb_contracts.diffs import (
    IN_PROGRESS,
    ClaimView,
    Decision,
    Diff,
    Item,
    Listing,
    Receipt,
    Status,
)
from livingkb_contracts.errors import InvalidInput, NotFound, WrongState
from livingkb_contracts.gaps import Gap
from livingkb_contracts.ontology import Ontology, Style
from livingkb_contracts.parsing import clean, clean_tree, validated
from livingkb_contracts.queries import PAGE_ITEMS, Query, QueryResult
from livingkb_contracts.sources import DateOrder, DecimalMark, Fact, FileOptions, Origin, Submission
from livingkb_runtime.settings import Settings

if TYPE_CHECKING:
    from livingkb.remote import Remote

M = TypeVar("M", bound=Model)
Location = str | os.PathLike[str]
Watcher = Callable[[Diff], None]

_APPROVAL_ATTEMPTS = 3
_WAIT_SLICE_SECONDS = 0.3


def is_url(location: Location) -> bool:
    return isinstance(location, str) and location.lower().startswith(("http://", "https://"))


def default_folder() -> Path:
    return Path(os.getenv("LIVINGKB_DIR") or ".livingkb")


def default_location() -> Location:
    return os.getenv("LIVINGKB_URL") or default_folder()


@asynccontextmanager
async def open_async(
    location: Location | None = None, *, watcher: Watcher | None = None
) -> AsyncIterator["AsyncKB"]:
    """Open the KB in a folder, creating it if need be, or at a URL.

    `watcher` is shown each diff several times a second while a call waits for it.
    """
    location, settings = location or default_location(), Settings.from_environment()
    async with AsyncExitStack() as stack:
        if is_url(location):
            from livingkb.remote import Remote

            yield AsyncKB(await stack.enter_async_context(aclosing(Remote(str(location)))), settings, watcher)
        else:
            embedded = await stack.enter_async_context(open_embedded(Path(location).expanduser(), settings))
            yield AsyncKB(embedded, settings, watcher)


class AsyncKB:
    """Calls that change something wait until the agents are done, and return the diff as it then stands."""

    def __init__(
        self, backend: "Embedded | Remote", settings: Settings, watcher: Watcher | None = None
    ) -> None:
        self._backend, self._limits, self._watcher = backend, settings, watcher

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
        type: str | None = None,
        name_column: str | None = None,
        mapping: Mapping[str, str] | None = None,
        date_order: DateOrder | None = None,
        decimal: DecimalMark | None = None,
        encoding: str | None = None,
        statements_only: bool = False,
        approve: bool = False,
        wait: bool = True,
    ) -> Diff:
        """Propose one file, text, list of facts or list of cards. A file's source id is its absolute path."""
        if sum(given is not None for given in (path, text, facts, cards)) != 1:
            raise InvalidInput("give exactly one of path, text, facts and cards")
        origin = {"source_id": source_id, "title": title, "url": url}
        shared = {"statements_only": statements_only}
        if path is None:
            content = {"text": text, "facts": _plain(facts), "cards": _plain(cards)}
            receipt = await self._backend.desk.submit(self._checked(Submission, origin | content | shared))
        else:
            origin["source_id"] = source_id or str(Path(path).resolve())
            table = {"type": type, "name_column": name_column, "mapping": dict(mapping or {})}
            spelling = {"date_order": date_order, "decimal": decimal, "encoding": encoding}
            with self._opened(path) as file:
                receipt = await self._backend.desk.submit_file(
                    file,
                    clean(Path(path).name),
                    self._checked(Origin, origin),
                    self._checked(FileOptions, table | spelling | shared),
                )
        return await self._follow(receipt, approve=approve, wait=wait)

    async def retract(self, source_id: str, *, approve: bool = False) -> Diff:
        """Propose to withdraw all that a source says."""
        return await self._follow(await self._backend.desk.retract(clean(source_id)), approve=approve)

    async def apply_ontology(
        self, change: Location | Ontology | Mapping[str, Any], *, approve: bool = False
    ) -> Diff:
        """Propose the declarations of an ontology, or of a YAML or JSON file."""
        if isinstance(change, Mapping):
            change = self._checked(Ontology, dict(change))
        elif not isinstance(change, Ontology):
            from livingkb_documents.decoding import Text
            from livingkb_documents.ontologies import read_ontology

            with self._opened(change) as file:
                text = Text(file).whole()
            change = read_ontology(text, self._limits, as_json=Path(change).suffix.lower() == ".json")
        return await self._follow(await self._backend.desk.change_ontology(change), approve=approve)

    async def pin(self, question: str, statement_id: str | None, *, approve: bool = False) -> Diff:
        """Propose that an approved statement answers the question. None removes the pin."""
        return await self.apply_ontology({"pins": {question: statement_id}}, approve=approve)

    async def synonym(self, word: str, meaning: str | None, *, approve: bool = False) -> Diff:
        """Propose that a word or phrase in a question is read as another. None removes the synonym."""
        return await self.apply_ontology({"synonyms": {word: meaning}}, approve=approve)

    async def diff(self, diff_id: str) -> Diff:
        return await self._backend.desk.diff(clean(diff_id))

    async def diffs(self, statuses: Collection[Status] = ()) -> list[Diff]:
        """Oldest first."""
        page = await self._backend.desk.diffs(statuses)
        found = list(page.items)
        while page.next:
            page = await self._backend.desk.diffs(statuses, _parameter(page.next, "after"))
            found += page.items
        return found

    async def items(self, diff_id: str, listing: Listing, limit: int | None = None) -> list[Item]:
        page = await self._backend.desk.items(clean(diff_id), listing)
        found = list(page.items)
        while page.next and (limit is None or len(found) < limit):
            page = await self._backend.desk.items(diff_id, listing, int(_parameter(page.next, "page")))
            found += page.items
        return found[:limit]

    async def claims(self, diff_id: str, limit: int | None = None) -> list[ClaimView]:
        return [item for item in await self.items(diff_id, "claims", limit) if isinstance(item, ClaimView)]

    async def wait(self, diff_id: str, timeout: float | None = None) -> Diff:
        """Until the diff is neither `received` nor `approved`, or for `timeout` seconds."""
        started, diff = monotonic(), await self.diff(diff_id)
        while diff.status in IN_PROGRESS and (timeout is None or monotonic() - started < timeout):
            if self._watcher:
                self._watcher(diff)
            await self._backend.tend()
            diff = await self._backend.desk.diff(diff_id, _WAIT_SLICE_SECONDS)
        return diff

    async def approve(
        self,
        diff_id: str,
        *,
        digest: str | None = None,
        exclude: Iterable[str] = (),
        resolutions: Mapping[str, str] | None = None,
        note: str | None = None,
    ) -> Diff:
        """Pass the `digest` that was reviewed. The diff comes back `pending` if it has gone stale."""
        choices = {"exclude": list(exclude), "resolutions": dict(resolutions or {}), "note": note}
        return await self._decide(diff_id, digest, {"decision": "approve"} | choices)

    async def reject(self, diff_id: str, *, digest: str | None = None, note: str | None = None) -> Diff:
        return await self._decide(diff_id, digest, {"decision": "reject", "note": note})

    async def retry(self, diff_id: str) -> Diff:
        """Run a failed diff again, or resume one that was interrupted."""
        return await self.wait((await self._backend.desk.retry(clean(diff_id))).diff_id)

    async def ask(
        self,
        question: str,
        *,
        mode: Mode = "kb_only",
        style: Style | None = None,
        as_of: int | None = None,
        entity_id: str | None = None,
        offset: int = 0,
    ) -> Envelope:
        fields = {"mode": mode, "style": style, "as_of": as_of, "entity_id": entity_id, "offset": offset}
        return await self._backend.asker.ask(self._checked(Question, {"question": question} | fields))

    async def query(
        self,
        subject: str | int | None = None,
        property: str | None = None,
        object: str | float | None = None,
        *,
        infer: bool = False,
        negated: bool | None = None,
        mode: Mode = "kb_only",
        as_of: int | None = None,
        offset: int = 0,
        limit: int = PAGE_ITEMS,
    ) -> QueryResult:
        """One page of the claims that match. Given all three parts, also their truth and its proof."""
        pattern = {"subject": subject, "property": property, "object": object, "negated": negated}
        options = {"infer": infer, "mode": mode, "as_of": as_of, "offset": offset, "limit": limit}
        return await self._backend.querier.query(self._checked(Query, pattern | options))

    async def gaps(self, limit: int | None = None) -> list[Gap]:
        """The questions that have been asked and still have no answer, the most asked first."""
        page = await self._backend.gap_list.gaps()
        found = list(page.items)
        while page.next and (limit is None or len(found) < limit):
            page = await self._backend.gap_list.gaps(int(_parameter(page.next, "offset")))
            found += page.items
        return found[:limit]

    async def cards(self, name: str) -> list[TopicCard]:
        """The cards with that name or external id."""
        return await self._backend.answerer.search(clean(name))

    async def card(self, name: str) -> TopicCard:
        """The card with that id, or the only one with that name."""
        with suppress(NotFound):
            return await self._backend.answerer.card(clean(name))
        found = await self.cards(name)
        if not found:
            raise NotFound(f'there is no card for "{name}"')
        if len(found) > 1:
            raise InvalidInput(
                f'several cards are called "{name}"; give one id: {", ".join(card.id for card in found)}'
            )
        return found[0]

    async def ontology(self) -> Ontology:
        return await self._backend.answerer.ontology()

    async def _follow(self, receipt: Receipt, *, approve: bool, wait: bool = True) -> Diff:
        if not (wait or approve):
            await self._backend.tend()
            return await self.diff(receipt.diff_id)
        diff = await self.wait(receipt.diff_id)
        for _ in range(_APPROVAL_ATTEMPTS if approve else 0):
            if diff.status == "pending":
                # Someone else may have decided it, or a newer version may have overtaken it.
                with suppress(WrongState):
                    await self.approve(diff.diff_id, digest=diff.digest)
                diff = await self.wait(diff.diff_id)
        return diff

    async def _decide(self, diff_id: str, digest: str | None, fields: Mapping[str, Any]) -> Diff:
        digest = digest or (await self.wait(diff_id)).digest or ""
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


def _plain(items: Iterable[Model | Mapping[str, Any]] | None) -> list[dict[str, Any]] | None:
    if items is None:
        return None
    return [item.model_dump(exclude_unset=True) if isinstance(item, Model) else dict(item) for item in items]


def _parameter(path: str, name: str) -> str:
    return parse_qs(urlsplit(path).query)[name][0]
