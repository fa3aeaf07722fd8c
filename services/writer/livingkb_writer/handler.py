"""kb.linked in, kb.proposed out: build the diff that a reviewer will see.

`parts` holds each part to the ontology. The plan says what the diff does to the graph, `summary` counts that
and finds what it withdraws, and `review` has its conflicts, link questions and notes.
"""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from functools import partial

from livingkb_contracts.admin.audiences import holding
from livingkb_contracts.diffs.proposals import LinkedPart
from livingkb_contracts.diffs.review import OPEN
from livingkb_contracts.guardrails import validate_linker_output
from livingkb_contracts.knowledge.claims import Source
from livingkb_contracts.limits import Limits
from livingkb_contracts.messages import Linked, LinkedLarge, Message, Proposed
from livingkb_passages.index.follower import Follower
from livingkb_passages.judge.verdicts import Judge
from livingkb_planning.plan import Plan, Planner, replan
from livingkb_planning.preview.passage_conflicts import PassageConflicts
from livingkb_planning.review_items import ReviewItems
from livingkb_store.graph.snapshot import Graph, Snapshot
from livingkb_store.records.blobs import PAGES_PER_WRITE, pack
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.tombstones import Tombstones
from livingkb_store.records.workspace import BuiltDiff, Resolution, Workspace, while_awaited
from livingkb_store.turns import Turns
from livingkb_writer.earlier_choices import with_earlier_choices
from livingkb_writer.parts import Proposer
from livingkb_writer.purge_warnings import PurgeWarnings
from livingkb_writer.review import overtaking, review_of
from livingkb_writer.summary import DiffTally

_BACK = "The source was retracted, and this brings it back."
_OTHER_ROWS = "Some rows are repeated more or less often than before, which changes counts of them."
_OTHER_ORDER = "The rows are in another order, which changes what is first, last or next."


@dataclass(frozen=True)
class Writer:
    graph: Graph
    diff_repo: DiffRepository
    purge_warnings: PurgeWarnings
    limits: Limits
    # Without one, passages are not compared.
    judge: Judge | None
    follower: Follower = field(default_factory=Follower)

    async def __call__(self, message: Linked | LinkedLarge) -> list[Message]:
        return await while_awaited(message, self.diff_repo, self._write)

    async def _write(self, record: DiffRecord, workspace: Workspace) -> list[Message]:
        if not await workspace.resolution.has(0):
            return []
        if not await workspace.proposal.has(0):
            proposal = await self._build(record, workspace)
            await workspace.proposal.put(0, proposal)
            await Tombstones(self.diff_repo).forget_if_cut_short(record, proposal.digest)
        return [Proposed(diff_id=record.diff_id, attempt=record.attempt)]

    async def _build(self, record: DiffRecord, workspace: Workspace) -> BuiltDiff:
        source, diff_repo = record.known_source, self.diff_repo
        # Before the graph is read: a version that commits in between is then seen in one or the other.
        unsettled = diff_repo.all(OPEN, source.id)
        overtakes = [other async for other in unsettled if (other.version or 0) < source.version]
        snapshot = await self.graph.snapshot_within(record.audiences, record.known_source.id)
        before = next(iter(await snapshot.reader.sources([source.id], snapshot.revision)), None)
        plan = await self._plan(record, workspace, snapshot)
        tally = await self._tally(record, plan, before, snapshot)
        # Each of these is reason enough for a review, even if no claim changes.
        changes = [overtaking(other, record) for other in overtakes]
        changes += await self._source_changes(record, before, tally, snapshot)
        review = await review_of(tally, changes, source, snapshot)
        review = await with_earlier_choices(review, record, plan, diff_repo)
        digest = tally.digest(review)
        await diff_repo.review(record.diff_id, digest).put(0, review)
        await diff_repo.adjustments(record.diff_id, digest).put(0, tally.adjustments(snapshot.revision))
        await diff_repo.withdrawn(record.diff_id, digest).fill(tally.withdrawn_pages)
        await diff_repo.restored(record.diff_id, digest).fill(tally.restored_pages)
        return BuiltDiff(
            digest=digest,
            counts=tally.counts(),
            needs_review=tally.needs_review() or bool(changes),
            ended=len(tally.review_items.endings.ended),
        )

    async def _plan(self, record: DiffRecord, workspace: Workspace, snapshot: Snapshot) -> Plan:
        """Stores the parts as they are proposed. The linker's links stand if nothing has come between."""
        parts, resolution = (
            self.diff_repo.proposals(record.diff_id, record.attempt),
            await workspace.resolution.get(0),
        )
        was_begun, planner = await parts.count(), Planner(record, self.diff_repo, snapshot)
        proposer, waiting = Proposer(snapshot, self.limits), {}
        async for linked in _linked_parts(record, workspace, resolution):
            part = await proposer.proposed(validate_linker_output(linked, self.limits))
            planner.add(part.findings)
            waiting[part.part] = pack(part)
            if len(waiting) == PAGES_PER_WRITE or part.part == record.parts - 1:
                await parts.put_packed(waiting)
                await Tombstones(self.diff_repo).forget_if_cut_short(record, None)
                waiting.clear()
        if was_begun or record.corrected or resolution.revision != snapshot.revision:
            return await replan(record, self.diff_repo, snapshot, record.earlier_answers)
        return await planner.plan(resolution, record.earlier_answers)

    async def _tally(
        self, record: DiffRecord, plan: Plan, before: Source | None, snapshot: Snapshot
    ) -> DiffTally:
        index = partial(self.follower.index_at, snapshot)
        passages = PassageConflicts(record.known_source, snapshot, index, self.judge) if self.judge else None
        tally = DiffTally(
            plan,
            ReviewItems(plan, snapshot, passages),
            snapshot,
            await self._quarantined_before(record, before),
            bool(await snapshot.reader.claim_ids_from(record.known_source.id, snapshot.revision, "", 1)),
        )
        async for part in self.diff_repo.proposals(record.diff_id, record.attempt):
            await tally.add(part, record.corrected_values())
        await tally.review_items.finish()
        await tally.compare(record.known_source.id)
        if plan.work:
            await tally.add_work(plan.work)
        return tally

    async def _source_changes(
        self, record: DiffRecord, before: Source | None, tally: DiffTally, snapshot: Snapshot
    ) -> list[str]:
        source = record.known_source
        notes = await self._purge_notes(record, snapshot) if record.kind == "purge" else []
        if before and before.audience != source.audience:
            old, new = (
                f'the audience "{each.audience}"' if each.audience else "everyone"
                for each in (before, source)
            )
            notes.append(f"The source was for {old}, and will be for {new}.")
        if tally.repeats_other_rows():
            notes.append(_OTHER_ROWS)
        elif tally.moves_rows():
            notes.append(_OTHER_ORDER)
        says_something = tally.plan.links or tally.review_items.entity_ids
        alike = {"version": source.version, "audience": source.audience}
        if before and says_something and before.model_copy(update=alike) != source:
            was_out = (await self.diff_repo.version(before.id, before.version)).kind in (
                "retraction",
                "purge",
            )
            notes.append(_BACK if was_out else "The source's title, URL, authors or year changes.")
        return notes

    async def _purge_notes(self, record: DiffRecord, snapshot: Snapshot) -> list[str]:
        """They draw on other diffs, and so only on those that this one's reviewers see."""
        public = await self.graph.snapshot_within((), as_of=snapshot.revision)
        with holding(record.audiences):
            return await self.purge_warnings.of(record.known_source, snapshot, public)

    async def _quarantined_before(self, record: DiffRecord, before: Source | None) -> set[str]:
        if before is None or record.reconsider:
            return set()
        ids = await self._quarantined(record)
        return ids and ids & await self._quarantined(await self.diff_repo.version(before.id, before.version))

    async def _quarantined(self, record: DiffRecord) -> set[str]:
        parts = self.diff_repo.proposals(record.diff_id, record.attempt)
        return {item.id async for part in parts for item in part.findings.quarantined}


async def _linked_parts(
    record: DiffRecord, workspace: Workspace, resolution: Resolution
) -> AsyncIterator[LinkedPart]:
    own_links, turns = workspace.part_links(resolution.revision), Turns()
    for number in range(record.parts):
        part = await workspace.extracted.get(number)
        refs = [mention.id for mention in part.findings.entities]
        links = {ref: resolution.given[ref][0] for ref in refs if ref in resolution.given}
        if len(links) < len(refs):
            links |= (await own_links.get(number)).links
        yield LinkedPart(**part.address(), findings=part.findings, links=links)
        await turns.give_way()
