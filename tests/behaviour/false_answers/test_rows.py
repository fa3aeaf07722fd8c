"""Any table goes in, a value keeps its row, and equal values all count."""

import csv
import io
import json
from itertools import permutations

import pytest
from openpyxl import Workbook

from tests.support.agents import claim_id, clean, values
from tests.support.dumps import exported
from tests.support.tables import give_table, reordered, saved, sentences

CEOS = "Company,Year,CEO / Globex,1990,Mara Quist / Globex,2020,Ida Voss"
ORDERS = "Order,Customer,Amount / 1,Acme Ltd,100 / 2,Acme Ltd,100 / 3,Tarn Bakery,5 / 4,Acme Ltd,70"


async def test_each_value_comes_with_the_year_of_its_row(kb, tmp_path):
    diff = await give_table(kb, tmp_path, CEOS)
    reply = await kb.ask("Who is the CEO of Globex?")
    assert (reply.values, diff.conflicts) == (["Mara Quist", "Ida Voss"], [])
    assert "Mara Quist. (Year: 1990)" in reply.text
    assert "Ida Voss. (Year: 2020)" in reply.text
    assert await values(kb, "Who was the CEO of Globex in 1990?") == ["Mara Quist"]
    assert await values(kb, "Who was the CEO of Globex in 2005?") == []
    assert (await kb.ask("Is Mara Quist the CEO of Globex?")).truth == "unknown"
    assert (await kb.ask("Was Mara Quist the CEO of Globex in 2020?")).truth != "true"
    await clean(kb)


async def test_sheets_tell_rows_apart_as_a_column_would(kb, tmp_path):
    book = Workbook()
    book.remove(book.active)
    for year, ceo in (("2023", "Mara Quist"), ("2024", "Ida Voss")):
        sheet = book.create_sheet(year)
        for row in (["Company", "CEO", "Staff", "Founded"], ["Globex", ceo, 300, 1874]):
            sheet.append(row)
    book.save(tmp_path / "firms.xlsx")
    await kb.ingest(tmp_path / "firms.xlsx", approve=True)
    reply = await kb.ask("Who is the CEO of Globex?")
    assert "Mara Quist. (sheet: 2023)" in reply.text
    assert "Ida Voss. (sheet: 2024)" in reply.text
    assert await values(kb, "What is the staff of Globex?") == ["300", "300"]
    assert await values(kb, "What was the staff of Globex in 2024?") == ["300"]
    assert await values(kb, "When was Globex founded?") == ["1874"]
    assert (await kb.ask("Was Globex founded in 1874?")).truth == "true"


async def test_one_file_a_year_keeps_each_year_with_its_figures(quick_kb, tmp_path):
    for year, ceo in (("2020", "Mara Quist"), ("2021", "Ida Voss")):
        table = f"Company,Year,CEO,Revenue / Globex,{year},{ceo},50"
        assert not (await give_table(quick_kb, tmp_path, table, f"{year}.csv")).conflicts
    assert await values(quick_kb, "What is the revenue of Globex?") == ["50", "50"]
    assert await values(quick_kb, "Who was the CEO of Globex in 2021?") == ["Ida Voss"]


async def test_two_sources_that_differ_on_one_row_conflict(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, CEOS)
    diff = await quick_kb.ingest(saved(tmp_path, "Company,Year,CEO / Globex,1990,Jon Aske", "other.csv"))
    assert [conflict.stored.object.label for conflict in diff.conflicts] == ["Mara Quist"]


@pytest.mark.parametrize(
    "table",
    [
        ORDERS,
        ORDERS.replace("Order", "Order ID"),
        "Customer,Amount / Acme Ltd,100 / Acme Ltd,100 / Acme Ltd,70",
    ],
    ids=["numbered", "with ids", "not numbered"],
)
async def test_equal_values_in_different_rows_are_all_given(kb, tmp_path, table):
    await give_table(kb, tmp_path, table)
    assert await values(kb, "What is the amount of Acme Ltd?") == ["100", "100", "70"]


async def test_orders_are_counted_and_their_numbers_are_no_count(kb, tmp_path):
    await give_table(kb, tmp_path, ORDERS)
    assert await values(kb, "How many orders does Acme Ltd have?") == ["3"]
    assert await values(kb, "How many orders does Tarn Bakery have?") == ["1"]
    assert "70. (Order: 4)" in (await kb.ask("What is the amount of Acme Ltd?")).text


async def test_the_lines_of_one_order_are_one_order(quick_kb, tmp_path):
    lines = "1,Acme Ltd,Loom,5 / 1,Acme Ltd,Spindle,5 / 2,Acme Ltd,Loom,5"
    await give_table(quick_kb, tmp_path, f"Order,Customer,Product,Amount / {lines}")
    assert await values(quick_kb, "How many orders does Acme Ltd have?") == ["2"]
    assert await values(quick_kb, "What is the amount of Acme Ltd?") == ["5"] * 3


async def test_a_remark_on_one_row_stays_with_it_and_a_cell_of_every_row_does_not(quick_kb, tmp_path):
    table = "Order,Customer,City,Remark / 1,Acme Ltd,Leeds, / 2,Acme Ltd,Leeds,late"
    said = await sentences(quick_kb, await give_table(quick_kb, tmp_path, table))
    assert {"The remark of Acme Ltd is late. (Order: 2)", "The city of Acme Ltd is Leeds."} < set(said)


async def test_a_figure_for_each_year_is_not_counted(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, "Company,Year,Employees / Globex,1990,300 / Globex,2020,500")
    assert await values(quick_kb, "How many employees does Globex have?") == ["300", "500"]


async def test_equal_rows_of_two_files_are_different_rows(quick_kb, tmp_path):
    for name in ("may.csv", "june.csv"):
        await give_table(quick_kb, tmp_path, "Customer,Amount / Acme Ltd,100 / Acme Ltd,100", name)
    assert await values(quick_kb, "What is the amount of Acme Ltd?") == ["100"] * 4


async def test_a_list_keeps_every_value_in_order(kb, tmp_path):
    await give_table(kb, tmp_path, json.dumps([{"name": "Calcium", "shells": [2, 8, 8, 2]}]), "elements.json")
    assert await values(kb, "What are the shells of Calcium?") == ["2", "8", "8", "2"]
    assert (await kb.card("Calcium")).slots["shells"] == ["2", "8", "8", "2"]
    await kb.ingest(cards=[{"id": "tune", "slots": {"notes": ["C", "C", "G", "C"]}}], approve=True)
    assert (await kb.card("tune")).slots["notes"] == ["C", "C", "G", "C"]
    await clean(kb)


async def test_the_fields_of_a_listed_object_stay_together(quick_kb, tmp_path):
    parts = [{"name": "bolt", "price": 5}, {"name": "nut", "price": 5}]
    await give_table(quick_kb, tmp_path, json.dumps([{"name": "Loom", "parts": parts}]), "kit.json")
    found = (await quick_kb.query(subject="Loom", property="parts_price")).items
    assert [(claim.object.value, claim.record) for claim in found] == [
        ("5", {"name": "bolt"}),
        ("5", {"name": "nut"}),
    ]


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (
            "Headquarters,Founded,Company / Leeds,1874,Calder Mill / York,1950,Tarn Bakery",
            "Calder Mill was founded in 1874.",
        ),
        ("Birthplace,Born,Person / Kiel,1961,Ida Voss / Oslo,1970,Jon Aske", "Ida Voss was born in Kiel."),
    ],
)
async def test_the_order_of_the_columns_changes_no_claim(kb, tmp_path, table, said):
    found = []
    for order in permutations(range(3)):
        diff = await kb.ingest(saved(tmp_path, reordered(table, order)))
        found.append({claim.id: claim.sentence for claim in await kb.claims(diff.diff_id)})
    assert said in found[0].values()
    assert found == [found[0]] * 6


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (CEOS, "The CEO of Globex is Ida Voss. (Year: 2020)"),
        (ORDERS, "The amount of Acme Ltd is 70. (Order: 4)"),
        ("Head office,Security,Founded / Leeds,Calder Mill,1874", "Calder Mill was founded in 1874."),
        ("Team,Player,Goals / Avik Town,Jon Aske,3 / Sarn City,Ida Voss,5", "The goals of Jon Aske is 3."),
        ("Country,President,Population / Orland,Ida Voss,70", "The population of Orland is 70."),
        ("Country,Gadget,Price / Orland,Loom,7 / Orland,Spindle,2", "The price of Loom is 7."),
        ("Country,Gadget,Price / Orland,Loom,7 / Norland,Spindle,2", "The price of row 2 of table.csv is 7."),
        ("Birthplace,Born / Kiel,1961 / Oslo,1970", "The date of birth of row 2 of table.csv is 1961."),
        ("Home side,Away side,Goals / Avik,Sarn,3 / Lorne,Tarn,1", "The goals of row 3 of table.csv is 1."),
        (
            "Date,Opponent,Result / 2020-05-01,Avik,won / 2020-05-08,Sarn,lost",
            "The result of Avik is won. (Date: 2020-05-01)",
        ),
        ("Product,Region,Sales / Loom,North,5 / Loom,South,5", "The sales of Loom is 5. (Region: South)"),
    ],
)
async def test_a_row_is_about_what_its_headers_say_or_is_a_record(quick_kb, tmp_path, table, said):
    found, rows = [], list(csv.DictReader(table.split(" / ")))
    for order in permutations(range(len(rows[0]))):
        found.append(
            sorted(await sentences(quick_kb, await quick_kb.ingest(saved(tmp_path, reordered(table, order)))))
        )
    assert said in found[0]
    assert all(each == found[0] for each in found)
    backwards = json.dumps([dict(reversed(row.items())) for row in rows])
    as_json = await sentences(quick_kb, await quick_kb.ingest(saved(tmp_path, backwards, "table.json")))
    assert len(as_json) == len(found[0])
    assert "row " in said or said in as_json


async def test_a_table_without_names_goes_in_and_each_row_keeps_its_id(kb, tmp_path):
    await give_table(kb, tmp_path, "Invoice,Amount / 17,5 / 18,5")
    assert await values(kb, "What is the amount of Invoice 18?") == ["5"]
    await give_table(kb, tmp_path, "Depth,Heat / 1,4 / 1,4 / 2,6", "readings.csv")
    before = {claim.subject.id: claim.object.value for claim in (await kb.query(property="heat")).items}
    assert sorted(before.values()) == ["4", "4", "6"]
    revised = await give_table(kb, tmp_path, "Depth,Heat / 3,9 / 1,4 / 1,4 / 2,6", "readings.csv")
    after = {claim.subject.id: claim.object.value for claim in (await kb.query(property="heat")).items}
    assert (revised.counts.claims, revised.counts.withdrawn, revised.link_questions) == (2, 0, [])
    assert before.items() < after.items()
    await clean(kb)


@pytest.mark.parametrize("rows", ['[{"id": "", "heat": 4}]', '[{}, {"heat": 4}, {"heat": null}]'])
async def test_a_row_without_names_may_have_gaps(quick_kb, tmp_path, rows):
    assert (await give_table(quick_kb, tmp_path, rows, "readings.json")).counts.claims == 1


async def test_a_record_is_linked_to_the_entities_that_it_names(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, "Team,Founded / Avik Town,1901", "teams.csv")
    games = "Home side,Away side,Goals / Avik Town,Sarn City,3 / Lorne United,Tarn Rovers,1"
    await give_table(quick_kb, tmp_path, games)
    (game,) = (await quick_kb.query(property="home_side", object="Avik Town")).items
    assert game.object.id == "avik_town"


@pytest.mark.parametrize(
    "table",
    [
        "Calder Mill,1874 / Tarn Bakery,1950",
        "Calder Mill,12.5 / Tarn Bakery,7",
        "Calder Mill,wool / Tarn Bakery,bread / Lorne Mill,wool",
    ],
)
async def test_a_table_without_a_header_keeps_its_first_row(kb, tmp_path, table):
    diff = await give_table(kb, tmp_path, table)
    assert any("no header" in note for note in diff.notes)
    assert len((await kb.query(subject="Calder Mill")).items) == 1


async def test_years_that_head_columns_of_figures_are_a_header(quick_kb, tmp_path):
    diff = await give_table(quick_kb, tmp_path, "Mill,2023,2024 / Calder,5,7")
    assert await sentences(quick_kb, diff) == ["The 2023 of Calder is 5.", "The 2024 of Calder is 7."]


async def test_rows_of_one_name_are_compared_across_parts(quick_kb, tmp_path):
    rows = " / ".join(f"Firm {n % 300},{2000 + n // 300},7" for n in range(600))
    diff = await give_table(quick_kb, tmp_path, f"Company,Year,Revenue / {rows}")
    assert (diff.progress.total > 1, diff.counts.new_entities) == (True, 300)
    assert await values(quick_kb, "What is the revenue of Firm 299?") == ["7", "7"]


async def test_a_new_row_is_all_that_a_new_version_shows(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, ORDERS)
    revised = await give_table(quick_kb, tmp_path, ORDERS.replace(" / 1,", " / 9,Acme Ltd,100 / 1,"))
    assert (revised.counts.claims, revised.counts.withdrawn) == (2, 0)


async def test_a_corrected_value_stays_in_its_row(kb, tmp_path):
    await give_table(kb, tmp_path, CEOS)
    await kb.correct(await claim_id(kb, "Globex", "ceo", "Mara Quist"), "Jon Aske", approve=True)
    assert await values(kb, "Who was the CEO of Globex in 1990?") == ["Jon Aske"]
    assert (await kb.ask("Is Jon Aske the CEO of Globex?")).truth == "unknown"
    await clean(kb)


async def test_cards_and_exports_keep_a_value_with_its_row(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, ORDERS)
    card = await quick_kb.card("Acme Ltd")
    amounts = [each for each in card.meta["qualified_claims"] if each["property"] == "amount"]
    assert [(each["value"], each["record"]["Order"]) for each in amounts] == [
        ("100", "1"),
        ("100", "2"),
        ("70", "4"),
    ]
    rows = csv.DictReader(io.StringIO((await exported(quick_kb, "csv")).decode("utf-8-sig")))
    assert {row["record_cells"] for row in rows if row["object"] == "100"} == {"Order: 1", "Order: 2"}


@pytest.mark.models
async def test_equal_names_and_words_in_different_rows_keep_their_rows(quick_kb, tmp_path):
    kb = quick_kb
    await give_table(
        kb, tmp_path, "Company,Year,Headquarters / Globex,1990,Leeds / Globex,1991,Leeds / Acme,1991,Leeds"
    )
    assert sorted(await values(kb, "Which companies were headquartered in Leeds in 1991?")) == [
        "Acme",
        "Globex",
    ]
    await give_table(kb, tmp_path, "Name,Year,Medal / Ida Voss,1990,Gold / Ida Voss,1994,Gold", "medals.csv")
    reply = await kb.ask("How many medals does Ida Voss have?")
    assert (reply.values, "(Year: 1994)" in reply.text) == (["2"], True)


@pytest.mark.parametrize(
    ("table", "question"),
    [
        ("Name,Company,Founded / Ann Lee,Velmor,1900", "When was Ann Lee founded?"),
        ("Name,Employer,Headquarters / Ann Lee,Velmor,Leeds", "Who is headquartered in Leeds?"),
        ("Company,Founded,CEO,Date of Birth / Velmor,1900,Ann Lee,1960-01-02", "Who was born in 1960?"),
        ("Order ID,Customer,Product / 1,Acme Ltd,Bolt", "What does Acme Ltd make?"),
    ],
)
async def test_a_column_about_something_else_says_nothing_of_the_row(quick_kb, tmp_path, table, question):
    diff = await give_table(quick_kb, tmp_path, table)
    assert diff.counts.claims == table.partition(" / ")[0].count(",")
    assert await values(quick_kb, question) == []


@pytest.mark.parametrize(
    ("headers", "over", "current"),
    [
        ("Hire Date,Termination Date", "2010-01-01,2015-01-01", "2010-01-01,"),
        ("Left", "2015", "n/a"),
        ("Joined,Left", "2010,unknown", "2010,9999-12-31"),
        ("Status", "Former", "Active"),
        ("Residence,From,To", "Leeds,2010,2015", "Leeds,2010,"),
    ],
)
async def test_a_row_that_says_a_job_is_over_gives_no_present_job(quick_kb, tmp_path, headers, over, current):
    await give_table(
        quick_kb, tmp_path, f"Name,Employer,{headers} / Ann Lee,Velmor,{over} / Bo Ek,Velmor,{current}"
    )
    truths = [(await quick_kb.ask(f"Does {name} work for Velmor?")).truth for name in ("Ann Lee", "Bo Ek")]
    assert truths == ["unknown", "true"]


async def test_a_first_row_that_could_be_data_is_named_in_a_note(quick_kb, tmp_path):
    diff = await give_table(quick_kb, tmp_path, "Calder Mill,Leeds,Wool / Tarn Bakery,York,Bread")
    assert any("Row 1 was taken for the header" in note for note in diff.notes)


@pytest.mark.parametrize(
    "table", ["Winner / {0} / Bo Ek / {0} / {0}", "Winner,Prize / {0},5 / Bo Ek,7 / {0}, / {0},"]
)
async def test_rows_that_hold_only_a_name_all_count(quick_kb, tmp_path, table):
    await give_table(quick_kb, tmp_path, table.format("Ada Quist"))
    assert await values(quick_kb, "How many rows are there?") == ["4"]
    assert await values(quick_kb, "How many times is Ada Quist listed?") == ["3"]
    await clean(quick_kb)


@pytest.mark.parametrize(
    ("header", "one", "other"),
    [("Company", "Globex", "Hooli"), ("Company,Industry", "Globex,mining", "Hooli,banking")],
)
async def test_a_version_that_only_repeats_a_row_more_or_less_often_changes_the_count(
    quick_kb, tmp_path, header, one, other
):
    for rows in ([one, other], [one, other, one], [one, other, other], [one, other]):
        await give_table(quick_kb, tmp_path, " / ".join([header, *rows]))
        assert await values(quick_kb, "How many times is Globex listed?") == [str(rows.count(one))]
        moved = saved(tmp_path, " / ".join([header, rows[0], "", *rows[1:]]))
        assert (await quick_kb.ingest(moved)).status == "unchanged"
    await clean(quick_kb)


@pytest.mark.parametrize("table", ["Team / {0} / {1} / Kiel", "Team,Points / {0},3 / {1},3 / Kiel,5"])
async def test_a_version_that_only_sorts_the_rows_anew_changes_which_is_first(quick_kb, tmp_path, table):
    await give_table(quick_kb, tmp_path, table.format("Avik", "Brea"))
    diff = await give_table(quick_kb, tmp_path, table.format("Brea", "Avik"))
    assert diff.counts.claims == 0
    assert any("another order" in note for note in diff.notes)
    assert await values(quick_kb, "Which team is listed first?") == ["Brea"]
    assert await values(quick_kb, "Which team is listed first?", as_of=1) == ["Avik"]
    await clean(quick_kb)
