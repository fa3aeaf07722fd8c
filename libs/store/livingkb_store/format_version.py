"""The number of the stored format, which both stores and dumps share.

To change the format, raise `CURRENT` and add a step under the new number to `STEPS` in each of
`sqlite/migrations.py`, `neo4j/migrations.py` and `backup/migrations.py`.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from livingkb_contracts.errors import InvalidInput, LivingKBError

Step = TypeVar("Step")

CURRENT = 2


def steps_from(found: int, steps: Mapping[int, Step], what: str) -> list[Step]:
    """What leads from a format to the current one. `steps` has each under the format that it leads to."""
    if found > CURRENT:
        raise InvalidInput(
            f"{what} is in format {found}, and this LivingKB reads formats up to {CURRENT}: upgrade LivingKB"
        )
    if not all(number in steps for number in range(found + 1, CURRENT + 1)):
        raise InvalidInput(f"{what} is in format {found}, which this LivingKB cannot upgrade")
    return [steps[number] for number in range(found + 1, CURRENT + 1)]


@contextmanager
def upgrading(what: str) -> Iterator[None]:
    """Goes around a transaction that runs steps."""
    try:
        yield
    except LivingKBError:
        raise
    except Exception as error:
        raise LivingKBError(
            f"{what} could not be upgraded to format {CURRENT}, and is as it was: {error}"
        ) from error
