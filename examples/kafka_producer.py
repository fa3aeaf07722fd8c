"""Propose a fact over Kafka, and wait until it is committed or fails. This needs only aiokafka.

make cluster &  # and once it is up:
. .cluster/env && python examples/kafka_producer.py
"""

import asyncio
import json
import os
import uuid
from typing import Any

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer

PREFIX = os.environ.get("LIVINGKB_KAFKA_PREFIX", "")
KAFKA: dict[str, Any] = {"bootstrap_servers": os.environ.get("LIVINGKB_KAFKA", "localhost:29092").split(",")}
if password := os.environ.get("LIVINGKB_KAFKA_PASSWORD"):  # As docker-compose.yml demands.
    KAFKA |= {
        "security_protocol": "SASL_PLAINTEXT",
        "sasl_plain_username": "livingkb",
        "sasl_plain_password": password,
    }


async def main() -> None:
    run = uuid.uuid4().hex[:8]
    # A real producer makes the diff_id from its own record and version, so that sending it again is harmless.
    diff_id = f"example-{run}"
    submission = {
        "diff_id": diff_id,
        "source_id": f"crm/{run}",
        "version": 1,
        "facts": [{"subject": "Pellam Works", "property": "founded", "object": "1921"}],
    }
    producer = AIOKafkaProducer(**KAFKA, acks="all", enable_idempotence=True)
    async with producer:
        await producer.send_and_wait(
            f"{PREFIX}kb.submitted", json.dumps(submission).encode(), diff_id.encode()
        )
    print(f"Submitted {diff_id}. Approve it on the Review page.", flush=True)

    topics = (f"{PREFIX}kb.committed", f"{PREFIX}kb.failed")
    async with AIOKafkaConsumer(*topics, **KAFKA, auto_offset_reset="earliest") as consumer:
        async for record in consumer:
            if record.key == diff_id.encode():
                print(record.topic, record.value.decode())
                return


if __name__ == "__main__":
    asyncio.run(main())
