"""What the question benchmarks share: the rows, a KB that holds given facts, and the counting."""

import hashlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from pydantic import BaseModel

import livingkb
from livingkb_contracts.diffs.review import Diff
from livingkb_contracts.diffs.sources import Fact
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.queries.answers import Envelope
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.values.literals import read_date

Part = Literal["report", "tune", "all"]


class Row(BaseModel):
    question: str
    subject: str
    subject_id: str
    subject_in_question: bool
    relation: str
    answers: list[str]
    inverse: bool = False

    def is_in(self, part: Part) -> bool:
        """The wordings were written against three quarters of the subjects. The fourth is reported."""
        reported = hashlib.sha256(self.subject.casefold().encode()).digest()[0] % 4 == 0
        return part == "all" or reported == (part == "report")


class GoldFact(BaseModel):
    subject_id: str
    subject: str
    relation: str
    object: str
    object_id: str | None = None


@dataclass
class Tally:
    title: str
    answerable: bool = True
    asked: int = 0
    answered: int = 0
    right: int = 0
    faults: list[str] = field(default_factory=list)

    def add(self, question: str, reply: Envelope, gold: Collection[str] = ()) -> None:
        """A reply is right if it gives values and every one is gold. "It is not known" is no answer."""
        answered = reply.status in ("answered", "quoted") and reply.truth != "unknown"
        right = answered and bool(reply.values) and set(map(_key, reply.values)) <= set(map(_key, gold))
        self.asked += 1
        self.answered += answered
        self.right += right
        if not right and (answered or self.answerable):
            self.faults.append(f"\n  {reply.status}: {question} {reply.values[:3] or ''}")

    def __str__(self) -> str:
        answered = f"{self.title}: answered {_share(self.answered, self.asked)}"
        if not self.answerable:
            return answered
        wrong = _share(self.answered - self.right, self.answered)
        return f"{answered}, right {_share(self.right, self.asked)}, wrong among answers {wrong}"


def rows(data: Path, name: str) -> list[Row]:
    return [Row.model_validate_json(line) for line in _lines(data / f"questions_{name}.jsonl")]


def gold_facts(data: Path, name: str) -> list[GoldFact]:
    return [GoldFact.model_validate_json(line) for line in _lines(data / f"kb_{name}.jsonl")]


@contextmanager
def kb_of(facts: Iterable[Fact], ontology: Ontology | None = None) -> Iterator[livingkb.KB]:
    with TemporaryDirectory() as folder, livingkb.open(folder) as kb:
        if ontology:
            _check(kb.apply_ontology(ontology, approve=True))
        _check(kb.ingest(facts=facts, approve=True))
        yield kb


def _check(diff: Diff) -> None:
    if diff.status != "committed":
        raise RuntimeError(f"the KB was not loaded: {diff.status} {diff.error}")


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").split("\n") if line]


def _key(value: str) -> str:
    return read_date(value) or loose_key(value)


def _share(count: int, total: int) -> str:
    return f"{count / max(total, 1):.1%} ({count}/{total})"
