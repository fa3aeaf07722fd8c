"""LivingKB: a knowledge base that never makes things up.

with livingkb.open("./kb") as kb:
    diff = kb.ingest("handbook.md")
    kb.approve(diff.diff_id, digest=diff.digest)
    print(kb.ask("When was Calder Mill founded?").text)
"""

from livingkb.blocking import KB, open
from livingkb.client import AsyncKB, open_async
from livingkb.client.syncing import SyncedFile
from livingkb_contracts.answers import Envelope
from livingkb_contracts.browsing import Found
from livingkb_contracts.cards import TopicCard
from livingkb_contracts.checks import CheckReport
from livingkb_contracts.diffs import Diff
from livingkb_contracts.disputes import ConflictEntry, ConsensusSuggestion
from livingkb_contracts.errors import (
    FetchFailed,
    Forbidden,
    InvalidInput,
    LimitExceeded,
    LivingKBError,
    NotFound,
    TooManyRequests,
    Unauthenticated,
    Unavailable,
    WrongState,
)
from livingkb_contracts.fetching import Watch
from livingkb_contracts.gaps import Gap
from livingkb_contracts.gathering import Gathering
from livingkb_contracts.ontology import Ontology
from livingkb_contracts.queries import QueryResult
from livingkb_contracts.reports import Report
from livingkb_contracts.scouting import Scouting
from livingkb_contracts.sources import Fact

__all__ = [
    "KB",
    "AsyncKB",
    "CheckReport",
    "ConflictEntry",
    "ConsensusSuggestion",
    "Diff",
    "Envelope",
    "Fact",
    "FetchFailed",
    "Forbidden",
    "Found",
    "Gap",
    "Gathering",
    "InvalidInput",
    "LimitExceeded",
    "LivingKBError",
    "NotFound",
    "Ontology",
    "QueryResult",
    "Report",
    "Scouting",
    "SyncedFile",
    "TooManyRequests",
    "TopicCard",
    "Unauthenticated",
    "Unavailable",
    "Watch",
    "WrongState",
    "open",
    "open_async",
]
