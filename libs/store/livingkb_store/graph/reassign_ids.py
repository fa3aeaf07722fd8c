"""Giving entities other ids in all of history, and with them whatever is a hash of those."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from livingkb_contracts.base import digest
from livingkb_contracts.knowledge.claims import LINEAGE, Claim, Value
from livingkb_knowledge.resolution.apply_links import renamed
from livingkb_store.graph.rows import Row, claim_from, key_rows, rows_of


@dataclass(frozen=True)
class Renaming:
    """Each by its old id. `claims` are those that reviewers saw, which the graph may never have had."""

    entities: Mapping[str, str] = field(default_factory=dict)
    claims: Mapping[str, str] = field(default_factory=dict)

    def of(self, claim: Claim) -> Claim:
        if claim.property in LINEAGE and (origin := self.entities.get(claim.object.value)):
            claim = claim.model_copy(update={"object": Value(value=origin)})
        mentioned = {entity for item in claim.evidence for entity in item.mentions}
        for old in mentioned.union(claim.entities) & self.entities.keys():
            claim = renamed(claim, old, self.entities[old])
        return claim


class Rewrites(NamedTuple):
    """Rows as they are to be. Those with an id have the one before as `old`."""

    claims: list[Row]
    evidence: list[Row]
    old_keys: list[Row]
    keys: list[Row]
    # What rulings refer to.
    items: dict[str, str]


def rewrites(stored: Iterable[tuple[Row, Row]], renaming: Renaming) -> Rewrites:
    """From pairs of a claim's row and its evidence's fields."""
    claims: dict[str, Row] = {}
    evidence: dict[str, Row] = {}
    replaced: dict[str, Row] = {}
    for row, fields in stored:
        before = claim_from(row, [fields])
        (claim,), (item,) = rows_of([renaming.of(before)])
        old = before.evidence[0].id_for(before.id)
        evidence[old] = item | {
            "old": old,
            "old_claim": before.id,
            "mentions": item["fields"].get("mentions"),
        }
        if claim["id"] != before.id:
            claims[before.id], replaced[before.id] = claim | {"old": before.id}, row
    items = {**renaming.entities, **renaming.claims, **{old: row["id"] for old, row in claims.items()}}
    keys = key_rows(replaced.values()), key_rows(claims.values())
    return Rewrites(list(claims.values()), list(evidence.values()), *keys, items)


def excerpt_id(evidence_id: str, start: int) -> str:
    return digest(evidence_id, start)
