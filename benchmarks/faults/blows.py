"""The harm: kills, pauses, an outage, a full disk, and messages that come twice and late."""

import asyncio
import os
import signal
import sys
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, ConsumerRecord
from aiokafka.errors import KafkaError

from benchmarks.faults.load import Load
from benchmarks.faults.sources import Body
from benchmarks.faults.syncing import SyncedFolder
from benchmarks.rigs import Rig
from deploy.processes import Process

_MEAN_SECONDS_BETWEEN_KILLS = 2
# Longer than a Kafka session, so that its partitions are another's when it wakes.
_PAUSE_SECONDS = 15
_FULL_SECONDS = 20
_SECONDS_FOR_A_SYNC = 1
_ECHOED, _LATEST_ECHO_SECONDS = 0.3, 20


@dataclass(frozen=True)
class Plan:
    kills: int
    seed: int
    outage_seconds: float = 0
    small_disk: Path | None = None
    prose: bool = False
    synced: SyncedFolder | None = None
    # By diff, what the KB holds already; and how often its upgrade was killed.
    stored: Mapping[str, Body] = field(default_factory=dict)
    upgrades_killed: int = 0


@dataclass
class Blows:
    rig: Rig
    load: Load
    chance: Random
    dealt: Counter[str] = field(default_factory=Counter)
    _down: set[str] = field(default_factory=set)

    async def deal(self, plan: Plan) -> None:
        async with asyncio.TaskGroup() as recoveries:
            for number, victim in enumerate(self._victims(plan.kills), start=1):
                await self._strike(victim)
                if plan.synced and victim.name.startswith(("gatherer", "serve")):
                    self.dealt["kill while a sync was running"] += await self._is_syncing()
                victim.kill()
                recoveries.create_task(self._revive(victim))
                self.dealt[f"kill of {victim.name.partition('-')[0]}"] += 1
                if self.rig.servers and number % 10 == 5:
                    await self._rebalance(recoveries, pause=number % 20 == 15)
                print(f"{number} kills, {len(self.load.settled)} diffs settled", end="\r", file=sys.stderr)
        if plan.outage_seconds:
            await self._strike(neo4j := self.rig.process("neo4j"))
            neo4j.kill()
            await asyncio.sleep(plan.outage_seconds)
            await self._revive(neo4j)
            self.dealt[f"Neo4j outage of {plan.outage_seconds:g} s"] += 1
        if plan.small_disk:
            await self._fill(plan.small_disk)

    async def echo(self, consumer: AIOKafkaConsumer, producer: AIOKafkaProducer) -> None:
        """Until cancelled, produce some records a second time, later and on any partition."""

        async def again(record: ConsumerRecord) -> None:
            await asyncio.sleep(self.chance.uniform(0, _LATEST_ECHO_SECONDS))
            headers, partition = (
                [*record.headers, ("echo", b"")],
                self.chance.randrange(self.rig.settings.kafka_partitions),
            )
            with suppress(KafkaError):
                await producer.send_and_wait(
                    record.topic, record.value, record.key, partition, headers=headers
                )
                self.dealt["message repeated out of order"] += 1

        async with asyncio.TaskGroup() as echoes:
            async for record in consumer:
                if "echo" not in dict(record.headers) and self.chance.random() < _ECHOED:
                    echoes.create_task(again(record))

    def _victims(self, kills: int) -> list[Process]:
        """In shuffled rounds: the servers with each service's first replica, and then the second replicas."""
        first, second = (
            [each for each in self.rig.services if each.name.endswith(end)] for end in ("-1", "-2")
        )
        victims: list[Process] = []
        while len(victims) < kills:
            for one_round in ([*first, *self.rig.servers], second):
                victims += self.chance.sample(one_round, len(one_round))
        return victims[:kills]

    async def _strike(self, victim: Process) -> None:
        """Wait until it is up, the servers are too, and the agents have work in flight."""
        needed = {victim.name, *(server.name for server in self.rig.servers)}
        while self._down & needed:
            await asyncio.sleep(0.1)
        await asyncio.sleep(self.chance.uniform(0, 2 * _MEAN_SECONDS_BETWEEN_KILLS))
        while not self.load.in_flight:
            await asyncio.sleep(0.01)
        self._down.add(victim.name)

    async def _is_syncing(self) -> bool:
        """Waits a little for a sync to begin, unless no service is there to say."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_FOR_A_SYNC):
                while (await self.load.call("console", "GET", "/v1/syncs/kilns"))["state"] != "running":
                    await asyncio.sleep(0.05)
                return True
        return False

    async def _revive(self, victim: Process) -> None:
        victim.start()
        await asyncio.to_thread(victim.wait_until_ready)
        self._down.discard(victim.name)

    async def _rebalance(self, recoveries: asyncio.TaskGroup, *, pause: bool) -> None:
        """A replica leaves its group in the middle of its work: in good order, or by freezing."""
        agents = [each for each in self.rig.services if not each.name.startswith(("answer", "gatherer"))]
        victim = self.chance.choice(agents)
        await self._strike(victim)
        child = victim.child
        assert child

        async def recover() -> None:
            if pause:
                await asyncio.sleep(_PAUSE_SECONDS)
                child.send_signal(signal.SIGCONT)
                self._down.discard(victim.name)
            else:
                await asyncio.to_thread(child.wait)
                await self._revive(victim)

        child.send_signal(signal.SIGSTOP if pause else signal.SIGTERM)
        recoveries.create_task(recover())
        self.dealt["frozen replica" if pause else "replica stopped by SIGTERM"] += 1

    async def _fill(self, disk: Path) -> None:
        """Kafka exits on a full disk and Neo4j stops writing, so each is started again once there is room."""
        ballast, room = disk / "ballast", os.statvfs(disk)
        if room.f_blocks * room.f_frsize > 8 * 2**30:
            raise SystemExit(f"{disk} is on a file system of over 8 GiB, which is not one to fill up")
        with ballast.open("wb", buffering=0) as file, suppress(OSError):
            while True:
                file.write(bytes(2**16))
        await asyncio.sleep(_FULL_SECONDS)
        ballast.unlink()
        for server in self.rig.servers:
            server.kill()
            await self._revive(server)
        self.dealt[f"disk full for {_FULL_SECONDS} s"] += 1
