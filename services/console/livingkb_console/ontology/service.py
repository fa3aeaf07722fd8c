"""Checking a change to the ontology, so that whoever makes it hears at once what is wrong."""

from collections.abc import Callable, Mapping

from livingkb_console.ontology.removals import check_removals
from livingkb_contracts.base import digest
from livingkb_contracts.diffs.parts import OntologyChange
from livingkb_contracts.diffs.sources import Origin
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import STATEMENT
from livingkb_contracts.limits import Limits
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.ontology.validation import check_ontology
from livingkb_documents.drafts import Draft
from livingkb_knowledge.names.normalize import exact_key, loose_key
from livingkb_knowledge.ontology.orphans import orphanings, refuse
from livingkb_store.graph.snapshot import Graph, Snapshot


async def draft_of_change(change: Ontology, graph: Graph, limits: Limits) -> Draft:
    snapshot = await graph.snapshot()
    change = await _curated(change.as_change_to(snapshot.ontology), snapshot, limits)
    declarations = list(change.declarations())
    if not declarations:
        raise InvalidInput("the ontology declares nothing")
    limits.check("max_part_items", len(declarations), "the ontology")
    await check_removals(change, snapshot)
    after = snapshot.ontology.with_declarations(declarations)
    check_ontology(after)
    refuse(await orphanings(snapshot, after))
    # Each change is a source of its own: declarations add up, and a later one withdraws none.
    revision = (await graph.reader.head()).ontology_revision
    origin = Origin(
        source_id=f"ontology:{digest(change.model_dump_json(), revision)}", title="Ontology change"
    )
    return Draft(origin, [OntologyChange(declarations=declarations)])


async def _curated(change: Ontology, snapshot: Snapshot, limits: Limits) -> Ontology:
    """The change, with each question and word spelled as the entry that it replaces is."""
    stored = snapshot.ontology
    for question in change.pins:
        limits.check("max_question_chars", len(question), "the pinned question")
    for word, meaning in change.synonyms.items():
        limits.check("max_label_chars", max(len(word), len(meaning or "")), "the synonym")
        if meaning and exact_key(word) == exact_key(meaning):
            raise InvalidInput(f'"{word}" cannot be a synonym of itself')
    pins = _respelled(change.pins, stored.pins, loose_key)
    # A pin that is only repeated may have outlived its statement.
    wanted = {target for question, target in pins.items() if target and target != stored.pins.get(question)}
    live = {claim.id for claim in await snapshot.claims(wanted) if claim.property == STATEMENT}
    if missing := sorted(wanted - live):
        raise InvalidInput(
            f'"{missing[0][:200]}" is not the id of an approved statement; `livingkb gaps` shows related ones'
        )
    synonyms = _respelled(change.synonyms, stored.synonyms, exact_key)
    return change.model_copy(update={"pins": pins, "synonyms": synonyms})


def _respelled(
    given: Mapping[str, str | None], stored: Mapping[str, str | None], key: Callable[[str], str]
) -> dict[str, str | None]:
    spellings = {key(name): name for name in stored}
    return {spellings.setdefault(key(name), " ".join(name.split())): value for name, value in given.items()}
