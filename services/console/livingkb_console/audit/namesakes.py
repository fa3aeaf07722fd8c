"""Entities that look like several of one name, as format 1 joined them, and the commands that part them."""

import asyncio
import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from livingkb_contracts.knowledge.claims import LABEL, PLACE_KIND, RESERVED, Claim, Entity, Evidence, Value
from livingkb_documents.tables.header_roles import is_transaction, numbered_noun
from livingkb_knowledge.resolution.identifiers import Marks, difference, marking_properties, marks_from
from livingkb_knowledge.resolution.places import place_kind
from livingkb_store.graph.candidate_search import surrounded
from livingkb_store.graph.snapshot import Snapshot

_ENTITIES_PER_READ = 500
_MOST_LISTED = 200
# An entity of more namesakes than this gets the rest listed once these are parted.
_MOST_PARTS = 20
_CELL = re.compile(r'(.*?(?:row|record|line) \d+) \(.*\), (?:column|field) "(.*)"(?:, item \d+)?', re.DOTALL)
# A source, and a row if it is a table.
_Origin = tuple[str, str]


@dataclass
class _Namesake:
    marks: Marks
    origins: set[_Origin]
    # How it differs from the first.
    reason: str | None = None


async def wrongly_joined(snapshot: Snapshot) -> list[str]:
    """A note for each. They break no promise: a reviewer approved them, and may have been right."""
    ontology, notes, after = snapshot.ontology, list[str](), ""
    labels = {name: ontology.label_of(name) for name in ontology.properties}
    ids = [
        name
        for name, label in labels.items()
        if numbered_noun(label) is not None and not is_transaction(label)
    ]
    while subjects := await snapshot.reader.subjects(after, _ENTITIES_PER_READ):
        claims = await snapshot.claims_about(subjects, {LABEL, *marking_properties(ontology, ids)})
        for entity, marks in await _marks_by_origin(claims, ids, snapshot):
            first, *others = _namesakes(marks, snapshot)
            if others:
                notes.append(
                    await _note(entity, first, others, snapshot) if len(notes) < _MOST_LISTED else ""
                )
        after = subjects[-1]
        await asyncio.sleep(0.001)
    unlisted = len(notes) - _MOST_LISTED
    more = [f"More entities that look wrongly joined, listed once these are parted: {unlisted:,}."]
    return notes[:_MOST_LISTED] + (more if unlisted > 0 else [])


async def _marks_by_origin(
    claims: list[Claim], ids: list[str], snapshot: Snapshot
) -> list[tuple[Entity, dict[_Origin, Marks]]]:
    """Of the entities that several origins say something telling of."""
    said: dict[str, dict[_Origin, list[Claim]]] = defaultdict(lambda: defaultdict(list))
    for claim in claims:
        for item in claim.evidence:
            if telling := _as_a_kind(claim, item) if claim.property == LABEL else claim:
                said[claim.subject][_origin(item)].append(telling)
    several = {key: origins for key, origins in sorted(said.items()) if len(origins) > 1}
    entities = await snapshot.entities_in(claim for claim in claims if claim.subject in several)
    marks = {
        (key, origin): marks_from(own, snapshot.ontology, entities, ids).get(key, {})
        for key, origins in several.items()
        for origin, own in origins.items()
    }
    placed = await surrounded(snapshot, marks)
    return [
        (entities[key], {origin: placed[key, origin] for origin in sorted(origins, key=_in_order)})
        for key, origins in several.items()
        if key in entities
    ]


def _as_a_kind(label: Claim, item: Evidence) -> Claim | None:
    """Format 1 kept the header that a name stood under only in its locator."""
    cell = _CELL.fullmatch(item.locator)
    kind = cell and place_kind(cell[2])
    return label.model_copy(update={"property": PLACE_KIND, "object": Value(value=kind)}) if kind else None


def _origin(item: Evidence) -> _Origin:
    cell = _CELL.fullmatch(item.locator)
    return item.source_id, cell[1] if cell else ""


def _in_order(origin: _Origin) -> tuple[str, int, str]:
    return origin[0], len(origin[1]), origin[1]


def _namesakes(marks: Mapping[_Origin, Marks], snapshot: Snapshot) -> list[_Namesake]:
    found: list[_Namesake] = []
    for origin, own in marks.items():
        reasons = [difference(own, each.marks, snapshot.ontology) for each in found]
        if None in reasons:
            same = found[reasons.index(None)]
            same.marks = {**own, **same.marks}
            same.origins.add(origin)
        elif len(found) <= _MOST_PARTS:
            found.append(_Namesake(own, {origin}, next(iter(reasons), None)))
    return found


async def _note(entity: Entity, first: _Namesake, others: list[_Namesake], snapshot: Snapshot) -> str:
    claims = [*await snapshot.claims_about([entity.id]), *await snapshot.claims_pointing_at(entity.id)]
    commands = [
        shlex.join(["livingkb", "split", entity.id, *options])
        for each in others
        if (
            options := list(
                _options(each, [other for other in (first, *others) if other is not each], claims)
            )
        )
    ]
    return (
        f"“{entity.label}” ({entity.id}) looks like {len(others) + 1} entities of one name: "
        f"{others[0].reason} elsewhere. To part them: {'; '.join(f'`{each}`' for each in commands)}"
    )


def _options(namesake: _Namesake, others: Iterable[_Namesake], claims: list[Claim]) -> Iterator[str]:
    """A source goes whole if it is about this namesake alone. Otherwise the claims of its rows go."""
    shared = {source_id for other in others for source_id, _ in other.origins}
    whole = {source_id for source_id, _ in namesake.origins} - shared
    for source_id in sorted(whole):
        yield from ("--source", source_id)
    for claim in sorted(claims, key=lambda claim: claim.id):
        is_own = all(_origin(item) in namesake.origins for item in claim.evidence)
        if is_own and claim.property not in RESERVED and not whole.issuperset(claim.sources):
            yield from ("--claim", claim.id)
