"""Taking a commit back, and the history that tells of it."""

import pytest

from livingkb import NotFound, WrongState
from livingkb_commit import steps
from livingkb_console.history import service as histories
from tests.support.agents import claim_id, fact, give, knowledge, values

FOUNDERS = "Who founded Lorne Ferry?"
AVI, BREA = (fact("Lorne Ferry", "founded_by", name) for name in ("Avi Strand", "Brea Holt"))
MOTTO = {"properties": {"motto": {"of": "Organization", "value": "text"}}}


async def replacement(kb):
    diff = await kb.ingest(facts=[fact("Lorne Ferry", "headquarters", "Avik", negated=True)], source_id="c")
    return await kb.approve(diff.diff_id, resolutions={diff.conflicts[0].id: "replace"})


async def correction(kb):
    return await kb.correct(await claim_id(kb, "Lorne Ferry", "headquarters"), "Dunmere", approve=True)


COMMITS = {
    "a new source": lambda kb: give(kb, "c", fact("Calder Mill", "industry", "wool")),
    "a version": lambda kb: give(kb, "a", BREA),
    "a retraction": lambda kb: kb.retract("a", approve=True),
    "a replacement": replacement,
    "a correction": correction,
    "a merge": lambda kb: kb.merge("Avi Strand", "Brea Holt", approve=True),
    "a split": lambda kb: kb.split("Lorne Ferry", sources="b", approve=True),
    "a declaration": lambda kb: kb.apply_ontology(MOTTO, approve=True),
}


@pytest.mark.parametrize("kind", COMMITS)
async def test_an_undo_leaves_what_was_there_before_and_can_be_undone(kb, store, kind):
    async def held():
        known = await knowledge(store)
        claims = {
            key: {claim.id: set(claim.evidence) for claim in own}
            for key, own in known["claims"].items()
            if own
        }
        return claims, known["ontology"], {(source.id, source.version) for source in await kb.sources()}

    await give(kb, "a", AVI, fact("Lorne Ferry", "headquarters", "Avik"))
    await give(kb, "b", BREA)
    before = await held()
    diff, states = await COMMITS[kind](kb), []
    for _ in range(3):
        states.append(await held())
        diff = await kb.undo(diff.diff_id, approve=True)
        assert diff.status == "committed", diff.error
    assert states[0] == states[2] != states[1] == await held() == before


@pytest.mark.slow
async def test_an_undo_of_many_parts_is_shown_and_applied_whole(quick_kb, monkeypatch):
    monkeypatch.setattr(steps, "_CLOSINGS_PER_STEP", 700)
    facts = [fact(f"Firm {n}", "industry", "wool") for n in range(1_100)]
    await give(quick_kb, "a", *facts[:600])
    diff = await quick_kb.undo((await give(quick_kb, "a", *facts[10:])).diff_id, approve=True)
    assert (diff.counts.claims, diff.counts.withdrawn) == (10, 500)
    replies = [await values(quick_kb, f"What is the industry of Firm {n}?") for n in (0, 599, 600)]
    assert replies == [["wool"], ["wool"], []]


@pytest.mark.parametrize(
    ("later", "reason"),
    [
        (COMMITS["a version"], "is a later version"),
        (COMMITS["a retraction"], "retracted"),
        (COMMITS["a merge"], "withdrew or moved"),
        (correction, "withdrew or moved"),
    ],
)
async def test_the_commit_in_the_way_is_named_and_undoing_that_clears_it(quick_kb, later, reason):
    first = await give(quick_kb, "a", AVI, fact("Lorne Ferry", "headquarters", "Avik"))
    await give(quick_kb, "b", BREA)
    obstacle = await later(quick_kb)
    refused = await quick_kb.undo(first.diff_id)
    assert f"the later diff {obstacle.diff_id} {reason}" in refused.error.reason
    for diff in (obstacle, first):
        assert (await quick_kb.undo(diff.diff_id, approve=True)).status == "committed"
    assert await values(quick_kb, FOUNDERS) == ["Brea Holt"]


async def test_a_declaration_that_later_claims_use_is_not_undone(quick_kb):
    declared = await quick_kb.apply_ontology(MOTTO, approve=True)
    user = await give(quick_kb, "a", fact("Lorne Ferry", "motto", "Across"))
    assert user.diff_id in (await quick_kb.undo(declared.diff_id)).error.reason


async def test_an_obstacle_that_arrives_after_the_review_stops_the_undo(quick_kb):
    undo = await quick_kb.undo((await give(quick_kb, "a", AVI)).diff_id)
    later = await give(quick_kb, "a", BREA)
    assert later.diff_id in (await quick_kb.approve(undo.diff_id)).error.reason
    assert await values(quick_kb, FOUNDERS) == ["Brea Holt"]


async def test_only_a_commit_is_undone_and_only_once(quick_kb):
    diff = await quick_kb.ingest(facts=[AVI], source_id="a")
    with pytest.raises(WrongState, match="pending"):
        await quick_kb.undo(diff.diff_id)
    await quick_kb.approve(diff.diff_id)
    undo = await quick_kb.undo(diff.diff_id, approve=True)
    with pytest.raises(WrongState, match=undo.diff_id):
        await quick_kb.undo(diff.diff_id)
    assert (await give(quick_kb, "a", AVI)).diff_id != diff.diff_id


async def test_a_card_s_history_says_who_changed_what_and_why(kb):
    first = await give(kb, "a", AVI)
    await give(kb, "unrelated", fact("Calder Mill", "industry", "wool"))
    diff = await kb.correct(await claim_id(kb, "Lorne Ferry", "founded_by"), "Brea Holt", reason="A slip")
    await kb.approve(diff.diff_id, note="Checked the deed")
    undo = await kb.undo(diff.diff_id, approve=True)
    events = await kb.history("Lorne Ferry")
    assert [event.diff_id for event in events] == [first.diff_id, diff.diff_id, undo.diff_id]
    change = events[1]
    assert (change.reason, change.note, change.undone_by) == ("A slip", "Checked the deed", undo.diff_id)
    assert change.submitted_by == change.decided_by == kb.assembly.console.submissions.actor
    assert events[0].time < change.time < events[2].time
    assert [[claim.sentence for claim in side] for side in (change.withdrawn, change.added)] == [
        ["Lorne Ferry was founded by Avi Strand."],
        ["Lorne Ferry was founded by Brea Holt."],
    ]


async def test_a_card_that_is_gone_still_has_a_history(quick_kb):
    await give(quick_kb, "a", AVI)
    await quick_kb.retract("a", reason="Forged", approve=True)
    assert [event.reason for event in await quick_kb.history("Lorne Ferry")] == [None, "Forged"]
    with pytest.raises(NotFound):
        await quick_kb.history("Calder Mill")


async def test_sources_and_history_are_listed_across_pages(kb, monkeypatch):
    monkeypatch.setattr(histories, "_PER_PAGE", 2)
    for source_id in ("x/2", "x/1", "y", "x/3", "z"):
        await give(kb, source_id, AVI)
    await kb.retract("x/2", approve=True)
    assert [source.id for source in await kb.sources()] == ["x/1", "x/3", "y", "z"]
    assert [source.id for source in await kb.sources("x/")] == ["x/1", "x/3"]
    for card in (None, "Lorne Ferry"):
        assert [event.revision for event in await kb.history(card)] == [1, 2, 3, 4, 5, 6]


async def test_an_older_merge_of_an_id_that_was_used_again_is_not_in_the_way(quick_kb):
    kb, flax = quick_kb, fact("Calder Mill", "industry", "flax")
    await give(kb, "a", flax, fact("Pellam Works", "industry", "wool"))
    await kb.merge("calder_mill", "pellam_works", approve=True)
    await kb.retract("a", approve=True)
    await give(kb, "b", flax)
    await give(kb, "c", fact("Pellam Works", "industry", "wool"))
    retraction = await kb.retract("b", approve=True)
    assert (await kb.undo(retraction.diff_id, approve=True)).status == "committed"
    assert (await kb.card("calder_mill")).slots == {"industry": "flax"}


async def test_an_undo_does_not_fuse_an_entity_with_the_card_that_took_its_id(kb):
    await give(kb, "a", fact("Mercury", "occupations", "singer", subject_type="Person"))
    retraction = await kb.retract("a", approve=True)
    town = await kb.ingest(cards=[{"id": "mercury", "entity_type": "Place"}], approve=True)
    assert f"{town.diff_id} gave the id" in (await kb.undo(retraction.diff_id)).error.reason
    await kb.undo(town.diff_id, approve=True)
    assert (await kb.undo(retraction.diff_id, approve=True)).status == "committed"
