"""What only shows when a diff's parts are seen together, against one revision of the graph."""

from collections.abc import Container, Mapping, Set
from dataclasses import dataclass

from livingkb_contracts.diffs.findings import Link
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.ontology.model import Declaration, Ontology
from livingkb_contracts.ontology.validation import check_ontology
from livingkb_knowledge.ontology.orphans import refuse
from livingkb_knowledge.render.ontology import kept_declarations
from livingkb_planning.edits import work_for
from livingkb_planning.edits.change_set import ChangeSet
from livingkb_planning.linking.cross_part_mentions import CrossPartMentions
from livingkb_planning.linking.resolve import DiffResolver, answered
from livingkb_planning.ontology_impact.effects import effects_of
from livingkb_planning.past_rulings import PastRulings, past_rulings_for
from livingkb_planning.preview.closing_evidence import ClosingEvidence
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.port import DiffRecord


@dataclass(frozen=True)
class Plan:
    source_id: str
    # The stored one, with the diff's own declarations.
    ontology: Ontology
    # A ref that is not here keeps the link that its part has.
    links: dict[str, Link]
    # The links that differ from what the linker gave some part.
    corrections: dict[str, Link]
    past_rulings: PastRulings
    declarations: list[Declaration]
    work: ChangeSet | None
    notes: list[str]


async def make_plan(
    record: DiffRecord,
    diff_repo: DiffRepository,
    snapshot: Snapshot,
    answers: Mapping[str, str],
    excluded: Set[str] = frozenset(),
    kept_refs: Container[str] = (),
) -> Plan:
    """`answers` are a decision's `resolutions`. A link question without one takes its suggested answer."""
    source, parts = record.known_source, diff_repo.parts(record)
    cross_part = await CrossPartMentions.among(parts, record.parts, snapshot)
    relinking = DiffResolver(source, snapshot, cross_part, kept_refs, answers)
    declarations: dict[str, Declaration] = {}
    work = None
    async for part in parts:
        if record.kind == "addition" and part.findings.quarantined:
            # A correction would otherwise take the old value away and give none.
            raise InvalidInput(f"the fact cannot be stored: {part.findings.quarantined[0].reason}")
        for declaration in part.findings.declarations:
            declarations[declaration.id] = _combined(declarations.get(declaration.id), declaration)
        await relinking.add(part)
        if part.findings.edit:
            work = await work_for(part.findings.edit, source, excluded, snapshot, diff_repo)
    links = answered(await relinking.finish(), answers)
    past_rulings = await past_rulings_for(record, parts, links, snapshot)
    return Plan(
        source_id=source.id,
        ontology=relinking.ontology,
        links=links,
        corrections={ref: link for ref, link in links.items() if relinking.given[ref] != [link]},
        past_rulings=past_rulings,
        declarations=kept_declarations(list(declarations.values()), past_rulings.left_out),
        work=work,
        notes=relinking.notes,
    )


def _combined(first: Declaration | None, second: Declaration) -> Declaration:
    """Two parts may each need the same property, for different types."""
    if first is None:
        return second
    owners = [first.fields.get("of"), second.fields.get("of")]
    united = list(dict.fromkeys(name for of in owners if isinstance(of, list) for name in of))
    return first.model_copy(update={"fields": first.fields | {"of": united}}) if united else first


async def effects_if_sound(declarations: list[Declaration], source_id: str, snapshot: Snapshot) -> list[str]:
    """Notes on what the declarations do to stored claims. Raises if they would orphan any."""
    after = snapshot.ontology.with_declarations(declarations)
    check_ontology(after)
    effects = await effects_of(after, snapshot, ClosingEvidence(source_id))
    refuse(effects.orphanings)
    return effects.notes
