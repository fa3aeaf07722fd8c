"""python -m benchmarks.faults embedded|distributed [--kills N] [--seed N] [--small-disk DIR]"""

import argparse
import asyncio
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import rigs
from benchmarks.faults.blows import Plan
from benchmarks.faults.llm import slow_llm
from benchmarks.faults.run import suffer
from benchmarks.faults.sources import Body, archive
from benchmarks.faults.syncing import SyncedFolder
from benchmarks.faults.upgrading import fill_with_the_release, kill_upgrades


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=["embedded", "distributed"])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--outage", type=float, default=90, help="seconds without Neo4j")
    parser.add_argument("--llm", action="store_true", help="add prose, and an LLM that is slow and then down")
    parser.add_argument("--small-disk", type=Path, help="an empty file system for the data, to be filled up")
    parser.add_argument("--dir", type=Path, help="a new folder in which to keep the logs")
    given = parser.parse_args()
    with ExitStack() as stack:
        folder = given.dir or Path(stack.enter_context(TemporaryDirectory()))
        folder.mkdir(exist_ok=True)
        data = given.small_disk and Path(stack.enter_context(TemporaryDirectory(dir=given.small_disk)))
        synced, stored, upgrades = SyncedFolder(folder / "kilns"), dict[str, Body](), list[int]()

        def upgrade(rig: rigs.Rig) -> None:
            stored[fill_with_the_release(rig, archive())] = archive()
            upgrades.append(kill_upgrades(rig))

        if given.mode == "embedded":
            making = rigs.embedded(folder, 2, data, given=synced.define(), before=upgrade)
        else:
            settings = synced.define() | (stack.enter_context(slow_llm()) if given.llm else {})
            making = rigs.distributed(folder, 2, locked=True, data=data, given=settings, before=upgrade)
        rig, outage = stack.enter_context(making), given.outage if given.mode == "distributed" else 0
        plan = Plan(given.kills, given.seed, outage, data, given.llm, synced, stored, sum(upgrades))
        verdict = asyncio.run(suffer(rig, plan))
    print(verdict)
    sys.exit(bool(verdict.faults))


main()
