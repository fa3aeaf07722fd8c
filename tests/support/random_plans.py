"""Random tables, and random plans over them, each with the SQL that means the same.

In SQL a number is held in hundredths, so that it is exact. A row is known by `n`, its line in the file.
"""

from dataclasses import dataclass
from decimal import Decimal

from livingkb_contracts.queries import plan as p

NAMES = [
    f"{first} {last}" for first in ("Ada", "Bo", "Cyril", "Dagny") for last in ("Ek", "Lund", "Voss", "Holt")
]
TEXTS = {"colour": ["red", "dark red", "green", "blue"], "grade": ["gold", "silver", "bronze"]}
NUMBERS = {"score": [-700, -100, 0, 100, 200, 300, 1200], "margin": [-1250, -5, 10, 20, 30, 275, 99999]}
DAYS = {"opened": ["1999-12-31", "2000-01-01", "2000-02-29", "2000-12-31", "2001-01-01", "2013-02-04"]}
POOLS = TEXTS | NUMBERS | DAYS
_SIGNS = {"equals": "=", "more": ">", "less": "<", "at_least": ">=", "at_most": "<="}
_FUNCTIONS = {"count": "count({})", "count_distinct": "count(DISTINCT {})", "mean": "avg({})"}
_COUNTS, _TOTALS = ["count", "count_distinct"], ["sum", "mean", "min", "max"]


@dataclass(frozen=True)
class Case:
    """`sql` selects rows' numbers, values, one figure, or groups with their figures, as `gives` says."""

    plan: p.Plan
    sql: str
    gives: str = "rows"
    # Whether its figures are counts, which SQL does not hold in hundredths.
    counts: bool = False


def written(name, value):
    return "" if value is None else f"{Decimal(value) / 100:f}" if name in NUMBERS else value


class RandomTable:
    """`naming` is "unique", "repeated" or "none"."""

    def __init__(self, random, source_id, naming, length):
        self.random, self.id, self.is_named = random, source_id, naming != "none"
        names = random.sample(NAMES, length) if naming == "unique" else random.choices(NAMES[:5], k=length)
        self.rows = [({"name": name} if self.is_named else {}) | self._cells() for name in names]
        if naming != "unique":
            self.rows.insert(random.randrange(length), random.choice(self.rows))
        self.plan = p.Rows(sources=[source_id], name_column="name" if self.is_named else None)

    def _cells(self):
        empty = self.random.sample(list(POOLS), self.random.choice([0, 0, 1, 2]))
        return {name: None if name in empty else self.random.choice(pool) for name, pool in POOLS.items()}

    @property
    def text(self):
        lines = [list(self.rows[0]), *([written(*cell) for cell in row.items()] for row in self.rows)]
        return " / ".join(map(",".join, lines))

    def load(self, database):
        database.execute(f"CREATE TABLE {self.id} (n, {', '.join(self.rows[0])})")
        for number, row in enumerate(self.rows, start=2):
            database.execute(f"INSERT INTO {self.id} VALUES (?{', ?' * len(row)})", [number, *row.values()])

    def case(self):
        makers = [self._rows, self._rows, self._rows, self._values, self._figure, self._figure, self._groups]
        return self._any([*makers, self._best_groups, self._difference, self._comparison])(
            self._any([1, 2, 3])
        )

    def _any(self, options):
        return self.random.choice(list(options))

    def _from(self, rows):
        return f"FROM {self.id} WHERE n IN ({rows.sql})"

    def _rows(self, depth):
        if depth <= 0:
            return Case(self.plan, f"SELECT n FROM {self.id}")
        makers = [
            self._equal,
            self._ranged,
            self._ranged,
            self._worded,
            self._in_a_time,
            self._against_a_figure,
        ]
        makers += [self._joined, self._joined, self._top, self._top, self._by_place, self._neighbours]
        return self._any(makers)(self._rows(depth - self._any([1, 1, 2])), depth - 1)

    def _kept(self, rows, name, test, to, condition):
        plan = p.Filter(of=rows.plan, property=name, test=test, to=to)
        return Case(plan, f"SELECT n {self._from(rows)} AND {condition}")

    def _equal(self, rows, _):
        name = self._any(POOLS)
        values = self.random.sample(POOLS[name], self._any([0, 1, 1, 2]))
        if not values:
            return self._kept(rows, name, "any", None, f"{name} IS NOT NULL")
        constants = [p.Constant(value=written(name, each)) for each in values]
        to = p.Or(of=constants) if len(values) > 1 else constants[0]
        return self._kept(rows, name, "equals", to, f"{name} IN ({', '.join(map(repr, values))})")

    def _ranged(self, rows, _):
        name, test = self._any(NUMBERS | DAYS), self._any(_SIGNS)
        value = self._any(POOLS[name])
        to = p.Constant(value=value / 100 if name in NUMBERS else value)
        return self._kept(rows, name, test, to, f"{name} {_SIGNS[test]} {value!r}")

    def _worded(self, rows, _):
        word = self._any(["red", "dark", "re", "green"])
        condition = f"' ' || colour || ' ' LIKE '% {word} %'"
        return self._kept(rows, "colour", "contains", p.Constant(value=word), condition)

    def _in_a_time(self, rows, _):
        if month := self._any([0, 0, 0, 1, 2, 12]):
            condition = f"substr(opened, 6, 2) = '{month:02}'"
            return self._kept(rows, "opened", "in_month", p.Constant(value=month), condition)
        year, test = self._any(["1999", "2000", "2001"]), self._any(_SIGNS)
        condition = f"substr(opened, 1, 4) {_SIGNS[test]} '{year}'"
        return self._kept(rows, "opened", test, p.Constant(value=year), condition)

    def _against_a_figure(self, rows, depth):
        name, test = self._any(NUMBERS), self._any(_SIGNS)
        other = self._figure(depth - 1, name, self._any(_TOTALS))
        return self._kept(rows, name, test, other.plan, f"{name} {_SIGNS[test]} ({other.sql})")

    def _joined(self, rows, depth):
        other, word = self._rows(depth), self._any(["INTERSECT", "UNION", "EXCEPT"])
        both = (rows.plan, other.plan)
        plans = {"INTERSECT": p.And(of=both), "UNION": p.Or(of=both)}
        plan = plans.get(word) or p.Except(of=rows.plan, without=other.plan)
        return Case(plan, f"SELECT n FROM ({rows.sql}) {word} SELECT n FROM ({other.sql})")

    def _ranking(self, of, by):
        take, skip = self._any([1, 1, 2, 3]), self._any([0, 0, 1, 2])
        plan = p.Top(of=of, by=by, descending=self._any([True, False]), take=take, skip=skip)
        return plan, f"{'DESC' if plan.descending else ''} LIMIT {take} OFFSET {skip}"

    def _top(self, rows, _):
        name = self._any(NUMBERS | DAYS)
        plan, order = self._ranking(rows.plan, name)
        taken = f"SELECT {name} {self._from(rows)} AND {name} IS NOT NULL ORDER BY {name} {order}"
        return Case(plan, f"SELECT n {self._from(rows)} AND {name} IN ({taken})")

    def _by_place(self, rows, _):
        plan, order = self._ranking(rows.plan, p.ROW_ORDER)
        return Case(plan, f"SELECT n FROM (SELECT n {self._from(rows)} ORDER BY n {order})")

    def _neighbours(self, rows, _):
        side, is_all = self._any(["before", "after"]), self._any([True, False])
        start = self._any([self._top, self._by_place, self._by_place])(self._rows(0), 0)
        beyond = f"n {'>' if side == 'after' else '<'} (SELECT n FROM ({start.sql}))"
        order = f"ORDER BY n {'' if side == 'after' else 'DESC'} LIMIT {-1 if is_all else 1}"
        found = (
            f"SELECT n {self._from(rows)} AND {beyond} AND (SELECT count(*) FROM ({start.sql})) = 1 {order}"
        )
        return Case(
            p.Neighbours(of=rows.plan, to=start.plan, side=side, all=is_all), f"SELECT n FROM ({found})"
        )

    def _values(self, depth):
        rows, name = self._rows(depth - 1), self._any(POOLS)
        sql = f"SELECT {name} {self._from(rows)} AND {name} IS NOT NULL"
        return Case(p.Follow(of=rows.plan, property=name), sql, "values")

    def _measure(self, columns=NUMBERS | DAYS):
        """A property, or None for the rows themselves, and a function that suits it."""
        function = self._any([*_COUNTS, *_TOTALS])
        if function in _COUNTS:
            return self._any(
                [*POOLS, None, None] if self.is_named or function == "count" else POOLS
            ), function
        return self._any(NUMBERS if function in ("sum", "mean") else columns), function

    def _figure(self, depth, *measure):
        rows, (name, function) = self._rows(depth - 1), measure or self._measure()
        of = p.Follow(of=rows.plan, property=name) if name else rows.plan
        sql = f"SELECT {_called(function, name)} {self._from(rows)}"
        return Case(p.Aggregate(function=function, of=of), sql, "figure", function in _COUNTS)

    def _groups(self, depth, columns=NUMBERS | DAYS):
        rows, (name, function) = self._rows(depth - 1), self._measure(columns)
        by = self._any([*POOLS, "name"] if self.is_named else POOLS)
        plan = p.Group(of=rows.plan, by=None if by == "name" else by, function=function, property=name)
        sql = f"""SELECT {by} AS head, {_called(function, name)} AS figure {self._from(rows)}
            AND {by} IS NOT NULL GROUP BY {by} HAVING figure IS NOT NULL"""
        return Case(plan, sql, "groups", function in _COUNTS)

    def _best_groups(self, depth):
        groups = self._groups(depth)
        if self._any([True, False, False]):
            plan = p.Aggregate(function=self._any(["count", "max"]), of=groups.plan)
            sql = f"SELECT {plan.function}(figure) FROM ({groups.sql})"
            return Case(plan, sql, "figure", groups.counts or plan.function == "count")
        plan, order = self._ranking(groups.plan, None)
        taken = f"SELECT figure FROM ({groups.sql}) ORDER BY figure {order}"
        return Case(plan, f"SELECT * FROM ({groups.sql}) WHERE figure IN ({taken})", "groups", groups.counts)

    def _two_figures(self, depth):
        measure = self._any(NUMBERS), self._any(["sum", "min", "max"])
        first = self._figure(depth, *measure)
        if self._any([True, False, False]):
            value = self._any(NUMBERS[measure[0]])
            return first, Case(p.Constant(value=value / 100), f"SELECT {value}")
        return first, self._figure(depth, *measure)

    def _difference(self, depth):
        (first, second), absolute = self._two_figures(depth), self._any([True, False])
        sql = f"SELECT {'abs' if absolute else ''}(({first.sql}) - ({second.sql}))"
        return Case(p.Difference(of=(first.plan, second.plan), absolute=absolute), sql, "figure")

    def _comparison(self, depth):
        (first, second), test = self._two_figures(depth), self._any(_SIGNS)
        sql = f"SELECT ({first.sql}) {_SIGNS[test]} ({second.sql})"
        return Case(p.Compare(of=first.plan, test=test, to=second.plan), sql, "truth")


def _called(function, name):
    column = name or ("*" if function == "count" else "name")
    return _FUNCTIONS.get(function, f"{function}({{}})").format(column)
