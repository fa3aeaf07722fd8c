"""Each measure, as lines of results. `Workshop` keeps what several of them need."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import mkdtemp
from time import perf_counter

import livingkb
from benchmarks import rigs
from benchmarks.speed import drivers, firms
from benchmarks.speed.answers import answering
from benchmarks.speed.commands import LIVINGKB, Cost, cost_of

_COMMAND_RUNS, _IMPORT_RUNS = 15, 3


@dataclass
class Workshop:
    folder: Path
    # Of cards or of facts.
    size: int
    _loaded: dict[tuple[int, int], tuple[Path, Cost]] = field(default_factory=dict)

    def scratch(self) -> Path:
        return Path(mkdtemp(dir=self.folder))

    def table(self, facts: int, per_row: int) -> Path:
        return firms.write_table(self.scratch() / "firms.csv", facts // per_row, per_row)

    def loaded(self, facts: int, per_row: int) -> tuple[Path, Cost]:
        """A KB's folder, and what `livingkb ingest --approve` took to fill it."""
        if (facts, per_row) not in self._loaded:
            kb = self.scratch()
            cost = cost_of(*LIVINGKB, "ingest", self.table(facts, per_row), "--approve", "--kb", kb)
            self._loaded[facts, per_row] = kb, cost
        return self._loaded[facts, per_row]


def command(shop: Workshop) -> Iterator[str]:
    ask = [*LIVINGKB, "ask", firms.question_about(7), "--kb", shop.loaded(shop.size, 1)[0]]
    runs = [(cost_of(*ask), cost_of(sys.executable, "-c", "import fastapi")) for _ in range(_COMMAND_RUNS)]
    ours, theirs = (median(cost.seconds for cost in costs) for costs in zip(*runs, strict=True))
    yield f"{1_000 * ours:.0f} ms against {1_000 * theirs:.0f} ms, {ours / theirs:.2f}x"


def scale(shop: Workshop) -> Iterator[str]:
    (_, small), (_, large) = (shop.loaded(facts, len(firms.COLUMNS)) for facts in (shop.size, 10 * shop.size))
    yield f"import of {shop.size:,}: {small}; of {10 * shop.size:,}: {large}"
    yield f"{large.seconds / small.seconds:.1f}x the time, {large.mebibytes / small.mebibytes:.2f}x the peak"


def many_cards(shop: Workshop) -> Iterator[str]:
    results = []
    for cards in (shop.size, 10 * shop.size):
        with rigs.embedded(shop.scratch(), data=shop.loaded(cards, 1)[0]) as rig:
            results.append(answering(rig, cards))
        yield f"{cards:,} cards: {results[-1]}"
    first, second = results
    yield f"{second.p99_ms / first.p99_ms:.2f}x the p99, {second.mebibytes / first.mebibytes:.2f}x the memory"


def answers(shop: Workshop) -> Iterator[str]:
    with rigs.embedded(shop.scratch(), data=shop.loaded(shop.size, 1)[0]) as rig:
        yield str(answering(rig, shop.size))


def cluster_answers(shop: Workshop) -> Iterator[str]:
    with rigs.distributed(shop.scratch()) as rig:
        _import(rig, shop.table(shop.size, 1))
        yield str(answering(rig, shop.size))


def bulk(shop: Workshop) -> Iterator[str]:
    table, runs = shop.table(shop.size, len(firms.COLUMNS)), []
    for _ in range(_IMPORT_RUNS):
        kb, quads = shop.scratch(), shop.scratch()
        theirs = cost_of(sys.executable, "-m", drivers.__name__, table, quads)
        runs.append((cost_of(*LIVINGKB, "ingest", table, "--approve", "--kb", kb).seconds, theirs.seconds))
    yield _compared(shop.size, median(run[0] for run in runs), median(run[1] for run in runs), kb)
    yield f"Oxigraph takes {_bytes_in(quads) / shop.size:,.0f} bytes a fact"


def cluster_bulk(shop: Workshop) -> Iterator[str]:
    table = shop.table(shop.size, len(firms.COLUMNS))
    with rigs.distributed(shop.scratch()) as empty:
        theirs = drivers.neo4j_seconds(empty.given["neo4j_uri"], table)
    with rigs.distributed(shop.scratch()) as rig:
        ours = _import(rig, table)
    yield _compared(shop.size, ours, theirs, rig.folder / "neo4j" / "data" / "databases" / "neo4j")


def _import(rig: rigs.Rig, table: Path) -> float:
    with livingkb.open(rig.urls_of("console")[0]) as kb:
        start = perf_counter()
        if kb.ingest(table, approve=True).status != "committed" or not kb.ask(firms.question_about(0)).values:
            raise RuntimeError("the table was not imported")
        return perf_counter() - start


def _compared(facts: int, ours: float, theirs: float, store: Path) -> str:
    speeds = f"{ours:.1f} s against {theirs:.2f} s, {ours / theirs:.1f}x"
    return f"{speeds}; {_bytes_in(store) / facts:,.0f} bytes a fact"


def _bytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
