"""Counts, sums, means, minima, maxima and differences, whole or by group. The arithmetic is exact."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from decimal import Context, Decimal, localcontext

from livingkb_answer.execute.operators.comparisons import extent_of
from livingkb_answer.execute.operators.facts import FactReader
from livingkb_answer.execute.operators.items import Figure, Item, likeness, note
from livingkb_answer.parse.times import When
from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.queries.plan import Group, Span
from livingkb_knowledge.values.measures import DAYS, in_base_unit

_EXACT = Context(prec=400)
_PLACES_OF_A_MEAN = 6
_ISO_LENGTHS = {"year": len("1874"), "month": len("1874-03")}


def figures(function: str, items: Sequence[Item], reader: FactReader) -> list[Figure]:
    """One for each scale that the values are on: dollars and euros are never added up."""
    items = list({item.identity: item for item in reversed(items)}.values())[::-1]
    if function in ("count", "count_distinct"):
        count = len(items) if function == "count" else len({likeness(item.value) for item in items})
        return [Figure(function, quantity(Decimal(count)), tuple(items))]
    by_scale: dict[str, list[Item]] = defaultdict(list)
    for item in _settled(_each_claim_once(items), reader):
        extent = extent_of(item.amount)
        if extent and (extent.scale != DAYS or _takes_the_date(function, item.amount)):
            by_scale[extent.scale].append(item)
        elif item.own:
            note(reader.shortfalls.uncompared, item.own.property, [item.own.key])
    return [
        Figure(function, _computed(function, [item.amount for item in alike]), tuple(alike))
        for _, alike in sorted(by_scale.items())
    ]


async def grouped(
    plan: Group, rows: Sequence[Item], keys: Sequence[Item] | None, when: When, reader: FactReader
) -> list[Item]:
    """The groups, in the order in which they first come. A key without rows has only a count."""
    heads = {likeness(key.value): key for key in keys or ()}
    members: dict[Hashable, list[Item]] = {key: [] for key in heads}
    keyed = await _with_their_keys(rows, plan.by, when, reader)
    for row, head in _by_span(keyed, plan.per, reader) if plan.per else keyed:
        if keys is None or likeness(head.value) in heads:
            heads.setdefault(likeness(head.value), head)
            members.setdefault(likeness(head.value), []).append(row)
    if plan.property:
        members = await _values_of(members, plan, when, reader)
    return [
        replace(heads[key], figure=figure)
        for key, inputs in members.items()
        for figure in figures(plan.function, inputs, reader)
    ]


def difference(first: Item, second: Item, *, absolute: bool) -> Figure | None:
    """None if they are not on one scale. Two years differ by years, and two days by days."""
    one, other = extent_of(first.amount), extent_of(second.amount)
    if not (one and other and one.scale == other.scale):
        return None
    if absolute and one.low < other.low:
        return difference(second, first, absolute=False)
    values = [first.amount, second.amount]
    if one.scale != DAYS:
        unit, (minuend, subtrahend) = _in_one_unit(values)
        value = quantity(_EXACT.subtract(minuend, subtrahend), unit)
    elif all(each.value.isdecimal() for each in values):
        value = quantity(Decimal(values[0].value) - Decimal(values[1].value), "years")
    elif one.low == one.high and other.low == other.high:
        value = quantity(Decimal(one.low - other.low), "days")
    else:
        return None
    return Figure("difference", value, (first, second))


async def _with_their_keys(
    rows: Sequence[Item], by: str | None, when: When, reader: FactReader
) -> list[tuple[Item, Item]]:
    if by is None:
        return [(row, Item(row.value, row.own)) for row in rows]
    pairs = await reader.needed_of(rows, by, when)
    return [(row.narrowed_to(fact), Item(fact.value, fact)) for row, fact in pairs]


def _by_span(keyed: list[tuple[Item, Item]], span: Span, reader: FactReader) -> list[tuple[Item, Item]]:
    """Each date as its year or month, the earliest first."""
    length, found = _ISO_LENGTHS[span], []
    for row, head in keyed:
        if head.value.kind == "date" and len(head.value.value) >= length:
            found.append((row, replace(head, value=Value(kind="date", value=head.value.value[:length]))))
        elif head.own:
            note(reader.shortfalls.uncompared, head.own.property, [head.own.key])
    return sorted(found, key=lambda pair: pair[1].value.value)


async def _values_of(
    members: dict[Hashable, list[Item]], plan: Group, when: When, reader: FactReader
) -> dict[Hashable, list[Item]]:
    # A row that is in two groups is a copy in each.
    group_of = {id(row): (key, row) for key, rows in members.items() for row in map(replace, rows)}
    rows, name = [row for _, row in group_of.values()], str(plan.property)
    values: dict[Hashable, list[Item]] = {key: [] for key in members}
    read = reader.of_items if plan.function.startswith("count") else reader.needed_of
    for row, fact in await read(rows, name, when):
        values[group_of[id(row)][0]].append(row.value_from(fact))
    return values


def _each_claim_once(items: Sequence[Item]) -> list[Item]:
    """A value is added once, however many sources or rows give it. Records are claims apart."""
    first: dict[Hashable, Item] = {}
    for item in items:
        first.setdefault(item.own.key if item.own and not item.figure else item.identity, item)
    return list(first.values())


def _settled(items: Sequence[Item], reader: FactReader) -> list[Item]:
    """Without values that are in dispute, or that are one entity's one value at several times."""
    properties = reader.snapshot.ontology.properties
    facts = [item.own for item in items if item.own and not item.figure and item.own.property in properties]
    spells = Counter((fact.subject, fact.property) for fact in facts if properties[fact.property].one)
    left_out = set()
    for fact in facts:
        is_dated = fact.cell and (fact.cell.valid_from or fact.cell.valid_to)
        if fact.is_disputed() or (is_dated and spells[fact.subject, fact.property] > 1):
            shortfalls = reader.shortfalls
            note(
                shortfalls.disputed if fact.is_disputed() else shortfalls.undecided, fact.property, [fact.key]
            )
            left_out.add(fact.key)
    return [item for item in items if item.figure or not (item.own and item.own.key in left_out)]


def _takes_the_date(function: str, value: Value) -> bool:
    return function in ("min", "max") or (function == "mean" and value.value.isdecimal())


def _computed(function: str, values: Sequence[Value]) -> Value:
    if function in ("min", "max"):
        return (min if function == "min" else max)(values, key=lambda each: (extent_of(each) or ())[:2])
    unit, numbers = _in_one_unit(values)
    with localcontext(_EXACT):
        total = sum(numbers, Decimal(0))
    return quantity(total if function == "sum" else mean_of(total, len(numbers)), unit)


def mean_of(total: Decimal, count: int) -> Decimal:
    with localcontext(_EXACT):
        places = max(_PLACES_OF_A_MEAN, 2 - int(total.normalize().as_tuple().exponent))
        return round(total / count, places)


def _in_one_unit(values: Sequence[Value]) -> tuple[str | None, list[Decimal]]:
    """Their own, if they share it, and otherwise the base unit."""
    if len({each.unit for each in values}) == 1:
        return values[0].unit, [Decimal(each.value) for each in values]
    return in_base_unit(values[0])[0], [in_base_unit(each)[1] for each in values]


def quantity(number: Decimal, unit: str | None = None) -> Value:
    return Value(kind="quantity", value=f"{(number or Decimal(0)).normalize(_EXACT):f}", unit=unit)
