import pytest

from livingkb_english.dates import read_date
from livingkb_english.numbers import cardinals, is_currency, ordinal, quantity_readings


@pytest.mark.parametrize(
    ("text", "day"),
    [("Tues, 3rd of Sept. 2024", "2024-09-03"), ("May 1990", "1990-05"), ("Smarch 1990", None)],
)
def test_a_date_is_read_by_the_names_of_its_month_and_day(text, day):
    assert read_date(text) == day


def test_a_short_scale_counts_only_in_money():
    money, length = (quantity_readings(text)["point"] for text in ("$5m", "5m"))
    assert (money.value, money.unit) == ("5000000", "$")
    assert (length.value, length.unit) == ("5", "m")
    assert list(map(is_currency, ("EUR", "US$", "m"))) == [True, True, False]


def test_number_words_have_their_values():
    assert [cardinals()[word] for word in ("one", "thirteen", "twenty", "ninety")] == [1, 13, 20, 90]


def test_ordinals_have_their_endings():
    assert list(map(ordinal, (1, 2, 3, 4, 11, 21, 112))) == [
        "1st",
        "2nd",
        "3rd",
        "4th",
        "11th",
        "21st",
        "112th",
    ]
