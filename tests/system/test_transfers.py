"""`export` and `restore` as commands, on a folder and over a URL."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import httpx

from livingkb_store import format_version
from tests.support.commands import LIVINGKB, as_json, livingkb, served, until
from tests.support.dumps import lines_of, sealed
from tests.support.web import bearer

FIXTURE = Path(__file__).parents[1] / "fixtures" / f"format_{format_version.CURRENT}"


def test_a_kb_moves_through_a_server_unchanged(tmp_path, monkeypatch):
    for name in ("LIVINGKB_OPERATOR_KEY", "LIVINGKB_API_KEY"):
        monkeypatch.setenv(name, key := "k" * 32)
    folder = shutil.copytree(FIXTURE / "sqlite", tmp_path / "old")
    dump = livingkb("export", "-", "--kb", folder).stdout
    (tmp_path / "new").mkdir()
    with served(tmp_path / "new", LIVINGKB_MAX_FILE_BYTES="100", LIVINGKB_MAX_BODY_BYTES="100") as (_, url):
        assert "cut short" in livingkb("restore", "-", "--url", url, stdin=dump[:-9], expect=1).stderr
        assert (
            httpx.post(f"{url}/v1/restore", content=dump, headers=bearer(key), trust_env=False).status_code
            == 422
        )
        restored = as_json("restore", "-", "--url", url, stdin=dump)
        assert "not empty" in livingkb("restore", "-", "--url", url, stdin=dump, expect=1).stderr
        exported = as_json("export", tmp_path / "moved.jsonl", "--url", url)
        livingkb("export", tmp_path / "cards", "--format", "cards", "--url", url)
        turtle = httpx.get(f"{url}/v1/export?format=turtle", headers=bearer(key), trust_env=False)
    assert exported == {"format": "dump", "revision": restored["revisions"], "bytes": len(dump.encode())}
    assert (tmp_path / "moved.jsonl").read_text() == dump
    assert json.loads((tmp_path / "cards" / "weir.json").read_text())["labels"] == ["Weir"]
    assert turtle.headers["content-type"].startswith("text/turtle")
    assert "prov:wasQuotedFrom" in turtle.text


def test_a_restore_that_is_killed_goes_on_when_run_again(tmp_path):
    lines = lines_of((FIXTURE / "dump.jsonl").read_bytes())
    last = [content for kind, content in lines if kind == "revision"][-1]
    more = [("revision", last | {"number": last["number"] + n, "diff_id": f"d{n}"}) for n in range(1, 3_000)]
    dump, folder = tmp_path / "dump.jsonl", tmp_path / "kb"
    dump.write_bytes(sealed(lines + more))

    def has_begun():
        address = f"file:{folder}/graph.sqlite?mode=ro"
        with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as db:
            return db.execute("SELECT revision FROM head").fetchone()[0]

    with subprocess.Popen([*LIVINGKB, "restore", dump, "--kb", folder]) as restoring:
        until(has_begun)
        restoring.kill()
    refusal = livingkb("ask", "Who founded Calder Mill?", "--kb", folder, expect=1)
    assert "run `livingkb restore` with its dump again" in refusal.stderr
    assert as_json("restore", dump, "--kb", folder)["revisions"] == last["number"] + len(more)
    assert as_json("ask", "Who founded Calder Mill?", "--kb", folder)["values"] == ["Brea Holt"]


def test_a_mistyped_folder_replaces_no_backup_and_passes_no_audit(tmp_path):
    (backup := tmp_path / "backup.jsonl").write_text("yesterday")
    for command in (["export", backup], ["check"]):
        assert "there is no KB in" in livingkb(*command, "--kb", tmp_path / "typo", expect=1).stderr
    assert (backup.read_text(), list(tmp_path.iterdir())) == ("yesterday", [backup])
