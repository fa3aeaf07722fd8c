"""The stored names and values that a stretch of a question may be: whole, or a part of a longer one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from livingkb_answer.compose.columns import holds_places, is_figure
from livingkb_answer.compose.terms import NameTerm, Term, ValueTerm
from livingkb_answer.schema.kinds import Column, Kind, Schema
from livingkb_contracts.queries.plan import Constant, Named, Or, Plan, Test
from livingkb_english.word_lists import word_set
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.names.parts import later_parts, parts_of
from livingkb_knowledge.names.words import vocabulary as name_words

Fit = Literal["whole", "short", "item", "place", "words"]

_COSTS: dict[Fit, float] = {"whole": 0, "short": 0.25, "item": 0.25, "place": 0.25, "words": 1.5}
# Past this many values, only those that a question spells out are found.
_MOST_INDEXED = 300_000
_MOST_NAMESAKES, _MOST_WITH_A_WORD = 20, 4
_BETWEEN_ITEMS = re.compile(r"[/;\n]")


@dataclass(frozen=True)
class Stored:
    """A text or an entity's name, in a column or, without one, as the name of a row."""

    kind: Kind
    column: Column | None
    text: str
    entity_id: str | None

    def fit_of(self, key: str) -> Fit | None:
        own = loose_key(self.text)
        if key == own:
            return "whole"
        if f" {key} " not in f" {own} ":
            return None
        if key in _short_forms(self.text):
            return "short"
        if key in map(loose_key, _BETWEEN_ITEMS.split(self.text)):
            return "item"
        if key in later_parts(self.text):
            return "place"
        if self.column is None and not (own.startswith(key) or own.endswith(key)):
            return None
        # "Not nominated" holds the word, and says the opposite.
        return None if word_set("$negations non").intersection(own.split()) else "words"


_ByFit = dict[Fit, list[Stored]]


class ValueIndex:
    """Of one schema, by word."""

    def __init__(self, schema: Schema) -> None:
        self._by_word: dict[str, list[Stored]] = defaultdict(list)
        for count, stored in enumerate(_stored_in(schema)):
            if count == _MOST_INDEXED:
                break
            for word in set(loose_key(stored.text).split()):
                self._by_word[word].append(stored)

    def holding(self, key: str) -> list[tuple[Stored, Fit]]:
        rarest = min((self._by_word.get(word, []) for word in key.split()), key=len, default=[])
        return [(stored, fit) for stored in rarest if (fit := stored.fit_of(key))]


@lru_cache(maxsize=2)
def values_of(schema: Schema) -> ValueIndex:
    return ValueIndex(schema)


def terms_for(span: Term, key: str, found: Sequence[tuple[Stored, Fit]]) -> Iterator[Term]:
    """For each column, the closest fit. "Virginia" is not in "West Virginia" if it is there by itself."""
    fits: dict[tuple[Kind, Column | None], _ByFit] = defaultdict(lambda: defaultdict(list))
    for stored, fit in found:
        fits[stored.kind, stored.column][fit].append(stored)
    for (kind, column), by_fit in fits.items():
        fit = min(by_fit, key=list(_COSTS).index)
        where = (span.start, span.end, span.cost + _COSTS[fit])
        if column is None:
            # "Austin" is less of a name for "Mills College, Austin" than it is a place of it.
            where = (*where[:2], span.cost + _COSTS["words" if fit == "place" else fit])
            ids = tuple(sorted({str(each.entity_id) for each in by_fit[fit]}))
            most = _MOST_NAMESAKES if fit != "words" else _MOST_WITH_A_WORD
            yield from [NameTerm(*where, kind, ids)] if len(ids) <= most else []
            continue
        # "Washington" in "Seattle, Washington" and in "Washington, D.C." are two readings.
        are_two = holds_places(column) and {"place", "short"} <= by_fit.keys() and "whole" not in by_fit
        readings: list[_ByFit] = (
            [{"place": by_fit["place"]}, {"short": by_fit["short"]}] if are_two else [by_fit]
        )
        for own in readings:
            if test := _test(column, key, min(own, key=list(_COSTS).index), own):
                yield ValueTerm(*where, kind, column, *test, needs_its_column=fit == "words")


def _test(column: Column, key: str, fit: Fit, by_fit: _ByFit) -> tuple[Test, Plan] | None:
    written = Constant(value=_as_written(key, by_fit.get("place", by_fit[fit])[0].text), kind="text")
    if fit == "words":
        return None if is_figure(column) else ("contains", written)
    if "place" in by_fit and "short" in by_fit and not holds_places(column):
        # It is first in some cells and later in others: "Red, Black" and "Blue, Red".
        return "contains", written
    if fit == "short" and "words" in by_fit and column.kind == "text" and not holds_places(column):
        # "Sunk, 1943" is not all that "sunk" means, if another cell says "Sunk by a mine".
        return "contains", written
    if "place" in by_fit:
        # A place of that name, where there is one, is in itself.
        whole = _operands(by_fit.get("whole", []))
        return "in", whole[0] if len(whole) == 1 else written
    # "Apple" is also "Apple Inc.", unless those are two entities. "France/Spain" is each of the two.
    others = by_fit.get("short", []) if column.kind != "entity" else []
    operands = _operands([*by_fit[fit], *others, *by_fit.get("item", [])])
    test: Test = "in" if fit == "whole" and column.declared.within else "equals"
    return (test, any_of(operands)) if len(operands) <= _MOST_NAMESAKES else None


def any_of(plans: Sequence[Plan]) -> Plan:
    flat = dict.fromkeys(each for plan in plans for each in (plan.of if isinstance(plan, Or) else (plan,)))
    return Or(of=tuple(flat)) if len(flat) > 1 else next(iter(flat))


def _operands(alike: Sequence[Stored]) -> list[Plan]:
    by_key = {
        each.entity_id or loose_key(each.text): each for each in sorted(alike, key=lambda each: each.text)
    }
    return [
        Named(id=key) if each.entity_id else Constant(value=each.text, kind="text")
        for key, each in sorted(by_key.items())
    ]


def _as_written(key: str, text: str) -> str:
    start = text.lower().find(key)
    written = text[start : start + len(key)]
    return written if start >= 0 and loose_key(written) == key else key


def _short_forms(text: str) -> set[str]:
    """ "Apple Inc." is "apple", "Home Depot (The)" is "home depot", and "Austin, Texas" is "austin"."""
    first = (parts_of(text) or [""])[0].split()
    forms = {" ".join(first)}
    while len(first) > 1 and (first[-1] in name_words().legal_forms or first[0] == "the"):
        first = first[1:] if first[0] == "the" else first[:-1]
        forms.add(" ".join(first))
    return forms


def _stored_in(schema: Schema) -> Iterator[Stored]:
    for kind in schema.kinds:
        for entity_id in sorted(kind.entities) if kind.is_named else ():
            yield from (Stored(kind, None, name, entity_id) for name in schema.names.get(entity_id, ()))
        for column in kind.columns.values():
            for value_kind, value in sorted(column.survey.values):
                if value_kind == "text":
                    yield Stored(kind, column, value, None)
                elif value_kind == "entity":
                    yield from (Stored(kind, column, name, value) for name in schema.names.get(value, ()))
