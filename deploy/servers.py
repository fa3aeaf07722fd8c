"""Kafka and Neo4j from Maven Central, on loopback."""

import base64
import hashlib
import json
import shutil
import subprocess
import sys
import uuid
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock
from neo4j import GraphDatabase
from platformdirs import user_cache_path

from deploy.processes import LOOPBACK, Process, StartFailed, accepts

_POMS = Path(__file__).parent / "maven"
_SCRAMS = ("SCRAM-SHA-256", "SCRAM-SHA-512")
_LOG4J = """rootLogger.level = warn
rootLogger.appenderRef.out.ref = out
appender.out.type = Console
appender.out.name = out
appender.out.layout.type = PatternLayout
appender.out.layout.pattern = %d %p %c: %m%n
"""


@dataclass(frozen=True)
class Locks:
    """What a server needs to demand TLS and a password. The files are PEM."""

    key: Path
    certificate: Path
    password: str
    kafka_user: str = "livingkb"


def missing_tools() -> list[str]:
    return [tool for tool in ("java", "mvn") if shutil.which(tool) is None]


def kafka(folder: Path, port: int, controller_port: int, locks: Locks | None = None) -> Process:
    home, protocol = folder / "kafka", "SASL_SSL" if locks else "PLAINTEXT"
    settings = {
        "process.roles": "broker,controller",
        "node.id": 1,
        "listeners": f"CLIENTS://{LOOPBACK}:{port},CONTROLLER://{LOOPBACK}:{controller_port}",
        "advertised.listeners": f"CLIENTS://{LOOPBACK}:{port},CONTROLLER://{LOOPBACK}:{controller_port}",
        "listener.security.protocol.map": f"CLIENTS:{protocol},CONTROLLER:PLAINTEXT",
        "inter.broker.listener.name": "CLIENTS",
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
        **(_kafka_locks(locks) if locks else {}),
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
        command = [*java, "kafka.tools.StorageTool", "format", "--standalone", f"--cluster-id={cluster_id}"]
        if locks:
            command += [
                f"--add-scram={each}=[name={locks.kafka_user},password={locks.password}]" for each in _SCRAMS
            ]
        _run([*command, "-c", properties])
    return Process("kafka", [*java, "kafka.Kafka", properties], folder, lambda: accepts(port))


def _kafka_locks(locks: Locks) -> dict[str, Any]:
    user, password, modules = locks.kafka_user, locks.password, "org.apache.kafka.common.security"
    scram = f"{modules}.scram.ScramLoginModule required;"
    return {
        "ssl.keystore.type": "PEM",
        "ssl.keystore.key": locks.key.read_text(),
        "ssl.keystore.certificate.chain": locks.certificate.read_text(),
        "ssl.truststore.type": "PEM",
        "ssl.truststore.certificates": locks.certificate.read_text(),
        "sasl.enabled.mechanisms": ",".join(["PLAIN", *_SCRAMS]),
        "sasl.mechanism.inter.broker.protocol": "PLAIN",
        "listener.name.clients.plain.sasl.jaas.config": f"{modules}.plain.PlainLoginModule required "
        f'username="{user}" password="{password}" user_{user}="{password}";',
        **{f"listener.name.clients.{each.lower()}.sasl.jaas.config": scram for each in _SCRAMS},
    }


def neo4j(folder: Path, port: int, locks: Locks | None = None) -> Process:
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
    if locks:
        settings |= {
            "dbms.security.auth_enabled": "true",
            "server.bolt.tls_level": "REQUIRED",
            "dbms.ssl.policy.bolt.enabled": "true",
            "dbms.ssl.policy.bolt.base_directory": str(locks.key.parent),
            "dbms.ssl.policy.bolt.private_key": str(locks.key),
            "dbms.ssl.policy.bolt.public_certificate": str(locks.certificate),
            "dbms.ssl.policy.bolt.client_auth": "NONE",
        }
    _write_properties(home / "conf" / "neo4j.conf", settings)
    opens = [
        f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")
    ]
    command = ["java", "-Xmx2g", *opens, "-cp", _classpath("neo4j"), "org.neo4j.server.CommunityEntryPoint"]
    command += [f"--home-dir={home}", f"--config-dir={home / 'conf'}", "--console-mode"]
    return Process("neo4j", command, folder, lambda: accepts(port))


def set_first_neo4j_password(port: int, password: str) -> None:
    with GraphDatabase.driver(f"bolt+ssc://{LOOPBACK}:{port}", auth=("neo4j", "neo4j")) as driver:
        driver.execute_query(
            "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new", new=password, database_="system"
        )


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
