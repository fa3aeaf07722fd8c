"""Hand edits: the names in a request become ids here, and the edit becomes a source of its own."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from livingkb_console.audiences import for_the_widest_audience
from livingkb_console.edits.entity_lookup import entity_meant
from livingkb_contracts.admin.audiences import holding
from livingkb_contracts.base import digest
from livingkb_contracts.diffs.edit_requests import (
    AddRequest,
    CorrectRequest,
    EditRequest,
    MergeRequest,
    PurgeRequest,
    RetractRequest,
    SplitRequest,
    UndoRequest,
)
from livingkb_contracts.diffs.edits import ClaimRetraction, Edit, Merge, Split, Undo
from livingkb_contracts.diffs.parts import Content, Editing, written
from livingkb_contracts.diffs.review import Kind, Receipt
from livingkb_contracts.diffs.sources import Fact, Origin
from livingkb_contracts.errors import InvalidInput, NotFound
from livingkb_contracts.knowledge.claims import RESERVED, Claim
from livingkb_contracts.limits import Limits
from livingkb_contracts.ontology.model import LITERAL_KINDS
from livingkb_documents.drafts import Draft, retraction_of
from livingkb_documents.readers.facts import fact_parts
from livingkb_intake.audiences import audience_after, own_to
from livingkb_intake.submit import Cover, take_in
from livingkb_knowledge.decisions.corrections import literal_for
from livingkb_knowledge.values.literals import read_value
from livingkb_store.graph.snapshot import Graph, Snapshot
from livingkb_store.records.diffs import DiffRepository

ADDED_BY_HAND = "Added by hand"
_TITLE_CHARS = 200


@dataclass(frozen=True)
class Editor:
    graph: Graph
    diff_repo: DiffRepository
    limits: Limits
    actor: str
    # That of the edit in hand.
    audience: str | None = None

    def acting_as(self, actor: str) -> Self:
        return replace(self, actor=actor)

    async def propose(self, request: EditRequest) -> Receipt:
        """An edit that names what only one audience sees is for that audience."""
        if isinstance(request, UndoRequest | PurgeRequest):
            return await self._edit(request)
        if isinstance(request, AddRequest) and request.audience:
            audience = audience_after(request.audience, "", None)
            with holding([audience] if audience else []):
                return await replace(self, audience=audience)._edit(request)
        known = await _known_ends(request, self.graph)

        async def attempt(audience: str | None) -> Receipt:
            if await _known_ends(request, self.graph) != known:
                raise NotFound("no one audience sees all that the edit names; give a fact an audience")
            return await replace(self, audience=audience)._edit(request)

        return await for_the_widest_audience(attempt, self.graph)

    async def _edit(self, request: EditRequest) -> Receipt:
        edits: dict[type[EditRequest], Callable[[Any], Awaitable[Receipt]]] = {
            AddRequest: self.add,
            CorrectRequest: self.correct,
            RetractRequest: self.retract_claims,
            MergeRequest: self.merge,
            SplitRequest: self.split,
            UndoRequest: self.undo,
            PurgeRequest: self.purge,
        }
        return await edits[type(request)](request)

    async def add(self, request: AddRequest, corrected: Claim | None = None) -> Receipt:
        snapshot = await self.graph.snapshot()
        fact = await _with_entities(request.fact, snapshot)
        parts: list[Content] = list(fact_parts([("fact 1", fact)], self.limits))
        source_id = (
            f"added:{own_to(self.audience, digest(fact.model_dump(mode='json', exclude_defaults=True)))}"
        )
        if corrected:
            place = {"record": corrected.record, "repeat": await _free_repeat(fact, corrected, snapshot)}
            parts = [part.model_copy(update=place) for part in parts]
        if request.replaces:
            parts.append(Editing(edit=_retraction(await self._stored(request.replaces, snapshot))))
        # The same fact again is the same source, unless that has been overruled since.
        if request.replaces or await snapshot.reader.rulings(source_id, snapshot.revision):
            source_id = f"added:{digest(source_id, request.replaces, snapshot.revision)}"
        draft = Draft(Origin(source_id=source_id, title=ADDED_BY_HAND, audience=self.audience), parts)
        return await self._submit(draft, "addition", request.reason)

    async def correct(self, request: CorrectRequest) -> Receipt:
        snapshot = await self.graph.snapshot()
        (claim,) = await self._stored([request.claim_id], snapshot)
        if claim.property in RESERVED:
            raise InvalidInput(
                "a name or a statement is corrected in its source: edit that and ingest it again; "
                "`livingkb add` can give an entity an alias"
            )
        literal_for(written(request.object), claim, snapshot.ontology)
        fact = Fact(
            subject=(await snapshot.labels([claim])).get(claim.subject, claim.subject),
            subject_entity=claim.subject,
            object=request.object,
            property=claim.property,
            negated=claim.negated,
            valid_from=claim.valid_from,
            valid_to=claim.valid_to,
        )
        return await self.add(AddRequest(fact=fact, replaces=[claim.id], reason=request.reason), claim)

    async def retract_claims(self, request: RetractRequest) -> Receipt:
        snapshot = await self.graph.snapshot()
        claims = await self._stored(request.claim_ids, snapshot, request.source_id)
        edit = _retraction(claims, every_source=request.source_id is None)
        return await self._submit_edit(edit, "Retraction of claims", request.reason, snapshot)

    async def merge(self, request: MergeRequest) -> Receipt:
        snapshot = await self.graph.snapshot()
        entity, into = [await entity_meant(name, snapshot) for name in (request.entity, request.into)]
        if entity.id == into.id:
            raise InvalidInput(f'"{request.entity}" and "{request.into}" are one entity already: {into.id}')
        if self.audience:
            await self._check_no_id_is_shown(entity.id, into.id)
        edit = Merge(entity=entity.id, into=into.id)
        return await self._submit_edit(edit, f"Merge of {entity.id} into {into.id}", request.reason, snapshot)

    async def _check_no_id_is_shown(self, lost: str, heir: str) -> None:
        """The open claims of the one would move to the other's id, which spells a restricted name."""
        public = await self.graph.snapshot_within(())
        if await public.entity(lost) and not await public.entity(heir):
            raise InvalidInput(
                f'everyone sees "{lost}", and would then see the id "{heir}", which only an audience knows; '
                "merge them the other way round"
            )

    async def split(self, request: SplitRequest) -> Receipt:
        snapshot = await self.graph.snapshot()
        self.limits.check("max_part_items", len(request.sources) + len(request.claim_ids), "the split")
        entity = await entity_meant(request.entity, snapshot)
        edit = Split(entity=entity.id, sources=request.sources, claim_ids=request.claim_ids)
        return await self._submit_edit(edit, f"Split of {entity.id}", request.reason, snapshot)

    async def undo(self, request: UndoRequest) -> Receipt:
        target = await self.diff_repo.get(request.diff_id)
        target.check_undoable()
        edit, snapshot = Undo(diff_id=request.diff_id), await self.graph.snapshot()
        needs = sorted(
            filter(None, {*target.audiences, await self.graph.audience_of(target.known_source.id)})
        )
        editor = replace(self, audience=target.known_source.audience or next(iter(needs), None))
        return await editor._submit_edit(edit, f"Undo of {request.diff_id}", request.reason, snapshot, needs)

    async def purge(self, request: PurgeRequest) -> Receipt:
        first = await self.diff_repo.records.version(request.source_id, 1)
        if first is None:
            raise NotFound(f'there is no source "{request.source_id[:200]}"')
        if first.kind not in ("source", "addition", "retraction"):
            raise InvalidInput(
                f"that is a change of the kind {first.kind}, and only a source or an added fact is purged; "
                f"`livingkb undo {first.diff_id}` takes it back"
            )
        draft = retraction_of(request.source_id)
        return await self._submit(draft, "purge", request.reason)

    async def _submit_edit(
        self, edit: Edit, title: str, reason: str | None, snapshot: Snapshot, needs: Sequence[str] = ()
    ) -> Receipt:
        # With the revision: the same request is the same diff only while the KB stands still.
        source_id = f"edit:{own_to(self.audience, digest(edit.model_dump(mode='json'), snapshot.revision))}"
        draft = Draft(
            Origin(source_id=source_id, title=title[:_TITLE_CHARS], audience=self.audience),
            [Editing(edit=edit)],
        )
        return await take_in(draft, self.diff_repo, Cover(edit.kind, self.actor, reason, also_needs=needs))

    async def _submit(self, draft: Draft, kind: Kind, reason: str | None) -> Receipt:
        return await take_in(draft, self.diff_repo, Cover(kind, self.actor, reason))

    async def _stored(
        self, ids: Collection[str], snapshot: Snapshot, source_id: str | None = None
    ) -> list[Claim]:
        self.limits.check("max_part_items", len(ids), "the list of claims")
        claims = await snapshot.claims(ids, source_id)
        if missing := sorted(set(ids) - {claim.id for claim in claims}):
            where = f'the source "{source_id[:200]}" makes' if source_id else "there is"
            raise NotFound(
                f'{where} no claim with the id "{missing[0][:200]}"; `livingkb query NAME` shows ids'
            )
        return claims


async def _known_ends(request: EditRequest, graph: Graph) -> list[bool]:
    """Of a fact that is added: whether the KB knows its subject, its object and its property.

    Of a split: whether it knows each source and each claim.
    """
    if isinstance(request, SplitRequest):
        return await _known_in_split(request, await graph.snapshot())
    if not isinstance(request, AddRequest):
        return []
    snapshot, fact = await graph.snapshot(), request.fact
    names = [str(fact.subject), str(fact.object)]
    named = await snapshot.named(names)
    ends = [name in named or await snapshot.entity(name) is not None for name in names]
    return [*ends, fact.property in snapshot.ontology.properties]


async def _known_in_split(request: SplitRequest, snapshot: Snapshot) -> list[bool]:
    sources = {each.id for each in await snapshot.reader.sources(request.sources, snapshot.revision)}
    claims = {each.id for each in await snapshot.claims(request.claim_ids)}
    return [*(key in sources for key in request.sources), *(key in claims for key in request.claim_ids)]


async def _free_repeat(fact: Fact, corrected: Claim, snapshot: Snapshot) -> int:
    """A value in a list of figures may be corrected to one that the list has already, and still counts."""
    if corrected.object.kind != "quantity" or snapshot.ontology.properties[corrected.property].one:
        return 0
    value = read_value(written(fact.object), "quantity")
    others = await snapshot.claims_about([corrected.subject], [corrected.property])
    equal = (c for c in others if c.id != corrected.id and (c.object, c.record) == (value, corrected.record))
    return max((claim.repeat + 1 for claim in equal), default=0)


def _retraction(claims: Sequence[Claim], *, every_source: bool = True) -> ClaimRetraction:
    sources = {source_id for claim in claims for source_id in claim.sources}
    return ClaimRetraction(
        claim_ids=sorted(claim.id for claim in claims), sources=sorted(sources), every_source=every_source
    )


async def _with_entities(fact: Fact, snapshot: Snapshot) -> Fact:
    """People type an id where a name is not enough."""
    declared = snapshot.ontology.properties.get(fact.property)
    ends = ["subject", "object"] if declared and declared.value not in LITERAL_KINDS else ["subject"]
    fields: dict[str, str] = {}
    for end in ends:
        typed, chosen = str(getattr(fact, end)), getattr(fact, f"{end}_entity")
        entity = await snapshot.entity(chosen or typed)
        if chosen and entity is None:
            raise NotFound(f'there is no entity with the id "{chosen[:200]}"')
        if entity and not chosen and typed not in entity.labels:
            fields |= {end: entity.label, f"{end}_entity": entity.id}
    return fact.model_copy(update=fields)
