"""Giving up on a sender that has stalled, so that it does not keep others from their turn."""

import asyncio
from collections.abc import Generator
from types import coroutine
from typing import Any

from starlette.types import Message, Receive

from livingkb_contracts.errors import InvalidInput

_STALLED_SECONDS = 60


async def next_message(receive: Receive) -> Message:
    """A small body has come with its headers, so the timer is set only if there is a wait."""
    steps = receive().__await__()
    try:
        awaited = next(steps)
    except StopIteration as done:
        message: Message = done.value
        return message
    try:
        async with asyncio.timeout(_STALLED_SECONDS):
            return await _resumed(steps, awaited)
    except TimeoutError as error:
        raise InvalidInput(f"no more of the body came for {_STALLED_SECONDS} s") from error


@coroutine
def _resumed(steps: Generator[Any, Any, Message], awaited: Any) -> Generator[Any, Any, Message]:
    """`await`, for something that has already taken its first step."""
    try:
        while True:
            try:
                yield awaited
            except BaseException as error:
                awaited = steps.throw(error)
            else:
                awaited = next(steps)
    except StopIteration as done:
        message: Message = done.value
        return message
