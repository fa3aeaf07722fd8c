"""Giving up on a sender that has stalled, so that it does not keep others from their turn."""

import asyncio

from starlette.types import Message, Receive

from livingkb_contracts.errors import InvalidInput

_STALLED_SECONDS = 60


async def next_message(receive: Receive) -> Message:
    try:
        async with asyncio.timeout(_STALLED_SECONDS):
            return await receive()
    except TimeoutError as error:
        raise InvalidInput(f"no more of the body came for {_STALLED_SECONDS} s") from error
