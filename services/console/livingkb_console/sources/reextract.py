"""Reading a source again: the stored parts of its version in force become its next version."""

from dataclasses import dataclass, replace
from typing import Self

from livingkb_contracts.admin.audiences import EVERYONE
from livingkb_contracts.diffs.review import UNDER_WAY, Receipt
from livingkb_contracts.diffs.sources import Reextraction
from livingkb_contracts.errors import NotFound, WrongState
from livingkb_contracts.knowledge.claims import Source
from livingkb_intake.submit import take_again, take_for
from livingkb_runtime.telemetry.tracing import span
from livingkb_store.graph.snapshot import Graph
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository


@dataclass(frozen=True)
class Reextractions:
    graph: Graph
    diff_repo: DiffRepository
    actor: str

    def acting_as(self, actor: str) -> Self:
        return replace(self, actor=actor)

    async def propose(self, wanted: Reextraction) -> Receipt:
        with span("reextract"):
            receipt = None
            while receipt is None:
                receipt = await self._try(wanted)
            return receipt

    async def _try(self, wanted: Reextraction) -> Receipt | None:
        """None if another version was submitted meanwhile."""
        diff_repo, reader = self.diff_repo, self.graph.reader
        latest = await diff_repo.records.latest(wanted.source_id)
        if latest is None:
            raise NotFound(f'there is no source "{wanted.source_id[:200]}"')
        # Before the graph is read: a version that commits in between is then seen in one or the other.
        unsettled = [record async for record in diff_repo.all((*UNDER_WAY, "failed"), wanted.source_id)]
        head = await reader.head()
        source, stored = await self._in_force(wanted.source_id, head.revision)
        if wanted.audience and wanted.audience != (source.audience or EVERYONE):
            return await self._for_audience(wanted.audience, source, stored, unsettled)
        _refuse_to_overtake(source, unsettled)
        fresh = DiffRecord(
            diff_id="",
            submitted_by=self.actor,
            reason=f"Version {source.version} is read again.",
            reconsider=wanted.reconsider,
            reextracted_for=head.ontology_revision,
            content_id=stored.content_id,
            parts=stored.parts,
            options=stored.options,
            given_title=stored.given_title,
        )
        if latest.status in UNDER_WAY and _task(latest) == _task(fresh):
            return Receipt(source_id=source.id, diff_id=latest.diff_id)
        return await take_again(fresh, source, latest, diff_repo)

    async def _for_audience(
        self, audience: str, source: Source, stored: DiffRecord, unsettled: list[DiffRecord]
    ) -> Receipt:
        """A waiting version that is for that audience already, such as this one sent before, stands."""
        for record in unsettled:
            if record.status in UNDER_WAY and (record.known_source.audience or EVERYONE) == audience:
                return Receipt(source_id=source.id, diff_id=record.diff_id)
        _refuse_to_overtake(source, unsettled)
        return await take_for(audience, stored, self.diff_repo, self.actor)

    async def _in_force(self, source_id: str, revision: int) -> tuple[Source, DiffRecord]:
        for source in await self.graph.reader.sources([source_id], revision):
            record = await self.diff_repo.version(source.id, source.version)
            if record.kind == "source" and not (record.undone_by or record.purged):
                return source, record
        raise WrongState(
            f'"{source_id[:200]}" has no ingested version in force; '
            "only one that is approved, and not retracted, undone or purged, can be read again"
        )


def _refuse_to_overtake(in_force: Source, unsettled: list[DiffRecord]) -> None:
    """Approving the re-extraction would supersede a newer submission, which would then be lost."""
    for record in unsettled:
        if (record.version or 0) > in_force.version and record.reextracted_for is None:
            advice = (
                "retry it, or ingest the source again"
                if record.status == "failed"
                else "approve or reject it first"
            )
            raise WrongState(
                f"the source has a newer diff, {record.diff_id}, that is {record.status}; {advice}"
            )


def _task(record: DiffRecord) -> tuple[object, ...]:
    return record.content_id, record.reextracted_for, record.reconsider
