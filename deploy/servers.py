"""Kafka and Neo4j from Maven Central, on loopback."""

import base64
import hashlib
import json
import os
import shutil
import sys
import uuid
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock
from neo4j import GraphDatabase
from platformdirs import user_cache_path

from deploy.processes import LOOPBACK, Process, accepts, run_to_end
from deploy.programs import TOOLS, program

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
        program("java"),
        "-Xmx1g",
        f"-Dlog4j2.configurationFile={home / 'log4j2.properties'}",
        "-cp",
        str(jars("kafka") / "*"),
    ]
    if not (home / "data" / "meta.properties").exists():
        cluster_id = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
        command = [*java, "kafka.tools.StorageTool", "format", "--standalone", f"--cluster-id={cluster_id}"]
        if locks:
            command += [
                f"--add-scram={each}=[name={locks.kafka_user},password={locks.password}]" for each in _SCRAMS
            ]
        run_to_end([*command, "-c", properties])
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


def neo4j(
    folder: Path, port: int, locks: Locks | None = None, tuning: Mapping[str, str] | None = None
) -> Process:
    """A Neo4j that is yet to be started. `tuning` adds to its settings."""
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
        **(tuning or {}),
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
    command = [program("java"), "-Xmx2g", *opens, "-cp", str(jars("neo4j") / "*")]
    command += ["org.neo4j.server.CommunityEntryPoint"]
    command += [f"--home-dir={home}", f"--config-dir={home / 'conf'}", "--console-mode"]
    return Process("neo4j", command, folder, lambda: accepts(port))


def set_first_neo4j_password(port: int, password: str) -> None:
    with GraphDatabase.driver(f"bolt+ssc://{LOOPBACK}:{port}", auth=("neo4j", "neo4j")) as driver:
        driver.execute_query(
            "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new", new=password, database_="system"
        )


def jars(server: str) -> Path:
    """The folder of the server's jars, fetched into the user's cache once for each version of its pom."""
    pom = _POMS / server / "pom.xml"
    version = hashlib.sha256(pom.read_bytes()).hexdigest()[:12]
    folder = user_cache_path("livingkb") / "servers" / f"{server}-{version}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            print(f"Fetching {server} from Maven Central…", file=sys.stderr)
            with TemporaryDirectory(dir=folder.parent) as scratch:
                shutil.copy(pom, scratch)
                _copy_dependencies(Path(scratch))
                Path(scratch, "target", "dependency").rename(folder)
    return folder


def _copy_dependencies(project: Path) -> None:
    command = [program("mvn"), "-B", "-q", "-f", str(project / "pom.xml"), *_trust_options(project)]
    # Maven looks for Java in JAVA_HOME, and then on PATH.
    variables = {"JAVA_HOME": "", "PATH": f"{Path(program('java')).parent}{os.pathsep}{os.environ['PATH']}"}
    run_to_end([*command, "dependency:copy-dependencies", "-DincludeScope=runtime"], variables)


def _trust_options(scratch: Path) -> list[str]:
    """A Java in `.tools` knows nothing of a company's own authority, and does not read SSL_CERT_FILE."""
    bundle = os.getenv("SSL_CERT_FILE")
    if not bundle or not Path(program("java")).is_relative_to(TOOLS):
        return []
    from cryptography import x509
    from cryptography.hazmat.primitives.serialization import NoEncryption, pkcs12

    with warnings.catch_warnings(action="ignore"):  # About old authorities with odd serial numbers.
        authorities = x509.load_pem_x509_certificates(Path(bundle).read_bytes())
    named = [pkcs12.PKCS12Certificate(each, str(number).encode()) for number, each in enumerate(authorities)]
    store = scratch / "authorities.p12"
    store.write_bytes(pkcs12.serialize_java_truststore(named, NoEncryption()))
    return [f"-Djavax.net.ssl.trustStore={store}"]


def _write_properties(path: Path, settings: dict[str, Any]) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Java reads these files as Latin-1, with JSON's escapes for the rest.
    path.write_text("".join(f"{key}={json.dumps(str(value))[1:-1]}\n" for key, value in settings.items()))
    return str(path)
