"""A filtered count, a top ten and a grouped sum, asked in English, against SQL on a table with no index.

No question is asked twice, and each reply is compared with what the SQL gives.
"""

import csv
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, sleep
from typing import Any, NamedTuple

import httpx

import livingkb
from benchmarks import rigs
from benchmarks.speed import firms
from benchmarks.speed.commands import LIVINGKB, cost_of, peak_of
from benchmarks.speed.measures import Workshop

_REGIONS = [f"{tree}shire" for tree in ("Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Maple", "Rowan")]
_SECTORS = ("farming", "mining", "shipping", "printing", "weaving", "brewing", "fishing", "banking")
_COLUMNS = ("region", "sector", "staff", "turnover")
_RUNS = 9
_PAUSE_SECONDS = 0.02


class Query(NamedTuple):
    question: str
    sql: str
    # A row of the SQL's result, as one of the reply's `values`.
    shown: Callable[..., str] = str


_QUERIES = {
    "filtered count": Query(
        "How many firms in {region} have more than {staff} staff?",
        "SELECT count(*) FROM firms WHERE region = :region AND staff > :staff",
    ),
    "top ten": Query(
        "Which 10 firms with more than {staff} staff have the highest turnover?",
        "SELECT firm FROM firms WHERE staff > :staff ORDER BY cents DESC LIMIT 10",
    ),
    "grouped sum": Query(
        "What is the total turnover by sector of firms with more than {staff} staff?",
        "SELECT sector, sum(cents) FROM firms WHERE staff > :staff GROUP BY sector",
        lambda sector, cents: f"{sector}: {(Decimal(cents) / 100).normalize():f}",
    ),
}


def aggregates(shop: Workshop) -> Iterator[str]:
    kb, (table, peer) = shop.scratch(), written(shop.scratch(), shop.size // len(_COLUMNS))
    cost_of(*LIVINGKB, "ingest", table, "--approve", "--kb", kb)
    with rigs.embedded(shop.scratch(), data=kb) as rig:
        yield from compared(rig, peer)


def cluster_aggregates(shop: Workshop) -> Iterator[str]:
    table, peer = written(shop.scratch(), shop.size // len(_COLUMNS))
    with rigs.distributed(shop.scratch()) as rig:
        with livingkb.open(rig.urls_of("console")[0]) as kb:
            if kb.ingest(table, approve=True).status != "committed":
                raise RuntimeError("the table was not imported")
        yield from compared(rig, peer)


def written(folder: Path, count: int) -> tuple[Path, Path]:
    """The same firms as a CSV file and as a SQLite file. No two have the same turnover, so none tie."""
    random, table, peer = Random(1), folder / "firms.csv", folder / "firms.sqlite"
    rows = [
        (firms.name_of(at), random.choice(_REGIONS), random.choice(_SECTORS), random.randint(1, 5_000), cents)
        for at, cents in enumerate(random.sample(range(100, 10**8), count))
    ]
    with table.open("w", newline="") as file:
        csv.writer(file).writerow(["firm", *_COLUMNS])
        csv.writer(file).writerows((*row, Decimal(cents).scaleb(-2)) for *row, cents in rows)
    with closing(sqlite3.connect(peer)) as db, db:
        db.execute("CREATE TABLE firms (firm TEXT, region TEXT, sector TEXT, staff INTEGER, cents INTEGER)")
        db.executemany("INSERT INTO firms VALUES (?, ?, ?, ?, ?)", rows)
    return table, peer


def compared(rig: rigs.Rig, peer: Path) -> Iterator[str]:
    random, pid = Random(2), rig.folder / f"{'answer' if rig.servers else 'serve'}-1.pid"
    cases = iter(
        {"region": random.choice(_REGIONS), "staff": at} for at in random.sample(range(1, 4_000), 99)
    )
    client = httpx.Client(base_url=rig.urls_of("answer")[0], trust_env=False, timeout=600)
    with client as http, closing(sqlite3.connect(peer)) as db, ThreadPoolExecutor(1) as thread:
        _small_question(http)
        before = peak_of(pid)
        for name, query in _QUERIES.items():
            running = thread.submit(_asked, http, query, case := next(cases))
            longest = _longest_wait(http, running.done)
            cold, values = running.result()
            _in_sql(db, query, case, values)
            turns = [_turn(http, db, query, next(cases)) for _ in range(_RUNS)]
            ours, theirs = map(median, zip(*turns, strict=True))
            yield (
                f"{name}: {1_000 * ours:.0f} ms against {1_000 * theirs:.1f} ms, {ours / theirs:.1f}x; "
                f"the first took {cold:.2f} s, and a small question beside it at most {longest:.3f} s"
            )
        with livingkb.open(rig.urls_of("console")[0]) as kb:
            kb.ingest(facts=[{"subject": "Calder Mill", "property": "staff", "object": 12}], approve=True)
        seconds, _ = _turn(http, db, _QUERIES["grouped sum"], next(cases))
        yield f"a grouped sum after a commit of another source: {1_000 * seconds:.0f} ms"
        yield f"the server's peak memory: {peak_of(pid):.0f} MiB, and {before:.0f} MiB before these questions"


def _turn(
    http: httpx.Client, db: sqlite3.Connection, query: Query, case: dict[str, Any]
) -> tuple[float, float]:
    ours, values = _asked(http, query, case)
    return ours, _in_sql(db, query, case, values)


def _asked(http: httpx.Client, query: Query, case: dict[str, Any]) -> tuple[float, list[str]]:
    start = perf_counter()
    reply = http.post("/v1/ask", json={"question": query.question.format(**case)})
    return perf_counter() - start, reply.raise_for_status().json()["values"]


def _in_sql(db: sqlite3.Connection, query: Query, case: dict[str, Any], values: list[str]) -> float:
    start = perf_counter()
    rows = db.execute(query.sql, case).fetchall()
    seconds, expected = perf_counter() - start, [query.shown(*row) for row in rows]
    if (values != expected) if "ORDER BY" in query.sql else (sorted(values) != sorted(expected)):
        raise RuntimeError(f"{query.question.format(**case)} gave {values}, and the SQL {expected}")
    return seconds


def _longest_wait(http: httpx.Client, is_over: Callable[[], bool]) -> float:
    longest = _small_question(http)
    while not is_over():
        sleep(_PAUSE_SECONDS)
        longest = max(longest, _small_question(http))
    return longest


def _small_question(http: httpx.Client) -> float:
    start = perf_counter()
    reply = http.post("/v1/ask", json={"question": f"What is the sector of {firms.name_of(7)}?"})
    if reply.json()["status"] != "answered":
        raise RuntimeError(f"a wrong reply: {reply.content[:500]!r}")
    return perf_counter() - start
