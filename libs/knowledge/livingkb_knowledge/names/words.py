"""The word lists of `name_words.yaml`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from livingkb_contracts.package_data import bundled_yaml


@dataclass(frozen=True)
class NameWords:
    # Each of these maps every spelling to the usual one.
    spellings: Mapping[str, str]
    legal_forms: Mapping[str, str]
    generations: Mapping[str, str]
    given_names: Mapping[str, str]
    countries: Mapping[str, str]
    number_words: Mapping[str, str]
    roman_numerals: Mapping[str, str]

    joining: frozenset[str]
    leading_legal_forms: frozenset[str]
    titles: frozenset[str]
    contrasts: frozenset[str]
    bodies: frozenset[str]
    kindred_bodies: tuple[frozenset[str], ...]
    units: frozenset[str]
    places: frozenset[str]
    states: frozenset[str]
    unspaced: tuple[str, ...]

    @cached_property
    def country_openings(self) -> frozenset[str]:
        return frozenset(name.split()[0] for name in self.countries)


@cache
def vocabulary() -> NameWords:
    lists = bundled_yaml(__package__, "name_words.yaml")
    return NameWords(
        spellings=_to_usual(lists["spellings"]),
        legal_forms=_to_usual(lists["legal_forms"]),
        generations=_to_usual(lists["generations"]),
        given_names=_to_usual(lists["given_names"]),
        countries=_to_usual(lists["countries"]),
        number_words=_counted(lists["cardinals"]) | _counted(lists["ordinals"]),
        roman_numerals=_counted(lists["roman_numerals"]),
        joining=frozenset(lists["joining"].split()),
        leading_legal_forms=frozenset(lists["leading_legal_forms"].split()),
        titles=frozenset(lists["titles"].split()),
        contrasts=frozenset(lists["contrasts"].split()),
        bodies=frozenset(lists["bodies"].split()),
        kindred_bodies=tuple(frozenset(line.split()) for line in lists["kindred_bodies"]),
        units=frozenset(lists["units"].split()),
        places=frozenset(lists["places"].split()),
        states=frozenset(lists["states"].split()),
        unspaced=tuple(lists["unspaced"].split()),
    )


def _to_usual(entries: Mapping[str, str]) -> dict[str, str]:
    return {
        spelling.replace("_", " "): usual
        for usual, others in entries.items()
        for spelling in (usual, *others.split())
    }


def _counted(words: str) -> dict[str, str]:
    return {word: str(number) for number, word in enumerate(words.split(), start=1)}
