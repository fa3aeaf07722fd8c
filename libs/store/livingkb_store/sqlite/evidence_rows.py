"""Evidence as SQLite holds it. A table's cells repeat much, and each repeated thing is stored once.

A locator is its `place` and then its origin's `ending`, which names the column. A mention is text, or else a
number: 0 for none. The subject's is otherwise where the place's closing bracket opens, and the object's is 1
for the quote itself. `rest` holds any other fields, as JSON.
"""

import json
import sqlite3
from typing import Any

from msgspec.structs import replace

from livingkb_contracts.knowledge.claims import Evidence
from livingkb_contracts.structs import json_of, plain
from livingkb_store.graph.rows import Row

# For queries in which `e` is evidence.
SOURCE_ID = "(SELECT source_id FROM origins WHERE n = e.origin)"
FROM_SOURCE = "e.origin IN (SELECT n FROM origins WHERE source_id = :source_id)"
ORIGIN = "CROSS JOIN origins o ON o.n = e.origin"
FIELDS = "o.source_id, o.version, o.ending, e.place, e.quote, e.subject_mention, e.object_mention, e.rest"
LOCATOR = "e.place || o.ending"
# For writing what `columns_of` gives.
COLUMNS, VALUES = (
    "origin, place, quote, subject_mention, object_mention, rest",
    "?, ?, ?, ?, ?, nullif(?, '')",
)

_BARE = Evidence(source_id="", version=0, quote="", locator="")
_IN_COLUMNS = ("source_id", "version", "quote", "locator", "subject_mention", "object_mention")


class Origins(dict[tuple[str, int, str], int]):
    """Their numbers, within one transaction. One that is missing is added."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def __missing__(self, origin: tuple[str, int, str]) -> int:
        self._db.execute("INSERT INTO origins VALUES (NULL, ?, ?, ?) ON CONFLICT DO NOTHING", origin)
        query = "SELECT n FROM origins WHERE (source_id, version, ending) = (?, ?, ?)"
        return self.setdefault(origin, self._db.execute(query, origin).fetchone()[0])


def columns_of(item: Evidence, origins: Origins) -> tuple[int, str, str, str | int, str | int, str]:
    """The origin, the place, the quote, both mentions, and the rest or else nothing."""
    place, subject, mention = item.locator, item.subject_mention, item.object_mention
    cut = max(place.rfind(', column "'), place.rfind(', field "'))
    place, ending = (place, "") if cut < 0 else (place[:cut], place[cut:])
    others = replace(
        item, source_id="", version=0, quote="", locator="", subject_mention=None, object_mention=None
    )
    return (
        origins[item.source_id, item.version, ending],
        place,
        item.quote,
        0
        if subject is None
        else len(place) - len(subject) - 1
        if place.endswith(f"({subject})")
        else subject,
        0 if mention is None else 1 if mention == item.quote else mention,
        "" if others == _BARE else _rest(item),
    )


def fields_of(row: Row) -> Row:
    """From a row that has the `FIELDS`."""
    place, subject, mention = row["place"], row["subject_mention"], row["object_mention"]
    fields: dict[str, Any] = json.loads(row["rest"]) if row["rest"] else {}
    fields["source_id"], fields["version"] = row["source_id"], row["version"]
    fields["quote"], fields["locator"] = row["quote"], place + row["ending"]
    if subject != 0:
        fields["subject_mention"] = subject if isinstance(subject, str) else place[subject:-1]
    if mention != 0:
        fields["object_mention"] = mention if isinstance(mention, str) else row["quote"]
    return fields


def _rest(item: Evidence) -> str:
    return json_of({name: value for name, value in plain(item).items() if name not in _IN_COLUMNS}).decode()
