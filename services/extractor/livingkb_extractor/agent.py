"""kb.accepted in, kb.extracted out. Each kind of content has its own reader."""

import asyncio
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING

from livingkb_contracts.findings import Findings
from livingkb_contracts.guardrails import validate_extractor_output
from livingkb_contracts.messages import Accepted, Extracted
from livingkb_contracts.parts import Cards, Content, Editing, Facts, OntologyChange, Prose, Rows
from livingkb_extractor.cards import read_cards
from livingkb_extractor.facts import read_facts
from livingkb_extractor.notebook import Notebook
from livingkb_extractor.statements import note_statements
from livingkb_extractor.tables import read_rows
from livingkb_knowledge.cards import property_at
from livingkb_runtime.settings import Settings
from livingkb_store.ledger import Ledger
from livingkb_store.snapshot import Graph

if TYPE_CHECKING:
    from livingkb_extractor.documents import Bookmarks


@dataclass(frozen=True)
class Extractor:
    graph: Graph
    ledger: Ledger
    settings: Settings
    _bookmarks: "Bookmarks" = field(default_factory=dict, init=False)

    async def __call__(self, message: Accepted) -> list[Extracted]:
        content = message.content
        if isinstance(content, Editing):
            return [Extracted(**message.address(), findings=Findings(edit=content.edit))]
        snapshot = await self.graph.snapshot()
        notebook = Notebook(message.source, snapshot.ontology)
        if isinstance(content, Prose) and not content.statements_only:
            if not await self._is_awaited(message):
                return []
            # spaCy takes seconds to import.
            module = await asyncio.to_thread(import_module, "livingkb_extractor.documents")
            documents = module.Documents(self.ledger, self.settings, self._bookmarks, snapshot)
            await documents.read_claims(message, content, notebook)
        # In a thread: long work would otherwise stop the heartbeats that keep a Kafka partition ours.
        findings = await asyncio.to_thread(self._extract, content, notebook)
        return [Extracted(**message.address(), findings=findings)]

    async def _is_awaited(self, message: Accepted) -> bool:
        """Commit would ignore a part of a diff that has failed or moved on, and prose is slow to read."""
        record = await self.ledger.records.get(message.diff_id)
        return record is not None and (record.status, record.attempt) == ("received", message.attempt)

    def _extract(self, content: Content, notebook: Notebook) -> Findings:
        match content:
            case Prose():
                note_statements(content, notebook)
            case Rows():
                read_rows(content, notebook)
            case Facts():
                read_facts(content, notebook)
            case Cards():
                read_cards(content, notebook)
            case OntologyChange():
                _read_declarations(content, notebook)
        return validate_extractor_output(
            notebook.findings(),
            content,
            notebook.source,
            self.settings,
            require_provenance=self.settings.require_claim_provenance,
        )


def _read_declarations(change: OntologyChange, notebook: Notebook) -> None:
    for declaration in change.declarations:
        notebook.declare(declaration)
    changed = {declaration.name for declaration in change.declarations if declaration.section == "templates"}
    for template in notebook.ontology.templates:
        unknown = [path for path in template.field_paths if not property_at(path, notebook.ontology)]
        if template.id in changed and unknown:
            notebook.note(
                f'The template "{template.id}" reads {", ".join(unknown)}, which no property fills.'
            )
