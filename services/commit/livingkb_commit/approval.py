"""An approved diff as changes to the graph: what its reviewer kept, under the ids that hold now."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Self

from livingkb_commit.planning import make_plan
from livingkb_contracts.base import batched
from livingkb_contracts.claims import LIKELY_TYPE, NAMING, TYPE, Claim, Source
from livingkb_contracts.diffs import Conflict, Decision
from livingkb_contracts.findings import NEW_ENTITY, Link
from livingkb_contracts.guardrails import validate_commit_output
from livingkb_contracts.messages import Proposed
from livingkb_contracts.ontology import Declaration
from livingkb_knowledge.linking import corrected, keeping, resolved
from livingkb_store.ledger import Ledger, Shelf
from livingkb_store.records import DiffRecord
from livingkb_store.snapshot import Snapshot

_CLOSINGS_PER_STEP = 5_000


@dataclass(frozen=True)
class Step:
    claims: list[Claim]
    declarations: list[Declaration]
    closing: list[str]


@dataclass
class Approval:
    """Depends only on the records and on one revision, so a restart works out the very same steps."""

    record: DiffRecord
    decision: Decision
    parts: Shelf[Proposed]
    # Link corrections as the reviewer saw them, and as they are against the graph now.
    seen: dict[str, Link]
    current: dict[str, Link]
    excluded: set[str]
    merges: dict[str, str]
    declarations: list[Declaration]
    closings: list[list[str]] = field(default_factory=list)
    touched: set[str] = field(default_factory=set)

    @classmethod
    async def work_out(
        cls, record: DiffRecord, source: Source, decision: Decision, ledger: Ledger, base: Snapshot
    ) -> Self | None:
        """None if the diff is stale: it now raises a conflict or a link question that nobody has seen."""
        parts = ledger.proposals(record.diff_id, record.attempt)
        review = await ledger.review(record.diff_id, record.digest).get(0)
        seen = await ledger.corrections(record.diff_id, record.digest).get(0)
        answers = decision.resolutions
        excluded = {
            *decision.exclude,
            *(c.proposed.id for c in review.conflicts if answers.get(c.id) == "keep_old"),
        }
        current, questions, conflicts = seen.links, review.link_questions, review.conflicts
        if base.revision != seen.revision:
            plan = await make_plan(parts, source.id, base)
            current, questions, conflicts = plan.corrections, plan.questions, plan.conflicts
        conflicts = [conflict for conflict in conflicts if conflict.proposed.id not in excluded]
        known = {item.id for item in review.conflicts} | {item.id for item in review.link_questions}
        if any(item.id not in known for item in conflicts) or any(item.id not in known for item in questions):
            return None
        chosen = {question.entity_id: answers.get(question.id, question.suggested) for question in questions}
        approval = cls(
            record=record,
            decision=decision,
            parts=parts,
            seen=seen.links,
            current=current,
            excluded=excluded,
            merges={entity_id: choice for entity_id, choice in chosen.items() if choice != NEW_ENTITY},
            declarations=_kept_declarations([view.declaration for view in review.declarations], excluded),
        )
        await approval._check_and_close(
            source, [c for c in conflicts if answers.get(c.id) == "replace"], base
        )
        return approval

    @property
    def length(self) -> int:
        """One step for each part, the last of which also takes the first withdrawals."""
        return self.record.parts + max(len(self.closings) - 1, 0)

    async def steps(self, first: int) -> AsyncIterator[Step]:
        last_part = self.record.parts - 1
        for number in range(first, self.length):
            yield Step(
                claims=self._claims(await self.parts.get(number)) if number <= last_part else [],
                declarations=self.declarations if number == 0 else [],
                closing=self.closings[number - last_part] if number >= last_part and self.closings else [],
            )

    async def _check_and_close(self, source: Source, replaced: list[Conflict], base: Snapshot) -> None:
        """Check every part before the first is written, and find the evidence that this version ends."""
        ontology = base.ontology.with_declarations(self.declarations)
        if self.declarations:
            ontology.check()
        is_revision = bool(await base.reader.sources([source.id], base.revision))
        staying: set[str] = set()
        async for part in self.parts:
            claims = self._claims(part)
            validate_commit_output(claims, ontology, self.decision, self.record.digest)
            self.touched.update(entity for claim in claims for entity in claim.entities)
            if is_revision:
                staying.update(item.id_for(claim.id) for claim in claims for item in claim.evidence)
        # A withdrawal that the reviewer excluded stays, and so do the names of its entities.
        spared = {claim.id: claim for claim in await base.claims(self.excluded, source.id)}
        named = {entity for claim in spared.values() for entity in claim.entities}
        closing: list[str] = []
        async for page in base.claims_from(source.id):
            ending = (
                c for c in page if c.id not in spared and not (c.property in NAMING and c.subject in named)
            )
            closing += [evidence_id for claim in ending for evidence_id in self._ending(claim, staying)]
        for claim in await base.claims({conflict.stored.id for conflict in replaced}):
            closing += self._ending(claim, staying)
        self.closings = list(batched(sorted(set(closing)), _CLOSINGS_PER_STEP))

    def _ending(self, claim: Claim, staying: set[str]) -> set[str]:
        ending = {item.id_for(claim.id) for item in claim.evidence} - staying
        if ending:
            self.touched.update(claim.entities)
        return ending

    def _claims(self, part: Proposed) -> list[Claim]:
        findings = part.findings
        if self.excluded:
            seen = corrected(part.links, self.seen)
            findings = keeping(
                [claim for claim in findings.claims if self._kept(resolved(claim, seen))], findings
            )
        links = {
            ref: link.model_copy(update={"id": self.merges[link.id]}) if link.id in self.merges else link
            for ref, link in corrected(part.links, self.current).items()
        }
        return [resolved(claim, links) for claim in findings.claims]

    def _kept(self, claim: Claim) -> bool:
        declared = (
            f"types:{claim.object.value}"
            if claim.property in (TYPE, LIKELY_TYPE)
            else f"properties:{claim.property}"
        )
        return self.excluded.isdisjoint((claim.id, declared, *claim.entities))


def _kept_declarations(declarations: list[Declaration], excluded: set[str]) -> list[Declaration]:
    """Adds to `excluded` each declaration that needs an excluded one."""
    while orphans := {item.id for item in declarations if item.needs() & excluded} - excluded:
        excluded |= orphans
    return [item for item in declarations if item.id not in excluded]
