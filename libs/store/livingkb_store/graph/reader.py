"""The port through which every agent reads the graph.

Each read names a revision, `at`, and sees the evidence that was open then. A claim lives while it has some.
Within a `Scope`, reads of claims, sources and declarations see only its sources. Revisions, and the excerpts,
which one index holds for every scope, are the same for all.
"""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from livingkb_contracts.base import Model
from livingkb_contracts.knowledge.claims import Claim, Source
from livingkb_contracts.ontology.model import Declaration
from livingkb_store.graph.changes import Delta, Ruling
from livingkb_store.graph.index_cache import IndexCache
from livingkb_store.graph.tables import ColumnClaim


class Revision(Model):
    """One transaction on the graph: one step of applying one attempt of a diff."""

    number: int
    diff_id: str
    attempt: int
    step: int
    steps: int
    time: str

    @property
    def last(self) -> bool:
        return self.step == self.steps - 1


class Head(Model):
    # The published revision, at which readers read. Only a diff's last step advances it.
    revision: int
    # The last step of any diff. Those past `revision` are commit's alone, which may yet take them back.
    written: int
    ontology_revision: int
    # The revision of the latest purge, and a count that rises whenever one takes something out of history.
    # What a process remembers of any revision holds only while that count stands still.
    purge_revision: int = 0
    erasures: int = 0


class Named(NamedTuple):
    entity_id: str
    name: str


class Excerpt(NamedTuple):
    """A few sentences of a statement, as they are indexed. It lives and ends with its evidence.

    `place` is where the statement starts in its source, and `start` and `end` are places in the statement.
    The store does not look into `words` and `vector`, which `livingkb_runtime.excerpt_encoding` packs.
    """

    id: str
    evidence: str
    claim: str
    source_id: str
    place: int
    start: int
    end: int
    words: bytes
    vector: bytes


class Opened(NamedTuple):
    revision: int
    excerpt: Excerpt


class Span(NamedTuple):
    """A claim with one piece of its evidence, and the revisions that opened and closed that."""

    claim: Claim
    opened: int
    closed: int | None


class Range(NamedTuple):
    """Numbers on the scale of a `Measure`, both ends included."""

    scale: str
    low: float = -math.inf
    high: float = math.inf


class Cell(NamedTuple):
    """A claim with one piece of its evidence, cut down to what a plan reads."""

    claim_id: str
    subject: str
    property: str
    kind: str
    value: str
    unit: str | None
    scale: str | None
    number: float | None
    valid_from: str | None
    valid_to: str | None
    # Whether it holds for one row only.
    is_record: bool
    source_id: str
    locator: str
    qualifier: str | None
    # Whether it is a denial or refuted, or another claim of its subject and property might dispute it.
    is_contested: bool


class CellFilter(NamedTuple):
    """The cells that pass every test that is given. It needs `property`, `subjects` or one of `sources`."""

    property: str | None = None
    subjects: Collection[str] | None = None
    sources: Collection[str] | None = None
    # Their `value_key` is one of these, or may hold this text.
    targets: Collection[str] | None = None
    containing: str | None = None
    span: Range | None = None
    # They have no `Measure` on this scale.
    off_scale: str | None = None
    # Whether a second value contests the first.
    one: bool = False


class Holder(NamedTuple):
    """A property that has a value under some `value_key`, and one such value."""

    property: str
    target: str
    kind: str
    value: str


class Version(NamedTuple):
    source: Source
    opened: int


class VersionAudience(NamedTuple):
    source_id: str
    version: int
    opened: int
    closed: int | None
    audience: str | None


class Expected(NamedTuple):
    """What a question is likely to read: these properties of the entities under these search keys."""

    keys: Collection[str]
    properties: Collection[str]


class Prefetch(NamedTuple):
    """That, at the head, each claim once. `naming` is of those entities and of their claims' objects."""

    head: Head
    names: dict[str, list[Named]]
    claims: list[Claim]
    naming: list[Claim]
    sources: list[Source]


class GraphHistory(Protocol):
    async def head(self) -> Head: ...

    async def revision(self, number: int) -> Revision | None: ...

    async def revisions_of(self, diff_id: str, attempt: int) -> list[Revision]:
        """In order."""

    async def published_by(self, as_of: int | str) -> int:
        """The revision that readers saw then, or 0: the last step of a diff, and never one inside it.

        `as_of` is a revision, or a time in UTC that is spelled as `Revision.time` is.
        """

    async def delta(self, number: int) -> Delta:
        """What that revision opened and closed, in the same order on every store."""

    async def spans(
        self, subjects: Collection[str], at: int, properties: Collection[str] | None = None
    ) -> list[Span]:
        """All the evidence that the entities' claims have had up to then, in no set order."""

    async def versions(self, at: int, *, start: str, after: str = "", limit: int) -> list[Version]:
        """A page of the latest version of each source whose id begins with `start`, by id."""

    async def audiences(self, after: int, at: int) -> list[VersionAudience]:
        """Up to `at`, each version of the sources that have ever had one, and have changed since `after`."""

    async def rulings(self, source_id: str, at: int) -> list[Ruling]: ...


class GraphReader(GraphHistory, Protocol):
    async def prefetch(self, expected: Sequence[Expected]) -> Prefetch | None:
        """For some questions at once. None if that is over `prefetch.MOST_NAMES` or `MOST_EVIDENCE`."""

    async def declarations(self, at: int) -> list[Declaration]:
        """In the order in which they were committed."""

    async def sources(self, ids: Collection[str], at: int) -> list[Source]:
        """The latest version of each."""

    async def names_under(
        self, keys: Collection[str], at: int, limit: int | None = None
    ) -> dict[str, list[Named]]:
        """The live names and external ids under each search key (see `rows.key_rows`) that has any.

        They come in the order of their entities' ids, and reading stops after `limit` for each key.
        """

    async def subjects(self, after: str, limit: int) -> list[str]:
        """A page, in order, of the ids that claims are or once were about."""

    async def naming_claims(self, entity_ids: Collection[str], at: int) -> list[Claim]:
        """Oldest first, and without evidence, of which a well-known entity has too much to read."""

    async def claims(self, ids: Collection[str], at: int, source_id: str | None = None) -> list[Claim]:
        """With `source_id`, only that source's evidence counts."""

    async def claims_about(
        self, subjects: Collection[str], at: int, properties: Collection[str] | None = None
    ) -> list[Claim]: ...

    async def claim_ids_with(
        self, property_name: str, targets: Collection[str] | None, at: int, limit: int
    ) -> list[str]:
        """The first live claims of a declared property, in the order of their `value_key` and id.

        With `targets`, only those whose object has one of these keys.
        """

    async def claim_ids_after(
        self, property_name: str, after: tuple[str, str], at: int, limit: int, *, denials_only: bool
    ) -> list[str]:
        """A page of a property's live claims, in the order of their `value_key` and id, after that pair."""

    async def claim_ids_between(
        self, property_name: str, span: Range, at: int, limit: int, *, descending: bool = False
    ) -> list[str]:
        """The first live claims of a property whose `Measure` is in the range, by their number and id."""

    async def cells(
        self, wanted: CellFilter, at: int, limit: int, *, descending: bool | None = None
    ) -> list[Cell]:
        """The first cells of live claims other than statements, the same ones on every store.

        With `descending` they come by their number, and those without one last. Otherwise by claim id.
        """

    async def row_cells(
        self, sources: Collection[str] | None, subjects: Collection[str] | None, at: int, limit: int
    ) -> list[Cell]:
        """Enough cells to show each row that says something of a subject. One of the two must be given.

        A subject's cells whose locators differ only in their last quoted words give one: its name if that is
        among them, and otherwise the first by claim id. They come in no order, and none is a denial.
        """

    async def evidence_count(self, source_id: str, at: int, limit: int) -> int:
        """How much open evidence the source has, counted no further than `limit`."""

    async def row_count(self, source_id: str, at: int) -> int:
        """Of a file that is one table."""

    async def column(
        self, source_id: str, name: str, at: int, after: tuple[str, str], limit: int
    ) -> list[ColumnClaim]:
        """A page of the source's claims of a property, in the order of their key and id, after that pair."""

    async def has_rivals(self, source_id: str, name: str, after: int, at: int) -> bool:
        """Whether another source gives or denies the property of an entity that this one speaks of.

        Only evidence that was opened since the revision `after` counts.
        """

    async def holders(self, properties: Collection[str], targets: Collection[str], at: int) -> list[Holder]:
        """One for each of the properties and keys under which there is a live claim."""

    async def sources_changed(self, after: int, at: int) -> list[str]:
        """The ids of the sources whose evidence was opened or closed since `after`, up to `at`."""

    async def claim_ids_pointing_at(
        self, entity_id: str, properties: Collection[str], at: int, source_id: str | None = None
    ) -> list[str]:
        """In order, the live claims with the entity as their object; with `source_id`, only that source's."""

    async def claim_ids_from(self, source_id: str, at: int, after: str, limit: int) -> list[str]:
        """A page, in order, of the claims that a source supports."""

    async def excerpts_opened(self, after: int, at: int, limit: int) -> list[Opened]:
        """The excerpts that are live at `at` and came after the revision `after`, in no set order.

        A page holds whole revisions: the first ones, until there are `limit` excerpts or more.
        """

    async def excerpts_closed(self, after: int, at: int) -> list[str]:
        """The ids of the excerpts that were live at `after` and ended by `at`."""

    async def excerpts_ended(self, live_at: int, after: int, at: int, limit: int) -> list[tuple[int, Opened]]:
        """Those that were live at `live_at`, and ended after `after` and by `at`, each with when it did.

        A page holds all that some revisions ended: the first ones, until there are `limit` excerpts or more.
        """

    async def index_cache(self) -> IndexCache: ...

    async def statement_ids_mentioning(self, entity_id: str, at: int, limit: int) -> list[str]: ...
