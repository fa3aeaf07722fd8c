"""The parts that intake cuts a source into."""

import json
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from livingkb_contracts.base import Model
from livingkb_contracts.cards import TopicCard
from livingkb_contracts.edits import Edit
from livingkb_contracts.ontology import Declaration
from livingkb_contracts.sources import DateOrder, DecimalMark, Fact

PassageKind = Literal["paragraph", "list", "verbatim"]
Layout = Literal["grid", "records", "lines", "infobox"]


class Passage(Model):
    """A paragraph, list, table or code block. Offsets count code points in the whole text."""

    start: int
    end: int
    line: int
    kind: PassageKind
    headings: tuple[str, ...] = ()
    page: int | None = None
    # Where a reader of the original finds it, if neither one page nor a line says that.
    place: str | None = None

    @property
    def locator(self) -> str:
        return self.place or (f"page {self.page}" if self.page else f"line {self.line}")


class Noted(Model):
    """Content with what its reviewer should know about how the file was read."""

    notes: list[str] = []


class Prose(Noted):
    """A stretch of a document. The stretches of one document join to its whole text."""

    kind: Literal["prose"] = "prose"
    start: int
    text: str
    passages: list[Passage]
    statements_only: bool = False

    def between(self, start: int, end: int) -> str:
        return self.text[start - self.start : end - self.start]


class Entry(Model):
    """One value of a cell that holds a list, or markup around its text."""

    text: str
    valid_from: str | None = None
    valid_to: str | None = None


class Row(Model):
    """`cells` are as written. One with `entries` is read from those, and is empty if it is only a list."""

    number: int
    cells: list[str]
    entries: dict[int, list[Entry]] = {}

    def texts(self, column: int) -> list[str]:
        if column in self.entries:
            return [entry.text for entry in self.entries[column]]
        text = self.cells[column].strip() if column < len(self.cells) else ""
        return [text] if text else []

    def text(self, column: int) -> str:
        """The cell's first value."""
        return next(iter(self.texts(column)), "")


class ColumnForm(Model):
    """How a column is written. Intake settles this over the whole table, as no one part shows it."""

    kind: Literal["text", "date", "quantity", "list"] = "text"
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = "point"
    # Its whole numbers look like a spreadsheet's day counts, so none of them is taken for a year.
    day_counts: bool = False


class Rows(Noted):
    """Some of a table's rows. Columns are given by their index."""

    kind: Literal["rows"] = "rows"
    columns: list[str]
    name_column: int
    name_column_guessed: bool = False
    # The columns that go on with the name, such as a surname; and sets of columns that spell other names.
    name_rest: list[int] = []
    other_names: list[list[int]] = []
    type: str | None = None
    likely_type: str | None = None
    mapping: dict[int, str] = {}
    forms: dict[int, ColumnForm] = {}
    layout: Layout = "grid"
    # Which of its file's tables this is.
    place: str | None = None
    # A statement keeps the whole table too, so a cell that does not read cleanly need give no claim.
    in_document: bool = False
    rows: list[Row]


class Facts(Noted):
    """Facts by their locator."""

    kind: Literal["facts"] = "facts"
    facts: dict[str, Fact]
    # An LLM gave them from memory, so they are only ever quarantined.
    unsourced: bool = False


class Cards(Noted):
    kind: Literal["cards"] = "cards"
    cards: list[TopicCard]
    ignored_fields: list[str] = []


class OntologyChange(Model):
    kind: Literal["ontology"] = "ontology"
    declarations: list[Declaration]


class Retraction(Model):
    """A version of a source that says nothing, and so withdraws all that the source said."""

    kind: Literal["retraction"] = "retraction"


class Editing(Model):
    """A change to what other sources say. It passes the agents untouched, and commit works it out."""

    kind: Literal["edit"] = "edit"
    edit: Edit


Content = Annotated[
    Prose | Rows | Facts | Cards | OntologyChange | Retraction | Editing, Field(discriminator="kind")
]


class SourcePart(Model):
    content: Content


def written(value: JsonValue | Model) -> str:
    """A field of a fact or a card as the text that its evidence quotes."""
    plain = value.model_dump(mode="json") if isinstance(value, Model) else value
    return plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)


def row_locator(number: int, layout: Layout, place: str | None) -> str:
    if layout == "infobox":
        return place or layout
    noun = {"grid": "row", "records": "record", "lines": "line"}[layout]
    return f"{place}, {noun} {number}" if place else f"{noun} {number}"
