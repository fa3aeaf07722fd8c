"""The traits of a property, written as the clauses that conclude it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from livingkb_contracts.ontology import builtin_rules
from livingkb_contracts.ontology.model import Ontology, Rule
from livingkb_knowledge.inference.atoms import Reach, Term

IS_A = "is_a"
DISJOINT_WITH = "disjoint_with"
X, Y, Z = "?x", "?y", "?z"


class Condition(NamedTuple):
    subject: Term
    property: str
    object: Term
    negated: bool = False
    reach: Reach = Reach.FULL
    # It counts only if no other value is stored beside it.
    sole: bool = False


class Clause(NamedTuple):
    """If all the conditions hold, so does the property between `subject` and `object`."""

    rule: str
    reach: Reach
    conditions: tuple[Condition, ...]
    subject: Term = X
    object: Term = Z
    user_rule: Rule | None = None
    # A chain grows from the end that the goal gives, so each end has a clause of its own.
    only_from: Literal["subject", "object"] | None = None


def built_in(name: str, negated: bool, ontology: Ontology) -> Iterator[Clause]:
    declared = ontology.properties.get(name)
    if declared is None:
        return
    yield from _mirrored(name, negated, ontology)
    if declared.inherited:
        reach = Reach.OWN if ontology.properties[IS_A].transitive else Reach.INHERITED
        conditions = (Condition(X, IS_A, Y), Condition(Y, name, Z, negated, reach))
        yield Clause(builtin_rules.INHERITED, Reach.INHERITED, conditions)
    yield from _denials(name, ontology) if negated else _chains(name, ontology)
    for container in declared.within:
        yield _within(name, negated, container, ontology)


def _mirrored(name: str, negated: bool, ontology: Ontology) -> Iterator[Clause]:
    # A chain turned round is the chain of its links turned round, so links are enough.
    reach = Reach.FULL if negated else Reach.INHERITED
    if ontology.properties[name].symmetric:
        yield Clause(builtin_rules.SYMMETRIC, Reach.OWN, (Condition(Z, name, X, negated, reach),))
    for other in _paired(name, "inverse_of", ontology):
        yield Clause(builtin_rules.INVERSE, Reach.OWN, (Condition(Z, other, X, negated, reach),))


def _chains(name: str, ontology: Ontology) -> Iterator[Clause]:
    if _is_transitive(name, ontology):
        onwards = (Condition(X, name, Y), Condition(Y, name, Z, reach=Reach.INHERITED))
        backwards = (Condition(X, name, Y, reach=Reach.INHERITED), Condition(Y, name, Z))
        yield Clause(builtin_rules.TRANSITIVE, Reach.FULL, onwards, only_from="subject")
        yield Clause(builtin_rules.TRANSITIVE, Reach.FULL, backwards, only_from="object")


def _denials(name: str, ontology: Ontology) -> Iterator[Clause]:
    for other in _paired(name, "opposite_of", ontology):
        yield Clause(builtin_rules.OPPOSITE, Reach.OWN, (Condition(X, other, Z),))
    if name != IS_A:
        return
    yield Clause(builtin_rules.DISJOINT, Reach.DISJOINT, (Condition(X, DISJOINT_WITH, Z),))
    yield Clause(
        builtin_rules.DISJOINT, Reach.DISJOINT, (Condition(X, IS_A, Y), Condition(Y, DISJOINT_WITH, Z))
    )
    if ontology.properties[IS_A].transitive:
        # What is no animal is no dog. A denial is not inherited: an animal is no dog, and yet a poodle is.
        conditions = (Condition(X, IS_A, Y, True, Reach.DISJOINT), Condition(Z, IS_A, Y))
        yield Clause(builtin_rules.DENIED_KIND, Reach.FULL, conditions)


def _within(name: str, negated: bool, container: str, ontology: Ontology) -> Clause:
    # The Alps have several countries, and to be born in the Alps is not to be born in each.
    sole = not ontology.properties[container].transitive
    if negated:
        inside = Condition(Z, container, Y, reach=Reach.INHERITED, sole=sole)
        return Clause(builtin_rules.WITHIN, Reach.WITHIN, (inside, Condition(X, name, Y, True, Reach.WITHIN)))
    inside = Condition(Y, container, Z, reach=Reach.INHERITED, sole=sole)
    return Clause(builtin_rules.WITHIN, Reach.WITHIN, (Condition(X, name, Y, reach=Reach.WITHIN), inside))


def _paired(name: str, trait: Literal["inverse_of", "opposite_of"], ontology: Ontology) -> list[str]:
    """Either of two properties may declare the pairing."""
    own = getattr(ontology.properties[name], trait)
    return [
        other for other, entry in ontology.properties.items() if other == own or getattr(entry, trait) == name
    ]


def _is_transitive(name: str, ontology: Ontology) -> bool:
    """The inverse of a transitive property is transitive."""
    family = [name]
    for member in family:
        family += [other for other in _paired(member, "inverse_of", ontology) if other not in family]
    return any(ontology.properties[member].transitive for member in family)
