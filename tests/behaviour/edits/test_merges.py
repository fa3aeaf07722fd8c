"""Making two entities one, and one two."""

import pytest

from livingkb import InvalidInput, NotFound
from tests.support.agents import claim_id, fact, give, values

MILL = fact("Calder Mill", "founded", "1874")
WORKS = fact("Pellam Works", "industry", "wool")
WORKER = fact("Neva Corlis", "employer", "Pellam Works")


async def merged(kb):
    await give(kb, "a", MILL)
    await give(kb, "b", WORKS, WORKER)
    diff = await kb.merge("Pellam Works", "Calder Mill", approve=True)
    assert diff.status == "committed", diff
    return diff


async def test_both_names_and_both_ids_mean_the_merged_entity(kb):
    await merged(kb)
    card = await kb.card("pellam_works")
    assert (card.id, card.labels) == ("calder_mill", ["Calder Mill", "Pellam Works"])
    assert await values(kb, "When was Pellam Works founded?") == ["1874"]
    assert await values(kb, "Where does Neva Corlis work?") == ["Calder Mill"]
    reply = await kb.ask("What is the industry of Calder Mill?", entity_id="pellam_works")
    assert (reply.values, reply.citations[0].source_id) == (["wool"], "b")
    assert len((await kb.query(subject="pellam_works")).items) == 2
    assert await values(kb, "When was Pellam Works founded?", as_of=2) == []


async def test_a_source_s_next_version_follows_the_merge(quick_kb):
    await merged(quick_kb)
    diff = await give(quick_kb, "b", WORKS, fact("Pellam Works", "products", "felt"))
    assert (diff.counts.claims, diff.counts.withdrawn, diff.counts.new_entities) == (1, 1, 0)
    assert (await quick_kb.card("calder_mill")).slots.keys() == {"founded", "industry", "products"}


async def test_a_merge_shows_the_conflicts_that_it_makes(quick_kb):
    await give(quick_kb, "a", MILL)
    await give(quick_kb, "b", fact("Pellam Works", "founded", "1901"))
    diff = await quick_kb.merge("Pellam Works", "Calder Mill")
    (conflict,) = diff.conflicts
    await quick_kb.approve(diff.diff_id, resolutions={conflict.id: "keep_old"})
    assert await values(quick_kb, "When was Pellam Works founded?") == ["1874"]


async def test_a_merge_comes_back_with_what_arrived_while_it_waited(quick_kb):
    await give(quick_kb, "a", MILL, WORKS)
    diff = await quick_kb.merge("Pellam Works", "Calder Mill")
    await give(quick_kb, "b", WORKER)
    assert (await quick_kb.approve(diff.diff_id)).status == "pending"
    assert "Neva Corlis" in {claim.subject.label for claim in await quick_kb.claims(diff.diff_id)}
    assert (await quick_kb.approve(diff.diff_id)).status == "committed"
    assert await values(quick_kb, "Where does Neva Corlis work?") == ["Calder Mill"]


async def test_a_pending_source_lands_on_the_entity_that_its_own_became(quick_kb):
    await give(quick_kb, "a", MILL, WORKS)
    waiting = await quick_kb.ingest(facts=[WORKER], source_id="b")
    await quick_kb.merge("Pellam Works", "Calder Mill", approve=True)
    await quick_kb.ingest(facts=[WORKER], source_id="b", approve=True)
    assert (await quick_kb.diff(waiting.diff_id)).status == "committed"
    assert await values(quick_kb, "Where does Neva Corlis work?") == ["Calder Mill"]


async def test_a_merge_that_makes_no_sense_is_refused_with_the_reason(quick_kb):
    await give(quick_kb, "a", MILL | {"subject_type": "Organization"}, WORKER | {"subject_type": "Person"})
    assert "type Person" in (await quick_kb.merge("Neva Corlis", "Calder Mill")).error.reason
    with pytest.raises(InvalidInput, match="one entity already"):
        await quick_kb.merge("Calder Mill", "calder_mill")
    with pytest.raises(NotFound, match="Tarnwick"):
        await quick_kb.merge("Tarnwick", "Calder Mill")
    diff = await quick_kb.merge("Pellam Works", "Calder Mill")
    with pytest.raises(InvalidInput, match="whole or not at all"):
        await quick_kb.approve(diff.diff_id, exclude=["calder_mill"])


async def test_a_split_by_source_gives_a_merged_id_back(kb):
    await merged(kb)
    await kb.split("Calder Mill", sources=["b"], approve=True)
    cards = [await kb.card(key) for key in ("calder_mill", "pellam_works")]
    assert [(card.labels, list(card.slots)) for card in cards] == [
        (["Calder Mill"], ["founded"]),
        (["Pellam Works"], ["industry"]),
    ]
    assert await values(kb, "Where does Neva Corlis work?") == ["Pellam Works"]


async def test_namesakes_stay_apart_once_they_are_split(kb):
    await give(kb, "a", fact("Oren Talvik", "occupations", "potter"))
    await give(kb, "b", fact("Oren Talvik", "occupations", "judge"))
    await kb.split("Oren Talvik", sources=["b"], approve=True)
    assert (await kb.ask("What is the occupation of Oren Talvik?")).status == "ambiguous"
    diff = await give(kb, "b", *(fact("Oren Talvik", "occupations", job) for job in ("judge", "poet")))
    assert diff.link_questions == []
    jobs = {card.id == "oren_talvik": card.slots["occupations"] for card in await kb.cards("Oren Talvik")}
    assert jobs == {True: "potter", False: ["judge", "poet"]}
    with pytest.raises(InvalidInput, match=r"several entities .* oren_talvik"):
        await kb.split("Oren Talvik", sources=["a"])


async def test_a_claim_that_was_split_off_stays_there_when_its_source_is_revised(quick_kb):
    jobs = [fact("Oren Talvik", "occupations", job) for job in ("potter", "judge", "poet")]
    await give(quick_kb, "a", *jobs[:2])
    judge = await claim_id(quick_kb, "Oren Talvik", "occupations", "judge")
    await quick_kb.split("Oren Talvik", claim_ids=[judge], approve=True)
    await give(quick_kb, "a", *jobs)
    cards = await quick_kb.cards("Oren Talvik")
    assert sorted((card.slots["occupations"] for card in cards), key=len) == [["potter", "poet"], "judge"]
    await give(quick_kb, "a", jobs[0])
    assert [card.slots["occupations"] for card in await quick_kb.cards("Oren Talvik")] == ["potter"]


async def test_a_split_must_leave_something_and_take_something(quick_kb):
    await give(quick_kb, "a", MILL)
    for sources, reason in (("a", "nothing would be left"), ("b", "says nothing of")):
        assert reason in (await quick_kb.split("Calder Mill", sources=sources)).error.reason
    with pytest.raises(InvalidInput, match="name the sources or the claims"):
        await quick_kb.split("Calder Mill")
