"""Answers to a key that lacks some audiences, turn about with those of a KB that has none."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from shutil import copytree
from statistics import median
from subprocess import check_output

import livingkb
from benchmarks import rigs
from benchmarks.speed import firms
from benchmarks.speed.client import ask_about
from benchmarks.speed.commands import LIVINGKB
from benchmarks.speed.measures import Workshop
from livingkb_contracts.base import batched

_SOURCES, _AUDIENCES = 200, 4
_TURNS, _WARMING_TURNS = 20, 2
_NO_RATE_LIMIT = {"max_requests_per_minute": str(10**9)}


def audiences(shop: Workshop) -> Iterator[str]:
    (plain, key), (restricted, member) = (_prepared(shop, restricts) for restricts in (False, True))
    turns = _TURNS + _WARMING_TURNS
    batches = [*batched(firms.shuffled(shop.size), min(1_000, shop.size // turns))][:turns]
    with (
        rigs.embedded(shop.scratch(), data=plain, given=_NO_RATE_LIMIT) as one,
        rigs.embedded(shop.scratch(), data=restricted, given=_NO_RATE_LIMIT) as two,
    ):
        callers = ((one.urls_of("answer")[0], key), (two.urls_of("answer")[0], member))
        pairs = [
            [asyncio.run(ask_about(url, batch, key=secret)).per_second for url, secret in callers]
            for batch in batches
        ][_WARMING_TURNS:]
    without, within = (median(speeds) for speeds in zip(*pairs, strict=True))
    ratio = median(ours / theirs for theirs, ours in pairs)
    yield f"{within:,.0f} answers/s against {without:,.0f}; median of the turns' ratios {ratio:.2f}x"


def _prepared(shop: Workshop, restricts: bool) -> tuple[Path, str]:
    """A KB with many small sources beside the table, and the key of a reader who holds one audience."""
    folder = copytree(shop.loaded(shop.size, 1)[0], shop.scratch() / "kb")
    with livingkb.open(folder) as kb:
        for number in range(_SOURCES):
            fact = {"subject": firms.name_of(number), "property": "industry", "object": f"trade {number}"}
            audience = f"team-{number % _AUDIENCES}" if restricts else None
            kb.ingest(facts=[fact], source_id=f"note-{number}", audience=audience, approve=True)
    command = [*LIVINGKB, "keys", "create", "reader", "--audience", "team-0", "--kb", str(folder)]
    return folder, check_output(command, text=True).strip()
