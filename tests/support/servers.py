"""Real servers: from testcontainers where a Docker engine answers, else from Maven Central."""

from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

import docker
from neo4j import GraphDatabase

from deploy import servers
from deploy.processes import LOOPBACK, free_ports, stop_all

KAFKA_IMAGE = "confluentinc/cp-kafka:7.6.0"
NEO4J_IMAGE = "neo4j:5.26-community"
# Each wipe upsets the statistics, and by default Neo4j would then plan every query anew every ten seconds.
NEO4J_TUNING = {"dbms.cypher.min_replan_interval": "5m"}
# As on Aura, no database is named neo4j. The servers of `make cluster` and the fault run have that name.
NEO4J_DATABASE = "c7f42a91"


@dataclass
class Neo4j:
    uri: str
    auth: tuple | None = None

    def query(self, cypher, **parameters):
        with GraphDatabase.driver(self.uri, auth=self.auth) as driver, driver.session() as session:
            return session.run(cypher, parameters).data()

    def wipe(self):
        self.query("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 10000 ROWS")


@cache
def docker_answers():
    try:
        return docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        return False


@contextmanager
def kafka(folder):
    if docker_answers():
        from testcontainers.community.kafka import KafkaContainer

        with KafkaContainer(KAFKA_IMAGE).with_kraft() as container:
            yield container.get_bootstrap_server()
    else:
        port, controller = free_ports(2)
        with started(servers.kafka(folder, port, controller)):
            yield f"{LOOPBACK}:{port}"


@contextmanager
def neo4j(folder):
    if docker_answers():
        from testcontainers.community.neo4j import Neo4jContainer

        named = Neo4jContainer(NEO4J_IMAGE).with_env("NEO4J_initial_dbms_default__database", NEO4J_DATABASE)
        with named as container:
            yield Neo4j(container.get_connection_url(), (container.username, container.password))
    else:
        (port,) = free_ports(1)
        tuning = NEO4J_TUNING | {"initial.dbms.default_database": NEO4J_DATABASE}
        with started(servers.neo4j(folder, port, tuning=tuning)):
            yield Neo4j(f"bolt://{LOOPBACK}:{port}")


@contextmanager
def started(*processes):
    try:
        for process in processes:
            process.start()
        for process in processes:
            process.wait_until_ready()
        yield
    finally:
        stop_all(processes)
