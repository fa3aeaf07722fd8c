"""The bus port: keyed records, delivered at least once, in order for each key."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

GRACE_SECONDS = 20
REDELIVERY_PAUSE_SECONDS = 0.5


@dataclass(frozen=True)
class BusRecord:
    topic: str
    key: str
    value: bytes
    headers: Mapping[str, str] = field(default_factory=dict)
    # What `value` was encoded from, if that was done in this process. It saves decoding it again.
    message: object = field(default=None, compare=False)


Handler = Callable[[BusRecord], Awaitable[None]]


class Bus(Protocol):
    # Whether other processes are on it too.
    shared: bool

    def subscribe(self, topic: str, group: str, handler: Handler) -> None:
        """Call before `start`. Each group gets every record, and gets it again if its handler raises."""

    async def start(self) -> None: ...

    async def publish(self, records: Sequence[BusRecord]) -> None:
        """Returns once the bus has taken all of them."""

    async def healthy(self) -> bool: ...

    async def lag(self) -> dict[str, int]:
        """By group, the records that wait for this process."""

    async def stop(self) -> None:
        """Take no more records, and give the handlers that are running `GRACE_SECONDS` to finish."""
