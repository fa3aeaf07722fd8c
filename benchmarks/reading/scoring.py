"""What the reading benchmarks share: the labelled rows, the proposed claims, and the counting."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from pydantic import BaseModel

import livingkb
from livingkb_contracts.diffs.review import ClaimView, Subject, Target
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.values.literals import read_date

Part = Literal["report", "tune", "all"]


class GoldEntity(BaseModel):
    names: list[str]


class GoldFact(BaseModel):
    subject: int
    relation: str
    object: int


class Row(BaseModel):
    id: str
    title: str | None
    text: str
    entities: list[GoldEntity]
    facts: list[GoldFact]

    def meant_by(self, end: Subject | Target) -> set[int]:
        """The gold entities that have the end's label, or the name that the source wrote, as a name."""
        keys = {key(end.label), key(end.mention)}
        return {index for index, entity in enumerate(self.entities) if keys & set(map(key, entity.names))}


@dataclass
class Score:
    proposed: int = 0
    right: int = 0
    gold: int = 0
    found: int = 0

    def add(self, other: "Score") -> None:
        for name, count in vars(other).items():
            setattr(self, name, getattr(self, name) + count)

    def __str__(self) -> str:
        recall, precision = self.found / max(self.gold, 1), self.right / max(self.proposed, 1)
        return (
            f"recall {recall:.3f} ({self.found}/{self.gold}), "
            f"precision {precision:.3f} ({self.right}/{self.proposed})"
        )


def key(name: str) -> str:
    return read_date(name) or loose_key(name).removeprefix("the ")


def rows(data: Path, name: str, part: Part) -> list[Row]:
    """The rules were written against three quarters of the rows. The fourth is reported."""
    lines = (data / f"extraction_{name}.jsonl").read_text(encoding="utf-8").split("\n")
    every = [Row.model_validate_json(line) for line in lines if line]
    return [
        row for row in every if part == "all" or (zlib.crc32(row.id.encode()) % 4 == 3) == (part == "report")
    ]


@contextmanager
def scratch_kb() -> Iterator[livingkb.KB]:
    with TemporaryDirectory() as folder, livingkb.open(folder) as kb:
        yield kb


def proposed(kb: livingkb.KB, text: str, title: str | None = None) -> list[ClaimView]:
    """Nothing is approved, so one text never helps another."""
    diff = kb.ingest(text=text, title=title)
    if diff.status != "pending":
        raise RuntimeError(f"{text[:80]}: {diff.status} {diff.error}")
    return [claim for claim in kb.claims(diff.diff_id) if not claim.negated]
