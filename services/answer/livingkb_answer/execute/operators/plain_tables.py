"""Whether a table's rows can be filtered by its columns, and come to exactly what the operators would."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from livingkb_answer.execute.operators.facts import FactReader
from livingkb_answer.execute.operators.items import Item
from livingkb_answer.execute.values import stands_apart
from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.ontology.model import LITERAL_KINDS
from livingkb_contracts.queries import plan as p
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.names.parts import later_parts

if TYPE_CHECKING:
    from livingkb_answer.execute.columns.column import Column
    from livingkb_answer.execute.columns.selection import Selection

_BY_WORDS = ("contains", "in_month")
# The names of a column's places are read for each question that asks what lies in one.
_MOST_PLACES = 5_000

Operands = Callable[[p.Plan, str | None], Awaitable[list[Item]]]


@dataclass(frozen=True)
class PlainTable:
    """Each column has one kind and unit, one cell in a row at most, and no dispute, period or derivation."""

    source_id: str
    # The rows that pass the filters. Its columns come in the order in which a proof cites them.
    rows: "Selection"
    # The property whose values make groups, and the one that is added up or ordered by.
    by: str | None
    of: str | None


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
    grounds = dict.fromkeys(name for name in (*(each[0] for each in filters), by) if name and name != of)
    names, ontology = [*grounds, of] if of else [*grounds], reader.snapshot.ontology
    if not names or not all(stands_apart(name, ontology) for name in names):
        return None
    cache, most_bytes = reader.values.summaries.columns, reader.limits.max_column_bytes
    if not (columns := await cache.columns(rows.sources[0], names, reader.snapshot, most_bytes)):
        return None
    from livingkb_answer.execute.columns.selection import RowTest, Selection

    chosen = Selection(columns)
    for name, test, to in filters:
        given = await operands(to, ontology.properties[name].value) if to else []
        values = [each.value for each in given]
        if test == "in":
            exact = RowTest(name, "equals", await _places_in(values, name, columns[name], reader))
        else:
            exact = RowTest(name, test, values)
        if (passing := chosen.passing(exact)) is None:
            return None
        chosen = passing
    return PlainTable(rows.sources[0], chosen, by, of)


async def _places_in(places: list[Value], name: str, column: "Column", reader: FactReader) -> list[Value]:
    """The column's values that `Matcher` takes to be in those. Empty if only it can tell."""
    snapshot, declared = reader.snapshot, reader.snapshot.ontology.properties[name]
    if len(column.codes) > _MOST_PLACES or column.kind not in ("text", "entity"):
        return []
    entities = [each for each in places if each.kind == "entity"]
    for place in entities if declared.within else ():
        # A proof would have to cite how they lie in it.
        if (await reader.values.inside(place, declared.within))[0]:
            return []
    ids = {key.partition(":")[2] for key in column.codes} if column.kind == "entity" else set()
    named = await snapshot.entities(ids | {each.value for each in entities})
    keys = {
        loose_key(text)
        for each in places
        for text in (named[each.value].labels if each in entities and each.value in named else [each.value])
    }
    whole = places if declared.value in LITERAL_KINDS else entities
    if column.kind == "text":
        # A key has lost the commas that would show whether "Austin, Texas" is such a value.
        is_in_doubt = any(f" {key} " in f"{own} " for own in column.codes for key in keys)
        return [] if is_in_doubt or whole != places else whole
    labels = {each: named[each].label if each in named else each for each in ids}
    return whole + [
        Value.entity(each) for each, label in labels.items() if keys.intersection(later_parts(label))
    ]


def _is_given(plan: p.Plan | None) -> bool:
    if isinstance(plan, p.Or):
        return all(map(_is_given, plan.of))
    return plan is None or isinstance(plan, p.Constant | p.Named)
