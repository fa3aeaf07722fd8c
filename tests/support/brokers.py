"""Three Kafka brokers that enforce ACLs, as a company runs them."""

import subprocess
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.protocol.admin import CreateAclsRequest

from deploy import servers
from deploy.processes import LOOPBACK, Process, accepts, free_ports
from livingkb_runtime.settings.model import Settings

USER, PASSWORD = "kb", "s3cret"
# The numbers of Kafka's protocol.
_RESOURCES = {"topic": 2, "group": 3}
_OPERATIONS = {"Read": 3, "Write": 4}
_PREFIXED, _ALLOW = 4, 3

# Whoever comes to CLIENTS is the administrator, and USERS asks for a password.
_SETTINGS = f"""
listener.security.protocol.map=CLIENTS:PLAINTEXT,USERS:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
sasl.enabled.mechanisms=PLAIN
listener.name.users.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule \
required user_{USER}="{PASSWORD}";
authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
super.users=User:ANONYMOUS
offsets.topic.replication.factor=3
broker.heartbeat.interval.ms=500
broker.session.timeout.ms=4000
"""


@dataclass
class Brokers:
    # The first is the controller too.
    processes: list[Process]
    admin_ports: list[int]
    user_ports: list[int]

    def as_admin(self, **settings):
        return Settings(kafka=_addresses(self.admin_ports), **settings)

    def as_user(self, **settings):
        login = {"kafka_user": USER, "kafka_password": PASSWORD, "kafka_sasl_mechanism": "PLAIN"}
        return Settings(kafka=_addresses(self.user_ports), **login, **settings)

    @asynccontextmanager
    async def admin(self):
        client = AIOKafkaAdminClient(bootstrap_servers=_addresses(self.admin_ports))
        try:
            await client.start()
            yield client
        finally:
            await client.close()

    async def allow(self, operation, resource, prefix):
        rule = (_RESOURCES[resource], prefix, _PREFIXED, f"User:{USER}", "*", _OPERATIONS[operation], _ALLOW)
        async with self.admin() as admin:
            reply = await admin._send_request(CreateAclsRequest(*rule))
        assert [code for code, _ in reply.creation_responses] == [0]


def _addresses(ports):
    return ",".join(f"{LOOPBACK}:{port}" for port in ports)


@contextmanager
def running_brokers(folder):
    controller, *ports = free_ports(7)
    first = servers.kafka(folder, ports[0], controller)
    *java, main, properties = first.command
    common = Path(properties).read_text() + _SETTINGS
    identity = (folder / "kafka/data/meta.properties").read_text().split()
    cluster = next(line.partition("=")[2] for line in identity if line.startswith("cluster.id"))
    brokers = Brokers([], ports[:3], ports[3:])
    for number, (admin, user) in enumerate(zip(ports[:3], ports[3:], strict=True), start=1):
        file, own = folder / f"broker{number}.properties", ""
        listeners = f"CLIENTS://{LOOPBACK}:{admin},USERS://{LOOPBACK}:{user}"
        if number == 1:
            listeners += f",CONTROLLER://{LOOPBACK}:{controller}"
        else:
            own = f"process.roles=broker\nnode.id={number}\nlog.dirs={folder / f'data{number}'}\n"
        file.write_text(f"{common}{own}listeners={listeners}\nadvertised.listeners={listeners}\n")
        if number > 1:
            formatting = ["kafka.tools.StorageTool", "format", f"--cluster-id={cluster}", "-c", file]
            subprocess.run([*java, *formatting], check=True, capture_output=True)
        command = [*java, main, str(file)]
        brokers.processes.append(
            replace(first, name=file.stem, command=command, ready=partial(accepts, user))
        )
    try:
        for process in brokers.processes:
            process.start()
        for process in brokers.processes:
            process.wait_until_ready()
        yield brokers
    finally:
        for process in brokers.processes:
            process.kill()  # An orderly stop would wait to hand its partitions over.
