"""What the extractor finds in one part of a source, and what the linker makes of its names."""

from pydantic import StrictFloat, StrictInt

from livingkb_contracts.base import Model, digest
from livingkb_contracts.diffs.edits import Edit
from livingkb_contracts.knowledge.claims import Claim, Entity, Value
from livingkb_contracts.ontology.model import Declaration
from livingkb_contracts.structs import Batch, Struct

NEW_ENTITY = "new"


class Mention(Entity, frozen=True, kw_only=True, omit_defaults=True):
    """An entity as one source describes it. Its `id` is a ref, the same in every part of the diff."""

    wanted_id: str | None = None
    # A row's or a card's own entity is worth keeping even if none of its claims is approved.
    standalone: bool = False
    # The properties that tell it from a namesake in its own table, besides those that do so anywhere.
    keys: tuple[str, ...] = ()
    # Those of them that hold ids, and so tell it from another source's namesake too.
    id_keys: tuple[str, ...] = ()
    # It is a row that nothing names. Its `wanted_id` says which, and its label is no name to link by.
    nameless: bool = False


class CorrectedValue(Model):
    """A reviewer's value for a proposed claim, once it has been read as the property's kind."""

    # The claim's id before linking, which is the same in every attempt.
    claim_id: str
    text: str
    value: Value
    remark: str | None = None
    # If the value is an entity, whose ref `value` then holds.
    mention: Mention | None = None
    keep_sentence: bool = False
    # It is the source's own value, in the place of an earlier correction.
    taken_back: bool = False


class Quarantined(Model):
    text: str
    locator: str | None = None
    reason: str

    @property
    def id(self) -> str:
        return digest(self.text, self.reason)


class Findings(Batch):
    entities: list[Mention] = []
    claims: list[Claim] = []
    declarations: list[Declaration] = []
    quarantined: list[Quarantined] = []
    notes: list[str] = []
    llm_tokens: int = 0
    reused_passages: int = 0
    edit: Edit | None = None


class Suggestion(Model):
    """A claim as an LLM gives it, before it is held against the source."""

    subject: str
    property: str
    object: str | StrictInt | StrictFloat
    negated: bool = False
    qualifier: str | None = None
    quote: str


class Suggestions(Model):
    claims: list[Suggestion]


class LinkQuestion(Model):
    """Is this name one of `candidates`, or a new entity (to be stored as `entity_id`)?"""

    id: str
    mention: str
    entity_id: str
    candidates: list[Entity]
    suggested: str
    reason: str

    @property
    def choices(self) -> list[str]:
        return [NEW_ENTITY, *(candidate.id for candidate in self.candidates)]


class Link(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    id: str
    label: str
    new: bool
    question: LinkQuestion | None = None
