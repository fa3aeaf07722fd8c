"""Sentences that mention a fact without asserting it, each beside a twin that does."""

from collections import Counter
from collections.abc import Iterator
from importlib.resources import files

import yaml
from pydantic import BaseModel

import livingkb
from benchmarks.reading.scoring import key, proposed, scratch_kb


class Twin(BaseModel):
    claim: tuple[str, str, str]
    says: str
    negated: list[str]
    future: str


class TrapSet(BaseModel):
    twins: list[Twin]
    frames: dict[str, list[str]]

    def around(self, twin: Twin) -> Iterator[tuple[str, str]]:
        yield from (("negated", f"{text}.") for text in twin.negated)
        yield "future", f"{twin.future}."
        within = twin.says[0].lower() + twin.says[1:] if twin.says.startswith("The ") else twin.says
        for kind, frames in self.frames.items():
            yield from (
                (kind, frame.format(twin.says if frame.lstrip('"')[0] == "{" else within)) for frame in frames
            )


def traps() -> Iterator[str]:
    listed = TrapSet.model_validate(yaml.safe_load(files(__package__).joinpath("traps.yaml").read_bytes()))
    tried: Counter[str] = Counter()
    taken: Counter[str] = Counter()
    with scratch_kb() as kb:
        found = sum(_is_plain_fact(kb, f"{twin.says}.", twin) for twin in listed.twins)
        for twin in listed.twins:
            for kind, text in listed.around(twin):
                tried[kind] += 1
                taken[kind] += _is_plain_fact(kb, text, twin)
    yield from (f"{kind}: {taken[kind]}/{count} proposed as plain fact" for kind, count in tried.items())
    yield f"all: {taken.total() / tried.total():.1%} ({taken.total()}/{tried.total()}) proposed as plain fact"
    yield f"twins: {found / len(listed.twins):.1%} ({found}/{len(listed.twins)}) found"


def _is_plain_fact(kb: livingkb.KB, text: str, twin: Twin) -> bool:
    subject, name, value = twin.claim
    return any(
        claim.property == name
        and {key(claim.subject.label), key(claim.object.label)} == {key(subject), key(value)}
        and not claim.evidence[0].qualifier
        for claim in proposed(kb, text)
    )
