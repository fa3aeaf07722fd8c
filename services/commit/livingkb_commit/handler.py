"""kb.decisions in: apply an approved diff exactly once, step by step, from wherever it stopped.

Every step names the revision that it expects to become. If another writer took that number, nothing is
written and the diff is looked at afresh, so replicas and redeliveries cannot apply anything twice.
Only the last step publishes the diff. One that fails before that is taken back by the next.
"""

import math
from datetime import UTC, datetime

from livingkb_commit.failures import COMMIT_STAGE, FailureRecorder
from livingkb_commit.ontology_check import is_outdated
from livingkb_commit.purge.purger import Purger
from livingkb_commit.revalidate import steps_for
from livingkb_commit.steps import Steps
from livingkb_contracts.base import batched
from livingkb_contracts.diffs.review import UNDECIDED
from livingkb_contracts.errors import GuardrailViolation, Unavailable
from livingkb_contracts.knowledge.claims import STATEMENT, Claim, Source
from livingkb_contracts.messages import Committed, Decided, Failed, Message
from livingkb_passages.judge.verdicts import review_judge
from livingkb_planning.edits.undo import note_undoing
from livingkb_planning.packed_sets import PackedSet
from livingkb_runtime.excerpt_encoding import excerpts_of
from livingkb_runtime.settings.model import Settings
from livingkb_store.graph.reader import Head, Revision
from livingkb_store.graph.snapshot import Graph
from livingkb_store.graph.writer import GraphChange, GraphWriter
from livingkb_store.records.blobs import pack
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.lifecycle import Event
from livingkb_store.turns import Turns

_ENTITIES_PER_ANNOUNCEMENT = 2_000
# A transaction rewrites much of each index, so a long diff has few. Memory limits how few.
_TRANSACTIONS, _MOST_STEPS_AT_ONCE = 12, 80


class Committer:
    def __init__(
        self, graph: Graph, writer: GraphWriter, diff_repo: DiffRepository, settings: Settings, purger: Purger
    ) -> None:
        self._purge, self._judge = purger, review_judge(settings)
        self._graph, self._writer, self._diff_repo, self._settings = graph, writer, diff_repo, settings

    async def __call__(self, message: Decided) -> list[Message]:
        await self._commit(message.diff_id)
        return []

    async def _commit(self, diff_id: str) -> None:
        reader = self._graph.reader
        while (record := await self._diff_repo.records.get(diff_id)) and record.status == "approved":
            head = await reader.head()
            last, done = (
                await reader.revision(head.written),
                await reader.revisions_of(diff_id, record.attempt),
            )
            if await reader.head() != head:
                continue
            is_own = last is not None and last in done
            if last and not is_own and not (done and done[-1].last) and await self._clear_away(last):
                continue
            await self._advance(record, head, done)

    async def _clear_away(self, last: Revision) -> bool:
        """Finish the diff that wrote the last revision, or take it back. False if it was done already."""
        other = await self._diff_repo.get(last.diff_id)
        is_under_way = (other.status, other.attempt) == ("approved", last.attempt)
        # A purge erases after its last step.
        if last.last and not (is_under_way and other.kind == "purge"):
            return False
        await (self._finish_for(other) if is_under_way else self._writer.take_back(last))
        return True

    async def _finish_for(self, other: DiffRecord) -> None:
        try:
            await self._commit(other.diff_id)
        except Unavailable:
            raise
        except Exception as error:
            # The fault is the other diff's, and must not fail the one that was only waiting for it.
            failed = Failed(
                diff_id=other.diff_id, attempt=other.attempt, stage=COMMIT_STAGE, reason=str(error)
            )
            await FailureRecorder(self._diff_repo)(failed)

    async def _advance(self, record: DiffRecord, head: Head, done: list[Revision]) -> None:
        source, decision = record.source, record.decision
        if source is None or decision is None:
            raise GuardrailViolation("the diff is marked approved, but has no decision")
        if done and done[-1].last:
            return await self._conclude(record, done, await self._touched(done))
        stored = await self._graph.reader.sources([source.id], head.revision)
        if stored and (stored[0].version > source.version or _is_restricted_since(record, stored[0])):
            return await self._move(record, "overtaken")
        revision = done[0].number - 1 if done else head.revision
        base = await self._graph.snapshot_within(record.audiences, source.id, revision)
        if not done and await is_outdated(record, self._diff_repo, base):
            return await self._move(record, "ontology_narrowed")
        steps = await steps_for(record, decision, self._diff_repo, base, self._judge)
        if steps is None:
            return await self._move(record, "stale")
        await self._supersede_older(source)
        if written := await self._write(record, steps, head.written, done):
            await self._conclude(record, written, steps.touched)
        return None

    async def _write(
        self, record: DiffRecord, steps: Steps, head: int, done: list[Revision]
    ) -> list[Revision] | None:
        """All the diff's revisions, or None if the head moved."""
        written, waiting, turns = list(done), [], Turns()
        at_once = min(1 + len(steps) // _TRANSACTIONS, _MOST_STEPS_AT_ONCE)
        async for opening, closing in steps.from_step(len(done)):
            head += 1
            revision = Revision(
                number=head,
                diff_id=record.diff_id,
                attempt=record.attempt,
                step=len(written),
                steps=len(steps),
                time=datetime.now(UTC).isoformat(timespec="microseconds"),
            )
            excerpts = await excerpts_of(opening.claims, await self._quoted(opening.claims), self._settings)
            after = written[-1] if written else None
            waiting.append(GraphChange(revision, opening, closing, excerpts, after))
            written.append(revision)
            await turns.give_way()
            # Excerpts are too slow to make again. The last step goes alone, so its time is when it is seen.
            if len(waiting) == at_once or excerpts or len(written) >= len(steps) - 1:
                if not await self._writer.apply(*waiting):
                    return None
                waiting.clear()
        return written

    async def _conclude(self, record: DiffRecord, written: list[Revision], touched: PackedSet) -> None:
        """Whatever of this a crash interrupts is done again."""
        last = written[-1]
        if record.kind == "undo":
            await note_undoing(record, written, self._graph.reader, self._diff_repo)
        await self._announce(record, record.known_source, last, touched)
        if record.kind == "purge":
            # After the announcement is drawn up, since that too is rid of the ids that are erased.
            await self._purge(record, last.number)
        await self._diff_repo.advance(
            record.diff_id, "commit", revision=last.number, error=None, rejection=None
        )

    async def _quoted(self, claims: list[Claim]) -> dict[str, Source]:
        """The sources of the statements among the claims."""
        statements = (claim for claim in claims if claim.property == STATEMENT)
        versions = {item.source_id: item.version for claim in statements for item in claim.evidence}
        return {
            key: (await self._diff_repo.version(key, version)).known_source
            for key, version in versions.items()
        }

    async def _touched(self, revisions: list[Revision]) -> PackedSet:
        touched = PackedSet()
        for revision in revisions:
            delta = await self._graph.reader.delta(revision.number)
            claims = (*delta.opened.claims, *delta.closed.claims)
            touched.update({entity for claim in claims for entity in claim.entities})
        return touched

    async def _supersede_older(self, source: Source) -> None:
        async for other in self._diff_repo.all(UNDECIDED, source.id):
            # A purge that failed while erasing has to be retried, whatever has come since.
            if (other.version or 0) < source.version and not (other.kind == "purge" and other.decision):
                await self._diff_repo.advance(other.diff_id, "supersede")

    async def _announce(self, record: DiffRecord, source: Source, last: Revision, touched: PackedSet) -> None:
        pages = batched(touched, _ENTITIES_PER_ANNOUNCEMENT) if touched else iter([[]])
        announcements = (
            Committed(
                diff_id=record.diff_id,
                source_id=source.id,
                revision=last.number,
                entity_ids=sorted(entity_ids),
                page=number,
                pages=math.ceil(len(touched) / _ENTITIES_PER_ANNOUNCEMENT) or 1,
            )
            for number, entity_ids in enumerate(pages, start=1)
        )
        await self._diff_repo.announcements(record.diff_id).fill(map(pack, announcements))

    async def _move(self, record: DiffRecord, event: Event) -> None:
        await self._diff_repo.advance(record.diff_id, event, attempt=record.attempt)


def _is_restricted_since(record: DiffRecord, stored: Source) -> bool:
    """The diff would take away an audience of which neither its sender nor its reviewer knew."""
    return stored.audience is not None and stored.audience not in record.audiences
