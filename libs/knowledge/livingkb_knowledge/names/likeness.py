"""What comparing two names can find."""

from dataclasses import dataclass
from enum import Enum, IntEnum


class Kind(Enum):
    """Each is shortened in its own way. The values are types of the default ontology."""

    PERSON = "Person"
    PLACE = "Place"
    ORGANIZATION = "Organization"
    OTHER = "Thing"


class Strength(IntEnum):
    # Common between names of different things.
    FAINT = 1
    POSSIBLE = 2
    # One name, unless a source takes care to write both: "Nestlé" and "Nestle", but "Résumé" and "Resume".
    LIKELY = 3
    CERTAIN = 4


@dataclass(frozen=True)
class Likeness:
    strength: Strength
    reason: str
    # Whether a source might well use both names for one thing.
    within_a_source: bool = True
