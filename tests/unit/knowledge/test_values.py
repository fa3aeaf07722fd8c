"""Dates and quantities as people write them."""

import pytest

from livingkb_knowledge.values.literals import read_date, read_value, show_value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 April 742", "0742-04-02"),
        ("Sept. 3, 1939", "1939-09-03"),
        ("Tuesday, Aug. 6, 2019", "2019-08-06"),
        ("Sat 21 March 1874", "1874-03-21"),
        ("21-Mar-1874", "1874-03-21"),
        ("1874/3/21", "1874-03-21"),
        ("21.03.1874", "1874-03-21"),
        ("3/21/1874", "1874-03-21"),
        ("742", None),
        ("March 21", None),
        ("3/21/74", None),
        ("13/13/1874", None),
        ("Room 101", None),
    ],
)
def test_a_date_is_read_only_if_it_has_one_meaning(text, expected):
    assert read_date(text) == expected


@pytest.mark.parametrize(
    ("text", "number", "unit"),
    [
        ("1.2 million", "1200000", None),
        ("3 billion tonnes", "3000000000", "tonnes"),
        ("$3,000", "3000", "$"),
        ("US$1.5m", "1500000", "US$"),
        ("12kg", "12", "kg"),
        ("5m", "5", "m"),
        ("−4.50 °C", "-4.50", "°C"),
        ("12,34,567", "1234567", None),
    ],
)
def test_a_quantity_is_a_plain_number_and_a_unit(text, number, unit):
    value = read_value(text, "quantity")
    assert (value.kind, value.value, value.unit) == ("quantity", number, unit)
    assert read_value(show_value(value), "quantity") == value


@pytest.mark.parametrize("text", ["1990s", "2nd", "3M", "12E4", "1.2.3", "5-10", "$"])
def test_a_code_or_a_range_is_no_quantity(text):
    assert read_value(text, "quantity").kind == "text"
