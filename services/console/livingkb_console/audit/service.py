"""One check: every commit up to a pinned revision, what the store can see by itself, and every record."""

import asyncio
from dataclasses import dataclass, field
from typing import get_args

from livingkb_console.audit.commits.history import Commits
from livingkb_console.audit.indexes import Indexes
from livingkb_console.audit.namesakes import wrongly_joined
from livingkb_console.audit.records import Purges, RecordCheck
from livingkb_console.audit.tally import MOST_LISTED, NOWHERE, AuditPlace, AuditTally
from livingkb_contracts.admin.audit import CheckReport
from livingkb_contracts.errors import Unavailable
from livingkb_contracts.ontology.model import default_ontology
from livingkb_contracts.ontology.validation import check_ontology
from livingkb_store.graph.inspector import Flaw, Inspector
from livingkb_store.graph.reader import GraphReader, Head
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.records.diffs import DiffRepository

_ATTEMPTS = 3


@dataclass(frozen=True)
class Auditor:
    reader: GraphReader
    inspector: Inspector
    diff_repo: DiffRepository
    # A check reads everything, so several at once would only starve the questions.
    _alone: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def check(self) -> CheckReport:
        async with self._alone:
            for _ in range(_ATTEMPTS):
                head = await self.reader.head()
                report = await self._check(head)
                # Commits only add to history. A purge takes from it, and what was read may not fit together.
                if (await self.reader.head()).erasures == head.erasures:
                    return report
        raise Unavailable("sources kept being purged during the check: check again when that is over")

    async def _check(self, head: Head) -> CheckReport:
        tally, purges = AuditTally(), Purges()
        with tally.reading(NOWHERE):
            await purges.read(self.diff_repo, self.reader)
        indexes = Indexes(self.reader, self.inspector, tally)
        snapshot = await self._snapshot(head, tally)
        await Commits(snapshot, self.inspector, self.diff_repo, indexes, purges, tally).check(head)
        with tally.reading(NOWHERE):
            await indexes.find_stray_keys(head.revision)
        for flaw in get_args(Flaw):
            await self._look_for(flaw, head, tally)
        with tally.reading(NOWHERE):
            await RecordCheck(self.reader, self.inspector, self.diff_repo, purges, tally).check()
        with tally.reading(NOWHERE):
            tally.advice += await wrongly_joined(snapshot)
        return tally.report(head.revision)

    async def _snapshot(self, head: Head, tally: AuditTally) -> Snapshot:
        revision, ontology = head.revision, default_ontology()
        with tally.reading(AuditPlace(revision=revision), "ontology_unsound"):
            # Read afresh, and not from what this process remembers.
            ontology = ontology.with_declarations(await self.reader.declarations(revision))
            check_ontology(ontology)
        return Snapshot(self.reader, revision, ontology)

    async def _look_for(self, flaw: Flaw, head: Head, tally: AuditTally) -> None:
        total, ids = await self.inspector.flawed(flaw, MOST_LISTED)
        if ids and await self.reader.head() != head:
            # A long read from Neo4j can see half of a commit. Only what lasts is a flaw.
            total, again = await self.inspector.flawed(flaw, MOST_LISTED)
            ids = [each for each in again if each in ids]
        for each in ids:
            tally.found(flaw, item=each)
        if ids:
            tally.found_more(flaw, total - len(ids))
