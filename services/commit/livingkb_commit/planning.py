"""What only shows when a diff's parts are seen together, against one revision of the graph."""

from collections.abc import Mapping
from dataclasses import dataclass

from livingkb_commit.relinking import Relinking, Sighting, answered, sight
from livingkb_contracts.base import digest
from livingkb_contracts.claims import RESERVED, Claim, Entity
from livingkb_contracts.diffs import Conflict
from livingkb_contracts.findings import Link, LinkQuestion
from livingkb_contracts.messages import Proposed
from livingkb_contracts.ontology import Declaration, Ontology
from livingkb_knowledge.conflicts import clash
from livingkb_knowledge.entities import labels_of
from livingkb_knowledge.linking import by_id, resolved
from livingkb_knowledge.sentences import claim_view
from livingkb_store.ledger import Shelf
from livingkb_store.snapshot import Snapshot


@dataclass(frozen=True)
class Plan:
    links: dict[str, Link]
    # The links that differ from what the linker gave some part.
    corrections: dict[str, Link]
    declarations: list[Declaration]
    conflicts: list[Conflict]
    notes: list[str]

    @property
    def questions(self) -> list[LinkQuestion]:
        return [link.question for link in self.links.values() if link.question]


async def make_plan(
    parts: Shelf[Proposed], source_id: str, snapshot: Snapshot, answers: Mapping[str, str]
) -> Plan:
    """`answers` settle link questions, by id; the rest take their suggested answer."""
    sightings: dict[str, Sighting] = {}
    declarations: dict[str, Declaration] = {}
    ontology = snapshot.ontology
    async for part in parts:
        for declaration in part.findings.declarations:
            declarations[declaration.id] = _combined(declarations.get(declaration.id), declaration)
        ontology = ontology.with_declarations(part.findings.declarations)
        sight(part, sightings, ontology)
    links, notes = await Relinking(source_id, snapshot, ontology).links(sightings)
    links = answered(links, answers)
    conflicts: dict[str, Conflict] = {}
    if not all(link.new for link in links.values()):
        async for part in parts:
            conflicts |= {item.id: item for item in await _conflicts(part, links, snapshot, ontology)}
    return Plan(
        links=links,
        corrections={ref: link for ref, link in links.items() if sightings[ref].links != [link]},
        declarations=list(declarations.values()),
        conflicts=list(conflicts.values()),
        notes=notes,
    )


def _combined(first: Declaration | None, second: Declaration) -> Declaration:
    """Two parts may each need the same property, for different types."""
    if first is None:
        return second
    owners = [first.fields.get("of"), second.fields.get("of")]
    united = list(dict.fromkeys(name for of in owners if isinstance(of, list) for name in of))
    return first.model_copy(update={"fields": first.fields | {"of": united}}) if united else first


async def _conflicts(
    part: Proposed, links: dict[str, Link], snapshot: Snapshot, ontology: Ontology
) -> list[Conflict]:
    proposed = by_id(
        resolved(claim, links)
        for claim in part.findings.claims
        if claim.property not in RESERVED and not links[claim.subject].new
    )
    subjects, properties = ({getattr(c, name) for c in proposed.values()} for name in ("subject", "property"))
    rivals: dict[object, list[Claim]] = {}
    for stored in sorted(await snapshot.claims_about(subjects, properties), key=lambda claim: claim.id):
        # A dispute over a claim that is already stored was seen when the claim came in.
        proposed.pop(stored.id, None)
        if others := tuple(item for item in stored.evidence if item.source_id != part.source.id):
            rivals.setdefault(_topic(stored, ontology), []).append(
                stored.model_copy(update={"evidence": others})
            )
    pairs = [
        (claim, rival) for claim in proposed.values() for rival in rivals.get(_topic(claim, ontology), ())
    ]
    entities: dict[str, Entity] = {links[mention.id].id: mention for mention in part.findings.entities}
    entities |= await snapshot.entities_in(claim for pair in pairs for claim in pair)
    labels = labels_of(entities)
    return [
        Conflict(
            id=digest(claim.id, rival.id),
            reason=reason,
            proposed=claim_view(claim, ontology, labels),
            stored=claim_view(rival, ontology, labels),
        )
        for claim, rival in pairs
        if (reason := clash(claim, rival, ontology, entities))
    ]


def _topic(claim: Claim, ontology: Ontology) -> object:
    """Only claims on one topic can conflict."""
    return claim.subject, claim.property, None if ontology.properties[claim.property].one else claim.object
