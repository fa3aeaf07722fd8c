"""A document, part after part: the local rules first, then the LLM if there is one.

The rules follow all of every version from the top, which is quick, so a pronoun always means whom it means
now. The slow work is the models', and for unchanged text `model_cache` has their answers.
"""

import asyncio
from dataclasses import dataclass

from livingkb_contracts.diffs.parts import Prose
from livingkb_contracts.errors import Unavailable
from livingkb_contracts.messages import Accepted
from livingkb_extractor.findings_builder import FindingsBuilder
from livingkb_extractor.llm.request import Asker
from livingkb_extractor.llm.select_paragraphs import Consultation
from livingkb_extractor.model_cache import Memo
from livingkb_extractor.prose.models import Models
from livingkb_extractor.prose.reader import ProseReader, ProseReading
from livingkb_models.llm import LLMOutage
from livingkb_runtime.llm import configured_llm
from livingkb_runtime.settings.model import Settings
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository

# Readers that wait for their next part: by diff, attempt, and the offset at which that part starts.
Bookmarks = dict[tuple[str, int, int], ProseReader]

_MOST_BOOKMARKS = 16


@dataclass(frozen=True)
class Documents:
    diff_repo: DiffRepository
    settings: Settings
    bookmarks: Bookmarks
    snapshot: Snapshot

    async def read_claims(self, message: Accepted, prose: Prose, builder: FindingsBuilder) -> None:
        record = await self.diff_repo.get(message.diff_id)
        place = (message.diff_id, message.attempt)
        reader = self.bookmarks.pop((*place, prose.start), None)
        reader = reader or await self._caught_up(record, message.part, builder)
        await self._read(prose, builder, reader)
        if message.part + 1 < record.parts:
            self.bookmarks[*place, prose.start + len(prose.text)] = reader
        if len(self.bookmarks) > _MOST_BOOKMARKS:
            del self.bookmarks[next(iter(self.bookmarks))]

    async def _caught_up(self, record: DiffRecord, part: int, builder: FindingsBuilder) -> ProseReader:
        """Parts come in order, so there are earlier ones to go over only after a restart or a redelivery."""
        source = builder.source
        models = Models(self.settings, await Memo.of(source, self.diff_repo.records))
        reader = await asyncio.to_thread(ProseReader, source.title, models)
        for number in range(part):
            earlier = (await self.diff_repo.source_parts(record.content_id).get(number)).content
            if isinstance(earlier, Prose):
                scrap = FindingsBuilder(source, builder.ontology)
                await self._read(earlier, scrap, reader)
                builder.llm_tokens += scrap.llm_tokens
        return reader

    async def _read(self, prose: Prose, builder: FindingsBuilder, reader: ProseReader) -> None:
        reading = await asyncio.to_thread(ProseReading, prose, builder, reader)
        try:
            if llm := configured_llm(self.settings, patient=True):
                await Consultation(Asker(llm, self.diff_repo, self.settings), reading).add_suggestions()
        except LLMOutage as outage:
            if self.settings.llm_wait_out_outages:
                raise Unavailable(str(outage)) from outage
            raise
        finally:
            await reader.models.memo.save(builder.source, self.diff_repo.records)
        await reading.settle_departures(self.snapshot)
        reading.write()
