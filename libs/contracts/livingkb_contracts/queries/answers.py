"""A question, and the envelope that answers it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import Quote
from livingkb_contracts.knowledge.as_of import AsOf
from livingkb_contracts.knowledge.cards import Name, Reference
from livingkb_contracts.knowledge.proofs import Step, Truth
from livingkb_contracts.ontology.model import Style
from livingkb_contracts.queries.plan import Plan

Mode = Literal["kb_only", "reasoning"]
AnswerStatus = Literal["answered", "quoted", "field_missing", "card_missing", "ambiguous", "not_understood"]
# Ids of sources, or the starts of ids. An empty list is refused, since it could mean all or none.
Sources = Annotated[list[Name], Field(min_length=1, max_length=1_000)]
# pydantic makes a deep copy of a plain `[]` for each reply.
_NONE: Any = Field(default_factory=list, json_schema_extra={"default": []})


class Question(Model):
    question: Name
    mode: Mode = "kb_only"
    style: Style | None = None
    as_of: AsOf | None = None
    entity_id: str | None = None
    offset: int = Field(default=0, ge=0)
    sources: Sources | None = None
    # The questions before a follow-up, oldest first.
    previous: list[Name] = Field(default_factory=list, max_length=50, json_schema_extra={"default": []})


class PlanQuery(Model):
    """A plan to execute, as an envelope gives it."""

    plan: Plan
    as_of: AsOf | None = None
    offset: int = Field(default=0, ge=0)
    sources: Sources | None = None


class Segment(Model):
    text: str
    origin: Literal["template", "field", "computed", "question"]
    ref: str


class Citation(Quote):
    claim_id: str
    title: str | None
    url: str | None
    authors: list[str] = []
    year: int | None = None
    # For a value from a card file: the entries of that card's own evidence that support it.
    references: list[Reference] = []


class Candidate(Model):
    id: str
    label: str
    entity_type: str
    description: str | None = None


class Choice(Model):
    """One of the ways in which a question can be read. `POST /v1/query` executes its plan."""

    reading: str
    plan: Plan


class Chart(Model):
    """How a table may be drawn: for each row, a label and a number in one `unit`."""

    kind: Literal["bar", "line"]
    title: str
    labels: list[str]
    numbers: list[float]
    unit: str | None = None


class Table(Model):
    """The rows that answer. `claim_ids` has, for each cell, those of this page's citations behind it."""

    columns: list[str]
    rows: list[list[str]]
    claim_ids: list[list[list[str]]] = []
    chart: Chart | None = None


class Related(Model):
    text: str
    source_id: str
    statement_id: str | None = None


class Action(Model):
    action: str
    detail: str


class DiscoveryAction(Action):
    facts_added: int
    iterations: int
    concepts_discovered: list[str]
    # Those that hold the sourced facts, for review.
    diff_ids: list[str]


class Envelope(Model):
    """The reply to a question: the `text` to show, its `citations`, and a `status` to act on.

    Only `answered` and `quoted` are answers. `values` has the answer as strings, and `truth` and `proof`
    the verdict on a yes/no question. `complete` is false if anything was left out. `revision` is that of
    the KB when it was read. `plan` is what was executed, `reading` says that in words, and `table` has the
    rows, where rows answer.
    """

    status: AnswerStatus
    text: str
    segments: list[Segment]
    values: list[str] = _NONE
    next_offset: int | None = None
    # False if anything was left out, cut short or could not be compared. The text says what.
    complete: bool = True
    plan: Plan | None = None
    reading: str | None = None
    table: Table | None = None
    entity_id: str | None = None
    question_intent: str | None = None
    consensus_level: str | None = None
    epistemic_type: str | None = None
    answer_fields_used: list[str] = _NONE
    raw_answer: str | None = None
    rendered_answer: str | None = None
    notes_for_user: str | None = None
    frontier_notes: str | None = None
    candidates: list[Candidate] = _NONE
    # If the question is `ambiguous` in its wording, and not in a name.
    choices: list[Choice] = _NONE
    # If there is no answer: the words that nothing in the KB explains, and questions that it can answer.
    unknown_words: list[str] = _NONE
    suggestions: list[str] = _NONE
    related: list[Related] = _NONE
    truth: Truth | None = None
    proof: list[Step] = _NONE
    citations: list[Citation] = _NONE
    revision: int
    actions: list[Action | DiscoveryAction] = _NONE
    extrapolation: str | None = None
    assumed_truth: Truth | None = None
    assumed_proof: list[Step] = _NONE
