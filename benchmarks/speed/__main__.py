"""python -m benchmarks.speed [MEASURE…] [--size N] [--dir DIR]"""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.speed import aggregates, audiences, heavy, measures, sharing

# Those that tell a command's peak memory come first, since it inherits this process's.
_MEASURES = {
    measure.__name__: measure
    for measure in (
        measures.scale,
        measures.many_cards,
        measures.command,
        measures.answers,
        audiences.audiences,
        measures.bulk,
        measures.cluster_answers,
        measures.cluster_bulk,
        aggregates.aggregates,
        aggregates.cluster_aggregates,
        heavy.heavy,
        heavy.cluster_heavy,
        sharing.replicas,
        sharing.fairness,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=", ".join(_MEASURES))
    parser.add_argument("--size", type=int, default=100_000, help="cards or facts; some take ten times too")
    parser.add_argument("--dir", type=Path, help="where the scratch files go")
    given = parser.parse_args()
    if unknown := set(given.measures) - _MEASURES.keys():
        parser.error(f"there is no measure {', '.join(sorted(unknown))}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    with TemporaryDirectory(dir=given.dir) as folder:
        shop = measures.Workshop(Path(folder), given.size)
        for name, measure in _MEASURES.items():
            for line in measure(shop) if name in (given.measures or _MEASURES) else ():
                print(f"{name}: {line}", flush=True)


main()
