"""Where the tests and `make cluster` find their programs."""

import shutil
import subprocess
from hashlib import sha256
from pathlib import Path

import pytest

from deploy import programs, prometheus
from deploy.processes import StartFailed
from tests.support.sites import served

find = programs.program.__wrapped__


def script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The folders into which Java was installed, on a machine with nothing on PATH."""
    folders = []

    def install(folder):
        folders.append(folder)
        script(folder / "bin/java", "exit 0")

    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    monkeypatch.setattr(programs, "TOOLS", tmp_path / "tools")
    monkeypatch.setitem(programs._SOURCES, "java", [install])
    return folders


def test_a_java_on_the_path_is_used(installed, tmp_path):
    java = script(tmp_path / "path/java", """echo 'openjdk version "17.0.15" 2025-04-15' >&2""")
    assert (find("java"), installed) == (java, [])


@pytest.mark.parametrize("said", ['java version "1.8.0_472"', "Unable to locate a Java Runtime."])
def test_a_java_that_is_too_old_or_only_a_stub_is_passed_over(installed, tmp_path, said):
    script(tmp_path / "path/java", f"echo '{said}' >&2")
    assert find("java") == str(tmp_path / "tools/java/bin/java")


def test_what_is_missing_is_installed_once(installed, tmp_path):
    folder = tmp_path / "tools/java"
    assert (find("java"), find("mvn")) == (str(folder / "bin/java"), str(folder / "bin/mvn"))
    assert installed == [folder]


def half_done(folder):
    (folder / "half").touch()
    raise StartFailed("no network")


def cannot_start(folder):
    script(folder / "bin/java", "echo no such library; exit 127")


def test_a_source_that_fails_gives_way_to_the_next_and_leaves_nothing(installed, tmp_path):
    programs._SOURCES["java"][:0] = [cannot_start, half_done]
    find("java")
    assert installed == [tmp_path / "tools/java"]
    assert not (installed[0] / "half").exists()


def test_when_every_source_fails_each_says_why_and_nothing_counts_as_installed(installed, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(programs._SOURCES, "java", [half_done, cannot_start])
        with pytest.raises(StartFailed, match=r"(?s)cannot install java.*PATH.*no network.*no such library"):
            find("java")
    find("java")
    assert len(installed) == 1


def test_a_release_of_prometheus_is_unpacked_only_with_its_published_checksum(site, tmp_path):
    name = prometheus.release_name()
    for program in ("prometheus", "promtool"):
        script(tmp_path / name / program, f"echo {program}")
    archive = Path(shutil.make_archive(tmp_path / name, "gztar", tmp_path, name))
    site.pages[f"/{archive.name}"] = served(archive.read_bytes())
    (tmp_path / "bin").mkdir()

    site.pages["/sha256sums.txt"] = served(f"{'0' * 64}  {archive.name}")
    with pytest.raises(StartFailed, match="checksum"):
        prometheus.from_release(tmp_path, site.url)
    assert list((tmp_path / "bin").iterdir()) == []

    site.pages["/sha256sums.txt"] = served(f"{sha256(archive.read_bytes()).hexdigest()}  {archive.name}")
    prometheus.from_release(tmp_path, site.url)
    assert subprocess.check_output([tmp_path / "bin/promtool"]) == b"promtool\n"
