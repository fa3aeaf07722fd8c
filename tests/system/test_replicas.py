"""Keys and sessions on several server processes that share a real Neo4j and a real Kafka."""

import httpx
import pytest

from deploy import cluster
from deploy.processes import LOOPBACK, free_ports
from tests.support.agents import GIVE_UP_SECONDS
from tests.support.commands import livingkb
from tests.support.servers import started
from tests.support.web import bearer


@pytest.fixture
def settings(kafka_settings, empty_neo4j):
    return {
        "LIVINGKB_KAFKA": kafka_settings.kafka,
        "LIVINGKB_KAFKA_PREFIX": kafka_settings.kafka_prefix,
        "LIVINGKB_KAFKA_PARTITIONS": "3",
        "LIVINGKB_NEO4J_URI": empty_neo4j.uri,
        "LIVINGKB_NEO4J_PASSWORD": empty_neo4j.auth[1] if empty_neo4j.auth else "",
    }


@pytest.fixture
def replicas(settings, tmp_path):
    """The URLs of two consoles."""
    ports = free_ports(2)
    with started(*(cluster.service("console", port, tmp_path, settings, f"-{port}") for port in ports)):
        yield [f"http://{LOOPBACK}:{port}" for port in ports]


def test_a_revoked_key_and_its_sessions_stop_on_every_replica_when_the_command_returns(replicas, settings):
    def create(name):
        return livingkb("keys", "create", name, **settings).stdout.strip()

    def sign_in(url, key):
        return httpx.post(f"{url}/v1/session", json={"key": key}, timeout=GIVE_UP_SECONDS)

    def session(url, key):
        return {"Cookie": sign_in(url, key).headers["set-cookie"].partition(";")[0]}

    def statuses(*credentials):
        """Of every credential on every replica, each asked once."""
        return {
            httpx.get(f"{url}/v1/ontology", headers=headers, timeout=GIVE_UP_SECONDS).status_code
            for headers in credentials
            for url in replicas
        }

    assert statuses({}) == {200}
    ana = create("ana")
    assert statuses({}) == {401}
    ben = create("ben")
    anas, bens = ([bearer(key), *(session(url, key) for url in replicas)] for key in (ana, ben))
    assert statuses(*bens, *anas) == {200}

    livingkb("keys", "revoke", "ana", **settings)
    assert statuses(*anas) == {401}
    assert [sign_in(url, ana).status_code for url in replicas] == [401, 401]
    assert statuses(*bens) == {200}

    successor = create("ana")
    assert (statuses(bearer(successor)), statuses(*anas)) == ({200}, {401})

    key, begun_on_the_first, begun_on_the_second = bens
    assert httpx.delete(f"{replicas[1]}/v1/session", headers=begun_on_the_first).status_code == 204
    assert (statuses(begun_on_the_first), statuses(key, begun_on_the_second)) == ({401}, {200})
