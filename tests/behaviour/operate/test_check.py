"""`check` raises no false alarm, whatever was done to the KB and whatever is being done."""

from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import chain, count, repeat

import pytest

from livingkb import Unavailable
from livingkb.cli.commands.demo import SAMPLES
from livingkb_extractor.findings_builder import FindingsBuilder
from livingkb_store.sqlite import open_sqlite
from tests.behaviour.operate.test_faults import FIRMS, BreakingWriter
from tests.support import world
from tests.support.agents import agents_on, clean, fact, give
from tests.support.dumps import exported, kb_in


async def committed(kb, proposing):
    diff = await proposing
    assert diff.status == "committed", diff
    await clean(kb)
    return diff


async def claim_id(kb, diff, value):
    return next(claim.id for claim in await kb.claims(diff.diff_id) if claim.object.value == value)


async def test_an_empty_kb_is_clean(quick_kb):
    report = await clean(quick_kb)
    assert (report.revision, sum(report.promises[0].examined.values())) == (0, 0)


@pytest.mark.models
async def test_every_kind_of_source_is_clean_and_stays_so_when_restored(kb, tmp_path):
    await world.populate(kb)
    await kb.ingest(SAMPLES / "calder_mill.md", statements_only=True, approve=True)
    for name in ("firms.csv", "fulling.json", "people.jsonl"):
        await kb.ingest(SAMPLES / name, approve=True)
    retraction = await kb.retract("rival", approve=True)
    before = await exported(kb)
    report = await clean(kb)
    assert await exported(kb) == before
    assert (report.revision, report.notes) == (retraction.revision, [])
    examined = {what: count for promise in report.promises for what, count in promise.examined.items()}
    assert [what for what, count in examined.items() if not count] == ["purges"]
    assert examined["digests"] == examined["approvals"] == len(await kb.history())
    (tmp_path / "dump.jsonl").write_bytes(before)
    async with kb_in(tmp_path / "restored") as restored:
        await restored.restore(tmp_path / "dump.jsonl")
        assert await restored.check() == report


async def test_edits_and_their_undoing_are_clean(kb):
    trades = [fact("Calder Mill", "industry", trade) for trade in ("wool", "flax", "jute")]
    first = await give(kb, "a", *trades, fact("Isa Brenholt", "employer", "Calder Mill"))
    await give(kb, "b", fact("Lorne Ferry", "industry", "rope"))
    wool, flax, jute = [await claim_id(kb, first, trade) for trade in ("wool", "flax", "jute")]
    for edit in (
        lambda: kb.add("Calder Mill", "looms", "many", approve=True),
        lambda: kb.correct(wool, "silk", approve=True),
        lambda: kb.retract_claims([flax], approve=True),
        lambda: kb.split("calder_mill", claim_ids=[jute], approve=True),
        lambda: kb.merge("calder_mill", "lorne_ferry", approve=True),
        lambda: kb.split("lorne_ferry", sources=["b"], approve=True),
        lambda: kb.retract("b", approve=True),
    ):
        done = await edit()
        undone = await kb.undo(done.diff_id, approve=True)
        assert (await kb.undo(undone.diff_id, approve=True)).status == "committed"
    await clean(kb)


async def test_exclusions_and_conflicts_settled_each_way_are_clean(quick_kb):
    kb = quick_kb
    for name, choice in (("Ada Lind", "keep_old"), ("Isa Brenholt", "replace"), ("Neva Corlis", "keep_both")):
        await give(
            kb, f"old {choice}", fact(name, "place_of_birth", "Avik"), fact(name, "occupations", "dyer")
        )
        said = [fact(name, "place_of_birth", "Dunmere"), fact(name, "occupations", "potter")]
        diff = await kb.ingest(facts=said, source_id=choice)
        choices = {
            "resolutions": {diff.conflicts[0].id: choice},
            "exclude": [await claim_id(kb, diff, "potter")],
        }
        await committed(kb, kb.approve(diff.diff_id, **choices))
        revised = await kb.ingest(facts=[fact(name, "occupations", "weaver")], source_id=f"old {choice}")
        spared = [claim.id for claim in await kb.items(revised.diff_id, "withdrawn")]
        await committed(kb, kb.approve(revised.diff_id, exclude=spared))


async def test_a_diff_that_commit_links_otherwise_than_its_reviewer_saw_is_clean(quick_kb):
    kb, said = quick_kb, [fact("Calder Mill", "industry", trade) for trade in ("wool", "flax", "jute")]
    first = await give(kb, "a", *said[:2])
    await give(kb, "b", fact("Lorne Ferry", "industry", "rope"))
    waiting = await kb.ingest(facts=said, source_id="a")
    await kb.retract_claims([await claim_id(kb, first, "flax")], approve=True)
    await kb.merge("calder_mill", "lorne_ferry", approve=True)
    assert (await committed(kb, kb.approve(waiting.diff_id))).attempt == 1


async def test_a_commit_is_clean_at_every_step_and_after_failing_midway(tmp_path):
    reports = []

    class CheckedWriter(BreakingWriter):
        async def apply(self, change):
            reports.append(await kb.check())
            return await super().apply(change)

    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(open_sqlite(tmp_path))
        writer = CheckedWriter(store.writer, 1, RuntimeError("the disk is on fire"))
        kb = await stack.enter_async_context(agents_on(replace(store, writer=writer)))
        failed = await kb.ingest(facts=FIRMS[:501], approve=True)
        assert "livingkb retry" in (await clean(kb)).notes[0]
        await give(kb, "small", fact("Mill", "industry", "flax"))
        await clean(kb)
        writer.step = None
        await committed(kb, kb.retry(failed.diff_id))
    assert {(report.revision, report.ok) for report in reports} == {(0, True), (1, True)}


async def test_commits_during_a_check_raise_no_alarm(store):
    class BusyInspector:
        """Lets a commit in before some of its reads."""

        reads = 0

        def __getattr__(self, name):
            async def read(*arguments):
                self.reads += 1
                if self.reads % 2:
                    await give(kb, "a", fact(f"Firm {self.reads}", "industry", "wool"))
                return await getattr(store.inspector, name)(*arguments)

            return read

    async with agents_on(replace(store, inspector=BusyInspector())) as kb:
        await give(kb, "a", fact("Calder Mill", "industry", "wool"))
        assert (await clean(kb)).revision == 1
    assert (await store.reader.head()).revision > 5


async def test_a_check_starts_again_when_a_purge_changes_history(quick_kb, monkeypatch):
    await give(quick_kb, "a", fact("Calder Mill", "industry", "wool"))
    reader, erasures = quick_kb.assembly.console.auditor.reader, chain([0], repeat(1))
    head = await reader.head()

    async def purged_meanwhile():
        return head.model_copy(update={"erasures": next(erasures)})

    monkeypatch.setattr(reader, "head", purged_meanwhile, raising=False)
    await clean(quick_kb)
    erasures = count()
    with pytest.raises(Unavailable, match="purged during the check"):
        await quick_kb.check()


async def test_excluding_a_type_with_the_property_that_needs_it_is_clean(quick_kb):
    said = [fact("Ledger", "tier", "gold", subject_type="Service"), fact("Mill", "industry", "wool")]
    diff = await quick_kb.ingest(facts=said)
    await committed(quick_kb, quick_kb.approve(diff.diff_id, exclude=["types:Service"]))


async def test_the_submission_is_evidence_when_provenance_is_not_required(tmp_path, monkeypatch):
    noted = FindingsBuilder.findings

    def unquoted(builder):
        findings = noted(builder)
        claims = [claim.model_copy(update={"evidence": ()}) for claim in findings.claims]
        return findings.model_copy(update={"claims": claims})

    monkeypatch.setattr(FindingsBuilder, "findings", unquoted)
    async with open_sqlite(tmp_path) as store, agents_on(store, require_claim_provenance=False) as kb:
        await give(kb, "a", fact("Calder Mill", "industry", "wool"))
        examined = (await clean(kb)).promises[1].examined
    assert examined["evidence"] > examined["quotes"] == 0
