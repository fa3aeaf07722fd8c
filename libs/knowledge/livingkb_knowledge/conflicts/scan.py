"""The disputes in a graph, found by going through its claims a page at a time."""

from collections import defaultdict
from collections.abc import AsyncIterator, Collection, Sequence
from functools import cache
from typing import Protocol

from livingkb_contracts.knowledge.claims import Claim
from livingkb_knowledge.conflicts.ancestors import BATCH
from livingkb_knowledge.conflicts.conflict import ClaimConflict, distinct
from livingkb_knowledge.conflicts.deductions import Deductions
from livingkb_knowledge.conflicts.direct import DirectConflicts
from livingkb_knowledge.conflicts.disjointness import MEMBERSHIPS, MOST_PAIRS, Disjointness
from livingkb_knowledge.conflicts.slots import by_slot, in_whole_slots, slot_of
from livingkb_knowledge.inference import Knowledge
from livingkb_knowledge.inference.rules.clauses import DISJOINT_WITH

_NO_LIMIT = 2**31 - 1
_CROWD = 250


class Surveyable(Knowledge, Protocol):
    def claims_of(
        self, property_name: str, after: tuple[str, str] = ("", ""), *, denials_only: bool = False
    ) -> AsyncIterator[list[Claim]]: ...


class ConflictScan:
    """Going through the pages of every property gives each dispute once."""

    def __init__(self, knowledge: Surveyable) -> None:
        self._knowledge = knowledge
        self._rivals, self._deductions = DirectConflicts(knowledge), Deductions(knowledge)
        self._is_read_whole = cache(self._can_clash_undenied)
        self._disjointness: Disjointness | None = None
        # For a slot that is spread over pages: by each of its claims' ids, that claim's disputes.
        self._crowded: dict[tuple[str, str], dict[str, list[ClaimConflict]]] = {}

    @property
    def complete(self) -> bool:
        """False once a search for a dispute has run out of steps."""
        return self._deductions.complete

    def pages(self, property_name: str, after: tuple[str, str] = ("", "")) -> AsyncIterator[list[Claim]]:
        """Of most properties, only the denials need reading."""
        return self._knowledge.claims_of(
            property_name, after, denials_only=not self._is_read_whole(property_name)
        )

    async def disputes(self, page: Sequence[Claim]) -> list[ClaimConflict]:
        found = [dispute for dispute in await self._on_page(page) if self._is_listed_here(dispute)]
        found += await self._deductions.against(page)
        if pairs := [claim for claim in page if claim.property == DISJOINT_WITH]:
            disjointness = await Disjointness.of(pairs, self._knowledge)
            found += await disjointness.violations({claim.subject for claim in pairs}, _NO_LIMIT)
        return distinct(found)

    async def about(self, entity_id: str, claims: Sequence[Claim]) -> list[ClaimConflict]:
        """Those over one entity's own claims."""
        found = await self._deductions.against(claims) + await self._outright(claims)
        return distinct(found + await self._of_disjoint_kinds([entity_id]))

    async def among(self, claims: Sequence[Claim], deduced: Sequence[Claim]) -> list[ClaimConflict]:
        """Those over claims about any entities. Only for `deduced` is a proof of the opposite sought."""
        found = await self._deductions.against(deduced) + await self._outright(claims)
        members = {claim.subject for claim in claims if claim.property in MEMBERSHIPS}
        return distinct(found + await self._of_disjoint_kinds(members))

    async def _on_page(self, page: Sequence[Claim]) -> list[ClaimConflict]:
        """A crowded slot is read and compared once, and not again for each page that it reaches."""
        unread = [claim for claim in page if slot_of(claim) not in self._crowded]
        near, slots = await self._rivals.near(unread), set(map(slot_of, unread))
        for slot in by_slot(near):
            if len(slot) > _CROWD and slot_of(slot[0]) in slots:
                own = self._crowded[slot_of(slot[0])] = defaultdict(list)
                for dispute in await self._rivals.between(slot, near):
                    own[dispute.one[0].id].append(dispute)
        found = await self._rivals.between([c for c in unread if slot_of(c) not in self._crowded], near)
        return found + [each for c in page for each in self._crowded.get(slot_of(c), {}).get(c.id, ())]

    async def _outright(self, claims: Sequence[Claim]) -> list[ClaimConflict]:
        return [
            dispute for batch in in_whole_slots(claims, BATCH) for dispute in await self._rivals.of(batch)
        ]

    async def _of_disjoint_kinds(self, entity_ids: Collection[str]) -> list[ClaimConflict]:
        if entity_ids and self._disjointness is None:
            pairs = await self._knowledge.claims_with(DISJOINT_WITH, None, MOST_PAIRS)
            self._disjointness = await Disjointness.of(pairs, self._knowledge) if pairs else None
        return await self._disjointness.violations(entity_ids, 0) if self._disjointness else []

    def _is_listed_here(self, dispute: ClaimConflict) -> bool:
        """If the other side is on a page too, the lower id has it."""
        own, rival = dispute.claims
        return own.id < rival.id or not (rival.negated or self._is_read_whole(rival.property))

    def _can_clash_undenied(self, name: str) -> bool:
        if name == DISJOINT_WITH or name in self._deductions.denied_by_rule:
            return True
        properties, family = self._knowledge.ontology.properties, (name, *self._rivals.mirrors(name))
        return any(properties[each].one or self._rivals.opposites(each) for each in family)
