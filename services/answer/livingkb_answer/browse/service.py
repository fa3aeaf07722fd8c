"""Looking around. All of it is read from the graph, so none of it is unapproved."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode

from livingkb_answer.quote import Statements
from livingkb_answer.resolve.matches import entities_matching
from livingkb_answer.workload import without_blocking
from livingkb_contracts.diffs.review import ClaimView, Page
from livingkb_contracts.errors import NotFound
from livingkb_contracts.knowledge.claims import (
    ALIAS,
    DOCUMENT,
    RESERVED,
    STATEMENT,
    Claim,
    Entity,
    Source,
    document_id,
)
from livingkb_contracts.limits import Limits
from livingkb_contracts.queries.browse import Cited, Contents, Found, Profile
from livingkb_knowledge.cards.card import in_source_order
from livingkb_knowledge.conflicts.scan import ConflictScan
from livingkb_knowledge.render.claims import claim_view, statement_view
from livingkb_store.graph.snapshot import Graph, Snapshot

_MATCHES = 20
_PER_PAGE = 100
_MENTIONS = 20
_CONTEXT_STATEMENTS = 20


@dataclass(frozen=True)
class Browser:
    graph: Graph
    statements: Statements
    limits: Limits

    async def find(self, words: str) -> Found:
        self.limits.check("max_label_chars", len(words), "the search")
        snapshot = await self.graph.snapshot()
        statements = await self.statements.with_words(words, snapshot, _MATCHES)
        return Found(
            entities=await without_blocking(partial(entities_matching, words, limit=_MATCHES), snapshot),
            statements=list(map(statement_view, statements)),
            sources=await _sources(statements, snapshot),
        )

    async def entities(self, after: str = "") -> Page[Entity]:
        """By id. Ids outlive their entities, so a page may be short and still not the last."""
        snapshot = await self.graph.snapshot()
        ids = await snapshot.reader.subjects(after, _PER_PAGE)
        live = await snapshot.entities(ids)
        return Page[Entity](
            items=[live[key] for key in ids if key in live and live[key].type != DOCUMENT],
            next="/v1/entities?" + urlencode({"after": ids[-1]}) if len(ids) == _PER_PAGE else None,
        )

    async def profile(self, entity_id: str) -> Profile:
        return await without_blocking(partial(self._profile, entity_id), await self.graph.snapshot())

    async def _profile(self, entity_id: str, snapshot: Snapshot) -> Profile:
        entity, reader = await snapshot.entity(entity_id), snapshot.reader
        if entity is None:
            raise NotFound(f'there is no entity with the id "{entity_id[:200]}"')
        properties = {*snapshot.ontology.properties, ALIAS} - RESERVED
        own = in_source_order(await snapshot.claims_about([entity.id], properties))
        pointing = await reader.claim_ids_pointing_at(entity.id, properties, snapshot.revision)
        incoming = await snapshot.claims_in_order(pointing[:_PER_PAGE])
        mentioning = await reader.statement_ids_mentioning(entity.id, snapshot.revision, _MENTIONS)
        statements = in_source_order(await snapshot.claims(mentioning))
        disputes = await ConflictScan(snapshot).about(entity.id, own)
        return Profile(
            entity=entity,
            claims=await _views(own, snapshot),
            disputed=sorted(
                {side.id for each in disputes for side in each.sides if side.subject == entity.id}
            ),
            incoming=await _views(incoming, snapshot),
            incoming_total=len(pointing),
            statements=list(map(statement_view, statements)),
            sources=await _sources([*own, *incoming, *statements], snapshot),
        )

    async def claim(self, claim_id: str) -> Cited:
        return await without_blocking(partial(self._claim, claim_id), await self.graph.snapshot())

    async def _claim(self, claim_id: str, snapshot: Snapshot) -> Cited:
        claims = await snapshot.claims([claim_id])
        if not claims:
            raise NotFound(f'there is no claim with the id "{claim_id[:200]}"; it may have been withdrawn')
        return Cited(claim=(await _views(claims, snapshot))[0], sources=await _sources(claims, snapshot))

    async def contents(
        self, source_id: str, offset: int = 0, around: int | None = None, after: str = ""
    ) -> Contents:
        """A text is paged by `offset` or to the place `around`, and other sources by `after`."""
        reading = partial(self._contents, source_id, offset, around, after)
        return await without_blocking(reading, await self.graph.snapshot())

    async def _contents(
        self, source_id: str, offset: int, around: int | None, after: str, snapshot: Snapshot
    ) -> Contents:
        sources = await snapshot.reader.sources([source_id], snapshot.revision)
        if not sources:
            raise NotFound(f'there is no approved source "{source_id[:200]}"')

        def path(**place: object) -> str:
            return "/v1/contents?" + urlencode({"source_id": source_id, **place})

        statements = await _statements_of(source_id, snapshot)
        if not statements:
            ids = await snapshot.reader.claim_ids_from(source_id, snapshot.revision, after, 5 * _PER_PAGE)
            claims = [
                claim for claim in await snapshot.claims(ids, source_id) if claim.property not in RESERVED
            ]
            following = path(after=ids[-1]) if len(ids) == 5 * _PER_PAGE else None
            return Contents(
                source=sources[0], claims=await _views(in_source_order(claims), snapshot), next=following
            )
        if around is not None:
            offset = max(0, sum(_start(each) < around for each in statements) - _CONTEXT_STATEMENTS)
        return Contents(
            source=sources[0],
            statements=list(map(statement_view, statements[offset : offset + _PER_PAGE])),
            previous=path(offset=max(0, offset - _PER_PAGE)) if offset else None,
            next=path(offset=offset + _PER_PAGE) if offset + _PER_PAGE < len(statements) else None,
        )


async def _statements_of(source_id: str, snapshot: Snapshot) -> list[Claim]:
    """One for each place at which the text says it."""
    document = await snapshot.entity(document_id(source_id))
    claims = await snapshot.claims_about([document.id], [STATEMENT]) if document else []
    placed = (
        claim.model_copy(update={"evidence": (item,)})
        for claim in claims
        for item in claim.evidence
        if item.source_id == source_id
    )
    return sorted(placed, key=_start)


def _start(statement: Claim) -> int:
    return statement.evidence[0].start or 0


async def _views(claims: Sequence[Claim], snapshot: Snapshot) -> list[ClaimView]:
    labels = await snapshot.labels(claims)
    return [claim_view(claim, snapshot.ontology, labels) for claim in claims]


async def _sources(claims: Sequence[Claim], snapshot: Snapshot) -> list[Source]:
    return sorted((await snapshot.sources(claims)).values(), key=lambda source: source.id)
