"""python -m benchmarks.reasoning DATA_DIR [MEASURE...] [--kb DIR | --url URL] [--nouns FILE]"""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.reasoning.prontoqa import prontoqa
from benchmarks.reasoning.proofwriter import proofwriter
from benchmarks.reasoning.scoring import Solver, scored
from benchmarks.reasoning.wordnet import wordnet

SOLVERS: dict[str, Solver] = {"proofwriter": proofwriter, "prontoqa": prontoqa}
MEASURES = [*SOLVERS, "wordnet"]


async def report(name: str, data: Path) -> None:
    async for line in scored(data / f"reasoning_{name}.jsonl", SOLVERS[name]):
        print(name, line, flush=True)


parser = argparse.ArgumentParser(description="Measure reasoning.")
parser.add_argument("data", type=Path, help="the folder of reasoning_*.jsonl files")
parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}; all if none is given")
parser.add_argument(
    "--nouns", type=Path, default=Path("/usr/share/wordnet/data.noun"), help="WordNet's nouns"
)
place = parser.add_mutually_exclusive_group()
place.add_argument("--kb", type=Path, help="the folder to load WordNet into; by default a temporary one")
place.add_argument("--url", help="the console to load WordNet into")
arguments = parser.parse_args()
chosen = arguments.measures or MEASURES
if unknown := set(chosen) - set(MEASURES):
    parser.error(f"no such measure: {', '.join(sorted(unknown))}")
if "wordnet" in chosen and not arguments.nouns.is_file():
    parser.error(f"{arguments.nouns} is missing: install Debian's wordnet-base, or give --nouns")
for measure in SOLVERS:
    if measure in chosen:
        asyncio.run(report(measure, arguments.data))
if "wordnet" in chosen:
    with TemporaryDirectory() as scratch:
        for result in wordnet(arguments.nouns, arguments.url or arguments.kb or scratch):
            print("wordnet", result, flush=True)
