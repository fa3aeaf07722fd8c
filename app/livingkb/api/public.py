"""What `import livingkb` gives."""

from livingkb.api.folder_sync import SyncedFile
from livingkb.api.kb import AsyncKB, open_async
from livingkb.api.sync import KB, open
from livingkb_contracts.admin.audit import CheckReport
from livingkb_contracts.diffs.review import Diff
from livingkb_contracts.diffs.sources import Fact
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
from livingkb_contracts.gather.fetch import Watch
from livingkb_contracts.gather.scout import Scouting
from livingkb_contracts.gather.search import Gathering
from livingkb_contracts.gather.sync import SyncedSource, SyncRun
from livingkb_contracts.knowledge.cards import TopicCard
from livingkb_contracts.knowledge.conflicts import ConflictEntry, ConsensusSuggestion
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.queries.answers import Envelope
from livingkb_contracts.queries.browse import Found
from livingkb_contracts.queries.feedback import Report
from livingkb_contracts.queries.gaps import Gap
from livingkb_contracts.queries.retrieval import Retrieved
from livingkb_contracts.queries.structured import QueryResult
from livingkb_contracts.queries.verification import Verification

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
    "Retrieved",
    "Scouting",
    "SyncRun",
    "SyncedFile",
    "SyncedSource",
    "TooManyRequests",
    "TopicCard",
    "Unauthenticated",
    "Unavailable",
    "Verification",
    "Watch",
    "WrongState",
    "open",
    "open_async",
]
