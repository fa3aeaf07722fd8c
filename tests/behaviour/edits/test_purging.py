"""After a purge the source's words are nowhere, and all else is as it was."""

import io

import pytest

from livingkb import InvalidInput, NotFound, WrongState
from livingkb_contracts.diffs.review import Failure
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, clean, fact, give, knowledge, values
from tests.support.dumps import exported, kb_in
from tests.support.llm import llm_endpoint, suggesting
from tests.support.traces import exports_of, files_in, found_in, replies_of

# Each is in the source "leak" only: in names, values, its title and author, and its text.
WORDS = ("zorvax", "quillon", "vexmoor", "thrumble", "plovic", "snarkle", "wexlow")
MILL = "Calder Mill"
FOUNDED = fact(MILL, "founded", "1874")
BORN = fact("Mara Quist", "place_of_birth", "Vexmoor")
LEAK = [
    FOUNDED,
    BORN,
    fact(MILL, "mission", "thrumble the cloth"),
    fact("Zorvax Quillon", "employer", MILL),
    fact("Snarkle Works", "industry", "wool"),
    fact("Plovic Hall", "industry", "flax"),
]
PASSAGE = "Fulling thickens cloth by wexlow pounding."
BIRTHPLACE = "Where was Mara Quist born?"


async def statement_id(kb, diff):
    (statement,) = await kb.items(diff.diff_id, "statements")
    return statement.id


async def entangle(kb):
    """The source in several versions, shown in every kind of other diff. Returns some of those."""
    text = await kb.ingest(text=PASSAGE, source_id="leak", statements_only=True, approve=True)
    await kb.pin("How is wexlow done?", await statement_id(kb, text), approve=True)
    await give(
        kb, "mill", FOUNDED, fact("Brightmoor", "industry", "wool"), fact("Mara Quist", "employer", MILL)
    )
    credits = {"title": "The Thrumble papers", "authors": ["A. Plovic"], "url": "https://snarkle.example"}
    await kb.ingest(facts=LEAK, source_id="leak", approve=True, **credits)
    await kb.ask("Who was the mother of Zorvax Quillon?")
    rival = await kb.ingest(facts=[fact("Mara Quist", "place_of_birth", "Avik")], source_id="rival")
    assert rival.conflicts
    await kb.approve(rival.diff_id, note="Not VEXMOOR, surely.")
    waiting = await kb.ingest(facts=[fact("Mara Quist", "place_of_birth", "Brea")], source_id="waiting")
    similar = await kb.ingest(facts=[fact("Plovik Hall", "founded", "1900")], source_id="similar")
    (question,) = [each for each in similar.link_questions if each.mention == "Plovik Hall"]
    await kb.reject(similar.diff_id, note=f"It is {question.candidates[0].id}.")
    undone = await kb.merge("Snarkle Works", "Brightmoor", reason="Snarkle Works was renamed", approve=True)
    await kb.undo(undone.diff_id, approve=True)
    merge = await kb.merge("Snarkle Works", "Brightmoor", approve=True)
    (mission,) = (await kb.query(subject=MILL, property="mission")).items
    cut = await kb.retract_claims([mission.id], approve=True)
    undoing = await kb.undo(cut.diff_id)
    merging = await kb.merge("Plovic Hall", MILL)
    assert [each.status for each in (merge, waiting, undoing, merging)] == ["committed", *["pending"] * 3]
    return merge, waiting, undoing, merging


@pytest.mark.models
async def test_nothing_is_left_of_a_source_that_other_diffs_have_shown(kb, store, stored, tmp_path):
    merge, waiting, undoing, merging = await entangle(kb)
    looks = (["calder_mill", "mara_quist", "brightmoor"], [BIRTHPLACE, "What does fulling do to cloth?"])
    # These also fill the answer service's caches.
    for places in (await replies_of(kb, *looks), await exports_of(kb), stored()):
        assert all(found_in(places, [word]) for word in WORDS)

    purge = await kb.purge("leak", reason="Zorvax Quillon asked for it", approve=True)
    assert (purge.status, purge.kind, purge.reason) == ("committed", "purge", "[purged] asked for it")
    waiting, undoing, merging = [await kb.wait(each.diff_id) for each in (waiting, undoing, merging)]
    for places in (await replies_of(kb, *looks), await exports_of(kb), stored()):
        assert found_in(places, WORDS) == {}
    assert (await clean(kb)).promises[4].examined["purges"] == 1

    (founded,) = (await kb.query(MILL, "founded")).items
    assert [each.source_id for each in founded.evidence] == ["mill"]
    assert await values(kb, BIRTHPLACE) == ["Avik"]
    assert [conflict.stored.object.label for conflict in waiting.conflicts] == ["Avik"]
    assert merging.status == "failed"
    assert (await kb.approve(undoing.diff_id)).status == "committed"
    assert (await kb.undo(merge.diff_id, approve=True)).status == "committed"
    dump = await exported(kb)
    assert found_in({"dump": dump}, WORDS) == {}

    async with kb_in(tmp_path / "copy") as copy:
        await copy.restore(io.BytesIO(dump))
        assert await exported(copy) == dump
        assert (await copy.assembly.graph.reader.head()).purge_revision == purge.revision
        for each in (kb, copy):
            assert (await each.approve(waiting.diff_id)).status == "committed"
            await give(each, "leak", *LEAK)
            assert await values(each, "Where does Zorvax Quillon work?") == [MILL]
            await clean(each)


@pytest.mark.models
async def test_an_entity_that_stays_gives_up_an_id_that_spells_a_purged_name(kb, store, stored, tmp_path):
    await give(kb, "leak", *LEAK)
    facts = [fact("Plovik Hall", "founded", "1900"), fact("Plovik Hall", "mission", "linen")]
    hall = await kb.ingest(facts=facts, source_id="hall")
    (turned_down,) = [claim.id for claim in await kb.claims(hall.diff_id) if claim.property == "mission"]
    await kb.approve(
        hall.diff_id, resolutions={hall.link_questions[0].id: "plovic_hall"}, exclude=[turned_down]
    )
    await kb.ingest(text="Brightmoor was founded by Isa Brenholt.", source_id="text", approve=True)
    await kb.merge("Isa Brenholt", "Zorvax Quillon", approve=True)
    merge = await kb.merge("Brightmoor", "Snarkle Works", approve=True)
    cut = await kb.retract_claims([(await kb.query("plovic_hall", "founded")).items[0].id])

    purge = await kb.purge("leak", approve=True)
    cards = [(await kb.card(name)).id for name in ("Plovik Hall", "Isa Brenholt", "Brightmoor")]
    assert all(card in purge.notes[-1] for card in cards)
    assert (await kb.wait(cut.diff_id)).counts.withdrawn == 1
    for places in (await replies_of(kb, cards, ["Who founded Brightmoor?"]), await exports_of(kb), stored()):
        assert found_in(places, WORDS) == {}
    assert await values(kb, "Who founded Brightmoor?") == ["Isa Brenholt"]
    await clean(kb)

    dump = await exported(kb)
    async with kb_in(tmp_path / "copy") as copy:
        await copy.restore(io.BytesIO(dump))
        assert await exported(copy) == dump
    revised = await give(kb, "hall", *facts, fact("Plovik Hall", "industry", "flax"))
    assert (revised.counts.claims, revised.counts.repeated, revised.counts.turned_down) == (1, 1, 1)
    assert (await kb.approve(cut.diff_id)).status == "committed"
    assert (await kb.undo(merge.diff_id, approve=True)).status == "committed"
    assert (await kb.card("Brightmoor")).id == "brightmoor"
    await clean(kb)


async def only_rejected(kb):
    await kb.reject((await kb.ingest(facts=LEAK, source_id="leak")).diff_id, note="Vexmoor is wrong")


async def only_pending(kb):
    await kb.ingest(facts=LEAK, source_id="leak", title="Thrumble")


async def only_failed(kb):
    diff = await kb.ingest(facts=LEAK, source_id="leak")
    error = Failure(stage="writer", reason="cannot place Vexmoor")
    await kb.assembly.diff_repo.update(
        diff.diff_id, lambda now: now.model_copy(update={"status": "failed", "error": error})
    )


async def retracted(kb):
    await give(kb, "leak", *LEAK)
    await kb.retract("leak", reason="Vexmoor is wrong", approve=True)


async def undone(kb):
    await kb.undo((await give(kb, "leak", *LEAK)).diff_id, approve=True)


@pytest.mark.parametrize("past", [only_rejected, only_pending, only_failed, retracted, undone])
async def test_a_source_that_is_not_in_force_is_purged_too(kb, stored, past):
    await past(kb)
    await kb.ask("Who is zorvax?")
    await kb.ask("Who is Isa Brenholt?")
    assert len(await kb.gaps()) == 2
    assert found_in(stored(), WORDS)
    assert (await kb.purge("leak", approve=True)).status == "committed"
    assert found_in(stored(), WORDS) == {}
    assert [gap.question for gap in await kb.gaps()] == ["Who is Isa Brenholt?"]
    assert all(diff.purged for diff in await kb.diffs() if (diff.source_id, diff.kind) == ("leak", "source"))
    await clean(kb)


async def test_nothing_is_erased_until_the_purge_is_approved(quick_kb):
    await give(quick_kb, "leak", *LEAK)
    retraction = await quick_kb.retract("leak")
    purge = await quick_kb.purge("leak")
    assert (purge.status, purge.diff_id != retraction.diff_id) == ("pending", True)
    assert (await quick_kb.purge("leak")).diff_id == purge.diff_id
    withdrawn = await quick_kb.items(purge.diff_id, "withdrawn")
    assert len(withdrawn) == len(LEAK)
    with pytest.raises(InvalidInput, match="whole or not at all"):
        await quick_kb.approve(purge.diff_id, exclude=[withdrawn[0].id])
    await quick_kb.reject(purge.diff_id)
    assert await values(quick_kb, BIRTHPLACE) == ["Vexmoor"]


async def test_no_undo_or_reextraction_brings_it_back(quick_kb):
    first = await give(quick_kb, "leak", *LEAK)
    undo = await quick_kb.undo(first.diff_id, approve=True)
    purge = await quick_kb.purge("leak", approve=True)
    for diff in (first, purge):
        with pytest.raises(WrongState, match="its source was purged"):
            await quick_kb.undo(diff.diff_id)
    again = await quick_kb.undo(undo.diff_id, approve=True)
    assert (again.status, f'{purge.diff_id} purged "leak"' in again.error.reason) == ("failed", True)
    with pytest.raises(WrongState, match="no ingested version in force"):
        await quick_kb.reextract("leak")


async def test_only_a_source_that_was_submitted_can_be_purged(quick_kb):
    with pytest.raises(NotFound, match='no source "leak"'):
        await quick_kb.purge("leak")
    change = await quick_kb.synonym("works", "mill", approve=True)
    with pytest.raises(InvalidInput, match=f"livingkb undo {change.diff_id}"):
        await quick_kb.purge(change.source_id)


async def test_a_version_that_came_after_the_purge_is_reviewed_again_whole(quick_kb):
    await give(quick_kb, "leak", *LEAK)
    purge = await quick_kb.purge("leak")
    later = await quick_kb.ingest(facts=LEAK, source_id="leak")
    assert (later.counts.claims, f"Settle the purge {purge.diff_id} first" in later.notes[0]) == (0, True)
    await quick_kb.approve(purge.diff_id)
    assert (await quick_kb.wait(later.diff_id)).counts.claims == len(LEAK)
    await quick_kb.approve(later.diff_id)
    await clean(quick_kb)
    assert await values(quick_kb, BIRTHPLACE) == ["Vexmoor"]


async def test_a_sync_does_not_put_a_retraction_in_the_place_of_a_purge(quick_kb, tmp_path):
    file = tmp_path / "notes" / "firms.csv"
    file.parent.mkdir()
    file.write_text("name,industry\nSnarkle Works,wool\n")
    await quick_kb.sync(file.parent, approve=True)
    purge = await quick_kb.purge(str(file))
    file.unlink()
    assert [each.outcome for each in await quick_kb.sync(file.parent, approve=True)] == ["kept"]
    assert (await quick_kb.approve(purge.diff_id)).status == "committed"
    assert await quick_kb.sync(file.parent, approve=True) == []


async def test_the_reviewer_is_told_what_has_to_stay(quick_kb):
    await give(quick_kb, "leak", *LEAK, fact(MILL, "wexlow_count", "3"))
    correction = await quick_kb.add("zorvax_quillon", "occupations", "potter", approve=True)
    await give(quick_kb, "staff", fact("Brightmoor", "founded", "1900", subject_entity="snarkle_works"))
    await quick_kb.merge("Brightmoor", "Snarkle Works", approve=True)
    notes = "\n".join((await quick_kb.purge("leak")).notes)
    assert f"Purge their sources too: {correction.source_id}." in notes
    assert "other sources give them: snarkle_works." in notes
    assert "ontology stays: properties:wexlow_count." in notes


async def test_a_consensus_suggestion_is_purged_like_a_source(quick_kb, tmp_path):
    for source_id in "abc":
        await give(quick_kb, source_id, fact("Snarkle Works", "founded", "1874"))
    suggestion = await quick_kb.approve((await quick_kb.suggest_consensus("Snarkle Works")).diff.diff_id)
    purges = [await quick_kb.purge(source_id, approve=True) for source_id in "abc"]
    assert [suggestion.source_id in " ".join(each.notes) for each in purges] == [False, False, True]
    await quick_kb.purge(suggestion.source_id, approve=True)
    assert found_in(files_in(tmp_path / "kb"), WORDS) == {}


@pytest.mark.models
async def test_what_the_models_and_the_llm_made_of_the_text_goes(tmp_path):
    text = "Brightmoor has had Zorvax Quillon on its payroll since the spring."
    with llm_endpoint() as endpoint:
        endpoint.replies = [suggesting(("Zorvax Quillon", "employer", "Brightmoor", text))]
        settings = endpoint.settings | {"name_finder": False}
        async with open_sqlite(tmp_path) as store, agents_on(store, **settings) as kb:
            await kb.ingest(text=text, source_id="leak", approve=True)
            await kb.reextract("leak")
            await store.records.put("restore/upload/interrupted", {0: text.encode()})
            await kb.purge("leak", approve=True)
            assert found_in(files_in(tmp_path), WORDS) == {}
            assert (await knowledge(store))["claims"] == {"leak": []}
            again = await kb.ingest(text=text, source_id="leak")
            assert (again.counts.claims, again.counts.reused_passages, len(endpoint.requests)) == (1, 0, 2)
