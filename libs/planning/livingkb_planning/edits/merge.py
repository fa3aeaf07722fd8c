"""Making two entities one."""

from livingkb_contracts.diffs.edits import Merge
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.guardrails import submission_evidence
from livingkb_contracts.knowledge.claims import FORMER_ID, Claim, Entity, Source, Value
from livingkb_knowledge.resolution.apply_links import renamed
from livingkb_planning.edits.change_set import ChangeSet, Move
from livingkb_planning.edits.entity_references import editable, footprint
from livingkb_planning.past_rulings import declining
from livingkb_store.graph.snapshot import Snapshot


async def merge(edit: Merge, source: Source, snapshot: Snapshot) -> ChangeSet:
    lost, heir = await editable(edit.entity, snapshot), await editable(edit.into, snapshot)
    if lost.id == heir.id:
        return await ChangeSet.of([], [], ["The two are one entity already."])
    if lost.type_stated and heir.type_stated and not snapshot.ontology.related(lost.type, heir.type):
        raise InvalidInput(
            f'"{lost.id}" is of the type {lost.type} and "{heir.id}" of {heir.type}; '
            "correct the source that is wrong"
        )
    claims = await footprint(lost.id, snapshot)
    between = [claim for claim in claims if set(claim.entities) == {lost.id, heir.id}]
    former_id = Claim(
        subject=heir.id,
        property=FORMER_ID,
        object=Value(value=lost.id),
        evidence=(submission_evidence(source),),
    )
    moves = [Move(claim, None if claim in between else renamed(claim, lost.id, heir.id)) for claim in claims]
    rulings = [ruling for claim in between for ruling in declining(claim)]
    notes = _notes(lost, heir, related=bool(between))
    if not snapshot.ontology.related(lost.type, heir.type):
        notes.append(f"One seems to be of the type {lost.type}, and the other of {heir.type}.")
    return (await ChangeSet.of([Move(None, former_id), *moves], rulings, notes)).moving_names()


def _notes(lost: Entity, heir: Entity, *, related: bool) -> list[str]:
    notes = [
        f"“{lost.label}” ({lost.id}) becomes part of “{heir.label}” ({heir.id}), which both ids will mean."
    ]
    if lost.external_ids and heir.external_ids and set(lost.external_ids).isdisjoint(heir.external_ids):
        notes.append("Their external ids differ. The entity will have them all.")
    if related:
        notes.append("Claims that relate the one to the other are withdrawn.")
    return notes
