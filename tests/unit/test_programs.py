"""Where the tests and `make cluster` find their programs."""

import pytest

from deploy import programs
from deploy.processes import StartFailed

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
    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    monkeypatch.setattr(programs, "TOOLS", tmp_path / "tools")
    monkeypatch.setitem(programs._INSTALLERS, "java", folders.append)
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


def test_an_installation_that_fails_says_why_and_starts_afresh(installed, tmp_path, monkeypatch):
    def half_done(folder):
        (folder / "half").touch()
        raise StartFailed("no network")

    with monkeypatch.context() as patch:
        patch.setitem(programs._INSTALLERS, "java", half_done)
        with pytest.raises(StartFailed, match=r"cannot install java.*on PATH\.\nno network"):
            find("java")
    find("java")
    assert installed == [tmp_path / "tools/java"]
    assert not (installed[0] / "half").exists()
