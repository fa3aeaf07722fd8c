"""Which values of a one-valued slot to hold against each other, without trying every pair.

Each value that has a rival gets at least one, so the pairs grow with the values and not with their square.
"""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from livingkb_contracts.knowledge.claims import UNKNOWN_END, Claim
from livingkb_contracts.ontology.model import Property
from livingkb_knowledge.conflicts.rules import listings

# Up to this many values, every pair is tried.
FEW = 10
# It sorts after every date, and "2010~" after every day of 2010.
_LAST = "~"

# Of two positions among the claims.
Clashes = Callable[[int, int], bool]


class _Span(NamedTuple):
    """Two can clash only if they overlap and their groups differ."""

    first: str
    position: int
    last: str
    group: Hashable


def groups_of(claims: Sequence[Claim]) -> list[Hashable]:
    """For each claim, the largest set that it cannot clash with: those of its value, or listed with it."""
    shared: list[list[Hashable]] = [[claim.object, *sorted(listings(claim), key=str)] for claim in claims]
    sizes = Counter(key for keys in shared for key in keys)
    return [max(keys, key=sizes.__getitem__) for keys in shared]


def rival_pairs(claims: Sequence[Claim], declared: Property, clashes: Clashes) -> set[tuple[int, int]]:
    """Positions, the lower first. Where periods do not decide, each is paired with the one before it."""
    return {
        (min(pair), max(pair))
        for spans in _spans(claims, declared)
        for pair in _swept(sorted(spans), clashes)
    }


def _spans(claims: Sequence[Claim], declared: Property) -> list[list[_Span]]:
    """A list for each way in which `conflicts.clash` takes two claims to hold at once."""
    dated, present, half_open = [], [], []
    for position, (claim, group) in enumerate(zip(claims, groups_of(claims), strict=True)):
        start, end = claim.valid_from or "", claim.valid_to or ""
        if not declared.changes_over_time:
            dated.append(_Span(start, position, end + _LAST, group))
            continue
        if end == UNKNOWN_END:
            dated += [_Span(start, position, start + _LAST, group)] if start else []
            continue
        if start or end:
            dated.append(_Span(start or end, position, (end or start) + _LAST, group))
        if not end:
            present.append(_Span("", position, _LAST, "begun" if start else group))
        if bool(start) != bool(end):
            half_open.append(_Span(start, position, end + _LAST, "begun" if start else "ended"))
    return [dated, present, half_open]


def _swept(spans: list[_Span], clashes: Clashes) -> Iterator[tuple[int, int]]:
    # By their ends. The one that lasts longest is tried first, so a dispute shows at any time that it holds.
    running: list[_Span] = []
    unpaired: dict[Hashable, list[_Span]] = defaultdict(list)
    members = Counter[Hashable]()
    furthest: dict[Hashable, str] = {}
    for span in spans:
        rival = _rival_among(running, span, clashes)
        if rival:
            yield rival.position, span.position
        for group in [group for group in unpaired if group != span.group]:
            for other in unpaired.pop(group):
                if other.last >= span.first and other is not rival:
                    if clashes(other.position, span.position):
                        yield other.position, span.position
                    else:
                        unpaired[group].append(other)
        if not rival:
            unpaired[span.group].append(span)
        members[span.group] += 1
        # A few stand for a whole group, or its members would each pass over all the others.
        if members[span.group] <= FEW or span.last > furthest[span.group]:
            furthest[span.group] = max(span.last, furthest.get(span.group, ""))
            insort(running, span, key=lambda each: each.last)


def _rival_among(running: list[_Span], span: _Span, clashes: Clashes) -> _Span | None:
    for other in reversed(running):
        if other.last < span.first:
            break
        if other.group != span.group and clashes(other.position, span.position):
            return other
    return None
