"""Which paragraphs the LLM is asked about: those that are new, or whose context is."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pydantic import TypeAdapter

from livingkb_contracts.diffs.findings import Suggestion
from livingkb_extractor.llm.request import Asker, requests
from livingkb_extractor.llm.validate import holds, quoting, vet
from livingkb_extractor.model_cache import Question
from livingkb_extractor.prose.paragraphs import Paragraph
from livingkb_extractor.prose.reader import ProseReading

_SUGGESTIONS = TypeAdapter(list[Suggestion])


@dataclass
class Consultation:
    asker: Asker
    reading: ProseReading

    async def add_suggestions(self) -> None:
        paragraphs = [paragraph for paragraph in self.reading.paragraphs if not paragraph.exhausted]
        for group in requests([paragraph for paragraph in paragraphs if not self._answered(paragraph)]):
            await self._ask(group)
        await asyncio.to_thread(self._vet, paragraphs)

    async def _ask(self, group: Sequence[Paragraph]) -> None:
        builder, memo = self.reading.builder, self.reading.models.memo
        shown = list(dict.fromkeys(each for paragraph in group for each in (*paragraph.leans_on, paragraph)))
        suggestions, tokens = await self.asker.suggestions(builder.source, shown, builder.ontology)
        builder.llm_tokens += tokens
        # One that quotes nothing goes to the first paragraph, to be quarantined there.
        owners = [quoting(each.quote, [*group, *shown]) or group[0] for each in suggestions]
        for paragraph in group:
            own = [each for each, owner in zip(suggestions, owners, strict=True) if owner is paragraph]
            narrow, wide = self._questions(paragraph)
            if not self._answered(paragraph):  # Its twin may have come first.
                memo.put(wide if self._borrows(own, paragraph) else narrow, _SUGGESTIONS, own)

    def _vet(self, paragraphs: Sequence[Paragraph]) -> None:
        """Kept suggestions too are held against the text as it is now."""
        for paragraph in paragraphs:
            with self.reading.about(paragraph):
                kept = self.reading.models.memo.get(self._answered(paragraph), _SUGGESTIONS)
                vet(kept, paragraph, self.reading)

    def _answered(self, paragraph: Paragraph) -> Question:
        return next(filter(self.reading.models.memo.has, self._questions(paragraph)), ())

    def _questions(self, paragraph: Paragraph) -> tuple[Question, Question]:
        """What its suggestions depend on: as a rule, and if the LLM took a name from further away."""
        narrow = (self._terms, self._context(paragraph))
        return narrow, (*narrow, paragraph.preceding)

    def _borrows(self, suggestions: Sequence[Suggestion], paragraph: Paragraph) -> bool:
        context = " ".join(self._context(paragraph))
        return not all(holds(context, each.subject) for each in suggestions)

    def _context(self, paragraph: Paragraph) -> list[str]:
        title, leaned_on = self.reading.builder.source.title or "", paragraph.leans_on
        texts = (text for each in (*leaned_on, paragraph) for text in (*each.meant, each.text))
        return [title, *paragraph.headings, *texts]

    @cached_property
    def _terms(self) -> str:
        return self.asker.terms(self.reading.builder.ontology)
