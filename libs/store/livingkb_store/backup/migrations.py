"""Bringing an old dump to the current format as it is read."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

# A line's one key, and what it holds.
Line = tuple[str, Any]
# Gives the lines that stand for one line in the next format.
Step = Callable[[str, Any], Iterable[Line]]

# Format 2 only adds to what a line may hold. The stores work out the rest as they are written.
STEPS: dict[int, Step] = {2: lambda kind, content: [(kind, content)]}


def upgraded(line: Line, steps: Sequence[Step]) -> list[Line]:
    lines = [line]
    for step in steps:
        lines = [newer for older in lines for newer in step(*older)]
    return lines
