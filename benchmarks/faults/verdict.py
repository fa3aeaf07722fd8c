"""Whether a KB that has suffered holds what one that has not would."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

import livingkb
from benchmarks.faults.load import Load
from benchmarks.faults.sources import Body
from benchmarks.faults.syncing import SOURCES
from benchmarks.rigs import Rig
from livingkb.api.local import LocalBackend
from livingkb.bootstrap import Assembly
from livingkb_contracts.knowledge.history import Event
from livingkb_runtime.bus.dead_letters import DeadLetters
from livingkb_store.graph.snapshot import Graph
from livingkb_store.sqlite import open_sqlite
from livingkb_store.stores import Store


@dataclass(frozen=True)
class Verdict:
    dealt: Counter[str]
    statuses: Counter[str]
    # Of the diffs, how many had settled by the last blow.
    settled_meanwhile: int
    evidence: int
    catalogues_read: int
    faults: list[str]

    def __str__(self) -> str:
        lines = [
            f"{count:>6,}  {name}" for name, count in (*sorted(self.dealt.items()), *self.statuses.items())
        ]
        lines += [f"{self.settled_meanwhile:>6,}  settled before the last blow"]
        lines += [f"{self.evidence:>6,}  pieces of evidence compared with the replay"]
        lines += [f"{self.catalogues_read:>6,}  reads of a diff of ten parts, which had to be whole"]
        return "\n".join([*lines, *(self.faults or ["No fault."])])


async def judge(rig: Rig, load: Load, dealt: Counter[str], settled_meanwhile: int) -> Verdict:
    async with rig.open_store() as store:
        assembly = Assembly(store, rig.settings)
        kb = livingkb.AsyncKB(LocalBackend(assembly), assembly.settings)
        diffs = await kb.diffs()
        # The load has held the synced sources to their folder.
        history = [each for each in await kb.history() if not (each.source_id or "").startswith(SOURCES)]
        faults = [
            *load.faults,
            *(f"{diff.diff_id} failed: {diff.error}" for diff in diffs if diff.status == "failed"),
        ]
        faults += [f"{diff.diff_id} is stuck" for diff in diffs if diff.status in ("received", "approved")]
        faults += await _applied_twice(store, {diff.diff_id for diff in diffs if diff.status == "committed"})
        faults += [str(each) for promise in (await kb.check()).promises for each in promise.violations]
        if rig.servers:
            faults += [
                f"dead letter: {letter}"
                async for letter, _ in DeadLetters(rig.settings, store.records, kb.retry)
            ]
        known = await _knowledge(store, history)
    replayed = await _replay([load.accepted[event.diff_id] for event in history])
    faults += [f"differs from the replay: {each}" for each in sorted(known ^ replayed)[:5]]
    return Verdict(
        dealt, Counter(load.settled.values()), settled_meanwhile, len(known), load.catalogues_read, faults
    )


async def _applied_twice(store: Store, committed: set[str]) -> list[str]:
    """The revisions must be the committed diffs, each once, whole, and with no other's step in between."""
    head = (await store.reader.head()).revision
    revisions = [each for number in range(1, head + 1) if (each := await store.reader.revision(number))]
    runs = [list(run) for _, run in groupby(revisions, lambda each: each.diff_id)]
    faults = [
        f"{run[0].diff_id} has odd steps"
        for run in runs
        if [each.step for each in run] != [*range(run[0].steps)]
    ]
    if sorted(run[0].diff_id for run in runs) != sorted(committed):
        faults.append("the revisions are not those of the committed diffs, each once")
    return faults


async def _replay(bodies: list[Body]) -> set[str]:
    with TemporaryDirectory() as scratch:
        async with livingkb.open_async(scratch) as kb:
            for body in bodies:
                if not body.get("retract"):
                    await kb.ingest(**body, approve=True)
                    continue
                # Its source's only other version may have been one that it superseded.
                with suppress(livingkb.NotFound):
                    await kb.retract(body["source_id"], approve=True)
            history = await kb.history()
        async with open_sqlite(Path(scratch)) as store:
            return await _knowledge(store, history)


async def _knowledge(store: Store, history: list[Event]) -> set[str]:
    """Each claim with each piece of its evidence. Versions are left out, since rejected diffs use some up."""
    snapshot = await Graph(store.reader).snapshot()
    return {
        repr(replace(claim, evidence=(replace(item, version=0),)))
        for source_id in {event.source_id for event in history if event.source_id}
        async for page in snapshot.claims_from(source_id)
        for claim in page
        for item in claim.evidence
    }
