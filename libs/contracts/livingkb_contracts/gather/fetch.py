"""Fetching one web address, once or on a schedule."""

import re
from datetime import datetime
from typing import Annotated

from pydantic import BeforeValidator, Field

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.sources import FileOptions, Origin, SourceId

_UNITS = {"s": 1, "m": 60, "h": 3_600, "d": 86_400, "w": 604_800}


def _seconds(given: object) -> object:
    if not isinstance(given, str | bool):
        return given
    if match := re.fullmatch(r"([0-9]{1,9})\s*([smhdw]?)", str(given).strip().lower()):
        return int(match[1]) * _UNITS[match[2] or "s"]
    raise ValueError("give seconds, or a number and a unit such as 30m, 12h, 1d or 2w")


Interval = Annotated[
    int, Field(ge=1, le=366 * _UNITS["d"]), BeforeValidator(_seconds, json_schema_input_type=int | str)
]


def interval_in_words(seconds: int) -> str:
    unit = next(unit for unit in reversed(_UNITS) if seconds % _UNITS[unit] == 0)
    return f"{seconds // _UNITS[unit]}{unit}"


class FetchRequest(Origin):
    """The JSON body of `POST /v1/fetches`. The source's id is its URL, unless one is given."""

    url: SourceId
    options: FileOptions = Field(default_factory=FileOptions)
    watch: Interval | None = None


class Watch(Model):
    """A web address that is fetched again on a schedule, `every` so many seconds, and how that last went."""

    source_id: str
    url: str
    every: int
    next_check: datetime
    last_check: datetime | None = None
    # What the last check came to, and the latest diff of the source that a fetch made.
    outcome: str | None = None
    failed: bool = False
    diff_id: str | None = None
