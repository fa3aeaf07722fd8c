"""What a question may be asking."""

import builtins
from dataclasses import dataclass
from typing import Literal

from livingkb_contracts.knowledge.claims import THING
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology, QuestionTemplate
from livingkb_knowledge.cards.card import field_path

Topic = Literal["overview", "why_consensus", "zoom_in", "zoom_out", "members", "member_count"]

MAX_HOPS = 3
# The intents that ask what something is.
SELF_DESCRIBING = ("identity_overview", "definition")


@dataclass(frozen=True)
class Hop:
    """From an entity to its values; or, if `inverse`, from a value to the entities that have it."""

    property: str
    inverse: bool = False
    # The noun that the other end must be: "poets" in "Which poets were born in Avik?".
    kind: str | None = None

    def start_types(self, ontology: Ontology) -> tuple[str, ...]:
        declared = ontology.properties[self.property]
        return (declared.value,) if self.inverse else declared.of

    def end_types(self, ontology: Ontology) -> tuple[str, ...]:
        declared = ontology.properties[self.property]
        return declared.of if self.inverse else (declared.value,)

    def starts_at_a_literal(self, ontology: Ontology) -> bool:
        return self.inverse and ontology.properties[self.property].value in LITERAL_KINDS


@dataclass(slots=True, unsafe_hash=True)
class Phrase:
    """A name, and the hops from it: "the founder of Calder Mill" has one."""

    name: str
    hops: tuple[Hop, ...] = ()

    def then(self, hop: Hop) -> "Phrase":
        return Phrase(self.name, (*self.hops, hop))


@dataclass(frozen=True)
class Intent:
    """One of a property (`hop`), a QuestionTemplate or a topic."""

    name: str
    types: tuple[str, ...] = (THING,)
    field_paths: tuple[str, ...] = ()
    hop: Hop | None = None
    template: QuestionTemplate | None = None
    topic: Topic | None = None

    def __hash__(self) -> int:
        """A template is slow to hash."""
        return hash(self.name)


def intent_of(hop: Hop, ontology: Ontology) -> Intent:
    return Intent(hop.property, hop.start_types(ontology), (field_path(hop.property, ontology),), hop)


@dataclass(slots=True, unsafe_hash=True)
class Lookup:
    """A question for values. Of several intents that are worded alike, the entity's type chooses."""

    intents: tuple[Intent, ...]
    phrase: Phrase
    counted: bool = False
    # It is one guess at the wording, so its failure does not show that the answer is not stored.
    tentative: bool = False
    # It asks only whether there are any.
    existential: bool = False

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        return (self.phrase,)


@dataclass(frozen=True)
class Check:
    """A yes/no question."""

    subject: Phrase
    property: str
    object: Phrase
    negated: bool = False
    past: bool = False

    @builtins.property
    def phrases(self) -> tuple[Phrase, ...]:
        return (self.subject, self.object)


Reading = Lookup | Check
