"""python -m benchmarks.questions DATA_DIR [MEASURE...] [--part report|tune|all] [--show]"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import get_args

from benchmarks.questions.people import abstention, questions
from benchmarks.questions.scoring import Part, Tally
from benchmarks.questions.traps import traps
from benchmarks.questions.web import webquestions

MEASURES: dict[str, Callable[[Path, Part], Iterator[Tally]]] = {
    "questions": questions,
    "abstention": abstention,
    "webquestions": webquestions,
    "traps": lambda *_: traps(),
}

parser = argparse.ArgumentParser(description="Measure how questions are understood.")
parser.add_argument("data", type=Path, help="the folder of questions_*.jsonl and kb_*.jsonl files")
parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}; all if none is given")
parser.add_argument("--part", choices=get_args(Part), default="report")
parser.add_argument("--show", action="store_true", help="list each miss and each wrong answer")
arguments = parser.parse_args()
if unknown := set(arguments.measures) - set(MEASURES):
    parser.error(f"no such measure: {', '.join(sorted(unknown))}")
for name, measure in MEASURES.items():
    if name in (arguments.measures or MEASURES):
        for tally in measure(arguments.data, arguments.part):
            print(name, tally, *(tally.faults if arguments.show else ()), flush=True)
