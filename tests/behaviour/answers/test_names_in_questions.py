"""A name is forgiven a slip or a missing part, openly, and is never taken for someone else's."""

import pytest

from tests.support.agents import fact, give, values

PEOPLE = [
    fact("Marie Curie", "place_of_birth", "Warsaw"),
    fact("Albert Einstein", "place_of_birth", "Ulm"),
    fact("Daniel Marsh", "place_of_birth", "Brea"),
    fact("Harry Potter", "place_of_birth", "Avik"),
    fact("Francis Bacon", "place_of_birth", "London"),
    fact("John Quincy Adams", "place_of_birth", "Braintree"),
    fact("alkane", "definition", "A saturated hydrocarbon."),
    fact("William", "place_of_birth", "Avik"),
    fact("Iceland", "capital", "Reykjavik"),
    fact("mouse", "definition", "A small rodent."),
    fact("photosynthesis", "definition", "Making sugar with light."),
    fact("Pellam Works Ltd", "headquarters", "Avik"),
    fact("Velmor K410", "definition", "A pump."),
]


@pytest.mark.models
async def test_a_near_name_is_answered_and_the_reply_says_whose_it_is(kb):
    await give(kb, "a", *PEOPLE)
    for question, label in {
        "Where was Marie Curei born?": "Marie Curie",
        "where was albert einstien born": "Albert Einstein",
        "Where was Dr. Marie Curie born?": "Marie Curie",
        "Where was Einstein born?": "Albert Einstein",
        "What city is Albert Einsten's birthplace?": "Albert Einstein",
        "Was Marie Curie born in Warsow?": "Warsaw",
        "What is photosynthsis?": "photosynthesis",
        "Where is Pellam Works based?": "Pellam Works Ltd",
    }.items():
        reply = await kb.ask(question)
        assert reply.status == "answered" and f"\nTaken as {label}, since" in reply.text, question


@pytest.mark.models
@pytest.mark.parametrize(
    "question",
    [
        "Where was Pierre Curie born?",
        "Where was Maria Curie born?",
        "Where was Marie born?",
        "Where was Frances Bacon born?",
        "Where was John Adams born?",
        "What is an alkene?",
        "Where was Albert Einstein (boxer) born?",
        "Where was Daniela Marsh born?",
        "Where was Daniel Harsh born?",
        "Where was Williams born?",
        "Where was a potter born?",
        "What is the capital of Ireland?",
        "What is a moose?",
        "What is Velmor K411?",
        "Where is Pellam Works GmbH based?",
    ],
)
async def test_another_name_is_not_a_slip(quick_kb, question):
    await give(quick_kb, "a", *PEOPLE)
    assert (await quick_kb.ask(question)).values == []


async def test_a_surname_that_two_people_share_is_asked_about(quick_kb):
    await give(quick_kb, "a", *PEOPLE, fact("Pierre Curie", "place_of_birth", "Paris"))
    reply = await quick_kb.ask("Where was Curie born?")
    assert (reply.status, [each.id for each in reply.candidates]) == (
        "ambiguous",
        ["marie_curie", "pierre_curie"],
    )
    assert await values(quick_kb, "Where was Curie born?", entity_id="pierre_curie") == ["Paris"]


async def test_namesakes_are_told_apart_by_what_they_do_not_share(quick_kb):
    facts = [
        fact("Oren Talvik", name, value, subject_id=key)
        for key, year in (("x:1", "1951"), ("x:2", "1988"))
        for name, value in (("nationalities", "Orlandish"), ("date_of_birth", year))
    ]
    await give(quick_kb, "a", *facts)
    reply = await quick_kb.ask("Was Oren Talvik born in 1951?")
    descriptions = {each.description for each in reply.candidates}
    assert descriptions == {f"The date of birth of Oren Talvik is {year}." for year in (1951, 1988)}
    assert all(description in reply.text for description in descriptions)


async def test_the_namesake_of_a_fitting_type_is_taken_at_either_end(quick_kb):
    await give(
        quick_kb,
        "a",
        fact("Avik", "place_of_birth", "Brea", subject_id="x:person", subject_type="Person"),
        fact("Mara Quist", "place_of_birth", "Avik", object_id="x:town", object_type="Place"),
    )
    assert await values(quick_kb, "Where was Avik born?") == ["Brea"]
    assert await values(quick_kb, "Who was born in Avik?") == ["Mara Quist"]


async def test_a_kind_with_several_senses_is_yes_in_any_and_no_only_in_all(quick_kb):
    await give(
        quick_kb,
        "a",
        fact("poodle", "is_a", "dog", object_id="w:canine"),
        fact("dog", "disjoint_with", "kettle", subject_id="w:canine"),
        fact("dog", "is_a", "clamp", subject_id="w:tool"),
        fact("Puck", "is_a", "kettle"),
    )
    assert (await quick_kb.ask("Is a poodle a dog?")).truth == "true"
    assert (await quick_kb.ask("Is Puck a dog?")).truth == "unknown"
    assert "may not be so of the others" in (await quick_kb.ask("Is a dog a clamp?")).text
    assert (await quick_kb.ask("Is a dog a poodle?")).status == "ambiguous"


async def test_a_namesake_is_told_apart_by_what_names_it_and_chosen_by_a_qualifier(quick_kb):
    await give(
        quick_kb,
        "a",
        fact("Mara Quist", "place_of_birth", "Paris", object_id="x:1"),
        fact("Isa Brenholt", "place_of_birth", "Paris", object_id="x:2"),
        fact("Paris", "located_in", "Texas", subject_id="x:2"),
    )
    assert "Mara Quist was born in Paris." in (await quick_kb.ask("Where is Paris?")).text
    assert await values(quick_kb, "Who was born in Paris, Texas?") == ["Isa Brenholt"]


async def test_consensus_does_not_turn_a_namesakes_yes_into_a_no(quick_kb):
    cards = [
        {"id": key, "entity_type": "Person", "labels": ["John Smith"], "slots": {"date_of_birth": year}}
        | {"consensus_level": level}
        for key, year, level in (("a", "1580", "historical_record"), ("b", "1938", "consensus_mixed"))
    ]
    await quick_kb.ingest(cards=cards, approve=True)
    assert (await quick_kb.ask("Was John Smith born in 1938?")).status == "ambiguous"
