"""A table before it is submitted, and a diff that is too large to read."""

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.review import ClaimView


class ColumnPreview(Model):
    header: str
    cells: list[str]
    # None for a column that gives no claims.
    property: str | None
    new: bool = False


class TablePreview(Model):
    """How the first rows of a file's first table would be read."""

    type: str
    # Empty if nothing names the rows.
    name_column: str
    columns: list[ColumnPreview]
    sentences: list[str]
    notes: list[str]


class ValueCount(Model):
    value: str
    count: int


class PropertySummary(Model):
    """`misfits` are values that were kept as text, though the property takes another kind."""

    property: str
    label: str
    claims: int
    subjects: int
    distinct: int
    commonest: list[ValueCount]
    lowest: str | None = None
    highest: str | None = None
    misfits: int = 0
    misfit_examples: list[ClaimView] = []


class DiffSummary(Model):
    """`sample` has all the claims of a few subjects, which the diff's digest picks from all over it."""

    subjects: int
    properties: list[PropertySummary]
    sample: list[ClaimView]
