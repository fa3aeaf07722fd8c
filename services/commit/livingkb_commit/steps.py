"""An approved diff as changes to the graph: what its reviewer kept, under the ids that hold now."""

from collections.abc import AsyncIterator, Hashable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from livingkb_contracts.base import batched
from livingkb_contracts.diffs.findings import Link
from livingkb_contracts.diffs.proposals import ProposedPart
from livingkb_contracts.guardrails import validate_commit_output
from livingkb_contracts.knowledge.claims import IDENTITY, Claim, entities_in
from livingkb_contracts.ontology.model import Declaration
from livingkb_knowledge.decisions.withdrawals import Withdrawals
from livingkb_knowledge.entities import is_name_in_a_cell
from livingkb_knowledge.resolution.apply_links import corrected, resolved, without
from livingkb_knowledge.text.cell_locators import cell_place
from livingkb_knowledge.text.elision import Cutter
from livingkb_planning.edits.change_set import ChangeSet, Move, delta_of
from livingkb_planning.edits.retract import taken_along, unused_names
from livingkb_planning.packed_sets import PackedDigests, PackedSet
from livingkb_planning.past_rulings import (
    PastRulings,
    declining,
    rulings_on,
    rulings_on_corrections,
    rulings_on_sentences,
    silencing,
)
from livingkb_planning.preview.closing_evidence import ClosingEvidence
from livingkb_planning.retained_claims import RetainedClaims
from livingkb_store.graph.changes import Delta, Endings, Entries, Ruling
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.records.blobs import BlobList
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import Adjustments, DiffRepository

_CLOSINGS_PER_STEP = 5_000


@dataclass(frozen=True)
class Approved:
    record: DiffRecord
    # The diff as its reviewer saw it, and its link adjustments against the graph now.
    seen: Adjustments
    links: dict[str, Link]
    declarations: list[Declaration]
    excluded: set[str]
    # Stored claims that lost a conflict.
    replaced: set[str]
    # Proposed ones that did.
    losers: set[str]
    # The sentences that lost one, from which no claim was read.
    own_sentences: list[Claim]
    stored_sentences: list[Claim]
    # What goes with all those.
    withdrawals: Withdrawals
    past_rulings: PastRulings
    work: ChangeSet | None

    @cached_property
    def cutter(self) -> Cutter:
        return Cutter(
            [*self.seen.withdrawn_quotes, *self.past_rulings.withdrawals.quotes, *self.withdrawals.quotes]
        )

    def uncut_claims(self, part: ProposedPart) -> list[Claim]:
        links = corrected(part.links, self.links)
        part = without(part, corrected(part.links, self.seen.links), self.excluded.union(self.seen.hidden))
        return [
            resolved(claim, links)
            for claim in without(part, links, self.past_rulings.left_out).findings.claims
        ]


class CommitStep(NamedTuple):
    opening: Entries
    closing: Endings


@dataclass
class Steps:
    """One for each part, and withdrawals from the last of those on. An edit's changes run beside them."""

    approved: Approved
    parts: BlobList[ProposedPart]
    touched: PackedSet = field(default_factory=PackedSet)
    _staying: PackedDigests = field(default_factory=PackedDigests)
    # By entity, each name or type that several parts give, with the last part whose quote of it is stored.
    _last_named: dict[str, dict[Hashable, int]] = field(default_factory=dict)
    _closings: list[list[tuple[str, str]]] = field(default_factory=list)
    _rulings: list[Ruling] = field(default_factory=list)
    # The quotes of other sources that lose a sentence in a conflict, and what cuts those that an edit brings.
    _cuts: list[Move] = field(default_factory=list)
    _cutter: Cutter = field(default_factory=lambda: Cutter(()))

    @classmethod
    async def checked(cls, approved: Approved, diff_repo: DiffRepository, base: Snapshot) -> Self:
        """Checks every part before the first is written, and finds the evidence that the diff ends."""
        steps = cls(approved, diff_repo.parts(approved.record))
        closing = await steps._withdrawn(await steps._check_parts(base), base) | await steps._replaced(base)
        steps._closings = list(batched(sorted(closing.items()), _CLOSINGS_PER_STEP))
        return steps

    def __len__(self) -> int:
        work = self.approved.work
        return max(self.approved.record.parts + max(len(self._closings) - 1, 0), work.steps if work else 0)

    async def from_step(self, first: int) -> AsyncIterator[CommitStep]:
        approved = self.approved
        last_part = approved.record.parts - 1
        closings, deltas, nothing = iter(self._closings), self._deltas(), Delta()
        for number in range(len(self)):
            delta = await anext(deltas, nothing)
            ending = next(closings, []) if number >= last_part else []
            if number < first:
                continue
            uncut = approved.uncut_claims(await self.parts.get(number)) if number <= last_part else []
            claims = self._unrepeated(approved.cutter.remainders(uncut), number)
            opening = delta.opened.model_copy(update={"claims": [*claims, *delta.opened.claims]})
            closing = delta.closed.endings()
            step = CommitStep(opening, replace(closing, evidence={**closing.evidence, **dict(ending)}))
            yield self._with_preamble(step) if number == 0 else step

    def _unrepeated(self, claims: list[Claim], part: int) -> list[Claim]:
        """Each part of a table names its towns afresh, and the first few quotes are enough for a name."""
        last = self._last_named
        return [
            claim
            for at, claim in enumerate(claims)
            if claim.subject not in last
            or not is_name_in_a_cell(claim, claim.evidence[0])
            or last[claim.subject].get(_naming(claim), part) >= part
            or _stands_for_its_row(at, claims)
        ]

    def _note_entities(self, claims: list[Claim], part: int) -> None:
        again = set(self.touched.update(entities_in(claims)))
        for claim in claims:
            if claim.subject in again and is_name_in_a_cell(claim, claim.evidence[0]):
                self._last_named.setdefault(claim.subject, {}).setdefault(_naming(claim), part)

    def _with_preamble(self, step: CommitStep) -> CommitStep:
        approved, (opening, closing) = self.approved, step
        cuts = delta_of(self._cuts, [])
        entries = {
            "claims": [*opening.claims, *cuts.opened.claims],
            "sources": [approved.record.known_source, *opening.sources],
            "declarations": [*approved.declarations, *opening.declarations],
            "rulings": [*self._rulings, *opening.rulings],
        }
        lifted = set(approved.past_rulings.lifted) - set(self._rulings)
        evidence = {**closing.evidence, **cuts.closed.endings().evidence}
        closing = replace(closing, evidence=evidence, rulings=[*lifted, *closing.rulings])
        return CommitStep(opening.model_copy(update=entries), closing)

    async def _deltas(self) -> AsyncIterator[Delta]:
        """The edit's, less the claims that lost a conflict."""
        work, excluded = self.approved.work, self.approved.excluded
        if work is None:
            return
        async for delta in work.deltas():
            opened = delta.opened
            self.touched.update(
                key for claim in (*opened.claims, *delta.closed.claims) for key in claim.entities
            )
            rulings = [
                ruling for claim in opened.claims if claim.id in excluded for ruling in declining(claim)
            ]
            kept = {
                "claims": self._cutter.remainders(
                    claim for claim in opened.claims if claim.id not in excluded
                ),
                "rulings": [*opened.rulings, *rulings],
            }
            yield Delta(opened=opened.model_copy(update=kept), closed=delta.closed)

    async def _check_parts(self, base: Snapshot) -> RetainedClaims:
        approved, record = self.approved, self.approved.record
        source_id = record.known_source.id
        ontology = base.ontology.with_declarations(approved.declarations)
        is_revision = bool(await base.reader.sources([source_id], base.revision))
        # An exclusion leaves things as they were: it ends no evidence.
        left_out = approved.excluded | approved.past_rulings.held
        silenced = approved.withdrawals.losers | (record.silenced if approved.withdrawals.losers else set())
        said: set[str] = set()
        async for part in self.parts:
            uncut = approved.uncut_claims(part)
            claims = approved.cutter.remainders(uncut)
            validate_commit_output(claims, ontology, record.decision, record.digest)
            self._note_entities(claims, part.part)
            if is_revision or approved.replaced:
                stored = self._unrepeated(claims, part.part)
                self._staying.update(item.id_for(claim.id) for claim in stored for item in claim.evidence)
            if approved.excluded or len(uncut) < len(part.findings.claims):
                seen, now = (corrected(part.links, links) for links in (approved.seen.links, approved.links))
                ids = {resolved(c, now).id for c in part.findings.claims if c.property not in IDENTITY}
                said |= ids
                left_out |= ids - {claim.id for claim in uncut}
                self._rulings += rulings_on(part, seen, now, approved.excluded, silenced)
                self._rulings += rulings_on_corrections(part, now)
        past_rulings = approved.past_rulings
        # But what the source said before of a corrected value, or in a withdrawn sentence, does end.
        overruled = past_rulings.corrected.keys() | past_rulings.withdrawals.gone | approved.withdrawals.gone
        spared = await RetainedClaims.among(left_out - overruled, self.touched, source_id, base)
        kept = sorted(approved.excluded.intersection(spared.claim_ids) - said - approved.replaced)
        self._rulings += [Ruling(source_id=source_id, item=item, kind="kept") for item in kept]
        lost = (approved.losers & said) | (past_rulings.corrected.keys() & past_rulings.withdrawals.losers)
        lost |= {each.id for each in approved.own_sentences}
        self._rulings += [silencing(item, source_id) for item in sorted(lost)]
        self._rulings += rulings_on_sentences(
            [*approved.withdrawals.quotes, *past_rulings.withdrawals.quotes]
        )
        return spared

    async def _withdrawn(self, spared: RetainedClaims, base: Snapshot) -> dict[str, str]:
        ending: dict[str, str] = {}
        async for page in base.claims_from(self.approved.record.known_source.id):
            ending |= self._ending(claim for claim in page if claim not in spared)
        return ending

    async def _replaced(self, base: Snapshot) -> dict[str, str]:
        """The losers of conflicts go as if they were retracted."""
        approved, work = self.approved, self.approved.work
        losers = sorted(await base.claims(approved.replaced), key=lambda claim: claim.id)
        if work and (approved.replaced or approved.losers):
            brought = [claim async for delta in work.deltas() for claim in delta.opened.claims]
            losers += [claim for claim in brought if claim.id in approved.replaced | approved.losers]
        leaving = ClosingEvidence(
            approved.record.known_source.id, work.leaving.evidence_ids if work else set()
        )
        silenced = [*losers, *approved.stored_sentences]
        moves = await taken_along(silenced, frozenset(), base, leaving)
        self._cuts = [move for move in moves if move.after]
        self._cutter = Cutter(item for claim in losers for item in claim.evidence)
        self.touched.update(key for move in self._cuts if move.after for key in move.after.entities)
        gone = [*losers, *(move.before for move in moves if move.before and not move.after)]
        self._rulings += [ruling for claim in gone for ruling in declining(claim)]
        self._rulings += [silencing(claim.id, source_id) for claim in silenced for source_id in claim.sources]
        self._rulings += rulings_on_sentences(item for claim in silenced for item in claim.evidence)
        ending = self._ending([*gone, *await unused_names(gone, base)])
        self._cuts = [
            move for move in self._cuts if not (move.before and self._ending([move.before]).keys() & ending)
        ]
        return ending

    def _ending(self, claims: Iterable[Claim]) -> dict[str, str]:
        """Their evidence that does not stay, as `Endings` has it."""
        ending: dict[str, str] = {}
        for claim in claims:
            ids = (item.id_for(claim.id) for item in claim.evidence)
            if own := {key: claim.id for key in ids if key not in self._staying}:
                self.touched.update(claim.entities)
                ending |= own
        return ending


def _stands_for_its_row(at: int, claims: list[Claim]) -> bool:
    """A row that holds only a name is known by nothing else. Any other's values come next after its names."""
    own = claims[at].evidence[0]
    following = (claims[later] for later in range(at + 1, len(claims)))
    said = next((claim.evidence[0] for claim in following if claim.property not in IDENTITY), None)
    if (said and said.locator == own.locator) or not (cell := cell_place(own.source_id, own.locator)):
        return False
    other = said and cell_place(said.source_id, said.locator)
    return not other or other.row != cell.row


def _naming(claim: Claim) -> Hashable:
    """Each column keeps quotes of its own."""
    item = claim.evidence[0]
    cell = cell_place(item.source_id, item.locator)
    return claim.property, claim.object, cell and (cell.row.sheet, cell.header)
