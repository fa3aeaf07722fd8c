"""One thing is one entity, and namesakes stay apart."""

import pytest

from livingkb_knowledge.resolution.candidates import MAX_NAMESAKES
from tests.support.agents import fact, give, values

HARPIST = "Oren Talvik (born 1951) is a harpist."
GEOLOGIST = "Oren Talvik (born 1988) is a geologist."
FILLER = [fact(f"Firm {n}", "industry", "wool") for n in range(500)]


@pytest.mark.models
@pytest.mark.parametrize("both_pending", [False, True])
async def test_a_different_birth_date_raises_a_link_question(kb, both_pending):
    first = await kb.ingest(text=HARPIST, approve=not both_pending)
    second = await kb.ingest(text=GEOLOGIST)
    if both_pending:
        await kb.approve(first.diff_id)
        second = await kb.approve(second.diff_id)
    (question,) = second.link_questions
    assert (second.status, question.suggested, question.choices) == ("pending", "new", ["new", "oren_talvik"])
    assert question.reason == "the date of birth differs: 1988 here, 1951 stored"
    await kb.approve(second.diff_id)
    reply = await kb.ask("Who is Oren Talvik?")
    assert (reply.status, [candidate.description for candidate in reply.candidates]) == (
        "ambiguous",
        [HARPIST, GEOLOGIST],
    )
    assert await values(kb, "When was Oren Talvik born?", entity_id=question.entity_id) == ["1988"]


@pytest.mark.parametrize("both_pending", [False, True])
async def test_namesakes_given_as_facts_stay_two_people(kb, both_pending):
    first = await kb.ingest(facts=[fact("Oren Talvik", "date_of_birth", "1951")], approve=not both_pending)
    second = await kb.ingest(facts=[fact("Oren Talvik", "date_of_birth", "1988")])
    if both_pending:
        await kb.approve(first.diff_id)
        second = await kb.approve(second.diff_id)
    assert [question.suggested for question in second.link_questions] == ["new"]
    await kb.approve(second.diff_id)
    reply = await kb.ask("Who is Oren Talvik?")
    assert (reply.status, len(reply.candidates)) == ("ambiguous", 2)


@pytest.mark.parametrize("sources", ["aaa", "abc"], ids=["one source", "a source each"])
@pytest.mark.parametrize(
    "names", [["Velmor K410", "Velmor K411"], ["岚溪镇", "雾栖镇", "Зарвельск"]], ids=["models", "scripts"]
)
async def test_near_names_are_apart_and_each_found_by_its_own_spelling(kb, names, sources):
    for source in sorted(set(sources[: len(names)])):
        own = [name for name, each in zip(names, sources, strict=False) if each == source]
        diff = await give(kb, source, *(fact(name, "place_type", f"kind of {name}") for name in own))
        assert (diff.counts.new_entities, diff.link_questions) == (len(own), [])
    cards = [await kb.card(name) for name in names]
    assert [(card.labels, card.slots) for card in cards] == [
        ([name], {"place_type": f"kind of {name}"}) for name in names
    ]


async def test_an_identifying_property_may_be_an_entity(quick_kb):
    await quick_kb.apply_ontology({"properties": {"located_in": {"identifies": True}}}, approve=True)
    await give(quick_kb, "a", fact("Avik", "located_in", "Orland"))
    assert (await give(quick_kb, "b", fact("Avik", "located_in", "Orland"))).link_questions == []
    (question,) = (await give(quick_kb, "c", fact("Avik", "located_in", "Brea"))).link_questions
    assert question.reason.endswith("differs: Brea here, Orland stored")


async def test_a_name_that_very_many_share_has_a_bounded_list_of_candidates(kb):
    await give(kb, "a", *(fact("Ann Lee", "occupations", "judge", subject_id=n) for n in range(120)))
    (question,) = (await give(kb, "b", fact("Ann Lee", "awards", "Gavel Prize"))).link_questions
    assert len(question.candidates) == MAX_NAMESAKES
    revised = await give(kb, "b", fact("Ann Lee", "occupations", "diver"))
    assert (revised.link_questions, revised.counts.new_entities) == ([], 0)
    assert len(await kb.cards("Ann Lee")) == 121


@pytest.mark.models
async def test_a_reviewer_can_say_that_they_are_one_and_is_not_asked_again(quick_kb):
    await quick_kb.ingest(text=HARPIST, source_id="a", approve=True)
    diff = await quick_kb.ingest(text=GEOLOGIST, source_id="b")
    again = await quick_kb.approve(diff.diff_id, resolutions={diff.link_questions[0].id: "oren_talvik"})
    (conflict,) = again.conflicts
    assert (again.status, again.link_questions[0].suggested) == ("pending", "oren_talvik")
    await quick_kb.approve(diff.diff_id, resolutions={conflict.id: "replace"})
    assert await values(quick_kb, "When was Oren Talvik born?") == ["1988"]
    assert (await quick_kb.card("Oren Talvik")).slots["occupations"] == ["harpist", "geologist"]
    revised = await quick_kb.ingest(text=f"{GEOLOGIST} Oren Talvik lives in Avik.", source_id="b")
    assert (revised.link_questions, revised.counts.new_entities) == ([], 1)


@pytest.mark.parametrize("between", [[], FILLER], ids=["one part", "two parts"])
async def test_external_ids_decide_whatever_the_names_and_the_parts(kb, between):
    await give(
        kb,
        "a",
        fact("Ann Lee", "occupations", "judge", subject_id="Q1"),
        *between,
        fact("Ann Lee", "occupations", "diver", subject_id="Q2"),
        fact("A. Lee", "awards", "Gavel Prize", subject_id="Q1"),
    )
    judge, diver = await kb.card("Q1"), await kb.card("Q2")
    assert (judge.id, judge.labels) == ("ann_lee", ["Ann Lee", "A. Lee"])
    assert (judge.slots, diver.slots) == (
        {"occupations": "judge", "awards": "Gavel Prize"},
        {"occupations": "diver"},
    )


async def test_a_bare_name_that_fits_two_entities_is_asked_about(quick_kb):
    await give(
        quick_kb, "a", *(fact("Ann Lee", "occupations", "judge", subject_id=key) for key in ("Q1", "Q2"))
    )
    diff = await quick_kb.ingest(facts=[fact("Ann Lee", "awards", "Gavel Prize")])
    assert [len(question.candidates) for question in diff.link_questions] == [2]


async def test_two_pending_namesakes_of_different_types_both_commit(kb):
    person = await kb.ingest(facts=[fact("Avik", "occupations", "potter")])
    place = await kb.ingest(facts=[fact("Avik", "capital", "Brea")])
    for diff in (person, place):
        assert (await kb.approve(diff.diff_id, digest=diff.digest)).status == "committed"
    assert [card.entity_type for card in await kb.cards("Avik")] == ["Person", "Place"]
    assert await values(kb, "What is the capital of Avik?") == ["Brea"]


async def test_a_guessed_type_gives_way_to_a_stated_one(quick_kb):
    await give(quick_kb, "a", fact("Dunmere", "founded", "1204"))
    await give(quick_kb, "b", fact("Dunmere", "region", "North", subject_type="Place"))
    assert (await quick_kb.card("Dunmere")).entity_type == "Place"
    assert await values(quick_kb, "When was Dunmere founded?") == ["1204"]


@pytest.mark.models
async def test_a_text_titled_after_an_entity_is_not_that_entity(quick_kb):
    await quick_kb.ingest(text="# Calder Mill\n\nCalder Mill was founded in 1874.", approve=True)
    diff = await give(quick_kb, "b", fact("Calder Mill", "has_property", "old"))
    assert (diff.link_questions, diff.counts.new_entities) == ([], 0)
    assert [card.id for card in await quick_kb.cards("Calder Mill")] == ["calder_mill"]


NAMES = [
    *(
        "Quill/Ash (North)",
        "D'Orvo++",
        "AND",
        "Back`tick",
        "C",
        "C++",
        "C#",
        "Yahoo!",
        "!!!",
        "The The",
        "Moody's",
    ),
    *(
        "岚溪镇",
        "雾栖镇",
        "Зарвельск",
        "Velmor K410",
        "Velmor K411",
        "Résumé",
        "Resume",
        "{object} %s $x",
        'x"}) DETACH DELETE n //',
    ),
]


async def test_awkward_names_are_each_their_own_entity(kb):
    await give(kb, "a", *(fact(name, "mission", f"mission {number}") for number, name in enumerate(NAMES)))
    for number, name in enumerate(NAMES):
        assert await values(kb, f"What is the mission of {name}?") == [f"mission {number}"], name
        assert (await kb.card(name)).labels == [name]


async def table(kb, folder, text, source_id="table", **options):
    (folder / "table.csv").write_text(text)
    return await kb.ingest(folder / "table.csv", source_id=source_id, approve=True, **options)


async def test_a_row_is_not_taken_for_the_row_whose_alias_it_has(quick_kb, tmp_path):
    await give(quick_kb, "a", fact("Upper Orland", "alias", "Orland"))
    for region in ("West", "East"):
        await table(quick_kb, tmp_path, f"name,region\nOrland,{region}\nUpper Orland,North")
        assert (await quick_kb.card("orland")).slots == {"region": region}
        assert (await quick_kb.card("upper_orland")).slots == {"region": "North"}


async def test_rows_of_one_name_with_different_birth_dates_are_asked_about_once(quick_kb, tmp_path):
    rows = "name,date of birth,birthplace\nAnn Lee,1900,Avik\nAnn Lee,1950,Brea\n"
    assert len((await table(quick_kb, tmp_path, rows)).link_questions) == 1
    assert (await table(quick_kb, tmp_path, rows + "Joss Emberly,1960,Avik")).link_questions == []
    assert [card.slots["place_of_birth"] for card in await quick_kb.cards("Ann Lee")] == ["Avik", "Brea"]


async def test_two_tables_that_both_count_from_one_are_asked_about(quick_kb, tmp_path):
    mapping = {"id": "external_id"}
    await table(quick_kb, tmp_path, "id,name\n1,Ann Lee", "people", type="Person", mapping=mapping)
    firms = await table(
        quick_kb, tmp_path, "id,name,founded\n1,Mill,1900", type="Organization", mapping=mapping
    )
    assert len(firms.link_questions) == 1
    assert (await quick_kb.ask("When was Mill founded?")).raw_answer == "Mill was founded in 1900."


async def test_neither_of_two_identified_namesakes_silently_takes_the_stored_one(quick_kb):
    await give(quick_kb, "a", fact("Ann Lee", "awards", "Gavel Prize"))
    facts = [fact("Ann Lee", "occupations", "judge", subject_id=key) for key in ("Q1", "Q2")]
    assert len((await quick_kb.ingest(facts=facts)).link_questions) == 2


async def test_a_card_does_not_take_over_a_stranger_with_its_id(quick_kb):
    await give(quick_kb, "a", fact("Orland", "capital", "Brea"))
    card = {"id": "orland", "entity_type": "Place", "labels": ["Orland County"]}
    assert len((await quick_kb.ingest(cards=[card], approve=True)).link_questions) == 1
    assert await values(quick_kb, "What is the capital of Orland County?") == []


async def test_a_card_that_was_joined_to_an_entity_stays_joined(quick_kb):
    await give(quick_kb, "a", fact("Mill", "founded", "1874"))
    card = {"id": "mill_ltd", "entity_type": "Organization", "labels": ["Mill"]}
    diff = await quick_kb.ingest(cards=[card], source_id="card")
    await quick_kb.approve(diff.diff_id, resolutions={diff.link_questions[0].id: "mill"})
    await quick_kb.ingest(cards=[card | {"slots": {"industry": "wool"}}], source_id="card", approve=True)
    assert (await quick_kb.card("Mill")).slots == {"founded": "1874", "industry": "wool"}
