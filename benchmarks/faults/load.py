"""Clients that keep some submissions in flight, over HTTP and Kafka, and decide each as it comes up."""

import asyncio
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any

import httpx
from aiokafka import AIOKafkaProducer
from aiokafka.errors import KafkaError

from benchmarks.faults.sources import DEPOTS, WARES_PER_DEPOT, Body, catalogue
from benchmarks.rigs import Rig

_PAUSE_SECONDS = 0.5
_REJECTED = 0.1


@dataclass
class Load:
    rig: Rig
    http: httpx.AsyncClient
    producer: AIOKafkaProducer | None
    bodies: Iterator[Body]
    chance: Random
    # By diff: what was acknowledged, and the status in which it ended.
    accepted: dict[str, Body] = field(default_factory=dict)
    settled: dict[str, str] = field(default_factory=dict)
    # The diffs that the agents, and not this reviewer, have to move on.
    in_flight: set[str] = field(default_factory=set)
    faults: list[str] = field(default_factory=list)
    stopping: bool = False
    # How often a reader saw a version of the catalogue, which must be whole.
    catalogues_read: int = 0
    _stocked_at: int = 0
    _produced: int = 0

    async def client(self) -> None:
        while not self.stopping:
            body = next(self.bodies)
            diff_id = await self._submit(body)
            if diff_id:
                self.accepted[diff_id] = body
                verdict = "reject" if self.chance.random() < _REJECTED else "approve"
                self.settled[diff_id] = await self._see_through(diff_id, verdict)

    async def asker(self) -> None:
        while not self.stopping:
            question = {"question": f"When was Firm {self.chance.randrange(300)} founded?"}
            await self.call("answer", "POST", "/v1/ask", question)
            await asyncio.sleep(_PAUSE_SECONDS)

    async def stock(self) -> None:
        """Commits the first catalogue, so that the reader has one to read from the start."""
        body = catalogue(0)
        diff_id = await self._submit(body)
        assert diff_id
        self.accepted[diff_id] = body
        self.settled[diff_id] = await self._see_through(diff_id, "approve")
        self._stocked_at = await self._read_a_depot(None)

    async def reader(self) -> None:
        """Until cancelled. It reads now, or at any earlier revision, even one inside a commit."""
        head = self._stocked_at
        while True:
            as_of = self.chance.randint(1, head) if self.chance.random() < 0.5 else None
            head = max(head, await self._read_a_depot(as_of))
            await asyncio.sleep(_PAUSE_SECONDS)

    async def read_every_revision(self) -> None:
        for as_of in range(1, await self._read_a_depot(None)):
            await self._read_a_depot(as_of)

    async def _read_a_depot(self, as_of: int | None) -> int:
        """Returns the revision that was read."""
        query: Body = {"subject": f"Depot {self.chance.randrange(DEPOTS)}", "property": "products"}
        reply = await self.call("answer", "POST", "/v1/query", query | {"as_of": as_of, "limit": 1_000})
        versions = Counter(item["object"]["value"].split()[1] for item in reply.get("items", ()))
        self.catalogues_read += bool(versions)
        may_be_empty = as_of is not None and as_of < self._stocked_at
        if list(versions.values()) != [WARES_PER_DEPOT] and (versions or not may_be_empty):
            self.faults.append(f"a reader saw part of a diff: {query} as of {as_of} gave {dict(versions)}")
        return int(reply.get("revision", 0))

    async def _submit(self, body: Body) -> str | None:
        """Again and again, as a client would, until it is acknowledged."""
        if self.producer and self.chance.random() < 0.5:
            self._produced += 1
            diff_id = f"produced-{self._produced}"
            value = json.dumps(body | {"diff_id": diff_id}).encode()
            while True:
                with suppress(KafkaError):
                    await self.producer.send_and_wait("kb.submitted", value, diff_id.encode())
                    return diff_id
                await asyncio.sleep(_PAUSE_SECONDS)
        if body.get("retract"):
            reply = await self.call("console", "DELETE", f"/v1/sources/{body['source_id']}")
        else:
            reply = await self.call("console", "POST", "/v1/sources", body)
        return reply.get("diff_id")

    async def _see_through(self, diff_id: str, verdict: str) -> str:
        while True:
            self.in_flight.add(diff_id)
            diff = await self.call("console", "GET", f"/v1/diffs/{diff_id}")
            if diff["status"] in ("received", "approved", 404):
                await asyncio.sleep(_PAUSE_SECONDS)
                continue
            self.in_flight.discard(diff_id)
            if diff["status"] != "pending":
                return str(diff["status"])
            decision = {"decision": verdict, "digest": diff["digest"]}
            await self.call("console", "POST", f"/v1/diffs/{diff_id}/decision", decision)

    async def call(self, service: str, method: str, path: str, body: Body | None = None) -> dict[str, Any]:
        """To any replica, until one is there to answer."""
        while True:
            with suppress(httpx.TransportError):
                reply = await self.http.request(
                    method, self.chance.choice(self.rig.urls_of(service)) + path, json=body
                )
                if reply.status_code not in (500, 503):
                    return dict(reply.json())
                # uvicorn's own 500, in plain text, is for a request that a SIGTERM cut short.
                if reply.status_code == 500 and "json" in reply.headers["content-type"]:
                    self.faults.append(f"{method} {path} gave 500")
            await asyncio.sleep(_PAUSE_SECONDS)
