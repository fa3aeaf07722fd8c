"""`make cluster`: Kafka, Neo4j and every service as its own process, in the foreground."""

import argparse
import json
import os
import shlex
import signal
import sys
import time
from collections.abc import Mapping
from pathlib import Path

import httpx
from filelock import FileLock, Timeout

from deploy import servers
from deploy.processes import LOOPBACK, Process, StartFailed, accepts, free_ports, stop_all
from livingkb.stages import SERVICES
from livingkb_commit.policy.rules import read_policy
from livingkb_contracts.errors import InvalidInput
from livingkb_runtime.settings.model import Settings
from livingkb_store.permissions import make_private

_OWN_FILES = {
    *("kafka", "neo4j", "env", "ports.json", "cluster.lock"),
    *(f"{name}.{ending}" for name in ("kafka", "neo4j", *SERVICES) for ending in ("log", "pid")),
}


def answers_ready(port: int) -> bool:
    try:
        return accepts(port) and httpx.get(f"http://{LOOPBACK}:{port}/readyz", trust_env=False).is_success
    except httpx.HTTPError:
        return False


def service(name: str, port: int, folder: Path, settings: Mapping[str, str], replica: str = "") -> Process:
    command = [sys.executable, "-m", "livingkb", "run", name, "--port", str(port)]
    return Process(name + replica, command, folder, lambda: answers_ready(port), {**os.environ, **settings})


def run(console_port: int, folder: Path) -> None:
    if accepts(console_port):
        raise StartFailed(f"port {console_port} is in use; choose another with PORT=")
    ports = choose_ports(folder, console_port)
    settings = {
        "LIVINGKB_KAFKA": f"{LOOPBACK}:{ports['kafka']}",
        "LIVINGKB_NEO4J_URI": f"bolt://{LOOPBACK}:{ports['neo4j']}",
        **_approval_settings(),
    }
    exports = (f"export {name}={shlex.quote(value)}\n" for name, value in settings.items())
    (folder / "env").write_text("".join(exports))
    stores = [
        servers.kafka(folder, ports["kafka"], ports["controller"]),
        servers.neo4j(folder, ports["neo4j"]),
    ]
    workers = [service(name, ports[name], folder, settings) for name in SERVICES if name != "console"]
    console = service("console", console_port, folder, settings)
    try:
        # The console comes last, so that its /readyz speaks for the whole cluster.
        for wave in (stores, workers, [console]):
            _say(f"Starting {', '.join(process.name for process in wave)}…")
            for process in wave:
                process.start()
            for process in wave:
                process.wait_until_ready()
        _say(
            f"The console is on http://{LOOPBACK}:{console_port} and answers on http://{LOOPBACK}:{ports['answer']}."
        )
        _say(f"Logs, process ids and the servers' addresses (env) are in {folder}. Ctrl-C stops it all.")
        _supervise([*stores, *workers, console])
    finally:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)
        _say("Stopping…")
        stop_all([console, *workers])
        stop_all(stores)


def _approval_settings() -> dict[str, str]:
    """Checked before any server starts, and in a form that holds for a replica started anywhere."""
    given, settings = Settings.from_environment(), {}
    if given.approval_policy:
        read_policy(given)
        settings["LIVINGKB_APPROVAL_POLICY"] = str(given.approval_policy.expanduser().absolute())
    if given.submission_topics:
        settings["LIVINGKB_SUBMISSION_TOPICS"] = ",".join(given.submission_topics)
    return settings


def _supervise(processes: list[Process]) -> None:
    while True:
        time.sleep(1)
        for process in processes:
            if not process.running:
                _say(f"{process.name} has exited, and is being started again; see {process.log}")
                process.start()


def choose_ports(folder: Path, console_port: int) -> dict[str, int]:
    """The same as last time where they are still free, so that outside programs can keep their settings."""
    saved = folder / "ports.json"
    names = ["kafka", "controller", "neo4j", *(name for name in SERVICES if name != "console")]
    last = json.loads(saved.read_text()) if saved.exists() else {}
    kept = {name: port for name, port in last.items() if port != console_port and not accepts(port)}
    # Nothing listens on these yet, so the system may offer them again.
    promised = {console_port, *kept.values()}
    spare = (port for port in free_ports(len(names) + 1) if port not in promised)
    ports = {name: kept.get(name) or next(spare) for name in names}
    saved.write_text(json.dumps(ports))
    return ports | {"console": console_port}


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="the console's port")
    parser.add_argument("--dir", type=Path, default=Path(".cluster"), help="where the data and logs go")
    arguments = parser.parse_args()
    folder = arguments.dir.expanduser().resolve()
    os.umask(0o077)  # Kafka and Neo4j inherit it, and have no setting for the modes of their files.
    make_private(folder, _OWN_FILES)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))
    try:
        with FileLock(folder / "cluster.lock", blocking=False):
            run(arguments.port, folder)
    except Timeout:
        sys.exit(f"error: a cluster is already running in {folder}")
    except (StartFailed, InvalidInput) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
