"""python -m benchmarks.statements DATA_DIR [MEASURE...] [--part report|tune|all] [--wrong]"""

import argparse
from pathlib import Path
from typing import get_args

from benchmarks.reading.scoring import Part
from benchmarks.statements.documents import handbook, near_misses, xquad
from benchmarks.statements.everyday_words import everyday_words
from benchmarks.statements.people import abstention
from benchmarks.statements.search_queries import search_queries
from benchmarks.statements.unseen_handbook import unseen_handbook

MEASURES = {
    "xquad": xquad,
    "search_queries": search_queries,
    "handbook": handbook,
    "unseen_handbook": unseen_handbook,
    "everyday_words": everyday_words,
    "people": abstention,
    "near_misses": near_misses,
}

parser = argparse.ArgumentParser(description="Measure how questions are answered from statements.")
parser.add_argument("data", type=Path, help="the folder of passages_xquad.jsonl, handbook/ and the questions")
parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}; all if none is given")
parser.add_argument("--part", choices=get_args(Part), default="report")
parser.add_argument("--wrong", action="store_true", help="list the wrong answers")
arguments = parser.parse_args()
if unknown := set(arguments.measures) - set(MEASURES):
    parser.error(f"no such measure: {', '.join(sorted(unknown))}")
for name in arguments.measures or MEASURES:
    for title, tally in MEASURES[name](arguments.data, arguments.part):
        print(f"{title}: {tally}", *(tally.wrong if arguments.wrong else ()), sep="\n  ", flush=True)
