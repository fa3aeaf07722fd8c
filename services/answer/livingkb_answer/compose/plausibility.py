"""Which of the phrases that a question can be read as would give a false or a useless answer."""

from livingkb_answer.compose.columns import (
    has_unread_figures,
    has_unsplit_lists,
    is_amount,
    is_figure,
    is_time,
    locates,
)
from livingkb_answer.compose.conditions import is_a_role
from livingkb_answer.compose.phrases import Parse, Phrase, Tally
from livingkb_answer.compose.vocabulary import vocabulary
from livingkb_answer.schema.kinds import Column, Kind
from livingkb_contracts.queries import plan as p

_LIFELESS = ("Work", "Event")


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


def would_mislead(plan: p.Plan, phrase: Phrase) -> bool:
    """Whether it mistakes a role, or computes with a column of which too much could not be read."""
    columns, ranking = phrase.kind.columns, phrase.ranking
    # "The oldest manager" is not the manager of the oldest.
    if phrase.head and is_a_role(phrase, phrase.head) and not (phrase.is_named or phrase.names_its_kind):
        return not phrase.is_whole or (ranking is not None and ranking.by != Tally())
    # Nor is the capital with the most people that of the state with the most.
    tested = {each.name for each in (*phrase.filtered, ranking and ranking.by) if isinstance(each, Column)}
    theirs = (kind for kind in (phrase.head.targets if phrase.head else ()) if kind is not phrase.kind)
    figures = {name for kind in theirs for name, column in kind.columns.items() if is_figure(column)}
    if tested & figures and not (phrase.is_named or phrase.names_its_kind):
        return True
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
