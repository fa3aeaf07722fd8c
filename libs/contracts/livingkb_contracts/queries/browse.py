"""Approved knowledge, arranged for looking around."""

from pydantic import Field

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import ClaimView, StatementView
from livingkb_contracts.knowledge.claims import Entity, Source


class Found(Model):
    """The entities and statements that a search found, the best first, with their sources."""

    entities: list[Entity]
    statements: list[StatementView]
    sources: list[Source]


class Profile(Model):
    """An entity with its claims, the first of those that point at it, and statements that mention it."""

    entity: Entity
    claims: list[ClaimView]
    # The ids of those that have a side in a conflict.
    disputed: list[str]
    incoming: list[ClaimView]
    incoming_total: int
    statements: list[StatementView]
    sources: list[Source]


class Cited(Model):
    claim: ClaimView
    sources: list[Source]


class Contents(Model):
    """What is approved of a source: its statements in their order or, if it has none, its claims."""

    source: Source
    statements: list[StatementView] = []
    claims: list[ClaimView] = []
    previous: str | None = None
    next: str | None = None


class Markup(Model):
    text: str
    # Whether it may have paragraphs, lists and tables; and emphasis, links and HTML.
    blocks: bool = True
    inline: bool = True


class Markups(Model):
    items: list[Markup] = Field(max_length=500)


class Node(Model):
    """An element, or else some text with its offset in the markup, if it stands there as it is."""

    tag: str | None = None
    attributes: dict[str, str] = {}
    children: list["Node"] = []
    text: str | None = None
    start: int | None = None
