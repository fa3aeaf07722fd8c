"""How the name of a person, a place or an organization is shortened."""

from collections.abc import Sequence

from livingkb_knowledge.names.acronyms import initials
from livingkb_knowledge.names.likeness import Kind, Likeness, Strength
from livingkb_knowledge.names.parse import ParsedName, Words, is_generic
from livingkb_knowledge.names.words import vocabulary

_SHORTEST_CLIPPED_WORD = 4
_MAX_WORDS_ADDED = 2


def shortened(first: ParsedName, second: ParsedName, kind: Kind) -> Likeness | None:
    if kind is Kind.PERSON:
        few, many = sorted((_untitled(first), _untitled(second)), key=len)
        return _one_name(few[0], many) if len(few) == 1 else _several_names(few, many)
    short, long = sorted((first, second), key=lambda name: (len(name.stems), len(name.text)))
    dropped = _dropped(short.stems, long.stems + long.qualifier)
    if dropped is None:
        return _renamed(short, long) if kind is Kind.ORGANIZATION else None
    rule = {Kind.PLACE: _place, Kind.ORGANIZATION: _organization}.get(kind, _anything)
    strength = rule(dropped, short, long)
    if strength is None:
        return None
    return Likeness(strength, "could be a longer or shorter form of the same name", False)


def _untitled(name: ParsedName) -> Words:
    return tuple(word for word in name.words if word not in vocabulary().titles) or name.words


def _one_name(word: str, full: Words) -> Likeness | None:
    if len(word) == 1 or word not in full:
        return None
    if word == full[-1]:
        return Likeness(Strength.POSSIBLE, "has the same surname, and one of the two has no other name")
    return Likeness(Strength.FAINT, "shares a name, and one of the two has no other")


def _several_names(few: Words, many: Words) -> Likeness | None:
    spelled_out = any(len(word) > 1 and word in many for word in few)
    anchored = _same_given_name(few[0], many[0]) or few == many[-len(few) :]
    remaining = iter(many)
    in_order = all(any(_same_given_name(word, other) for other in remaining) for word in few)
    if spelled_out and anchored and in_order:
        return Likeness(Strength.POSSIBLE, "could be the same name, written more or less fully")
    return None


def _same_given_name(first: str, second: str) -> bool:
    if 1 in (len(first), len(second)):
        return first[0] == second[0]
    usual = vocabulary().given_names
    return usual.get(first, first) == usual.get(second, second)


def _dropped(few: Words, many: Words) -> list[str] | None:
    """The words of `many` that `few` leaves out, or None if `few` has a word of its own."""
    left = list(many)
    own = []
    for word in few:
        if word in left:
            left.remove(word)
        else:
            own.append(word)
    if len(own) == len(few):
        return None
    for word in own:
        if not (meant := _abbreviated(word, left)):
            return None
        left = [other for other in left if other not in meant]
    return left


def _abbreviated(word: str, candidates: Sequence[str]) -> Sequence[str]:
    """The words that `word` clips ("Telecom") or is the initials of."""
    if len(word) >= _SHORTEST_CLIPPED_WORD:
        for other in candidates:
            if other.startswith(word) and len(other) > len(word) + 2:
                return [other]
    start = "".join(other[0] for other in candidates).find(word) if len(word) > 1 else -1
    return candidates[start : start + len(word)] if start >= 0 else []


def _anything(dropped: Sequence[str], short: ParsedName, long: ParsedName) -> Strength | None:
    return Strength.POSSIBLE if all(map(is_generic, dropped)) and _telling(short) else None


def _place(dropped: Sequence[str], short: ParsedName, long: ParsedName) -> Strength | None:
    known = vocabulary()
    if not _telling(short):
        return None
    if short.stems[-1] in known.countries:
        # The Kingdom of Thailand is Thailand, but Guatemala City is not Guatemala.
        return Strength.POSSIBLE if known.states.issuperset(dropped) else None
    if known.places.issuperset(dropped):
        return Strength.POSSIBLE
    return Strength.FAINT if _goes_on_with_of(short, long) else None


def _organization(dropped: Sequence[str], short: ParsedName, long: ParsedName) -> Strength | None:
    known = vocabulary()
    if known.units.intersection(dropped) and known.bodies.intersection(short.stems):
        return None  # A university's school of music is a part of it.
    routine = all(is_generic(stem) or stem in known.countries or stem in long.qualifier for stem in dropped)
    if len(short.stems) == 1:
        return _one_word(dropped, short, long, routine=routine)
    if routine:
        return Strength.POSSIBLE
    elsewhere = set(short.qualifier) - {*long.stems, *long.qualifier} - known.countries.keys()
    return Strength.FAINT if _telling(short) and not elsewhere else None


def _one_word(
    dropped: Sequence[str], short: ParsedName, long: ParsedName, *, routine: bool
) -> Strength | None:
    if short.stems[0] in vocabulary().countries:
        return None  # A country is not one of its institutions,
    if short.acronym:  # nor the BBC one of its channels.
        return Strength.POSSIBLE if all(map(is_generic, dropped)) else None
    if routine and _telling(short) and short.stems[0] in (long.stems[0], long.stems[-1]):
        return Strength.POSSIBLE
    return Strength.FAINT if short.stems[0] == long.stems[-1] or _goes_on_with_of(short, long) else None


def _renamed(short: ParsedName, long: ParsedName) -> Likeness | None:
    """Each of the two has a word that the other lacks."""
    if _abbreviates(short, long) or _abbreviates(long, short):
        return Likeness(Strength.FAINT, "could be the same name, partly written as an acronym", False)
    for few, many in ((short, long), (long, short)):
        # An owner's acronym comes and goes, as in "NOAA Ocean Service".
        stems = few.stems[1:] if few.stems[0] in few.inner_acronyms and len(few.stems) > 3 else few.stems
        kept = tuple(_kindred(stem, many.stems) for stem in stems)
        dropped = _dropped(kept, many.stems)
        fits = dropped is not None and len(dropped) <= _MAX_WORDS_ADDED and few.qualifier == many.qualifier
        if fits and _telling(few) and (stems != few.stems or not dropped or _distinctive(few)):
            return Likeness(Strength.FAINT, "differs only in the kind of organization, or its owner", False)
    return None


def _abbreviates(short: ParsedName, long: ParsedName) -> bool:
    """As "OWB Foundation" does "Orland Wool Board", and "Avik RC" does "Avik Research Center"."""
    letters = "".join(word[0] for word in long.words)
    others = set(short.stems) - {*short.inner_acronyms, *long.stems}
    spelled = any(acronym in letters or acronym in initials(long) for acronym in short.inner_acronyms)
    return spelled and len(others) <= 1


def _kindred(stem: str, others: Words) -> str:
    """The word of `others` for the same kind of body, as a college that has become a university has."""
    lines = [line for line in vocabulary().kindred_bodies if stem in line and stem not in others]
    return next((other for other in others if any(other in line for line in lines)), stem)


def _distinctive(name: ParsedName) -> bool:
    """A proper name and a kind of body, such as "Talvik Foundation"."""
    first = name.stems[0]
    return len(name.stems) == 2 and not is_generic(first) and first not in vocabulary().countries


def _telling(name: ParsedName) -> bool:
    """Does it say more than what kind of thing is named?"""
    return not all(map(is_generic, name.stems))


def _goes_on_with_of(short: ParsedName, long: ParsedName) -> bool:
    """As "Santa Cruz de Tenerife" does from "Santa Cruz"."""
    opening, rest = long.written[: len(short.written)], long.written[len(short.written) :]
    return opening == short.written and bool(rest) and rest[0] in vocabulary().joining - {"and"}
