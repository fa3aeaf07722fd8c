"""The live knowledge at one revision, some entities at a time, in the same order on every store."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from livingkb_contracts.knowledge.claims import Claim, Entity, Source
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.cards.card import in_source_order
from livingkb_knowledge.conflicts.conflict import ClaimConflict
from livingkb_knowledge.conflicts.scan import ConflictScan
from livingkb_knowledge.entities import labels_of
from livingkb_store.graph.snapshot import Snapshot

_ENTITIES_PER_READ = 200


@dataclass(frozen=True)
class Subjects:
    about: list[tuple[Entity, list[Claim]]]
    ontology: Ontology
    # Of all that the claims name and cite, by id.
    labels: dict[str, str]
    sources: dict[str, Source]
    disputes: list[ClaimConflict]


async def subjects_in(snapshot: Snapshot, *, with_disputes: bool = False) -> AsyncIterator[Subjects]:
    after = ""
    while ids := await snapshot.reader.subjects(after, _ENTITIES_PER_READ):
        claims = in_source_order(await snapshot.claims_about(ids))
        disputes = await ConflictScan(snapshot).among(claims, claims) if with_disputes else []
        named = [*claims, *(claim for dispute in disputes for claim in dispute.claims)]
        entities = await snapshot.entities_in(named)
        by_subject: dict[str, list[Claim]] = {}
        for claim in claims:
            by_subject.setdefault(claim.subject, []).append(claim)
        yield Subjects(
            about=[
                (entities.get(key) or Entity(id=key), by_subject[key]) for key in ids if key in by_subject
            ],
            ontology=snapshot.ontology,
            labels=labels_of(entities),
            sources=await snapshot.sources(named),
            disputes=disputes,
        )
        after = ids[-1]
