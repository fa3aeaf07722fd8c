"""The knowledge: claims, their evidence and sources, and the entities that they name."""

import builtins
from collections.abc import Collection, Container, Sequence
from typing import Literal, Self

from pydantic import Field

from livingkb_contracts.base import Model, digest, quick_digest
from livingkb_contracts.knowledge import deep_links
from livingkb_contracts.structs import Struct

THING = "Thing"
# The type of a text's own card, which holds its statements.
DOCUMENT = "SourceDocument"

# Names, types and statements are claims too, so they are evidenced and retracted like any other.
# "@" cannot start a declared property, which keeps these apart from users' own.
LABEL = "@label"
ALIAS = "alias"
TYPE = "@type"
LIKELY_TYPE = "@likely_type"
EXTERNAL_ID = "@external_id"
# What a table's header calls a place, such as "city". It tells namesakes apart, and proves nothing.
PLACE_KIND = "@place_kind"
# Likewise, the country or state that a row gives beside a place: "Birth country" beside "Birthplace".
PLACE_HINT = "@place_hint"
STATEMENT = "@statement"
CARD_REFERENCE = "@reference"
CARD_META = "@meta"
CARD_EMPTY_SLOT = "@empty_slot"
# Each holds an entity's id as text: one that was merged into the subject, or the one it was split from.
FORMER_ID = "@former_id"
SPLIT_FROM = "@split_from"

IDENTITY = frozenset({LABEL, TYPE, LIKELY_TYPE, EXTERNAL_ID, PLACE_KIND, PLACE_HINT})
NAMING = IDENTITY | {ALIAS}
LINEAGE = frozenset({FORMER_ID, SPLIT_FROM})
RESERVED = IDENTITY | LINEAGE | {STATEMENT, CARD_REFERENCE, CARD_META, CARD_EMPTY_SLOT}

# As a claim's `valid_to`: it has ended, and its source does not say when.
UNKNOWN_END = "unknown"

# What opens the id of a row that nothing names.
NAMELESS = "record_"
# Starts the name of a property whose header, such as "Founded", may not be about the row itself.
LISTED = "listed"

# The header under which a record's cells give its sheet.
SHEET, TABLE = "sheet", "table"

# Stands in a quote for words that a review took out of it.
GAP = "[…]"

ValueKind = Literal["entity", "text", "date", "quantity", "coordinates"]


def document_id(source_id: str) -> str:
    """The entity that holds a source's statements."""
    return f"document_{digest(source_id)[:12]}"


def with_gaps(text: str, gaps: Sequence[int]) -> str:
    """`gaps` holds the start and the end of each stretch of the text that gives way to the mark."""
    edges = [0, *gaps, len(text)]
    return GAP.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


class Value(Struct, frozen=True, kw_only=True, gc=False):
    """An entity's id, text, an ISO date at its own precision, a decimal number, or "lat,lon"."""

    kind: ValueKind = "text"
    value: str
    unit: str | None = None

    @classmethod
    def entity(cls, entity_id: str) -> Self:
        return cls(kind="entity", value=entity_id)


class Evidence(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """An exact quote from one version of a source. Cells and fields have a locator but no offsets."""

    source_id: str
    version: int
    quote: str
    start: int | None = None
    end: int | None = None
    locator: str
    stance: Literal["supports", "refutes"] = "supports"
    qualifier: str | None = None
    subject_mention: str | None = None
    object_mention: str | None = None
    headings: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()
    pointer: str | None = None
    note: str | None = None
    # How sure the reading of prose is, from 0 to 1. What was copied from a cell or a field has none.
    confidence: float | None = None
    # Where `quote` has a GAP, as `with_gaps` takes it. The offsets count from `start`, in the source's text.
    gaps: tuple[int, ...] = ()
    # If the quote is what a reviewer typed: the id, before linking, of the claim that they corrected.
    corrects: str | None = None

    def id_for(self, claim_id: str) -> str:
        """The version is left out: evidence that a new version repeats in place stays open."""
        place = (self.start, self.end, self.locator, self.pointer)
        return quick_digest(
            claim_id, self.source_id, self.wording(), place, self.mentions, self.object_mention
        )

    def wording(self) -> tuple[object, ...]:
        """What a reviewer approves about this evidence; its position is not part of that."""
        return (self.quote, self.stance, self.qualifier, self.headings, self.note)


class Record(Struct, frozen=True, kw_only=True, gc=False):
    """One of several rows about an entity. Its claims hold for that row, and not of the entity at large.

    The claims with one subject and one `key` are the cells of one row.
    """

    key: str
    # The headers and cells that tell it from the entity's other rows.
    cells: tuple[tuple[str, str], ...] = ()
    # The ISO date that one of those cells gives, at its own precision.
    time: str | None = None


class _ClaimId:
    """A hash of all but the evidence. It is worked out once, and without `cached_property`'s lock."""

    def __get__(self, claim: "Claim", _owner: type) -> str:
        value = claim.object
        claim_id = claim.__dict__["id"] = quick_digest(
            claim.subject,
            claim.property,
            (value.kind, value.value, value.unit),
            claim.negated,
            claim.valid_from,
            claim.valid_to,
            *(claim.occurrence if claim.record or claim.repeat else ()),
        )
        return claim_id


class Claim(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """Until it is linked, a claim's entities are the refs of mentions; afterwards they are entity ids."""

    subject: str
    property: str
    object: Value
    negated: bool = False
    valid_from: str | None = None
    valid_to: str | None = None
    record: Record | None = None
    # How many equal values come before it in its list. Each of them is a claim of its own.
    repeat: int = 0
    evidence: tuple[Evidence, ...] = ()

    id = _ClaimId()

    @builtins.property
    def occurrence(self) -> tuple[str | int | None, ...]:
        """What tells it from an equal value in another row, or in the same list. Most claims have nothing."""
        if self.record is None and not self.repeat:
            return ()
        return (self.record.key if self.record else None, self.repeat)

    @builtins.property
    def entities(self) -> tuple[str, ...]:
        return (self.subject, self.object.value) if self.object.kind == "entity" else (self.subject,)

    def citing(self, sources: Container[str]) -> Self | None:
        """The claim with only those sources' evidence, if it has any."""
        evidence = tuple(item for item in self.evidence if item.source_id in sources)
        return self.model_copy(update={"evidence": evidence}) if evidence else None

    @builtins.property
    def sources(self) -> list[str]:
        return sorted({item.source_id for item in self.evidence})

    @builtins.property
    def asserted(self) -> bool:
        return not self.negated and any(evidence.stance == "supports" for evidence in self.evidence)


def entities_in(claims: Collection[Claim]) -> set[str]:
    objects = {claim.object.value for claim in claims if claim.object.kind == "entity"}
    return objects.union([claim.subject for claim in claims])


class Entity(Struct, frozen=True, kw_only=True, gc=False):
    """A view of an entity's naming claims. A type that no source stated is only a guess."""

    id: str
    type: str = THING
    type_stated: bool = False
    labels: tuple[str, ...] = ()
    external_ids: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return self.labels[0] if self.labels else self.id


class Source(Model):
    """One version of a source. Intake numbers the versions from 1."""

    id: str
    version: int
    title: str | None = None
    url: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None
    # The address of a place in it, with `{line}` or a row's `{key}` to fill in.
    deep_link: str | None = Field(default=None, exclude_if=lambda link: link is None)
    # Without one, every reader sees it.
    audience: str | None = Field(default=None, exclude_if=lambda name: name is None)

    def url_at(self, locator: str) -> str | None:
        return (self.deep_link and deep_links.filled(self.deep_link, locator)) or self.url
