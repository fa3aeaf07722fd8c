"""Whatever a name is, it can be stored and compared."""

from hypothesis import given
from hypothesis import strategies as st

from livingkb_knowledge.names.blocking_keys import sought_keys, stored_keys
from livingkb_knowledge.names.compare import compare
from livingkb_knowledge.names.likeness import Kind
from livingkb_knowledge.names.normalize import words
from livingkb_knowledge.names.parse import parsed

PIECES = "The of and & Inc. Co Jr Dr U.S. Poland II 4th ² ٣ A B. NASA Mill Bank , ( ) + - . 镇 ООО é"
NAMES = st.text() | st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=6).map(" ".join)


@given(NAMES)
def test_a_name_finds_itself_by_a_few_keys(name):
    assert stored_keys(name) & sought_keys(name)
    assert len(stored_keys(name) | sought_keys(name)) < 40


@given(NAMES, NAMES, st.sampled_from(Kind))
def test_names_with_different_numbers_are_never_alike(first, second, kind):
    assert compare(parsed(f"K410 {first}"), parsed(f"K411 {second}"), kind) is None


@given(NAMES, NAMES, st.sampled_from(Kind))
def test_a_likeness_has_a_reason(first, second, kind):
    likeness = compare(parsed(first), parsed(second), kind)
    assert likeness is None or likeness.reason


@given(st.text("abXY019 "))
def test_plain_text_has_the_words_that_it_would_have_with_punctuation(text):
    assert words(text) == words(f"{text}!")
