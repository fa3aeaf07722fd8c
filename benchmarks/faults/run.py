"""One run: load and blows together, then calm until every submission has settled."""

import asyncio
import logging
from collections import Counter
from contextlib import AsyncExitStack
from random import Random

import httpx
from aiokafka import AIOKafkaConsumer, AIOKafkaProducer

from benchmarks.faults.blows import Blows, Plan
from benchmarks.faults.load import Load
from benchmarks.faults.sources import submissions
from benchmarks.faults.verdict import Verdict, judge
from benchmarks.rigs import Rig
from livingkb_contracts.messages import MESSAGES
from livingkb_runtime.bus.kafka_client import client_options

_CLIENTS = 8
_SETTLING_SECONDS = 400


async def suffer(rig: Rig, plan: Plan) -> Verdict:
    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)
    async with AsyncExitStack() as stack:
        http = await stack.enter_async_context(httpx.AsyncClient(timeout=20, trust_env=False))
        producer = None
        if rig.servers:
            producer = AIOKafkaProducer(**client_options(rig.settings), acks="all", max_request_size=2**25)
            await stack.enter_async_context(producer)
        load = Load(rig, http, producer, submissions(Random(plan.seed), prose=plan.prose), Random(plan.seed))
        blows = Blows(rig, load, Random(plan.seed))
        load.accepted |= plan.stored
        load.settled |= dict.fromkeys(plan.stored, "committed")
        blows.dealt += Counter({"kill of an upgrade": plan.upgrades_killed})
        await asyncio.wait_for(load.stock(), _SETTLING_SECONDS)
        reader = asyncio.create_task(load.reader())
        stack.callback(reader.cancel)
        churning = [plan.synced.churn(load, Random(plan.seed))] if plan.synced else []
        clients = asyncio.gather(load.asker(), *churning, *(load.client() for _ in range(_CLIENTS)))
        if producer:
            topics = [kind.topic for kind in MESSAGES if kind.read_by]
            consumer = await stack.enter_async_context(
                AIOKafkaConsumer(*topics, **client_options(rig.settings))
            )
            stack.callback(asyncio.create_task(blows.echo(consumer, producer)).cancel)
        await blows.deal(plan)
        load.stopping, settled = True, len(load.settled)
        try:
            await asyncio.wait_for(clients, _SETTLING_SECONDS)
        except TimeoutError:
            load.faults += [
                f"{diff_id} did not settle" for diff_id in load.accepted.keys() - load.settled.keys()
            ] or ["the KB did not catch up with the synced folder"]
        if reader.done():
            load.faults.append(f"the reader stopped: {reader.exception()!r}")
        await load.read_every_revision()
    return await judge(rig, load, blows.dealt, settled)
