"""A document, part after part: the local rules first, then the LLM if there is one.

The rules follow all of every version from the top, which is quick, so a pronoun always means whom it means
now. The slow work is the models', and for unchanged text the `memo` has their answers.
"""

import asyncio
from dataclasses import dataclass

from livingkb_contracts.errors import Unavailable
from livingkb_contracts.messages import Accepted
from livingkb_contracts.parts import Prose
from livingkb_extractor.llm.asking import Asker
from livingkb_extractor.llm.consulting import Consultation
from livingkb_extractor.memo import Memo
from livingkb_extractor.notebook import Notebook
from livingkb_extractor.prose.models import Models
from livingkb_extractor.prose.reader import Reader, Reading
from livingkb_models.llm import LLMOutage
from livingkb_runtime.llm import configured_llm
from livingkb_runtime.settings import Settings
from livingkb_store.ledger import Ledger
from livingkb_store.records import DiffRecord
from livingkb_store.snapshot import Snapshot

# Readers that wait for their next part: by diff, attempt, and the offset at which that part starts.
Bookmarks = dict[tuple[str, int, int], Reader]

_MOST_BOOKMARKS = 16


@dataclass(frozen=True)
class Documents:
    ledger: Ledger
    settings: Settings
    bookmarks: Bookmarks
    snapshot: Snapshot

    async def read_claims(self, message: Accepted, prose: Prose, notebook: Notebook) -> None:
        record = await self.ledger.get(message.diff_id)
        place = (message.diff_id, message.attempt)
        reader = self.bookmarks.pop((*place, prose.start), None)
        reader = reader or await self._caught_up(record, message.part, notebook)
        await self._read(prose, notebook, reader)
        if message.part + 1 < record.parts:
            self.bookmarks[*place, prose.start + len(prose.text)] = reader
        if len(self.bookmarks) > _MOST_BOOKMARKS:
            del self.bookmarks[next(iter(self.bookmarks))]

    async def _caught_up(self, record: DiffRecord, part: int, notebook: Notebook) -> Reader:
        """Parts come in order, so there are earlier ones to go over only after a restart or a redelivery."""
        source = notebook.source
        models = Models(self.settings, await Memo.of(source, self.ledger.records))
        reader = await asyncio.to_thread(Reader, source.title, models)
        for number in range(part):
            earlier = (await self.ledger.source_parts(record.content_id).get(number)).content
            if isinstance(earlier, Prose):
                scrap = Notebook(source, notebook.ontology)
                await self._read(earlier, scrap, reader)
                notebook.llm_tokens += scrap.llm_tokens
        return reader

    async def _read(self, prose: Prose, notebook: Notebook, reader: Reader) -> None:
        reading = await asyncio.to_thread(Reading, prose, notebook, reader)
        try:
            if llm := configured_llm(self.settings):
                await Consultation(Asker(llm, self.ledger, self.settings), reading).add_suggestions()
        except LLMOutage as outage:
            if self.settings.llm_wait_out_outages:
                raise Unavailable(str(outage)) from outage
            raise
        finally:
            await reader.models.memo.save(notebook.source, self.ledger.records)
        await reading.settle_departures(self.snapshot)
        reading.write()
