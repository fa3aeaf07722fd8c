"""Faults of reading that users of other systems have met, from text to answer, on both stores."""

import pytest

from tests.support.agents import values

pytestmark = pytest.mark.models

HARPIST, GEOLOGIST = "Oren Talvik (born 1951) is a harpist.", "Oren Talvik (born 1988) is a geologist."


async def approve(kb, diff):
    return await kb.approve(diff.diff_id, digest=(await kb.diff(diff.diff_id)).digest)


@pytest.mark.parametrize("both_pending", [False, True])
async def test_namesakes_raise_a_question_that_suggests_two_people(kb, both_pending):
    first = await kb.ingest(text=HARPIST, approve=not both_pending)
    second = await kb.ingest(text=GEOLOGIST)
    if both_pending:
        await approve(kb, first)
        second = await approve(kb, second)
    assert (second.status, [question.suggested for question in second.link_questions]) == ("pending", ["new"])
    await approve(kb, second)
    answer = await kb.ask("Who is Oren Talvik?")
    assert (answer.status, len(answer.candidates)) == ("ambiguous", 2)


async def test_names_that_differ_in_a_digit_are_two_things(kb):
    await kb.ingest(text="The Velmor K410 is a pump. The Velmor K411 is a valve.", approve=True)
    assert [await values(kb, f"What kind of thing is Velmor K41{n}?") for n in "01"] == [["pump"], ["valve"]]


async def test_names_in_other_scripts_each_get_an_id(kb):
    await kb.ingest(text="岚溪镇 is a town. 雾栖镇 is a town. Зарвельск is a city.", approve=True)
    names = ["岚溪镇", "雾栖镇", "Зарвельск"]
    cards = [await kb.card(name) for name in names]
    assert [card.labels for card in cards] == [[name] for name in names]
    assert len({card.id for card in cards}) == 3


async def test_a_year_stays_a_year_and_the_past_stays_past(kb):
    diff = await kb.ingest(
        text="Joss Emberly once ran Calder Mill. Calder Mill was founded in 1874.", approve=True
    )
    assert await values(kb, "When was Calder Mill founded?") == ["1874"]
    assert [claim.property for claim in await kb.claims(diff.diff_id)] == ["founded"]


async def test_a_denial_and_a_rumour_give_no_birthplace(kb):
    text = "Ilka Morrow was not born in Tarnwick. Some claim that Ilka Morrow was born in Brea."
    diff = await kb.ingest(text=text, approve=True)
    assert [(claim.negated, claim.object.label) for claim in await kb.claims(diff.diff_id)] == [
        (True, "Tarnwick")
    ]
    assert await values(kb, "Where was Ilka Morrow born?") == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Amazon is a company.", "The Amazon is a river in Brazil."),
        ("Apple is a company.", "An apple is a fruit."),
    ],
)
async def test_one_name_for_two_kinds_of_thing_raises_a_question(quick_kb, first, second):
    await quick_kb.ingest(text=first, approve=True)
    diff = await quick_kb.ingest(text=second)
    assert [question.suggested for question in diff.link_questions] == ["new"]


async def test_a_city_that_repeats_does_not_hand_its_population_to_its_country(quick_kb, tmp_path):
    table = tmp_path / "cities.csv"
    table.write_text(
        "city,country,population\nSantiago,Chile,6000000\nSantiago,Spain,97000\nLyon,France,500000\n"
    )
    claims = await quick_kb.claims((await quick_kb.ingest(table)).diff_id)
    assert {claim.subject.label for claim in claims} == {"Santiago", "Lyon"}


async def test_a_text_that_names_a_project_and_its_corporation_keeps_them_apart(quick_kb):
    text = "Velmor is a community. Velmor Corporation is a subsidiary of the Norland Foundation."
    claims = await quick_kb.claims((await quick_kb.ingest(text=text)).diff_id)
    assert {claim.subject.label for claim in claims} == {"Velmor", "Velmor Corporation"}
