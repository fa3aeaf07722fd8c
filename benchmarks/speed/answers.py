"""Template answers over HTTP, all questions different, turn about with the baseline."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median

import httpx

from benchmarks import rigs
from benchmarks.speed import firms
from benchmarks.speed.client import ask_about
from benchmarks.speed.commands import peak_of
from deploy.processes import LOOPBACK, Process, accepts, free_ports, stop_all
from livingkb_contracts.base import batched

_TURNS, _WARMING_TURNS = 5, 3
_QUESTIONS_PER_TURN = 5_000


@dataclass(frozen=True)
class Answering:
    per_second: float
    baseline: float
    p99_ms: float
    mebibytes: float

    def __str__(self) -> str:
        return (
            f"{self.per_second:,.0f} answers/s against {self.baseline:,.0f}, "
            f"{self.per_second / self.baseline:.2f}x; p99 {self.p99_ms:.1f} ms; peak {self.mebibytes:.0f} MiB"
        )


def answering(rig: rigs.Rig, cards: int) -> Answering:
    url, turns = rig.urls_of("answer")[0], _TURNS + _WARMING_TURNS
    batches = [*batched(firms.shuffled(cards), min(_QUESTIONS_PER_TURN, cards // turns))][:turns]
    with _baseline(rig, url) as plain:
        pairs = [
            (asyncio.run(ask_about(url, batch)), asyncio.run(ask_about(plain, batch, checked=False)))
            for batch in batches
        ][_WARMING_TURNS:]
    return Answering(
        per_second=median(ours.per_second for ours, _ in pairs),
        baseline=median(theirs.per_second for _, theirs in pairs),
        p99_ms=median(ours.p99_ms for ours, _ in pairs),
        mebibytes=peak_of(rig.folder / f"{'answer' if rig.servers else 'serve'}-1.pid"),
    )


@contextmanager
def _baseline(rig: rigs.Rig, url: str) -> Iterator[str]:
    reply = httpx.post(f"{url}/v1/ask", json={"question": firms.question_about(0)}, trust_env=False).text
    (port,) = free_ports(1)
    command = [sys.executable, "-m", "benchmarks.speed.handler", str(port), reply]
    command += [rig.given["neo4j_uri"]] if rig.servers else []
    handler = Process("handler", command, rig.folder, lambda: accepts(port))
    try:
        rigs.start([handler])
        yield f"http://{LOOPBACK}:{port}"
    finally:
        stop_all([handler])
