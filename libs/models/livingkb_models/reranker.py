"""How well a passage bears on a question, by two rerankers whose mistakes differ."""

from functools import cache
from pathlib import Path

import numpy as np

from livingkb_models.nli import deberta_inputs
from livingkb_models.onnx_session import Encoder, Release

QUICK = Release(
    "the first reranker",
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    (
        ("config.json", "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc"),
        ("tokenizer.json", "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66"),
        ("model.safetensors", "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"),
    ),
)
CAREFUL = Release(
    "the second reranker",
    "mixedbread-ai/mxbai-rerank-xsmall-v1",
    "b5c6e9da73abc3711f593f705371cdbe9e0fe422",
    (
        ("config.json", "470a53befc79da411cc04e466770d9f219f3c14adb276bfa0a58df28774ceade"),
        ("tokenizer.json", "305674b4d785287feecfb5f73f24aa75e9b57c87c579cfe24fbd207987d4b4c4"),
        ("model.safetensors", "a29bc212faf59c136ad0fd5712ecd2346e7b32c44a25b690625bc9ecebb14b8f"),
    ),
)


class Reranker:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def score(self, question: str, passage: str) -> float:
        """A logit."""
        pair = self._encoder.tokenizer.encode(question, passage)
        ids = np.array(pair.ids)
        if self._encoder.config["model_type"] == "bert":
            inputs = {"ids": ids, "positions": np.arange(len(ids)), "types": np.array(pair.type_ids)}
        else:
            inputs = deberta_inputs(ids, self._encoder)
        return float(self._encoder.run(inputs)[0, 0])


@cache
def load_reranker(release: Release, folder: Path | None = None, threads: int | None = None) -> Reranker:
    return Reranker(Encoder(release.fetch(folder), threads))
