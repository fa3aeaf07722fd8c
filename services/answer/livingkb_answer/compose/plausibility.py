"""Which of the phrases that a question can be read as would give a false or a useless answer."""

from livingkb_answer.compose.columns import (
    has_unread_figures,
    has_unsplit_lists,
    is_amount,
    is_by_the_day,
    is_figure,
    is_time,
    locates,
    plays,
)
from livingkb_answer.compose.conditions import is_a_role
from livingkb_answer.compose.lattice import Lattice
from livingkb_answer.compose.phrases import Parse, Phrase, Tally
from livingkb_answer.compose.terms import ColumnTerm
from livingkb_answer.compose.vocabulary import vocabulary
from livingkb_answer.schema.kinds import Column, Kind
from livingkb_contracts.queries import plan as p
from livingkb_english.word_lists import word_set

_LOOSE = 1.0
_LIFELESS = ("Work", "Event")


def is_plausible(lattice: Lattice, parse: Parse, plan: p.Plan) -> bool:
    """Of a phrase that ends the question, and its plan."""
    phrase = parse.phrase
    # What is no table's row is asked about by its type's own noun. The patterns read the rest.
    is_unnamed = not (phrase.kind.is_table or phrase.names_its_kind)
    return not (
        is_unnamed
        or _mistakes_its_head(phrase)
        or _rests_on_unread_cells(phrase, plan)
        or _ranks_one_thing(phrase)
        or _ignores_next(lattice, plan)
        or _ignores_all(lattice, phrase)
        or _ignores_a_span(lattice, phrase, plan)
        or _strands_a_preposition(lattice, parse)
        or _rewords_a_pattern(lattice, parse)
    )


def may_be_who(kind: Kind) -> bool:
    nouns = {noun.lower() for noun in kind.nouns}
    return kind.is_named and kind.type not in _LIFELESS and nouns.isdisjoint(vocabulary().roles["lifeless"])


def is_given(phrase: Phrase) -> bool:
    """Whether the question has itself said what the phrase would give."""
    head = phrase.head
    if head:
        # "What year is after 1997?" asks for the next one.
        is_next = (
            is_time(head)
            and head in phrase.filtered
            and not (phrase.plural or phrase.ranking or phrase.choice)
        )
        return is_next or (head.name in phrase.pinned and not head.survey.has_lists)
    if phrase.is_named:
        return not (
            phrase.choice
            or (phrase.means_rows and (phrase.filtered or phrase.ranking))
            or _has_namesakes(phrase)
        )
    is_singled_out = phrase.plural or phrase.ranking or phrase.choice or len(phrase.filtered) > 1
    return phrase.is_a_value and phrase.rows.op == "filter" and not is_singled_out


def _has_namesakes(phrase: Phrase) -> bool:
    """As in "Which of A and B is larger?" and "Which Springfield is in Ohio?"."""
    return bool(phrase.ranking or phrase.filtered) and any(isinstance(n, p.Or) for n in phrase.rows.walk())


def chooses(parse: Parse) -> bool:
    """Whether it says which of its alternatives is wanted."""
    phrase = parse.phrase
    if isinstance(phrase.choice, Column) and not phrase.ranking:
        return (phrase.is_named or bool(phrase.pinned)) and not phrase.choice.survey.has_lists
    return bool(phrase.choice and (phrase.ranking or phrase.pinned))


def takes_parts_for_the_whole(phrase: Phrase) -> bool:
    """The population of a state is not that of the towns that a table lists in it."""
    is_of_one = phrase.ranking or phrase.group or phrase.function or phrase.is_named or phrase.names_its_kind
    is_a_figure = phrase.head is not None and is_amount(phrase.head)
    return is_a_figure and phrase.kind.is_a_place and any(map(locates, phrase.filtered)) and not is_of_one


def _mistakes_its_head(phrase: Phrase) -> bool:
    """The oldest manager is not the manager of the oldest, nor the largest capital that of the largest."""
    head, by = phrase.head, phrase.ranking and phrase.ranking.by
    if head is None or phrase.is_named or phrase.names_its_kind:
        return False
    if is_a_role(phrase, head):
        return not phrase.is_whole or (phrase.ranking is not None and by != Tally())
    theirs = (kind for kind in head.targets if kind is not phrase.kind)
    figures = {name for kind in theirs for name, column in kind.columns.items() if is_figure(column)}
    return any(isinstance(each, Column) and each.name in figures for each in (*phrase.filtered, by))


def _ranks_one_thing(phrase: Phrase) -> bool:
    """The one price that is stored of something is not its "lowest price"."""
    by = phrase.ranking and phrase.ranking.by
    is_one = phrase.is_named and not (phrase.plural or phrase.choice or phrase.kind.has_repeats)
    return is_one and by is not None and not (isinstance(by, Column) and by.survey.has_lists)


def _ignores_next(lattice: Lattice, plan: p.Plan) -> bool:
    """ "The next one after 2009" is not all of those."""
    word = lattice.tokens.word
    places = (at for at in range(lattice.size) if word(at) in ("next", "previous") and word(at + 1) != "to")
    is_ordered = any(isinstance(node, p.Top | p.Neighbours) for node in plan.walk())
    return not is_ordered and any(at not in lattice.terms for at in places)


def _ignores_all(lattice: Lattice, phrase: Phrase) -> bool:
    """Those who have all their invoices paid are not those who have one."""
    says_all = lattice.has(("have all", "has all", "had all", "with all", "are all", "were all"))
    return says_all and phrase.but(names_its_kind=False).spans_rows and not phrase.is_whole


def _ignores_a_span(lattice: Lattice, phrase: Phrase, plan: p.Plan) -> bool:
    """The year with the most is not the day with the most."""
    groups = (node for node in plan.walk() if isinstance(node, p.Group) and not node.per)
    columns = (phrase.kind.columns[node.by] for node in groups if node.by in phrase.kind.columns)
    return lattice.has(vocabulary().operators["spans"]) and any(map(is_by_the_day, columns))


def _strands_a_preposition(lattice: Lattice, parse: Parse) -> bool:
    """Whom someone works with is not whom they work for."""
    rest, head = lattice.tokens.words(parse.at, lattice.size), parse.phrase.head
    leads_there = "belong" in rest or parse.phrase.head_is_a_verb or (head and plays(head, "destination"))
    return rest[-1:] == ("with",) or (rest[-1:] == ("to",) and not leads_there)


def _rewords_a_pattern(lattice: Lattice, parse: Parse) -> bool:
    """A property with wordings of its own is asked of one name in those, or else by its noun alone."""
    phrase, head = parse.phrase, parse.phrase.head
    if head is None or phrase.rows.op != "entity" or not (head.declared.asks or head.declared.says):
        return False
    terms = (term for terms in lattice.terms.values() for term in terms if isinstance(term, ColumnTerm))
    is_a_verb = any(term.column is head and term.is_verb for term in terms)
    is_by_its_noun = phrase.has_noun and not is_a_verb and parse.cost < _LOOSE
    rest = set(lattice.tokens.words(parse.at, lattice.size))
    return not (is_figure(head) or (is_by_its_noun and rest <= word_set("$forms_of_have")))


def _rests_on_unread_cells(phrase: Phrase, plan: p.Plan) -> bool:
    """Whether it computes with a column of which too much could not be read."""
    columns = phrase.kind.columns
    for node in plan.walk():
        if isinstance(node, p.Group) and node.by in columns and has_unsplit_lists(columns[node.by]):
            return True
        column = None if phrase.is_named else columns.get(_computed_with(node) or "")
        if column and is_figure(column) and has_unread_figures(column):
            return True
    return False


def _computed_with(node: p.Node) -> str | None:
    match node:
        case p.Top():
            return node.by
        case p.Aggregate(of=p.Follow() as values) if not node.function.startswith("count"):
            return values.property
        case p.Group() | p.Filter(test="more" | "less" | "at_least" | "at_most"):
            return node.property
    return None
