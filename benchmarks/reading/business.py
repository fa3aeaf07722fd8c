"""Every claim that is proposed from folders of business prose, for someone to mark as right or wrong.

The labels are a CSV file. A run adds the claims that it lacks with an empty `label`, and counts those that
say "right" or "wrong". A claim is wrong too if one of its names or types is junk.
"""

import csv
import sys
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import livingkb
from benchmarks.reading.scoring import Part, scratch_kb
from livingkb_contracts.diffs.review import ClaimView, EntityView


class Proposal(NamedTuple):
    file: str
    subject: str
    property: str
    object: str
    qualifier: str
    quote: str


def business(folders: Sequence[Path], part: Part, labels_file: Path) -> Iterator[str]:
    labels = _read_labels(labels_file)
    with scratch_kb() as kb:
        found = [each for name, path in _pages(folders, part) for each in _proposals(kb, name, path)]
    _write_labels(labels_file, dict.fromkeys(found, "") | labels)
    counts = Counter(labels.get(each, "") for each in found)
    if counts[""]:
        yield f'{counts[""]} of {len(found)} claims need the label "right" or "wrong" in {labels_file}'
    else:
        wrong = counts["wrong"]
        yield f"all: {wrong / max(len(found), 1):.1%} ({wrong}/{len(found)}) wrong or junk"


def _pages(folders: Sequence[Path], part: Part) -> Iterator[tuple[str, Path]]:
    """The rules were written against half of the pages. The other half is reported."""
    for folder in folders:
        paths = sorted(folder.rglob("*.md"))
        if not paths:
            raise SystemExit(f"{folder} holds no Markdown files")
        for path in paths:
            name = f"{folder.name}/{path.relative_to(folder).as_posix()}"
            if part == "all" or (zlib.crc32(name.encode()) % 2 == 1) == (part == "report"):
                yield name, path


def _proposals(kb: livingkb.KB, name: str, path: Path) -> Iterator[Proposal]:
    try:
        diff = kb.ingest(path)
    except livingkb.InvalidInput as error:  # Such as a page that only redirects.
        print(f"{name} is left out: {error}", file=sys.stderr)
        return
    if diff.status != "pending":
        raise RuntimeError(f"{path}: {diff.status} {diff.error}")
    entities = (each for each in kb.items(diff.diff_id, "entities") if isinstance(each, EntityView))
    types = {entity.id: entity.type for entity in entities}
    yield from (_proposal(name, claim, types) for claim in kb.claims(diff.diff_id))


def _proposal(name: str, claim: ClaimView, types: dict[str, str]) -> Proposal:
    subject, target = (
        f"{end.label} ({types[end.id]})" if end.id in types else end.label
        for end in (claim.subject, claim.object)
    )
    evidence = claim.evidence[0]
    relation = f"not {claim.property}" if claim.negated else claim.property
    return Proposal(
        name, subject, relation, target, evidence.qualifier or "", " ".join(evidence.quote.split())
    )


def _read_labels(path: Path) -> dict[Proposal, str]:
    if not path.exists():
        return {}
    with path.open(encoding="utf-8", newline="") as file:
        labels = {Proposal(*claim): label for label, *claim in list(csv.reader(file))[1:]}
    if unknown := set(labels.values()) - {"right", "wrong", ""}:
        raise SystemExit(f'{path}: a label is "right" or "wrong", not {", ".join(sorted(unknown))}')
    return labels


def _write_labels(path: Path, labels: dict[Proposal, str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = ((label, *claim) for claim, label in labels.items())
        csv.writer(file).writerows([("label", *Proposal._fields), *rows])
