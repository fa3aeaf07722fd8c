"""A store that the first release has filled, and whose upgrade is killed again and again.

The release comes from the repository's history. `python -m benchmarks.faults.upgrading FOLDER` is the victim.
"""

import asyncio
import os
import subprocess
import sys
import tarfile
import time
from dataclasses import replace
from importlib import import_module
from io import BytesIO
from pathlib import Path

import httpx

from benchmarks.faults.sources import Body
from benchmarks.rigs import Rig, start
from deploy.processes import stop_all
from livingkb.cluster_store import open_cluster_store
from livingkb_runtime.settings.model import Settings
from livingkb_store.sqlite import open_sqlite

_RELEASE = "d017f35"
_FIRST_SECONDS, _LONGER = 0.05, 1.3


def fill_with_the_release(rig: Rig, body: Body) -> str:
    """Runs the rig's services from the release's code, and returns the id of the diff that they commit."""
    code = rig.folder / "release"
    archive = subprocess.run(["git", "archive", _RELEASE], capture_output=True, check=True).stdout
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(code, filter="data")
    folders = [code / "app", *code.glob("libs/*"), *code.glob("services/*")]
    old = [
        replace(
            each, environment={**(each.environment or {}), "PYTHONPATH": os.pathsep.join(map(str, folders))}
        )
        for each in rig.services
        if each.name.endswith("-1")
    ]
    try:
        start(old)
        with httpx.Client(base_url=rig.urls_of("console")[0], timeout=600, trust_env=False) as http:
            diff_id = str(http.post("/v1/sources", json=body).raise_for_status().json()["diff_id"])
            while (diff := http.get(f"/v1/diffs/{diff_id}").json())["status"] != "committed":
                if diff["status"] == "failed":
                    raise RuntimeError(f"the release could not store its facts: {diff['error']}")
                if diff["status"] == "pending":
                    decision = {"decision": "approve", "digest": diff["digest"]}
                    http.post(f"/v1/diffs/{diff_id}/decision", json=decision)
                time.sleep(0.5)
        return diff_id
    finally:
        stop_all(old)


def kill_upgrades(rig: Rig) -> int:
    """Each is given longer than the last, until one finishes. Returns how many were killed."""
    command, kills = [sys.executable, "-m", __name__, str(rig.folder)], 0
    while True:
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | rig.environment) as victim:
            assert victim.stdout
            victim.stdout.readline()
            try:
                if victim.wait(_FIRST_SECONDS * _LONGER**kills):
                    raise RuntimeError("the upgrade failed")
                return kills
            except subprocess.TimeoutExpired:
                victim.kill()
                kills += 1


async def _open(folder: Path) -> None:
    settings = Settings()
    opening = (
        open_cluster_store(settings) if "LIVINGKB_NEO4J_URI" in os.environ else open_sqlite(folder / "kb")
    )
    print("opening", flush=True)
    async with opening:
        os._exit(0)


if __name__ == "__main__":
    import_module("livingkb_store.neo4j")  # So that the kills do not fall in an import.
    asyncio.run(_open(Path(sys.argv[1])))
