"""What is shown of a phrase that is asked for, and what is counted of one after "how many"."""

from collections.abc import Iterator

from livingkb_answer.compose.columns import (
    has_few_repeats,
    has_repeats,
    hints_at,
    is_amount,
    is_an_id,
    is_countable,
    is_figure,
    is_nearly_unique,
    is_time,
    numbered_nouns,
    plays,
)
from livingkb_answer.compose.measures import accumulates, time_columns
from livingkb_answer.compose.phrases import Phrase, Tally


def as_listed(phrase: Phrase) -> Phrase:
    """Orders are listed by their ids, and "the revenue" of several of them is their total."""
    kind, head = phrase.kind, phrase.head
    if phrase.function or phrase.group or (kind.is_named and not kind.has_repeats):
        return phrase
    if head is None:
        ids = [
            each
            for each in numbered_nouns(kind).values()
            if phrase.means_rows and each not in phrase.filtered
        ]
        if not (ids or kind.is_named):
            ids = [each for each, cost in time_columns(kind) if not (cost or has_repeats(each))]
        is_by_row = not (phrase.threshold or (phrase.ranking and isinstance(phrase.ranking.by, Tally)))
        return phrase.but(head=ids[0]) if len(ids) == 1 and is_by_row else phrase
    is_of_many = not (phrase.plural or phrase.ranking or any(map(is_nearly_unique, phrase.filtered)))
    return (
        phrase.but(function="sum")
        if is_of_many and accumulates(kind, head) and hints_at(head, "trade")
        else phrase
    )


def conjunctions(phrase: Phrase, *, says_both: bool) -> list[Phrase]:
    """ "Customers who ordered A and B" ordered both. "Orders of A and B" are of either."""
    things = phrase.but(names_its_kind=False)
    if not (phrase.conjoined and things.spans_rows) or phrase.function in ("sum", "mean"):
        return [] if phrase.conjoined and says_both and not phrase.function and not phrase.head else [phrase]
    each = phrase.but(needs_each=True)
    return [each] if says_both or phrase.head is None else [each, phrase]


def counts(phrase: Phrase) -> Iterator[Phrase]:
    head, of_rows = phrase.head, phrase.but(function="count", head=None, means_rows=True)
    if head is None:
        # "How many widgets?" does not count the customers that name the rows.
        yield of_rows if phrase.is_a_value else phrase.but(function="count")
        # "How many widgets?" may be their quantity, and not the number of their orders.
        for column in phrase.kind.columns.values() if phrase.is_a_value else ():
            if plays(column, "quantity") and is_amount(column):
                yield phrase.but(head=column, function="sum")
    elif phrase.means_entries:
        yield phrase.but(function="count")
        return
    elif head in phrase.filtered and not (head.survey.has_lists or phrase.is_distinct or is_time(head)):
        # "How many competitions were the Olympics?" counts rows, since the value is given.
        yield of_rows
        return
    elif is_countable(head) or is_time(head) or plays(head, "time") or phrase.is_distinct:
        yield phrase.but(function="count_distinct")
    else:
        return
    if _may_count_rows(phrase):
        yield phrase.but(function="count", means_rows=True)


def _may_count_rows(phrase: Phrase) -> bool:
    """Whether "how many races" may well count a race that is listed twice as two."""
    if phrase.is_distinct or phrase.means_rows or phrase.group or phrase.threshold:
        return False
    if phrase.head:
        # "How many winners had over 500 votes?" tests each row.
        tests_rows = any(map(is_figure, phrase.filtered))
        return (tests_rows or is_nearly_unique(phrase.head)) and not (
            phrase.head.survey.has_lists or phrase.head.targets or is_an_id(phrase.head)
        )
    return phrase.kind.has_repeats and has_few_repeats(phrase.kind)
