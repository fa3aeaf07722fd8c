"""Finding the names of people, organisations and places in a sentence."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from livingkb_models.onnx_session import Encoder, Release

RELEASE = Release(
    "the name finder",
    "dslim/distilbert-NER",
    "dfa2838a127384aabb82ed7719e16dab84c42a2a",
    (
        ("config.json", "50c882556c3e52ce6112a5685c260030118f7a278261f4f3f0020dd9cf533957"),
        ("tokenizer.json", "cb26b43c98e8266ae3e99c2a583cf8315d73b33a17e6b20b4df7ff1f22392d34"),
        ("model.safetensors", "235ecd699f650ca36513b122d11ce5a80339be1388f06c33c2278368b99914e1"),
    ),
)


@dataclass(frozen=True)
class Tagged:
    """A word of a name. `label` is PER, ORG, LOC or MISC."""

    start: int
    end: int
    label: str
    opens: bool


class NameFinder:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def tag(self, sentence: str) -> list[Tagged]:
        encoding = self._encoder.tokenizer.encode(sentence)
        scores = self._encoder.run({"ids": np.array(encoding.ids), "positions": np.arange(len(encoding.ids))})
        # A word takes the label of its first piece: the model was trained on no other.
        labels: dict[int, str] = {}
        for word, best in zip(encoding.word_ids, scores.argmax(axis=1), strict=True):
            if word is not None:
                labels.setdefault(word, self._encoder.labels[best])
        spans = ((encoding.word_to_chars(word), label) for word, label in labels.items() if label != "O")
        return [Tagged(span[0], span[1], label[2:], label[0] == "B") for span, label in spans if span]


@cache
def load_name_finder(folder: Path | None = None, threads: int | None = None) -> NameFinder:
    return NameFinder(Encoder(RELEASE.fetch(folder), threads))
