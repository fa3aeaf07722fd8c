"""A correction travels with its decision, fits its property, and is committed and undone with the diff."""

import pytest

from livingkb import InvalidInput
from tests.support.agents import claim_id, clean, fact, give, values
from tests.support.reviews import approved, passages, proposed, told_nowhere
from tests.support.tables import saved

FOUNDED = "When was Calder Mill founded?"


async def mill(kb, year="1901", *more):
    return await kb.ingest(facts=[fact("Calder Mill", "founded", year), *more], source_id="mill")


async def test_it_is_stored_with_the_decision_and_undone_with_the_diff(kb):
    diff = await mill(kb)
    wrong = await proposed(kb, diff, "founded")
    done = await approved(kb, diff, corrections=[{"claim_id": wrong, "object": 1905}])
    assert [each.model_dump() for each in done.decision.corrections] == [{"claim_id": wrong, "object": 1905}]
    assert [each.diff_id for each in await kb.diffs()] == [diff.diff_id]
    reply = await kb.ask(FOUNDED)
    assert (reply.values, reply.citations[0].quote) == (["1905"], "1905")
    assert reply.citations[0].locator == "fact 1, corrected in review"
    await clean(kb)

    undo = await kb.undo(diff.diff_id, approve=True)
    assert (await kb.ask(FOUNDED)).status == "card_missing"
    await kb.undo(undo.diff_id, approve=True)
    assert await values(kb, FOUNDED) == ["1905"]
    await clean(kb)


async def test_a_value_that_is_corrected_back_is_the_sources_own(kb):
    diff = await mill(kb)
    await approved(kb, diff, corrections={await proposed(kb, diff, "founded"): "1901"})
    assert [(each.quote, each.locator) for each in (await kb.ask(FOUNDED)).citations] == [("1901", "fact 1")]
    for year in ("1905", "1901"):
        await kb.correct(await claim_id(kb, "Calder Mill", "founded"), year, approve=True)
        assert await values(kb, FOUNDED) == [year]
    await clean(kb)


@pytest.mark.parametrize("typed", ["19o2", "soon", "01/02/1902"])
async def test_a_value_of_the_wrong_kind_is_refused(kb, typed):
    diff = await mill(kb)
    with pytest.raises(InvalidInput, match="takes a date, such as"):
        await kb.approve(diff.diff_id, corrections={await proposed(kb, diff, "founded"): typed})
    await approved(kb, diff)
    with pytest.raises(InvalidInput, match="takes a date, such as"):
        await kb.correct(await claim_id(kb, "Calder Mill", "founded"), typed)
    assert await values(kb, FOUNDED) == ["1901"]


async def test_a_mistaken_correction_decides_nothing(quick_kb):
    diff = await mill(quick_kb)
    claim = await proposed(quick_kb, diff, "founded")
    for choices, reason in [
        ({"corrections": {"nothing": "1905"}}, "proposes no claim"),
        ({"corrections": {claim: "1905"}, "exclude": [claim]}, "both left out and corrected"),
        ({"corrections": [{"claim_id": claim, "object": year} for year in (1905, 1906)]}, "twice"),
        ({"keep_sentences": [claim]}, "neither left out nor corrected"),
    ]:
        with pytest.raises(InvalidInput, match=reason):
            await quick_kb.approve(diff.diff_id, **choices)
    assert (await quick_kb.diff(diff.diff_id)).status == "pending"


@pytest.mark.models
@pytest.mark.parametrize("in_review", [True, False])
async def test_the_summary_follows_a_corrected_occupation(kb, tmp_path, in_review):
    diff = await kb.ingest(text="Ilka Morrow is a surgeon. Visitors must sign in.", source_id="ward")
    claim = await proposed(kb, diff, "occupations")
    await approved(kb, diff, corrections={claim: "nurse"} if in_review else {})
    if not in_review:
        await kb.correct(claim, "nurse", approve=True)
    assert "nurse" in (await kb.ask("Who is Ilka Morrow?")).text
    assert await passages(kb, "ward") == ["[…] Visitors must sign in."]
    await told_nowhere(kb, tmp_path, "surgeon", "Who is Ilka Morrow?", "Is Ilka Morrow a surgeon?")


async def test_a_name_is_linked_like_any_other(kb):
    await give(kb, "towns", fact("Bath", "located_in", "England"))
    diff = await mill(
        kb, "1901", fact("Calder Mill", "headquarters", "Bristol"), fact("Ada Roe", "employer", "Kiln")
    )
    corrections = {
        await proposed(kb, diff, "headquarters"): "Bath",
        await proposed(kb, diff, "employer"): "Forge",
    }
    await approved(kb, diff, corrections=corrections)
    assert (await kb.query("Calder Mill", "headquarters")).items[0].object.id == "bath"
    assert await values(kb, "Who does Ada Roe work for?") == ["Forge"]
    assert (await kb.cards("Bristol"), await kb.cards("Kiln")) == ([], [])
    await clean(kb)


async def test_it_stands_until_the_source_changes_that_value(kb):
    diff = await mill(kb, "1901", fact("Calder Mill", "headquarters", "Bristol"))
    ids = [await proposed(kb, diff, name) for name in ("founded", "headquarters")]
    await approved(kb, diff, corrections=dict(zip(ids, ["1905", "Bath"], strict=True)))
    second = await mill(
        kb, "1901", fact("Calder Mill", "headquarters", "Bristol"), fact("Kiln", "founded", "1")
    )
    assert (second.counts.claims, second.counts.withdrawn, second.counts.turned_down) == (1, 0, 2)
    await approved(kb, second)
    assert await values(kb, FOUNDED) == ["1905"]
    assert await values(kb, "Where is Calder Mill headquartered?") == ["Bath"]
    again = await kb.reextract("mill", reconsider=True)
    assert (again.counts.claims, again.counts.withdrawn) == (2, 2)
    await kb.reject(again.diff_id)
    await approved(kb, await mill(kb, "1910"))
    assert await values(kb, FOUNDED) == ["1910"]
    await clean(kb)


async def test_one_that_raises_a_conflict_comes_back_with_every_choice(kb):
    await give(kb, "deeds", fact("Calder Mill", "founded", "1901"))
    diff = await mill(kb, "1901", fact("Calder Mill", "mission", "spam"))
    choices = {"corrections": {await proposed(kb, diff, "founded"): "1905"}}
    back = await kb.approve(diff.diff_id, exclude=[spam := await proposed(kb, diff, "mission")], **choices)
    (conflict,) = back.conflicts
    assert (back.status, back.left_out, conflict.proposed.object.label) == ("pending", [spam], "1905")
    assert await values(kb, FOUNDED) == ["1901"]
    await approved(kb, back, resolutions={conflict.id: "replace"})
    assert (await kb.card("Calder Mill")).slots == {"founded": "1905"}
    await clean(kb)


async def test_a_correction_can_be_taken_back_when_the_diff_returns(quick_kb):
    await give(quick_kb, "deeds", fact("Calder Mill", "founded", "1901"))
    diff = await mill(quick_kb)
    back = await quick_kb.approve(
        diff.diff_id, corrections={await proposed(quick_kb, diff, "founded"): "1905"}
    )
    back = await quick_kb.approve(
        diff.diff_id, corrections={await proposed(quick_kb, back, "founded"): "1901"}
    )
    assert (back.status, back.conflicts) == ("pending", [])
    await approved(quick_kb, back)
    assert {each.source_id for each in (await quick_kb.ask(FOUNDED)).citations} == {"deeds", "mill"}
    await clean(quick_kb)


async def test_a_value_keeps_its_row(kb, tmp_path):
    diff = await kb.ingest(
        saved(tmp_path, "Company,Year,CEO / Globex,1990,Mara Quist / Globex,2020,Ida Voss")
    )
    with pytest.raises(InvalidInput, match="tells this row from the others"):
        await kb.approve(diff.diff_id, corrections={await proposed(kb, diff, "year", "1990"): "1991"})
    (claim,) = (each for each in await kb.claims(diff.diff_id) if each.object.label == "Mara Quist")
    await approved(kb, diff, corrections={claim.id: "Jon Aske"})
    assert await values(kb, "Who was the CEO of Globex in 1990?") == ["Jon Aske"]
    await clean(kb)


async def test_a_purge_takes_the_correction_too(kb, stored):
    diff = await mill(kb, "1901", fact("Calder Mill", "mission", "wool"))
    await approved(kb, diff, corrections={await proposed(kb, diff, "mission"): "zymurgy"})
    assert "zymurgy" in str(stored())
    await kb.purge("mill", approve=True)
    assert "zymurgy" not in str(stored())
    await clean(kb)


async def test_a_summary_goes_with_a_date_however_it_spells_it(quick_kb):
    summary = {"short_answer": "Tarn is a bakery founded on 3 May 1950."}
    card = {"id": "tarn", "labels": ["Tarn"], "summary_variants": summary, "slots": {"founded": "1950-05-03"}}
    diff = await quick_kb.ingest(cards=[card])
    await approved(quick_kb, diff, corrections={await proposed(quick_kb, diff, "founded"): "1952"})
    assert "1950" not in (await quick_kb.card("tarn")).model_dump_json()
    await clean(quick_kb)


async def test_a_correction_to_what_is_itself_turned_down_is_refused(quick_kb):
    diff = await quick_kb.ingest(facts=[fact("Ada Roe", "employer", name) for name in ("Kiln", "Loom")])
    kiln, loom = [await proposed(quick_kb, diff, "employer", name) for name in ("Kiln", "Loom")]
    for corrections, exclude in [({loom: "Forge"}, []), ({}, ["loom"]), ({}, [loom])]:
        with pytest.raises(InvalidInput, match="itself left out or corrected"):
            await quick_kb.approve(diff.diff_id, corrections={kiln: "Loom", **corrections}, exclude=exclude)


async def test_a_value_that_returns_after_its_correction_went_is_reviewed_afresh(quick_kb):
    diff = await mill(quick_kb)
    await approved(quick_kb, diff, corrections={await proposed(quick_kb, diff, "founded"): "1905"})
    await give(quick_kb, "mill", fact("Kiln", "founded", "1930"))
    assert await proposed(quick_kb, await mill(quick_kb), "founded", "1901")
