"""What the stored claims say of a goal by themselves: the same value, a date's precision, a rival value."""

from collections.abc import Iterator

from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.ontology.builtin_rules import DATE_PRECISION, ONE_VALUE
from livingkb_knowledge.conflicts.rules import listings
from livingkb_knowledge.inference.atoms import Atom, Goal, Justification, Term
from livingkb_knowledge.inference.facts import KnownFacts
from livingkb_knowledge.values.literals import agree


def matches(goal: Goal, facts: KnownFacts) -> Iterator[list[Justification]]:
    """For each answer, the reasons that it takes: its own is the last."""
    shelf = facts.shelf(goal)
    for term in shelf if goal.object is None else [goal.object]:
        yield from ([fact] for fact in shelf.get(term, ()) if fact.atom.negated == goal.negated)
    if goal.object is None:
        return
    kind = facts.terms.value(goal.object).kind
    if kind == "date":
        yield from _by_precision(goal, goal.object, facts)
    if goal.negated and goal.subject is not None and kind != "entity":
        yield from _by_other_value(Atom(goal.subject, goal.property, goal.object, True), facts)


def _by_precision(goal: Goal, wanted: Term, facts: KnownFacts) -> Iterator[list[Justification]]:
    """A day proves its month and year, and a denied year denies its months and days."""
    for term, same in facts.shelf(goal).items():
        narrow, wide = (wanted, term) if goal.negated else (term, wanted)
        if narrow.startswith(f"{wide}-"):
            for fact in same:
                if fact.atom.negated == goal.negated:
                    yield [
                        fact,
                        Justification(fact.atom._replace(object=wanted), DATE_PRECISION, (fact.atom,)),
                    ]


def _by_other_value(denial: Atom, facts: KnownFacts) -> Iterator[list[Justification]]:
    declared = facts.knowledge.ontology.properties.get(denial.property)
    if declared is None or not declared.one or declared.changes_over_time:
        return
    wanted = facts.terms.value(denial.object)
    stored = facts.firm_values(denial.subject, denial.property)
    values = {fact.atom: facts.terms.value(fact.atom.object) for fact in stored}
    agreeing = [fact for fact in stored if agree(values[fact.atom], wanted)]
    is_vaguer = [denial.object.startswith(f"{fact.atom.object}-") for fact in agreeing]
    if agreeing and all(is_vaguer):
        return  # A source that gives only the year leaves every day in it open.
    for fact in stored:
        # Whoever lists two values together means both.
        beside = any(_listings(fact) & _listings(other) for other in agreeing)
        if not beside and _comparable(values[fact.atom], wanted):
            yield [fact, Justification(denial, ONE_VALUE, (fact.atom,))]


def _comparable(first: Value, second: Value) -> bool:
    """5 km may be 5,000 m, "about 1900" may be 1901, and coordinates are rounded."""
    return (first.kind, first.unit) == (second.kind, second.unit) and first.kind != "coordinates"


def _listings(fact: Justification) -> set[tuple[object, ...]]:
    return listings(fact.claim) if fact.claim else set()
