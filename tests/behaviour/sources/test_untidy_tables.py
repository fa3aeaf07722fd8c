"""A table with gaps, totals and a typesetter's marks keeps all its rows, and its numbers stay numbers."""

import pytest

from tests.support.agents import values
from tests.support.files import Read
from tests.support.tables import give_table, sentences


def read(text):
    return Read("a.csv", text.replace(" / ", "\n"))


def column(table, name):
    return sorted(value for _, found, value in table.triples if found == name)


def kinds(table, name):
    return {claim.object.kind for claim in table.claims.values() if claim.property == name}


@pytest.mark.parametrize("gap", ["", "—", "unknown"])
async def test_each_row_without_a_name_is_an_entity_of_its_own(quick_kb, tmp_path, gap):
    rows = f"Name,Lane,Heat / Ann Lee,4,A / {gap},7,B / {gap},9,B / {gap},9,B / Bo Ek,2,A"
    diff = await give_table(quick_kb, tmp_path, rows)
    assert (diff.counts.quarantined, diff.counts.new_entities, diff.counts.claims) == (0, 5, 10)
    assert any('nothing in the name column, "Name"' in note for note in diff.notes)
    assert await values(quick_kb, "What is the lane of Ann Lee?") == ["4"]
    assert sum("row 3 of" in sentence for sentence in await sentences(quick_kb, diff)) == 2


async def test_rows_without_a_name_stay_apart_among_records(quick_kb, tmp_path):
    rows = "Year,Film,Prize / 2001,Salt,Gold / 2002,Salt,Tin / 2002,,Iron / 2002,-,Lead / 2003,Fog,Zinc"
    diff = await give_table(quick_kb, tmp_path, rows)
    assert (diff.counts.quarantined, diff.counts.new_entities, diff.counts.claims) == (0, 4, 10)


def test_a_column_that_many_rows_leave_empty_does_not_name_them():
    table = read("Round,Goals,Scorers / 1,1,Lee / 2,0, / 3,0, / 4,1,Holt / 5,1,Voss")
    assert "No column plainly names the rows" in table.notes


def test_places_in_a_ranking_are_no_names():
    assert "No column plainly" in read("Season,Place / 1990,3rd / 1991,11th / 1992,1st (tie)").notes


@pytest.mark.parametrize(
    "total",
    [
        ",12,5",
        "All time,12,5",
        "Total,12,2 seasons",
        "League totals,12,3",
        "Total teams,12,5",
        "Grand total - all,13,3",
        "Total,+12,3*",
    ],
)
def test_a_total_is_left_out_with_a_note(total):
    table = read(f"Span,Team,Goals,Best / A,Avik,5,3 / B,Brea,7,2 / {total.replace(',', ',,', 1)}")
    assert column(table, "goals") == ["5", "7"]
    assert "Left out, as" in table.notes and "row 4." in table.notes


def test_subtotals_without_a_name_are_left_out_and_other_figures_kept():
    table = read("Name,Crates / Avik,5 / Brea,7 / ,12 / Cald,1 / Dun,3 / ,4 / ,16 / ,9")
    assert column(table, "crates") == ["1", "3", "5", "7", "9"]
    assert "the sum of the rows above: row 4, 7, 8." in table.notes


@pytest.mark.parametrize("label", ["", "Career"])
def test_a_total_is_left_out_where_no_column_names_the_rows(label):
    table = read(f"Year,Games / 2001,51 / 2002,72 / 2003,40 / {label},163")
    assert column(table, "games") == ["40", "51", "72"]
    assert "the sum of the rows above: row 5." in table.notes


def test_a_total_of_many_rows_may_be_a_little_off():
    rows = " / ".join(f"Mill {n},{n}" for n in range(100, 112))
    assert "the sum of the rows above: row 14." in read(f"Name,Crates / {rows} / Total mills,1250").notes


def test_two_long_sums_show_a_total_among_averages():
    rows = "Avik,176,121,3.1,4.2,9.5 / Brea,254,202,3.5,4.4,9.1 / ,430,323,3.3,4.3,9.3"
    assert column(read(f"Name,Games,Starts,Mean,High,Pace / {rows}"), "games") == ["176", "254"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Side,Crates / Avik,red,1 / Brea,blue,1 / ,green,2",
        "Name,Crates / Avik,123 / Brea,123 / Cald,246",
        "Date,Crates / 2020-01-01,123 / 2020-01-02,123 / 2020-01-03,246",
        "Name,Crates / Avik,5 / Brea,7 / Total Wine,9",
        "Company,Address,Crates / Avik,1 Mill Lane,5 / Brea,8 Kiln Road,7 / Total,2 Dock Street,9",
    ],
)
def test_a_row_that_only_resembles_a_total_is_kept(text):
    table = read(text)
    assert len(column(table, "crates")) == 3
    assert "Left out" not in table.notes


def test_a_firm_called_total_is_kept_amid_the_others():
    table = read("Rank,Company,Crates / 1,Avik,90 / 2,Brea,70 / 3,Total,60 / 4,Cald,20 / ,Total,240")
    assert column(table, "crates") == ["20", "60", "70", "90"]
    assert "Row 4 says" in table.notes and "header again: row 6." in table.notes


def test_totals_of_rates_are_left_out_though_they_are_no_sums():
    table = read("Name,Turnout / Avik,50% / Brea,70% / Total,60% / Cald,20% / Dun,40% / Total,30%")
    assert column(table, "turnout") == ["20%", "40%", "50%", "70%"]


def test_a_first_row_under_a_merged_header_is_data():
    table = read("Town,Town,Wards,Area / ,Avik,30,10.5 / ,Brea,17,9.3")
    assert column(table, "wards") == ["17", "30"]


def test_an_overall_placing_is_no_total():
    assert column(read("Discipline,Placing / Slalom,2nd / Overall,5th"), "placing") == ["2nd", "5th"]


def test_a_numbered_row_without_a_name_is_no_total():
    assert column(read("Rank,Name / 1,Avik / 2,Brea / 3,"), "rank") == ["1", "2", "3"]


def test_a_heading_across_the_columns_is_no_row():
    table = read("Name,Crates,Colour / North,North,North / Avik,5,red / South,South,South / Brea,7,blue")
    assert column(table, "crates") == ["5", "7"]
    assert "across all the columns: row 2, 4." in table.notes
    assert column(read("Name,Hue,Shade / Avik,red,dark / Teal,Teal,Teal"), "hue") == ["Teal", "red"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["+8", "\u20137", "0"], ["-7", "0", "8"]),
        (["1.", "2.", "3."], ["1", "2", "3"]),
        (["45*", "12 †", "1200[2]"], ["12", "1200", "45"]),
        (["4", "—", "n/a"], ["4"]),
        (["+1.5", "+2.25", "+12.5"], ["1.5", "12.5", "2.25"]),
        (["#1", "=2", "2="], ["1", "2", "2"]),
        (['"09,380"', '"17,204"', "812[N]"], ["17204", "812", "9380"]),
        (["10 days", "3 weeks", "192 pages"], ["10 days", "192 pages", "3 weeks"]),
    ],
)
def test_numbers_with_a_typesetters_marks_are_quantities(cells, expected):
    table = read("Name,Swing / " + " / ".join(f"Mill {n},{cell}" for n, cell in enumerate(cells)))
    assert (column(table, "swing"), kinds(table, "swing")) == (expected, {"quantity"})


@pytest.mark.parametrize("odd", [['"1, 2"'], ["see text"], ["\u20132001"], ["Present"] * 4])
def test_a_few_remarks_among_numbers_are_kept_as_written(odd):
    cells = ["1990", "1994", "1998", *odd]
    table = read("Name,Peak / " + " / ".join(f"Mill {n},{cell}" for n, cell in enumerate(cells)))
    assert kinds(table, "peak") == {"quantity", "text"}
    assert odd[0].strip('"') in column(table, "peak")


def test_dialling_codes_stay_text():
    assert column(read("Name,Prefix / Orland,+47 / Avik,+358"), "prefix") == ["+358", "+47"]


def test_a_star_after_a_date_is_a_footnote_mark():
    table = read("Name,Opened / Mill,11/23/2012* / Kiln,11/09/2012*")
    assert column(table, "opened") == ["2012-11-09", "2012-11-23"]
