"""The port for looking at the graph as it is stored, across all revisions: for `check`, and for a purge.

`purge` is always the version of a source that purges the ones before it.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from livingkb_contracts.knowledge.claims import Claim, Source
from livingkb_contracts.ontology.model import Declaration
from livingkb_store.graph.rows import Row, claim_from

# What each store can find by itself, because it is wrong whatever the diffs say.
Flaw = Literal[
    "entry_without_revision",
    "revision_beyond_head",
    "claim_without_evidence",
    "evidence_without_claim",
    "evidence_open_twice",
    "claim_misdated",
    "claim_misfiled",
    "stray_key",
    "stray_mention",
    "missing_mention",
    "stray_excerpt",
]


class StoredEvidence(NamedTuple):
    """`claim` has only this evidence. The rest is as it is stored, and not worked out from the content."""

    claim: Claim
    id: str
    claim_id: str
    target: str | None
    measure: tuple[str | None, float | None]
    since: int
    closed: int | None


class SearchKey(NamedTuple):
    key: str
    entity: str
    claim: str


class StoredDeclaration(NamedTuple):
    opened: int
    position: int
    declaration: Declaration


class Said(NamedTuple):
    """A claim and one of its quotes, light enough to hold all that a large source says."""

    id: str
    subject: str
    property: str
    kind: str
    value: str
    quote: str


class Inspector(Protocol):
    async def flawed(self, flaw: Flaw, limit: int) -> tuple[int, list[str]]:
        """How many items have the flaw, and the ids of the first."""

    async def evidence_opened(self, revision: int) -> list[StoredEvidence]: ...

    async def declared(self) -> list[StoredDeclaration]:
        """Also the declarations that are closed."""

    async def absent_keys(self, keys: Sequence[SearchKey]) -> list[SearchKey]: ...

    async def count_keys(self, at: int) -> int:
        """Of the claims that were stored by that revision."""

    async def keys_after(self, last: SearchKey, limit: int) -> list[tuple[SearchKey, Row]]:
        """A page, in order, of the keys that have a claim, each with the claim's row."""

    async def claims_only_from(self, purge: Source) -> list[Said]:
        """The claims that have never had other evidence than what the purge erases."""

    async def entities_only_from(self, purge: Source) -> set[str]:
        """Likewise the entities. The record of a merge or a split keeps none alive."""

    async def remains_of(self, purge: Source, revision: int, limit: int) -> list[str]:
        """The ids of the first evidence and rulings that the purge at that revision should have erased."""


def stored_evidence(claim: Row, fields: Row, evidence_id: str, closed: int | None) -> StoredEvidence:
    filed = claim.get("target"), (claim.get("scale"), claim.get("number"))
    return StoredEvidence(
        claim_from(claim, [fields]), evidence_id, claim["id"], *filed, claim["since"], closed
    )


def declared_from(row: Row) -> StoredDeclaration:
    return StoredDeclaration(row["opened"], row["position"], Declaration.model_validate_json(row["body"]))
