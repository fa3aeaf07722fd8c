"""Faults of answering that users of similar systems have reported, each on both stores."""

import pytest

from tests.support.agents import fact, give, values

pytestmark = pytest.mark.models

ODD_NAMES = ["Quill/Ash (North)", "D'Orvo++", "AND", "Tick`Tock", "C", "C++", "C#"]


async def tell(kb, text):
    assert (await kb.ingest(text=text, approve=True)).status == "committed"


async def test_names_that_look_like_syntax_are_each_found(kb):
    cards = [
        {"id": f"n{n}", "entity_type": "Concept", "labels": [name], "slots": {"definition": f"Number {n}."}}
        for n, name in enumerate(ODD_NAMES)
    ]
    await kb.ingest(cards=cards, approve=True)
    for n, name in enumerate(ODD_NAMES):
        assert await values(kb, f"What is {name}?") == [f"Number {n}."], name
        assert await values(kb, f"What do you know about {name}?") == [f"Number {n}."], name


async def test_a_cause_runs_one_way(kb):
    await tell(kb, "Zeolin dust causes amber cough.")
    assert (await kb.ask("Does zeolin dust cause amber cough?")).truth == "true"
    reverse = await kb.ask("Does amber cough cause zeolin dust?")
    assert (reverse.truth, reverse.status, reverse.values) == ("unknown", "field_missing", [])
    assert await values(kb, "What causes zeolin dust?") == []


async def test_a_deduction_quotes_both_premises_and_is_repeatable(kb):
    await tell(kb, "A tavrin is a bird. A bird is an animal.")
    reply = await kb.ask("Is a tavrin an animal?")
    assert reply.truth == "true"
    assert reply.text.splitlines()[1:] == [
        "Yes.",
        "- A tavrin is a bird.",
        "- A bird is an animal.",
        "By rule: transitive.",
    ]
    assert [item.quote for item in reply.citations] == ["A tavrin is a bird.", "A bird is an animal."]
    assert await kb.ask("Is a tavrin an animal?") == reply


async def test_a_birthplace_answers_no_other_question(kb):
    await tell(kb, "Mara Quist was born in Avik.")
    for question in (
        "Where was Mara Quist's husband born?",
        "Where was her husband born?",
        "Where does Mara Quist live?",
        "Where did Mara Quist die?",
        "Where was Tomas Quist born?",
    ):
        reply = await kb.ask(question)
        assert reply.status not in ("answered", "quoted") and "Avik" not in reply.text, question


async def test_an_exception_is_never_given_alone(kb):
    await tell(kb, "The travel budget is $3,000 a year. For part-time staff the travel budget is $1,200.")
    reply = await kb.ask("What is the travel budget?")
    assert reply.status == "quoted" and "$3,000" in reply.text and "$3,000" in " ".join(reply.values)


async def test_a_denial_is_a_no_with_its_quote(kb):
    await tell(kb, "Ilka Morrow was not born in Tarnwick.")
    reply = await kb.ask("Was Ilka Morrow born in Tarnwick?")
    assert (reply.truth, reply.raw_answer) == ("false", "No.\n- Ilka Morrow was not born in Tarnwick.")


async def test_a_hedge_is_no_plain_yes(kb):
    await tell(kb, "Velsin may cause tremor in mice.")
    reply = await kb.ask("Does velsin cause tremor?")
    assert (reply.truth, reply.values) == ("unknown", [])
    assert "Velsin may cause tremor in mice." in reply.text and "Yes" not in reply.text


async def test_a_long_list_is_whole(kb):
    people = [f"Person {n}" for n in range(300)]
    await give(kb, "a", *(fact(name, "place_of_birth", "Avik") for name in people))
    reply = await kb.ask("Who was born in Avik?")
    assert (reply.values, reply.next_offset) == (people, None)
    assert await values(kb, "How many people were born in Avik?") == ["300"]
