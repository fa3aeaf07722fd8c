"""The TopicCard format."""

from typing import Annotated, Any, Literal

from pydantic import (
    Field,
    JsonValue,
    SerializerFunctionWrapHandler,
    StrictFloat,
    StrictInt,
    StringConstraints,
    model_serializer,
)

from livingkb_contracts.base import Model
from livingkb_contracts.errors import NOT_BLANK
from livingkb_contracts.knowledge.claims import THING

# From the highest.
ConsensusLevel = Literal[
    "consensus_high", "historical_record", "consensus_mixed", "frontier_early", "controversial", "unassessed"
]
EpistemicType = Literal[
    "empirical_science",
    "empirical_historical",
    "expert_opinion",
    "lived_experience",
    "value_judgment",
    "mixed_empirical_hypothesis",
    "emerging_research",
]
Name = Annotated[str, StringConstraints(pattern=NOT_BLANK)]


class Sparse(Model):
    """Written with only the fields that it was read with, so a card comes back as it went in."""

    @model_serializer(mode="wrap")
    def _given_fields(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in serialize(self).items() if name in self.model_fields_set}


class Coordinates(Model):
    lat: float = Field(ge=-90, le=90)
    lon: float = Field(ge=-180, le=180)


Slot = str | StrictInt | StrictFloat | list[str] | Coordinates | None


class SummaryVariants(Sparse):
    short_answer: str | None = None
    kid_friendly: str | None = None
    standard: str | None = None
    expert_notes: str | None = None


class Reference(Sparse):
    source_id: str | None = None
    type: str | None = None
    title: str | None = None
    authors: list[str] | str | None = None
    year: int | str | None = None
    venue: str | None = None
    url: str | None = None
    study_type: str | None = None
    supports_claims: list[str] = []
    notes: str | None = None


class Relation(Sparse):
    type: Name
    target_id: Name
    description: str | None = None


class TopicCard(Model):
    """All that is known of one entity: its names, summaries, values (`slots`), relations and evidence."""

    id: Name
    entity_type: Name = THING
    labels: list[Name] = []
    summary_variants: SummaryVariants = Field(default_factory=SummaryVariants)
    slots: dict[Name, Slot] = {}
    evidence: list[Reference] = []
    consensus_level: ConsensusLevel = "unassessed"
    epistemic_type: EpistemicType | None = None
    frontier_notes: str | None = None
    relations: list[Relation] = []
    meta: dict[str, JsonValue] = {}


def pointer(*steps: str | int) -> str:
    """A JSON Pointer into a card."""
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in steps)


def pointer_steps(text: str) -> list[str]:
    return [step.replace("~1", "/").replace("~0", "~") for step in text.split("/")[1:]]
