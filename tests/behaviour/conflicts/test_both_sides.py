"""When both sides of a conflict are kept, answers and cards show what `conflicts` lists."""

import io
import json

import pytest

from tests.behaviour.conflicts.test_conflicts import CONTRADICTIONS, PAIRS, PREMISES, TRAITS, ceo
from tests.support.agents import fact, give, values
from tests.support.audit import audit

REGISTER = {"source_id": "a", "title": "Register", "authors": ["A. Lind", "B. Roe"], "year": 1901}
MEMOIR = {"source_id": "b", "title": "Memoir", "authors": ["C. Holt"], "year": 1950}
CREDITS = ("Register, A. Lind, B. Roe, 1901", "Memoir, C. Holt, 1950")


async def keep_both(kb, first, second):
    for facts, source in ((first, REGISTER), (second, MEMOIR)):
        assert (await kb.ingest(facts=facts, approve=True, **source)).status == "committed"


async def asked(kb, question, **options):
    reply = await kb.ask(question, **options)
    await audit(reply, await kb.assembly.graph.snapshot())
    return reply


async def test_each_side_has_its_source_authors_and_year_until_one_is_retracted(kb):
    await keep_both(kb, *([fact("Mara", "place_of_birth", place)] for place in ("Avik", "Brea")))
    reply = await asked(kb, "Where was Mara born?")
    assert reply.raw_answer.splitlines() == [
        "Sources disagree.",
        f"Mara was born in Avik. (source: {CREDITS[0]})",
        f"Mara was born in Brea. (source: {CREDITS[1]})",
    ]
    assert [(each.authors, each.year) for each in reply.citations][1] == (["C. Holt"], 1950)
    for question in ("Who was born in Avik?", "Was Mara born in Avik?"):
        reply = await asked(kb, question, mode="reasoning")
        assert all(part in reply.text for part in (*CREDITS, "Brea")), question
    (dispute,) = (await kb.card("Mara")).meta["disputes"]
    assert dispute["sides"] == [
        {"value": "Avik", "quote": "Avik"} | REGISTER,
        {"value": "Brea", "quote": "Brea"} | MEMOIR,
    ]
    await kb.retract("b", approve=True)
    assert (await kb.ask("Where was Mara born?")).raw_answer == "Mara was born in Avik."
    assert "disputes" not in (await kb.card("Mara")).meta


CASES = {name: (stored, proposed, 1) for name, (stored, proposed) in CONTRADICTIONS.items()}
CASES |= {name: ([first], second, count) for name, (first, second, count) in PAIRS.items()}
CASES["disjoint"] = ([*PREMISES[:2], PREMISES[3]], PREMISES[2], 1)
CASES["nested"] = (CONTRADICTIONS["within"][0], fact("Mara Quist", "place_of_birth", "Orland"), 0)


@pytest.mark.parametrize(("stored", "proposed", "count"), CASES.values(), ids=CASES)
async def test_the_list_the_answer_the_card_and_its_export_agree(quick_kb, stored, proposed, count):
    await quick_kb.apply_ontology(TRAITS, approve=True)
    await keep_both(quick_kb, stored, [proposed])
    assert len(await quick_kb.conflicts()) == count
    reply = await asked(quick_kb, f"What do you know about {proposed['subject']}?")
    assert [part in reply.text for part in ("Sources disagree.", *CREDITS)] == [bool(count)] * 3
    card, exported = await quick_kb.card(proposed["subject"]), io.BytesIO()
    sources = [{side["source_id"] for side in each["sides"]} for each in card.meta.get("disputes", [])]
    assert sources == [{"a", "b"}] * count
    await quick_kb.export(exported, "cards")
    metas = {each["id"]: each["meta"] for each in map(json.loads, exported.getvalue().splitlines())}
    assert metas[card.id] == card.meta


async def test_a_year_agrees_with_its_day_and_takes_no_side_between_two_days(quick_kb):
    await keep_both(quick_kb, *([fact("Mill", "founded", day)] for day in ("1867", "7 November 1867")))
    reply, card = await asked(quick_kb, "When was Mill founded?"), await quick_kb.card("Mill")
    assert reply.values == ["1867-11-07"] and len(reply.citations) == 2 and "disagree" not in reply.text
    assert card.slots["founded"] == "1867-11-07" and "disputes" not in card.meta
    await give(quick_kb, "c", fact("Mill", "founded", "8 November 1867"))
    reply = await asked(quick_kb, "When was Mill founded?")
    assert "Sources disagree." in reply.text and CREDITS[0] not in reply.text
    assert (await quick_kb.ask("Was Mill founded in 1867?")).truth == "true"


async def test_a_denied_value_is_not_left_in_its_slot(quick_kb):
    await keep_both(quick_kb, *([fact("Mill", "products", "cloth", negated=no)] for no in (False, True)))
    assert "products" not in (await quick_kb.card("Mill")).slots
    reply = await asked(quick_kb, "What are the products of Mill?")
    assert f"Not true: Mill makes cloth. (source: {CREDITS[1]})" in reply.text


async def test_disjoint_kinds_are_shown_with_what_sets_them_apart(quick_kb):
    await keep_both(quick_kb, CASES["disjoint"][0], [PREMISES[2]])
    text = (await asked(quick_kb, "List all animals")).text
    assert "Against: sarn is a moss." in text and "Given: animal is disjoint with plant." in text
    (dispute,) = (await quick_kb.card("sarn")).meta["disputes"]
    assert dispute["given"] == ["moss is a plant.", "animal is disjoint with plant."]


async def test_overlapping_periods_are_disputed_only_where_they_overlap(quick_kb):
    await keep_both(quick_kb, [ceo("Mara", "2010", "2020")], [ceo("Oren", "2018")])
    for year, truth, names in ((2015, "true", ["Mara"]), (2019, "disputed", ["Mara", "Oren"])):
        reply = await asked(quick_kb, f"Who was CEO of Mill in {year}?")
        assert (reply.values, "Sources disagree." in reply.text) == (names, truth == "disputed")
        assert (await asked(quick_kb, f"Was Mara CEO of Mill in {year}?")).truth == truth
    assert await values(quick_kb, "Who is the CEO of Mill?") == ["Oren"]


@pytest.mark.parametrize("name", ["both present", "unchanging", "from the far end"])
async def test_no_plain_yes_or_lone_value_where_a_conflict_stands(quick_kb, name):
    first, second, _ = PAIRS[name]
    await quick_kb.apply_ontology(TRAITS, approve=True)
    await keep_both(quick_kb, [first], [second])
    subject, label, value = first["subject"], first["property"].replace("_", " "), first["object"]
    assert (await asked(quick_kb, f"Is {value} the {label} of {subject}?")).truth == "disputed"
    text = (await asked(quick_kb, f"What is the {label} of {subject}?")).text
    assert [text.count(credit) for credit in CREDITS] == [1, 1]


async def test_a_summary_comes_with_its_disputes_and_the_works_that_cards_cite(quick_kb):
    for place in ("Avik", "Brea"):
        card = {"id": "mara", "entity_type": "Person", "labels": ["Mara"], "slots": {"place_of_birth": place}}
        work = {"source_id": "book", "title": f"{place} Lives", "authors": ["A. Lind"], "year": 1999}
        card |= {"summary_variants": {"standard": "A potter."}, "evidence": [work]}
        await quick_kb.ingest(cards=[card], source_id=place, approve=True)
    text = (await asked(quick_kb, "Who is Mara?")).text
    assert "A potter.\nSources disagree." in text
    assert "Mara was born in Brea. (source: Brea, citing Brea Lives, A. Lind, 1999)" in text
