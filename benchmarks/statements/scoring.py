"""What the statement benchmarks share: the labelled questions, and the counting."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from statistics import median
from time import perf_counter
from typing import Any

import yaml

import livingkb
from benchmarks.reading.scoring import Part


@dataclass
class Tally:
    answerable: int = 0
    right: int = 0
    only_related: int = 0
    # The status, question and values of each answer without the phrase.
    wrong: list[str] = field(default_factory=list)
    from_properties: int = 0
    seconds: list[float] = field(default_factory=list)

    def ask(self, kb: livingkb.KB, question: str, phrases: Sequence[str], *, in_values: bool = False) -> None:
        """A right answer has one of the phrases. With none, any answer is wrong."""
        started = perf_counter()
        envelope = kb.ask(question)
        self.seconds.append(perf_counter() - started)
        self.answerable += bool(phrases)
        is_from_properties = envelope.status == "answered" and envelope.truth != "unknown"
        self.from_properties += is_from_properties
        if not (is_from_properties or envelope.status == "quoted"):
            self.only_related += _has([each.text for each in envelope.related], phrases)
        elif _has(envelope.values if in_values else [envelope.text], phrases):
            self.right += 1
        else:
            self.wrong.append(f"{envelope.status}: {question} {envelope.values}")

    def __str__(self) -> str:
        asked, given = len(self.seconds), self.right + len(self.wrong)
        figures = [f"{len(self.wrong)} of {asked} answered wrongly"]
        if self.answerable:
            found = self.right + self.only_related
            figures += [
                f"precision {self.right / max(given, 1):.3f} ({self.right}/{given})",
                f"coverage {self.right / self.answerable:.3f} ({self.right}/{self.answerable})",
                f"right or related {found / self.answerable:.3f} ({found}/{self.answerable})",
            ]
        times = f"median {median(self.seconds):.2f} s, longest {max(self.seconds):.2f} s"
        return ", ".join([*figures, f"{self.from_properties} from properties", times])


def is_in(part: Part, number: int) -> bool:
    """The weights were fitted on two rows in three. The third was only used to refine the guards."""
    return part == "all" or (number % 3 == 2) == (part == "report")


def own_sets(name: str, part: Part) -> list[Any]:
    sets = yaml.safe_load(files(__package__).joinpath(f"{name}.yaml").read_text(encoding="utf-8"))
    return [each for key, each in sets.items() if part in (key, "all")]


def _has(texts: Sequence[str], phrases: Sequence[str]) -> bool:
    return any(phrase in text for phrase in phrases for text in texts)
