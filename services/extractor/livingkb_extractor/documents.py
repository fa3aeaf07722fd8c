"""A part of a document: the local rules first, then the LLM if there is one."""

import asyncio

from livingkb_contracts.sources import Prose
from livingkb_extractor.llm.asking import Asker, requests
from livingkb_extractor.llm.vetting import vet
from livingkb_extractor.notebook import Notebook
from livingkb_extractor.prose.models import Models
from livingkb_extractor.prose.reader import Reading
from livingkb_models.llm import LLM
from livingkb_runtime.settings import Settings
from livingkb_store.ledger import Ledger


async def read_claims(prose: Prose, notebook: Notebook, ledger: Ledger, settings: Settings) -> None:
    reading = await asyncio.to_thread(Reading, prose, notebook, Models(settings))
    if llm := _configured_llm(settings):
        asker = Asker(llm, ledger, settings)
        for group in requests([paragraph for paragraph in reading.paragraphs if not paragraph.exhausted]):
            suggestions, tokens = await asker.suggestions(notebook.source.title, group, notebook.ontology)
            notebook.llm_tokens += tokens
            await asyncio.to_thread(vet, suggestions, group, reading)
    reading.write()


def _configured_llm(settings: Settings) -> LLM | None:
    if not (settings.llm_url and settings.llm_model):
        return None
    return LLM(
        url=str(settings.llm_url),
        model=settings.llm_model,
        api_key=settings.llm_api_key.get_secret_value() if settings.llm_api_key else None,
        timeout=settings.llm_timeout,
        retries=settings.llm_retries,
        max_tokens=settings.llm_max_tokens,
    )
