"""A name that is only like a stored one: a suggested merge, a doubt, or nothing."""

from itertools import product

import pytest

from livingkb_knowledge.names.blocking_keys import CROWD
from livingkb_store.graph.candidate_search import similar_names
from livingkb_store.graph.snapshot import Graph
from tests.support.agents import fact, give, values

FILLER = [fact(f"Firm {n}", "industry", "wool") for n in range(500)]

# The stored name, the proposed name, and their type. No two pairs of one list are like each other.
MERGED = [
    ("Pellam Works", "Pellam Works, Inc.", "Organization"),
    ("Velmor Ltd", "Velmor Limited", "Organization"),
    ("Dunmere Company (The)", "Dunmere", "Organization"),
    ("The Calder Trust", "Calder Trust", "Organization"),
    ("Strand & Holt", "Strand and Holt", "Organization"),
    ("Tarnwick Research Centre", "Tarnwick Research Center", "Organization"),
    ("ООО «Зарвель»", "Зарвель", "Organization"),
    ("岚溪纺织有限公司", "岚溪纺织", "Organization"),
    ("Paweł Żurek", "Pawel Zurek", "Person"),
    ("Mara Quist", "Quist, Mara", "Person"),
    ("J.R. Emberly", "J. R. Emberly", "Person"),
    ("Örvik", "Orvik", "Place"),
    ("St. Avik", "Saint Avik", "Place"),
    ("Sarn K-410", "Sarn K410", "Thing"),
]
ASKED = [
    ("Orland Wool Board", "OWB", "Organization"),
    ("НИТ", "Национальный институт тканей", "Organization"),
    ("Association of Northvale Area Nurses", "ASNAN", "Organization"),
    ("Velmor GmbH", "Velmor Inc.", "Organization"),
    ("University of Tarnwick", "Tarnwick University", "Organization"),
    ("Brightmoor Telecommunications", "Brightmoor Telecom", "Organization"),
    ("Pellam", "Pellam Group", "Organization"),
    ("Sarn Weaving Society", "Sarn Weaving Association", "Organization"),
    ("Lorne Ferry Workers Fund", "LFW Fund", "Organization"),
    ("KRX National Kiln Service", "Dutch National Kiln Service", "Organization"),
    ("Oren Talvik", "Talvik", "Person"),
    ("Ilka Morrow", "I. Morrow", "Person"),
    ("Neva Corlis", "Neva B. Corlis", "Person"),
    ("William Brenholt", "Bill Brenholt", "Person"),
    ("Joss Emberly", "Joss Emberley", "Person"),
    ("Avi Strand Jr.", "Avi Strand", "Person"),
    ("Armonk, New York", "Armonk", "Place"),
    ("Lake Dunmere", "Dunmere", "Place"),
    ("Poland", "Polish", "Place"),
    ("Зарвельск", "Зарвелск", "Place"),
    ("雾栖镇", "雾栖", "Place"),
    ("Mercury", "Mercury Inc.", "Thing"),
    ("Long Winter", "The Long Winter", "Work"),
]
APART = [
    ("Velmor K410", "Velmor K411", "Thing"),
    ("Sarn A300", "Sarn B300", "Thing"),
    ("Quill 3.1", "Quill 31", "Thing"),
    ("C", "C++", "Concept"),
    ("Vitamin A", "Vitamin B", "Concept"),
    ("nitrate", "nitrite", "Thing"),
    ("bird", "water bird", "Thing"),
    ("apple", "Apple Inc.", "Thing"),
    ("Henry VII", "Henry VIII", "Person"),
    ("Mara Quist", "Tomas Quist", "Person"),
    ("Neva B. Corlis", "Neva C. Corlis", "Person"),
    ("Avi Strand Jr.", "Avi Strand Sr.", "Person"),
    ("North Orland", "South Orland", "Place"),
    ("Dunmere", "New Dunmere", "Place"),
    ("Avik, Ohio", "Avik, Texas", "Place"),
    ("Tarnwick", "Tarnwick Airport", "Place"),
    ("Guatemala", "Guatemala City", "Place"),
    ("岚溪市第一实验中学", "岚溪市第二实验中学", "Organization"),
    ("First Brea Bank", "Second Brea Bank", "Organization"),
    ("Calder University", "Calder University Press", "Organization"),
    ("Orland Wool Board", "Overseas Water Bureau", "Organization"),
]


def named(name, type_name="Organization", **more):
    return fact(name, "has_property", "named", subject_type=type_name, **more)


async def propose(kb, pairs, backwards):
    stored, proposed = ([named(pair[side], pair[2]) for pair in pairs] for side in (backwards, not backwards))
    assert (await give(kb, "a", *stored)).link_questions == []
    return await kb.ingest(facts=proposed, source_id="b")


def asked(diff):
    return {(each.mention, *(other.label for other in each.candidates)) for each in diff.link_questions}


@pytest.mark.parametrize("backwards", [False, True])
async def test_a_variant_of_a_name_is_suggested_for_merging(kb, backwards):
    diff = await propose(kb, MERGED, backwards)
    assert asked(diff) == {(pair[not backwards], pair[backwards]) for pair in MERGED}
    assert [each.mention for each in diff.link_questions if each.suggested == "new"] == []
    await kb.approve(diff.diff_id)
    for pair in MERGED:
        assert (await kb.card(pair[not backwards])).labels == [pair[backwards], pair[not backwards]]


@pytest.mark.parametrize("backwards", [False, True])
async def test_a_doubtful_name_is_asked_about_and_kept_apart_by_default(kb, backwards):
    diff = await propose(kb, ASKED, backwards)
    assert asked(diff) == {(pair[not backwards], pair[backwards]) for pair in ASKED}
    assert [each.mention for each in diff.link_questions if each.suggested != "new"] == []
    assert diff.counts.new_entities == len(ASKED)


@pytest.mark.parametrize("backwards", [False, True])
async def test_names_that_differ_in_what_matters_raise_no_question(kb, backwards):
    diff = await propose(kb, APART, backwards)
    assert (asked(diff), diff.counts.new_entities) == (set(), len(APART))


async def test_a_question_gives_its_reason_in_words(quick_kb):
    diff = await propose(quick_kb, [MERGED[0], ASKED[0]], backwards=False)
    assert [question.reason for question in diff.link_questions] == [
        "“Pellam Works” differs only by a legal form",
        "“Orland Wool Board” could be what it stands for, but that is not enough to be sure",
    ]


@pytest.mark.parametrize(
    "proposed",
    [
        named("Pellam Works Ltd", "Person"),
        named("Pellam Works Ltd", subject_id="Q2"),
        fact("Pellam", "capital", "Brea"),
    ],
    ids=["another type", "another external id", "another guessed type"],
)
async def test_types_and_ids_part_similar_names(quick_kb, proposed):
    await give(quick_kb, "a", named("Pellam Works", subject_id="Q1"), named("Pellam Group"))
    assert (await quick_kb.ingest(facts=[proposed])).link_questions == []


@pytest.mark.parametrize(
    ("born", "suggested"), [("1951-03-04", ["oren_talvik"]), ("1951", ["new"]), ("1988-03-04", [])]
)
async def test_an_identifying_property_settles_a_doubt(kb, born, suggested):
    await give(kb, "a", fact("Oren Talvik", "date_of_birth", "1951-03-04"))
    diff = await kb.ingest(facts=[fact("O. Talvik", "date_of_birth", born)])
    assert [question.suggested for question in diff.link_questions] == suggested


async def test_twins_are_not_merged_for_their_birthday(quick_kb):
    await give(quick_kb, "a", fact("Maria Quist", "date_of_birth", "1951-03-04"))
    diff = await give(quick_kb, "b", fact("Mario Quist", "date_of_birth", "1951-03-04"))
    assert diff.counts.new_entities == 1


@pytest.mark.parametrize(("choice", "entities"), [("new", 2), ("pellam_works", 1)])
@pytest.mark.parametrize("name", ["Pellam Works Ltd", "Pellam Works Group"], ids=["suggested", "doubtful"])
async def test_an_answer_stands_when_the_source_is_revised(kb, name, choice, entities):
    await give(kb, "a", named("Pellam Works"))
    diff = await kb.ingest(facts=[named(name)], source_id="b")
    await kb.approve(diff.diff_id, resolutions={diff.link_questions[0].id: choice})
    revised = await give(kb, "b", named(name), fact(name, "founded", "1874"))
    assert (revised.link_questions, revised.counts.new_entities) == ([], 0)
    assert len({(await kb.card(each)).id for each in ("Pellam Works", name)}) == entities


async def test_retracting_a_source_takes_its_name_off_the_merged_entity(kb):
    await give(kb, "a", named("Pellam Works"))
    await give(kb, "b", named("Pellam Works Ltd"))
    await kb.retract("b", approve=True)
    assert (await kb.card("Pellam Works")).labels == ["Pellam Works"]
    await kb.retract("a", approve=True)
    assert (await kb.ingest(facts=[named("Pellam Works Inc.")])).link_questions == []


async def test_a_suggested_merge_shows_the_conflicts_that_it_brings(quick_kb):
    await give(quick_kb, "a", fact("Pellam Works", "founded", "1874"))
    diff = await quick_kb.ingest(facts=[fact("Pellam Works Ltd", "founded", "1901")])
    assert len(diff.conflicts) == 1
    await quick_kb.approve(diff.diff_id, resolutions={diff.link_questions[0].id: "new"})
    assert await values(quick_kb, "When was Pellam Works founded?") == ["1874"]


async def test_a_similar_name_committed_meanwhile_makes_a_diff_stale(kb):
    waiting = await kb.ingest(facts=[named("Pellam Works Ltd")])
    await give(kb, "a", named("Pellam Works"))
    again = await kb.approve(waiting.diff_id, digest=waiting.digest)
    assert (again.status, asked(again)) == ("pending", {("Pellam Works Ltd", "Pellam Works")})


async def test_an_answer_is_not_silently_overruled_by_another_diff(quick_kb):
    await give(quick_kb, "a", named("Pellam Works"))
    waiting = await quick_kb.ingest(facts=[fact("Pellam Works Ltd", "founded", "1901")])
    await give(quick_kb, "b", named("Pellam Works Ltd"))
    again = await quick_kb.approve(waiting.diff_id, resolutions={waiting.link_questions[0].id: "new"})
    assert again.status == "pending"


@pytest.mark.parametrize("between", [[], FILLER], ids=["one part", "two parts"])
async def test_variants_within_one_source_become_one_entity(kb, between):
    names = ["Pellam Works", "The Pellam Works", "Pellam Works Ltd"]
    await give(kb, "a", named(names[0]), *between, *map(named, names[1:]))
    assert (await kb.card(names[2])).labels == names


@pytest.mark.parametrize("sources", ["bb", "bc"], ids=["one source", "two sources"])
async def test_two_companies_are_not_joined_through_their_bare_name(quick_kb, sources):
    await give(quick_kb, "a", named("Velmor"))
    if sources == "bb":
        await give(quick_kb, "b", named("Velmor Inc."), named("Velmor GmbH"))
    else:
        await give(quick_kb, "b", named("Velmor Inc."))
        await give(quick_kb, "c", named("Velmor GmbH"))
    assert (await quick_kb.card("Velmor GmbH")).labels == ["Velmor GmbH"]


async def test_a_name_that_fits_two_entities_is_merged_with_neither(quick_kb):
    await give(quick_kb, "a", named("Velmor Inc."), named("Velmor GmbH"))
    (question,) = (await quick_kb.ingest(facts=[named("Velmor")])).link_questions
    assert (question.suggested, question.choices) == ("new", ["new", "velmor_gmbh", "velmor_inc"])


async def test_a_surname_joined_once_does_not_become_an_alias(quick_kb):
    await give(quick_kb, "a", named("Oren Talvik", "Person"))
    diff = await quick_kb.ingest(facts=[named("Talvik", "Person")], source_id="b")
    await quick_kb.approve(diff.diff_id, resolutions={diff.link_questions[0].id: "oren_talvik"})
    assert (await give(quick_kb, "b", fact("Talvik", "occupations", "harpist"))).link_questions == []
    (question,) = (await quick_kb.ingest(facts=[named("Talvik", "Person")], source_id="c")).link_questions
    assert question.choices == ["new", "oren_talvik"]


async def test_a_new_entity_is_matched_by_its_alias(kb):
    await give(kb, "a", named("OWB"), named("Brea Chess Club"), fact("Brea Chess Club", "alias", "BCC"))
    diff = await kb.ingest(
        facts=[
            *map(named, ("Orland Wool Board", "Brightmoor City Council")),
            fact("Orland Wool Board", "alias", "OWB"),
            fact("Brightmoor City Council", "alias", "BCC"),
        ]
    )
    assert [(each.mention, each.suggested) for each in diff.link_questions] == [("Orland Wool Board", "owb")]


async def test_a_card_keeps_its_own_id_unless_a_reviewer_says_otherwise(quick_kb):
    await give(quick_kb, "a", named("Pellam Works"))
    card = {"id": "pellam", "entity_type": "Organization", "labels": ["Pellam Works Ltd"]}
    (question,) = (await quick_kb.ingest(cards=[card])).link_questions
    assert (question.suggested, question.entity_id) == ("new", "pellam")


async def test_the_rows_of_a_table_are_not_asked_about_each_other(quick_kb, tmp_path):
    rows = ["Velmor", "Velmor Inc.", "Velmor Group", "Orland Wool Board", "OWB"]
    (tmp_path / "firms.csv").write_text("name,industry\n" + "".join(f"{name},wool\n" for name in rows))
    diff = await quick_kb.ingest(tmp_path / "firms.csv", type="Organization")
    assert (diff.link_questions, diff.counts.new_entities) == ([], len(rows))


async def test_weak_doubts_are_limited_and_the_rest_are_counted(quick_kb):
    surnames = ["".join(letters) * 2 for letters in product("BDKL", "aeiu", "mnrs")]
    await give(quick_kb, "a", *(named(f"Annika {surname.title()}", "Person") for surname in surnames))
    diff = await quick_kb.ingest(facts=[named(f"Annica {surname.title()}", "Person") for surname in surnames])
    assert (len(diff.link_questions), diff.counts.new_entities) == (50, 64)
    assert diff.notes == ["Names that are a little like others, and are kept apart without a question: 14."]


async def test_a_very_common_word_brings_no_candidates_but_a_rare_one_still_does(kb, store):
    towns = ["".join(letters) + "vik" for letters in product("BDKLM", "aeiou", "lrs")]
    await give(kb, "a", *(named(f"{town} Weaving Guild") for town in towns))
    names = ["Zorn Weaving Guild", "Balvik Weaving Guild Ltd"]
    similar = await similar_names(await Graph(store.reader).snapshot(), names)
    assert len(similar[names[0]]) <= CROWD
    assert asked(await kb.ingest(facts=map(named, names))) == {(names[1], "Balvik Weaving Guild")}
