"""Two claims that contradict each other outright, perhaps once one of them is turned round."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import combinations, product
from typing import NamedTuple

from livingkb_contracts.knowledge.claims import Claim, Entity, Value
from livingkb_knowledge.cards.values import in_source_order
from livingkb_knowledge.conflicts.ancestors import AncestorLink, Ascent, links_in
from livingkb_knowledge.conflicts.conflict import ClaimConflict
from livingkb_knowledge.conflicts.pairing import FEW, groups_of, rival_pairs
from livingkb_knowledge.conflicts.rules import clash, is_qualified
from livingkb_knowledge.conflicts.slots import slot_of
from livingkb_knowledge.inference import Knowledge
from livingkb_knowledge.names.normalize import exact_key
from livingkb_knowledge.resolution.apply_links import by_id
from livingkb_knowledge.values.literals import value_key
from livingkb_knowledge.values.periods import endings

# Of the claims that give a one-valued property from its far end, for one batch.
_MOST_TURNED = 10_000


class ClaimReading(NamedTuple):
    """One of the things that a claim says: "A spouse B" also says "B spouse A"."""

    said: Claim
    claim: Claim


Pair = tuple[ClaimReading, ClaimReading]
# Why two readings conflict, if they do.
Judge = Callable[[ClaimReading, ClaimReading], str | None]


class DirectConflicts:
    """In a crowded slot, a value gets some of its rivals, and the same ones whichever claims are asked about.

    `for_review` gives a few claims all their rivals, so that a reviewer can replace every one.
    """

    def __init__(self, knowledge: Knowledge, *, for_review: bool = False) -> None:
        self._knowledge, self._ontology, self._for_review = knowledge, knowledge.ontology, for_review
        self.mirrors = cache(self._ontology.mirrors)
        self.opposites = cache(self._ontology.opposites)

    async def of(self, claims: Sequence[Claim]) -> list[ClaimConflict]:
        """The first side of each is one of `claims`, so a dispute between two of them comes twice."""
        return await self.between(claims, await self.near(claims))

    async def near(self, claims: Sequence[Claim]) -> list[Claim]:
        """All that could contradict them."""
        said = [reading.said for claim in claims for reading in self._readings(claim)]
        properties = {each.property for each in said}
        found = await self._knowledge.claims_about({each.subject for each in said}, properties)
        for name in filter(self.is_single, properties):
            for mirror in self.mirrors(name):
                subjects = {Value.entity(each.subject) for each in said if each.property == name}
                found += await self._knowledge.claims_with(mirror, subjects, _MOST_TURNED)
        return sorted(found, key=lambda claim: claim.id)

    async def between(self, claims: Sequence[Claim], others: Sequence[Claim]) -> list[ClaimConflict]:
        own = by_id(claims)
        # A diff's claim may be stored too, with other quotes.
        everyone = by_id([*own.values(), *(other for other in others if other != own.get(other.id))])
        slots = [slot for slot in self._slots(everyone.values()) if any(r.claim.id in own for r in slot)]
        contests = [values for slot in slots if (values := self._contest(slot, own))]
        reason = await self._judge([reading.said for values in contests for reading in values])
        pairs = [pair for slot in slots for pair in _denials(slot)]
        pairs += [pair for values in contests for pair in self._pairs(values, own, reason)]
        return [
            ClaimConflict(self._worded(why, one, other), (one.claim,), (other.claim,))
            for pair in pairs
            for one, other in (pair, pair[::-1])
            if one.claim.id in own and one.claim.id != other.claim.id and (why := reason(one, other))
        ]

    def _readings(self, claim: Claim) -> list[ClaimReading]:
        said = [claim]
        if claim.object.kind == "entity" and (mirrors := self.mirrors(claim.property)):
            turned = {"subject": claim.object.value, "object": Value.entity(claim.subject)}
            said += [claim.model_copy(update=turned | {"property": name}) for name in mirrors]
        said += [
            each.model_copy(update={"property": name, "negated": True})
            for each in said
            if not each.negated
            for name in self.opposites(each.property)
        ]
        return [ClaimReading(each, claim) for each in said]

    def _slots(self, claims: Iterable[Claim]) -> Iterator[list[ClaimReading]]:
        """Only readings of one subject and property can conflict. One that has been ended gets that end."""
        slots: dict[tuple[str, str, object], list[ClaimReading]] = defaultdict(list)
        for claim in claims:
            # Two tables speak of one row if the same dated cells tell it. "Order 1" may be any order.
            if is_qualified(claim) or (claim.record and not claim.record.time):
                continue
            row = claim.record and frozenset(exact_key(cell) for _, cell in claim.record.cells)
            for each, _ in self._readings(claim):
                plain = each.model_copy(update={"record": None}) if each.record else each
                slots[*slot_of(each), row].append(ClaimReading(plain, claim))
        for (_, name, _), slot in slots.items():
            if len(slot) > 1:
                said, declared = [reading.said for reading in slot], self._ontology.properties.get(name)
                ended = endings(said, said, declared) if declared else {}
                yield [_until(reading, ended) for reading in slot] if ended else slot

    def _contest(self, slot: list[ClaimReading], own: Collection[str]) -> list[ClaimReading]:
        """The values of a one-valued slot in the order of their sources, unless they cannot be rivals."""
        values = {reading.claim.id: reading for reading in slot if not reading.said.negated}
        if not self.is_single(slot[0].said.property) or len(values) < 2:
            return []
        ordered = [values[claim.id] for claim in in_source_order(each.claim for each in values.values())]
        if self._for_review:
            ordered.sort(key=lambda reading: reading.claim.id in own)
        return ordered if len(set(groups_of([reading.said for reading in ordered]))) > 1 else []

    def _pairs(self, values: list[ClaimReading], own: Collection[str], reason: Judge) -> Iterable[Pair]:
        if len(values) <= FEW:
            return combinations(values, 2)
        asked = [reading for reading in values if reading.claim.id in own]
        if self._for_review and len(asked) <= FEW:
            return [*product(values[: -len(asked)] if asked else (), asked), *combinations(asked, 2)]
        said = [reading.said for reading in values]
        declared = self._ontology.properties[said[0].property]
        pairs = rival_pairs(said, declared, lambda one, other: bool(reason(values[one], values[other])))
        return [(values[one], values[other]) for one, other in sorted(pairs)]

    async def _judge(self, values: Sequence[Claim]) -> Judge:
        """Reads the names and the places that may reconcile any two of these."""
        named = [claim for claim in values if claim.object.kind == "entity"]
        entities: Mapping[str, Entity] = (
            await self._knowledge.entities({claim.object.value for claim in named}) if named else {}
        )
        places: dict[str, set[str]] = defaultdict(set)
        for claim in named:
            places[claim.property].add(claim.object.value)
        above = {}
        for name, ids in places.items():
            if containers := self._ontology.properties[name].within:
                ascent = Ascent(partial(self._containing, containers))
                await ascent.climb(ids)
                above[name] = cache(ascent.above)

        def reason(one: ClaimReading, other: ClaimReading) -> str | None:
            first, second = one.said, other.said
            are_places = first.object.kind == second.object.kind == "entity" and first.property in above
            if are_places and not (first.negated or second.negated):
                # Born in Avik and born in Orland, where Avik is in Orland.
                around, here, there = above[first.property], first.object.value, second.object.value
                if here in around(there) or there in around(here):
                    return None
            return clash(first, second, self._ontology, entities)

        return reason

    async def _containing(self, containers: Collection[str], places: list[str]) -> list[AncestorLink]:
        return links_in(await self._knowledge.claims_about(places, containers))

    def is_single(self, name: str) -> bool:
        return name in self._ontology.properties and self._ontology.properties[name].one

    def _worded(self, reason: str, own: ClaimReading, rival: ClaimReading) -> str:
        if own.said.negated == own.claim.negated and rival.said.negated == rival.claim.negated:
            return reason
        first, second = sorted(self._ontology.label_of(each.claim.property) for each in (own, rival))
        return f"“{first}” and “{second}” exclude each other"


def _until(reading: ClaimReading, ended: Mapping[str, Claim]) -> ClaimReading:
    ending = ended.get(reading.said.id)
    said = reading.said.model_copy(update={"valid_to": ending.valid_to}) if ending else reading.said
    return ClaimReading(said, reading.claim)


def _denials(slot: list[ClaimReading]) -> Iterator[Pair]:
    """Each denial, with the values that it may cover."""
    denials = [reading for reading in slot if reading.said.negated]
    alike: dict[str, list[ClaimReading]] = defaultdict(list)
    for reading in slot if denials else ():
        if not reading.said.negated:
            alike[value_key(reading.said.object)].append(reading)
    return ((said, denial) for denial in denials for said in alike[value_key(denial.said.object)])
