"""The connection to Neo4j, and its faults as ours."""

import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from neo4j import AsyncGraphDatabase, AsyncManagedTransaction, RoutingControl, TrustCustomCAs
from neo4j.exceptions import AuthError, ClientError, ConfigurationError, DriverError, Neo4jError

from livingkb_contracts.errors import InvalidInput, Unavailable
from livingkb_store.graph.rows import Row

T = TypeVar("T")

_DATABASE = "neo4j"
# In the codes of errors that are the server's state and not the query's. A full disk makes it read-only.
_PASSING = ("Transaction", "Security", "ReadOnly", "DatabaseNotFound")


class Neo4jDatabase:
    def __init__(self, uri: str, auth: tuple[str, str] | None, ca_file: Path | None = None) -> None:
        trust: dict[str, Any] = {}
        if ca_file:
            # The driver takes an authority only beside a scheme that says nothing of TLS.
            uri = re.sub(r"\+s(sc)?://", "://", uri, count=1)
            trust = {"encrypted": True, "trusted_certificates": TrustCustomCAs(str(ca_file))}
        try:
            self._driver = AsyncGraphDatabase.driver(
                uri,
                auth=auth,
                max_transaction_retry_time=5,
                initial_retry_delay=0.05,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
                **trust,
            )
        except (ConfigurationError, ValueError) as error:
            raise InvalidInput(f"LIVINGKB_NEO4J_URI is not a Neo4j address: {error}") from error

    async def read(self, query: str, **parameters: Any) -> list[Row]:
        with _our_faults():
            async with self._driver.session(database=_DATABASE) as session:
                return [dict(record) async for record in await session.run(query, parameters)]

    async def write(self, query: str, **parameters: Any) -> list[Row]:
        with _our_faults():
            result = await self._driver.execute_query(query, parameters, RoutingControl.WRITE, _DATABASE)
        return [dict(record) for record in result.records]

    async def transact(self, work: Callable[[AsyncManagedTransaction], Awaitable[T]]) -> T:
        with _our_faults():
            async with self._driver.session(database=_DATABASE) as session:
                return await session.execute_write(work)

    async def close(self) -> None:
        await self._driver.close()


@contextmanager
def _our_faults() -> Iterator[None]:
    try:
        yield
    except AuthError as error:
        # Passing, like an outage: a rotated password must not turn sound work into dead letters.
        raise Unavailable("Neo4j refused LIVINGKB_NEO4J_USER and LIVINGKB_NEO4J_PASSWORD") from error
    except ClientError as error:
        if error.is_retryable() or any(word in (error.code or "") for word in _PASSING):
            raise Unavailable(f"Neo4j is unavailable: {error}") from error
        raise
    except (DriverError, Neo4jError, OSError) as error:
        raise Unavailable(f"Neo4j is unavailable: {error}") from error
