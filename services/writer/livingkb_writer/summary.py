"""A diff's counts and digest, and the stored claims that it withdraws or brings back."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from livingkb_contracts.diffs.findings import CorrectedValue
from livingkb_contracts.diffs.proposals import ProposedPart
from livingkb_contracts.diffs.review import Counts, Review, StatementView
from livingkb_contracts.knowledge.claims import IDENTITY, STATEMENT, Claim
from livingkb_contracts.structs import json_of
from livingkb_knowledge.decisions.corrections import with_corrections
from livingkb_knowledge.entities import entities_from, labels_of
from livingkb_knowledge.render.claims import claim_view, statement_view
from livingkb_knowledge.resolution.apply_links import by_id, corrected, resolved, without
from livingkb_knowledge.text.elision import Cutter, lost_words
from livingkb_planning.edits.change_set import ChangeSet
from livingkb_planning.packed_sets import PackedDigests
from livingkb_planning.plan import Plan
from livingkb_planning.retained_claims import RetainedClaims
from livingkb_planning.review_items import ReviewItems
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.records.blobs import pack
from livingkb_store.records.diffs import Adjustments, Withdrawn
from livingkb_writer.repeats import RowPrints


@dataclass
class DiffTally:
    plan: Plan
    review_items: ReviewItems
    snapshot: Snapshot
    # The ids of the quarantined items that the source's last version had too.
    quarantined_before: set[str]
    # Whether the source has said anything, which this may withdraw.
    is_revision: bool
    notes: dict[str, None] = field(default_factory=dict)
    withdrawn_pages: list[bytes] = field(default_factory=list)
    withdrawn_statements: set[str] = field(default_factory=set)
    restored_pages: list[bytes] = field(default_factory=list)
    _said: PackedDigests = field(default_factory=PackedDigests)
    _repeated: PackedDigests = field(default_factory=PackedDigests)
    # Of the new claims that are not names, their ids; of all, their kinds.
    _fresh: PackedDigests = field(default_factory=PackedDigests)
    _fresh_kinds: Counter[str] = field(default_factory=Counter)
    _turned_down: set[str] = field(default_factory=set)
    _gone: Counter[str] = field(default_factory=Counter)
    _unchanged: set[str] = field(default_factory=set)
    _still_stored: int = 0
    # Of this version and of the last. They are counted only while nothing else has changed.
    _rows: RowPrints = field(default_factory=RowPrints)
    _rows_before: RowPrints = field(default_factory=RowPrints)
    _quarantined: int = 0
    _llm_tokens: int = 0
    _reused_passages: int = 0
    _hash: Any = field(default_factory=hashlib.sha256)

    @cached_property
    def hidden(self) -> set[str]:
        return self.plan.past_rulings.left_out | self.quarantined_before

    @cached_property
    def _cutter(self) -> Cutter:
        return Cutter(self.plan.past_rulings.withdrawals.quotes)

    def shown(self, whole: ProposedPart) -> ProposedPart:
        return without(whole, corrected(whole.links, self.plan.links), self.hidden)

    async def add(self, proposed: ProposedPart, corrected_values: Mapping[str, CorrectedValue]) -> None:
        found = {name: value for name, value in proposed.findings if name != "reused_passages"}
        self._hash.update(json_of(dict(proposed) | {"findings": found}))
        whole = with_corrections(proposed, corrected_values) if corrected_values else proposed
        part = self.shown(whole)
        self.notes |= dict.fromkeys(part.findings.notes)
        self._quarantined += len(part.findings.quarantined)
        self._llm_tokens += part.findings.llm_tokens
        self._reused_passages += part.findings.reused_passages
        repeated = set(part.repeated)
        fresh, stored = list[Claim](), list[Claim]()
        for position, uncut in enumerate(await self.review_items.add(part)):
            for claim in self._cutter.remainder(uncut):
                is_stored = position in repeated if claim is uncut else await self._is_stored(claim, uncut)
                (stored if is_stored else fresh).append(claim)
        self._note_fresh(fresh)
        if self._may_only_repeat():
            self._rows.add(stored)
        self._repeated.update([claim.id for claim in stored if claim.property not in IDENTITY])
        if self.is_revision or self.plan.work:
            self._said.update([claim.id for claim in (*fresh, *stored)])
        if len(part.findings.claims) < len(whole.findings.claims):
            links = corrected(whole.links, self.plan.links)
            ids = {resolved(c, links).id for c in whole.findings.claims if c.property not in IDENTITY}
            self._turned_down |= ids - {resolved(claim, links).id for claim in part.findings.claims}
            self._turned_down -= self.plan.past_rulings.withdrawals.gone

    async def _is_stored(self, cut: Claim, uncut: Claim) -> bool:
        """The writer compared the whole quote with the source's last version, which has it cut."""
        stored = await self.snapshot.claims([cut.id], self.plan.source_id)
        wordings = {item.wording() for claim in stored for item in claim.evidence}
        if stored and (cut.property in IDENTITY or wordings.issuperset(e.wording() for e in cut.evidence)):
            self._unchanged.add(uncut.id)
            return True
        return False

    def _note_fresh(self, claims: list[Claim]) -> None:
        ids: dict[str, list[str]] = {"claim": [], "statement": []}
        for claim in claims:
            if claim.property not in IDENTITY:
                ids[_kind(claim)].append(claim.id)
        self._fresh_kinds += Counter(name=len(claims) - sum(map(len, ids.values())))
        self._fresh_kinds += Counter(
            {kind: len(own) - len(self._fresh.update(own)) for kind, own in ids.items()}
        )

    async def compare(self, source_id: str) -> None:
        """With what the source's last version says."""
        spared = await RetainedClaims.among(
            self.plan.past_rulings.held, self.review_items.entity_ids, source_id, self.snapshot
        )
        async for stored in self.snapshot.claims_from(source_id):
            unsaid = [claim for claim in stored if claim.id not in self._said]
            self._still_stored += len(stored) - len(unsaid)
            await self._withdraw([claim for claim in unsaid if claim not in spared])
            if self._may_only_repeat():
                self._rows_before.add(claim for claim in stored if claim.id in self._said)

    def repeats_other_rows(self) -> bool:
        """Whether it says what the last version said, but has some row more or less often."""
        return self._may_only_repeat() and self._rows.counts != self._rows_before.counts

    def moves_rows(self) -> bool:
        """Whether it says what the last version said, in rows that follow each other differently."""
        return self._may_only_repeat() and self._rows.order != self._rows_before.order

    def _may_only_repeat(self) -> bool:
        return self.is_revision and not (self._fresh_kinds or self._gone or self.plan.work)

    async def add_work(self, work: ChangeSet) -> None:
        named = labels_of(entities_from(work.naming, self.snapshot.ontology))
        async for delta in work.deltas():
            # A correction takes over the names that the corrected claim's source gave.
            closed, opened = delta.closed.claims, delta.opened.claims
            ending = _news(closed, opened, work)
            await self._withdraw(
                [claim for claim in ending if _kind(claim) != "name" or claim.id not in self._said], opened
            )
            if brought := _news(opened, closed, work):
                self._note_fresh(brought)
                labels = named | await self.snapshot.labels(brought)
                self.restored_pages.append(self._page(brought, labels, closed))

    def needs_review(self) -> bool:
        missing = self._still_stored < len(self._said)
        edits = self.plan.work and self.plan.work.steps
        return bool(
            self._fresh_kinds or self._gone or missing or edits or self.plan.declarations or self._quarantined
        )

    def digest(self, review: Review) -> str:
        whole = self._hash.copy()
        for model in (review, self.adjustments(revision=0)):
            whole.update(model.model_dump_json().encode())
        return str(whole.hexdigest()[:24])

    def adjustments(self, revision: int) -> Adjustments:
        return Adjustments(
            revision=revision,
            links=self.plan.adjusted_links,
            hidden=sorted(self.hidden),
            withdrawn_quotes=self.plan.past_rulings.withdrawals.quotes,
            unchanged=sorted(self._unchanged),
        )

    def counts(self) -> Counts:
        return Counts(
            new_entities=self.review_items.new_entities,
            linked_entities=self.review_items.linked_entities,
            claims=self._fresh_kinds["claim"],
            statements=self._fresh_kinds["statement"],
            repeated=sum(claim_id not in self._fresh for claim_id in self._repeated),
            turned_down=len(self._turned_down),
            withdrawn=self._gone["claim"],
            withdrawn_names=self._gone["name"],
            withdrawn_statements=self._gone["statement"],
            declarations=len(self.plan.declarations),
            quarantined=self._quarantined,
            conflicts=len(self.review_items.conflicts),
            link_questions=len(self.review_items.questions),
            llm_tokens=self._llm_tokens,
            reused_passages=self._reused_passages,
        )

    async def _withdraw(self, gone: list[Claim], instead: Sequence[Claim] = ()) -> None:
        if gone:
            self._gone.update(map(_kind, gone))
            self.withdrawn_statements.update(claim.id for claim in gone if claim.property == STATEMENT)
            self.withdrawn_pages.append(self._page(gone, await self.snapshot.labels(gone), instead))

    def _page(self, claims: list[Claim], labels: Mapping[str, str], instead: Sequence[Claim]) -> bytes:
        ontology = (self.plan.work and self.plan.work.ontology) or self.snapshot.ontology
        page = Withdrawn(
            claims=[claim_view(claim, ontology, labels) for claim in claims if _kind(claim) == "claim"],
            names=[claim_view(claim, ontology, labels) for claim in claims if _kind(claim) == "name"],
            statements=[_statement(claim, instead) for claim in claims if _kind(claim) == "statement"],
        )
        self._hash.update(page.model_dump_json().encode())
        return pack(page)


def _statement(claim: Claim, instead: Sequence[Claim]) -> StatementView:
    view, sentences = statement_view(claim), _beyond(claim, instead)
    return view.model_copy(update={"text": sentences, "partial": True}) if sentences else view


def _beyond(claim: Claim, instead: Sequence[Claim]) -> str | None:
    """Of a statement that gives way to another cut of its passage: the sentences that only it has."""
    if claim.property != STATEMENT:
        return None
    item = claim.evidence[0]
    others = (each for other in instead if other.property == STATEMENT for each in other.evidence)
    return next((text for other in others if (text := lost_words(item, other)) is not None), None)


def _news(claims: list[Claim], instead: list[Claim], work: ChangeSet) -> list[Claim]:
    shown = (claim for claim in by_id(claims).values() if claim.property not in work.unlisted)
    shown = (claim for claim in shown if _beyond(claim, instead) != "")
    cited = (
        claim.citing({key for key in claim.sources if (claim.id, key) not in work.renewed}) for claim in shown
    )
    return [claim for claim in cited if claim]


def _kind(claim: Claim) -> str:
    return "name" if claim.property in IDENTITY else "statement" if claim.property == STATEMENT else "claim"
