"""Questions that set two things against each other: yes or no, and by how much."""

from collections.abc import Iterator

from livingkb_answer.compose.columns import is_figure
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.measures import columns_at, comparatives
from livingkb_answer.compose.noun_phrases import NounPhrases
from livingkb_answer.compose.phrases import Parse, Phrase
from livingkb_answer.schema.kinds import Column, Kind
from livingkb_contracts.queries import plan as p

Costed = tuple[p.Plan, float]

_RANGES = ("more", "less", "at_least", "at_most")


def verdicts(lattice: Lattice, phrases: NounPhrases, start: int) -> Iterator[Costed]:
    """A guess at a type never makes a yes or a no."""
    if lattice.tokens.word(start + 1) in ("there", "any"):
        for opening in (Step(start + 1), *lattice.past(start + 1, ["any"])):
            for each, cost in _whole(lattice, phrases.starting(opening.at)):
                phrase = each.phrase
                if not (phrase.guess or phrase.head or phrase.is_bare or phrase.ranking) and (
                    plan := phrase.plan()
                ):
                    yield p.Holds(of=plan), cost
    for subject in phrases.inner(start + 1):
        phrase = subject.phrase
        if phrase.guess or not (phrase.is_named or phrase.ranking) or phrase.choice or phrase.plural:
            continue
        if (own := phrase.but(head=None).plan()) is None:
            continue
        # "Is the area of X over 5?" is said of the column, which is read again as if it followed the name.
        said = Parse(Phrase(phrase.kind, phrase.kind.plan, has_noun=False), subject.at, subject.cost)
        found = phrases.extended([said]) if phrase.head is None else phrases.about_a_column(said, phrase.head)
        for each, cost in _whole(lattice, found):
            if not (each.phrase.guess or each.phrase.is_bare or each.phrase.is_named or each.phrase.choice):
                yield from ((plan, cost) for plan in _verdict(own, each.phrase))


def _verdict(subject: p.Plan, said: Phrase) -> Iterator[p.Plan]:
    rows = said.rows
    is_one_test = (
        isinstance(rows, p.Filter) and rows.of == said.kind.plan and not (said.ranking or said.threshold)
    )
    if is_one_test and isinstance(rows, p.Filter) and rows.property and rows.to:
        is_figure_test = rows.test == "equals" and is_figure(said.kind.columns[rows.property])
        if rows.test in _RANGES or (is_figure_test and not isinstance(rows.to, p.Or)):
            yield p.Compare(of=p.Follow(of=subject, property=rows.property), test=rows.test, to=rows.to)
            return
    # That the KB does not put it among some things is no Yes.
    if (plan := said.plan()) and not any(isinstance(node, p.Except) for node in plan.walk()):
        yield p.Holds(of=subject, to=plan)


def differences(lattice: Lattice, phrases: NounPhrases, at: int) -> Iterator[Costed]:
    for kind in phrases.kinds:
        yield from _differences_by_name(lattice, phrases, kind, at)
        for how in lattice.past(at, ("how many", "how much")):
            for column, is_greater, step in comparatives(lattice, how.at, kind):
                for first, second, cost, end in _pairs(lattice, phrases, kind, step.at, "than", column):
                    if (rest := lattice.cost_to(end, lattice.size)) is not None:
                        pair = (first, second) if is_greater else (second, first)
                        yield p.Difference(of=pair), step.cost + cost + rest


def _differences_by_name(lattice: Lattice, phrases: NounPhrases, kind: Kind, at: int) -> Iterator[Costed]:
    """As in "the difference in area between A and B" and "the area difference between A and B"."""
    openings = [(None, step) for step in lattice.past_operator(at, "difference")]
    named = [
        (term.column, Step(s.at, step.cost + s.cost))
        for _, step in openings
        for term, s in columns_at(lattice, step.at, kind)
    ]
    for term, step in columns_at(lattice, at, kind):
        named += [
            (term.column, Step(s.at, step.cost + s.cost))
            for s in lattice.past_operator(step.at, "difference")
        ]
    figures = [each for each in kind.columns.values() if is_figure(each)]
    for said, opening in (*openings, *named):
        for between in (Step(opening.at), *lattice.past(opening.at, ["between"])):
            for column in [each for each in figures if said in (None, each)]:
                for first, second, cost, end in _pairs(
                    lattice, phrases, kind, between.at, "and", column, is_named=bool(said)
                ):
                    if (rest := lattice.cost_to(end, lattice.size)) is not None:
                        yield p.Difference(of=(first, second), absolute=True), opening.cost + cost + rest


def _pairs(
    lattice: Lattice,
    phrases: NounPhrases,
    kind: Kind,
    at: int,
    joint: str,
    column: Column,
    *,
    is_named: bool = True,
) -> Iterator[tuple[p.Plan, p.Plan, float, int]]:
    """The column's values for two things. Unless it `is_named` already, one of the two must name it."""
    for first in phrases.described(kind, at):
        joints = (
            *lattice.past(first.at, [joint]),
            *(e for s in phrases.past_getting(first.at) for e in lattice.past(s.at, [joint])),
        )
        for step in joints:
            for second in phrases.described(kind, step.at):
                both = (first.phrase, second.phrase)
                if any(each.head not in (None, column) or each.is_bare or each.choice for each in both):
                    continue
                one, other = (each.but(head=column).plan() for each in both)
                if one and other and (is_named or any(each.head for each in both)):
                    yield one, other, first.cost + step.cost + second.cost, second.at


def _whole(lattice: Lattice, parses: list[Parse]) -> Iterator[tuple[Parse, float]]:
    for each in parses:
        if (cost := lattice.cost_to(each.at, lattice.size)) is not None:
            yield each, each.cost + cost
