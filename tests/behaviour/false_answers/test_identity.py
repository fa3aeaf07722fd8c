"""Evidence against a shared name wins, and an id never passes to another entity."""

import pytest

from livingkb import NotFound
from tests.support.agents import clean, fact, give, values
from tests.support.tables import give_table, saved

STATES = (
    "State,Capital,Borders,Country / Illinois,Springfield,Missouri,United States / "
    "Missouri,Jefferson City,Illinois,United States / New Hampshire,Concord,,United States / "
    "New York,Albany,,United States"
)
CITIES = (
    "City,State,Population,Country / Springfield,Missouri,133116,United States / "
    "Springfield,Illinois,100054,United States / Concord,California,103763,United States / "
    "New York,New York,7071639,United States"
)
ONTOLOGY = {
    "types": {name: {"is_a": "Place"} for name in ("State", "City", "River")},
    "properties": {
        "located_in": {"columns": ["state"]},
        "borders": {"of": "State", "value": "State"},
        "flows_through": {"of": "River", "value": "State"},
    },
}


async def named(kb, name):
    return [card.id for card in await kb.cards(name)]


@pytest.mark.models
async def test_two_towns_of_one_name_prove_nothing_of_each_other(kb):
    await kb.ingest(text="Salem is a city in Oregon. Mara Quist was born in Salem.", approve=True)
    diff = await kb.ingest(text="Salem is a city in India.", approve=True)
    assert [(each.mention, each.suggested) for each in diff.link_questions] == [("Salem", "new")]
    assert (await kb.ask("Was Mara Quist born in India?")).truth == "unknown"
    assert (await kb.ask("Was Mara Quist born in Oregon?")).truth == "true"


@pytest.mark.parametrize(
    "table", ["City,Country / Salem,India", "Town,State / Salem,Tamil Nadu", "Name,Located in / Salem,India"]
)
async def test_a_table_does_not_move_a_town_either(quick_kb, tmp_path, table):
    await give(
        quick_kb, "a", fact("Salem", "located_in", "Oregon"), fact("Mara Quist", "place_of_birth", "Salem")
    )
    diff = await give_table(quick_kb, tmp_path, table)
    assert "the place differs" in diff.link_questions[0].reason
    assert len(await named(quick_kb, "Salem")) == 2


@pytest.mark.parametrize(
    "other",
    [
        fact("Salem", "located_in", "Marion County"),
        fact("Salem", "country", "USA"),
        fact("Salem", "capital", "X"),
    ],
    ids=["a place inside", "a place around", "no place"],
)
async def test_places_that_are_known_to_fit_are_one_town(kb, other):
    await give(
        kb,
        "a",
        fact("Salem", "located_in", "Oregon"),
        fact("Marion County", "located_in", "Oregon"),
        fact("Oregon", "country", "United States"),
    )
    diff = await give(kb, "b", other)
    assert "Salem" not in [question.mention for question in diff.link_questions]
    assert await named(kb, "Salem") == ["salem"]


async def test_a_reviewer_can_say_that_the_two_are_one(quick_kb):
    await give(quick_kb, "a", fact("Avik", "located_in", "Orland"))
    diff = await quick_kb.ingest(facts=[fact("Avik", "located_in", "Norland")])
    (question,) = (each for each in diff.link_questions if each.mention == "Avik")
    await quick_kb.approve(diff.diff_id, resolutions={question.id: "avik"})
    assert sorted(await values(quick_kb, "Where is Avik?")) == ["Norland", "Orland"]


async def test_rows_in_two_countries_are_two_towns(kb, tmp_path):
    await give_table(
        kb, tmp_path, "City,Country,Population / Paris,France,2100000 / Paris,United States,25000"
    )
    assert await values(kb, "What is the population of Paris, France?") == ["2100000"]
    assert await values(kb, "What is the population of Paris, United States?") == ["25000"]
    assert await values(kb, "What is the population of Paris, Orland?") == []
    reply = await kb.ask("What is the population of Paris?")
    assert reply.status == "ambiguous"
    assert ["France" in each.description for each in reply.candidates] == [True, False]


@pytest.mark.parametrize("header", ["Employee ID", "id", "Employee no.", "staff_id", "personId"])
async def test_a_column_of_ids_tells_people_apart_without_being_mapped(kb, tmp_path, header):
    await give_table(kb, tmp_path, f"{header},Name,Salary / 101,John Smith,50000 / 102,John Smith,90000")
    question = "What is the salary of John Smith?"
    salaries = [await values(kb, question, entity_id=key) for key in await named(kb, "John Smith")]
    assert salaries == [["50000"], ["90000"]]


async def test_ids_tell_people_apart_across_files_and_versions(quick_kb, tmp_path):
    kb, header = quick_kb, "Employee ID,Name,Salary"
    await give_table(kb, tmp_path, f"{header} / 101,John Smith,50000")
    await give_table(kb, tmp_path, f"{header} / 102,John Smith,90000 / 101,John Smith,55000")
    assert await values(kb, "What is the salary of John Smith?", entity_id="john_smith") == ["55000"]
    desks = await give_table(kb, tmp_path, "Employee ID,Name,Desk / 102,John Smith,B2", "desks.csv")
    assert (desks.counts.new_entities, desks.link_questions) == (0, [])
    assert await values(kb, "What is the desk of John Smith?", entity_id="john_smith") == []
    third = await give_table(kb, tmp_path, f"{header} / 103,John Smith,10", "temps.csv")
    assert (third.counts.new_entities, len(third.link_questions)) == (1, 1)


async def test_ids_of_two_tables_that_both_count_from_one_join_nothing(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, "ID,Name,Salary / 1,John Smith,5")
    diff = await give_table(quick_kb, tmp_path, "ID,Name,Price / 1,Loom,7", "goods.csv")
    assert (diff.counts.new_entities, diff.link_questions) == (1, [])


async def test_two_birthplaces_and_two_salaries_are_two_people(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, "Name,Birthplace,Salary / John Smith,Kiel,1 / John Smith,Oslo,2")
    assert len(await named(quick_kb, "John Smith")) == 2


@pytest.mark.parametrize("typed", [False, True], ids=["no flags", "with types"])
async def test_towns_capitals_states_and_rivers_of_one_name_stay_apart(kb, tmp_path, typed):
    if typed:
        await kb.apply_ontology(ONTOLOGY, approve=True)
    rivers = "River,Flows through,Country / Missouri,Missouri; New York,United States"
    for name, table in (("State", STATES), ("City", CITIES), ("River", rivers)):
        diff = await give_table(kb, tmp_path, table, f"{name}.csv", **({"type": name} if typed else {}))
        assert not diff.conflicts
    assert await values(kb, "What is the population of the capital of Illinois?") == ["100054"]
    assert await values(kb, "What is the population of the capital of New Hampshire?") == []
    assert await values(kb, "What is the population of Springfield, Missouri?") == ["133116"]
    assert not typed or await values(kb, "How many states are there?") == ["4"]
    await clean(kb)


@pytest.mark.parametrize("order", [1, -1])
async def test_a_country_and_a_city_of_one_name_are_two(kb, tmp_path, order):
    tables = ["Country,Population / Djibouti,1100000", "City,Country,Population / Djibouti,Djibouti,600000"]
    for number, table in enumerate(tables[::order]):
        assert not (await give_table(kb, tmp_path, table, f"{number}.csv")).conflicts
    reply = await kb.ask("What is the population of Djibouti?")
    assert (reply.status, len(reply.candidates)) == ("ambiguous", 2)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("data.csv", "Name,Area / France,551695 / Georgia,69700 / Kenya,580367 / Peru,1285216"),
        ("world_countries.csv", "Name,Capital,Area / Georgia,Tbilisi,69700"),
    ],
)
async def test_a_list_of_countries_under_name_is_not_joined_to_a_state(kb, tmp_path, order, name, table):
    tables = [(table, name), ("State,Capital,Area / Georgia,Atlanta,58900 / Ohio,Columbus,41300", "us.csv")]
    diffs = [await give_table(kb, tmp_path, *each) for each in tables[::order]]
    assert [question.mention for question in diffs[1].link_questions] == ["Georgia"]
    assert (await kb.ask("What is the area of Georgia?")).status == "ambiguous"


async def test_what_has_a_capital_is_not_that_capital(kb, tmp_path):
    await give_table(kb, tmp_path, "Name,Capital,Area / Tarnwick,Tarnwick,2586 / Velmor,Avik,100")
    assert await values(kb, "What is the area of the capital of Tarnwick?") == []
    assert await values(kb, "What is the area of Tarnwick?") == ["2586"]
    assert (await kb.ask("Is Tarnwick the capital of Tarnwick?")).truth == "true"
    assert (await kb.ask("What is Tarnwick the capital of?")).status == "ambiguous"
    await give_table(kb, tmp_path, "City,Population / Tarnwick,9000", "more.csv")
    assert len(await named(kb, "Tarnwick")) == 2
    [capital] = (await kb.query("tarnwick", "capital")).items
    assert (await kb.ask("What is the population of Tarnwick?", entity_id=capital.object.id)).values == [
        "9000"
    ]


async def test_a_footnote_mark_is_no_part_of_a_name(kb, tmp_path):
    table = (
        'Company,Headquarters,Founded / Velmor[a],"Avik, Ohio[2]",1901[3] / Globex,"Tarn, Ohio",1950 / '
        'Initech,"Brill[4][note 1], Ohio",1960'
    )
    await give_table(kb, tmp_path, table)
    found = await values(kb, "Which companies are headquartered in Ohio?")
    assert sorted(found) == ["Globex", "Initech", "Velmor"]
    assert await values(kb, "When was Velmor founded?") == ["1901"]


async def test_two_countries_do_not_share_a_capital_by_its_name(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, "Country,Capital / Jamaica,Kingston / Norfolk Island,Kingston")
    assert len({claim.object.id for claim in (await quick_kb.query(property="capital")).items}) == 2


async def test_the_same_table_again_changes_nothing(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, STATES, "states.csv")
    await give_table(quick_kb, tmp_path, CITIES)
    header, *rows = CITIES.split(" / ")
    again = await quick_kb.ingest(saved(tmp_path, " / ".join([header, "", *rows])))
    assert again.status == "unchanged"
    resorted = await quick_kb.ingest(saved(tmp_path, " / ".join([header, *rows[::-1]])))
    assert resorted.counts.model_dump(exclude_defaults=True).keys() == {"linked_entities", "repeated"}


@pytest.mark.parametrize(
    ("source_id", "second"),
    [("b", ("date_of_birth", "1990")), ("a", ("date_of_birth", "1990")), ("b", ("occupations", "weaver"))],
    ids=["another source", "the same source", "nothing to compare"],
)
async def test_a_retracted_entitys_id_and_history_go_to_nobody_else(kb, source_id, second):
    await give(kb, "a", fact("John Smith", "date_of_birth", "1950"))
    await kb.retract("a", approve=True)
    await give(kb, source_id, fact("John Smith", *second))
    card = await kb.card("John Smith")
    assert card.id != "john_smith"
    assert "1950" not in [claim.object.value for event in await kb.history(card.id) for claim in event.added]
    await kb.retract(source_id, approve=True)
    await give(kb, source_id, fact("John Smith", "date_of_birth", "2001"))
    assert second[0] == "occupations" or (await kb.card("John Smith")).id not in ("john_smith", card.id)
    await clean(kb)


async def test_an_entity_that_comes_back_has_its_id_again(kb):
    born = fact("John Smith", "date_of_birth", "1950", subject_id="E1")
    for source_id in ("a", "a", "b"):
        await give(kb, source_id, born)
        assert (await kb.card("John Smith")).id == "john_smith"
        await kb.retract(source_id, approve=True)
    with pytest.raises(NotFound):
        await kb.card("John Smith")


async def test_a_pending_diff_does_not_take_an_id_that_was_used_meanwhile(quick_kb):
    waiting = await quick_kb.ingest(facts=[fact("John Smith", "date_of_birth", "1990")])
    await give(quick_kb, "a", fact("John Smith", "date_of_birth", "1950"))
    await quick_kb.retract("a", approve=True)
    assert (await quick_kb.approve(waiting.diff_id)).status == "committed"
    assert (await quick_kb.card("John Smith")).id != "john_smith"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("header", ["Birth Country", "Country of birth", "Country"])
async def test_a_place_in_a_cell_is_the_one_that_its_row_says(quick_kb, tmp_path, header, order):
    people = f"Name,Birthplace,{header} / Bo Ek,Paris,United States / Ida Voss,Paris,France"
    for number, table in enumerate(["City,Country / Paris,France", people][::order]):
        await give_table(quick_kb, tmp_path, table, f"{number}.csv")
    truths = [(await quick_kb.ask(f"Was {name} born in France?")).truth for name in ("Bo Ek", "Ida Voss")]
    assert truths == ["unknown", "true"]
    await clean(quick_kb)


@pytest.mark.parametrize("header", ["Emp No", "StaffNo", "Payroll number", "Badge", "Email"])
async def test_namesakes_with_any_kind_of_number_are_both_counted(quick_kb, tmp_path, header):
    rows = "a1,John Smith,Velmor / a2,John Smith,Velmor / a3,Ann Lee,Velmor"
    await give_table(quick_kb, tmp_path, f"{header},Employee,Employer / {rows}")
    assert await values(quick_kb, "How many people work for Velmor?") == ["3"]


async def test_a_person_who_moves_or_gets_another_address_stays_one(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, "Name,City,Country,Email / Ann Lee,Leeds,England,ann@mill.example")
    revised = await give_table(
        quick_kb, tmp_path, "Name,City,Country,Email / Ann Lee,Oslo,Norway,al@mill.example"
    )
    assert (await named(quick_kb, "Ann Lee"), revised.link_questions) == (["ann_lee"], [])


async def test_the_populations_of_several_places_are_added_only_when_asked(quick_kb, tmp_path):
    await quick_kb.apply_ontology(
        {"properties": {"borders": {"value": "Place", "asks": ["What does {name} border?"]}}}, approve=True
    )
    await give_table(
        quick_kb, tmp_path, "State,Population,Borders / Orland,5,Norland; Velden / Norland,7, / Velden,9,"
    )
    assert await values(quick_kb, "What is the population of the borders of Orland?") == ["7", "9"]
    assert await values(quick_kb, "What is the total population of the borders of Orland?") == ["16"]
    assert await values(quick_kb, "What is the total population of Orland?") == ["5"]
