"""What the models have made of a source's text, kept so that its later versions need not ask again.

An answer is filed under all that the model was given, and under nothing else, such as a place in the text.
So it holds wherever the text moves, and is never found for text that has changed.
"""

import zlib
from collections.abc import Callable, Sequence
from typing import Self, TypeVar

from pydantic import TypeAdapter

from livingkb_contracts.base import Model, digest
from livingkb_contracts.knowledge.claims import Source
from livingkb_store.records.blobs import BlobList
from livingkb_store.records.port import Records
from livingkb_store.records.tombstones import readings_of

T = TypeVar("T")
Question = Sequence[object]

_PAGES_PER_READ = 50


class Answers(Model):
    """What was new in one part of one version: each answer as JSON, by its question's digest."""

    version: int
    answers: dict[str, str]


class Memo:
    def __init__(self) -> None:
        self._answers: dict[str, str] = {}
        self._unsaved: dict[str, str] = {}
        self._inherited: set[str] = set()
        # How many of the answers given so far came from no earlier version. A redelivery counts alike.
        self.fresh = 0

    @classmethod
    async def of(cls, source: Source, records: Records) -> Self:
        memo, after = cls(), ("", -1)
        while pages := await records.pages(readings_of(source.id), after, limit=_PAGES_PER_READ):
            for page in pages:
                kept = Answers.model_validate_json(zlib.decompress(page.body))
                memo._answers |= kept.answers
                memo._inherited.update(kept.answers if kept.version < source.version else ())
            after = pages[-1].shelf, pages[-1].number
        return memo

    async def save(self, source: Source, records: Records) -> None:
        if self._unsaved:
            # Named for its content, so that two extractors never want the same page for different answers.
            name = readings_of(source.id, source.version) + digest(list(self._unsaved))
            shelf = BlobList(records, Answers, name)
            await shelf.put(0, Answers(version=source.version, answers=self._unsaved))
            self._unsaved = {}

    def has(self, question: Question) -> bool:
        return digest(*question) in self._answers

    def get(self, question: Question, shape: TypeAdapter[T]) -> T:
        key = digest(*question)
        self.fresh += key not in self._inherited
        return shape.validate_json(self._answers[key])

    def put(self, question: Question, shape: TypeAdapter[T], answer: T) -> None:
        key = digest(*question)
        self._answers[key] = self._unsaved[key] = shape.dump_json(answer).decode()

    def answer(self, question: Question, shape: TypeAdapter[T], ask: Callable[[], T]) -> T:
        if not self.has(question):
            self.put(question, shape, ask())
        return self.get(question, shape)
