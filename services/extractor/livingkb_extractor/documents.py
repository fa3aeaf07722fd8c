"""A part of a document: the local rules first, then the LLM if there is one."""

import asyncio

from livingkb_contracts.sources import Prose
from livingkb_extractor.llm.asking import Asker, requests
from livingkb_extractor.llm.vetting import vet
from livingkb_extractor.notebook import Notebook
from livingkb_extractor.prose.models import Models
from livingkb_extractor.prose.reader import Reading
from livingkb_runtime.llm import configured_llm
from livingkb_runtime.settings import Settings
from livingkb_store.ledger import Ledger


async def read_claims(prose: Prose, notebook: Notebook, ledger: Ledger, settings: Settings) -> None:
    reading = await asyncio.to_thread(Reading, prose, notebook, Models(settings))
    if llm := configured_llm(settings):
        asker = Asker(llm, ledger, settings)
        for group in requests([paragraph for paragraph in reading.paragraphs if not paragraph.exhausted]):
            suggestions, tokens = await asker.suggestions(notebook.source.title, group, notebook.ontology)
            notebook.llm_tokens += tokens
            await asyncio.to_thread(vet, suggestions, group, reading)
    reading.write()
