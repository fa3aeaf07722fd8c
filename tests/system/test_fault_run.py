"""A short run of `benchmarks.faults`, on servers that demand TLS and a password."""

import pytest
import trustme

from benchmarks import rigs
from benchmarks.faults.blows import Plan
from benchmarks.faults.run import suffer
from livingkb.cluster_store import open_cluster_store
from livingkb_contracts.errors import Unavailable
from livingkb_runtime.bus.kafka import KafkaBus
from livingkb_runtime.settings.model import Settings

pytestmark = [pytest.mark.kafka, pytest.mark.neo4j]


async def reach_kafka(settings):
    bus = KafkaBus(settings)
    try:
        await bus.start()
    finally:
        await bus.stop()


async def reach_neo4j(settings):
    async with open_cluster_store(settings):
        pass


async def only_the_right_settings_get_in(given, stranger):
    for mechanism in ("PLAIN", "SCRAM-SHA-256"):
        await reach_kafka(Settings(**given, kafka_sasl_mechanism=mechanism))
    for reach, wrong, reason in (
        (reach_kafka, {"kafka_password": "a guess"}, "Kafka"),
        (reach_kafka, {"kafka_ca_file": stranger}, "Kafka"),
        (reach_kafka, {"kafka_ca_file": None}, "Kafka"),
        (reach_neo4j, {"neo4j_password": "a guess"}, "LIVINGKB_NEO4J_PASSWORD"),
        (reach_neo4j, {"neo4j_ca_file": stranger}, "Neo4j"),
        (reach_neo4j, {"neo4j_ca_file": None}, "Neo4j"),
    ):
        with pytest.raises(Unavailable, match=reason):
            await reach(Settings(**given | wrong))


async def test_a_locked_cluster_refuses_strangers_and_loses_nothing_when_each_part_is_killed(tmp_path):
    trustme.CA().cert_pem.write_to_path(stranger := tmp_path / "stranger.pem")
    with rigs.distributed(tmp_path, 2, locked=True) as rig:
        await only_the_right_settings_get_in(rig.given, stranger)
        verdict = await suffer(rig, Plan(kills=9, seed=1))
    assert verdict.faults == []
    assert sum(name.startswith("kill of") for name in verdict.dealt) == 9
    assert verdict.statuses["committed"] > 1
    assert verdict.catalogues_read > 1
    assert verdict.dealt["message repeated out of order"]
    assert not any(rig.given["kafka_password"] in each.log.read_text() for each in rig.services)
