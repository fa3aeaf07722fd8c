"""What a store tells of a column of a file that is one table.

A row is the cells of one source whose locators begin `row N` with the same N.
"""

from typing import NamedTuple


class ColumnClaim(NamedTuple):
    """A claim, with the rows of one source that state it."""

    # Its object's `value_key`.
    key: str
    id: str
    subject: str
    kind: str
    unit: str | None
    # Of a quantity or a date. A text may be long, and its key is enough to filter and group by.
    value: str | None
    is_record: bool
    # A number for each piece of the source's evidence, in no set order. It is 0 for one that is no whole
    # cell, or has a qualifier, or refutes, and for all of a denial or of a claim with a period.
    rows: list[int]
