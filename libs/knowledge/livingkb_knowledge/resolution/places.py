"""Kinds of places, and whether two accounts of where something is could both be true."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from pathlib import PurePath

from livingkb_contracts.base import Model
from livingkb_contracts.knowledge.claims import PLACE_KIND, Value
from livingkb_contracts.package_data import bundled_yaml
from livingkb_english.morphology import singular
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.names.words import vocabulary

PLACE = "Place"
LOCATED_IN, COUNTRY = "located_in", "country"
# Among an entity's marks: the other names of the places that it is in, and the places around those.
AROUND = "@around"
# And the place inside it that is its capital.
CAPITAL = "@capital"
# The vocabulary has only the better known countries, and a list of states or towns has hardly any of them.
_FEWEST_COUNTRIES, _NAMES_PER_COUNTRY = 3, 3


class PlaceWords(Model):
    kinds: dict[str, list[str]]
    locating: tuple[str, ...]
    locating_places: tuple[str, ...]
    containing: tuple[str, ...]
    classifying: tuple[str, ...]

    @cached_property
    def all_locating(self) -> tuple[str, ...]:
        return self.locating + self.locating_places


@cache
def place_words() -> PlaceWords:
    return PlaceWords.model_validate(bundled_yaml(__package__, "places.yaml"))


@lru_cache(maxsize=1_024)
def place_kind(noun: str) -> str | None:
    key = loose_key(noun).removesuffix(" name").removeprefix("name of ")
    return next((kind for kind, nouns in place_words().kinds.items() if key in nouns), None)


def kind_of_all(names: Iterable[str], title: str, headers: Iterable[str]) -> str | None:
    """For a list whose header is only "Name": by the names themselves, or by a title such as "us_states"."""
    keys = {_key(name) for name in names}
    countries = keys.intersection(vocabulary().countries.values())
    if len(countries) >= _FEWEST_COUNTRIES and len(countries) * _NAMES_PER_COUNTRY >= len(keys):
        return COUNTRY
    words = [word for word in loose_key(PurePath(title).stem.replace("_", " ")).split() if word.isalpha()]
    kinds = [place_kind(singular(word)) for word in words]
    # "Rivers of the states" lists no states, and "capitals" may list countries, with a column for capitals.
    is_plain = words and words[-1].endswith("s") and not any(kinds[:-1]) and "by" not in words
    return kinds[-1] if is_plain and kinds[-1] not in map(place_kind, headers) else None


def is_a_city_beside_a_region(own: Mapping[str, list[Value]], other: Mapping[str, list[Value]]) -> bool:
    """What has a capital is no city, unless a source calls it one."""
    city = Value(value="city")
    is_region = CAPITAL in other and city not in other.get(PLACE_KIND, ())
    return is_region and CAPITAL not in own and own.get(PLACE_KIND) == [city]


def elsewhere(own: Mapping[str, list[Value]], other: Mapping[str, list[Value]]) -> tuple[str, str] | None:
    """From two entities' marks, a place of each, unless one is known to lie where the other does.

    That nothing says whether Oregon is in India counts against them: a wrong join would prove that it is.
    """
    for name in place_words().all_locating:
        is_compared = name != LOCATED_IN and name in own and name in other
        if is_compared and not (_keys(own[name]) & _known(other) or _keys(other[name]) & _known(own)):
            return own[name][0].value, other[name][0].value
    here, there = _narrowest(own), _narrowest(other)
    if not (here and there) or _keys(here) <= _known(other) or _keys(there) <= _known(own):
        return None
    return here[0].value, there[0].value


def are_together(own: Mapping[str, list[Value]], other: Mapping[str, list[Value]]) -> bool:
    return not _keys(_narrowest(own)).isdisjoint(_keys(_narrowest(other)))


def places_in(marks: Mapping[str, list[Value]]) -> list[Value]:
    return [value for name in place_words().all_locating for value in marks.get(name, ())]


def _narrowest(marks: Mapping[str, list[Value]]) -> list[Value]:
    inner = [value for name in place_words().all_locating if name != COUNTRY for value in marks.get(name, ())]
    return inner or marks.get(COUNTRY, [])


def _known(marks: Mapping[str, list[Value]]) -> set[str]:
    """All the places that it is known to be in. What is in "Salem, Oregon" is in Salem, and in Oregon."""
    places = [*places_in(marks), *marks.get(AROUND, ())]
    return _keys(places) | {_key(piece) for place in places for piece in place.value.split(", ")}


def _keys(places: Iterable[Value]) -> set[str]:
    return {_key(place.value) for place in places}


def _key(name: str) -> str:
    key = loose_key(name).removeprefix("the ")
    return vocabulary().countries.get(key.replace(" of ", " "), key)
