"""The baseline for imports: a driver alone writes a KB's rows to an empty store of the same schema.

The rows are made ready beforehand, so only the writing is timed.
"""

from contextlib import closing
from pathlib import Path
from time import perf_counter

from neo4j import GraphDatabase

from livingkb_store.graph.changes import Entries
from livingkb_store.neo4j.writer import Statements, opening_statements
from livingkb_store.sqlite import open_sqlite
from livingkb_store.sqlite.database import connect
from livingkb_store.sqlite.migrations import prepare

FACTS_PER_BATCH = 500

_ROWS = {
    "claims": "SELECT * FROM claims ORDER BY rowid",
    "search_keys": "SELECT k.* FROM search_keys k JOIN claims c ON c.id = k.claim ORDER BY c.rowid",
    "evidence": "SELECT * FROM evidence ORDER BY rowid",
}


def sqlite_seconds(loaded: Path, empty: Path, facts: int) -> float:
    with closing(connect(loaded / "graph.sqlite")) as db:
        tables = {table: [tuple(row) for row in db.execute(query)] for table, query in _ROWS.items()}
    prepare(empty)
    count = facts // FACTS_PER_BATCH
    with closing(connect(empty / "graph.sqlite")) as db:
        start = perf_counter()
        for number in range(count):
            db.execute("BEGIN IMMEDIATE")
            for table, rows in tables.items():
                some = rows[len(rows) * number // count : len(rows) * (number + 1) // count]
                db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(some[0]))})", some)
            db.execute("COMMIT")
        return perf_counter() - start


async def neo4j_batches(loaded: Path, facts: int) -> list[Statements]:
    async with open_sqlite(loaded) as store:
        head = (await store.reader.head()).revision
        opened = [(await store.reader.delta(number)).opened for number in range(1, head + 1)]
    claims, count = [claim for entries in opened for claim in entries.claims], facts // FACTS_PER_BATCH
    slices = (claims[len(claims) * n // count : len(claims) * (n + 1) // count] for n in range(count))
    return [opening_statements(Entries(claims=some, sources=opened[0].sources)) for some in slices]


def neo4j_seconds(uri: str, batches: list[Statements]) -> float:
    with GraphDatabase.driver(uri) as driver, driver.session(database="neo4j") as session:
        start = perf_counter()
        for number, statements in enumerate(batches, start=1):
            with session.begin_transaction() as transaction:
                for statement, rows in statements:
                    if rows:
                        transaction.run(statement, rows=rows, number=number).consume()
        return perf_counter() - start
