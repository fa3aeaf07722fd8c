from collections import Counter
from importlib.resources import files

import pytest

from livingkb_contracts.package_data import bundled_yaml
from livingkb_english.word_lists import word_list, word_set, word_table

ENTRIES = [
    (name, entry)
    for file in files("livingkb_english").joinpath("data").iterdir()
    for name, entry in bundled_yaml("livingkb_english", f"data/{file.name}").items()
]


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("", ()),
        ("$articles", ("a", "an", "the")),
        ("any $articles a", ("any", "a", "an", "the")),
        ("$articles -an", ("a", "the")),
        ("no_such thing", ("no such", "thing")),
        ("$ one-time", ("$", "one-time")),
    ],
)
def test_a_list_is_composed_in_order_with_each_word_once(notation, expected):
    assert word_list(notation) == expected
    assert word_set(notation) == set(expected)


@pytest.mark.parametrize(
    ("notation", "culprit"), [("$artcles", "artcles"), ("$articles -some", "some"), ("$scales", "scales")]
)
def test_a_mistake_in_a_list_is_named(notation, culprit):
    with pytest.raises(ValueError, match=culprit):
        word_list(notation)


def test_no_name_is_defined_twice():
    assert [name for name, count in Counter(name for name, _ in ENTRIES).items() if count > 1] == []


def test_everything_in_the_data_files_can_be_read():
    for name, entry in ENTRIES:
        words = word_list(f"${name}") if isinstance(entry, str) else word_table(name)
        # YAML reads a bare `no` or `on` as a truth value.
        assert words, name
        assert all(isinstance(word, str) for word in words), name
