"""The composition root: which agent gets which port. Only commit is handed the graph writer.

Services are imported where they are built, so that a question on the command line loads no agent.
"""

import getpass
import sys
from collections.abc import Collection
from contextlib import AbstractAsyncContextManager
from functools import cached_property
from typing import TYPE_CHECKING

from livingkb.stages import SENDS, Service, stages_of
from livingkb_runtime.bus.port import Bus
from livingkb_runtime.settings.model import Settings
from livingkb_store.backup.restore_guard import RestoreGuard
from livingkb_store.backup.staging import Staging
from livingkb_store.graph.snapshot import Graph
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.stores import Store

if TYPE_CHECKING:
    from livingkb.bootstrap_gatherer import Growth
    from livingkb_answer.browse.service import Browser
    from livingkb_answer.execute.structured_query import Querier
    from livingkb_answer.gaps import GapList, GapRecorder
    from livingkb_answer.handler import Answerer
    from livingkb_console.audit import Auditor
    from livingkb_console.backup.export import Exporter
    from livingkb_console.backup.restore import DumpIntake
    from livingkb_console.conflicts.consensus import Suggester
    from livingkb_console.conflicts.service import ConflictList
    from livingkb_console.edits.service import Editor
    from livingkb_console.feedback.service import Feedback
    from livingkb_console.history.service import Histories
    from livingkb_console.review.service import Desk
    from livingkb_console.sources.reextract import Reextractions


class Assembly:
    def __init__(self, store: Store, settings: Settings) -> None:
        # Only a process that traces has imported this, and the import would slow a question's command.
        if "opentelemetry.sdk.trace" in sys.modules:
            from livingkb.store_tracing import with_spans

            store = with_spans(store)
        self.writer, self.inspector = store.writer, store.inspector
        self.settings = settings
        # The one that the agents run on, if any run here.
        self.bus: Bus | None = None
        self._records, self.staging = store.records, Staging(store.reader, store.records)
        self._reader, gate = store.reader, RestoreGuard(self.staging)
        self.graph = Graph(gate.before(store.reader))
        self.diff_repo = DiffRepository(gate.before(store.records))
        self._audited = gate.before(store.inspector)

    @cached_property
    def desk(self) -> "Desk":
        from livingkb_console.review.service import Desk

        return Desk(self.graph, self.diff_repo, self.settings, _local_user())

    @cached_property
    def editor(self) -> "Editor":
        from livingkb_console.edits.service import Editor

        return Editor(self.desk)

    @cached_property
    def histories(self) -> "Histories":
        from livingkb_console.history.service import Histories

        return Histories(self.graph, self.diff_repo)

    @cached_property
    def checker(self) -> "Auditor":
        from livingkb_console.audit import Auditor

        return Auditor(self.graph.reader, self._audited, self.diff_repo)

    @cached_property
    def reextractions(self) -> "Reextractions":
        from livingkb_console.sources.reextract import Reextractions

        return Reextractions(self.desk)

    @cached_property
    def conflict_list(self) -> "ConflictList":
        from livingkb_console.conflicts.service import ConflictList

        return ConflictList(self.graph, self.diff_repo, self.settings)

    @cached_property
    def suggester(self) -> "Suggester":
        from livingkb_console.conflicts.consensus import Suggester

        return Suggester(self.desk)

    @cached_property
    def answerer(self) -> "Answerer":
        from livingkb_answer.handler import Answerer

        return Answerer(self.graph, self.settings, self.growth.finder if self.settings.discovery else None)

    @cached_property
    def asker(self) -> "GapRecorder":
        from livingkb_answer.gaps import GapRecorder

        return GapRecorder(self.answerer.ask, self.diff_repo.records, self.settings)

    @cached_property
    def gap_list(self) -> "GapList":
        from livingkb_answer.gaps import GapList

        return GapList(self.answerer.ask, self.graph, self.diff_repo.records, self.asker)

    @cached_property
    def browser(self) -> "Browser":
        from livingkb_answer.browse.service import Browser

        return Browser(self.graph, self.answerer.statements, self.settings)

    @cached_property
    def feedback(self) -> "Feedback":
        from livingkb_console.feedback.service import Feedback

        return Feedback(self.desk)

    @cached_property
    def querier(self) -> "Querier":
        from livingkb_answer.execute.structured_query import Querier

        return Querier(self.graph, self.settings)

    @cached_property
    def exporter(self) -> "Exporter":
        from livingkb_console.backup.export import Exporter

        return Exporter(self.graph, self.diff_repo)

    @cached_property
    def dump_intake(self) -> "DumpIntake":
        from livingkb_console.backup.restore import DumpIntake

        return DumpIntake(self.staging, self.settings)

    @cached_property
    def growth(self) -> "Growth":
        from livingkb.bootstrap_gatherer import Growth

        # The gaps are looked up late, because the answerer behind them may itself need the gatherer.
        return Growth(
            self.graph,
            self.diff_repo,
            self.settings,
            lambda at: self.gap_list.gaps(at),
            self.tend,
            _local_user(),
        )

    async def tend(self) -> None:
        """See that the agents run. Here, that is up to whoever calls `agents`."""

    async def aclose(self) -> None:
        """To be called while the store is still open."""
        if "asker" in vars(self):
            await self.asker.aclose()

    def agents(self, services: Collection[Service], bus: Bus) -> AbstractAsyncContextManager[None]:
        from livingkb_commit.restore import Restorer
        from livingkb_runtime.bus.outbox import Outbox
        from livingkb_runtime.bus.purge_filter import dropping_late
        from livingkb_runtime.bus.runner import running

        stages = [
            dropping_late(stage, self.diff_repo) for name in services for stage in stages_of(name, self)
        ]
        owed = [kind for service in services for kind in SENDS.get(service, ())]
        agents = running(
            bus, stages, Outbox(self.diff_repo, bus, self.settings, owed) if owed else None, self.settings
        )
        self.bus = bus
        if "commit" in services:
            restorer = Restorer(self.staging, self._reader, self.writer, self._records, self.settings)
            return restorer.beside(agents)
        return agents


def _local_user() -> str:
    try:
        return f"user:{getpass.getuser()}"
    except (KeyError, OSError):
        return "user"  # A container may run under an id that has no name.
