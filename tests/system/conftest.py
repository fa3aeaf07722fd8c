from types import SimpleNamespace

import pytest

from deploy import cluster as deploy
from deploy.processes import LOOPBACK, free_ports
from livingkb.stages import SERVICES
from tests.support import growing
from tests.support.collector import collecting_spans
from tests.support.servers import started


@pytest.fixture
def cluster(kafka_settings, empty_neo4j, tmp_path, site):
    """Every service as its own process, on real Kafka and real Neo4j."""
    ports = dict(zip(SERVICES, free_ports(len(SERVICES)), strict=True))
    with collecting_spans() as (collector, spans):
        settings = {
            "LIVINGKB_KAFKA": kafka_settings.kafka,
            "LIVINGKB_KAFKA_PREFIX": kafka_settings.kafka_prefix,
            "LIVINGKB_KAFKA_PARTITIONS": "3",
            "LIVINGKB_NEO4J_URI": empty_neo4j.uri,
            "LIVINGKB_NEO4J_PASSWORD": empty_neo4j.auth[1] if empty_neo4j.auth else "",
            "OTEL_EXPORTER_OTLP_ENDPOINT": collector,
            "OTEL_BSP_SCHEDULE_DELAY": "200",
            **growing.environment(site),
        }
        processes = {name: deploy.service(name, port, tmp_path, settings) for name, port in ports.items()}
        with started(*processes.values()):
            yield SimpleNamespace(
                processes=processes,
                urls={name: f"http://{LOOPBACK}:{port}" for name, port in ports.items()},
                kafka=kafka_settings.kafka,
                prefix=kafka_settings.kafka_prefix,
                neo4j=empty_neo4j,
                spans=spans,
                settings=settings,
            )
    assert {name: process.child.returncode for name, process in processes.items()} == dict.fromkeys(
        SERVICES, 0
    )
