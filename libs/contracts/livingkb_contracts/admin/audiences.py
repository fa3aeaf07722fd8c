"""Audiences, and whose view of the KB the work in hand has."""

from collections.abc import Iterable
from contextvars import ContextVar
from typing import Annotated

from pydantic import StringConstraints

# With its length in the pattern, that would take 25 ms to compile.
Audience = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=100, pattern=r"^\w[\w.:@/ -]*$")
]
# Given as a source's audience, it takes away the one that the source has.
EVERYONE = "everyone"

# The audiences of whoever is being served, or None for every one. The store's ports show nothing else.
held_audiences: ContextVar[frozenset[str] | None] = ContextVar("held_audiences", default=None)


class holding:
    """A context manager. One made of a generator costs each request several times as much."""

    def __init__(self, audiences: Iterable[str] | None) -> None:
        self._audiences = None if audiences is None else frozenset(audiences)

    def __enter__(self) -> None:
        self._token = held_audiences.set(self._audiences)

    def __exit__(self, *_: object) -> None:
        held_audiences.reset(self._token)


def are_held(audiences: Iterable[str | None]) -> bool:
    held = held_audiences.get()
    return held is None or held.issuperset(filter(None, audiences))
