"""WordNet's nouns as facts: how long they take to load, and to reason over."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

import livingkb
from livingkb.api.location import Location

_SOURCE = "wordnet-nouns"
_PROPERTIES = {"@": "is_a", "@i": "is_a", "#p": "part_of"}
_QUESTION = "Is a poodle an animal?"
_REPEATS = 9


class Synset(NamedTuple):
    words: list[str]
    links: list[tuple[str, str]]


def wordnet(nouns: Path, location: Location) -> Iterator[str]:
    """Loading is skipped if the KB has the nouns already."""
    with livingkb.open(location) as kb:
        if not any(diff.source_id == _SOURCE for diff in kb.diffs(["committed"])):
            yield _load(kb, list(_facts(dict(_synsets(nouns)))))
        seconds = []
        for _ in range(_REPEATS):
            start = perf_counter()
            envelope = kb.ask(_QUESTION)
            seconds.append(perf_counter() - start)
    yield (
        f'"{_QUESTION}": {envelope.status}, {envelope.truth}, {len(envelope.proof)} steps; '
        f"first {seconds[0] * 1000:.0f} ms, median of {_REPEATS} {median(seconds) * 1000:.0f} ms"
    )


def _load(kb: livingkb.KB, facts: list[livingkb.Fact]) -> str:
    start = perf_counter()
    diff = kb.ingest(facts=facts, source_id=_SOURCE, title="WordNet 3.0 nouns")
    proposed = perf_counter()
    if diff.status == "pending":
        diff = kb.approve(diff.diff_id, digest=diff.digest)
    if diff.status != "committed":
        raise RuntimeError(f"the nouns are {diff.status}: {diff.error}")
    end = perf_counter()
    return (
        f"load: {len(facts):,} facts about {diff.counts.new_entities:,} entities in {end - start:.0f} s "
        f"({proposed - start:.0f} s to propose, {end - proposed:.0f} s to commit)"
    )


def _synsets(nouns: Path) -> Iterator[tuple[str, Synset]]:
    for line in nouns.read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            continue
        offset, _, _, count, *fields = line.partition(" | ")[0].split()
        end = 2 * int(count, 16)
        pointers = fields[end + 1 :]
        links = zip(pointers[::4], pointers[1::4], strict=True)
        words = [word.replace("_", " ") for word in fields[:end:2]]
        yield offset, Synset(words, [(_PROPERTIES[mark], to) for mark, to in links if mark in _PROPERTIES])


def _facts(synsets: dict[str, Synset]) -> Iterator[livingkb.Fact]:
    for offset, (words, links) in synsets.items():
        about = {"subject": words[0], "subject_id": f"wn:{offset}"}
        for name, target in links:
            other = {"object": synsets[target].words[0], "object_id": f"wn:{target}"}
            yield livingkb.Fact.model_validate(about | other | {"property": name})
        for word in words[1:]:
            yield livingkb.Fact.model_validate(about | {"property": "alias", "object": word})
