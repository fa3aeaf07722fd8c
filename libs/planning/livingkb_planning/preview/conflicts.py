"""The conflicts that a diff would bring into the graph."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from livingkb_contracts.base import batched
from livingkb_contracts.diffs.review import Conflict
from livingkb_contracts.knowledge.claims import RESERVED, TYPE, Claim, Entity
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.cards.values import in_source_order
from livingkb_knowledge.conflicts.conflict import ClaimConflict, conflict_of, distinct
from livingkb_knowledge.conflicts.deductions import Deductions
from livingkb_knowledge.conflicts.direct import DirectConflicts
from livingkb_knowledge.conflicts.disjointness import MEMBERSHIPS, MOST_PAIRS, Disjointness
from livingkb_knowledge.conflicts.rules import is_qualified, source_ids
from livingkb_knowledge.conflicts.slots import in_whole_slots
from livingkb_knowledge.entities import labels_of
from livingkb_knowledge.inference.rules.clauses import DISJOINT_WITH
from livingkb_knowledge.resolution.apply_links import by_id
from livingkb_planning.packed_sets import PackedSet
from livingkb_planning.preview.closing_evidence import ClosingEvidence
from livingkb_planning.preview.graph import PreviewGraph, Staying
from livingkb_store.graph.snapshot import Snapshot

_BATCH = 500
_MOST_DEDUCTIONS = 1_000
_MOST_MEMBERS = 50_000
_CUT_SHORT = (
    "The search for {} stopped at its limit; once this is approved, `livingkb conflicts` looks further."
)


class ConflictFinder:
    """Is shown a diff's claims a batch at a time. `ontology` has the diff's own declarations.

    A later batch may reconcile two claims or set them at odds, so `add` only picks out the suspects.
    """

    def __init__(self, snapshot: Snapshot, ontology: Ontology, leaving: ClosingEvidence) -> None:
        self._snapshot, self._ontology, self._leaving = snapshot, ontology, leaving
        staying = Staying(snapshot, ontology, leaving)
        self._prospect = PreviewGraph(staying)
        self._stored_rivals, self._deductions = DirectConflicts(staying), Deductions(self._prospect)
        self._suspects: list[Claim] = []
        # The one-valued slots that the diff has given a value so far.
        self._filled = PackedSet()
        self._refutable: dict[str, Claim] = {}
        # For the reviewer, after `finish`: which searches were cut short.
        self.notes: list[str] = []

    async def add(self, claims: Iterable[Claim], named: Mapping[str, Entity], new: Collection[str]) -> None:
        """`named` has the entities as the diff gives them, and `new` the ids of those that are not stored."""
        proposed = [
            claim for claim in claims if claim.property in self._ontology.properties or claim.property == TYPE
        ]
        self._prospect.add(proposed, named)
        declared, rivals = (
            [claim for claim in proposed if claim.property not in RESERVED],
            self._stored_rivals,
        )
        again = self._filling_again(declared)
        of_stored = [
            claim
            for claim in declared
            if (claim.subject not in new or rivals.mirrors(claim.property))
            and not (again and claim.id in again)
        ]
        near = await rivals.near(of_stored)
        contested = {dispute.one[0].id for dispute in await rivals.between(of_stored, near)} | again
        clashing = set(filter(self._clashes_within, {claim.property for claim in declared}))
        self._suspects += [
            claim
            for claim in declared
            if claim.negated
            or claim.property in clashing
            or self._cites_others(claim)
            or (contested and claim.id in contested)
        ]
        self._refutable |= by_id(filter(self._deductions.bear_on, (*declared, *near)))

    async def finish(self) -> list[Conflict]:
        rivals, disputes = DirectConflicts(self._prospect, for_review=True), []
        for batch in in_whole_slots(by_id(self._suspects).values(), _BATCH):
            disputes += await rivals.of(batch)
        disputes += [*await self._violations(), *await self._refutations()]
        return [
            conflict for batch in batched(distinct(disputes), _BATCH) for conflict in await self._shown(batch)
        ]

    def _filling_again(self, claims: list[Claim]) -> set[str]:
        single = set(filter(self._stored_rivals.is_single, {claim.property for claim in claims}))
        filling = (claim for claim in claims if claim.property in single and not claim.record)
        return {claim.id for claim in filling if not self._filled.add(f"{claim.property} {claim.subject}")}

    def _clashes_within(self, name: str) -> bool:
        """Could a claim of the property conflict with the diff's claims of another?"""
        rivals = self._stored_rivals
        return bool(rivals.opposites(name)) or any(map(rivals.is_single, rivals.mirrors(name)))

    def _cites_others(self, claim: Claim) -> bool:
        """An edit moves the claims of many sources."""
        own = self._leaving.source_id
        return source_ids(claim) != {own} if len(claim.evidence) != 1 else claim.evidence[0].source_id != own

    async def _violations(self) -> list[ClaimConflict]:
        prospect = self._prospect
        if not any(map(prospect.brings, (*MEMBERSHIPS, DISJOINT_WITH))):
            return []
        pairs = await prospect.claims_with(DISJOINT_WITH, None, MOST_PAIRS)
        if not pairs:
            return []
        disjointness = await Disjointness.of(pairs, prospect)
        roots = await disjointness.joining(claim for name in MEMBERSHIPS for claim in prospect.brought(name))
        roots |= {claim.subject for claim in prospect.brought(DISJOINT_WITH)}
        found = await disjointness.violations(roots, _MOST_MEMBERS)
        if len(pairs) == MOST_PAIRS or not disjointness.complete:
            self.notes.append(_CUT_SHORT.format("things of two disjoint kinds"))
        return found

    async def _refutations(self) -> list[ClaimConflict]:
        found = await self._deductions.against(list(self._refutable.values())[:_MOST_DEDUCTIONS])
        if len(self._refutable) > _MOST_DEDUCTIONS or not self._deductions.complete:
            self.notes.append(_CUT_SHORT.format("claims that a deduction contradicts"))
        return found

    async def _shown(self, disputes: Sequence[ClaimConflict]) -> list[Conflict]:
        """A dispute among claims that are all stored was seen when the last of them came in."""
        claims = [claim for dispute in disputes for claim in dispute.claims]
        stored = await self._snapshot.claims({claim.id for claim in claims})
        seen = {claim.id for claim in stored if not is_qualified(claim)}
        labels = labels_of(
            await self._prospect.entities({each for claim in claims for each in claim.entities})
        )
        sources = await self._snapshot.sources(claims)
        sources.pop(self._leaving.source_id or "", None)  # That is the version before this one.
        conflicts = []
        for dispute in disputes:
            sides: Sequence[Claim] = dispute.sides
            if sides[0].property == sides[1].property and not (
                dispute.premises or sides[0].negated or sides[1].negated
            ):
                # Of two values that one diff brings, the later is the proposed one.
                sides = in_source_order(sides)[::-1]
            candidates = (*sides, *dispute.claims)
            if proposed := next((claim for claim in candidates if claim.id not in seen), None):
                conflicts.append(conflict_of(dispute, proposed, self._ontology, labels, sources))
        return conflicts
