"""Stores and exports are readable by their owner only, under the usual umask."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import livingkb
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import fact, give

RELEASED = Path(__file__).parents[2] / "fixtures" / "format_1" / "sqlite"
FOUNDED = fact("Calder Mill", "founded", "1874")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def open_to_others(folder):
    return {path.name for path in (folder, *folder.rglob("*")) if mode_of(path) & 0o077}


def released_kb(folder):
    shutil.copytree(RELEASED, folder)
    for name in ("format.lock", "agents.lock"):
        (folder / name).touch()
    for path in (folder, *folder.iterdir()):
        path.chmod(0o755 if path.is_dir() else 0o644)
    return folder


@pytest.mark.parametrize("among_other_files", [False, True])
def test_a_new_kb_is_private_while_it_is_in_use(tmp_path, among_other_files):
    folder = tmp_path / "kb"
    if among_other_files:
        folder.mkdir()
        (folder / "notes.txt").touch()
    with livingkb.open(folder) as kb:
        kb.ingest(facts=[FOUNDED], approve=True)
        names = {path.name for path in folder.iterdir()}
        assert {"graph.sqlite-wal", "records.sqlite-shm", "agents.lock"} <= names
        assert open_to_others(folder) == ({"kb", "notes.txt"} if among_other_files else set())


async def test_a_released_kb_is_closed_to_others_when_it_is_opened(tmp_path):
    async with open_sqlite(folder := released_kb(tmp_path / "kb")):
        assert open_to_others(folder) == set()
        for path in (folder, *folder.iterdir()):
            path.chmod(mode_of(path) | 0o044)
        async with open_sqlite(folder):  # With the logs there, as after a crash.
            assert open_to_others(folder) == set()


async def test_a_folder_that_holds_other_things_keeps_its_mode(tmp_path):
    (released_kb(tmp_path / "project") / "poetry.lock").touch()
    (shared := tmp_path / "shared").mkdir()
    shared.chmod(0o1777)
    async with open_sqlite(tmp_path / "project"), open_sqlite(shared):
        assert open_to_others(tmp_path / "project") == {"project", "poetry.lock"}
        assert (open_to_others(shared), mode_of(shared)) == ({"shared"}, 0o1777)


async def test_every_export_is_private_even_over_a_file_that_was_not(kb, tmp_path):
    await give(kb, "mill", FOUNDED)
    (out := tmp_path / "out").mkdir()
    (out / "old.jsonl").touch()
    for name in ("old.jsonl", "new.jsonl", "new.jsonl.gz", "facts.ttl", "facts.csv", "cards/"):
        await kb.export(f"{out}/{name}")
    assert len(list(out.rglob("*"))) == 7
    assert open_to_others(out) == {"out"}


@pytest.mark.parametrize("used_before", [False, True])
def test_a_clusters_folder_is_private(tmp_path, used_before):
    folder = tmp_path / "cluster"
    if used_before:
        (folder / "neo4j").mkdir(parents=True)
        (folder / "console.log").touch()
    # In place of the servers, one child that writes a file as they do.
    script = (
        "import subprocess; from deploy import cluster;"
        "cluster.run = lambda _, folder: subprocess.run(['touch', folder / 'kafka.log']); cluster.main()"
    )
    subprocess.run([sys.executable, "-c", script, "--dir", folder], check=True)
    assert (folder / "kafka.log").exists()
    assert open_to_others(folder) == set()
