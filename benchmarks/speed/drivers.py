"""The peers of an import. `python -m benchmarks.speed.drivers TABLE FOLDER` is Oxigraph's whole process."""

import csv
import sys
from pathlib import Path
from time import perf_counter

_ROWS_PER_BATCH = 1_000


def load_into_oxigraph(table: Path, folder: Path) -> None:
    """One quad for each cell, on disk."""
    from pyoxigraph import Literal, NamedNode, Quad, Store

    store = Store(folder)
    with table.open(newline="") as file:
        rows = csv.reader(file)
        columns = [NamedNode(f"urn:column:{header}") for header in next(rows)]
        named = ((NamedNode(f"urn:row:{number}"), row) for number, row in enumerate(rows))
        store.extend(
            Quad(subject, column, Literal(cell))
            for subject, row in named
            for column, cell in zip(columns, row, strict=True)
        )
    store.flush()


def neo4j_seconds(uri: str, table: Path) -> float:
    """The driver alone writes one node for each row, with no index."""
    from neo4j import GraphDatabase

    from livingkb_contracts.base import batched

    start = perf_counter()
    with GraphDatabase.driver(uri) as driver, table.open(newline="") as file:
        for rows in batched(csv.DictReader(file), _ROWS_PER_BATCH):
            driver.execute_query("UNWIND $rows AS row CREATE (n:Row) SET n = row", rows=rows)
    return perf_counter() - start


if __name__ == "__main__":
    load_into_oxigraph(*map(Path, sys.argv[1:]))
