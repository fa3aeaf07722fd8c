"""Filters. The store finds the cells that may pass, and the exact test is made on those."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from livingkb_answer.execute.operators.comparisons import extent_of, passes
from livingkb_answer.execute.operators.facts import FactReader
from livingkb_answer.execute.operators.items import Fact, Item, likeness, note
from livingkb_answer.execute.operators.sets import Among
from livingkb_answer.parse.times import When
from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.ontology.model import LITERAL_KINDS
from livingkb_contracts.queries.plan import Test
from livingkb_english.dates import month_numbers
from livingkb_knowledge.names.normalize import loose_key, words
from livingkb_knowledge.names.parts import later_parts
from livingkb_knowledge.values.literals import value_key
from livingkb_knowledge.values.measures import DAYS
from livingkb_store.graph.reader import CellFilter, Range

# The store knows a date by its first day, so a year that holds the one asked for begins this much earlier.
_LONGEST_YEAR = 366


@dataclass
class Matches:
    """Each fact that passes with what it passed against, and the facts that could not be compared."""

    passing: dict[Fact, Item | None] = field(default_factory=dict)
    uncompared: list[Fact] = field(default_factory=list)

    @property
    def subjects(self) -> set[str]:
        return {fact.subject for fact in (*self.passing, *self.uncompared)}


class Matcher:
    """Finds the facts of one property that pass a test."""

    def __init__(self, name: str, among: Among, when: When, reader: FactReader) -> None:
        self._name, self._wanted, self._when, self._reader = name, CellFilter(name, among), when, reader
        self._declared = reader.snapshot.ontology.properties[name]

    async def matches(self, test: Test, operands: Sequence[Item]) -> Matches:
        if test == "any":
            return Matches(dict.fromkeys(await self._facts()))
        if not operands:
            return Matches()
        if test == "in_month":
            return await self._in_months(operands)
        if test == "contains":
            return await self._by_words(operands, lambda text, key: f" {key} " in f" {loose_key(text)} ")
        if test == "in":
            return await self._in_places(operands)
        if test == "equals" and not any(extent_of(each.amount) for each in operands):
            return await self._equal(operands)
        return await self._on_a_scale(test, operands)

    async def _facts(self, objects: Sequence[Value] | None = None, **tests: Any) -> list[Fact]:
        return await self._reader.facts(self._wanted._replace(**tests), self._when, objects=objects)

    async def _equal(self, operands: Sequence[Item]) -> Matches:
        wanted = {likeness(each.value): each for each in reversed(operands)}
        values = [each.value for each in wanted.values()]
        facts = await self._facts(values, targets={value_key(each) for each in values})
        return Matches({fact: wanted[key] for fact in facts if (key := likeness(fact.value)) in wanted})

    async def _on_a_scale(self, test: str, operands: Sequence[Item]) -> Matches:
        """More than several values is more than each, and equal to several is equal to one."""
        extents = [extent for each in operands if (extent := extent_of(each.amount))]
        if not extents or len({each.scale for each in extents}) > 1:
            return Matches(uncompared=await self._facts())
        scale, slack = extents[0].scale, _LONGEST_YEAR if extents[0].scale == DAYS else 0
        low = -math.inf if test in ("less", "at_most") else float(min(each.low for each in extents)) - slack
        high = math.inf if test in ("more", "at_least") else float(max(each.high for each in extents))
        found = Matches()
        for fact in await self._facts(span=Range(scale, low, high)) + await self._facts(off_scale=scale):
            verdicts = [passes(fact.value, test, each.amount) for each in operands]
            if (any if test == "equals" else all)(verdicts):
                found.passing[fact] = operands[verdicts.index(True)]
            elif None in verdicts:
                found.uncompared.append(fact)
        return found

    async def _in_months(self, operands: Sequence[Item]) -> Matches:
        months = {int(each.value.value) for each in operands}
        found = Matches()
        for fact in await self._facts():
            if (month := _month_of(fact.value)) is None:
                found.uncompared.append(fact)
            elif month in months:
                found.passing[fact] = None
        return found

    async def _by_words(self, operands: Sequence[Item], holds: Callable[[str, str], bool]) -> Matches:
        """By a text, or by the name of an entity."""
        named = await self._reader.snapshot.entities({each.entity for each in operands if each.entity})
        keys = {
            loose_key(text): each
            for each in operands
            for text in (named[each.entity].labels if each.entity in named else [each.value.value])
        }
        if self._declared.value == "text":
            facts = [fact for key in keys for fact in await self._facts(containing=key)]
        else:
            facts = await self._facts()
        ids = {fact.value.value for fact in facts if fact.value.kind == "entity"}
        labels = {key: each.label for key, each in (await self._reader.snapshot.entities(ids)).items()}
        found = Matches()
        for fact in facts:
            text = labels.get(fact.value.value, fact.value.value)
            if key := next((key for key in keys if holds(text, key)), None):
                found.passing[fact] = keys[key]
        return found

    async def _in_places(self, operands: Sequence[Item]) -> Matches:
        """The place itself, one that is stored as lying in it, or one such as "Austin, Texas"."""
        found = await self._by_words(operands, lambda text, key: key in later_parts(text))
        places = [each for each in operands if each.entity or self._declared.value in LITERAL_KINDS]
        for place in [each for each in operands if each.entity and self._declared.within]:
            inside, _ = await self._reader.values.inside(place.value, self._declared.within)
            for value, links in inside.items():
                said = (
                    Fact(i.claim.id, i.claim.subject, i.claim.property, i.claim.object, shown=i)
                    for i in links
                )
                places.append(replace(place, value=value, grounds=(*place.grounds, *said)))
        return Matches(found.passing | (await self._equal(places)).passing)


async def kept(items: Sequence[Item], matches: Matches, name: str, reader: FactReader) -> list[Item]:
    """The items that have a fact which passes, in their own order."""
    chosen: dict[int, dict[Hashable, Item]] = {}
    for item, fact in await reader.paired(items, matches.passing):
        narrowed, operand = item.narrowed_to(fact), matches.passing[fact]
        if operand and (operand.own or operand.grounds or operand.figure):
            narrowed = narrowed.compared_with(operand)
        chosen.setdefault(id(item), {}).setdefault((narrowed.row, narrowed.entry), narrowed)
    uncompared = await reader.paired(items, matches.uncompared)
    note(reader.shortfalls.uncompared, name, (fact.key for _, fact in uncompared))
    return [each for item in items for each in chosen.get(id(item), {}).values()]


def kept_by_own_value(
    items: Sequence[Item], test: Test, operands: Sequence[Item], reader: FactReader
) -> list[Item]:
    found = []
    for item in items if operands else ():
        verdicts = [passes(item.amount, test, each.amount) for each in operands]
        if (any if test == "equals" else all)(verdicts):
            found.append(item)
        elif None in verdicts and item.own:
            note(reader.shortfalls.uncompared, item.own.property, [item.own.key])
    return found


def _month_of(value: Value) -> int | None:
    """Of a date, or of a text such as "May 4", which has no year."""
    if value.kind == "date":
        return int(value.value[5:7] or 0) or None
    months = {month_numbers()[word] for word in words(value.value) if word in month_numbers()}
    return months.pop() if len(months) == 1 else None
