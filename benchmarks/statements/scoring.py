"""What the statement benchmarks share: the labelled questions, and the counting."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import yaml

import livingkb
from benchmarks.reading.scoring import Part
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.queries.answers import Envelope

# Whether an answer is right, given the phrases that its question is labelled with.
Rule = Callable[[Envelope, Sequence[str]], bool]


def one_in_text(envelope: Envelope, phrases: Sequence[str]) -> bool:
    return _has([envelope.text], phrases)


def all_in_text(envelope: Envelope, phrases: Sequence[str]) -> bool:
    return all(_has([envelope.text], [phrase]) for phrase in phrases)


def one_in_values(at_most: int) -> Rule:
    """More sentences than `at_most` leave the reader to find the answer."""

    def is_right(envelope: Envelope, phrases: Sequence[str]) -> bool:
        return len(envelope.values) <= at_most and _has(envelope.values, phrases)

    return is_right


@dataclass
class Tally:
    answerable: int = 0
    right: int = 0
    only_related: int = 0
    # The status, question and values of each answer without the phrase.
    wrong: list[str] = field(default_factory=list)
    from_properties: int = 0
    seconds: list[float] = field(default_factory=list)

    def ask(self, kb: livingkb.KB, question: str, phrases: Sequence[str], rule: Rule = one_in_text) -> None:
        """With no phrases, any answer is wrong. " >> " parts a follow-up from the questions before it."""
        *previous, last = question.split(" >> ")
        started = perf_counter()
        envelope = kb.ask(last, previous=previous)
        self.seconds.append(perf_counter() - started)
        self.answerable += bool(phrases)
        is_from_properties = envelope.status == "answered" and envelope.truth != "unknown"
        self.from_properties += is_from_properties
        if not (is_from_properties or envelope.status == "quoted"):
            self.only_related += _has([each.text for each in envelope.related], phrases)
        elif phrases and rule(envelope, phrases):
            self.right += 1
        else:
            self.wrong.append(f"{envelope.status}: {question} {envelope.values}")

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: figure + getattr(other, name) for name, figure in vars(self).items()})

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


def every_second(part: Part, number: int) -> bool:
    return part == "all" or (number % 2 == 1) == (part == "report")


def own_file(name: str) -> Any:
    return yaml.safe_load(files(__package__).joinpath(f"{name}.yaml").read_text(encoding="utf-8"))


def own_sets(name: str, part: Part) -> list[Any]:
    return [each for key, each in own_file(name).items() if part in (key, "all")]


def load_pages(kb: livingkb.KB, folder: Path) -> None:
    for path in sorted(folder.rglob("*.md")):
        # One page is nothing but front matter.
        with suppress(InvalidInput):
            kb.ingest(path, approve=True)


def json_lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").split("\n") if line]


def _has(texts: Sequence[str], phrases: Sequence[str]) -> bool:
    """A source may break its lines anywhere."""
    return any(phrase in " ".join(text.split()) for phrase in phrases for text in texts)
