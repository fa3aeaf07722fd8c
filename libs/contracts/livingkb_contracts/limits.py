"""Size limits. Each is a setting, and the error that it causes names it."""

from typing import Literal

from pydantic import PositiveInt

from livingkb_contracts.base import Model
from livingkb_contracts.errors import LimitExceeded, TooLarge

LimitName = Literal[
    "max_file_bytes",
    "max_markup_bytes",
    "max_unpacked_bytes",
    "max_compression_ratio",
    "max_pdf_seconds",
    "max_table_columns",
    "max_body_bytes",
    "max_query_bytes",
    "max_reports",
    "max_message_bytes",
    "max_nesting",
    "max_question_chars",
    "max_label_chars",
    "max_value_chars",
    "max_part_items",
    "max_reply_chars",
    "max_reasoning_steps",
    "max_domains",
    "max_sources",
    "max_fetch_bytes",
    "max_redirects",
    "max_improver_file_bytes",
]
_UNITS = {"chars": "characters", "nesting": "levels", "ratio": "to 1"}


class Limits(Model):
    max_file_bytes: PositiveInt = 200_000_000
    # HTML, XML and YAML are held whole as a tree, which takes many times their size.
    max_markup_bytes: PositiveInt = 50_000_000
    max_unpacked_bytes: PositiveInt = 1_000_000_000
    max_compression_ratio: PositiveInt = 200
    max_pdf_seconds: PositiveInt = 300
    max_table_columns: PositiveInt = 1_000
    max_body_bytes: PositiveInt = 50_000_000
    max_query_bytes: PositiveInt = 1_000_000
    max_reports: PositiveInt = 1_000
    max_concurrent_requests: PositiveInt = 1_000
    max_concurrent_uploads: PositiveInt = 2
    max_message_bytes: PositiveInt = 16_000_000
    max_nesting: PositiveInt = 64
    max_question_chars: PositiveInt = 1_000
    max_label_chars: PositiveInt = 500
    max_value_chars: PositiveInt = 10_000
    max_part_items: PositiveInt = 5_000
    max_reply_chars: PositiveInt = 20_000
    max_reasoning_steps: PositiveInt = 50_000
    max_gaps: PositiveInt = 10_000
    max_domains: PositiveInt = 20
    max_sources: PositiveInt = 200
    max_fetch_bytes: PositiveInt = 50_000_000
    max_fetch_seconds: PositiveInt = 60
    max_redirects: PositiveInt = 5
    max_gather_seconds: PositiveInt = 480
    max_discovery_seconds: PositiveInt = 120
    max_improver_file_bytes: PositiveInt = 200_000

    def check(self, name: LimitName, size: int, what: str) -> None:
        limit: int = getattr(self, name)
        if size <= limit:
            return
        ending = name.rpartition("_")[2]
        unit = _UNITS.get(ending, ending)
        error = TooLarge if unit == "bytes" else LimitExceeded
        raise error(f"{what} is over the limit of {limit:,} {unit} (LIVINGKB_{name.upper()})")
