"""What is submitted."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, Self
from urllib.parse import quote

from pydantic import Field, StrictFloat, StrictInt, StringConstraints, model_validator

from livingkb_contracts.admin.audiences import Audience
from livingkb_contracts.base import Model
from livingkb_contracts.errors import NOT_BLANK, InvalidInput
from livingkb_contracts.knowledge.cards import Coordinates, Name, TopicCard
from livingkb_contracts.knowledge.claims import Source

DIFF_ID_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_.:-]{0,127}$"
DiffId = Annotated[str, StringConstraints(pattern=DIFF_ID_PATTERN)]
SourceId = Annotated[str, StringConstraints(pattern=NOT_BLANK, max_length=1_000)]
DateOrder = Literal["dmy", "mdy"]
DecimalMark = Literal["point", "comma"]
Caption = Annotated[str, StringConstraints(max_length=2_000)]


class Fact(Model):
    """One fact to propose: a subject's name, a property, and a value or another name.

    `subject_id` and `object_id` are ids from your own system. `subject_entity` and `object_entity` are the
    KB's ids, which choose among entities of one name. `valid_from` and `valid_to` bound a fact that holds
    for a time.
    """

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
    # Only those who hold it will see the source. A new version keeps the last one's, unless it is "everyone".
    audience: Audience | None = Field(default=None, exclude_if=lambda name: name is None)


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
    # Proposes that the source be for this audience, or for "everyone".
    audience: Audience | None = Field(default=None, exclude_if=lambda name: name is None)

    @model_validator(mode="after")
    def _one_change(self) -> Self:
        if self.reconsider and self.audience:
            raise ValueError("change the audience first, and then reconsider")
        return self


class FileOptions(Model):
    """How to read a file.

    What is not given is as it was for the source's last version, unless `forget_options` is set. The rest is
    worked out from the file, and the diff's notes say how.
    """

    type: Name | None = None
    name_column: str | None = None
    mapping: dict[str, Name] = {}
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None
    encoding: str | None = None
    statements_only: bool = False
    forget_options: bool = False

    @property
    def required_columns(self) -> Iterable[str]:
        return self.mapping

    def after(self, earlier: "FileOptions") -> "FileOptions":
        """These, with the earlier ones wherever these give none."""
        if self.forget_options:
            return self.model_copy(update={"forget_options": False})
        given = {header.casefold() for header in self.mapping}
        mapping = {header: to for header, to in earlier.mapping.items() if header.casefold() not in given}
        fields = dict(earlier) | self.model_dump(exclude_defaults=True) | {"mapping": mapping | self.mapping}
        return _Remembered(**fields | {"given_columns": tuple(self.mapping)})


class _Remembered(FileOptions):
    """A table may have lost a column since it was mapped."""

    given_columns: tuple[str, ...] = Field(default=(), exclude=True)

    @property
    def required_columns(self) -> Iterable[str]:
        return self.given_columns


class FilePlace(Model):
    """Where a file is, as its sender sees it."""

    path: SourceId
    # The folder that is being added with it. The other files in that are no versions of this one.
    folder: str | None = None
    # It gives the format. That of a link may not be the one at the end of `path`.
    name: str


class Recognition(Model):
    """Which source a file is, by its name and content."""

    source_id: str
    is_new_version: bool
    # Of a file that is taken for a new source: those of which it may be the next version, likeliest first.
    resembles: list[Source] = []
    # What the source remembers, with what was given.
    options: FileOptions


def column_mapping(pairs: Iterable[str]) -> dict[str, str]:
    """Read "COLUMN=property" pairs. A column's name may itself hold "="."""
    mapping = {}
    for pair in pairs:
        column, _, target = (piece.strip() for piece in pair.rpartition("="))
        if not column or not target:
            raise InvalidInput(f'"{pair[:200]}" is not of the form COLUMN=property')
        mapping[column] = target
    return mapping


def published_url(base_url: str, path: str) -> str:
    """Where a folder's file is published. `path` is the file's within the folder, with "/" between its steps.

    The path goes at the end, or in the place of `{path}`. `{page}` is the same without the suffix, and an
    index or a README is its folder there, as static site generators have it.
    """
    if not re.match(r"https?://[^/\s]", base_url, re.IGNORECASE):
        raise InvalidInput("the base URL must begin with http:// or https://")
    whole = quote(path)
    page = re.sub(r"(?:^|/)(?:index|readme)$", "", whole.rpartition(".")[0] or whole, flags=re.IGNORECASE)
    template = base_url if re.search(r"\{(?:path|page)\}", base_url) else base_url.rstrip("/") + "/{path}"
    if not page:
        template = template.replace("{page}/", "")
    return template.replace("{path}", whole).replace("{page}", page)
