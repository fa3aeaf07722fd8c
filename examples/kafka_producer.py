"""Propose a fact over Kafka, and wait until it is committed or fails. This needs only aiokafka.

make cluster &  # and once it is up:
. .cluster/env && python examples/kafka_producer.py
"""

import asyncio
import json
import os
import uuid

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer

SERVERS = os.environ.get("LIVINGKB_KAFKA", "localhost:9092").split(",")
PREFIX = os.environ.get("LIVINGKB_KAFKA_PREFIX", "")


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
    producer = AIOKafkaProducer(bootstrap_servers=SERVERS, acks="all", enable_idempotence=True)
    async with producer:
        await producer.send_and_wait(
            f"{PREFIX}kb.submitted", json.dumps(submission).encode(), diff_id.encode()
        )
    print(f"Submitted {diff_id}. Approve it on the Review page.", flush=True)

    topics = (f"{PREFIX}kb.committed", f"{PREFIX}kb.failed")
    async with AIOKafkaConsumer(*topics, bootstrap_servers=SERVERS, auto_offset_reset="earliest") as consumer:
        async for record in consumer:
            if record.key == diff_id.encode():
                print(record.topic, record.value.decode())
                return


if __name__ == "__main__":
    asyncio.run(main())
