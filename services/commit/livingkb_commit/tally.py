"""A diff's counts and digest, and what it withdraws of its source's last version."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from livingkb_commit.planning import Plan
from livingkb_contracts.claims import DOCUMENT, IDENTITY, STATEMENT, Claim
from livingkb_contracts.diffs import Counts, Review
from livingkb_contracts.messages import Proposed
from livingkb_knowledge.linking import resolved
from livingkb_knowledge.sentences import claim_view, statement_view
from livingkb_store.ledger import Corrections, Withdrawn, pack
from livingkb_store.snapshot import Snapshot


@dataclass
class Tally:
    plan: Plan
    snapshot: Snapshot
    notes: dict[str, None] = field(default_factory=dict)
    withdrawn_pages: list[bytes] = field(default_factory=list)
    _said: set[str] = field(default_factory=set)
    _fresh: dict[str, str] = field(default_factory=dict)
    _repeated: set[str] = field(default_factory=set)
    _documents: set[str] = field(default_factory=set)
    _gone: Counter[str] = field(default_factory=Counter)
    _still_stored: int = 0
    _quarantined: int = 0
    _llm_tokens: int = 0
    _hash: Any = field(default_factory=hashlib.sha256)

    def add(self, part: Proposed) -> None:
        self._hash.update(part.model_dump_json().encode())
        self.notes |= dict.fromkeys(part.findings.notes)
        self._quarantined += len(part.findings.quarantined)
        self._llm_tokens += part.findings.llm_tokens
        self._documents |= {mention.id for mention in part.findings.entities if mention.type == DOCUMENT}
        repeated = set(part.repeated)
        for position, claim in enumerate(part.findings.claims):
            claim_id = resolved(claim, self.plan.links).id
            self._said.add(claim_id)
            if position not in repeated:
                self._fresh[claim_id] = _kind(claim)
            elif claim.property not in IDENTITY:
                self._repeated.add(claim_id)

    async def compare(self, stored: list[Claim]) -> None:
        gone = [claim for claim in stored if claim.id not in self._said]
        self._still_stored += len(stored) - len(gone)
        self._gone.update(map(_kind, gone))
        self._hash.update("".join(claim.id for claim in gone).encode())
        if gone:
            ontology, labels = self.snapshot.ontology, await self.snapshot.labels(gone)
            page = Withdrawn(
                claims=[claim_view(claim, ontology, labels) for claim in gone if _kind(claim) == "claim"],
                names=[claim_view(claim, ontology, labels) for claim in gone if _kind(claim) == "name"],
                statements=[statement_view(claim) for claim in gone if _kind(claim) == "statement"],
            )
            self.withdrawn_pages.append(pack(page))

    def needs_review(self) -> bool:
        missing = self._still_stored < len(self._said)
        return bool(self._fresh or self._gone or missing or self.plan.declarations or self._quarantined)

    def digest(self, review: Review) -> str:
        whole = self._hash.copy()
        for model in (review, Corrections(revision=0, links=self.plan.corrections)):
            whole.update(model.model_dump_json().encode())
        return str(whole.hexdigest()[:24])

    def counts(self) -> Counts:
        fresh = Counter(self._fresh.values())
        entities = {link.id: link.new for ref, link in self.plan.links.items() if ref not in self._documents}
        return Counts(
            new_entities=sum(entities.values()),
            linked_entities=len(entities) - sum(entities.values()),
            claims=fresh["claim"],
            statements=fresh["statement"],
            repeated=len(self._repeated - self._fresh.keys()),
            withdrawn=self._gone["claim"],
            withdrawn_names=self._gone["name"],
            withdrawn_statements=self._gone["statement"],
            declarations=len(self.plan.declarations),
            quarantined=self._quarantined,
            conflicts=len(self.plan.conflicts),
            link_questions=len(self.plan.questions),
            llm_tokens=self._llm_tokens,
        )


def _kind(claim: Claim) -> str:
    return "name" if claim.property in IDENTITY else "statement" if claim.property == STATEMENT else "claim"
