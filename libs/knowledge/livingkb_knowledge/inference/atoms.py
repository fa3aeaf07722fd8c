"""Assertions in the form that the search works on: small, hashable, and equal when they mean the same."""

from decimal import Decimal
from enum import IntEnum
from typing import NamedTuple

from livingkb_contracts.knowledge.claims import Claim, Value
from livingkb_contracts.knowledge.proofs import Assertion
from livingkb_contracts.ontology.model import Rule
from livingkb_knowledge.names.normalize import exact_key

# A value's kind, a colon and its normal form. In a clause, a variable is a term that opens with "?".
Term = str
_ENTITY = "entity:"


class Atom(NamedTuple):
    subject: Term
    property: str
    object: Term
    negated: bool

    def opposite(self) -> "Atom":
        return Atom(self.subject, self.property, self.object, not self.negated)


class Reach(IntEnum):
    """Which clauses may answer a goal: those of this reach and below.

    A recursive clause asks for one of its premises at a lower reach. That makes a chain cost its length,
    and not its square.
    """

    OWN = 0
    INHERITED = 1
    DISJOINT = 2
    FULL = 3
    WITHIN = 4


class Goal(NamedTuple):
    """An atom whose subject or object may be left open."""

    subject: Term | None
    property: str
    object: Term | None
    negated: bool
    reach: Reach = Reach.FULL


class Support(IntEnum):
    FIRM = 0
    USUAL = 1
    CAVEATED = 2


class Justification(NamedTuple):
    """One way in which an atom follows: from a claim, or from other atoms by a rule."""

    atom: Atom
    rule: str
    premises: tuple[Atom, ...] = ()
    claim: Claim | None = None
    strength: Support = Support.FIRM
    user_rule: Rule | None = None


def entity_term(entity_id: str) -> Term:
    return _ENTITY + entity_id


def is_entity(term: Term) -> bool:
    return term.startswith(_ENTITY)


def entity_id(term: Term) -> str:
    return term.removeprefix(_ENTITY)


class Terms:
    """Values to terms and back. A term is shown in the first spelling that was met."""

    def __init__(self) -> None:
        self._values: dict[Term, Value] = {}

    def of(self, value: Value) -> Term:
        term = term_of(value)
        self._values.setdefault(term, value)
        return term

    def value(self, term: Term) -> Value:
        return self._values.get(term) or Value.entity(entity_id(term))

    def atom(self, said: Assertion | Claim) -> Atom:
        return Atom(entity_term(said.subject), said.property, self.of(said.object), said.negated)

    def assertion(self, atom: Atom, spelling: Value | None = None) -> Assertion:
        return Assertion(
            subject=entity_id(atom.subject),
            property=atom.property,
            object=spelling or self.value(atom.object),
            negated=atom.negated,
        )


def term_of(value: Value) -> Term:
    """The same for texts that differ only in case and spacing, and for 5 and 5.0."""
    if value.kind == "text":
        return f"text:{exact_key(value.value)}"
    if value.kind == "quantity":
        return f"quantity:{Decimal(value.value).as_integer_ratio()} {value.unit or ''}"
    return f"{value.kind}:{value.value}"
