"""The rule by which the table benchmarks call an answer right."""

import pytest

from benchmarks.tables.matching import matches


@pytest.mark.parametrize(
    ("shown", "gold"),
    [
        ("Oslo", "oslo"),
        ('"Blue Moon"', "Blue Moon"),
        ("$1200", "1,200"),
        ("12 km", "12.0"),
        ("75.32", "75.31914893617021"),
        ("2500000", "2.5 million"),
        ("2007-09-20", "September 20, 2007"),
        ("2007-09", "Sep. 2007"),
    ],
)
def test_the_same_value_in_another_form_is_right(shown: str, gold: str) -> None:
    assert matches([shown], [[gold]])


@pytest.mark.parametrize(
    ("shown", "gold"),
    [
        ("1", "0.68"),
        ("75.3", "75.4"),
        ("5", "5 million"),
        ("12", "12 May"),
        ("2007", "2007-09-20"),
        ("-3", "3"),
    ],
)
def test_another_value_is_wrong(shown: str, gold: str) -> None:
    assert not matches([shown], [[gold]])


def test_values_are_compared_as_sets_in_any_accepted_spelling() -> None:
    gold = [["Norway", "NOR"], ["Sweden"]]
    assert matches(["Sweden", "NOR", "Sweden"], gold)
    assert not matches(["Sweden"], gold)
    assert not matches(["Sweden", "Norway", "Finland"], gold)
