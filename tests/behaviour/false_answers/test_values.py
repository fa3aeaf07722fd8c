"""Figures get a typed form, and placeholders and statuses are neither values nor entities."""

import pytest

from livingkb import NotFound
from tests.support.agents import clean, fact, give, values
from tests.support.tables import give_table, saved, sentences


async def typed(kb, diff):
    claims = await kb.claims(diff.diff_id)
    return [
        (each.object.kind, each.object.value, each.object.unit, each.evidence[0].qualifier) for each in claims
    ]


async def test_a_year_with_a_remark_is_counted_and_keeps_the_remark(kb, tmp_path):
    years = ["2013", "2013 (1888)", "2013 (News Corporation 1980)", "c. 2013", "1888 (2013)"]
    rows = " / ".join(f"Firm {number},{year}" for number, year in enumerate(years))
    await give_table(kb, tmp_path, f"Company,Founded / {rows}")
    assert await values(kb, "How many companies were founded in 2013?") == ["4"]
    reply = await kb.ask("When was Firm 1 founded?")
    assert (reply.values, reply.citations[0].quote) == (["2013"], "2013 (1888)")
    assert "1888" in reply.text
    assert (await kb.ask("Was Firm 3 founded in 2014?")).truth == "unknown"
    await clean(kb)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ('"$3,000"', ("quantity", "3000", "$", None)),
        ("€1.5m", ("quantity", "1500000", "€", None)),
        ("USD 20", ("quantity", "20", "USD", None)),
        ("12 kg", ("quantity", "12", "kg", None)),
        ("45%", ("quantity", "45", "%", None)),
        ("about 300", ("quantity", "300", None, "about")),
        ("~5 km (on foot)", ("quantity", "5", "km", "~; on foot")),
        ("March 1874 (planned)", ("date", "1874-03", None, "planned")),
        ("3 Mill Lane", ("text", "3 Mill Lane", None, None)),
        ("C 130", ("text", "C 130", None, None)),
        ("(555) 0100", ("text", "(555) 0100", None, None)),
    ],
)
async def test_a_new_column_takes_the_kind_of_its_cells(kb, tmp_path, cell, value):
    assert await typed(kb, await kb.ingest(saved(tmp_path, f"Name,Figure / Loom,{cell}"))) == [value]


async def test_a_fact_keeps_its_remark_too(quick_kb):
    diff = await give(quick_kb, "a", fact("Calder Mill", "founded", "c. 1874"))
    assert await typed(quick_kb, diff) == [("date", "1874", None, "c.")]


async def test_units_are_converted_or_kept_apart(kb):
    await kb.apply_ontology({"properties": {"length": {"value": "quantity", "one": True}}}, approve=True)
    await give(kb, "a", fact("Tarn", "length", "5 km"), fact("Lorne", "length", "5 miles"))
    assert not (
        await give(kb, "b", fact("Tarn", "length", "5000 m"), fact("Sarn", "length", "5 leagues"))
    ).conflicts
    assert (await kb.ingest(facts=[fact("Lorne", "length", "5 km")])).conflicts
    found = (await kb.query(property="length", object="500000 cm")).items
    assert {claim.subject.label for claim in found} == {"Tarn"}


async def test_a_number_that_is_no_year_is_no_date_and_its_cell_is_named(kb, tmp_path):
    diff = await give_table(kb, tmp_path, "Name,Date of birth / Ida Voss,1961 / Jon Aske,9500")
    assert [value[:2] for value in await typed(kb, diff)] == [("date", "1961"), ("text", "9500")]
    assert any('"9500"' in note and "row 3" in note and "Date of birth" in note for note in diff.notes)


@pytest.mark.parametrize("blank", ["NA", "N/A", "Unknown", "not applicable"])
async def test_a_placeholder_is_no_value(kb, tmp_path, blank):
    table = f"Name,Birth Date,Death City / Eric Lund,1961-12-19,{blank} / Wool Board,{blank},{blank}"
    assert await sentences(kb, await give_table(kb, tmp_path, table)) == [
        "The date of birth of Eric Lund is 1961-12-19."
    ]
    assert (await kb.ask("Is Wool Board a person?")).truth != "true"


@pytest.mark.parametrize(
    "table",
    ["Name,Code / Namibia,NA", "Name,cca2 / Namibia,NA / France,FR", "Name,Country / Namibia,NA / Lyon,FR"],
)
async def test_among_codes_na_is_a_value(kb, tmp_path, table):
    await give_table(kb, tmp_path, table)
    assert [claim.object.label for claim in (await kb.query(subject="Namibia")).items] == ["NA"]


async def test_a_status_is_no_entity(kb, tmp_path):
    table = (
        "Name,Spouse,Employer / Jo Lind,Single,Retired / Ida Voss,widowed,Self-employed / "
        'Jon Aske,Divorced (2019),"Acme,Inc." / Avi Strand,"Joss Emberly,Jr.","Velmor,Brightmoor"'
    )
    diff = await give_table(kb, tmp_path, table)
    objects = [claim.object.label for claim in await kb.claims(diff.diff_id)]
    assert objects == ["Acme,Inc.", "Joss Emberly,Jr.", "Velmor", "Brightmoor"]
    assert any('"Single"' in note for note in diff.notes)
    with pytest.raises(NotFound):
        await kb.card("Retired")


async def test_nor_is_it_one_in_a_fact_or_a_card(quick_kb):
    facts = [
        fact("Jo Lind", "spouse", "Single"),
        fact("Jo Lind", "employer", "Remote", object_type="Organization"),
    ]
    diff = await quick_kb.ingest(facts=facts)
    assert (diff.counts.quarantined, await sentences(quick_kb, diff)) == (
        1,
        ["Jo Lind works or worked for Remote."],
    )
    card = {"id": "jo", "entity_type": "Person", "slots": {"spouse": "n/a", "current_status": "Retired"}}
    counts = (await quick_kb.ingest(cards=[card])).counts
    assert (counts.quarantined, counts.claims) == (1, 1)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("table.csv", "\x1b[1mName\x1b[0m,Founded / \x1b[32mCalder Mill\x1b[0m,\x1b[1;31m1874\x1b[m"),
        ("table.json", '[{"name": "\\u001b[32mCalder Mill\\u001b[0m", "founded": 1874}]'),
    ],
)
async def test_a_terminals_colour_codes_are_no_part_of_a_cell(kb, tmp_path, name, text):
    assert await sentences(kb, await give_table(kb, tmp_path, text, name)) == [
        "Calder Mill was founded in 1874."
    ]


@pytest.mark.parametrize(
    "cell", ["2", "three", "(none)", "Not recorded", "TBC", "see notes", "Position vacant"]
)
async def test_a_count_or_a_remark_is_no_person(quick_kb, tmp_path, cell):
    diff = await give_table(quick_kb, tmp_path, f"Company,CEO / Dart,{cell} / Velmor,Bo Ek / Acme,Ida Voss")
    assert [claim.object.label for claim in await quick_kb.claims(diff.diff_id)] == ["Bo Ek", "Ida Voss"]


@pytest.mark.parametrize("cell", ["Bo Ek (until 2019)", "Bo Ek?", "Bo Ek (acting)", "Bo Ek (Retired)"])
async def test_a_doubt_beside_a_name_limits_the_claim(quick_kb, tmp_path, cell):
    diff = await give_table(quick_kb, tmp_path, f"Company,CEO / Dart,{cell}")
    assert [claim.object.label for claim in await quick_kb.claims(diff.diff_id)] == ["Bo Ek"]
    assert (await quick_kb.ask("Is Bo Ek the CEO of Dart?")).truth == "unknown"


async def test_other_columns_say_how_a_figure_is_meant(quick_kb, tmp_path):
    table = "Name,Price,Currency,Stock,Version,Built / Loom,5,USD,3,1.10,9999-12-31 / All products,5,,3,,"
    found = await typed(quick_kb, await give_table(quick_kb, tmp_path, table))
    assert [value[:3] for value in found] == [
        ("quantity", "5", "USD"),
        ("text", "USD", None),
        ("quantity", "3", None),
        ("text", "1.10", None),
        ("text", "9999-12-31", None),
    ]
