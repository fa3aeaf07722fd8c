"""What is submitted."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, StrictFloat, StrictInt, StringConstraints, model_validator

from livingkb_contracts.base import Model
from livingkb_contracts.cards import Coordinates, Name, TopicCard
from livingkb_contracts.errors import NOT_BLANK, InvalidInput

DIFF_ID_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_.:-]{0,127}$"
DiffId = Annotated[str, StringConstraints(pattern=DIFF_ID_PATTERN)]
SourceId = Annotated[str, StringConstraints(pattern=NOT_BLANK, max_length=1_000)]
DateOrder = Literal["dmy", "mdy"]
DecimalMark = Literal["point", "comma"]
Caption = Annotated[str, StringConstraints(max_length=2_000)]


class Fact(Model):
    subject: Name
    property: Name
    object: Name | StrictInt | StrictFloat | Coordinates
    subject_type: Name | None = None
    object_type: Name | None = None
    subject_id: Name | StrictInt | None = None
    object_id: Name | StrictInt | None = None
    # The KB's own ids, which choose among namesakes.
    subject_entity: Name | None = None
    object_entity: Name | None = None
    negated: bool = False
    valid_from: str | StrictInt | None = None
    valid_to: str | StrictInt | None = None


class Origin(Model):
    source_id: SourceId | None = None
    title: Caption | None = None
    url: Caption | None = None
    authors: tuple[Caption, ...] = Field(default=(), max_length=200)
    year: int | None = Field(default=None, ge=-9999, le=9999)


class Submission(Origin):
    """The JSON body of `POST /v1/sources`."""

    text: str | None = None
    facts: list[Fact] | None = None
    cards: list[TopicCard] | None = None
    statements_only: bool = False

    def contents_given(self) -> int:
        return sum(content is not None for content in (self.text, self.facts, self.cards))

    @model_validator(mode="after")
    def _one_content(self) -> Self:
        if self.contents_given() != 1:
            raise ValueError('give exactly one of "text", "facts" and "cards"')
        return self


class Reextraction(Model):
    """The JSON body of `POST /v1/reextractions`."""

    source_id: SourceId
    reconsider: bool = False


class FileOptions(Model):
    """How to read a file. What is not given is worked out from the file, and the diff's notes say how."""

    type: Name | None = None
    name_column: str | None = None
    mapping: dict[str, Name] = {}
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None
    encoding: str | None = None
    statements_only: bool = False


def column_mapping(pairs: Iterable[str]) -> dict[str, str]:
    """Read "COLUMN=property" pairs. A column's name may itself hold "="."""
    mapping = {}
    for pair in pairs:
        column, _, target = (piece.strip() for piece in pair.rpartition("="))
        if not column or not target:
            raise InvalidInput(f'"{pair[:200]}" is not of the form COLUMN=property')
        mapping[column] = target
    return mapping
