"""Questions for a yes or a no."""

from collections.abc import Iterator

from livingkb_answer.compose.columns import is_exclusive, is_figure, truth_values
from livingkb_answer.compose.differences import Costed, count_of_rows, counted_pairs
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.noun_phrases import NounPhrases
from livingkb_answer.compose.phrases import Parse, Phrase
from livingkb_answer.compose.ranges import bounds
from livingkb_answer.compose.tallies import COUNTS
from livingkb_contracts.queries import plan as p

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
        yield from _counts_compared(lattice, phrases, start + 1)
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


def _counts_compared(lattice: Lattice, phrases: NounPhrases, at: int) -> Iterator[Costed]:
    """As in "Are there more than five lakes?" and "Are there more lakes in Avik than in Brea?"."""
    for ((test, number), *others), step in bounds(lattice, at, COUNTS):
        for each, cost in _whole(lattice, phrases.starting(step.at, is_counted=True)) if not others else ():
            if (count := count_of_rows(each.phrase)) and not each.phrase.guess:
                yield p.Compare.model_validate({"of": count, "test": test, "to": number}), step.cost + cost
    for is_more, first, second, cost in counted_pairs(lattice, phrases, at):
        if (
            not (first.guess or second.guess)
            and (one := count_of_rows(first))
            and (other := count_of_rows(second))
        ):
            yield p.Compare(of=one, test="more" if is_more else "less", to=other), cost


def _verdict(subject: p.Plan, said: Phrase) -> Iterator[p.Plan]:
    rows = said.rows
    is_one_test = (
        isinstance(rows, p.Filter) and rows.of == said.kind.plan and not (said.ranking or said.threshold)
    )
    if is_one_test and isinstance(rows, p.Filter) and rows.property and rows.to:
        column = said.kind.columns[rows.property]
        is_figure_test = rows.test == "equals" and (
            is_figure(column) or truth_values(column) or is_exclusive(column)
        )
        if rows.test in _RANGES or (is_figure_test and not isinstance(rows.to, p.Or)):
            own = p.Follow(of=subject, property=rows.property)
            yield p.Compare.model_validate({"of": own, "test": rows.test, "to": rows.to})
            return
    # That the KB does not put it among some things is no Yes.
    if (plan := said.plan()) and not any(isinstance(node, p.Except) for node in plan.walk()):
        yield p.Holds(of=subject, to=plan)


def _whole(lattice: Lattice, parses: list[Parse]) -> Iterator[tuple[Parse, float]]:
    for each in parses:
        if (cost := lattice.cost_to(each.at, lattice.size)) is not None:
            yield each, each.cost + cost
