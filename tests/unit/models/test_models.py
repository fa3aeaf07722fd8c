"""The converted models."""

import pytest

from livingkb_extractor.prose.models import Models
from livingkb_runtime.settings.model import Settings

pytestmark = pytest.mark.models

BORN = "Mara Quist was born in Oslo."


@pytest.fixture
def models():
    return Models(Settings())


@pytest.mark.parametrize("padding", [0, 80], ids=["near", "far"])
def test_the_entailment_model_tells_a_fact_from_its_rival_at_any_distance(models, padding):
    premise = BORN + " It rained that year." * padding
    assert models.support(premise, BORN) > 0.9
    assert models.support(premise, "Mara Quist was born in Lima.") < 0.1


def test_the_name_finder_places_names_by_code_point(models):
    text = f"🙂 [SEP] {BORN}"
    found = [(text[word.start : word.end], word.label) for word in models.tag_names(text)]
    assert found[-3:] == [("Mara", "PER"), ("Quist", "PER"), ("Oslo", "LOC")]


def test_the_parser_forgets_the_words_of_a_part(models):
    with models.parsing():
        models.english("The zqorvat grows.")
        assert "zqorvat" in models.english.vocab.strings
    assert "zqorvat" not in models.english.vocab.strings
