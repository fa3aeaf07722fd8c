"""What a user installs, and what `make cluster` runs."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from deploy.cluster import answers_ready
from deploy.processes import Process, accepts, free_ports
from livingkb.cli.commands.demo import SAMPLES
from tests.support.agents import fact
from tests.support.commands import as_json, livingkb, until
from tests.support.servers import started

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def pid(folder, name):
    text = (folder / f"{name}.pid").read_text()
    return int(text) if text else None


def test_the_demo_works_from_a_wheel_in_a_clean_environment(tmp_path):
    uv = os.getenv("UV") or shutil.which("uv")
    assert uv, "building the wheel needs uv; `make test` provides it"
    run(uv, "build", "-q", "--out-dir", tmp_path, ROOT, cwd=tmp_path)
    run(uv, "venv", "-q", "--python", sys.executable, "venv", cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    run(uv, "pip", "install", "-q", "--python", "venv", "-c", ROOT / "requirements.txt", wheel, cwd=tmp_path)
    demo = json.loads(run(tmp_path / "venv/bin/livingkb", "demo", "--json", cwd=tmp_path))
    assert [diff["status"] for diff in demo["diffs"]] == ["committed"] * 4
    statuses = [answer["status"] for answer in demo["answers"]]
    assert statuses == ["card_missing", *["answered"] * 5, "field_missing", "card_missing"]
    assert not (tmp_path / ".livingkb").exists()


@pytest.mark.kafka
@pytest.mark.neo4j
def test_the_cluster_outlives_its_servers_and_stops_on_sigterm(tmp_path):
    (port,), folder = free_ports(1), tmp_path / "a cluster"
    command = ["make", "-C", str(ROOT), "cluster", f"PORT={port}", f"DIR={folder}"]
    url = ("--url", f"http://127.0.0.1:{port}")
    with started(Process("cluster", command, tmp_path, lambda: answers_ready(port))):
        diff_id = as_json("ingest", SAMPLES / "firms.csv", *url)["diff_id"]
        for server in ("kafka", "neo4j"):
            os.kill(pid(folder, server), signal.SIGKILL)
        until(lambda: not answers_ready(port))
        until(lambda: answers_ready(port))
        livingkb("approve", diff_id, *url)
        assert as_json("ask", "When was Lorne Ferry founded?", *url)["values"] == ["1902"]

        # A service stops when told to even if Kafka hangs, and what it had accepted goes out later.
        kafka, console = pid(folder, "kafka"), pid(folder, "console")
        os.kill(kafka, signal.SIGSTOP)
        try:
            accepted = httpx.post(f"{url[1]}/v1/sources", json={"facts": [fact("Mill", "mission", "wool")]})
            os.kill(console, signal.SIGTERM)
            until(lambda: pid(folder, "console") not in (console, None))
        finally:
            os.kill(kafka, signal.SIGCONT)
        until(lambda: answers_ready(port))
        assert as_json("approve", accepted.json()["diff_id"], *url)["status"] == "committed"
    ports = [port, *json.loads((folder / "ports.json").read_text()).values()]
    until(lambda: not any(map(accepts, ports)))
