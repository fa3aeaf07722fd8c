"""The noun phrases that are names: one, a list of them, or an id such as "order 1005"."""

from collections.abc import Iterator

from livingkb_answer.compose.columns import (
    numbered_nouns,
)
from livingkb_answer.compose.conditions import conditions
from livingkb_answer.compose.lattice import Lattice, Step
from livingkb_answer.compose.phrases import Parse, Phrase
from livingkb_answer.compose.terms import NameTerm
from livingkb_answer.compose.values import any_of
from livingkb_answer.compose.vocabulary import vocabulary
from livingkb_answer.schema.kinds import Kind
from livingkb_contracts.queries import plan as p

_MOST_NAMES = 5
_BY_ID, _NAMESAKES = 0.5, 0.5


def names_at(lattice: Lattice, at: int, kinds: list[Kind]) -> Iterator[Parse]:
    for kind in kinds:
        # "Order 1005".
        row = Phrase(kind, kind.plan, means_rows=True, has_noun=False, is_named=True)
        for each in conditions(lattice, row, at) if numbered_nouns(kind) else ():
            if any(column.name in each.phrase.pinned for column in numbered_nouns(kind).values()):
                yield each.plus(_BY_ID)
        for name, step in names_of_kind(lattice, kind, at):
            yield Parse(name, step.at, step.cost)
            if not name.choice:
                # "Springfield, Missouri".
                yield from (
                    e.plus(step.cost)
                    for e in conditions(lattice, name, step.at)
                    if _is_joined(lattice, step.at)
                )


def names_of_kind(lattice: Lattice, kind: Kind, at: int, names: int = 1) -> Iterator[tuple[Phrase, Step]]:
    """One name, or a list of them. Each of several namesakes is a reading of its own."""
    for term, step in lattice.next(at, NameTerm):
        # "A Time" is not "Time".
        if term.kind is not kind or step.gap[-1:] in (("a",), ("an",)):
            continue
        plans: list[tuple[p.Plan, float]] = [(p.Named(id=each), 0) for each in term.ids]
        together = 0 if lattice.has(("how many", *vocabulary().operators["count"])) else _NAMESAKES
        for plan, cost in plans + [(all_of(term), together)] * (len(plans) > 1 and term.cost < 1):
            own = Step(step.at, step.cost + cost, step.gap)
            yield _of_names(kind, plan), own
            joints = [
                (lattice.tokens.word(e.at - 1), e.at) for e in lattice.past_operator(step.at, "alternatives")
            ]
            joints += [("", step.at)] * lattice.has_comma_before(step.at)
            for word, joint in joints if names < _MOST_NAMES else ():
                for rest, end in names_of_kind(lattice, kind, joint, names + 1):
                    if word or isinstance(_names_in(rest), p.Or):
                        listed = _of_names(kind, any_of([plan, _names_in(rest)]))
                        choice = kind if word == "or" else rest.choice
                        yield (
                            listed.but(choice=choice, plural=True),
                            Step(end.at, own.cost + end.cost, own.gap),
                        )


def _is_joined(lattice: Lattice, at: int) -> bool:
    return lattice.gap(at) in ((), ("in",))


def _of_names(kind: Kind, names: p.Plan) -> Phrase:
    """Where a name has several rows, it stands for them all."""
    return Phrase(
        kind, p.And(of=(kind.plan, names)) if kind.has_repeats else names, is_named=True, has_noun=False
    )


def _names_in(phrase: Phrase) -> p.Plan:
    return phrase.rows.of[1] if isinstance(phrase.rows, p.And) else phrase.rows


def all_of(term: NameTerm) -> p.Plan:
    return any_of([p.Named(id=each) for each in term.ids])
