"""Names that are someone else, diffs whose ground has changed, failed diffs, and gaps."""

import pytest

from livingkb import InvalidInput, WrongState
from tests.support.agents import claim_id, clean, fact, give, values
from tests.support.reviews import approved, proposed
from tests.support.tables import give_table

YEAR, FOUNDED = fact("Mill", "founded", "1874"), "When was Mill founded?"


async def test_a_linked_name_is_declared_someone_else(kb):
    await give(kb, "staff", fact("John Reed", "occupations", "weaver"))
    said = [fact("John Reed", "occupations", "pilot"), fact("Ada Roe", "spouse", "John Reed")]
    diff = await kb.ingest(facts=said, source_id="crew")
    assert (diff.link_questions, diff.counts.linked_entities) == ([], 1)
    with pytest.raises(InvalidInput, match="linked name"):
        await kb.approve(diff.diff_id, resolutions={"ada_roe": "new"})
    await approved(kb, diff, resolutions={"john_reed": "new"})
    await give(kb, "crew", *said, fact("John Reed", "date_of_birth", "1950"))
    other = (await kb.query("Ada Roe", "spouse")).items[0].object.id
    assert (await kb.card("john_reed")).slots == {"occupations": "weaver"}
    assert (await kb.card(other)).slots.items() >= {"date_of_birth": "1950"}.items()
    assert await values(kb, "What is the occupation of John Reed?", entity_id=other) == ["pilot"]
    assert (await kb.ask("Who is John Reed?")).status == "ambiguous"
    await clean(kb)


async def test_a_conflict_with_someone_else_is_none(kb):
    await give(kb, "a", YEAR)
    diff = await kb.ingest(facts=[fact("Mill", "founded", "1990")], source_id="b")
    await approved(kb, diff, resolutions={"mill": "new"})
    assert (len(diff.conflicts), await kb.conflicts(), len(await kb.cards("Mill"))) == (1, [], 2)
    await clean(kb)


async def test_exclusions_follow_their_claims_to_another_entity(kb):
    await give(kb, "old", fact("Orland Wool Board", "founded", "1900"))
    diff = await kb.ingest(facts=[fact("OWB", "founded", "1905"), fact("OWB", "mission", "spam")])
    same = {diff.link_questions[0].id: "orland_wool_board"}
    back = await kb.approve(diff.diff_id, exclude=[await proposed(kb, diff, "mission")], resolutions=same)
    assert (back.status, back.left_out) == ("pending", [await proposed(kb, back, "mission")])
    await approved(kb, back, resolutions={back.conflicts[0].id: "keep_old"})
    assert (await kb.card("Orland Wool Board")).slots == {"founded": "1900"}


@pytest.mark.parametrize("way", ["retract", "correct", "replace"])
async def test_a_diff_comes_back_when_another_source_gives_what_it_ends(kb, way):
    await give(kb, "a", YEAR)
    claim, choices = await claim_id(kb, "Mill", "founded"), {}
    if way == "replace":
        diff = await kb.ingest(facts=[fact("Mill", "founded", "1875")])
        choices = {"resolutions": {diff.conflicts[0].id: "replace"}}
    else:
        diff = await (kb.retract_claims([claim]) if way == "retract" else kb.correct(claim, "1875"))
    await give(kb, "b", YEAR)
    back = await kb.approve(diff.diff_id, digest=diff.digest, **choices)
    (shown,) = [each.stored for each in back.conflicts] or await kb.items(diff.diff_id, "withdrawn")
    assert (back.status, {quote.source_id for quote in shown.evidence}) == ("pending", {"a", "b"})
    await approved(kb, back, **choices)
    assert await values(kb, FOUNDED) == ([] if way == "retract" else ["1875"])
    await clean(kb)


async def test_retracting_one_sources_support_leaves_a_later_one_alone(kb):
    await give(kb, "a", YEAR)
    diff = await kb.retract_claims([await claim_id(kb, "Mill", "founded")], source_id="a")
    await give(kb, "b", YEAR)
    await approved(kb, diff)
    assert [each.source_id for each in (await kb.ask(FOUNDED)).citations] == ["b"]


async def test_a_failed_diff_can_be_rejected(kb):
    first = await give(kb, "a", YEAR)
    await give(kb, "a", fact("Mill", "founded", "1875"))
    failed = await kb.undo(first.diff_id)
    with pytest.raises(WrongState, match="is failed"):
        await kb.approve(failed.diff_id)
    for _ in range(2):
        rejected = await kb.reject(failed.diff_id, note="Never mind.")
        assert (rejected.status, rejected.decision.note) == ("rejected", "Never mind.")
    assert await kb.diffs(["failed"]) == []
    with pytest.raises(WrongState):
        await kb.retry(failed.diff_id)
    await clean(kb)


async def test_a_diff_that_failed_after_its_approval_can_be_rejected(kb, store, monkeypatch):
    async def broken(change):
        raise InvalidInput("the store refuses it")

    with monkeypatch.context() as patch:
        patch.setattr(store.writer, "apply", broken)
        failed = await kb.ingest(facts=[YEAR], approve=True)
    assert (failed.status, (await kb.reject(failed.diff_id)).decision.decision) == ("failed", "reject")
    assert (await kb.ingest(facts=[YEAR], approve=True)).status == "committed"
    await clean(kb)


@pytest.mark.models
async def test_a_yes_or_no_question_that_a_passage_answers_is_no_gap(kb):
    text = "We pay a referral bonus of $500 for each hire.\n\nDogs wait in the yard."
    await kb.ingest(text=text, statements_only=True, approve=True)
    assert (await kb.ask("Is there a referral bonus?")).status == "quoted"
    question = "Can I bring my parrot?"
    assert (await kb.ask(question)).status != "quoted"
    assert [gap.question for gap in await kb.gaps()] == [question]
    await kb.pin(question, (await kb.search("dogs")).statements[0].id, approve=True)
    assert await values(kb, question) == ["Dogs wait in the yard."]
    assert await kb.gaps() == []


async def test_a_gap_is_dismissed_until_it_is_asked_again(kb):
    for question in ("Who is Nobody?", "Who is Nobody?", "Who is Anybody?"):
        await kb.ask(question)
    await kb.dismiss_gap((await kb.gaps())[0].id)
    assert [gap.question for gap in await kb.gaps()] == ["Who is Anybody?"]
    await kb.ask("Who is Nobody?")
    assert [gap.count for gap in await kb.gaps()] == [1, 1]


@pytest.mark.slow
async def test_history_names_each_change_and_nothing_that_was_left_out(kb, tmp_path):
    diff = await kb.ingest(
        facts=[fact("Calder Mill", "founded", "1874"), fact("Calder Mill", "mission", "spam")]
    )
    await approved(kb, diff, exclude=[await proposed(kb, diff, "mission")])
    edit = await kb.correct(await claim_id(kb, "Calder Mill", "founded"), "1875", approve=True)
    await kb.undo(edit.diff_id, approve=True)
    for year in (1900, 1901):
        rows = " / ".join(f"Firm {n},{year if n == 1_100 else 1900}" for n in range(1_200))
        await give_table(kb, tmp_path, f"name,founded / {rows}")
    assert [event.changes for event in await kb.history()] == [
        ["Calder Mill: founded 1874"],
        ["Calder Mill: founded 1874 → 1875"],
        ["Calder Mill: founded 1875 → 1874"],
        ["1,200 facts added"],
        ["Firm 1100: founded 1900 → 1901", "1 fact added, 1 fact withdrawn"],
    ]
