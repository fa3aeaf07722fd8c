"""Every cell of a table becomes a claim, or is refused by name."""

import codecs

import pytest

from livingkb import InvalidInput
from tests.support.agents import values

FIRMS = """Symbol,Security,Seat,Founded,CIK,Notes
LF,Lorne Ferry,"Dunmere, Orland",1902,0042,
PW,Pellam Works,Tarnwick,1931 (1888),77,"Says ""hello""
twice"
"""


@pytest.fixture
def table(tmp_path):
    def write(content, name="table.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


async def test_unmapped_columns_are_proposed_and_each_answer_cites_its_cell(kb, table):
    diff = await kb.ingest(
        table(FIRMS), type="Organization", name_column="Security", mapping={"Seat": "headquarters"}
    )
    assert [item.id for item in diff.declarations] == [
        "properties:symbol",
        "properties:cik",
        "properties:notes",
    ]
    assert diff.counts.claims == 9
    assert "cik" not in (await kb.ontology()).properties
    await kb.approve(diff.diff_id)
    reply = await kb.ask("What is the CIK of Lorne Ferry?")
    assert reply.raw_answer == "The CIK of Lorne Ferry is 0042."
    assert [(item.quote, item.locator) for item in reply.citations] == [
        ("0042", 'row 2 (Lorne Ferry), column "CIK"')
    ]
    assert await values(kb, "Where is Lorne Ferry headquartered?") == ["Dunmere, Orland"]
    assert await values(kb, "What are the notes of Pellam Works?") == ['Says "hello"\ntwice']


async def test_a_value_of_another_kind_is_kept_as_written_and_noted(quick_kb, table):
    diff = await quick_kb.ingest(table(FIRMS.replace("1931 (1888)", "1931/1888")), approve=True)
    assert any('"founded" do not read as date' in note for note in diff.notes)
    assert any('"Security" was taken to name each row' in note for note in diff.notes)
    assert await values(quick_kb, "When was Pellam Works founded?") == ["1931/1888"]


async def test_a_new_type_is_proposed_under_the_type_that_its_columns_suggest(quick_kb, table):
    await quick_kb.ingest(table('name,capital,region\nOrland,"Brea,Avik",North'), type="Realm", approve=True)
    assert (await quick_kb.ontology()).lineage("Realm") == ["Realm", "Place", "Thing"]
    assert await values(quick_kb, "What is the capital of Orland?") == ["Brea", "Avik"]


async def test_a_property_is_extended_to_the_tables_type(quick_kb, table):
    diff = await quick_kb.ingest(table("name,region\nMara Quist,North"), type="person", approve=True)
    assert [item.sentence for item in diff.declarations] == ["Extended property region (of: Person)"]
    assert (await quick_kb.ontology()).properties["region"].of == ("Place", "Person")


async def test_similar_headers_stay_different_properties(quick_kb, table):
    await quick_kb.ingest(table("name,Price ($),Price (€),x,x,,{name}\nKettle,1,2,3,4,5,6"), approve=True)
    assert sorted((await quick_kb.card("Kettle")).slots.values()) == [1, 2, 3, 4, 5, 6]
    assert await values(quick_kb, "What is the price (€) of Kettle?") == ["2"]


async def test_rows_of_one_name_accumulate_unless_an_id_parts_them(quick_kb, table):
    rows = "name,badge,occupations\nAnn Lee,1,judge\nAnn Lee,2,diver\nAnn Lee,1,poet"
    await quick_kb.ingest(table(rows), type="Person", mapping={"badge": "external_id"}, approve=True)
    assert [card.slots["occupations"] for card in await quick_kb.cards("Ann Lee")] == [
        ["judge", "poet"],
        "diver",
    ]


async def test_a_row_with_nothing_in_the_chosen_name_column_is_quarantined(quick_kb, table):
    diff = await quick_kb.ingest(table("name,industry\nMill,wool\n\n,cotton"), name_column="name")
    (item,) = await quick_kb.items(diff.diff_id, "quarantined")
    assert (item.text, item.locator, diff.counts.claims) == (", cotton", "row 4", 1)


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + "name,industry\r\nCafé,tea\r\n".encode(),
        "name\tindustry\nCafé\ttea".encode("utf-16"),
        "\nname;industry;\nCafé; tea ;\n;;\n",
    ],
)
async def test_a_table_is_read_however_it_was_saved(quick_kb, table, content):
    await quick_kb.ingest(table(content), approve=True)
    assert await values(quick_kb, "What is the industry of Café?") == ["tea"]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (FIRMS, {"name_column": "Firm"}, 'no column is called "Firm". The columns are: Symbol, Security'),
        (FIRMS, {"mapping": {"HQ": "headquarters"}}, '--map: no column is called "HQ"'),
        ("name,a\nx,1\ny,2,3", {}, "row 3 has 3 cells, but the header has 2"),
        ('name,a\nx,"open', {}, "row 2 is not valid CSV"),
        ("name,a\n", {}, "needs a header and at least one row"),
        ("name,a\nCafé,1".encode("cp1252"), {"encoding": "utf-8"}, "line 2 is not utf-8"),
        ("name,a\nx," + "y" * 10_001, {}, "a cell in row 2 .*LIVINGKB_MAX_VALUE_CHARS"),
        ("name,a\nx," + "y" * 500_000, {}, "a cell in row 2 .*LIVINGKB_MAX_VALUE_CHARS"),
        ("name,a\n" + "x" * 501 + ",1", {}, "the name in row 2 .*LIVINGKB_MAX_LABEL_CHARS"),
    ],
    ids=range(9),
)
async def test_a_bad_table_is_refused_whole_with_the_cause(quick_kb, table, content, options, message):
    with pytest.raises(InvalidInput, match=message):
        await quick_kb.ingest(table(content), **options)
    assert await quick_kb.diffs() == []


async def test_a_tsv_file_is_split_at_tabs_alone(quick_kb, table):
    await quick_kb.ingest(table("name\tCity, State\nMill\tAvik, Orland", "table.tsv"), approve=True)
    assert (await quick_kb.card("Mill")).slots == {"city_state": "Avik, Orland"}
