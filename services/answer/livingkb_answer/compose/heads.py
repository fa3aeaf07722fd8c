"""The noun that a phrase is built around: a kind, a column, or a value that stands for its rows."""

from collections.abc import Iterator

from livingkb_answer.compose.columns import (
    holds_places,
    is_amount,
    numbered_nouns,
)
from livingkb_answer.compose.lattice import Lattice
from livingkb_answer.compose.measures import columns_at
from livingkb_answer.compose.memo import listed
from livingkb_answer.compose.phrases import Parse, Phrase
from livingkb_answer.compose.terms import ColumnTerm, KindTerm, ValueTerm
from livingkb_answer.compose.totals import spans
from livingkb_answer.schema.kinds import Kind
from livingkb_english.morphology import is_plural
from livingkb_english.word_lists import word_list

_IDLE, _VALUE_AS_NOUN = 0.5, 1.5
_FORMS_OF_DO = word_list("$forms_of_do")


@listed
def heads(lattice: Lattice, start: int, kinds: tuple[Kind, ...]) -> Iterator[Parse]:
    nouns = [term for term in lattice.terms.get(start, ()) if isinstance(term, KindTerm)]
    for noun in nouns:
        phrase = Phrase(noun.kind, noun.kind.plan, None, noun.plural, noun.means_rows, guess=noun.guess)
        yield Parse(phrase.but(names_its_kind=True), noun.end, noun.cost)
    for kind in kinds:
        for term, step in columns_at(lattice, start, kind):
            # Where there is a table of states, "state" is one of those, and not a city's cell.
            tables = [n.kind for n in nouns if n.end == term.end and n.kind in term.column.targets]
            is_a_table = any(term.column.entities <= each.entities for each in tables)
            is_a_verb = (
                term.is_only_a_verb or lattice.tokens.word(start - 1) == "who"
            ) and not _asks_by_a_verb(lattice, term)
            is_its_rows = term.column in numbered_nouns(kind).values() and any(
                n.end == term.end for n in nouns
            )
            if not (step.gap or term.subject_first is not None or is_a_table or is_a_verb or is_its_rows):
                phrase = Phrase(kind, kind.plan, term.column, term.plural, means_entries=term.means_entries)
                phrase = phrase.but(head_is_a_verb=term.is_only_a_verb)
                # After "the number of", it is likelier to be counted than listed.
                yield Parse(phrase, step.at, step.cost + _IDLE * (bool(tables) or term.start > start))
        for column, span, step in spans(lattice, kind, start):
            yield from [Parse(Phrase(kind, kind.plan, column, per=span), step.at, step.cost)] * (not step.gap)
        yield from _with_a_participle(lattice, kind, start)
    yield from _values_as_nouns(lattice, start)


def _with_a_participle(lattice: Lattice, kind: Kind, start: int) -> Iterator[Parse]:
    """ "The bordering states" are the values under "Borders"."""
    is_a_modifier = lattice.tokens.word(start - 1) == "the" and lattice.tokens.word(start).endswith("ing")
    for term, step in columns_at(lattice, start, kind) if is_a_modifier else ():
        for noun, end in lattice.next(step.at, KindTerm):
            is_its_own = noun.kind is kind and term.column.survey.has_lists
            if not (step.gap or end.gap) and (noun.kind in term.column.targets or is_its_own):
                yield Parse(Phrase(kind, kind.plan, term.column, noun.plural), end.at, step.cost + end.cost)


def _asks_by_a_verb(lattice: Lattice, term: ColumnTerm) -> bool:
    """ "Who directed it?" and "What did it weigh?" ask for the column. "Who was born first?" does not."""
    if term.is_of_an_agent:
        return lattice.tokens.word(term.start - 1) == "who"
    return lattice.has(_FORMS_OF_DO) and (is_amount(term.column) or term.column.names_its_rows)


def _values_as_nouns(lattice: Lattice, start: int) -> Iterator[Parse]:
    """As in "utilities founded before 1900" and "the first president"."""
    tokens = lattice.tokens
    for term in lattice.terms.get(start, ()):
        if isinstance(term, ValueTerm) and term.test == "equals" and not holds_places(term.column):
            plural = is_plural(tokens.word(term.end - 1))
            if term.column.kind == "text" and not term.needs_its_column:
                phrase = Phrase(term.kind, term.kind.plan, plural=plural, is_a_value=True)
                yield Parse(
                    phrase.where(term.column, "equals", term.operand),
                    term.end,
                    term.cost + _VALUE_AS_NOUN,
                )
