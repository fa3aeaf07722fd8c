"""Keeps everyone out of a half-restored KB, which would pass for a whole one and take commits."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar, cast

from livingkb_contracts.errors import Unavailable
from livingkb_store.backup.staging import Staging

Port = TypeVar("Port")


class HalfRestored(Unavailable):
    def __init__(self) -> None:
        super().__init__(
            "the KB is being restored; if that was interrupted, run `livingkb restore` with its dump again"
        )


class RestoreGuard:
    def __init__(self, staging: Staging) -> None:
        self._staging = staging
        # A KB that is in use can never be restored into, so from then on the gate costs nothing.
        self.open_for_good = False

    def before(self, port: Port) -> Port:
        """The same port, whose every method raises `HalfRestored` while a restore stands."""
        return cast(Port, _Gated(port, self))

    async def through(self, method: Callable[..., Awaitable[Any]], /, *args: Any, **kwargs: Any) -> Any:
        status = (await self._staging.state()).status
        if status in ("restoring", "failed"):
            raise HalfRestored
        self.open_for_good |= status == "in_use"
        return await method(*args, **kwargs)


class _Gated:
    def __init__(self, port: object, gate: RestoreGuard) -> None:
        self._port, self._gate = port, gate

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._port, name)
        return method if self._gate.open_for_good else partial(self._gate.through, method)
