"""What is submitted, and the parts that intake cuts it into."""

import json
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, StrictFloat, StrictInt, StringConstraints, model_validator

from livingkb_contracts.base import Model
from livingkb_contracts.cards import Coordinates, Name, TopicCard
from livingkb_contracts.errors import NOT_BLANK, InvalidInput
from livingkb_contracts.ontology import Declaration

DIFF_ID_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_.:-]{0,127}$"
DiffId = Annotated[str, StringConstraints(pattern=DIFF_ID_PATTERN)]
SourceId = Annotated[str, StringConstraints(pattern=NOT_BLANK, max_length=1_000)]
PassageKind = Literal["paragraph", "list", "verbatim"]
Caption = Annotated[str, StringConstraints(max_length=2_000)]


class Fact(Model):
    subject: Name
    property: Name
    object: Name | StrictInt | StrictFloat | Coordinates
    subject_type: Name | None = None
    object_type: Name | None = None
    subject_id: Name | StrictInt | None = None
    object_id: Name | StrictInt | None = None
    negated: bool = False
    valid_from: str | StrictInt | None = None
    valid_to: str | StrictInt | None = None


class Origin(Model):
    source_id: SourceId | None = None
    title: Caption | None = None
    url: Caption | None = None


class Submission(Origin):
    """The JSON body of `POST /v1/sources`."""

    text: str | None = None
    facts: list[Fact] | None = None
    cards: list[TopicCard] | None = None

    def contents_given(self) -> int:
        return sum(content is not None for content in (self.text, self.facts, self.cards))

    @model_validator(mode="after")
    def _one_content(self) -> Self:
        if self.contents_given() != 1:
            raise ValueError('give exactly one of "text", "facts" and "cards"')
        return self


class TableOptions(Model):
    type: Name | None = None
    name_column: str | None = None
    mapping: dict[str, Name] = {}


class Passage(Model):
    """A paragraph, list, table or code block. Offsets count code points in the whole text."""

    start: int
    end: int
    line: int
    kind: PassageKind
    headings: tuple[str, ...] = ()
    page: int | None = None

    @property
    def locator(self) -> str:
        return f"page {self.page}" if self.page else f"line {self.line}"


class Prose(Model):
    """A stretch of a document. The stretches of one document join to its whole text."""

    kind: Literal["prose"] = "prose"
    start: int
    text: str
    passages: list[Passage]
    statements_only: bool = False

    def between(self, start: int, end: int) -> str:
        return self.text[start - self.start : end - self.start]


class Row(Model):
    number: int
    cells: list[str]


class Rows(Model):
    kind: Literal["rows"] = "rows"
    columns: list[str]
    name_column: int
    name_column_guessed: bool = False
    type: str | None = None
    mapping: dict[int, str] = {}
    rows: list[Row]


class Facts(Model):
    """Facts by their locator."""

    kind: Literal["facts"] = "facts"
    facts: dict[str, Fact]


class Cards(Model):
    kind: Literal["cards"] = "cards"
    cards: list[TopicCard]
    ignored_fields: list[str] = []


class OntologyChange(Model):
    kind: Literal["ontology"] = "ontology"
    declarations: list[Declaration]


class Retraction(Model):
    """A version of a source that says nothing, and so withdraws all that the source said."""

    kind: Literal["retraction"] = "retraction"


Content = Annotated[Prose | Rows | Facts | Cards | OntologyChange | Retraction, Field(discriminator="kind")]


class SourcePart(Model):
    content: Content


def written(value: JsonValue | Model) -> str:
    """A field of a fact or a card as the text that its evidence quotes."""
    plain = value.model_dump(mode="json") if isinstance(value, Model) else value
    return plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)


def column_mapping(pairs: Iterable[str]) -> dict[str, str]:
    """Read "COLUMN=property" pairs. A column's name may itself hold "="."""
    mapping = {}
    for pair in pairs:
        column, _, target = (piece.strip() for piece in pair.rpartition("="))
        if not column or not target:
            raise InvalidInput(f'"{pair[:200]}" is not of the form COLUMN=property')
        mapping[column] = target
    return mapping
