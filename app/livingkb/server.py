"""Long-running processes: the whole KB on a folder, or one service on Kafka and Neo4j."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import uvicorn
from tenacity import AsyncRetrying, retry_if_exception_type, wait_exponential

from livingkb.bootstrap import Assembly
from livingkb.cluster_store import open_cluster_store
from livingkb.embedded import Embedded, open_embedded
from livingkb.http_app import Site
from livingkb.stages import Service
from livingkb_commit.policy.rules import read_policy
from livingkb_contracts.errors import InvalidInput, Unavailable
from livingkb_runtime.http.app import Ready
from livingkb_runtime.settings.model import Settings

logger = logging.getLogger(__name__)

_TAKEOVER_SECONDS = 1
_REQUEST_GRACE_SECONDS = 5


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    # Is told the URL, once the port is taken.
    announce: Callable[[str], None]

    def listen(self) -> socket.socket:
        is_v6 = ":" in self.host
        try:
            listener = socket.create_server(
                (self.host, self.port), family=socket.AF_INET6 if is_v6 else socket.AF_INET
            )
        except OSError as error:
            raise InvalidInput(
                f"cannot listen on {self.host}, port {self.port}: {error.strerror}; choose another --port"
            ) from error
        # asyncio sets this only on sockets of its own making, and without it each reply waits 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        host, port = listener.getsockname()[:2]
        self.announce(f"http://[{host}]:{port}" if is_v6 else f"http://{host}:{port}")
        return listener


def until_signalled(work: Coroutine[Any, Any, None]) -> None:
    """Run `work` until SIGTERM or Ctrl-C cancels it, and let it clean up."""

    async def main() -> None:
        task = asyncio.create_task(work)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(
                number,
                lambda *_: task.get_loop().call_soon_threadsafe(lambda: task.cancelling() or task.cancel()),
            )
        with suppress(asyncio.CancelledError):
            await task

    # The event loop gives up the interpreter at each read and write, dozens of times a request. Beside a busy
    # thread it waits this long to get it back, which by default is 5 ms.
    sys.setswitchinterval(0.0002)
    asyncio.run(main())


async def serve(folder: Path, address: Address, settings: Settings) -> None:
    # Another process may be running the agents, and a bad file must not wait for the takeover to be noticed.
    read_policy(settings)
    async with open_embedded(folder, settings) as embedded:
        site = Site(embedded, "console", address.host)
        await site.check_host()
        embedded.gatherer.syncs.load()
        with address.listen() as listener:
            await embedded.ensure_agents()
            standby = asyncio.create_task(_take_over_when_free(embedded))
            try:
                async with embedded.gatherer.on_schedule():
                    await _answer_http(site, embedded.healthy, listener)
            finally:
                standby.cancel()


async def run(service: Service, address: Address, settings: Settings) -> None:
    retrying = AsyncRetrying(
        retry=retry_if_exception_type(Unavailable),
        wait=wait_exponential(multiplier=0.25, max=5),
        before_sleep=lambda state: logger.warning(
            "waiting to start: %s", state.outcome and state.outcome.exception()
        ),
    )
    connection: tuple[AsyncExitStack, Site, Ready] = await retrying(_connect, service, address.host, settings)
    cleanup, site, ready = connection
    async with cleanup:
        logger.info("%s is running", service)
        await _answer_http(site, ready, cleanup.enter_context(address.listen()))
    logger.info("%s has stopped", service)


async def _connect(service: Service, host: str, settings: Settings) -> tuple[AsyncExitStack, Site, Ready]:
    from livingkb_runtime.bus.kafka import KafkaBus

    # Answers need only the graph, and go on while Kafka is down.
    bus = None if service == "answer" else KafkaBus(settings)
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(open_cluster_store(settings))
        assembly = Assembly(store, settings)
        stack.push_async_callback(assembly.aclose)
        site = Site(assembly, service, host)
        await site.check_host()
        if service in ("console", "gatherer"):
            assembly.gatherer.syncs.load()
        if bus:
            await stack.enter_async_context(assembly.agents([service], bus))
        if service == "gatherer":
            await stack.enter_async_context(assembly.gatherer.on_schedule())

        async def ready() -> bool:
            await assembly.staging.is_used()  # Reads the store, which a restore does not make unready.
            return bus is None or await bus.healthy()

        return stack.pop_all(), site, ready


async def _take_over_when_free(embedded: Embedded) -> None:
    while True:
        await asyncio.sleep(_TAKEOVER_SECONDS)
        with suppress(Unavailable):
            await embedded.ensure_agents()


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn would raise the signal again once it had stopped, before the agents have."""
        yield


async def _answer_http(site: Site, ready: Ready, listener: socket.socket) -> None:
    config = uvicorn.Config(
        site.app(ready),
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_REQUEST_GRACE_SECONDS,
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        await asyncio.shield(serving)
    finally:
        server.should_exit = True
        await serving
        await site.aclose()
