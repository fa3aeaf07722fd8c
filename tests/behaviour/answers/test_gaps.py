"""Unanswered questions, and the pins and synonyms that close them."""

import asyncio

import pytest

from livingkb import InvalidInput, Ontology, Unavailable
from livingkb_answer.pins_and_synonyms import pinned, with_synonyms
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, fact, give

LEAVE = "Everyone has 25 days of vacation a year."
BORN = fact("Mara Quist", "place_of_birth", "Avik")


async def counted(kb):
    return [(gap.question, gap.count) for gap in await kb.gaps()]


async def statement_ids(kb, text):
    diff = await kb.ingest(text=text, source_id="handbook", statements_only=True, approve=True)
    return {item.text: item.id for item in await kb.items(diff.diff_id, "statements")}


async def pinned_text(kb, question):
    statement = await pinned(question, await kb.assembly.graph.snapshot())
    return statement and statement.object.value


async def test_unanswered_questions_are_counted_until_they_can_be_answered(kb):
    await give(kb, "a", BORN)
    await kb.ask("where did MARA QUIST  die")
    (first,) = await kb.gaps()
    for question in ("Where did Mara Quist die?", "Where was Mara Quist born?", "Who is Tomas Holt?"):
        await kb.ask(question)
    await kb.ask("Who is Neva Corlis?", as_of=1)
    assert await counted(kb) == [("Where did Mara Quist die?", 2), ("Who is Tomas Holt?", 1)]
    gap = (await kb.gaps())[0]
    assert (gap.status, gap.entity_id, gap.intent) == ("field_missing", "mara_quist", "place_of_death")
    assert first.first_asked == gap.first_asked < gap.last_asked
    await give(kb, "b", fact("Mara Quist", "place_of_death", "Dunmere"))
    assert await counted(kb) == [("Who is Tomas Holt?", 1)]


async def test_replicas_add_to_one_count(store):
    async with agents_on(store, services=()) as one, agents_on(store, services=()) as other:
        for _ in range(5):
            await asyncio.gather(*(kb.ask("Who is Tomas Holt?") for kb in (one, other, one)))
            await asyncio.gather(*(kb.assembly.answer.asker.flush() for kb in (one, other)))
        assert await counted(one) == [("Who is Tomas Holt?", 15)]


async def test_the_least_asked_make_room_and_the_rest_are_paged(store):
    async with agents_on(store, services=(), max_gaps=60) as kb:
        for number in (0, 0, *range(1, 70)):
            await kb.ask(f"Who is Agent {number}?")
            await kb.assembly.answer.asker.flush()
        found = await counted(kb)
    assert 54 <= len(set(found)) == len(found) <= 60
    assert found[:2] == [("Who is Agent 0?", 2), ("Who is Agent 69?", 1)]


async def test_recording_can_be_switched_off(tmp_path):
    async with open_sqlite(tmp_path) as store, agents_on(store, record_gaps=False) as kb:
        await kb.ask("Who is Tomas Holt?")
        assert await kb.gaps() == []


async def test_an_answer_neither_waits_for_the_records_nor_fails_with_them(quick_kb, monkeypatch, caplog):
    answered = asyncio.Event()

    async def hang_and_fail(_):
        await answered.wait()
        raise Unavailable("the disk is full")

    monkeypatch.setattr(quick_kb.assembly.diff_repo.records, "add_gaps", hang_and_fail)
    assert (await quick_kb.ask("Who is Tomas Holt?")).status == "card_missing"
    answered.set()
    assert await quick_kb.gaps() == []
    assert "the disk is full" in caplog.text


@pytest.mark.models
async def test_a_pin_is_reviewed_changed_and_removed_by_diffs(kb):
    sick = "Sick days are not counted."
    ids = await statement_ids(kb, f"{LEAVE}\n\n{sick}")
    diff = await kb.pin("How much PTO do I get?", ids[LEAVE])
    assert LEAVE in diff.declarations[0].sentence
    assert await pinned_text(kb, "How much PTO do I get?") is None
    await kb.approve(diff.diff_id)
    assert await pinned_text(kb, "how much pto do i get") == LEAVE
    changed = await kb.pin("HOW MUCH PTO DO I GET", ids[sick], approve=True)
    assert changed.declarations[0].sentence.startswith("Changed pin")
    assert await pinned_text(kb, "How much PTO do I get?") == sick
    await kb.pin("how much PTO do I get", None, approve=True)
    assert (await kb.ontology()).pins == {}


@pytest.mark.models
async def test_a_pin_holds_only_to_a_live_statement(quick_kb):
    claim_id = (await quick_kb.claims((await give(quick_kb, "a", BORN)).diff_id))[0].id
    statement_id = (await statement_ids(quick_kb, LEAVE))[LEAVE]
    await quick_kb.pin("How much PTO?", statement_id, approve=True)
    await quick_kb.retract("handbook", approve=True)
    assert await pinned_text(quick_kb, "How much PTO?") is None
    for wrong in ("nonsense", claim_id, statement_id):
        with pytest.raises(InvalidInput, match="not the id of an approved statement"):
            await quick_kb.pin("How much leave?", wrong)
    assert (await quick_kb.apply_ontology(await quick_kb.ontology())).status != "failed"


async def test_a_synonym_is_changed_and_removed_by_diffs(quick_kb):
    for word, meaning, stored in (
        ("PTO", "leave", {"PTO": "leave"}),
        ("pto", "vacation", {"PTO": "vacation"}),
    ):
        await quick_kb.synonym(word, meaning, approve=True)
        assert (await quick_kb.ontology()).synonyms == stored
    await quick_kb.synonym("Pto", None, approve=True)
    assert (await quick_kb.ontology()).synonyms == {}
    with pytest.raises(InvalidInput, match="of itself"):
        await quick_kb.synonym("PTO", "pto")


def test_synonyms_replace_whole_words_once_and_the_longest_first():
    ontology = Ontology(synonyms={"PTO": "time off", "pto days": r"\1 leave", "time": "hours", "C": "clang"})
    question = "Pto, PTO  days, laptop, C, C++, part-time?"
    assert with_synonyms(question, ontology) == r"time off, \1 leave, laptop, clang, C++, part-time?"


@pytest.mark.models
async def test_a_gap_that_a_pin_or_a_synonym_closes_drops_out(quick_kb):
    await give(quick_kb, "a", BORN)
    statement_id = (await statement_ids(quick_kb, LEAVE))[LEAVE]
    questions = ["What is my zorp quota?", "Where was Skipper born?"]
    for question in questions:
        await quick_kb.ask(question)
    assert {gap.question for gap in await quick_kb.gaps()} == set(questions)
    await quick_kb.pin(questions[0], statement_id, approve=True)
    assert await counted(quick_kb) == [(questions[1], 1)]
    await quick_kb.synonym("skipper", "Mara Quist", approve=True)
    assert await quick_kb.gaps() == []
