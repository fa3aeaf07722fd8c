"""The list of conflicts, and what independent sources suggest about consensus."""

from typing import Literal

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import ClaimView, Diff
from livingkb_contracts.knowledge.cards import ConsensusLevel, Name
from livingkb_contracts.knowledge.claims import Source


class ConflictEntry(Model):
    """Two claims that cannot both be true. If one is still in a diff, it is the first."""

    id: str
    status: Literal["standing", "pending"]
    diff_id: str | None = None
    reason: str
    sides: tuple[ClaimView, ClaimView]
    premises: list[ClaimView]
    sources: list[Source]


class ConsensusRequest(Model):
    # An entity's id, name or external id.
    name: Name


class ConsensusSuggestion(Model):
    """The consensus level that an entity's independent sources suggest, and why.

    `level` is None if the sources are too few to tell. `diff` is None if nothing was proposed.
    """

    entity_id: str
    level: ConsensusLevel | None
    # The level that the card has now.
    current: ConsensusLevel
    reasoning: str
    # The ids of the sources, with those that are not independent of each other in one list.
    independent_sources: list[list[str]]
    diff: Diff | None = None
