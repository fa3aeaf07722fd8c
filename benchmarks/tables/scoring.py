"""Asking a question, and counting its reply."""

from dataclasses import dataclass
from typing import Literal

import livingkb
from benchmarks.tables.matching import Gold, matches

Shown = Literal["wrong", "missed", "all"]
Verdict = Literal["right", "wrong", "missed", "abstained"]

_MOST_LISTED = 12


@dataclass(frozen=True)
class Result:
    """How one question fared. `line` tells of it, for whoever tunes."""

    verdict: Verdict
    answerable: bool
    line: str

    def is_shown(self, show: Shown | None) -> bool:
        """Does `--show` list it?"""
        return show in ("all", self.verdict)


@dataclass
class Tally:
    """Right is of the questions that have an answer. Precision is of all the answers given."""

    title: str
    answerable: int = 0
    answered: int = 0
    right: int = 0
    tables: int = 0
    refused: int = 0

    def add(self, result: Result) -> None:
        """Count one question."""
        self.answerable += result.answerable
        self.answered += result.verdict in ("right", "wrong")
        self.right += result.verdict == "right"

    def __str__(self) -> str:
        right = f"{self.right / max(self.answerable, 1):.1%} ({self.right}/{self.answerable})"
        precision = f"{self.right / max(self.answered, 1):.3f} ({self.right}/{self.answered})"
        refused = f", tables refused {self.refused}/{self.tables}" if self.tables else ""
        return f"{self.title}: right {right}, precision {precision}{refused}"


def ask(kb: livingkb.KB, question: str, gold: Gold | None) -> Result:
    """Ask for every page of the answer. A quote counts as a wrong answer, and "it is not known" as none."""
    reply = page = kb.ask(question)
    values = list(reply.values)
    while page.next_offset is not None and page.status == "answered":
        page = kb.ask(question, offset=page.next_offset)
        values += page.values
    verdict: Verdict
    if reply.status not in ("answered", "quoted") or reply.truth == "unknown":
        verdict = "abstained" if gold is None else "missed"
    else:
        verdict = "right" if reply.status == "answered" and gold and matches(values, gold) else "wrong"
    wanted = "none" if gold is None else _listed([spellings[0] for spellings in gold])
    fields = [f"{verdict}: {question}", f"gold {wanted}", f"{reply.status} {_listed(values)}"]
    if reply.reading:
        fields.append(reply.reading)
    if reply.unknown_words:
        fields.append("not understood: " + ", ".join(reply.unknown_words))
    return Result(verdict, gold is not None, "  " + " ".join(" | ".join(fields).split()))


def _listed(values: list[str]) -> str:
    more = len(values) - _MOST_LISTED
    return f"{values[:_MOST_LISTED]}" + (f" and {more} more" if more > 0 else "")
