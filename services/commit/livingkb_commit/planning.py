"""What only shows when a diff's parts are seen together, against one revision of the graph."""

from collections.abc import Container, Mapping, Set
from dataclasses import dataclass

from livingkb_commit.editing import work_for
from livingkb_commit.editing.work import Work
from livingkb_commit.leaving import Leaving
from livingkb_commit.ontology_effects import effects_of
from livingkb_commit.precedent import Precedent, precedent_for
from livingkb_commit.relinking import Relinking, answered
from livingkb_commit.tangles import Tangles
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.findings import Link
from livingkb_contracts.ontology import Declaration, Ontology
from livingkb_contracts.ontology_checks import check_ontology
from livingkb_knowledge.declarations import kept_declarations
from livingkb_knowledge.orphans import refuse
from livingkb_store.ledger import Ledger
from livingkb_store.records import DiffRecord
from livingkb_store.snapshot import Snapshot


@dataclass(frozen=True)
class Plan:
    source_id: str
    # The stored one, with the diff's own declarations.
    ontology: Ontology
    # A ref that is not here keeps the link that its part has.
    links: dict[str, Link]
    # The links that differ from what the linker gave some part.
    corrections: dict[str, Link]
    precedent: Precedent
    declarations: list[Declaration]
    work: Work | None
    notes: list[str]


async def make_plan(
    record: DiffRecord,
    ledger: Ledger,
    snapshot: Snapshot,
    answers: Mapping[str, str],
    excluded: Set[str] = frozenset(),
    kept_refs: Container[str] = (),
) -> Plan:
    """`answers` are a decision's `resolutions`. A link question without one takes its suggested answer."""
    source, parts = record.known_source, ledger.parts(record)
    tangles = await Tangles.among(parts, record.parts, snapshot)
    relinking = Relinking(source, snapshot, tangles, kept_refs, answers)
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
            work = await work_for(part.findings.edit, source, excluded, snapshot, ledger)
    links = answered(await relinking.finish(), answers)
    precedent = await precedent_for(record, parts, links, snapshot)
    return Plan(
        source_id=source.id,
        ontology=relinking.ontology,
        links=links,
        corrections={ref: link for ref, link in links.items() if relinking.given[ref] != [link]},
        precedent=precedent,
        declarations=kept_declarations(list(declarations.values()), precedent.left_out),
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
    effects = await effects_of(after, snapshot, Leaving(source_id))
    refuse(effects.orphanings)
    return effects.notes
