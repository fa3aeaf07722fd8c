"""A best-first search over phrases, which keeps only the cheapest few at each position."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from livingkb_answer.compose.phrases import Parse, Phrase

# At each position, the search keeps this many phrases for a head, and none this much dearer than the best.
_BEAM, _WIDTH = 6, 1.75
_MOST_STEPS = 6_000


class TooManyReadings(Exception):
    """The question has more ways to be read than the search may try."""


def best_first(
    starts: Iterable[Parse], following: Callable[[Parse], Iterable[Parse]], steps: Iterator[int]
) -> list[Parse]:
    """Every phrase that can be reached, but at each position only the cheapest few."""
    order = count()
    waiting = [(each.at, each.cost, next(order), each) for each in starts]
    heapq.heapify(waiting)
    kept: dict[int, dict[Phrase, Parse]] = {}
    while waiting:
        parse = heapq.heappop(waiting)[-1]
        here = kept.setdefault(parse.at, {})
        is_dear = here and parse.cost > next(iter(here.values())).cost + _WIDTH
        if parse.phrase in here or len(here) >= _BEAM or is_dear:
            continue
        if next(steps) > _MOST_STEPS:
            raise TooManyReadings
        here[parse.phrase] = parse
        for each in following(parse):
            if each.at > parse.at:
                heapq.heappush(waiting, (each.at, parse.cost + each.cost, next(order), each.plus(parse.cost)))
    return [parse for here in kept.values() for parse in here.values()]


def cheapest(parses: Iterable[Parse]) -> list[Parse]:
    kept: dict[int, dict[Phrase, Parse]] = {}
    for parse in sorted(parses, key=lambda each: each.cost):
        here = kept.setdefault(parse.at, {})
        if len(here) < 2 * _BEAM and (not here or parse.cost <= next(iter(here.values())).cost + _WIDTH):
            here.setdefault(parse.phrase, parse)
    return [parse for here in kept.values() for parse in here.values()]
