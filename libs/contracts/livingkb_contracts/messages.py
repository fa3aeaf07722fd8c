"""The messages on the bus, each keyed by its `diff_id`."""

from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.findings import Findings
from livingkb_contracts.diffs.parts import Content
from livingkb_contracts.diffs.sources import DiffId, Submission
from livingkb_contracts.gather.search import Gathering, GatherRequest
from livingkb_contracts.knowledge.claims import Source
from livingkb_contracts.structs import Batch

DEAD_LETTERS = "kb.dead_letters"
# A diff has at most this many parts on the bus, which is all that another diff can have to wait behind.
PARTS_IN_FLIGHT = 8


class Message(Model):
    topic: ClassVar[str]
    # Whether anyone's program may have written it.
    from_outside: ClassVar[bool] = False
    # Whether it is meant for anyone's program to read, and which of our services reads it.
    for_outside: ClassVar[bool] = False
    read_by: ClassVar[str | None] = None

    schema_version: Literal[1] = 1
    diff_id: DiffId


class Submitted(Submission, Message):
    """From any outside producer."""

    topic = "kb.submitted"
    read_by = "console"
    from_outside = True

    retract: bool = False
    version: int | None = Field(default=None, ge=0, lt=2**63)

    def contents_given(self) -> int:
        return super().contents_given() + self.retract

    @model_validator(mode="after")
    def _retraction_names_its_source(self) -> Self:
        if self.retract and self.source_id is None:
            raise ValueError('"retract" needs a "source_id"')
        return self


class PartMessage(Message):
    """The first outcome for a (diff_id, attempt, part) stands, and older attempts are ignored."""

    attempt: int = Field(ge=1)
    part: int = Field(ge=0)
    source: Source

    def address(self) -> dict[str, Any]:
        """The fields that the next stage's message carries on."""
        return {name: getattr(self, name) for name in PartMessage.model_fields}


class Accepted(PartMessage):
    topic = "kb.accepted"
    read_by = "extractor"

    content: Content


class Extracted(PartMessage, Batch):
    topic = "kb.extracted"
    read_by = "linker"

    findings: Findings


class Handover(Message):
    """Says that one service is done with a diff. What it made is in the records, since it may be large."""

    attempt: int = Field(ge=1)


class Collected(Handover):
    """All the parts of a large diff are in. Linking them takes long, so it has a topic of its own."""

    topic = "kb.collected"
    read_by = "linker"


class Linked(Handover):
    topic = "kb.linked"
    read_by = "writer"


class LinkedLarge(Handover):
    """Building a large diff takes long, so it has a topic of its own."""

    topic = "kb.linked_large"
    read_by = "writer"


class Proposed(Handover):
    topic = "kb.proposed"
    read_by = "commit"


class Decided(Message):
    """Only a wake-up call: the decision itself is in the records, where no producer can forge it."""

    topic = "kb.decisions"
    read_by = "commit"

    attempt: int | None = None


class Committed(Message):
    """A diff that touches many entities is announced in several pages."""

    topic = "kb.committed"
    for_outside = True

    source_id: str
    revision: int
    entity_ids: list[str]
    page: int = 1
    pages: int = 1


class Failed(Message):
    """Without an `attempt`, the record that failed was not one of the diff's own messages."""

    topic = "kb.failed"
    read_by = "commit"
    for_outside = True

    attempt: int | None = None
    stage: str
    reason: str


class Gather(GatherRequest, Message):
    """From any outside producer. Its `diff_id` only names the request: each source gets a diff of its own."""

    topic = "kb.gather"
    read_by = "gatherer"
    from_outside = True


class Gathered(Gathering, Message):
    topic = "kb.gathered"
    for_outside = True


MESSAGES: tuple[type[Message], ...] = (
    Submitted,
    Accepted,
    Extracted,
    Collected,
    Linked,
    LinkedLarge,
    Proposed,
    Decided,
    Committed,
    Failed,
    Gather,
    Gathered,
)
TOPICS = (*(kind.topic for kind in MESSAGES), DEAD_LETTERS)
