"""Adding, correcting and retracting single claims, and what later versions of their sources make of that."""

import pytest

from livingkb import NotFound
from tests.support.agents import claim_id, clean, fact, give, values

FOUNDED, FOUNDERS = "When was Lorne Ferry founded?", "Who founded Lorne Ferry?"
AVI, BREA, JOSS = (
    fact("Lorne Ferry", "founded_by", name) for name in ("Avi Strand", "Brea Holt", "Joss Ember")
)


async def test_an_added_fact_is_reviewed_and_cites_its_submission(kb):
    diff = await kb.add("Lorne Ferry", "founded", "1874", reason="From the deed")
    assert (diff.status, diff.kind, await values(kb, FOUNDED)) == ("pending", "addition", [])
    await kb.approve(diff.diff_id)
    reply = await kb.ask(FOUNDED)
    assert (reply.values, reply.citations[0].title) == (["1874"], "Added by hand")
    assert (await kb.add("Lorne Ferry", "founded", "1874")).diff_id == diff.diff_id


async def test_an_id_picks_one_of_two_namesakes(quick_kb):
    await give(quick_kb, "a", *(fact("Avik", "region", f"Region {n}", subject_id=f"geo:{n}") for n in (1, 2)))
    one, other = await quick_kb.cards("Avik")
    diff = await quick_kb.add(other.id, "governance", "a council", approve=True)
    assert (diff.status, diff.link_questions) == ("committed", [])
    assert ["governance" in (await quick_kb.card(each.id)).slots for each in (one, other)] == [False, True]


async def test_a_correction_is_one_diff_and_outlasts_the_source_s_next_version(kb):
    await give(kb, "a", fact("Lorne Ferry", "founded", "1847"))
    diff = await kb.correct(await claim_id(kb, "Lorne Ferry", "founded"), "1874", approve=True)
    assert (diff.counts.claims, diff.counts.withdrawn, diff.conflicts) == (1, 1, [])
    revision = await give(kb, "a", fact("Lorne Ferry", "founded", "1847"), AVI)
    assert (revision.counts.turned_down, revision.conflicts) == (1, [])
    assert await values(kb, FOUNDED) == ["1874"]


async def test_a_correction_can_be_corrected_back(quick_kb):
    await quick_kb.add("Lorne Ferry", "founded", "1847", approve=True)
    for year in ("1874", "1847", "1874"):
        diff = await quick_kb.correct(await claim_id(quick_kb, "Lorne Ferry", "founded"), year, approve=True)
        assert (await values(quick_kb, FOUNDED), diff.counts.withdrawn_names) == ([year], 0)


async def test_a_correction_that_cannot_be_stored_takes_nothing_away(quick_kb):
    await give(quick_kb, "a", fact("Lorne Ferry", "founded", "1847"))
    wrong = await claim_id(quick_kb, "Lorne Ferry", "founded")
    diff = await quick_kb.add("Lorne Ferry", "P9999", "1874", replaces=wrong, approve=True)
    assert "cannot be stored" in diff.error.reason
    assert await values(quick_kb, FOUNDED) == ["1847"]


@pytest.mark.models
async def test_a_retracted_claim_is_not_quoted_from_its_passage(kb):
    text = "Lorne Ferry was founded in 1874.\n\nLorne Ferry was founded by Avi Strand."
    await kb.ingest(text=text, source_id="a", approve=True)
    diff = await kb.retract_claims(await claim_id(kb, "Lorne Ferry", "founded"), approve=True)
    assert (diff.counts.withdrawn, diff.counts.withdrawn_statements) == (1, 1)
    for question in (FOUNDED, "What is Lorne Ferry?"):
        assert "1874" not in (await kb.ask(question)).model_dump_json()
    assert await values(kb, FOUNDERS) == ["Avi Strand"]


async def test_a_retracted_claim_leaves_the_card_s_summary_and_proofs(quick_kb):
    summary = {"short_answer": "A town in Orland.", "standard": "A market town."}
    card = {"id": "avik", "entity_type": "Place", "labels": ["Avik"], "summary_variants": summary}
    await quick_kb.ingest(cards=[card | {"slots": {"located_in": "Orland"}}], approve=True)
    await give(quick_kb, "b", fact("Calder Mill", "located_in", "Avik", subject_type="Place"))
    assert (await quick_kb.ask("Is Calder Mill in Orland?")).truth == "true"
    await quick_kb.retract_claims(await claim_id(quick_kb, "Avik", "located_in"), approve=True)
    assert (await quick_kb.ask("Is Calder Mill in Orland?")).truth != "true"
    shown = (await quick_kb.card("avik")).model_dump_json()
    assert ("Orland" in shown, "A market town." in shown) == (False, True)


async def test_one_source_s_support_can_be_retracted_alone(quick_kb):
    for source_id in "ab":
        await give(quick_kb, source_id, AVI)
    founder = await claim_id(quick_kb, "Lorne Ferry", "founded_by")
    await quick_kb.retract_claims(founder, source_id="a", approve=True)
    assert [item.source_id for item in (await quick_kb.ask(FOUNDERS)).citations] == ["b"]
    with pytest.raises(NotFound, match='"a" makes no claim'):
        await quick_kb.retract_claims(founder, source_id="a")


async def test_what_a_reviewer_excluded_stays_out_until_it_is_reconsidered(kb):
    diff = await kb.ingest(facts=[AVI, BREA], source_id="a")
    await kb.approve(diff.diff_id, exclude=[(await kb.claims(diff.diff_id))[1].id])
    assert (await kb.ingest(facts=[BREA, AVI], source_id="a")).status == "unchanged"
    diff = await give(kb, "a", AVI, BREA, JOSS)
    assert [claim.object.label for claim in await kb.claims(diff.diff_id)] == ["Joss Ember"]
    assert await kb.cards("Brea Holt") == []
    diff = await kb.reextract("a", reconsider=True, approve=True)
    assert [claim.object.label for claim in await kb.claims(diff.diff_id)] == ["Brea Holt"]
    assert sorted(await values(kb, FOUNDERS)) == ["Avi Strand", "Brea Holt", "Joss Ember"]


async def test_another_source_may_say_what_was_turned_down(quick_kb):
    await give(quick_kb, "a", AVI)
    await quick_kb.retract_claims(await claim_id(quick_kb, "Lorne Ferry", "founded_by"), approve=True)
    await give(quick_kb, "b", AVI)
    assert [item.source_id for item in (await quick_kb.ask(FOUNDERS)).citations] == ["b"]


async def test_a_retracted_claim_stays_out_when_its_name_comes_to_mean_another_entity(quick_kb):
    wool, flax = (fact("Calder Mill", "industry", trade) for trade in ("wool", "flax"))
    await give(quick_kb, "b", AVI, fact("Calder Mill", "founded", "1801", subject_id="M1"))
    await give(quick_kb, "a", flax | {"subject_id": "M2"})
    await quick_kb.merge("M2", "lorne_ferry", approve=True)
    await quick_kb.retract_claims(await claim_id(quick_kb, "Lorne Ferry", "industry"), approve=True)
    await give(quick_kb, "a", wool, flax)
    assert await values(quick_kb, "What is the industry of Calder Mill?") == ["wool"]


async def test_a_namesake_may_have_the_value_that_was_turned_down(quick_kb):
    one, other = (fact("Calder Mill", "industry", "flax", subject_id=key) for key in ("M1", "M2"))
    await give(quick_kb, "a", one, fact("Calder Mill", "founded", "1801", subject_id="M1"))
    await quick_kb.retract_claims(await claim_id(quick_kb, "M1", "industry"), approve=True)
    await give(quick_kb, "a", one, other, fact("Calder Mill", "founded", "1801", subject_id="M1"))
    trades = [(await quick_kb.cards(key))[0].slots.get("industry") for key in ("M1", "M2")]
    assert trades == [None, "flax"]


async def test_a_withdrawal_that_was_excluded_is_not_proposed_again(quick_kb):
    await give(quick_kb, "a", AVI, BREA)
    diff = await quick_kb.ingest(facts=[AVI], source_id="a")
    await quick_kb.approve(diff.diff_id, exclude=[(await quick_kb.items(diff.diff_id, "withdrawn"))[0].id])
    assert (await give(quick_kb, "a", AVI, JOSS)).counts.withdrawn == 0
    assert "Brea Holt" in await values(quick_kb, FOUNDERS)
    await quick_kb.retract("a", approve=True)
    assert await quick_kb.cards("Brea Holt") == []


@pytest.mark.parametrize(("choice", "loser", "year"), [("keep_old", "b", "1847"), ("replace", "a", "1874")])
async def test_the_loser_of_a_conflict_does_not_raise_it_again(quick_kb, choice, loser, year):
    said = {"a": fact("Lorne Ferry", "founded", "1847"), "b": fact("Lorne Ferry", "founded", "1874")}
    await give(quick_kb, "a", said["a"])
    diff = await quick_kb.ingest(facts=[said["b"]], source_id="b")
    await quick_kb.approve(
        diff.diff_id,
        resolutions={item.id: choice for item in diff.conflicts}
        | {question.id: "lorne_ferry" for question in diff.link_questions},
    )
    assert (await give(quick_kb, loser, said[loser], AVI)).conflicts == []
    assert await values(quick_kb, FOUNDED) == [year]


@pytest.mark.models
@pytest.mark.parametrize("keeping_the_passage", [False, True])
async def test_an_edited_passage_does_not_bring_a_retracted_claim_back(quick_kb, keeping_the_passage):
    kb, text = (
        quick_kb,
        "Isa Brenholt is a potter who lives in Tarnwick. She was born in {}.\n\nKilns are hot.",
    )
    await kb.ingest(text=text.format(1950), source_id="a", approve=True)
    diff = await kb.retract_claims(await claim_id(kb, "Isa Brenholt", "residence"))
    passages = await kb.items(diff.diff_id, "withdrawn_statements") if keeping_the_passage else []
    await kb.approve(diff.diff_id, exclude=[each.id for each in passages])
    await kb.ingest(text=text.format(1951), source_id="a", approve=True)
    assert await values(kb, "When was Isa Brenholt born?") == ["1951"]
    assert ("Tarnwick" in (await kb.ask("Where does Isa Brenholt live?")).text) == keeping_the_passage
    await clean(kb)


@pytest.mark.models
async def test_the_proposed_loser_of_a_conflict_is_in_no_summary_or_passage(quick_kb):
    kb, text = quick_kb, "Velmor Foundry is a {} founded in 1913."
    await give(kb, "a", fact("Velmor Foundry", "founded", "1911"))
    diff = await kb.ingest(text=text.format("company"), source_id="b")
    await kb.approve(diff.diff_id, resolutions={diff.conflicts[0].id: "keep_old"})
    assert "1913" not in (await kb.ask("What is Velmor Foundry?")).text
    await kb.ingest(text=text.format("small company"), source_id="b", approve=True)
    assert "1913" not in (await kb.ask("What is Velmor Foundry?")).text
    await clean(kb)
