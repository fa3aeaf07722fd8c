"""python -m benchmarks.reading DATA_DIR [MEASURE...] [--part report|tune|all] [OPTION...]"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import get_args

from benchmarks.reading.business import business
from benchmarks.reading.labelled import causes, extraction, pronouns
from benchmarks.reading.memory import memory
from benchmarks.reading.paraphrases import paraphrases
from benchmarks.reading.scoring import Part
from benchmarks.reading.speed import speed
from benchmarks.reading.traps import traps

# Memory is first, because a process's peak never falls. Speed is last, because it keeps to one core.
MEASURES: dict[str, Callable[[Path, Part], Iterator[str]]] = {
    "memory": memory,
    "extraction": extraction,
    "pronouns": pronouns,
    "causes": causes,
    "business": lambda data, part: business(
        arguments.folder or [data / "handbook", data / "handbook_tts"], part, arguments.labels
    ),
    "traps": lambda *_: traps(),
    "paraphrases": lambda *_: paraphrases(),
    "speed": speed,
}

parser = argparse.ArgumentParser(description="Measure how prose is read.")
parser.add_argument("data", type=Path, help="the folder of extraction_*.jsonl files")
parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}; all if none is given")
parser.add_argument("--part", choices=get_args(Part), default="report")
parser.add_argument(
    "--folder", type=Path, action="append", help="for business: Markdown other than the handbooks"
)
parser.add_argument(
    "--labels", type=Path, default=Path("business_labels.csv"), help="for business: the labels"
)
arguments: argparse.Namespace = parser.parse_args()
if unknown := set(arguments.measures) - set(MEASURES):
    parser.error(f"no such measure: {', '.join(sorted(unknown))}")
for name, measure in MEASURES.items():
    if name in (arguments.measures or MEASURES):
        for line in measure(arguments.data, arguments.part):
            print(name, line, flush=True)
