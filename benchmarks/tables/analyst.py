"""An analyst's questions about three real files, each in a KB of its own and loaded with no options."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from importlib.resources import files
from pathlib import Path

import yaml

import livingkb
from benchmarks.tables.copies import COPIES, SPELLINGS_APART, copy_of
from benchmarks.tables.matching import Gold
from benchmarks.tables.runs import Part, Refused, Run, require_committed
from benchmarks.tables.scoring import Result, Tally, ask


def analyst(run: Run) -> Iterator[Tally]:
    """Give a tally for each file, one for each kind of question, and the total."""
    total = Tally(run.part, tables=len(COPIES))
    kinds: dict[str, Tally] = {}
    for name in COPIES:
        path = run.data / "tables" / name
        asked = list(questions(path, run.part))
        try:
            with run.kb(f"analyst/{path.stem}", partial(_load, path)) as kb:
                results = [ask(kb, question, gold) for _, question, gold in asked]
        except Refused as refusal:
            total.refused += 1
            results = [Result("missed", True, f"  refused: {refusal}")] * len(asked)
        of_file = Tally(name)
        for (kind, _, _), result in zip(asked, results, strict=True):
            for tally in (of_file, kinds.setdefault(kind, Tally(kind)), total):
                tally.add(result)
            if result.is_shown(run.show):
                print(result.line)
        yield of_file
    yield from (*kinds.values(), total)


def questions(path: Path, part: Part) -> Iterator[tuple[str, str, Gold]]:
    """Each question about the file, between its kind and its gold, which is the result of its SQL."""
    by_kind: dict[str, dict[str, str]] = defaultdict(dict)
    for each in ("tune", "report") if part == "all" else (part,):
        listed = yaml.safe_load(files(__package__).joinpath(f"analyst_{each}.yaml").read_bytes())
        for kind, queries in listed[path.name].items():
            by_kind[kind] |= queries
    with closing(copy_of(path)) as copy:
        for kind, queries in by_kind.items():
            for question, query in queries.items():
                yield kind, question, _gold(copy, query)


def _gold(copy: sqlite3.Connection, query: str) -> Gold:
    values = list(dict.fromkeys(value for (value,) in copy.execute(query)))
    if not values or None in values or "" in values:
        raise ValueError(f"no answer: {query}")
    return [str(value).split(SPELLINGS_APART) for value in values]


def _load(path: Path, kb: livingkb.KB, _: Path) -> None:
    require_committed(kb.ingest(path, approve=True))
