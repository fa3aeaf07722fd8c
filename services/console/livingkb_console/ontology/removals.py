"""Checking the `remove` section of an ontology change."""

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.ontology.model import Declaration, Ontology, QuestionTemplate, default_ontology
from livingkb_documents.drafts import listed
from livingkb_knowledge.cards.card import property_at
from livingkb_knowledge.render.ontology import NOUNS
from livingkb_store.graph.snapshot import Snapshot


async def check_removals(change: Ontology, snapshot: Snapshot) -> None:
    if change.remove is None:
        return
    stored, declarations = snapshot.ontology, list(change.declarations())
    after = stored.with_declarations(declarations)
    bundled = {item.id for item in default_ontology().declarations()}
    given = {item.id for item in declarations if not item.removed}
    # With what has been removed before, so that a file can be applied twice.
    ever = {item.id for item in await snapshot.reader.declarations(snapshot.revision)}
    users = _users(after, stored)
    for removal in change.remove.declarations():
        if removal.id in bundled:
            fault = "it is built in, and cards, questions and the readers of sources rely on it"
        elif removal.id in given:
            fault = "the same change declares it"
        elif removal.id not in ever:
            own = [
                i.name for i in stored.declarations() if i.section == removal.section and i.id not in bundled
            ]
            fault = "it is not declared" + (f"; yours are {listed(own)}" if own else "")
        elif removal.id in users:
            fault = f"it is still needed by {listed(users[removal.id])}; change or remove that too"
        else:
            continue
        raise InvalidInput(f"cannot remove {_called(removal)}: {fault}")


def _users(after: Ontology, stored: Ontology) -> dict[str, list[str]]:
    """By each declaration's id, those that refer to it."""
    users: dict[str, list[str]] = {}
    templates = {f"templates:{template.id}": template for template in after.templates}
    for item in after.declarations():
        for needed in item.needs() | _read_by(templates.get(item.id), stored):
            users.setdefault(needed, []).append(_called(item))
    return users


def _read_by(template: QuestionTemplate | None, ontology: Ontology) -> set[str]:
    paths = (path.replace("relations.", "slots.", 1) for path in template.field_paths) if template else ()
    return {f"properties:{name}" for path in paths if (name := property_at(path, ontology))}


def _called(declaration: Declaration) -> str:
    return f'the {NOUNS.get(declaration.section)} "{declaration.name[:200]}"'
