"""A KB as real processes: one server on a folder, or every service on Kafka and Neo4j."""

import os
import secrets
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractAsyncContextManager, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import trustme
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
)

from deploy import cluster, servers
from deploy.processes import LOOPBACK, Process, free_ports, stop_all
from livingkb.cluster_store import open_cluster_store
from livingkb.stages import SERVICES
from livingkb_runtime.settings.model import Settings
from livingkb_store.sqlite import open_sqlite
from livingkb_store.stores import Store


@dataclass
class Rig:
    folder: Path
    # The services' settings, by their names in lower case and without the prefix.
    given: dict[str, str] = field(default_factory=dict)
    servers: list[Process] = field(default_factory=list)
    services: list[Process] = field(default_factory=list)
    urls: dict[str, str] = field(default_factory=dict)

    @property
    def settings(self) -> Settings:
        return Settings.model_validate(self.given)

    @property
    def environment(self) -> dict[str, str]:
        return {f"LIVINGKB_{name.upper()}": value for name, value in self.given.items()}

    def urls_of(self, service: str) -> list[str]:
        return [url for name, url in self.urls.items() if name.startswith((service, "serve"))]

    def process(self, name: str) -> Process:
        return next(each for each in (*self.servers, *self.services) if each.name == name)

    def open_store(self) -> AbstractAsyncContextManager[Store]:
        return open_cluster_store(self.settings) if self.servers else open_sqlite(self.folder / "kb")

    def add(self, service: str, replica: int = 1) -> Process:
        """It is still to be started."""
        (port,) = free_ports(1)
        process = cluster.service(service, port, self.folder, self.environment, f"-{replica}")
        self.services.append(process)
        self.urls[process.name] = f"http://{LOOPBACK}:{port}"
        return process


# What is done with a rig before its services start.
Preparation = Callable[[Rig], None]


def start(processes: list[Process]) -> None:
    for process in processes:
        process.start()
    for process in processes:
        process.wait_until_ready()


@contextmanager
def embedded(
    folder: Path,
    replicas: int = 1,
    data: Path | None = None,
    *,
    given: Mapping[str, str] = {},
    before: Preparation | None = None,
) -> Iterator[Rig]:
    """Of several servers on one folder, one runs the agents and the others stand by."""
    rig = Rig(folder, dict(given))
    if data:
        (folder / "kb").symlink_to(data)
    for replica, port in enumerate(free_ports(replicas), start=1):
        command = [sys.executable, "-m", "livingkb", "serve", "--kb", str(folder / "kb"), "--port", str(port)]
        ready = partial(cluster.answers_ready, port)
        rig.services.append(Process(f"serve-{replica}", command, folder, ready, os.environ | rig.environment))
        rig.urls[f"serve-{replica}"] = f"http://{LOOPBACK}:{port}"
    try:
        if before:
            before(rig)
        start(rig.services)
        yield rig
    finally:
        stop_all(rig.services)


@contextmanager
def distributed(
    folder: Path,
    replicas: int = 1,
    *,
    locked: bool = False,
    data: Path | None = None,
    given: Mapping[str, str] = {},
    before: Preparation | None = None,
) -> Iterator[Rig]:
    """`locked` servers demand TLS and a password. They keep their files in `data`, or else in `folder`."""
    kafka, controller, neo4j = free_ports(3)
    addresses = {"kafka": f"{LOOPBACK}:{kafka}", "neo4j_uri": f"bolt://{LOOPBACK}:{neo4j}"}
    rig = Rig(folder, addresses | dict(given))
    locks = _lock(rig) if locked else None
    made = (
        servers.kafka(data or folder, kafka, controller, locks),
        servers.neo4j(data or folder, neo4j, locks),
    )
    rig.servers = [replace(server, folder=folder) for server in made]
    try:
        start(rig.servers)
        if locks:
            servers.set_first_neo4j_password(neo4j, locks.password)
        services = [rig.add(name, replica) for name in SERVICES for replica in range(1, replicas + 1)]
        if before:
            before(rig)
        start(services)
        yield rig
    finally:
        stop_all(rig.services)
        stop_all(rig.servers)


def _lock(rig: Rig) -> servers.Locks:
    (folder := rig.folder / "tls").mkdir(parents=True)
    authority, locks = (
        trustme.CA(),
        servers.Locks(folder / "key.pem", folder / "server.pem", secrets.token_hex(16)),
    )
    issued = authority.issue_cert(LOOPBACK)
    key = load_pem_private_key(issued.private_key_pem.bytes(), None)
    # Java reads no other form of key.
    locks.key.write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    issued.cert_chain_pems[0].write_to_path(locks.certificate)
    authority.cert_pem.write_to_path(folder / "ca.pem")
    rig.given |= dict.fromkeys(("kafka_ca_file", "neo4j_ca_file"), str(folder / "ca.pem"))
    rig.given |= dict.fromkeys(("kafka_password", "neo4j_password"), locks.password)
    rig.given["kafka_user"] = locks.kafka_user
    return locks
