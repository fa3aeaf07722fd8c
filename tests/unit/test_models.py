"""The converted models, and what happens when one cannot be fetched."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from livingkb_extractor.prose.models import Models
from livingkb_models import names
from livingkb_models.downloads import ModelUnavailable
from livingkb_runtime.settings import Settings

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


def test_a_download_with_the_wrong_checksum_leaves_no_model(tmp_path, monkeypatch):
    served = tmp_path / "hub" / names.RELEASE.repository / "resolve" / names.RELEASE.revision
    served.mkdir(parents=True)
    (served / "config.json").write_text("{}")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "hub")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        with pytest.raises(ModelUnavailable, match="checksum"):
            names.RELEASE.fetch(tmp_path / "models")
        hub.shutdown()
    assert not [path for path in (tmp_path / "models").iterdir() if path.is_dir()]
