"""Marking the key sentences, and adding what the best statement would mislead without."""

from collections.abc import Iterator, Sequence

from livingkb_answer.statements.accounting import accounted, numbers_in
from livingkb_answer.statements.findings import Quotation
from livingkb_answer.statements.judging import Verdict
from livingkb_answer.statements.passages import Passage
from livingkb_answer.statements.questions import Query
from livingkb_answer.statements.vocabulary import has_any, vocabulary
from livingkb_contracts.claims import Claim
from livingkb_knowledge.layout import Line, is_list, is_table, lines_of
from livingkb_knowledge.terms import plain_words, terms

_RELATED = 3
# In logits: a sentence this near the best may as well be the answer, and so may a statement.
_CLOSE_SENTENCE, _CLOSE_STATEMENT = 4, 0.5


def quotations(query: Query, verdicts: Sequence[Verdict]) -> list[Quotation]:
    best = next((verdict for verdict in verdicts if verdict.answers), None)
    if best is None:
        return []
    found = _in_context(query, best.passage, _key_lines(query, best))
    quoted = [each.statement for each in found]
    others = (each for each in verdicts if each.passage.statement not in quoted and not each.objection)
    if rival := next((other for other in others if _says_otherwise(query, best, other)), None):
        found += _in_context(query, rival.passage, _key_lines(query, rival))
    return _in_order(found)


def picked_quotations(
    query: Query, passage: Passage, lines: Sequence[int], others: Sequence[Passage]
) -> list[Quotation]:
    """For lines that the LLM chose, with any other figure for the same thing that it overlooked."""
    key, *more = (passage.lines[line] for line in lines)
    rivals = [
        (other, line)
        for other in others
        for line in other.lines
        if numbers_in(key.text) and _gives_another_number(query, key, line) and _has_it_all(query, line)
    ]
    own = [line for other, line in rivals if other.statement == passage.statement]
    found = _in_context(query, passage, [key, *own, *more][:2])
    for other, line in rivals[:1]:
        found += _in_context(query, other, [line])
    return _in_order(found)


def _in_order(found: Sequence[Quotation]) -> list[Quotation]:
    """Each statement once. Those of one document come as it has them: the rule before its exception."""
    distinct: dict[str, Quotation] = {}
    for each in found:
        distinct.setdefault(each.statement.id, each)
    if len({each.statement.subject for each in found}) > 1:
        return list(distinct.values())
    return sorted(distinct.values(), key=lambda each: each.statement.evidence[0].start or 0)


def _in_context(query: Query, passage: Passage, keys: Sequence[Line]) -> list[Quotation]:
    """With a list's lead-in, a lead-in's list, or the exception in the next paragraph."""
    text = passage.statement.object.value
    is_singled_out = any(accounted(query, key.text) - accounted(query, passage.preamble) for key in keys)
    if (is_list(text) or is_table(text)) and not is_singled_out:
        # One item would pass for all that the heading or the lead-in promises.
        keys = [Line(0, len(text), text)]
    found = [_marked(passage.statement, keys)]
    if lead_in := passage.lead_in:
        found.insert(0, _marked(lead_in.statement, lead_in.lines[-1:]))
    if after := passage.after:
        if passage.leads_on:
            found.append(Quotation(after.statement, [(0, len(after.statement.object.value))]))
        elif _is_exception(query, after.lines[0]):
            found.append(_marked(after.statement, after.lines[:1]))
    return found


def related(near: Sequence[Passage], quoted: Sequence[Quotation]) -> list[Claim]:
    statements = {passage.statement.object.value: passage.statement for passage in near}
    for each in quoted:
        statements.pop(each.statement.object.value, None)
    return list(statements.values())[:_RELATED]


def _marked(statement: Claim, lines: Sequence[Line]) -> Quotation:
    return Quotation(statement, sorted({(line.start, line.end) for line in lines}))


def _key_lines(query: Query, verdict: Verdict) -> list[Line]:
    key = verdict.passage.lines[verdict.best]
    second = next((line for line in _seconds(query, verdict) if line != key), None)
    return [key, second] if second else [key]


def _seconds(query: Query, verdict: Verdict) -> Iterator[Line]:
    """The sentences that the key one may need beside it, the most needed first."""
    passage, best = verdict.passage, verdict.best
    key, whole = passage.lines[best], lines_of(passage.statement.object.value)
    if numbers_in(verdict.spans[best].text):
        yield from (line for line in whole if _gives_another_number(query, key, line))
    following = whole[whole.index(key) + 1 :][:1]
    yield from (line for line in following if _is_exception(query, line))
    by_margin = sorted(zip(verdict.spans, passage.lines, strict=True), key=lambda pair: -pair[0].margin)
    yield from (
        line for span, line in by_margin if span.margin > verdict.spans[best].margin - _CLOSE_SENTENCE
    )
    if best and passage.leans_back(best):
        yield passage.lines[best - 1]


def _gives_another_number(query: Query, key: Line, other: Line) -> bool:
    """For the same thing: "For part-time staff the budget is $1,200"."""
    shared = accounted(query, key.text)
    is_parallel = bool(shared) and shared <= accounted(query, other.text)
    return is_parallel and bool(numbers_in(other.text) - numbers_in(key.text))


def _has_it_all(query: Query, line: Line) -> bool:
    return accounted(query, line.text).issuperset(query.asked)


def _is_exception(query: Query, line: Line) -> bool:
    opening = plain_words(line.text)[:1]
    is_connected = accounted(query, line.text) or not vocabulary().connectives.isdisjoint(opening)
    return bool(is_connected) and has_any(vocabulary().exceptions, terms(line.text))


def _says_otherwise(query: Query, best: Verdict, other: Verdict) -> bool:
    """Whether another statement speaks to all the same words, and has another answer."""
    answer, rival = (set(terms(each.spans[each.best].text)) for each in (best, other))
    if answer <= rival or rival <= answer:
        return False
    key, line = (each.passage.lines[each.best] for each in (best, other))
    covered, also_covered = (
        accounted(query, each.passage.preamble + each.passage.lines[each.best].text) for each in (best, other)
    )
    if not covered <= also_covered:
        return False
    if other.answers and other.score > best.score - _CLOSE_STATEMENT:
        return True
    is_whole = _has_it_all(query, line)
    if numbers_in(best.spans[best.best].text):
        return is_whole and _gives_another_number(query, key, line) and other.spans[other.best].margin > 0
    return is_whole and other.answers
