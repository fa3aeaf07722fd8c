"""The composition root: which agent gets which port. Only commit is handed the graph writer.

Services are imported where they are built, so that a question on the command line loads no agent.
"""

import getpass
import sys
from collections.abc import Collection
from contextlib import AbstractAsyncContextManager
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, get_args

from livingkb_contracts.messages import (
    Accepted,
    Collected,
    Decided,
    Extracted,
    Failed,
    Gather,
    Linked,
    Proposed,
    Submitted,
)
from livingkb_contracts.senders import topic_sender
from livingkb_runtime.bus import Bus
from livingkb_runtime.settings import Settings
from livingkb_store.gate import Gate
from livingkb_store.ledger import Ledger
from livingkb_store.records import Owed
from livingkb_store.snapshot import Graph
from livingkb_store.staging import Staging
from livingkb_store.stores import Store

if TYPE_CHECKING:
    from livingkb.growing import Growth
    from livingkb_answer.agent import Answerer
    from livingkb_answer.browsing import Browser
    from livingkb_answer.gaps import GapList, GapRecorder
    from livingkb_answer.querying import Querier
    from livingkb_console.checking import Checker
    from livingkb_console.conflict_list import ConflictList
    from livingkb_console.desk import Desk
    from livingkb_console.dump_intake import DumpIntake
    from livingkb_console.editing import Editor
    from livingkb_console.exporting import Exporter
    from livingkb_console.histories import Histories
    from livingkb_console.reextracting import Reextractions
    from livingkb_console.reporting import ReportBox
    from livingkb_console.suggesting import Suggester
    from livingkb_runtime.delivery import Stage

Service = Literal["extractor", "linker", "writer", "commit", "answer", "gatherer", "console"]
SERVICES: tuple[Service, ...] = get_args(Service)

_SENDS: dict[Service, tuple[Owed, ...]] = {
    "console": ("parts", "decision"),
    "commit": ("relink", "committed"),
}


class Assembly:
    def __init__(self, store: Store, settings: Settings) -> None:
        # Only a process that traces has imported this, and the import would slow a question's command.
        if "opentelemetry.sdk.trace" in sys.modules:
            from livingkb.store_spans import with_spans

            store = with_spans(store)
        self._writer, self._inspector = store.writer, store.inspector
        self.settings = settings
        # The one that the agents run on, if any run here.
        self.bus: Bus | None = None
        self._records, self.staging = store.records, Staging(store.reader, store.records)
        self._reader, gate = store.reader, Gate(self.staging)
        self.graph = Graph(gate.before(store.reader))
        self.ledger = Ledger(gate.before(store.records))
        self._audited = gate.before(store.inspector)

    @cached_property
    def desk(self) -> "Desk":
        from livingkb_console.desk import Desk

        return Desk(self.graph, self.ledger, self.settings, _local_user())

    @cached_property
    def editor(self) -> "Editor":
        from livingkb_console.editing import Editor

        return Editor(self.desk)

    @cached_property
    def histories(self) -> "Histories":
        from livingkb_console.histories import Histories

        return Histories(self.graph, self.ledger)

    @cached_property
    def checker(self) -> "Checker":
        from livingkb_console.checking import Checker

        return Checker(self.graph.reader, self._audited, self.ledger)

    @cached_property
    def reextractions(self) -> "Reextractions":
        from livingkb_console.reextracting import Reextractions

        return Reextractions(self.desk)

    @cached_property
    def conflict_list(self) -> "ConflictList":
        from livingkb_console.conflict_list import ConflictList

        return ConflictList(self.graph, self.ledger, self.settings)

    @cached_property
    def suggester(self) -> "Suggester":
        from livingkb_console.suggesting import Suggester

        return Suggester(self.desk)

    @cached_property
    def answerer(self) -> "Answerer":
        from livingkb_answer.agent import Answerer

        return Answerer(self.graph, self.settings, self.growth.finder if self.settings.discovery else None)

    @cached_property
    def asker(self) -> "GapRecorder":
        from livingkb_answer.gaps import GapRecorder

        return GapRecorder(self.answerer.ask, self.ledger.records, self.settings)

    @cached_property
    def gap_list(self) -> "GapList":
        from livingkb_answer.gaps import GapList

        return GapList(self.answerer.ask, self.graph, self.ledger.records, self.asker)

    @cached_property
    def browser(self) -> "Browser":
        from livingkb_answer.browsing import Browser

        return Browser(self.graph, self.answerer.statements, self.settings)

    @cached_property
    def report_box(self) -> "ReportBox":
        from livingkb_console.reporting import ReportBox

        return ReportBox(self.desk)

    @cached_property
    def querier(self) -> "Querier":
        from livingkb_answer.querying import Querier

        return Querier(self.graph, self.settings)

    @cached_property
    def exporter(self) -> "Exporter":
        from livingkb_console.exporting import Exporter

        return Exporter(self.graph, self.ledger)

    @cached_property
    def dump_intake(self) -> "DumpIntake":
        from livingkb_console.dump_intake import DumpIntake

        return DumpIntake(self.staging, self.settings)

    @cached_property
    def growth(self) -> "Growth":
        from livingkb.growing import Growth

        # The gaps are looked up late, because the answerer behind them may itself need the gatherer.
        return Growth(
            self.graph,
            self.ledger,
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
        from livingkb_commit.restoring import Restorer
        from livingkb_runtime.latecomers import dropping_late
        from livingkb_runtime.outbox import Outbox
        from livingkb_runtime.running import running

        stages = [dropping_late(stage, self.ledger) for name in services for stage in self._stages(name)]
        owed = [kind for service in services for kind in _SENDS.get(service, ())]
        agents = running(
            bus, stages, Outbox(self.ledger, bus, self.settings, owed) if owed else None, self.settings
        )
        self.bus = bus
        if "commit" in services:
            restorer = Restorer(self.staging, self._reader, self._writer, self._records, self.settings)
            return restorer.beside(agents)
        return agents

    def _stages(self, service: Service) -> list["Stage[Any]"]:
        from livingkb_commit.applying import Committer
        from livingkb_commit.collecting import Collector
        from livingkb_commit.failures import COMMIT_STAGE, FailureRecorder
        from livingkb_commit.policy.rules import read_policy
        from livingkb_commit.purging import Caveats, Purger
        from livingkb_extractor.agent import Extractor
        from livingkb_linker.agent import Linker
        from livingkb_runtime.delivery import Stage
        from livingkb_writer.agent import Writer

        graph, ledger, settings = self.graph, self.ledger, self.settings
        match service:
            case "console":
                return [
                    Stage(
                        topic.replace(Submitted.topic, "intake"),
                        Submitted,
                        self.desk.acting_as(topic_sender(topic)).on_submitted,
                        topic,
                    )
                    for topic in settings.intake_topics
                ]
            case "extractor":
                return [Stage("extractor", Accepted, Extractor(graph, ledger, settings))]
            case "linker":
                return [Stage("linker", Extracted, Linker(graph, settings))]
            case "writer":
                return [Stage("writer", Linked, Writer(graph, settings))]
            case "commit":
                caveats = Caveats(self._inspector, ledger)
                purger = Purger(graph, self._writer, self._inspector, ledger)
                collector = Collector(graph, ledger, read_policy(settings), caveats)
                return [
                    Stage("collector", Proposed, collector),
                    Stage("large-collector", Collected, collector.settle_large),
                    Stage(COMMIT_STAGE, Decided, Committer(graph, self._writer, ledger, settings, purger)),
                    Stage("failures", Failed, FailureRecorder(ledger)),
                ]
            case "gatherer":
                # Built at the first request, which most processes never get.
                return [Stage("gatherer", Gather, lambda message: self.growth.on_request(message))]
            case "answer":
                return []


def _local_user() -> str:
    try:
        return f"user:{getpass.getuser()}"
    except (KeyError, OSError):
        return "user"  # A container may run under an id that has no name.
