"""The local models that prose is read with. Each is loaded, or downloaded, when it is first needed."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import TypeAdapter
from spacy.language import Language
from spacy.tokens import Doc

from livingkb_extractor.model_cache import Memo
from livingkb_models import ner, nli, spacy_pipeline
from livingkb_models.ner import Tagged
from livingkb_models.tracing import model_span
from livingkb_runtime.settings.model import Settings


class _Parse(NamedTuple):
    """All that the rules read of the parser's work, a word at a time."""

    tags: list[str]
    pos: list[str]
    lemmas: list[str]
    heads: list[int]
    deps: list[str]


_PARSE, _TAGS, _SCORE = TypeAdapter(_Parse), TypeAdapter(list[Tagged]), TypeAdapter(float)


@dataclass(frozen=True)
class Models:
    """No model is asked what the memo knows."""

    settings: Settings
    memo: Memo = field(default_factory=Memo)

    @property
    def english(self) -> Language:
        return spacy_pipeline.load_english(self.settings.models_dir)

    def parsing(self) -> AbstractContextManager[Language]:
        return spacy_pipeline.parsing(self.settings.models_dir)

    def parse(self, sentences: Sequence[list[str]]) -> list[Doc]:
        """Each sentence is given as its words. Parsing several at once is twice as fast."""
        vocab = self.english.vocab
        new = [words for words in sentences if not self.memo.has((spacy_pipeline.NAME, words))]
        docs = (Doc(vocab, words, sent_starts=[i == 0 for i in range(len(words))]) for words in new)
        if new:
            with model_span(spacy_pipeline.NAME):
                for words, doc in zip(new, self.english.pipe(docs, batch_size=32), strict=True):
                    self.memo.put((spacy_pipeline.NAME, words), _PARSE, _parse_of(doc))
        return [
            Doc(vocab, words, **self.memo.get((spacy_pipeline.NAME, words), _PARSE)._asdict())
            for words in sentences
        ]

    def tag_names(self, sentence: str) -> list[Tagged]:
        if not self.settings.name_finder:
            return []
        folder, threads = self.settings.models_dir, self.settings.model_threads
        question = (ner.RELEASE.revision, sentence)
        return self.memo.answer(question, _TAGS, lambda: ner.load_name_finder(folder, threads).tag(sentence))

    def entails(self, premise: str, hypothesis: str) -> float:
        """How surely the one bears out the other."""
        folder, threads = self.settings.models_dir, self.settings.model_threads
        question = (nli.RELEASE.revision, premise, hypothesis)
        return self.memo.answer(
            question,
            _SCORE,
            lambda: nli.load_entailment(nli.RELEASE, folder, threads).support(premise, hypothesis),
        )

    def support(self, premise: str, hypothesis: str) -> float | None:
        """As `entails`, but None if that check is switched off."""
        return self.entails(premise, hypothesis) if self.settings.entailment_check else None


def _parse_of(doc: Doc) -> _Parse:
    return _Parse(
        tags=[word.tag_ for word in doc],
        pos=[word.pos_ for word in doc],
        lemmas=[word.lemma_ for word in doc],
        heads=[word.head.i for word in doc],
        deps=[word.dep_ for word in doc],
    )
