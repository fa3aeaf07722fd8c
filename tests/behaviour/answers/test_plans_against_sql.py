"""On each store, a plan over a table comes to what SQL makes of the same rows."""

import sqlite3
from collections import Counter
from contextlib import closing
from decimal import Decimal
from random import Random

import pytest

from tests.support.plans import proved, recorded_uses_of_columns, result_of
from tests.support.random_plans import RandomTable
from tests.support.tables import give_table

# They share a KB, their columns and some of their names, and must not leak into each other.
TABLES = [("unique", 12), ("repeated", 14), ("none", 12), ("unique", 5), ("repeated", 6)]
PLANS_FOR_EACH = 24
SEED = 1


@pytest.fixture
def database():
    with closing(sqlite3.connect(":memory:")) as opened:
        yield opened


async def cases_over(tables, make, kb, folder, database):
    for table in tables:
        table.load(database)
        await give_table(kb, folder, table.text, f"{table.id}.csv", source_id=table.id)
    return [(make(table), table) for table in tables for _ in range(PLANS_FOR_EACH)]


async def checked(kb, case, table, database):
    result = await result_of(kb, case.plan)
    told = f"{case.sql}\n{case.plan.model_dump_json()}\n{table.text}"
    assert await agrees(kb, case, result, database.execute(case.sql).fetchall()), told
    if result.items and case.gives in ("figure", "groups"):
        assert (await proved(kb, case.plan)).citations, told
    return result


async def test_random_plans_agree_with_sql(kb, tmp_path, database):
    random, answered = Random(SEED), Counter()
    tables = [RandomTable(random, f"t{number}", *shape) for number, shape in enumerate(TABLES)]
    for case, table in await cases_over(tables, RandomTable.case, kb, tmp_path, database):
        if (await checked(kb, case, table, database)).items:
            answered.update({node.op for node in case.plan.walk()})
    operators = "filter and or except top neighbours follow aggregate group difference compare"
    assert [each for each in operators.split() if not answered[each]] == []


async def test_what_is_worked_out_from_columns_agrees_with_sql(kb, tmp_path, database, monkeypatch):
    random, by_columns = Random(SEED), Counter()
    shapes = zip(TABLES, ("", "Dr ", ""), strict=False)
    tables = [RandomTable(random, f"t{n}", *shape, prefix) for n, (shape, prefix) in enumerate(shapes)]
    uses = recorded_uses_of_columns(monkeypatch)
    for case, table in await cases_over(tables, RandomTable.plain_case, kb, tmp_path, database):
        outside = await result_of(kb, case.plan)
        with monkeypatch.context() as patch:
            patch.setattr("livingkb_answer.execute.columns.cache.FEWEST_CELLS", 1)
            inside = await checked(kb, case, table, database)
        assert left_out(inside) == left_out(outside), case.sql
        by_columns[case.plan.op] += bool(uses)
        uses.clear()
    assert min(by_columns[each] for each in ("aggregate", "group", "top")) >= 4, by_columns


def left_out(result):
    kinds = vars(result.shortfalls).items()
    return {(kind, name): len(keys) for kind, by_name in kinds for name, keys in by_name.items()}


async def agrees(kb, case, result, expected):
    items, firsts = result.items, [row[0] for row in expected]
    if case.gives == "rows":
        return sorted(item.row.number for item in items) == sorted(firsts)
    if case.gives == "values":
        return sorted(in_sql(item.value) for item in items) == sorted(firsts)
    if case.gives == "truth":
        # SQL passes over an empty cell, where the KB does not know what it would have added.
        is_open = firsts == [None] or result.shortfalls.missing
        return result.truth == ("unknown" if is_open else "true" if firsts[0] else "false")
    if case.gives == "figure" and case.counts and not items:
        # SQL also counts none where the cells are empty, or there is nothing to compare with.
        below = {node.op for node in case.plan.of.walk()}
        return firsts == [0] and bool(below & {"follow", "group", "top", "neighbours"})
    if case.gives == "figure":
        return [in_sql(item.value, case.counts) for item in items] == [
            near(x) for x in firsts if x is not None
        ]
    named = await (await kb.assembly.graph.snapshot()).entities({item.entity for item in items} - {None})
    heads = (named[item.entity].label if item.entity else in_sql(item.value) for item in items)
    groups = sorted(zip(heads, (in_sql(item.amount, case.counts) for item in items), strict=True))
    return groups == [(head, near(figure)) for head, figure in sorted(expected)]


def in_sql(value, is_a_count=False):
    return Decimal(value.value) * (1 if is_a_count else 100) if value.kind == "quantity" else value.value


def near(figure):
    """Only a mean is a float in SQL. The KB rounds it to six places."""
    return pytest.approx(Decimal(figure), abs=Decimal("0.0001")) if isinstance(figure, float) else figure
