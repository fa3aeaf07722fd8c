"""A diff as its reviewer sees it, and the reviewer's decision."""

from datetime import datetime
from typing import Generic, Literal, TypeVar

from pydantic import StrictFloat, StrictInt

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.findings import LinkQuestion, Quarantined
from livingkb_contracts.diffs.sources import Caption
from livingkb_contracts.knowledge.cards import Coordinates, Name
from livingkb_contracts.knowledge.claims import STATEMENT, THING, Source, ValueKind
from livingkb_contracts.ontology.model import Declaration

T = TypeVar("T")

Status = Literal[
    "received", "pending", "approved", "committed", "rejected", "superseded", "unchanged", "failed"
]
Kind = Literal[
    "source", "retraction", "purge", "ontology", "addition", "claim_retraction", "merge", "split", "undo"
]
EDITS: tuple[Kind, ...] = ("addition", "claim_retraction", "merge", "split", "undo")
# Every status is open, never applied, or "committed".
OPEN: tuple[Status, ...] = ("received", "pending", "approved", "failed")
NEVER_APPLIED: tuple[Status, ...] = ("rejected", "superseded", "unchanged")
# The open diffs that have not failed, those that are not approved, and those that wait only for the agents.
UNDER_WAY: tuple[Status, ...] = tuple(status for status in OPEN if status != "failed")
UNDECIDED: tuple[Status, ...] = tuple(status for status in OPEN if status != "approved")
IN_PROGRESS: tuple[Status, ...] = ("received", "approved")
ConflictChoice = Literal["keep_both", "keep_old", "replace"]


class Page(Model, Generic[T]):
    items: list[T]
    next: str | None = None


class Subject(Model):
    id: str
    label: str
    mention: str


class Target(Model):
    id: str | None
    label: str
    value: str
    mention: str
    kind: ValueKind
    unit: str | None = None


class Quote(Model):
    source_id: str
    version: int
    quote: str
    start: int | None
    end: int | None
    locator: str
    qualifier: str | None
    # Of a claim that was read from prose.
    confidence: float | None = None
    # The start and the end, counted from `start`, of each stretch of the source that the quote has […] for.
    gaps: list[int] = []


class ClaimView(Model):
    id: str
    sentence: str
    subject: Subject
    property: str
    object: Target
    negated: bool
    valid_from: str | None
    valid_to: str | None
    # Of a value from one of an entity's several rows: the cells that tell that row from the others.
    record: dict[str, str] | None = None
    evidence: list[Quote]


class StatementView(Model):
    id: str
    text: str
    headings: list[str]
    document_id: str
    entity_ids: list[str]
    evidence: list[Quote]
    # In an edit: `text` is only the sentences that go or come back, and the rest of the passage stays.
    partial: bool = False


class EntityView(Model):
    """An entity as the diff describes it."""

    id: str
    type: str = THING
    type_stated: bool = False
    labels: tuple[str, ...] = ()
    external_ids: tuple[str, ...] = ()
    new: bool

    @property
    def label(self) -> str:
        return self.labels[0] if self.labels else self.id


class Conflict(Model):
    id: str
    reason: str
    proposed: ClaimView
    stored: ClaimView
    # The other claims that it takes to make the two conflict.
    premises: list[ClaimView] = []
    # The stored sources that are quoted, with their titles, authors and years.
    sources: list[Source] = []

    @property
    def is_of_sentences(self) -> bool:
        """Each side is then one sentence of the statement that has its `id`."""
        return self.proposed.property == STATEMENT


class DeclarationView(Model):
    id: str
    sentence: str
    declaration: Declaration


class Counts(Model):
    new_entities: int = 0
    linked_entities: int = 0
    claims: int = 0
    statements: int = 0
    repeated: int = 0
    turned_down: int = 0
    withdrawn: int = 0
    withdrawn_names: int = 0
    withdrawn_statements: int = 0
    declarations: int = 0
    quarantined: int = 0
    conflicts: int = 0
    link_questions: int = 0
    llm_tokens: int = 0
    reused_passages: int = 0


class Failure(Model):
    stage: str
    reason: str


class Progress(Model):
    done: int
    total: int
    # What the wait is for, if it is more than reading or applying: a download, a later stage, another diff.
    detail: str | None = None
    # For a large diff, until this stage ends, if it keeps its pace. For one that waits, until its turn.
    seconds_left: int | None = None
    # How many approved diffs come before it.
    ahead: int = 0


class Correction(Model):
    """Another value for one of a diff's claims. An entity is given by its name or its id."""

    claim_id: Name
    object: Name | StrictInt | StrictFloat | Coordinates


class Decision(Model):
    """`exclude` takes the ids of claims, statements, withdrawals, entities and declarations.
    `properties:NAME` stands for all the diff's claims of that property.

    A claim that is excluded or corrected takes its sentence out of every quote, unless it is among
    `keep_sentences`: that says the sentence is true, and was only misread.

    `resolutions` maps a conflict's id to a `ConflictChoice`, and a link question's to one of its choices.
    It maps the id of a stored entity to `new` if the source means someone else by that name.
    """

    decision: Literal["approve", "reject"]
    # Only a failed diff is rejected without one.
    digest: str | None = None
    exclude: list[str] = []
    corrections: list[Correction] = []
    keep_sentences: list[str] = []
    resolutions: dict[str, str] = {}
    note: Caption | None = None


class Signature(Model):
    """Who acted, as the system saw it: `user:NAME`, `key:NAME`, `topic:NAME`, `policy:RULE` or `http`."""

    by: str
    time: datetime


class Review(Model):
    """What a reviewer must weigh across all the parts of a diff."""

    conflicts: list[Conflict] = []
    link_questions: list[LinkQuestion] = []
    declarations: list[DeclarationView] = []
    notes: list[str] = []
    # Of a diff that came back: what its approval left out, and kept the sentences of, under today's ids.
    # A decision that has no `exclude` takes them over.
    left_out: list[str] = []
    kept_sentences: list[str] = []


class Diff(Review):
    """A proposed change to the KB, and how far it has got. Readers see it only once it is `committed`.

    It is `received` while it is prepared, `pending` while it waits for review, and `approved` while it is
    applied. `digest` stands for its content: pass it when you approve. If it has `failed`, `error` says
    why.
    """

    diff_id: str
    kind: Kind
    source_id: str | None
    title: str | None
    status: Status
    digest: str | None
    counts: Counts
    error: Failure | None
    progress: Progress
    attempt: int
    created: datetime
    revision: int | None
    submitted_by: str | None
    # Of what the gatherer submitted: who asked for it.
    requested_by: str | None = None
    reason: str | None
    decision: Decision | None
    decided: Signature | None
    # Of a file that was taken for a new source: the ids of those of which it may be the next version.
    resembles: list[str] = []
    # The source's, once this is approved.
    audience: str | None = None
    undone_by: str | None
    purged: bool
    trace_id: str | None


class Piece(Model):
    text: str
    kind: Literal["same", "removed", "added"]


class Change(Model):
    """A withdrawn item with the one that takes its place, and their difference word by word."""

    before: ClaimView | StatementView
    after: ClaimView | StatementView
    pieces: list[Piece]


class Changes(Model):
    items: list[Change]
    # False if the diff withdraws too much for all of it to be paired.
    complete: bool


class Receipt(Model):
    source_id: str
    diff_id: str


Listing = Literal[
    "claims", "withdrawn", "statements", "withdrawn_statements", "withdrawn_names", "quarantined", "entities"
]
Item = ClaimView | StatementView | Quarantined | EntityView
ITEM_MODELS: dict[Listing, type[Item]] = {
    "claims": ClaimView,
    "withdrawn": ClaimView,
    "statements": StatementView,
    "withdrawn_statements": StatementView,
    "withdrawn_names": ClaimView,
    "quarantined": Quarantined,
    "entities": EntityView,
}
