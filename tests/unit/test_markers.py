"""The markers by which `make quick` chooses its tests stay true."""

from pathlib import Path

import pytest

from tests.support.model_guard import UNMARKED

pytest_plugins = ["pytester"]
pytestmark = pytest.mark.slow

ASKS_FOR_MODELS = """
import contextlib, subprocess, sys
import pytest
from livingkb_models.embedder import common_words
from livingkb_runtime.settings.model import Settings

def test_through_the_settings():
    with contextlib.suppress(Exception):
        common_words(Settings().models_dir)

def test_without_settings():
    common_words()

def test_in_another_process():
    subprocess.run([sys.executable, "-m", "livingkb", "models"])

def test_that_asks_for_none():
    assert "needs-the-models-marker" in str(Settings().models_dir)

@pytest.mark.models
def test_that_is_marked():
    assert "needs-the-models-marker" not in str(Settings().models_dir)
"""


def test_only_a_test_with_the_marker_may_ask_for_a_model(pytester, monkeypatch):
    monkeypatch.delenv("LIVINGKB_MODELS_DIR")
    pytester.makeini(f'[pytest]\nmarkers = models\npythonpath = "{Path(__file__).parents[2]}"')
    pytester.makepyfile(ASKS_FOR_MODELS)
    result = pytester.runpytest_subprocess("-p", "tests.support.model_guard", "--disable-plugin-autoload")
    result.assert_outcomes(failed=3, passed=2)
    assert result.outlines.count(UNMARKED) == 3
