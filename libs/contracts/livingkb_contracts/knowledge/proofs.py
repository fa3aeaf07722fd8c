"""A proof: stored claims, and named rules that lead from them to a conclusion."""

from typing import Literal

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import Quote
from livingkb_contracts.knowledge.claims import Claim, Value

Truth = Literal["true", "false", "unknown", "disputed"]

# What opens the id of a name that is no stored entity, as a rule's constant may be.
UNSTORED = "~"

# A qualifier made of these alone says what is normal, so `reasoning` mode may assume it.
GENERIC_HEDGES = frozenset(
    {
        "commonly",
        "frequently",
        "generally",
        "mainly",
        "most",
        "mostly",
        "normally",
        "often",
        "typically",
        "usually",
    }
)

# The subject of a step that concludes a figure. Its property is the step's rule, or else `SUBJECTS`.
FIGURE = f"{UNSTORED}figure"
# The figure is how many different entities its premises are about.
SUBJECTS = "subjects"


class Assertion(Model):
    subject: str
    property: str
    object: Value
    negated: bool = False

    @classmethod
    def of(cls, claim: Claim) -> "Assertion":
        return cls(subject=claim.subject, property=claim.property, object=claim.object, negated=claim.negated)

    def opposite(self) -> "Assertion":
        return self.model_copy(update={"negated": not self.negated})


class Step(Model):
    """One line of a proof. `premises` are the positions of earlier lines, counted from 0.

    A line that reads a claim has its id and quotes. One that applies a rule of the ontology has that rule's
    name and text. `assumed` marks an assumption, and every line that rests on one.
    """

    rule: str
    conclusion: Assertion
    premises: tuple[int, ...] = ()
    claim_id: str | None = None
    sentence: str
    assumed: bool = False
    evidence: tuple[Quote, ...] = ()
    rule_text: str | None = None
