"""Fetching a model from a stand-in for the Hub, on loopback, into a temporary folder."""

import hashlib
import os
import subprocess
import sys
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor

import pytest

from deploy.processes import free_ports
from livingkb_models.downloads import ModelUnavailable, download_bar, under_way
from livingkb_models.hub import _reporting_to
from livingkb_models.onnx_session import Release
from tests.support.commands import until
from tests.support.hub import Hold, file_reply
from tests.support.sites import served

FILES = {"config.json": b"{}", "onnx/small.onnx": b"weights"}
REVISION = "a" * 40
RELEASE = Release(
    "the model",
    "lab/tiny",
    REVISION,
    tuple((name, hashlib.sha256(body).hexdigest()) for name, body in FILES.items()),
)
FETCH_WITH_EVERY_LOG = """
import logging, pathlib, sys
logging.basicConfig(level=logging.DEBUG)
from tests.unit.models.test_downloads import RELEASE
RELEASE.fetch(pathlib.Path(sys.argv[1]))
"""


def path_of(name):
    return f"/lab/tiny/resolve/{REVISION}/{name}"


@pytest.fixture
def hub(site, monkeypatch):
    site.pages |= {path_of(name): file_reply(body) for name, body in FILES.items()}
    monkeypatch.setenv("HF_ENDPOINT", site.url)
    monkeypatch.setenv("HF_TOKEN", "hf_token")
    return site


def test_the_pinned_revision_is_fetched_once_into_the_folder_that_earlier_releases_used(hub, tmp_path):
    folder = RELEASE.fetch(tmp_path)
    assert folder == tmp_path / "tiny-aaaaaaaa"
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert files == {"config.json": b"{}", "model.onnx": b"weights"}
    assert {visit.headers["Authorization"] for visit in hub.visits} == {"Bearer hf_token"}
    hub.visits.clear()
    assert (RELEASE.fetch(tmp_path), hub.visits) == (folder, [])


def test_a_download_with_the_wrong_checksum_leaves_no_model(hub, tmp_path):
    hub.pages[path_of("onnx/small.onnx")] = file_reply(b"other weights")
    with pytest.raises(ModelUnavailable, match=r"small\.onnx .* checksum\. Try again"):
        RELEASE.fetch(tmp_path)
    assert not [path for path in tmp_path.iterdir() if path.is_dir()]


@pytest.mark.parametrize("status", ["401 Unauthorized", "403 Forbidden", "404 Not Found"])
def test_a_refusal_is_told_with_its_remedies(hub, tmp_path, status):
    hub.pages[path_of("config.json")] = served("No", status=int(status[:3]))
    with pytest.raises(ModelUnavailable) as caught:
        RELEASE.fetch(tmp_path)
    assert str(caught.value) == (
        f"cannot download the model: {hub.host} answered {status}. Try again once that is mended, name "
        f"another source in HF_ENDPOINT, or put the folder tiny-aaaaaaaa in {tmp_path} (LIVINGKB_MODELS_DIR)"
    )
    assert under_way() is None


def test_a_download_that_stalls_says_how_far_it_got(hub, tmp_path):
    weights = bytes(40 * 2**20)
    release = Release("the model", "lab/tiny", REVISION, (("a.onnx", hashlib.sha256(weights).hexdigest()),))
    with ThreadPoolExecutor() as pool:
        with Hold() as hold:
            hub.pages[path_of("a.onnx")] = hold.reply(weights)
            fetching = pool.submit(release.fetch, tmp_path)
            until(lambda: under_way() == "Downloading the model: 21 of 42 MB" or fetching.done())
            assert not fetching.done()
        assert (fetching.result() / "model.onnx").read_bytes() == weights
    assert under_way() is None


@pytest.mark.parametrize(
    ("done", "total", "figures"),
    [(120e6, 430e6, ": 120 of 430 MB"), (0, 2e6, ": 0 of 2 MB"), (3e6, None, ": 3 MB so far"), (9, 700, "")],
)
def test_the_last_download_to_begin_is_told_until_it_ends(done, total, figures):
    with download_bar("one model"):
        with download_bar("another", "weights.bin") as report:
            report(done, total)
            assert under_way() == f"Downloading another{figures}"
        report(done, total)
        assert under_way() == "Downloading one model"
    assert under_way() is None


def test_the_two_bars_of_a_xet_download_are_told_as_one():
    reports = []
    bar = _reporting_to(lambda *report: reports.append(report))
    with bar(total=100) as written, bar(total=100) as received:
        for each, count in ((received, 40), (written, 10), (received, 70), (written, 90)):
            each.update(count)
    assert reports == sorted(reports)
    assert set(reports) == {(0, 100), (40, 100), (100, 100)}


def test_asking_what_is_under_way_loads_no_heavy_library():
    script = "import sys, livingkb_models.downloads as d; d.under_way(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"rich", "httpx2", "huggingface_hub", "numpy"} & set(loaded.stdout.split())


def test_a_busy_hub_is_tried_again(hub, tmp_path):
    replies = iter([served("Busy", status=503)] * 2)
    hub.pages[path_of("config.json")] = lambda _: next(replies, file_reply(b"{}"))
    assert (RELEASE.fetch(tmp_path) / "config.json").read_bytes() == b"{}"


@pytest.mark.parametrize(("written", "password"), [("s3cret", "s3cret"), ("s3cret%40/#", "s3cret@/#")])
def test_a_mirror_gets_its_password(hub, tmp_path, monkeypatch, written, password):
    monkeypatch.setenv("HF_ENDPOINT", f"http://mara:{written}@{hub.host}/")
    RELEASE.fetch(tmp_path)
    login = b64encode(f"mara:{password}".encode()).decode()
    assert {visit.headers["Authorization"] for visit in hub.visits} == {f"Basic {login}"}


@pytest.mark.parametrize("fault", ["401", "404", "down", "no scheme", "offline"])
def test_a_mirrors_password_is_in_no_error_or_log(hub, tmp_path, fault):
    if fault.isdecimal():
        hub.pages[path_of("config.json")] = served("No", status=int(fault))
    host = f"127.0.0.1:{free_ports(1)[0]}" if fault == "down" else hub.host
    environment = os.environ | {
        "HF_ENDPOINT": f"{'' if fault == 'no scheme' else 'http://'}mara:s3cret@{host}",
        "HF_HOME": str(tmp_path / "home"),
        "HF_HUB_OFFLINE": str(int(fault == "offline")),
        "HF_HUB_VERBOSITY": "debug",
    }
    command = [sys.executable, "-c", FETCH_WITH_EVERY_LOG, tmp_path / "models"]
    said = subprocess.run(command, env=environment, capture_output=True, text=True).stderr
    assert "ModelUnavailable: cannot download the model" in said.splitlines()[-1]
    assert "s3cret" not in said and b64encode(b"mara:s3cret").decode() not in said
    assert "Retrying" not in said
    assert bool(hub.visits) == fault.isdecimal()
