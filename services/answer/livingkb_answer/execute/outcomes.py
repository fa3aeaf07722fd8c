"""What following one reading of a question comes to."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from livingkb_answer.parse.readings import Hop, Intent
from livingkb_answer.resolve.resolution import Meaning
from livingkb_contracts.knowledge.claims import DOCUMENT, Claim, Entity
from livingkb_contracts.knowledge.proofs import Assertion
from livingkb_knowledge.conflicts.rules import is_hedged
from livingkb_knowledge.inference import Derivation, Verdict
from livingkb_knowledge.values.periods import has_ended, has_period


@dataclass(slots=True)
class Shown:
    """One value of an answer, and the stored claims that bear it out."""

    # If it is derived, this claim is not stored and has no evidence.
    claim: Claim
    backing: list[Claim]
    disputed: bool = False
    # It is no value, and is shown only because it speaks against one.
    denies: bool = False
    derivation: Derivation | None = None
    # The value is the claim's subject, and not its object.
    inverse: bool = False
    # The links of a chain that lead to it.
    via: tuple["Shown", ...] = ()
    # What is shown with it: the inputs and outputs of a part of a process.
    details: tuple["Shown", ...] = ()
    # The stored values and denials that it is in dispute with.
    rivals: tuple["Shown", ...] = ()
    # The other claims that those disputes rest on.
    given: tuple[Claim, ...] = ()
    # It has no end of its own, and another claim shows it to be over by then.
    implied_end: str | None = None
    # Nothing proves that it is what the question calls it: a company, say.
    presumed: bool = False

    def against(self, rivals: Sequence["Shown"]) -> "Shown":
        """In dispute with just these."""
        return replace(self, rivals=tuple(rivals), disputed=bool(rivals), given=self.given if rivals else ())

    @property
    def end(self) -> str | None:
        """The id of the entity that is the value, if one is."""
        if self.inverse:
            return self.claim.subject
        return self.claim.object.value if self.claim.object.kind == "entity" else None

    @property
    def is_value(self) -> bool:
        """A deduction that something speaks against is shown, but is not given as a value."""
        return not (self.denies or self.claim.negated or (self.derivation and self.disputed))

    @property
    def hedged(self) -> bool:
        return is_hedged(self.claim)

    @property
    def has_ended(self) -> bool:
        return has_ended(self.claim, self.implied_end)

    @property
    def has_caveats(self) -> bool:
        return self.hedged or has_period(self.claim)


def derived(derivation: Derivation, *, inverse: bool = False) -> Shown:
    if derivation.claim:
        return Shown(derivation.as_claim(), [derivation.claim], inverse=inverse)
    return Shown(derivation.as_claim(), premises(derivation), derivation=derivation, inverse=inverse)


def premises(derivation: Derivation) -> list[Claim]:
    return [step.claim for step in derivation.flattened() if step.claim]


@dataclass(slots=True)
class Answer:
    intent: Intent
    shown: list[Shown]
    # None where the question starts from a value: "Who was born in 1867?".
    about: Meaning | None = None
    # The entity's claims that hold its consensus.
    assessments: list[Claim] = field(default_factory=list)
    # A QuestionTemplate with one field is answered by that field alone.
    bare: bool = False
    counted: bool = False
    # It answers "Does X have any …?".
    affirmed: bool = False
    # The template's own field is missing, and its fallback summary stands in.
    summary_instead: bool = False
    # The question assumes where the value lies, and the KB cannot tell.
    unchecked: bool = False
    complete: bool = True
    # The entities on the way that have no value for the next hop.
    dead_ends: list[tuple[Entity, Hop]] = field(default_factory=list)
    # How many more values are stored that may or may not hold at the time asked about.
    undecided: int = 0
    # How many more entities are only guessed to be of the type asked for.
    guessed: int = 0
    # It answers "When…?", so its values are the periods.
    for_periods: bool = False
    # The entity's other disputes, which a summary of it would hide.
    disputes: list[Shown] = field(default_factory=list)


@dataclass(frozen=True)
class Judgement:
    """The outcome of a yes/no question."""

    about: Meaning
    property: str
    verdict: Verdict
    # Each way to take the question. They are kept so that reasoning mode can suppose them.
    goals: list[Assertion]
    via: tuple[Shown, ...] = ()
    # The other end, if its name was taken loosely.
    other: Meaning | None = None
    firm: bool = True
    # It is about a time, of which reasoning mode can suppose nothing.
    timed: bool = False


@dataclass(frozen=True)
class Miss:
    about: Meaning
    intent: str
    # False if the reading may not be what was meant, so that others are still worth trying.
    firm: bool = True
    via: tuple[Shown, ...] = ()
    # The entity was sought as the object of the property that `intent` names.
    inverse: bool = False
    chained: bool = False
    # What is stored, but not for the time asked about.
    untimely: tuple[Shown, ...] = ()
    # It was asked how many, and these numbers may be counts or may name the things.
    uncounted: tuple[Shown, ...] = ()


@dataclass(frozen=True)
class Ambiguity:
    entities: list[Entity]
    # The one of them that stands for the place that its name puts it in.
    stand_in: Entity | None = None


@dataclass(frozen=True)
class NoHolder:
    """ "Who was CEO in 1950?" names no entity, and every value that is stored is for another time."""

    property: str
    untimely: tuple[Shown, ...]
    # Or it asks for a type, which this many entities are only guessed to have.
    guessed: int = 0


Outcome = Answer | Judgement | Miss | NoHolder | Ambiguity


def may_quote(miss: Outcome | None, *, dated: bool) -> bool:
    """A statement that A causes B answers neither "Does B cause A?" nor a chain that starts with it.

    Nor may the sentence behind a value that has ended stand in for it. A date is checked in the statement.
    """
    if isinstance(miss, Judgement):
        # "Is the sabbatical paid?" is not about the document of that title, but about what it says.
        return not miss.firm or all(entity.type == DOCUMENT for entity in miss.about.entities)
    if isinstance(miss, NoHolder):
        return dated or bool(miss.guessed)
    return not (isinstance(miss, Miss) and (miss.chained or (miss.untimely and not dated)))


def settles(outcome: Outcome) -> bool:
    if isinstance(outcome, Judgement):
        return outcome.verdict.truth != "unknown" or bool(outcome.verdict.caveated)
    return isinstance(outcome, Answer)
