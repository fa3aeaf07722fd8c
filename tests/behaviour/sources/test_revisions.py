"""A source's versions: what changes, what is withdrawn, and what was true before."""

import pytest

from livingkb import InvalidInput, NotFound
from livingkb_commit import steps
from tests.support.agents import fact, give, values

FOUNDERS = "Who founded Lorne Ferry?"
AVI, BREA = (fact("Lorne Ferry", "founded_by", name) for name in ("Avi Strand", "Brea Holt"))


async def test_a_revision_that_does_not_exist_is_refused(quick_kb):
    await give(quick_kb, "a", AVI)
    with pytest.raises(InvalidInput, match="no revision 2"):
        await quick_kb.ask(FOUNDERS, as_of=2)


async def test_only_what_changed_is_shown_and_citations_follow_what_moved(quick_kb):
    await give(quick_kb, "a", AVI)
    diff = await give(quick_kb, "a", BREA, AVI)
    assert ([claim.object.label for claim in await quick_kb.claims(diff.diff_id)], diff.counts.repeated) == (
        ["Brea Holt"],
        1,
    )
    citations = (await quick_kb.ask(FOUNDERS)).citations
    assert [(item.quote, item.locator, item.version) for item in citations] == [
        ("Brea Holt", "fact 1", 2),
        ("Avi Strand", "fact 2", 2),
    ]


async def test_a_version_that_says_the_same_is_unchanged(quick_kb):
    await give(quick_kb, "a", AVI, BREA)
    assert (await quick_kb.ingest(facts=[BREA, AVI], source_id="a")).status == "unchanged"


async def test_a_source_that_replaces_its_own_value_raises_no_conflict(quick_kb):
    await give(quick_kb, "a", fact("Oren Talvik", "date_of_birth", "1951"))
    diff = await give(quick_kb, "a", fact("Oren Talvik", "date_of_birth", "1952"))
    assert (diff.conflicts, diff.link_questions) == ([], [])
    assert await values(quick_kb, "When was Oren Talvik born?") == ["1952"]


async def test_an_unknown_source_cannot_be_retracted(quick_kb):
    with pytest.raises(NotFound):
        await quick_kb.retract("c")


async def test_an_excluded_withdrawal_stays_with_its_names(quick_kb):
    await give(quick_kb, "a", AVI, BREA)
    diff = await quick_kb.ingest(facts=[AVI], source_id="a")
    (withdrawn,) = await quick_kb.items(diff.diff_id, "withdrawn")
    await quick_kb.approve(diff.diff_id, exclude=[withdrawn.id])
    assert await values(quick_kb, FOUNDERS) == ["Avi Strand", "Brea Holt"]


async def test_approving_a_version_supersedes_older_undecided_ones(kb):
    older = await kb.ingest(facts=[AVI], source_id="a")
    await give(kb, "a", BREA)
    assert (await kb.diff(older.diff_id)).status == "superseded"


async def test_versions_approved_in_order_leave_only_the_last(quick_kb):
    diffs = [await quick_kb.ingest(facts=[each], source_id="a") for each in (AVI, BREA)]
    for diff in diffs:
        assert (await quick_kb.approve(diff.diff_id, digest=diff.digest)).status == "committed"
    assert await values(quick_kb, FOUNDERS) == ["Brea Holt"]


async def test_going_back_to_the_committed_text_overtakes_a_pending_change(quick_kb):
    await give(quick_kb, "a", AVI)
    change = await quick_kb.ingest(facts=[BREA], source_id="a")
    await give(quick_kb, "a", AVI)
    assert (await quick_kb.diff(change.diff_id)).status == "superseded"


@pytest.mark.slow
async def test_withdrawals_are_worked_out_across_parts_and_applied_in_steps(kb, monkeypatch):
    monkeypatch.setattr(steps, "_CLOSINGS_PER_STEP", 700)
    facts = [fact(f"Firm {n}", "industry", "wool") for n in range(1_100)]
    await give(kb, "a", *facts)
    diff = await give(kb, "a", *reversed(facts[10:]))
    assert (diff.counts.withdrawn, diff.counts.claims, diff.counts.repeated) == (10, 0, 1_090)
    assert diff.revision > 6
    replies = [await kb.ask(f"What is the industry of Firm {n}?") for n in (9, 10, 1_099)]
    assert [len(reply.citations) for reply in replies] == [0, 1, 1]


@pytest.mark.parametrize("excluded", ["lorne_ferry", "properties:founded_by"])
async def test_an_exclusion_never_withdraws_what_was_approved_before(quick_kb, excluded):
    await give(quick_kb, "a", AVI)
    extended = fact("Dunmere", "founded_by", "Joss Emberly", subject_type="Place")
    diff = await quick_kb.ingest(facts=[extended, BREA, AVI], source_id="a")
    await quick_kb.approve(diff.diff_id, exclude=[excluded])
    assert await values(quick_kb, FOUNDERS) == ["Avi Strand"]


async def test_a_failed_version_cannot_come_back_over_a_newer_one(quick_kb):
    await give(quick_kb, "a", AVI)
    failed = await quick_kb.ingest(facts=[fact("Lorne Ferry", "founded_by", "x" * 501)], source_id="a")
    await give(quick_kb, "a", AVI)
    assert (failed.status, (await quick_kb.diff(failed.diff_id)).status) == ("failed", "superseded")


async def test_a_new_title_is_a_change(quick_kb):
    await give(quick_kb, "a", AVI)
    await quick_kb.ingest(facts=[AVI], source_id="a", title="Register", approve=True)
    assert (await quick_kb.ask(FOUNDERS)).citations[0].title == "Register"


async def test_withdrawn_names_are_shown(quick_kb):
    await quick_kb.ingest(cards=[{"id": "mill", "labels": ["Mill"]}], source_id="a", approve=True)
    diff = await quick_kb.retract("a")
    assert [item.object.value for item in await quick_kb.items(diff.diff_id, "withdrawn_names")] == ["Mill"]
