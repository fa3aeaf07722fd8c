"""Taking a KB's data out, and putting a dump back."""

from collections.abc import AsyncIterator
from typing import Literal, NamedTuple

from livingkb_contracts.base import Model

ExportFormat = Literal["dump", "cards", "turtle", "csv"]

JSON_LINES = "application/x-ndjson"
REVISION_HEADER = "LivingKB-Revision"
NOT_EMPTY = "this KB is not empty: restore into a new folder, or a cluster with no diff and no API key"


class Export(NamedTuple):
    """The KB at one revision, as a stream. Cards come one to a line."""

    revision: int
    chunks: AsyncIterator[bytes]


class Exported(Model):
    """`bytes` is counted before any compression."""

    format: ExportFormat
    revision: int
    bytes: int


class Restored(Model):
    """What a dump holds. Its checksum tells it from any other."""

    revisions: int
    diffs: int
    gaps: int
    sha256: str


class RestoreState(Model):
    """Only an `empty` KB takes a dump. One that is `restoring` or `failed` takes its own `dump` again."""

    status: Literal["empty", "restoring", "failed", "in_use"]
    dump: Restored | None = None
    error: str | None = None
