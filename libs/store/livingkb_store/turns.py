"""A read from SQLite never gives way, so long work on the event loop has to, or questions would wait."""

import asyncio
from time import monotonic

_TURN_SECONDS = 0.02


class Turns:
    def __init__(self) -> None:
        self._began = monotonic()

    async def give_way(self) -> None:
        """If this turn is over. A pause, since a request takes several rounds of the loop."""
        if monotonic() - self._began > _TURN_SECONDS:
            await asyncio.sleep(0.001)
            self._began = monotonic()
