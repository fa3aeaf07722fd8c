import pytest
from hypothesis import given
from hypothesis import strategies as st

from livingkb_english import tokens
from livingkb_english.sentences import sentences


def test_a_possessive_ending_is_a_token_of_its_own():
    found = list(tokens.tokenize("Is O'Hara's co-founder Jones' son?"))
    assert [token.text for token in found] == ["Is", "O'Hara", "'s", "co-founder", "Jones", "'", "son?"]
    assert [token.text for token in found if token.is_possessive] == ["'s", "'"]
    assert tokens.split_at_possessives("Avik's rivers' mouths") == ["Avik", " rivers", " mouths"]


def test_names_and_numbers_stay_whole():
    bare = tokens.bare_tokens("Is Avik's fee (1,200) due?")
    assert [token.text for token in bare] == ["Is", "Avik's", "fee", "1,200", "due"]
    words = tokens.word_tokens("J. Roe's C++, in the U.S.")
    assert [token.text for token in words] == ["J.", "Roe", "C++", "in", "the", "U.S."]
    assert tokens.words_and_marks("AT&T, St. Ives") == ["AT&T", ",", "St.", "Ives"]


@pytest.mark.parametrize("cut", [tokens.tokenize, tokens.bare_tokens, tokens.word_tokens])
@given(text=st.text("aS's’ .,-(1é"))
def test_a_token_knows_where_it_stands(cut, text):
    assert all(token.text and text[token.start : token.end] == token.text for token in cut(text))


def test_an_article_with_a_capital_may_belong_to_a_name():
    phrases = ["the Alps", "The Hague", "theory", "a"]
    assert list(map(tokens.without_article, phrases)) == ["Alps", "The Hague", "theory", "a"]
    assert tokens.without_article("The Hague", any_case=True) == "Hague"


def test_an_abbreviation_ends_a_sentence_only_before_an_opener():
    text = "Dr. Roe joined in Sept. 2001 at Velmor Inc. She left."
    found = [text[start:end] for start, end in sentences(text)]
    assert found == ["Dr. Roe joined in Sept. 2001 at Velmor Inc.", "She left."]
