"""Size limits. Each is a setting, and the error that it causes names it."""

from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from livingkb_contracts.base import Model
from livingkb_contracts.errors import LimitExceeded, TooLarge

LimitName = Literal[
    "max_file_bytes",
    "max_markup_bytes",
    "max_unpacked_bytes",
    "max_compression_ratio",
    "max_read_seconds",
    "max_pdf_seconds",
    "max_table_columns",
    "max_body_bytes",
    "max_query_bytes",
    "max_reports",
    "max_message_bytes",
    "max_nesting",
    "max_question_chars",
    "max_verify_chars",
    "max_label_chars",
    "max_value_chars",
    "max_part_items",
    "max_reply_chars",
    "max_reasoning_steps",
    "max_plan_levels",
    "max_plan_operators",
    "max_plan_cells",
    "max_domains",
    "max_sources",
    "max_fetch_bytes",
    "max_redirects",
    "max_sync_files",
    "max_clone_bytes",
    "max_improver_file_bytes",
]
_UNITS = {"chars": "characters", "nesting": "levels", "ratio": "to 1"}


class Limits(Model):
    max_file_bytes: PositiveInt = Field(
        default=200_000_000, description="The size of a file, or of standard input."
    )
    max_markup_bytes: PositiveInt = Field(
        default=50_000_000,
        description="The size of an HTML, XML or YAML file with its aliases written out, and of each XML "
        "part of a zipped file but a workbook's sheets. These are held whole as a tree, which "
        "takes many times their size.",
    )
    max_unpacked_bytes: PositiveInt = Field(
        default=1_000_000_000,
        description="The unpacked size of a zipped file, such as DOCX or XLSX. On Linux, also the memory for "
        "reading one file.",
    )
    max_compression_ratio: PositiveInt = Field(
        default=200,
        description="How many times its own size a zipped file may unpack to, if that is over 10 MB.",
    )
    max_read_seconds: PositiveInt = Field(
        default=120,
        description="The time for reading one file other than a PDF, for each 5 MB or part of it.",
    )
    max_pdf_seconds: PositiveInt = Field(default=300, description="The time for reading one PDF.")
    max_ocr_pages: PositiveInt = Field(
        default=200,
        description="The pages of one file that are read by OCR. Each adds a minute to the time for reading "
        "it. The diff lists the rest.",
    )
    max_page_image_bytes: NonNegativeInt = Field(
        default=100_000_000,
        description="The size of the page images that are kept for one PDF or scan. The diff lists the pages "
        "that have none.",
    )
    max_table_columns: PositiveInt = Field(
        default=1_000, description="The columns of a table, nested fields included."
    )
    max_body_bytes: PositiveInt = Field(default=50_000_000, description="The size of a request's JSON body.")
    max_query_bytes: PositiveInt = Field(
        default=1_000_000,
        description="The size of the body of a question, query, report or sign-in, and of a reader's MCP "
        "call.",
    )
    max_reports: PositiveInt = Field(default=1_000, description="The open reports of wrong answers.")
    max_concurrent_requests: PositiveInt = Field(
        default=1_000,
        description="The requests that a server has in hand, probes aside. Past it, 503 with `Retry-After`.",
    )
    max_concurrent_uploads: PositiveInt = Field(
        default=2,
        description="The bodies of over 250 KB that are read at once, beside eight times as many small "
        "ones. Other senders wait.",
    )
    max_message_bytes: PositiveInt = Field(
        default=16_000_000,
        description="The size of a message between services. Kafka topics that you create yourself need a "
        "`max.message.bytes` above it.",
    )
    max_nesting: PositiveInt = Field(default=64, description="The levels of nesting in JSON or YAML.")
    max_question_chars: PositiveInt = Field(default=1_000, description="The length of a question.")
    max_verify_chars: PositiveInt = Field(default=50_000, description="The length of a text to verify.")
    max_label_chars: PositiveInt = Field(
        default=500, description="The length of a name, a heading or a column's header."
    )
    max_value_chars: PositiveInt = Field(default=10_000, description="The length of a value.")
    max_part_items: PositiveInt = Field(
        default=5_000,
        description="The entities and claims found in one part of a source, and the items in one edit or "
        "ontology change.",
    )
    max_reply_chars: PositiveInt = Field(
        default=20_000, description="The length of a reply. A longer answer comes in pages."
    )
    max_reasoning_steps: PositiveInt = Field(
        default=50_000,
        description="The reasoning steps for one question or query. A step is a claim read, a goal opened "
        "or a premise matched. A search that stops here says so.",
    )
    max_plan_levels: PositiveInt = Field(default=24, description="The depth of a plan.")
    max_plan_operators: PositiveInt = Field(default=200, description="The operators and values in a plan.")
    max_plan_cells: PositiveInt = Field(
        default=1_000_000, description="The stored values that the executing of one plan reads."
    )
    max_column_bytes: PositiveInt = Field(
        default=500_000_000,
        description="The memory in which a process keeps the columns of large tables. Past it, those that "
        "were used longest ago are dropped.",
    )
    max_gaps: PositiveInt = Field(
        default=10_000,
        description="The unanswered questions that are kept. Past it, the least asked and oldest are "
        "dropped until a tenth of the room is free.",
    )
    max_domains: PositiveInt = Field(default=20, description="The topics in one request to gather.")
    max_sources: PositiveInt = Field(default=200, description="The sources in one request to gather.")
    max_fetch_bytes: PositiveInt = Field(
        default=50_000_000, description="The size of a web page or file that is fetched, packed or unpacked."
    )
    max_fetch_seconds: PositiveInt = Field(
        default=60, description="The time for one request to a site, to its last byte."
    )
    max_redirects: PositiveInt = Field(default=5, description="The redirects that one fetch follows.")
    max_gather_seconds: PositiveInt = Field(
        default=480,
        description="The time for one request to gather, half of it for searching. What is not done by then "
        "is reported as failed.",
    )
    max_sync_files: PositiveInt = Field(default=100_000, description="The files in one synced source.")
    max_sync_seconds: PositiveInt = Field(
        default=3_600, description="The time for one run of a synced source. The next goes on from there."
    )
    max_clone_bytes: PositiveInt = Field(
        default=1_000_000_000, description="The packed size of the commit that is fetched from a repository."
    )
    max_discovery_seconds: PositiveInt = Field(
        default=120,
        description="The time for discovery in one question. The reply then has what was found so far.",
    )
    max_improver_file_bytes: PositiveInt = Field(
        default=200_000, description="The size of a file that `livingkb improve` reads."
    )

    def check(self, name: LimitName, size: int, what: str) -> None:
        limit: int = getattr(self, name)
        if size <= limit:
            return
        ending = name.rpartition("_")[2]
        unit = _UNITS.get(ending, ending)
        error = TooLarge if unit == "bytes" else LimitExceeded
        raise error(f"{what} is over the limit of {limit:,} {unit} (LIVINGKB_{name.upper()})")
