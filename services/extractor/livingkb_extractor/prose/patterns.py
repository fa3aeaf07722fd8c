"""The vocabulary in `patterns.yaml`."""

from functools import cache
from importlib.resources import files

import yaml

from livingkb_contracts.base import Model


class Pattern(Model):
    lemmas: frozenset[str] = frozenset()
    passive: bool = False
    via: frozenset[str] = frozenset({"of"})
    date: str | None = None
    name: str | None = None
    noun: str | None = None
    inverse: bool = False
    # The property speaks of now, so a sentence in the past tense does not give it.
    present: bool = False


class Patterns(Model):
    verbs: list[Pattern]
    roles: dict[str, Pattern]
    doubts: frozenset[str]
    hedges: frozenset[str]
    vague_nouns: frozenset[str]
    disowning_adjectives: frozenset[str]
    kind_nouns: frozenset[str]
    calling_endings: tuple[str, ...]


@cache
def patterns() -> Patterns:
    text = files(__package__).joinpath("patterns.yaml").read_text(encoding="utf-8")
    return Patterns.model_validate(yaml.safe_load(text))
