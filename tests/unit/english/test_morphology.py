import pytest

from livingkb_english import morphology


@pytest.mark.parametrize(
    ("plural", "singular"),
    [
        ("birds", "bird"),
        ("big cities", "big city"),
        ("viruses", "virus"),
        ("boxes", "box"),
        ("diagnoses", "diagnosis"),
        ("field mice", "field mouse"),
        ("wolves", "wolf"),
        ("wives", "wife"),
    ],
)
def test_a_plural_has_its_singular(plural, singular):
    assert morphology.singular(plural) == singular
    assert singular in morphology.possible_singulars(plural)
    assert morphology.is_plural(plural)


@pytest.mark.parametrize("noun", ["glass", "virus", "measles", "physics", "species", "sheep"])
def test_a_noun_with_no_plural_ending_stays(noun):
    assert morphology.singular(noun) == noun


def test_an_unknown_plural_has_every_singular_that_it_could():
    assert {"wumpus", "wumpuse"} <= set(morphology.possible_singulars("wumpuses"))
    assert {"leaf", "leave"} <= set(morphology.possible_singulars("leaves"))


@pytest.mark.parametrize(
    "forms",
    ["marry marries married", "die dies died", "write writes wrote written", "speak spoke spoken", "eat ate"],
)
@pytest.mark.parametrize("stem", [morphology.stem, morphology.verb_stem])
def test_the_tenses_of_a_verb_share_a_stem(stem, forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_only_the_looser_stem_joins_forms_that_may_mean_something_else():
    for one, other in [("found", "find"), ("building", "build")]:
        assert morphology.stem(one) == morphology.stem(other)
        assert morphology.verb_stem(one) != morphology.verb_stem(other)
    assert morphology.verb_stem("found") == morphology.verb_stem("founded")
    assert morphology.stem("leaves") == morphology.stem("leave")


@pytest.mark.parametrize(
    ("word", "past", "participle", "only_participle"),
    [
        ("owned", True, True, False),
        ("made", True, True, False),
        ("wrote", True, False, False),
        ("written", True, True, True),
        ("born", False, True, True),
        ("run", False, True, False),
        ("need", False, False, False),
    ],
)
def test_a_form_tells_its_tense(word, past, participle, only_participle):
    assert morphology.is_past(word) is past
    assert morphology.is_participle(word) is participle
    assert morphology.is_only_a_participle(word) is only_participle


def test_an_agent_has_a_verb():
    nouns = ("owner", "directors", "door")
    assert list(map(morphology.verb_of_agent, nouns)) == ["owned", "directed", None]


def test_only_a_pronoun_has_a_nominative():
    assert list(map(morphology.nominative, ("His", "their", "Avik"))) == ["he", "they", "Avik"]
