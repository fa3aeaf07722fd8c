from livingkb_english.keyphrases import is_function_word, names_in


def test_a_name_keeps_its_particles():
    assert names_in("Did Lúcio dos Santos see the Bank of Orland's den?") == [
        "Lúcio dos Santos",
        "Bank of Orland",
    ]


def test_capitals_make_a_name_of_a_function_word():
    assert list(map(is_function_word, ("us", "I", "US"))) == [True, True, False]
