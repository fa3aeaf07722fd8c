"""Whether one text bears out another."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from livingkb_models.onnx_session import MAX_TOKENS, Encoder, Release

RELEASE = Release(
    "the entailment model",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    (
        ("config.json", "a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57"),
        ("tokenizer.json", "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202"),
        ("model.safetensors", "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707"),
    ),
)
# Several times as slow, so it is only asked to confirm what the first model finds.
CAREFUL = Release(
    "the second entailment model",
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    (
        ("config.json", "7f9d420b616691c5b575bab8839719aefbddc656d8e1316519414b097ce43e3d"),
        ("tokenizer.json", "7aa118770f066a74530d161c7d0b994d0629cc0ff3a0df213f184192773f960a"),
        ("model.safetensors", "c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b"),
    ),
)


class Inference(NamedTuple):
    """The probabilities that a hypothesis follows from a premise, and that it cannot hold beside it."""

    entailment: float
    contradiction: float


class Entailment:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._places = [encoder.labels.index(label) for label in Inference._fields]

    def infer(self, premise: str, hypothesis: str) -> Inference:
        ids = np.array(self._encoder.tokenizer.encode(premise, hypothesis).ids)
        scores = self._encoder.run(deberta_inputs(ids, self._encoder))
        return Inference(*(float(scores[0, place]) for place in self._places))

    def support(self, premise: str, hypothesis: str) -> float:
        """The probability that `hypothesis` follows from `premise`."""
        return self.infer(premise, hypothesis).entailment


@cache
def load_entailment(release: Release, folder: Path | None = None, threads: int | None = None) -> Entailment:
    return Entailment(Encoder(release.fetch(folder), threads))


def deberta_inputs(ids: NDArray[Any], encoder: Encoder) -> dict[str, NDArray[Any]]:
    buckets = _buckets(len(ids), encoder.config["position_buckets"])
    window = np.arange(buckets.min(), buckets.max() + 1)
    return {"ids": ids, "window": window, "distances": buckets - window[0]}


def _buckets(length: int, span: int) -> NDArray[Any]:
    """DeBERTa's row for the distance between each two tokens: exact when near, logarithmic when far."""
    distance = np.subtract.outer(np.arange(length), np.arange(length))
    near = span // 2
    size = np.maximum(np.abs(distance), near)
    far = np.ceil(np.log(size / near) / np.log((MAX_TOKENS - 1) / near) * (near - 1)) + near
    bucket = np.where(np.abs(distance) <= near, distance, np.sign(distance) * far)
    rows: NDArray[Any] = np.clip(bucket + span, 0, 2 * span - 1).astype(np.int64)
    return rows
