"""How often two names are merged, asked about or kept apart: python -m benchmarks.linking DATA_DIR

Each pair has an empty KB of its own. The first name is approved, and then another source proposes the second.
The linker is given the names and their type, and no ids or places.
"""

import argparse
import hashlib
import json
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import livingkb

Outcome = Literal["merged", "asked", "apart"]

DATA_SETS = ("linking_ror", "linking_redocred")
# The rules were written while looking at the first, and only at the first.
PARTS = ("tuning", "reporting")
TYPES = {"PER": "Person", "ORG": "Organization", "LOC": "Place"}


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    type: str
    same: bool
    part: str

    @property
    def counts(self) -> bool:
        """Nothing in a name parts two things that have the very same one."""
        return self.same or self.first.casefold() != self.second.casefold()


def read_pairs(path: Path) -> Iterator[Pair]:
    for line in path.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        # The pairs of one document, or of one organization, stay in one part.
        group = hashlib.sha256(str(row.get("doc") or row["a_id"]).encode()).digest()
        yield Pair(row["a"], row["b"], TYPES[row["type"]], row["same"], PARTS[group[0] % 2])


def outcome(pair: Pair) -> Outcome:
    first, second = (
        livingkb.Fact(subject=name, subject_type=pair.type, property="has_property", object="named")
        for name in (pair.first, pair.second)
    )
    with tempfile.TemporaryDirectory() as folder, livingkb.open(folder) as kb:
        kb.ingest(facts=[first], source_id="first", approve=True)
        diff = kb.ingest(facts=[second], source_id="second")
    if diff.status != "pending":
        raise RuntimeError(f"{pair} is {diff.status}: {diff.error}")
    # A diff counts its entities as they will be if each suggested answer stands.
    return "merged" if diff.counts.linked_entities else "asked" if diff.link_questions else "apart"


def report(name: str, same: Counter[Outcome], different: Counter[Outcome]) -> None:
    print(f"{name}: {same.total():,} same pairs, {different.total():,} different pairs")
    rows = (
        ("different, merged or suggested for merging", different["merged"], different.total(), "at most", 2),
        (
            "different, asked about or merged",
            different["asked"] + different["merged"],
            different.total(),
            "at most",
            25,
        ),
        ("same, asked about or merged", same["asked"] + same["merged"], same.total(), "at least", 60),
    )
    for label, count, total, bound, target in rows:
        share = 100 * count / max(total, 1)
        met = share <= target if bound == "at most" else share >= target
        print(f"  {label:<44}{count:>5}{share:>7.1f}%   {bound} {target}%: {'met' if met else 'missed'}")
    print(f"  {'same, merged or suggested for merging':<44}{same['merged']:>5}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="the folder with linking_ror.jsonl and linking_redocred.jsonl"
    )
    parser.add_argument("--part", choices=(*PARTS, "all"), default="reporting")
    arguments = parser.parse_args()
    for name in DATA_SETS:
        tallies: dict[bool, Counter[Outcome]] = {True: Counter(), False: Counter()}
        for pair in read_pairs(arguments.data / f"{name}.jsonl"):
            if pair.counts and arguments.part in (pair.part, "all"):
                tallies[pair.same][outcome(pair)] += 1
        report(f"{name} ({arguments.part})", tallies[True], tallies[False])


if __name__ == "__main__":
    main()
