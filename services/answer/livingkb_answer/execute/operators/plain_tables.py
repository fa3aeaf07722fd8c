"""Whether the store can be left to filter a table's rows, and come to exactly what the operators would."""

import math
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from livingkb_answer.execute.operators.comparisons import extent_of
from livingkb_answer.execute.operators.facts import FactReader
from livingkb_answer.execute.operators.items import Item
from livingkb_answer.execute.values import stands_apart
from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.queries import plan as p
from livingkb_knowledge.values.literals import MAX_KEY_CHARS, value_key
from livingkb_store.graph.tables import ColumnShape, RowTest, TableRead

# A table with fewer cells is read whole, which takes fewer queries.
FEWEST_CELLS = 1_000
# Numbers of so few digits keep their order as floats, and no two of them become equal.
EXACT_DIGITS = 15
_MOST_PLACES = 12
_BY_WORDS = ("in", "contains", "in_month")
_DAY_LENGTH = len("1874-05-04")

Operands = Callable[[p.Plan, str | None], Awaitable[list[Item]]]


@dataclass(frozen=True)
class PlainTable:
    """Each column has one kind and unit, one cell in a row at most, and no dispute, period or derivation."""

    read: TableRead
    shapes: dict[str, ColumnShape]


async def plain_table(
    rows: p.Plan, by: str | None, of: str | None, operands: Operands, reader: FactReader
) -> PlainTable | None:
    """None unless `rows` is one large table, or filters of it by values that the plan gives."""
    filters = []
    while isinstance(rows, p.Filter) and rows.property and rows.test not in _BY_WORDS and _is_given(rows.to):
        filters.append((rows.property, rows.test, rows.to))
        rows = rows.of
    if not isinstance(rows, p.Rows) or len(rows.sources) > 1 or rows.sheets:
        return None
    read = TableRead(rows.sources[0], tuple(RowTest(name) for name, _, _ in filters), by, of)
    if not (shapes := await _shapes(read, reader)):
        return None
    tests = []
    for name, test, to in filters:
        given = await operands(to, reader.snapshot.ontology.properties[name].value) if to else []
        if (exact := _as_a_test(name, test, [each.value for each in given], shapes[name])) is None:
            return None
        tests.append(exact)
    return PlainTable(read._replace(tests=tuple(tests)), shapes)


def _is_given(plan: p.Plan | None) -> bool:
    if isinstance(plan, p.Or):
        return all(map(_is_given, plan.of))
    return plan is None or isinstance(plan, p.Constant | p.Named)


async def _shapes(read: TableRead, reader: FactReader) -> dict[str, ColumnShape] | None:
    snapshot, ontology = reader.snapshot, reader.snapshot.ontology
    if not read.properties or not all(stands_apart(name, ontology) for name in read.properties):
        return None
    if await snapshot.reader.evidence_count(read.source_id, snapshot.revision, FEWEST_CELLS) < FEWEST_CELLS:
        return None
    shapes = {}
    for name in read.properties:
        one = ontology.properties[name].one
        found = await snapshot.reader.column_shapes(read.source_id, name, snapshot.revision, one=one)
        if len(found) != 1 or not _is_exact(found[0]):
            return None
        shapes[name] = found[0]
    return shapes


def _is_exact(shape: ColumnShape) -> bool:
    if not shape.is_plain or shape.rows < shape.cells:
        return False
    if shape.kind == "date":
        return shape.shortest == _DAY_LENGTH
    if shape.kind == "quantity":
        # A key is rounded, so it does not show a last digit that lies far behind the point.
        return shape.longest_key <= EXACT_DIGITS and shape.places <= _MOST_PLACES
    # A key holds only the start of a long text.
    return shape.kind in ("text", "entity") and shape.longest_key < MAX_KEY_CHARS


def _as_a_test(name: str, test: str, values: Sequence[Value], shape: ColumnShape) -> RowTest | None:
    if test == "any":
        return RowTest(name)
    if not values or any((each.kind, each.unit) != (shape.kind, shape.unit) for each in values):
        return None
    if (extent := extent_of(values[0])) is None:
        return RowTest(name, targets=tuple(map(value_key, values))) if test == "equals" else None
    if len(values) > 1 or max(len(values[0].value), len(value_key(values[0]))) > EXACT_DIGITS:
        return None
    low, high = float(extent.low), float(extent.high)
    span = {
        "equals": (low, high),
        "more": (math.nextafter(high, math.inf), math.inf),
        "less": (-math.inf, math.nextafter(low, -math.inf)),
        "at_least": (low, math.inf),
        "at_most": (-math.inf, high),
    }.get(test)
    return RowTest(name, span=span) if span else None
