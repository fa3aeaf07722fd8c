"""kb.proposed in: keep each part, and when all are in, put the diff up for review."""

from dataclasses import dataclass
from typing import Any

from livingkb_commit.policy.evaluate import PolicyOutcome, judge
from livingkb_commit.policy.rules import Policy
from livingkb_commit.purge import PurgeWarnings, forget_if_cut_short
from livingkb_contracts.diffs.review import Review
from livingkb_contracts.errors import GuardrailViolation
from livingkb_contracts.knowledge.claims import Source
from livingkb_contracts.messages import PARTS_IN_FLIGHT, Collected, Message, Proposed
from livingkb_knowledge.render.ontology import declaration_views
from livingkb_planning.plan import effects_if_sound, make_plan
from livingkb_planning.review_items import ReviewItems
from livingkb_store.graph.snapshot import Graph, Snapshot
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.port import DiffRecord
from livingkb_writer.earlier_choices import with_earlier_choices
from livingkb_writer.summary import DiffTally

_BACK = "The source was retracted, and this brings it back."
_LOSER = (
    "The side that loses a conflict takes its quoted sentence out of every answer. "
    "The rest of that passage stays."
)


@dataclass(frozen=True)
class Collector:
    graph: Graph
    diff_repo: DiffRepository
    policy: Policy
    caveats: PurgeWarnings

    async def __call__(self, message: Proposed) -> list[Message]:
        record = await self.diff_repo.records.get(message.diff_id)
        if record and _awaits(record, message.attempt) and message.part < record.parts:
            if message.source != record.source:
                raise GuardrailViolation("the part names another source than its diff does")
            parts = self.diff_repo.proposals(record.diff_id, record.attempt)
            await parts.put(message.part, message)
            is_whole = await parts.count() == record.parts
            is_large = record.parts > PARTS_IN_FLIGHT
            digest = await self._settle(record, message.source) if is_whole and not is_large else None
            await forget_if_cut_short(record, digest, self.diff_repo)
            if is_whole and is_large:
                return [Collected(diff_id=record.diff_id, attempt=record.attempt)]
        return []

    async def settle_large(self, message: Collected) -> list[Message]:
        record = await self.diff_repo.records.get(message.diff_id)
        parts = self.diff_repo.proposals(message.diff_id, message.attempt)
        if record and _awaits(record, message.attempt) and await parts.count() == record.parts:
            await forget_if_cut_short(record, await self._settle(record, record.known_source), self.diff_repo)
        return []

    async def _settle(self, record: DiffRecord, source: Source) -> str:
        """Returns the digest under which it shelved the review."""
        # Before the graph is read: a version that commits in between is then seen in one or the other.
        unsettled = self.diff_repo.all(("received", "pending", "approved", "failed"), source.id)
        overtakes = [other async for other in unsettled if (other.version or 0) < source.version]
        snapshot = await self.graph.snapshot()
        before = next(iter(await snapshot.reader.sources([source.id], snapshot.revision)), None)
        tally = await self._tally(record, before, snapshot)
        # Each of these is reason enough for a review, even if no claim changes.
        changes = [_overtaking(other, record) for other in overtakes]
        if record.kind == "purge":
            changes += await self.caveats.of(source, snapshot)
        if (
            before
            and (tally.plan.links or tally.review_items.entity_ids)
            and before.model_copy(update={"version": source.version}) != source
        ):
            was_out = (await self.diff_repo.version(before.id, before.version)).kind in (
                "retraction",
                "purge",
            )
            changes.append(_BACK if was_out else "The source's title, URL, authors or year changes.")
        status = "pending" if tally.needs_review() or changes else "unchanged"
        verdict = PolicyOutcome()
        if status == "pending":
            verdict = await judge(self.policy, record, tally, self.diff_repo)
        review = await _review(tally, [*changes, *verdict.notes], source, snapshot)
        review = await with_earlier_choices(review, record, tally.plan, self.diff_repo)
        digest = tally.digest(review)
        await self.diff_repo.review(record.diff_id, digest).put(0, review)
        await self.diff_repo.corrections(record.diff_id, digest).put(0, tally.corrections(snapshot.revision))
        await self.diff_repo.withdrawn(record.diff_id, digest).fill(tally.withdrawn_pages)
        await self.diff_repo.restored(record.diff_id, digest).fill(tally.restored_pages)
        settled: dict[str, Any] = {"status": status, "digest": digest, "counts": tally.counts(), "owed": None}
        settled |= verdict.fields(record, digest)
        await self.diff_repo.update(
            record.diff_id, lambda now: settled if _awaits(now, record.attempt) else None
        )
        return digest

    async def _tally(self, record: DiffRecord, before: Source | None, snapshot: Snapshot) -> DiffTally:
        decisions = record.decisions.values()
        answers = {key: choice for made in decisions for key, choice in made.resolutions.items()}
        plan = await make_plan(record, self.diff_repo, snapshot, answers)
        tally = DiffTally(
            plan, ReviewItems(plan, snapshot), snapshot, await self._quarantined_before(record, before)
        )
        async for part in self.diff_repo.proposals(record.diff_id, record.attempt):
            await tally.add(part, record.corrected_values())
        await tally.review_items.finish()
        await tally.compare(record.known_source.id)
        if plan.work:
            await tally.add_work(plan.work)
        return tally

    async def _quarantined_before(self, record: DiffRecord, before: Source | None) -> set[str]:
        if before is None or record.reconsider:
            return set()
        ids = await self._quarantined(record)
        return ids and ids & await self._quarantined(await self.diff_repo.version(before.id, before.version))

    async def _quarantined(self, record: DiffRecord) -> set[str]:
        parts = self.diff_repo.proposals(record.diff_id, record.attempt)
        return {item.id async for part in parts for item in part.findings.quarantined}


async def _review(tally: DiffTally, changes: list[str], source: Source, snapshot: Snapshot) -> Review:
    plan, review_items = tally.plan, tally.review_items
    notes = [*tally.notes, *review_items.notes, *changes]
    if plan.declarations:
        notes += await effects_if_sound(plan.declarations, source.id, snapshot)
    if tally.hidden - plan.past_rulings.corrected - plan.past_rulings.withdrawals.gone:
        notes.append(
            "What was turned down or quarantined in earlier versions is left out. "
            "`livingkb reextract SOURCE --reconsider` shows it again."
        )
    sides = (side for conflict in review_items.conflicts for side in (conflict.proposed, conflict.stored))
    if any(quote.start is not None for side in sides for quote in side.evidence):
        notes.append(_LOSER)
    pinned = [str(item.fields.get("to")) for item in plan.declarations if item.section == "pins"]
    return Review(
        conflicts=review_items.conflicts,
        link_questions=review_items.questions,
        declarations=declaration_views(plan.declarations, snapshot.ontology, await snapshot.claims(pinned)),
        notes=notes,
    )


def _overtaking(older: DiffRecord, record: DiffRecord) -> str:
    if older.kind == "purge" and record.kind != "purge":
        return f"Settle the purge {older.diff_id} first: approving this supersedes it, and nothing is erased."
    return f"This replaces the whole of version {older.version}, which is not settled yet."


def _awaits(record: DiffRecord, attempt: int) -> bool:
    return record.status == "received" and record.attempt == attempt
