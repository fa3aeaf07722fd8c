"""Kafka and Neo4j from Maven Central, on loopback and without authentication."""

import base64
import hashlib
import json
import shutil
import subprocess
import sys
import uuid
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from deploy.processes import LOOPBACK, Process, StartFailed, accepts

_POMS = Path(__file__).parent / "maven"
_LOG4J = """rootLogger.level = warn
rootLogger.appenderRef.out.ref = out
appender.out.type = Console
appender.out.name = out
appender.out.layout.type = PatternLayout
appender.out.layout.pattern = %d %p %c: %m%n
"""


def missing_tools() -> list[str]:
    return [tool for tool in ("java", "mvn") if shutil.which(tool) is None]


def kafka(folder: Path, port: int, controller_port: int) -> Process:
    home = folder / "kafka"
    settings = {
        "process.roles": "broker,controller",
        "node.id": 1,
        "listeners": f"PLAINTEXT://{LOOPBACK}:{port},CONTROLLER://{LOOPBACK}:{controller_port}",
        "advertised.listeners": f"PLAINTEXT://{LOOPBACK}:{port},CONTROLLER://{LOOPBACK}:{controller_port}",
        "controller.listener.names": "CONTROLLER",
        "controller.quorum.bootstrap.servers": f"{LOOPBACK}:{controller_port}",
        "log.dirs": home / "data",
        "auto.create.topics.enable": "false",
        "group.initial.rebalance.delay.ms": 0,
        "offsets.topic.num.partitions": 4,
        "offsets.topic.replication.factor": 1,
        "transaction.state.log.replication.factor": 1,
        "transaction.state.log.min.isr": 1,
        "share.coordinator.state.topic.replication.factor": 1,
        "share.coordinator.state.topic.min.isr": 1,
    }
    properties = _write_properties(home / "server.properties", settings)
    (home / "log4j2.properties").write_text(_LOG4J)
    java = [
        "java",
        "-Xmx1g",
        f"-Dlog4j2.configurationFile={home / 'log4j2.properties'}",
        "-cp",
        _classpath("kafka"),
    ]
    if not (home / "data" / "meta.properties").exists():
        cluster_id = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
        _run(
            [
                *java,
                "kafka.tools.StorageTool",
                "format",
                "--standalone",
                f"--cluster-id={cluster_id}",
                "-c",
                properties,
            ]
        )
    return Process("kafka", [*java, "kafka.Kafka", properties], folder, lambda: accepts(port))


def neo4j(folder: Path, port: int) -> Process:
    home = folder / "neo4j"
    settings = {
        "server.default_listen_address": LOOPBACK,
        "server.bolt.enabled": "true",
        "server.bolt.listen_address": f"{LOOPBACK}:{port}",
        "server.http.enabled": "false",
        "server.memory.pagecache.size": "1g",
        "dbms.security.auth_enabled": "false",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "db.tx_log.preallocate": "false",
        "db.lock.acquisition.timeout": "60s",
    }
    _write_properties(home / "conf" / "neo4j.conf", settings)
    opens = [
        f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")
    ]
    command = ["java", "-Xmx2g", *opens, "-cp", _classpath("neo4j"), "org.neo4j.server.CommunityEntryPoint"]
    command += [f"--home-dir={home}", f"--config-dir={home / 'conf'}", "--console-mode"]
    return Process("neo4j", command, folder, lambda: accepts(port))


def _classpath(server: str) -> str:
    """The server's jars, fetched into the user's cache once for each version of its pom."""
    pom = _POMS / server / "pom.xml"
    jars = (
        user_cache_path("livingkb")
        / "servers"
        / f"{server}-{hashlib.sha256(pom.read_bytes()).hexdigest()[:12]}"
    )
    jars.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{jars}.lock"):
        if not jars.is_dir():
            print(f"Fetching {server} from Maven Central…", file=sys.stderr)
            with TemporaryDirectory(dir=jars.parent) as scratch:
                shutil.copy(pom, scratch)
                goal = ["dependency:copy-dependencies", "-DincludeScope=runtime"]
                _run(["mvn", "-B", "-q", "-f", f"{scratch}/pom.xml", *goal])
                Path(scratch, "target", "dependency").rename(jars)
    return str(jars / "*")


def _write_properties(path: Path, settings: dict[str, Any]) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Java reads these files as Latin-1, with JSON's escapes for the rest.
    path.write_text("".join(f"{key}={json.dumps(str(value))[1:-1]}\n" for key, value in settings.items()))
    return str(path)


def _run(command: list[str]) -> None:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise StartFailed(f"{command[0]} failed:\n{(done.stdout + done.stderr)[-2_000:]}")
