"""What the Python API needs of a KB. `local.py` does it in this process, and `remote.py` over HTTP."""

# Each `Page[…]` that is evaluated builds a class, which a command would wait for.
from __future__ import annotations

from collections.abc import Collection
from typing import IO, BinaryIO, Protocol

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


class Backend(Protocol):
    """One method for each route of the HTTP API. None waits for the agents, and a list comes by the page."""

    async def ensure_agents(self) -> None:
        """See that something is at work on the diffs that were submitted or approved."""

    def acting_as(self, actor: str) -> Backend:
        """One whose submissions, retractions and edits are from `actor`. A server goes by the key instead."""

    async def sender(self) -> str:
        """Whom those are recorded as from."""

    # Questions

    async def ask(self, question: Question, *, discover: bool = True) -> Envelope: ...

    async def execute_plan(self, query: PlanQuery) -> Envelope: ...

    async def query(self, query: Query) -> QueryResult: ...

    async def retrieve(self, query: RetrievalQuery) -> Retrieved: ...

    async def verify(self, request: VerifyRequest) -> Verification: ...

    async def search(self, words: str) -> Found: ...

    async def card(self, entity_id: str, as_of: AsOf | None = None) -> TopicCard: ...

    async def cards(self, name: str, as_of: AsOf | None = None) -> list[TopicCard]: ...

    async def ontology(self) -> Ontology: ...

    async def gaps(self, offset: int = 0) -> Page[Gap]: ...

    async def dismiss_gap(self, gap_id: str) -> None: ...

    # Proposals

    async def submit(self, submission: Submission) -> Receipt: ...

    async def submit_file(
        self, file: BinaryIO, place: FilePlace, origin: Origin, options: FileOptions
    ) -> Receipt: ...

    async def recognise(
        self, file: BinaryIO, place: FilePlace, origin: Origin, options: FileOptions
    ) -> Recognition: ...

    async def reextract(self, wanted: Reextraction) -> Receipt: ...

    async def retract(self, source_id: str, reason: str | None = None) -> Receipt: ...

    async def change_ontology(self, change: Ontology) -> Receipt: ...

    async def edit(self, request: EditRequest) -> Receipt: ...

    async def suggest_consensus(self, request: ConsensusRequest) -> ConsensusSuggestion: ...

    # Review

    async def diff(self, diff_id: str, wait: float = 0) -> Diff: ...

    async def diffs(self, statuses: Collection[Status] = (), after: str = "") -> Page[Diff]: ...

    async def items(self, diff_id: str, listing: Listing, page: int = 0) -> Page[Item]: ...

    async def changes(self, diff_id: str) -> Changes: ...

    async def decide(self, diff_id: str, decision: Decision) -> Diff: ...

    async def retry(self, diff_id: str) -> Diff: ...

    # History, conflicts and reports

    async def sources(self, start: str = "", after: str = "") -> Page[SourceEntry]: ...

    async def history(self, card: str | None = None, after: int = 0) -> Page[Event]: ...

    async def conflicts(self, after: str = "") -> Page[ConflictEntry]: ...

    async def report(self, request: ReportRequest) -> Report: ...

    async def reports(self) -> Page[Report]: ...

    async def close_report(self, report_id: str) -> Report: ...

    # The web

    async def gather(self, request: GatherRequest) -> Gathering: ...

    async def fetch(self, request: FetchRequest) -> Receipt: ...

    async def scout(self, limit: int, *, offline: bool) -> Scouting: ...

    async def watches(self) -> Page[Watch]: ...

    async def unwatch(self, source_id: str) -> Watch: ...

    async def check_watches(self, *, everything: bool) -> Page[Watch]: ...

    # Synced sources

    async def synced_sources(self) -> Page[SyncedSource]: ...

    async def synced_source(self, name: str) -> SyncedSource: ...

    async def request_sync(self, name: str, *, reconsider: bool) -> SyncedSource: ...

    async def ensure_sync(self, name: str) -> None:
        """See that something makes the run that was asked for."""

    # Audit and backup

    async def check(self) -> CheckReport: ...

    async def export(self, format: ExportFormat) -> Export: ...

    async def restore(self, file: IO[bytes]) -> Restored: ...

    async def restore_state(self) -> RestoreState: ...
