"""A point in the KB's own history: a revision's number, or a time."""

import re
from datetime import UTC, date, datetime, time
from typing import Annotated

from pydantic import BeforeValidator

_NUMBER = re.compile(r"\d{1,40}", re.ASCII)
_DAY = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_EXPECTED = "give a revision (12), a date (2025-03-21) or a time (2025-03-21T14:30:00Z)"


def revision_or_time(given: object) -> int | str:
    """A time is spelled as a revision's own is. A date is the end of that day, and no zone means UTC."""
    text = given.isoformat() if isinstance(given, date) else str(given).strip()
    if _NUMBER.fullmatch(text):
        return int(text)
    try:
        moment = datetime.fromisoformat(text)
        if _DAY.fullmatch(text):
            moment = datetime.combine(moment, time.max)
        moment = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        raise ValueError(_EXPECTED) from None
    if not _DAY.match(text):
        raise ValueError(_EXPECTED)
    return moment.isoformat(timespec="microseconds")


AsOf = Annotated[int | str, BeforeValidator(revision_or_time)]
