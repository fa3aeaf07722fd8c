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

_USUAL_NAME = "neo4j"
# In the codes of errors that are the server's state and not the query's. A full disk makes it read-only.
_PASSING = ("Transaction", "Security", "ReadOnly", "DatabaseNotFound")


class Neo4jDatabase:
    def __init__(self, uri: str, auth: tuple[str, str] | None, ca_file: Path | None = None) -> None:
        self._name = _USUAL_NAME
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

    async def choose(self, name: str | None) -> None:
        """That database, or else `neo4j` if the user has one of that name, or else their home database.

        A database that the server lists may still be starting, and is waited for. Any other never comes.
        """
        with _our_faults():
            listed, _, _ = await self._driver.execute_query(
                "SHOW DATABASES YIELD name, aliases, home WHERE name <> 'system'",
                routing_=RoutingControl.READ,
                database_="system",
            )
        names = {each for row in listed for each in (row["name"], *row["aliases"])}
        wanted = [name.lower()] if name else [_USUAL_NAME, *(row["name"] for row in listed if row["home"])]
        if not (found := [each for each in wanted if each in names]):
            missing = f'database "{name[:80]}"' if name else "home database"
            raise InvalidInput(
                f"Neo4j has no {missing} for this user; set LIVINGKB_NEO4J_DATABASE to one that it has: "
                f"{', '.join(sorted(names)) or 'there is none'}"
            )
        self._name = found[0]

    async def read(self, query: str, **parameters: Any) -> list[Row]:
        with _our_faults():
            async with self._driver.session(database=self._name) as session:
                return [dict(record) async for record in await session.run(query, parameters)]

    async def write(self, query: str, **parameters: Any) -> list[Row]:
        with _our_faults():
            result = await self._driver.execute_query(query, parameters, RoutingControl.WRITE, self._name)
        return [dict(record) for record in result.records]

    async def transact(self, work: Callable[[AsyncManagedTransaction], Awaitable[T]]) -> T:
        with _our_faults():
            async with self._driver.session(database=self._name) as session:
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
