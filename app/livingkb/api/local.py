"""The `Backend` of a KB whose store this process has opened: each call goes straight to its service."""

# Each `Page[…]` that is evaluated builds a class, which a command would wait for.
from __future__ import annotations

from collections.abc import Collection
from typing import IO, BinaryIO

from livingkb.bootstrap import Assembly
from livingkb_contracts.admin.audit import CheckReport
from livingkb_contracts.admin.backup import Export, ExportFormat, Restored, RestoreState
from livingkb_contracts.diffs.edit_requests import EditRequest
from livingkb_contracts.diffs.review import Changes, Decision, Diff, Item, Listing, Page, Receipt, Status
from livingkb_contracts.diffs.sources import (
    FileOptions,
    FilePlace,
    Origin,
    Recognition,
    Reextraction,
    Submission,
)
from livingkb_contracts.gather.fetch import FetchRequest, Watch
from livingkb_contracts.gather.scout import Scouting
from livingkb_contracts.gather.search import Gathering, GatherRequest
from livingkb_contracts.gather.sync import SyncedSource
from livingkb_contracts.knowledge.as_of import AsOf
from livingkb_contracts.knowledge.cards import TopicCard
from livingkb_contracts.knowledge.conflicts import ConflictEntry, ConsensusRequest, ConsensusSuggestion
from livingkb_contracts.knowledge.history import Event, SourceEntry
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.queries.answers import Envelope, PlanQuery, Question
from livingkb_contracts.queries.browse import Found
from livingkb_contracts.queries.feedback import Report, ReportRequest
from livingkb_contracts.queries.gaps import Gap
from livingkb_contracts.queries.retrieval import RetrievalQuery, Retrieved
from livingkb_contracts.queries.structured import Query, QueryResult
from livingkb_contracts.queries.verification import Verification, VerifyRequest


class LocalBackend:
    def __init__(self, assembly: Assembly, actor: str | None = None) -> None:
        self._assembly, self._actor = assembly, actor

    async def ensure_agents(self) -> None:
        await self._assembly.ensure_agents()

    def acting_as(self, actor: str) -> LocalBackend:
        return LocalBackend(self._assembly, actor)

    async def sender(self) -> str:
        return self._actor or self._assembly.console.submissions.actor

    # Questions

    async def ask(self, question: Question, *, discover: bool = True) -> Envelope:
        return await self._assembly.answer.asker.ask(question, discover=discover)

    async def execute_plan(self, query: PlanQuery) -> Envelope:
        return await self._assembly.answer.answerer.query(query)

    async def query(self, query: Query) -> QueryResult:
        return await self._assembly.answer.querier.query(query)

    async def retrieve(self, query: RetrievalQuery) -> Retrieved:
        return await self._assembly.answer.answerer.retrieve(query)

    async def verify(self, request: VerifyRequest) -> Verification:
        return await self._assembly.answer.verifier.verify(request)

    async def search(self, words: str) -> Found:
        return await self._assembly.answer.browser.find(words)

    async def card(self, entity_id: str, as_of: AsOf | None = None) -> TopicCard:
        return await self._assembly.answer.answerer.card(entity_id, as_of)

    async def cards(self, name: str, as_of: AsOf | None = None) -> list[TopicCard]:
        return await self._assembly.answer.answerer.search(name, as_of)

    async def ontology(self) -> Ontology:
        return await self._assembly.answer.answerer.ontology()

    async def gaps(self, offset: int = 0) -> Page[Gap]:
        return await self._assembly.answer.gap_list.gaps(offset)

    async def dismiss_gap(self, gap_id: str) -> None:
        await self._assembly.answer.gap_list.dismiss(gap_id)

    # Proposals

    async def submit(self, submission: Submission) -> Receipt:
        return await self._assembly.console.submissions.acting_as(await self.sender()).submit(submission)

    async def submit_file(
        self, file: BinaryIO, place: FilePlace, origin: Origin, options: FileOptions
    ) -> Receipt:
        return await self._assembly.console.submissions.submit_file(file, place, origin, options)

    async def recognise(
        self, file: BinaryIO, place: FilePlace, origin: Origin, options: FileOptions
    ) -> Recognition:
        return await self._assembly.console.submissions.recognise(file, place, origin, options)

    async def reextract(self, wanted: Reextraction) -> Receipt:
        return await self._assembly.console.reextractions.propose(wanted)

    async def retract(self, source_id: str, reason: str | None = None) -> Receipt:
        return await self._assembly.console.submissions.acting_as(await self.sender()).retract(
            source_id, reason
        )

    async def change_ontology(self, change: Ontology) -> Receipt:
        return await self._assembly.console.submissions.change_ontology(change)

    async def edit(self, request: EditRequest) -> Receipt:
        return await self._assembly.console.editor.acting_as(await self.sender()).propose(request)

    async def suggest_consensus(self, request: ConsensusRequest) -> ConsensusSuggestion:
        return await self._assembly.console.suggester.suggest_consensus(request)

    # Review

    async def diff(self, diff_id: str, wait: float = 0) -> Diff:
        return await self._assembly.console.reviews.diff(diff_id, wait)

    async def diffs(self, statuses: Collection[Status] = (), after: str = "") -> Page[Diff]:
        return await self._assembly.console.reviews.diffs(statuses, after)

    async def items(self, diff_id: str, listing: Listing, page: int = 0) -> Page[Item]:
        return await self._assembly.console.reviews.items(diff_id, listing, page)

    async def changes(self, diff_id: str) -> Changes:
        return await self._assembly.console.reviews.changes(diff_id)

    async def decide(self, diff_id: str, decision: Decision) -> Diff:
        return await self._assembly.console.reviews.decide(diff_id, decision)

    async def retry(self, diff_id: str) -> Diff:
        return await self._assembly.console.reviews.retry(diff_id)

    # History, conflicts and reports

    async def sources(self, start: str = "", after: str = "") -> Page[SourceEntry]:
        return await self._assembly.console.histories.sources(start, after)

    async def history(self, card: str | None = None, after: int = 0) -> Page[Event]:
        return await self._assembly.console.histories.history(card, after)

    async def conflicts(self, after: str = "") -> Page[ConflictEntry]:
        return await self._assembly.console.conflict_list.conflicts(after)

    async def report(self, request: ReportRequest) -> Report:
        return await self._assembly.console.feedback.report(request)

    async def reports(self) -> Page[Report]:
        return await self._assembly.console.feedback.reports()

    async def close_report(self, report_id: str) -> Report:
        return await self._assembly.console.feedback.close(report_id)

    # The web

    async def gather(self, request: GatherRequest) -> Gathering:
        return await self._assembly.gatherer.search.gather(request)

    async def fetch(self, request: FetchRequest) -> Receipt:
        return await self._assembly.gatherer.fetcher.fetch(request)

    async def scout(self, limit: int, *, offline: bool) -> Scouting:
        return await self._assembly.gatherer.scout.scout(limit, offline=offline)

    async def watches(self) -> Page[Watch]:
        return await self._assembly.gatherer.watches.watches()

    async def unwatch(self, source_id: str) -> Watch:
        return await self._assembly.gatherer.watches.unwatch(source_id)

    async def check_watches(self, *, everything: bool) -> Page[Watch]:
        return await self._assembly.gatherer.watches.check(everything=everything)

    # Synced sources

    async def synced_sources(self) -> Page[SyncedSource]:
        return await self._assembly.gatherer.syncs.sources()

    async def synced_source(self, name: str) -> SyncedSource:
        return await self._assembly.gatherer.syncs.source(name)

    async def request_sync(self, name: str, *, reconsider: bool) -> SyncedSource:
        return await self._assembly.gatherer.syncs.request(name, reconsider=reconsider)

    async def ensure_sync(self, name: str) -> None:
        await self._assembly.gatherer.syncs.job(name).run()

    # Audit and backup

    async def check(self) -> CheckReport:
        return await self._assembly.console.auditor.check()

    async def export(self, format: ExportFormat) -> Export:
        return await self._assembly.console.exporter.export(format)

    async def restore(self, file: IO[bytes]) -> Restored:
        return await self._assembly.console.dump_intake.submit(file)

    async def restore_state(self) -> RestoreState:
        return await self._assembly.console.dump_intake.state()
