"""A pytest plugin that fails a test which asks for a model without the `models` marker.

Such a test, and every process that it starts, gets a models folder that cannot be made. The attempt leaves
a trace, so the test fails even where LivingKB would carry on without the model.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from livingkb_models import downloads

UNMARKED = "this test asks for a model: mark it, or its module, with pytest.mark.models"
_TRACE = pytest.StashKey[Path]()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    if item.get_closest_marker("models"):
        return (yield)
    with TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        item.stash[_TRACE] = trace = Path(scratch, "asked")
        # Making this path makes `trace` on the way, and then meets a file.
        dead_end = trace / ".." / "needs-the-models-marker"
        Path(scratch, dead_end.name).touch()
        patch.setenv("LIVINGKB_MODELS_DIR", str(dead_end))
        # For a test that calls a loader itself, with no settings.
        patch.setattr(downloads, "user_cache_path", lambda _: dead_end, raising=False)
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if (trace := item.stash.get(_TRACE, None)) and trace.exists():
        trace.rmdir()
        report.outcome, report.longrepr = "failed", UNMARKED
    return report
