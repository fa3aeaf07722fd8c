"""python -m benchmarks.tables DATA [MEASURE...] [--part PART] [--show WHICH] [--keep DIR] [--every N]"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from benchmarks.tables.analyst import analyst
from benchmarks.tables.any_table import any_table
from benchmarks.tables.geography import geography
from benchmarks.tables.runs import Part, Run
from benchmarks.tables.scoring import Shown, Tally

MEASURES: dict[str, Callable[[Run], Iterator[Tally]]] = {
    "geography": geography,
    "any_table": any_table,
    "analyst": analyst,
}

parser = argparse.ArgumentParser(description="Measure how questions about tables are answered.")
parser.add_argument("data", type=Path, help="the folder of geo/, tables/ and the queries_*.jsonl files")
parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}; all if none is given")
parser.add_argument("--part", choices=get_args(Part), default="report")
parser.add_argument("--show", choices=get_args(Shown), help="list the wrong answers, the misses, or all")
parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the loaded KBs here, and reuse them")
parser.add_argument("--every", type=int, default=1, metavar="N", help="of any_table, take every Nth table")
arguments = parser.parse_args()
if unknown := set(arguments.measures) - set(MEASURES):
    parser.error(f"no such measure: {', '.join(sorted(unknown))}")
if arguments.every < 1:
    parser.error("--every must be at least 1")
with TemporaryDirectory() as scratch:
    run = Run(
        arguments.data, arguments.keep or Path(scratch), arguments.part, arguments.show, arguments.every
    )
    for name, measure in MEASURES.items():
        if name in (arguments.measures or MEASURES):
            for tally in measure(run):
                print(name, tally, flush=True)
