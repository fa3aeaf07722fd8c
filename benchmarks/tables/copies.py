"""Plain SQLite copies of the analyst's files, over which each question's SQL gives its gold."""

import csv
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import yaml

# Between the spellings of one value, any of which is right.
SPELLINGS_APART = "|"

_Row = Mapping[str, object]


def copy_of(path: Path) -> sqlite3.Connection:
    """The file's tables, in memory."""
    copy = sqlite3.connect(":memory:")
    for name, rows in COPIES[path.name](path).items():
        columns = list(rows[0])
        copy.execute(f"CREATE TABLE {name} ({', '.join(f'[{column}] NUMERIC' for column in columns)})")
        marks = ", ".join("?" * len(columns))
        copy.executemany(f"INSERT INTO {name} VALUES ({marks})", [list(row.values()) for row in rows])
    return copy


def _countries(path: Path) -> dict[str, Sequence[_Row]]:
    """`countries` has the file's columns and `name`. Each list has a table of `cca3` and `item`."""
    rows = [row | {"name": row["name.common"]} for row in _csv_rows(path)]
    names = {row["cca3"]: row["name"] for row in rows}
    lists = {
        column: [
            {"cca3": row["cca3"], "item": item} for row in rows for item in row[column].split(",") if item
        ]
        for column in ("languages", "currencies", "borders")
    }
    for border in lists["borders"]:
        border["neighbour"] = names[border["item"]] + SPELLINGS_APART + border["item"]
    return {"countries": rows, **lists}


def _companies(path: Path) -> dict[str, Sequence[_Row]]:
    """`founded` is the first year in its cell."""
    columns = ("symbol", "name", "sector", "industry", "headquarters", "added", "cik", "founded")
    rows = [dict(zip(columns, row.values(), strict=True)) for row in _csv_rows(path)]
    return {"companies": [row | {"founded": row["founded"][:4]} for row in rows]}


def _executives(path: Path) -> dict[str, Sequence[_Row]]:
    """`people` has a row for each person. `terms` has one for each term, with its person's columns."""
    people: list[_Row] = []
    terms: list[_Row] = []
    for entry in yaml.safe_load(path.read_bytes()):
        person = {
            "name": _spellings(entry["name"]),
            **{key: entry["name"].get(key) for key in ("first", "middle", "last", "nickname", "suffix")},
            **{key: entry["id"].get(key) for key in ("bioguide", "govtrack")},
            **{key: entry["bio"][key] for key in ("birthday", "gender")},
        }
        people.append(person)
        keys = ("type", "start", "end", "party", "how")
        terms += [person | {key: term[key] for key in keys} for term in entry["terms"]]
    return {"people": people, "terms": terms}


def _spellings(name: Mapping[str, str]) -> str:
    forms = ("first middle last", "first last", "nickname last", "official_full")
    spellings = [
        " ".join(name[key] for key in form.split() if key in name)
        for form in forms
        if form.split()[0] in name
    ]
    if suffix := name.get("suffix"):
        spellings += [f"{spelling}{gap}{suffix}" for spelling in spellings for gap in (" ", ", ")]
    return SPELLINGS_APART.join(dict.fromkeys(spellings))


def _csv_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


COPIES: dict[str, Callable[[Path], dict[str, Sequence[_Row]]]] = {
    "countries.csv": _countries,
    "sp500_constituents.csv": _companies,
    "us_executive.yaml": _executives,
}
