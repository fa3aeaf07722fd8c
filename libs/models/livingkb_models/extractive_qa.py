"""Where a passage answers a question, if it does."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from livingkb_models.onnx_session import Encoder, Release

RELEASE = Release(
    "the answer finder",
    "deepset/roberta-base-squad2",
    "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4",
    (
        ("config.json", "64fa58495a722d57609c22f199824bfe98c19be068136a70c268214a08cb8060"),
        ("vocab.json", "06b4d46c8e752d410213d9548eb27a54db70fda0319b6271fb8d59dead5e1cab"),
        ("merges.txt", "1ce1664773c50f3e0cc8842619a93edc4624525b728b188a9e0be33b7726adc5"),
        ("model.safetensors", "ac5db66fdcfecb400345d09787b71009d60805ef9883451071669cf951b5e2c7"),
    ),
)
# RoBERTa numbers its positions from the one after its padding token's id.
_FIRST_POSITION = 2


@dataclass(frozen=True)
class AnswerSpan:
    """`margin` is its score less that of there being no answer, in logits."""

    text: str
    margin: float


class SpanFinder:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def is_unusual(self, word: str) -> bool:
        """Whether a word in small letters is rare, or more often has a capital: "vashi", "tom".

        The tokenizer knows: the commoner a spelling, the fewer its pieces and the lower their ids.
        """
        encode = self._encoder.tokenizer.encode
        small, capital = (encode(f" {each}", add_special_tokens=False).ids for each in (word, word.title()))
        return len(capital) <= len(small) if len(small) > 1 else len(capital) == 1 and capital < small

    def best_in(self, question: str, passage: str, ranges: Sequence[tuple[int, int]]) -> list[AnswerSpan]:
        """The best answer inside each range of the passage, which is read whole."""
        pair = self._encoder.tokenizer.encode(question, passage)
        ids = np.array(pair.ids)
        positions = np.arange(len(ids)) + _FIRST_POSITION
        scores = self._encoder.run({"ids": ids, "positions": positions, "types": np.zeros_like(ids)})
        offsets, in_passage = np.array(pair.offsets), np.array(pair.sequence_ids) == 1
        spans = []
        for start, end in ranges:
            tokens = np.flatnonzero(in_passage & (offsets[:, 0] >= start) & (offsets[:, 0] < end))
            if not len(tokens):
                spans.append(AnswerSpan("", -np.inf))
                continue
            opening, closing = scores[tokens].T
            last = (np.maximum.accumulate(opening) + closing).argmax()
            first = opening[: last + 1].argmax()
            text = passage[offsets[tokens[first], 0] : offsets[tokens[last], 1]]
            spans.append(AnswerSpan(text, float(opening[first] + closing[last] - scores[0].sum())))
        return spans


@cache
def load_span_finder(folder: Path | None = None, threads: int | None = None) -> SpanFinder:
    return SpanFinder(Encoder(RELEASE.fetch(folder), threads))
